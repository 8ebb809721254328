"""This machine's part in one game, as a player or a spectator.

Signed messages come in through `hear`, and this machine's own entries through `write`. Either way
an entry is noted for the journal, and `_logged` then tells the player what happened, drops the
waiting moves that no longer apply, and logs any notice whose seat has become due. Our own notices
and asides go through `hear` like anyone else's. Nothing is sent from here: `links/feeds.py` finds
what each neighbour lacks.

The peer calls `step` and `judgement` as it settles after an input. `step` does what takes more than
one input: catching up after a restart, resigning, and handing seats over when the player leaves.
`judgement` says when to give up a game that has no result, because a machine that it needs has quit
or the others have voted to stop waiting. See `protocol/evening.md`.
"""

from collections.abc import Callable
from typing import NamedTuple

from p2p_durak.table.api.events import Caught, Event, Noted, Refused, TakenOver
from p2p_durak.table.api.views import Delay, Parting, Waiting
from p2p_durak.table.game import handover
from p2p_durak.table.game.absence import Absence
from p2p_durak.table.game.catch_up import CatchUp
from p2p_durak.table.game.giving_up import GivingUp, Judgement
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import Party, secrets_for
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.wire.entries import Body, Clash, Handover, StopWaiting
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.table.wire.statements import GaveUp, state
from p2p_durak.words import Problem, Text

_BOTS_LINGER = 3.0

# Shows events to the player. It is called after each entry, so that no two moves share a view.
Emit = Callable[[list[Event]], None]


class Arrival(NamedTuple):
    """How this machine comes to a game."""

    restarted: bool  # it may have written more in it than its journal says
    away_for: float | None  # how much of it may have been missed; None if we saw it begin
    waited: float = 0  # how long ago the journal's last entry may have been written


