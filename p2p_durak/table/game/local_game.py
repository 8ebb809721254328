"""One chain of a game as one machine knows it: the log, the seats here, and what is told.

The `Log` has only what everyone knows. This adds the keys that sign here, the secrets with which
our seats read their cards, and the moves that are waiting to be written. Its methods answer
questions that need both, such as what a seat's hand is. It has no clock and no journal, so it also
serves for replaying a saved game.

Three sets of seats must be told apart. `seats` are those whose secrets are here. `held` are those
that this machine now signs for, its bots' included. `own` are those that the player plays and may
see: their own, and any that a partner has handed over.

When a game goes on without a leaver, `continued` makes a new `LocalGame` for the new chain. `id` is
then the chain's, and `roster.id` is still the game's.
"""

from dataclasses import replace

from p2p_durak.rules import PASS, Phase, State, View
from p2p_durak.rules.raising import lend
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import Outcome, Stage
from p2p_durak.table.game.asides import Asides
from p2p_durak.table.game.intents import Intent, Intents, is_legal
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.keys import secrets_for
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.continuation import continued
from p2p_durak.table.log.losses import outcome_so_far, own_outcome
from p2p_durak.table.wire.continuation import Continuation
from p2p_durak.table.wire.entries import Clash, Progress
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Identity, Signed


