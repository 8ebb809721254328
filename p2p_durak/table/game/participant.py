"""This machine's part in one game, as a player or a spectator.

Every change to the game goes through here, and is noted in the journal as it is made.
"""

from collections.abc import Callable

from p2p_durak.table.api.events import Event
from p2p_durak.table.game import handover
from p2p_durak.table.game.absence import Absence
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import Party, secrets_for
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.entries import Body, Clash, Handover, StopWaiting
from p2p_durak.table.wire.frames import Progress
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.words import Problem, Text

_BOTS_LINGER = 3.0

# Shows events to the player. It is called after each entry, so that no two moves share a view.
Emit = Callable[[list[Event]], None]


class Participant:
    def __init__(
        self, roster: Roster, party: Party, journal: JournalWriter, presences: Presences, emit: Emit
    ) -> None:
        self.game = game = LocalGame(roster, presences.me)
        self.absence = Absence(game, presences)
        self.emit = emit
        self._identity = party.identity
        self._journal = journal
        self._presences = presences
        self._leaving_since: float | None = None
        saved = journal.saved
        if saved.given_up:
            game.give_up(saved.awaited)
        if not saved.playing:
            return
        for seat, player in enumerate(roster.first.players):
            if player.host == presences.me:
                secrets = secrets_for(saved.seed, player.key, game.id) if saved.seed else b""
                game.hold(Seat(seat, secrets, game.log.replica), party.signers[player.key])
        for seat, secrets in saved.inherited:
            game.hold(Seat(seat, secrets, game.log.replica))

    def progress(self) -> Progress:
        game, log = self.game, self.game.log
        # Our key may be on the roster when the journal with its secrets is gone.
        useless = game.given_up or (game.seat is None and game.me in game.roster.keys)
        number, given_up = game.roster.first.number, useless and log.outcome() is None
        return Progress(game.id, number, log.length, log.head, not game.live, given_up)

    def at_stake(self) -> list[int]:
        """The seats here that the game still needs."""
        game = self.game
        return [seat for seat in game.held() if game.live and game.log.replica.needs(seat)]

    def seat_to_write(self) -> int | None:
        """The seat due, if it is here and is not about to resign or be handed over."""
        seat = self.game.due_here()
        if seat is None or (self._journal.saved.resigned and seat in self.game.own()):
            return None
        return seat if self._plays_on(seat) else None

    def hear(self, message: Signed | Clash) -> bool:
        """Takes in a signed message about the game, ours or not. Returns whether it was news."""
        if isinstance(message, Signed) and message.purpose is Purpose.ASIDE:
            aside = self.game.asides.hear(message)
            if isinstance(aside, Handover) and self._leaving_since is None:
                self._take_over(aside)
            return aside is not None
        events = self.game.log.hear(message)
        if events is None:
            return False
        self._journal.note(message)
        self._logged(events)
        return True

    def write(self, seat: int, body: Body) -> None:
        log = self.game.log
        signed, events = log.write(self.game.identities[log.key_for(seat)], seat, body)
        self._journal.note(signed)
        self._logged(events)

    def restore(self, notes: list[Signed | Clash]) -> None:
        """Takes in the journal's messages again. Raises Garbled if one does not fit."""
        for note in notes:
            # Skipping a note could lose an entry of ours, and make us sign its place again.
            log = self.game.log
            if not (self.hear(note) or log.charges or note in log.notices.values()):
                raise Garbled("a note that has no place in the game")

    def resign(self) -> None:
        if not set(self.at_stake()) & set(self.game.own()):
            raise Problem(Text("You have no hand to resign."))
        self._journal.resign()

    def keep_waiting(self) -> None:
        self._check_may_vote()
        self.absence.keep_waiting()

    def stop_waiting(self) -> None:
        self._check_may_vote()
        if not self.absence.grace_is_over():
            raise Problem(Text("The grace time is not over yet."))
        vote = StopWaiting(self.game.id, self.game.log.head)
        self.hear(self._identity.sign(Purpose.ASIDE, vote))

    def start_leaving(self, since: float) -> None:
        self._leaving_since = since

    def sign_notices(self) -> bool:
        """Gives up the seats that the player has resigned or is leaving.

        Returns False while the player is leaving and the game still needs this machine.
        """
        game = self.game
        if self._journal.saved.resigned:
            # At every step, since a partner may hand over another seat.
            for seat in game.own():
                if game.live and (holder := game.log.holder(seat)):
                    self.hear(handover.resignation(game, seat, holder))
        if self._leaving_since is None:
            return True
        late = self._presences.now - self._leaving_since > handover.PATIENCE
        for seat in sorted(self.at_stake(), key=lambda seat: bool(game.level_of(seat))):
            holder = game.log.holder(seat)
            if holder is None or not game.live or self._plays_on(seat):
                continue
            if message := handover.hand_over(
                game, self.absence, self._presences, seat, holder, late
            ):
                self.hear(message)
        return late or not (self.at_stake() or (game.live and handover.is_promised(game)))

    def give_up(self, awaited: int | None) -> None:
        self.game.give_up(awaited)
        self._journal.give_up(awaited)

    def erase_secrets(self) -> None:
        for seat in self.game.seats.values():
            seat.erase()
        self._journal.erase_secrets(self.game.log)

    def _check_may_vote(self) -> None:
        waiting, seat = self.absence.waiting(), self.game.seat
        if waiting is None:
            raise Problem(Text("Nobody is away."))
        if seat is None:
            raise Problem(Text("You have no seat in this game."))
        if seat in waiting.stopped:
            raise Problem(Text("You have already stopped waiting."))

    def _plays_on(self, seat: int) -> bool:
        """Whether `seat` still writes entries. Few do once the player has said to leave."""
        game, state = self.game, self.game.log.replica.state
        if self._leaving_since is None:
            return True
        if state and not state.stock and not state.hands[seat].size:
            return True  # it is out, and has only the last refill to unlock
        # A bot that resigned at once could be due first, and lose in its owner's place.
        resigned = any(game.log.holder(own) is None for own in game.own())
        alone = game.roster.hosts == [game.me]
        lingering = self._presences.now - self._leaving_since < _BOTS_LINGER
        return bool(game.level_of(seat)) and lingering and (resigned or alone)

    def _logged(self, events: list[Event]) -> None:
        game = self.game
        self.absence.follow_log()
        if shown := [*game.tell(events), *game.open_turn()]:
            self.emit(shown)
        if notice := game.log.due_notice():
            game.log.hear(notice)
            self._logged([])

    def _take_over(self, offer: Handover) -> None:
        saved = self._journal.saved
        if offer.to not in self.game.identities or saved.seed is None or saved.resigned:
            return
        if taken := handover.take_over(self.game, saved.seed, offer):
            seat, acceptance = taken
            self.game.hold(seat)
            self._journal.inherit(seat.number, seat.secrets)
            self.hear(acceptance)
