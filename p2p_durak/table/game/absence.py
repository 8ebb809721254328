"""Waiting for a seat that is away, and giving up on it.

Silence cannot be proved, so nothing here touches the log: it is each peer's own record.
"""

from p2p_durak.table.api.views import Delay, Stage, Waiting
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.links.presences import HEARTBEAT, Presences
from p2p_durak.table.wire.frames import Presence

_STALL = 15.0  # far longer than a program needs for its part, or a bot for its move
_CLOCK_SLACK = 3.0  # for a move made at the last moment to arrive
_CATCH_UP = 5.0
_CHOICES = (Stage.PLAY, Stage.CHOOSE, Stage.CUT)


class Absence:
    def __init__(self, game: LocalGame, presences: Presences) -> None:
        self._game = game
        self._presences = presences
        self._head = game.log.head
        self._moved_at = presences.now
        self._seen_playing: dict[bytes, float] = {}
        self._quitters: set[bytes] = set()
        self._patient_until = self._grace_ends = presences.now

    @property
    def since(self) -> float:
        """When the seat due became due, as far as this peer could see."""
        return max(self._moved_at, self._presences.awake_since)

    @property
    def deadline(self) -> float | None:
        clock = self._game.roster.terms.clock
        timed = clock and self._game.live and self._game.log.replica.stage in _CHOICES
        return self.since + clock if timed else None

    def follow_log(self) -> None:
        """A new entry starts the wait afresh, and cancels every vote to stop waiting."""
        if self._head != self._game.log.head:
            self._head, self._moved_at = self._game.log.head, self._presences.now
            self._patient_until = self._presences.now
            self._game.asides.cancel_votes()

    def keep_waiting(self) -> None:
        self._patient_until = self._presences.now + self._game.roster.terms.grace

    def at_table(self, key: bytes) -> Presence | None:
        """The presence of the machine that runs `key`, if it is here and still in this game."""
        presence = self._presences.here(self._game.roster.host_of(key))
        progress = presence.progress if presence else None
        if progress is None:
            return presence
        gone = progress.given_up if progress.game == self._game.id else self._ahead(progress.number)
        return None if gone else presence

    def waiting(self) -> Waiting | None:
        game, now = self._game, self._presences.now
        seat = game.log.due
        if seat is None or not game.live or game.due_here() is not None:
            return None
        key, deadline = game.log.holders[seat].key, self.deadline
        by_program = game.log.replica.stage not in _CHOICES or game.level_of(seat)
        presence = self.at_table(key)
        if presence is None:
            heard = self._presences.silent_since(game.roster.host_of(key))
            if now < heard + HEARTBEAT and self._presences.has_left(game.roster.host_of(key)):
                return None  # its last entries and its notice follow its goodbye
            reachable = self._presences.here(game.roster.host_of(key))
            why, since = Delay.UNREACHABLE, self.since if reachable else max(self.since, heard)
        elif (by_program or presence.game != game.id) and now > self.since + _STALL:
            why, since = Delay.STALLED, self.since + _STALL
        elif deadline is not None and now > deadline + _CLOCK_SLACK:
            why, since = Delay.OVERTIME, deadline
        else:
            return None
        self._grace_ends = since + game.roster.terms.grace
        ends = max(self._grace_ends, self._patient_until)
        stopped = tuple(s for s, key in enumerate(game.roster.keys) if game.asides.has_voted(key))
        may_abandon = now >= ends and game.seat is not None and game.seat not in stopped
        return Waiting(seat, why, ends, may_abandon, stopped)

    def grace_is_over(self) -> bool:
        """A player who chose to keep waiting may still change their mind."""
        return self.waiting() is not None and self._presences.now >= self._grace_ends

    def is_hopeless(self) -> bool:
        """Whether to record the game as abandoned."""
        game, seat = self._game, self._game.log.due
        if seat is None:
            return False
        self._note_quitters()
        if self._others_gave_up():
            return True
        waiting = self.waiting()
        if waiting is None:
            return False
        awaited = game.roster.host_of(game.log.holders[seat].key)
        voters = [key for key in self._hosts_at_table() if key != awaited]
        if not voters:  # only spectators are left
            return self._presences.now >= waiting.grace_ends
        return all(game.asides.has_voted(key) for key in voters)

    def _hosts_at_table(self) -> list[bytes]:
        hosts = self._game.roster.hosts
        return [key for key in hosts if (p := self.at_table(key)) and p.game == self._game.id]

    def _ahead(self, number: int) -> bool:
        """Whether a peer in game `number` has left this one behind, not just got there first."""
        mine = self._game.roster.first.number
        return number >= mine and self._presences.now > self.since + _CATCH_UP

    def _note_quitters(self) -> None:
        """Giving up takes a grace time. One who does it under our eyes is just walking away."""
        now, game = self._presences.now, self._game
        for key in game.roster.hosts:
            if self.at_table(key):
                self._seen_playing[key] = self._presences.silent_since(key)
                self._quitters.discard(key)
            elif self._presences.here(key) and key in self._seen_playing:
                out_of_touch = now - self._seen_playing.pop(key)
                if out_of_touch < game.roster.terms.grace / 2:
                    self._quitters.add(key)

    def _others_gave_up(self) -> bool:
        """We come back, or come in, to a game that all who are here have finished with."""
        game, replica = self._game, self._game.log.replica
        others = {
            k: p for k in game.roster.hosts if k != game.me and (p := self._presences.here(k))
        }
        if not others or any(self.at_table(key) for key in others):
            return False
        seats = filter(replica.needs, range(replica.seats))
        needed = {game.roster.host_of(game.log.key_for(seat)) for seat in seats}
        # One who is out and has merely lost touch does not end the game for the rest.
        witnesses = {key for key, p in others.items() if key in needed or p.game != game.id}
        return game.seat is None or bool(witnesses - self._quitters)