class Participant:
    def __init__(
        self,
        game: LocalGame,
        party: Party,
        journal: JournalWriter,
        presences: Presences,
        emit: Emit,
        arrival: Arrival,
    ) -> None:
        self.game = game
        self.absence = Absence(game, presences, arrival.away_for, arrival.waited)
        self.emit = emit
        self._giving_up = GivingUp(game, self.absence, presences)
        self._catch_up = CatchUp(game, presences, arrival.restarted and journal.saved.playing)
        self._identity = party.identity
        self._journal = journal
        self._presences = presences
        self._held: tuple[bytes, int, Body] | None = None  # a move made while catching up
        self._leaving: tuple[float, bool] | None = None  # since when, and `Leave.trust`
        self._stops_alone = False
        self._answer: tuple[bytes, bool] | None = None
        saved = journal.saved
        if not saved.playing:
            return
        for seat, player in enumerate(game.roster.first.players):
            if player.host == presences.me:
                game.signs_with(party.signers[player.key])
                if game.log.before is None:
                    secrets = secrets_for(saved.seed, player.key, game.id) if saved.seed else b""
                    game.hold(game.new_seat(seat, secrets, saved.seed))
        for seat, secrets in saved.inherited:
            game.hold(game.new_seat(seat, secrets, saved.seed))

    @property
    def is_catching_up(self) -> bool:
        return self.game.live and not self._catch_up.is_done

    def waiting(self) -> Waiting | None:
        return self.absence.waiting(self.is_catching_up)

    def parting(self) -> Parting:
        """What leaving now would do."""
        game, seats = self.game, self.at_stake()
        if not seats:
            return Parting.FREE
        trusted = any_heir = False
        if len(game.roster.side_of(0)) > 1:
            own = set(seats).intersection(game.own()) or seats
            trusted, any_heir = (
                all(handover.heirs(game, self._presences, seat, trust) for seat in own)
                for trust in (False, True)
            )
        if self._may_give_up() and (game.asides.has_voted(game.me) or not trusted):
            return Parting.GIVES_UP
        return Parting.HANDS_OVER if trusted else Parting.MAY_TRUST if any_heir else Parting.RESIGNS

    def at_stake(self) -> list[int]:
        """The seats here that the game still needs."""
        game = self.game
        return [seat for seat in game.held() if game.live and game.log.replica.needs(seat)]

    def seat_to_write(self) -> int | None:
        """The seat due, if it is here and `may_write`."""
        seat = self.game.due_here()
        return seat if seat is not None and self.may_write(seat) else None

    def may_write(self, seat: int) -> bool:
        """Whether we are up to date, and `seat` is not about to resign or be handed over."""
        is_resigning = self._journal.saved.resigned and seat in self.game.own()
        return self.game.live and not (self.is_catching_up or is_resigning) and self._plays_on(seat)

    def hear(self, message: Signed | Clash) -> bool:
        """Takes in a signed message about the game, ours or not. Returns whether it was news."""
        if isinstance(message, Signed) and message.purpose is Purpose.ASIDE:
            aside = self.game.asides.hear(message)
            if isinstance(aside, Handover) and self._leaving is None:
                self._take_over(aside)
            elif isinstance(aside, StopWaiting) and self._can_still_move():
                name = self.game.roster.names[self.game.roster.keys.index(message.key)]
                why = Text(
                    "{name} votes to stop waiting for you. Move, or you lose this game.", name=name
                )
                self.emit([Noted(why)])
            return aside is not None
        log = self.game.log
        events = log.hear(message)
        if events is None:
            return self._hear_late(message)
        for event in events:
            if isinstance(event, TakenOver) and isinstance(message, Signed):
                self.absence.hand_over(event.seat, message.key)
        is_theirs = (
            isinstance(message, Signed)
            and message.purpose is Purpose.ENTRY
            and message.key not in self.game.identities
        )
        if is_theirs and log.replica.is_dealing and not log.charges:
            self._journal.note_later(message)  # or a slow disk would hold up each step of the deal
        else:
            self._journal.note(message)
        self._logged(events)
        return True

    def write(self, seat: int, body: Body) -> None:
        """Adds an entry. While we catch up it is held back, and is dropped if the log moves on."""
        log = self.game.log
        if self.is_catching_up:
            self._held = (log.head, seat, body)
            return
        signed, events = log.write(self.game.identities[log.key_for(seat)], seat, body)
        self._journal.note(signed)
        self._logged(events)

    def begin(self, happened: list[Event]) -> None:
        """Tells what happened as a continuation began."""
        self._logged(happened)

    def resign(self) -> None:
        if not set(self.at_stake()) & set(self.game.own()):
            raise Problem(Text("You have no hand to resign."))
        self._journal.resign()

    def keep_waiting(self) -> None:
        self._check_waiting()
        self.absence.keep_waiting()

    def stop_waiting(self) -> None:
        waiting = self._check_waiting()
        if not self._is_overdue():
            raise Problem(Text("The grace time is not over yet."))
        self._stops_alone = waiting.alone
        if self.game.takes_part:
            vote = StopWaiting(self.game.id, self.game.log.head)
            self.hear(self._identity.sign(Purpose.ASIDE, vote))

    def answer(self, plays_on: bool) -> None:
        """Votes to stop waiting, and says what the player will want once the game has ended."""
        if not self.game.asides.has_voted(self.game.me) or self._may_stop_alone():
            self.stop_waiting()
        self._answer = (self.game.log.head, plays_on)

    def answer_given(self) -> bool | None:
        """An answer lapses with its vote, when the seat that was overdue moves after all."""
        head, plays_on = self._answer or (None, None)
        return plays_on if head == self.game.log.head else None

    def start_leaving(self, trust: bool) -> None:
        self._stops_alone = self.parting() is Parting.GIVES_UP
        self._leaving = (self._presences.now, trust)

    def step(self) -> bool:
        """Does what time and the others' presences call for, short of giving the game up.

        Returns False while the player is leaving and the game still needs this machine.
        """
        game = self.game
        self.absence.follow(self.is_catching_up)
        if self._catch_up.check():
            held, self._held = self._held, None
            if held and held[0] == game.log.head and self.seat_to_write() == held[1]:
                self.write(*held[1:])
            self._logged([])
        if self._journal.saved.resigned and not self.is_catching_up:
            # At every step, since a partner may hand over another seat.
            for seat in game.own():
                if game.live and (holder := game.log.holder(seat)):
                    self.hear(handover.resignation(game, seat, holder))
        return self._leaving is None or self._stops_alone or self._give_seats_up(*self._leaving)

    def judgement(self) -> Judgement | None:
        """Why to give the game up now, if we should."""
        if dead := self._giving_up.if_dead():
            return dead
        stops_alone, self._stops_alone = self._stops_alone, False
        if not self._is_overdue() or (waiting := self.waiting()) is None:
            return None
        voters = self.absence.voters(waiting.seat)
        if stops_alone:
            return self._giving_up.by_choice("the player stopped alone")
        if not self._may_give_up():
            return None
        if self.game.takes_part and all(map(self.game.asides.has_voted, voters)):
            return self._giving_up.by_choice("all who are here have voted")
        # A spectator has no vote. Unless somebody is just thinking, it does not wait for ever.
        if (
            not self.game.takes_part
            and waiting.why is not Delay.IDLE
            and (waiting.alone or not voters)
        ):
            return self._giving_up.by_choice("nobody is playing")
        return None

    def give_up(self, judgement: Judgement) -> None:
        """Writes no more in this game. Only a run that holds its secrets may say so."""
        game = self.game
        self.record_giving_up(judgement.walked_out)
        if game.takes_part and judgement.is_ours:
            said = GaveUp(game.id, game.log.length, game.log.head, judgement.walked_out, None)
            game.asides.hear_gave_up(state(self._identity, said), said)

    def record_giving_up(self, walked_out: tuple[int, ...]) -> None:
        self.game.give_up(walked_out)
        self._journal.give_up()

    def erase_secrets(self) -> None:
        for seat in self.game.seats.values():
            seat.erase()
        self._journal.erase_secrets(self.game.log)

    def _check_waiting(self) -> Waiting:
        waiting, seat = self.waiting(), self.game.seat
        if waiting is None:
            raise Problem(Text("Nobody is away."))
        if not self.game.takes_part and not waiting.alone:
            raise Problem(Text("You have no seat in this game."))
        if seat in waiting.stopped and not waiting.alone:
            raise Problem(Text("You have already stopped waiting."))
        return waiting

    def _can_still_move(self) -> bool:
        return self.game.due_here() is not None and not self.game.asides.gave_up()

    def _may_stop_alone(self) -> bool:
        waiting = self.waiting()
        return waiting is not None and waiting.alone

    def _is_overdue(self) -> bool:
        return self._presences.now >= self.absence.overdue_at and self.waiting() is not None

    def _may_give_up(self) -> bool:
        waiting = self.waiting() if self._is_overdue() else None
        return waiting is not None and self.absence.may_give_up_on(waiting.seat)

    def _give_seats_up(self, since: float, trust: bool) -> bool:
        """Works towards handing over or resigning every seat here. Returns whether that is done."""
        game, late = self.game, self._presences.now - since > handover.PATIENCE
        for seat in sorted(self.at_stake(), key=lambda seat: bool(game.level_of(seat))):
            holder = game.log.holder(seat)
            if holder is None or not game.live or self.is_catching_up or self._plays_on(seat):
                continue
            heirs = handover.heirs(game, self._presences, seat, trust)
            if message := handover.hand_over(game, self.absence, seat, holder, heirs, late):
                self.hear(message)
        return late or not (self.at_stake() or (game.live and handover.is_promised(game)))

    def _plays_on(self, seat: int) -> bool:
        """Whether `seat` still writes entries. Few do once the player has said to leave."""
        game, state = self.game, self.game.log.replica.state
        if self._leaving is None:
            return True
        if state and not state.is_in_play(seat):
            return True  # it is out, and has only its part in the last refill to do
        # A bot that resigned at once could be due first, and lose in its owner's place.
        resigned = any(game.log.holder(own) is None for own in game.own())
        alone = game.roster.hosts == [game.me]
        lingering = self._presences.now - self._leaving[0] < _BOTS_LINGER
        return bool(game.level_of(seat)) and lingering and (resigned or alone)

    def _logged(self, events: list[Event]) -> None:
        """Does what follows from a change to the log, and tells the player of `events`."""
        game = self.game
        for seat in game.seats.values():
            if seat.follow_renewal():
                self._journal.inherit(seat.number, seat.secrets)
                self._journal.start_afresh(game.log)
        self.absence.follow(self.is_catching_up)
        # While we catch up, a turn of ours may be one that we have already taken.
        stale = self.is_catching_up and game.due_here() is not None
        lapsed = map(Refused, game.intents.follow(game.own_state))
        if shown := [*game.tell(events), *lapsed, *([] if stale else game.open_turn())]:
            self.emit(shown)
        if notice := game.log.due_notice():
            game.log.hear(notice)
            self._logged([])

    def _hear_late(self, message: Signed | Clash) -> bool:
        happened = self.game.hear_late(message)
        if happened is None:
            return False
        self._journal.note(message)
        self.emit([event for event in happened if isinstance(event, Caught)])
        return True

    def _take_over(self, offer: Handover) -> None:
        saved = self._journal.saved
        if offer.to not in self.game.identities or saved.seed is None or saved.resigned:
            return
        if taken := handover.take_over(self.game, saved.seed, offer):
            seat, acceptance = taken
            self.game.hold(seat)
            self._journal.inherit(seat.number, seat.secrets)
            self.hear(acceptance)
