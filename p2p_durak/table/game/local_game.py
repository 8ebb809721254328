"""One game as one machine lives it: the log, the seats held here, and what its player is told."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from p2p_durak.rules import View
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import GameView, Outcome, Person, Stage
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.series import score_after
from p2p_durak.table.wire.roster import Player, Roster, Score, display_names
from p2p_durak.table.wire.signing import Identity, Signed
from p2p_durak.words import printable


class Game:
    """With no identities and no seats, this is a spectator's game."""

    def __init__(self, roster: Roster, me: bytes) -> None:
        self.roster = roster
        self.id = roster.id
        self.me = me
        self.log = Log(roster)
        self.identities: dict[bytes, Identity] = {}  # the roster's keys that sign here
        self.seats: dict[int, Seat] = {}  # those whose secrets are here
        self.asides: dict[tuple[object, ...], Signed] = {}
        self.given_up = False
        self.awaited: int | None = None
        self._moves = 0
        self._turn_told = (-1, False)

    @property
    def seat(self) -> int | None:
        return self.roster.keys.index(self.me) if self.me in self.identities else None

    @property
    def outcome(self) -> Outcome | None:
        """A result in the log outranks this peer's having given up."""
        return self.log.outcome() or (self.log.abandoned(self.awaited) if self.given_up else None)

    @property
    def live(self) -> bool:
        return self.outcome is None

    def key_for(self, seat: int) -> bytes:
        """The key that signs for `seat`, or that last did if it has resigned."""
        return (self.log.holder(seat) or self.log.holders[seat]).key

    def level_of(self, seat: int) -> str:
        return self.roster.first.players[self.roster.keys.index(self.key_for(seat))].level

    def held(self) -> list[int]:
        """The seats that this machine signs for, its bots' too."""
        return [
            seat
            for seat in sorted(self.seats)
            if self.log.holder(seat) and self.key_for(seat) in self.identities
        ]

    def own(self) -> tuple[int, ...]:
        """The seats whose cards the player may see."""
        return tuple(seat for seat in sorted(self.seats) if self.key_for(seat) == self.me)

    def due_here(self) -> int | None:
        due = self.log.due
        return due if self.live and due in self.held() else None

    def seat_view(self, seat: int) -> View | None:
        state = self.log.replica.state
        return None if state is None else self.seats[seat].view(state)

    def tell(self, happened: list[Event]) -> list[Event]:
        """The replica's public `events`, with the player's own cards filled in."""
        self._moves += sum(isinstance(event, events.Moved) for event in happened)
        state = self.log.replica.state
        if state is None:
            return happened
        own = self.own()
        filled: list[Event] = []
        for event in happened:
            if isinstance(event, events.Dealt) and self.seat is not None and self.seat in own:
                event = replace(event, hand=self.seats[self.seat].latest_draw(state))
            elif isinstance(event, events.Drew) and event.seat in own:
                event = replace(event, cards=self.seats[event.seat].latest_draw(state))
            filled.append(event)
        return filled

    def open_turn(self, again: bool = False) -> list[Event]:
        """The `Turn` of the move now due, once; and again if the seat has become our own."""
        due = self.log.due
        if due is None or self.log.replica.stage is not Stage.PLAY:
            return []
        view = self.seat_view(due) if due in self.own() else None
        turn = (self._moves, view is not None)
        if (turn <= self._turn_told and not again) or self.log.due_notice() or not self.live:
            return []
        self._turn_told = turn
        return [events.Turn(due, view.legal if view else None)]

    def view(self, describe: Callable[[Player, Person], Person] | None = None) -> GameView:
        """`describe` adds what only the peer knows of a player, such as whether they are here."""
        log, replica, outcome = self.log, self.log.replica, self.outcome
        players = []
        for seat, person in enumerate(people(self.roster.first.players, self.me, log)):
            holder = log.holder(seat)
            if holder is None:
                person = replace(person, resigned=True)
            elif holder.key != person.key:
                person = replace(person, played_by=self.roster.keys.index(holder.key))
            players.append(
                describe(self.roster.first.players[seat], person) if describe else person
            )
        own = self.own()
        seen = sorted({*own} if self.seat is None else {self.seat, *own})
        return GameView(
            id=self.id,
            number=self.roster.first.number,
            options=replica.options,
            players=tuple(players),
            seat=self.seat,
            own=own,
            length=log.length,
            stage=Stage.OVER if outcome else replica.stage,
            due=None if outcome else log.due,
            dealer=replica.dealer,
            cap=replica.cap,
            shuffled=tuple(replica.keys),
            proofs=replica.proofs,
            state=replica.state,
            views={seat: view for seat in seen if (view := self.seat_view(seat))},
            outcome=outcome,
        )


def people(players: tuple[Player, ...], me: bytes, log: Log | None) -> tuple[Person, ...]:
    """`players` as an interface sees them, with the score as it stands in `log`."""
    return _people(players, me, score_after(log) if log else ())


@lru_cache(maxsize=8)  # every view needs them, and cleaning names is slow
def _people(players: tuple[Player, ...], me: bytes, lines: tuple[Score, ...]) -> tuple[Person, ...]:
    names = dict(zip((player.key for player in players), display_names(players), strict=True))
    score = {line.key: line for line in lines}
    return tuple(
        Person(
            key=player.key,
            name=names[player.key],
            level=printable(player.level) or ("?" if player.level else ""),
            host=names.get(player.host, "?") if player.level else "",
            me=player.key == me,
            given=printable(player.name),
            played=score[player.key].played if player.key in score else 0,
            duraks=score[player.key].duraks if player.key in score else 0,
        )
        for player in players
    )