class LocalGame:
    """With no identities and no seats, this is a spectator's game."""

    def __init__(self, roster: Roster, me: bytes, log: Log | None = None) -> None:
        self.roster = roster
        self.me = me
        self.log = log or Log(roster)
        self.id = self.log.id
        self.earlier: list[LocalGame] = []  # for a continuation, the chains before it
        self.attempt: bytes | None = None  # set for practice, to tell the plays of one deal apart
        self.identities: dict[bytes, Identity] = {}  # the roster's keys that sign here
        self.seats: dict[int, Seat] = {}  # those whose secrets are here
        self.asides = Asides(self.log)
        self.intents = Intents()
        self._walked_out: tuple[int, ...] | None = None  # set on giving the game up
        self._length_before = 0
        self._turn_told = (-1, False)

    @property
    def seat(self) -> int | None:
        return self.roster.keys.index(self.me) if self.me in self.identities else None

    @property
    def takes_part(self) -> bool:
        """Whether this machine has a seat in this chain, which a continuation may leave out."""
        return bool(self.seats)

    @property
    def chains(self) -> list["LocalGame"]:
        return [*self.earlier, self]

    @property
    def length(self) -> int:
        """Grows from one chain to the next too. Only a rewind makes it less."""
        return self.log.length + self._length_before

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

    def in_chain(self, length: int) -> int:
        """One of this game's lengths, as a length of this chain's log."""
        return length - self._length_before

    def new_seat(self, seat: int, secrets: bytes, seed: bytes | None) -> Seat:
        """A seat with `secrets`, and in a continuation with fresh ones, which `seed` gives."""
        key = self.roster.keys[seat]
        fresh = secrets_for(seed, key, self.id) if seed and self.log.before else b""
        return Seat(seat, secrets, self.log.replica, fresh)

    def hold(self, seat: Seat) -> None:
        self.seats[seat.number] = seat

    def signs_with(self, identity: Identity) -> None:
        self.identities[identity.key] = identity

    def give_up(self, walked_out: tuple[int, ...]) -> None:
        self._walked_out = walked_out

    def continued(self, continuation: Continuation) -> tuple["LocalGame", list[Event]]:
        """The next chain, with no seats yet, and what happens as it begins. May raise Garbled."""
        stayers = [stayer.seat for stayer in continuation.agreement.stayers]
        outcome = outcome_so_far(self.log, self._walked_out or (), stayers)
        log, happened = continued(self.log, outcome, continuation)
        game = LocalGame(self.roster, self.me, log)
        game.earlier, game.identities = self.chains, self.identities
        game.attempt = self.attempt
        game._length_before = self.length
        self.asides.pass_on(continuation)
        return game, happened

    def hear(self, message: Signed | Clash) -> list[Event] | None:
        """Gives an entry, a notice or a clash to whichever chain it is about."""
        happened = self.log.hear(message)
        if happened is None and (late := self.hear_late(message)) is not None:
            return [event for event in late if isinstance(event, events.Caught)]
        return happened

    def hear_late(self, message: Signed | Clash) -> list[Event] | None:
        """Gives an entry, a notice or a clash to a chain that has been continued."""
        heard = (chain.log.hear(message) for chain in self.earlier)
        return next((happened for happened in heard if happened is not None), None)

    def progress(self) -> Progress:
        """How far we have got, for our presence. Neighbours go by it in what they send us."""
        log = self.log
        # Our key may be on the roster when the journal with its secrets is gone.
        useless = self.given_up or (self.me in log.machines and not self.takes_part)
        number, given_up = self.roster.first.number, useless and log.outcome() is None
        game = self.roster.id
        return Progress(game, number, self.id, log.length, log.head, not self.live, given_up)

    def is_behind(self, progress: Progress) -> bool:
        """Whether a machine that reports `progress` is past this chain, or in a rival one."""
        known = (chain.id for chain in self.chains)
        return progress.chain not in known and progress.number >= self.roster.first.number

    def is_beyond_dispute(self, gatherer: bytes | None) -> bool:
        """Whether we and an honest `gatherer` must have the same account of how the game ended.

        Records of walk-outs and of evidence can differ, and so can who follows a continuation.
        """
        log = self.log
        return (
            log.result() is not None
            and not any(chain.charges for chain in log.chains)
            and not self.asides.replies.continuations()
            and (log.before is None or (self.me in log.machines and gatherer in log.machines))
        )

    def level_of(self, seat: int) -> str:
        """The level of the bot that now plays `seat`, or empty if a person does."""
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
        if state is None:
            return None
        return self.seats[seat].view(state) if seat in self.seats else View(seat, state)

    def own_state(self, seat: int) -> State:
        """The game with the hand of `seat`, once the cards have been dealt."""
        view = self.seat_view(seat)
        if view is None:
            raise RuntimeError("the cards have not been dealt")
        return view.state

    def next_intent(self, seat: int) -> Intent | None:
        """The first that `seat`, which is due, can write."""
        intents = self.intents.of(seat)
        return next((i for i in intents if is_legal(i.move, self.own_state(seat))), None)

    def raises_for(self, seat: int) -> Intent | None:
        """The intent that `seat` would write if it were yielded to now."""
        intents = self.intents.of(seat) if self.log.raiser(seat) else ()
        return next(
            (i for i in intents if is_legal(i.move, lend(self.own_state(seat), seat))), None
        )

    def lets_helpers_in(self, seat: int) -> bool:
        """Whether `seat` has said "done" as an attacker whose consent is awaited."""
        state = self.log.replica.state
        return bool(state and state.awaits_consent and seat == state.bout.attacker) and (
            seat in self.asides.throwers.done
        )

    def passes_unasked(self, seat: int) -> bool:
        """Whether `seat`, which is due, has said "done", and may pass."""
        state = self.log.replica.state
        if state is None or state.phase is not Phase.THROW_IN:
            return False
        return seat in self.asides.throwers.done and is_legal(PASS, state)

    def is_decided(self) -> bool:
        """Whether a seat here is due, and its move has been chosen already."""
        seat = self.due_here() if self.log.replica.stage is Stage.PLAY else None
        return seat is not None and bool(self.next_intent(seat) or self.passes_unasked(seat))

    def tell(self, happened: list[Event]) -> list[Event]:
        """The replica's public `events`, with the player's own cards filled in."""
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
            elif isinstance(event, events.Restocked) and self.seat is not None and self.seat in own:
                seat = self.seats[self.seat]
                drawn = seat.latest_draw(state)
                event = replace(
                    event, hand=tuple(c for c in seat.view(state).hand if c not in drawn)
                )
            filled.append(event)
        return filled

    def open_turn(self, again: bool = False) -> list[Event]:
        """The `Turn` of the move now due, once; and again if the seat has become our own."""
        due = self.log.due
        if due is None or self.log.replica.stage is not Stage.PLAY:
            return []
        view = self.seat_view(due) if due in self.own() else None
        turn = (self.log.replica.turns, view is not None)
        if (turn <= self._turn_told and not again) or self.log.due_notice() or not self.live:
            return []
        self._turn_told = turn
        return [events.Turn(due, view.legal if view and not self.is_decided() else None)]
