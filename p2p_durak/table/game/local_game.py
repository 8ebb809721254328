"""One game as one machine knows it: the log, the seats held here, and what its player is told."""

from dataclasses import replace

from p2p_durak.rules import View
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import Outcome, Stage
from p2p_durak.table.game.asides import Asides
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.losses import own_outcome
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Identity


class LocalGame:
    """With no identities and no seats, this is a spectator's game."""

    def __init__(self, roster: Roster, me: bytes) -> None:
        self.roster = roster
        self.id = roster.id
        self.me = me
        self.log = Log(roster)
        self.identities: dict[bytes, Identity] = {}  # the roster's keys that sign here
        self.seats: dict[int, Seat] = {}  # those whose secrets are here
        self.asides = Asides(self.log)
        self._walked_out: tuple[int, ...] | None = None  # set on giving the game up
        self._moves = 0
        self._turn_told = (-1, False)

    @property
    def seat(self) -> int | None:
        return self.roster.keys.index(self.me) if self.me in self.identities else None

    @property
    def outcome(self) -> Outcome | None:
        """A result in the log outranks this peer's having given up."""
        return own_outcome(self.log, self._walked_out)

    @property
    def live(self) -> bool:
        return not self.given_up and not self.log.charges and self.log.due is not None

    @property
    def given_up(self) -> bool:
        return self._walked_out is not None

    def hold(self, seat: Seat, identity: Identity | None = None) -> None:
        """Takes a seat's secrets, and for a seat of our own, the key that signs for it."""
        self.seats[seat.number] = seat
        if identity:
            self.identities[identity.key] = identity

    def give_up(self, walked_out: tuple[int, ...]) -> None:
        self._walked_out = walked_out

    def level_of(self, seat: int) -> str:
        return self.roster.first.players[self.roster.keys.index(self.log.key_for(seat))].level

    def held(self) -> list[int]:
        """The seats that this machine signs for, its bots' too."""
        return [
            seat
            for seat in sorted(self.seats)
            if self.log.holder(seat) and self.log.key_for(seat) in self.identities
        ]

    def own(self) -> tuple[int, ...]:
        """The seats whose cards the player may see."""
        return tuple(seat for seat in sorted(self.seats) if self.log.key_for(seat) == self.me)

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
