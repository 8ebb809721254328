"""A position played out on the rules alone, told in the same updates as a real table."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence

from p2p_durak.rules import IllegalMove, Move, Phase, State, View, step
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Command, Play
from p2p_durak.table.api.views import GameView, Outcome, Person, Reason, Stage, TableView, Terms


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


class Practice:
    """The player has seat 0, and `reply` plays the others. It stops once `done`."""

    def __init__(
        self,
        state: State,
        names: Sequence[str],
        table: str,
        reply: Callable[[View], Move],
        done: Callable[[State], bool],
    ) -> None:
        self._state, self._names, self._table = state, names, table
        self._reply, self._done = reply, done
        self._length = 0
        self._updates: asyncio.Queue[events.Update] = asyncio.Queue()
        self._tell([])
        self._answer()

    async def __aiter__(self) -> AsyncIterator[events.Update]:
        while True:
            yield await self._updates.get()

    def send(self, command: Command) -> None:
        if isinstance(command, Play) and self._state.turn == 0 and not self._done(self._state):
            try:
                self._play(0, command.move)
            except IllegalMove as illegal:
                self._tell([events.Refused(illegal.text)])
            self._answer()

    def _answer(self) -> None:
        while (seat := self._state.turn) and not self._done(self._state):
            self._play(seat, self._reply(View.of(self._state, seat)))

    def _play(self, seat: int, move: Move) -> None:
        before, after = self._state, step(self._state, move)
        self._state, self._length = after, self._length + 1
        happened: list[events.Event] = [events.Moved(seat, move)]
        if after.bouts > before.bouts and (bout := after.last_bout):
            happened.append(events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table))
            happened += [events.Drew(draw.seat, len(draw.cards)) for draw in after.draws]
        self._tell(happened)

    def _tell(self, happened: Sequence[events.Event]) -> None:
        view = table_view(self._state, self._names, self._table, self._length)
        self._updates.put_nowait(events.Update(tuple(happened), view))
