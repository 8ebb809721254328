"""A position played out on the rules alone, told in the same updates as a real table."""

from collections.abc import Sequence

from p2p_durak.rules import (
    PASS,
    TAKE,
    IllegalMove,
    Move,
    Phase,
    State,
    Verb,
    View,
    parse_move,
    step,
)
from p2p_durak.rules.raising import lend, throws
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import AskHelpers, Command, Play, SayDone
from p2p_durak.table.api.views import GameView, Outcome, Person, Reason, Stage, TableView, Terms
from p2p_durak.ui.learn.lessons import Lesson
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text

# They sit as people, not as the pupil's bots, among whom a pass would be made unasked.
_NAMES = (Text("Pupil"), Text("Coach"), Text("Neighbour"))


def table_view(state: State, names: Sequence[str], table: str = "", length: int = 0) -> TableView:
    """An open-handed `state` as seat 0 sees it."""
    over = state.phase is Phase.OVER
    reason = Reason.CARDS if state.durak else Reason.DRAW
    game = GameView(
        id=table.encode(),
        number=0,
        options=state.options,
        players=tuple(Person(bytes([i]), name, me=i == 0) for i, name in enumerate(names)),
        seat=0,
        own=(0,),
        length=length,
        stage=Stage.OVER if over else Stage.PLAY,
        due=state.turn,
        dealer=0,
        cap=state.durak,
        shuffled=(),
        proofs=0,
        state=state.public(),
        views={0: View.of(state, 0)},
        outcome=Outcome(reason, state.durak, state.out, b"") if over else None,
    )
    return TableView(Terms(table, state.options), game, None)


class LessonTable:
    """The pupil has seat 0, and the others answer at once. It stops when the lesson is done.

    In the lesson on throwing in, the defender thinks until the pupil has thrown or said "done".
    """

    def __init__(self, lesson: Lesson, table: str) -> None:
        self._lesson, self._table = lesson, table
        self._state = lesson.start
        self._names = [tr(name) for name in _NAMES[: self._state.seats]]
        self._length = 0
        self._defender_waits = lesson.defender_waits
        self._updates: list[events.Update] = []
        self.played: list[Move] = []  # by the pupil
        self._tell([])
        self._answer()

    @property
    def state(self) -> State:
        return self._state

    @property
    def view(self) -> TableView:
        return table_view(self._state, self._names, self._table, self._length)

    def take_updates(self) -> list[events.Update]:
        updates, self._updates = self._updates, []
        return updates

    def send(self, command: Command) -> None:
        if self._lesson.done(self._state):
            return
        if isinstance(command, AskHelpers):
            self._tell(self._suggestions())
        elif isinstance(command, Play | SayDone):
            try:
                self._obey(command.move if isinstance(command, Play) else PASS)
            except IllegalMove as illegal:
                self._tell([events.Refused(illegal.text)])
            self._answer()

    def _obey(self, move: Move) -> None:
        if self._state.turn == 0:
            self._play(0, move, self._state)
        elif move != PASS:
            self._play(0, move, lend(self._state, 0))
        self._defender_waits = False

    def _answer(self) -> None:
        while (seat := self._state.turn) and not self._lesson.done(self._state):
            if self._defender_waits and throws(self._state, 0):
                return
            self._play(seat, self._reply(View.of(self._state, seat)), self._state)

    def _reply(self, view: View) -> Move:
        """The script, or else the mildest move, so that a lesson goes as the coach says it will."""
        for move in (*map(parse_move, self._lesson.script), PASS):
            if move in view.legal:
                return move
        single = [m for m in view.legal if len(m.played) == 1 and m.verb is not Verb.TRANSFER]
        trump = view.state.trump
        return min(single, key=lambda m: (m.played[0].suit == trump, m.played[0]), default=TAKE)

    def _suggestions(self) -> list[events.Event]:
        state = self._state
        if state.bout.attacker != 0 or not state.bout.helpers:
            return [events.Refused(Text("Only the attacker can ask the helpers."))]
        ranks = {card.rank for pair in state.bout.table for card in pair if card is not None}
        fitting = (
            events.Suggested(seat, card)
            for seat in state.bout.helpers
            for card in sorted(state.hands[seat].known)
            if card.rank in ranks
        )
        return [events.Asked(0), *fitting]

    def _play(self, seat: int, move: Move, before: State) -> None:
        after = step(before, move)
        self.played += [move] * (seat == 0)
        self._state, self._length = after, self._length + 1
        happened: list[events.Event] = [events.Moved(seat, move)]
        if after.bouts > before.bouts and (bout := after.last_bout):
            happened.append(events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table))
            happened += [events.Drew(draw.seat, len(draw.cards)) for draw in after.draws]
        self._tell(happened)

    def _tell(self, happened: Sequence[events.Event]) -> None:
        self._updates.append(events.Update(tuple(happened), self.view))
