"""How long the game has been held up, and by whom, on this machine's own clock.

A seat is **overdue** once it has been due for the grace time, counted from the end of the table's
clock if there is one. Nothing that a presence says restarts that time. Only a new entry does, or
our having been away ourselves, since we can't blame anyone for a wait that we did not see.

This module only measures. `waiting` says what to show the player and when they may vote to stop.
`wait_at` says which machines were overdue at some length of the log, and `giving_up.py` turns that
into blame. A wait is remembered for a few seconds after the log moves on, since another machine may
have given up just before the late entry reached it.

Two cases need care. Machines hear an entry at different moments, so their counts may differ by a
margin. And a machine that comes back can't tell how long the others have waited, so it keeps the
earliest time at which the head may have been written. See "Waiting" and "Who walked out" in
`protocol/evening.md`.
"""

import math
from typing import NamedTuple

from p2p_durak.table.api.views import Delay, Waiting
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.links.presences import HEARTBEAT, SILENCE, Presences
from p2p_durak.table.wire.frames import Presence

CATCH_UP = 3.0  # for what a neighbour holds to reach us
_LONG = 15.0  # far longer than a program needs for its part, or a person for most moves
_LAG = SILENCE + HEARTBEAT  # by which an entry may reach one machine later than another
_CLOCK_SLACK = 3.0  # for a move made at the last moment to arrive


class Wait(NamedTuple):
    """What this machine can say of the wait at one head of the log."""

    due: bytes | None  # the machine that was due
    overdue: tuple[bytes, ...]  # that machine and any other silent as long, if we saw it so
    blamed: tuple[bytes, ...]  # those, less any that may have given up on us while we were away
    missed: bool  # we were away, and the wait may have been that long
    unseen: bool  # we may have been away for that long


class Absence:
    def __init__(
        self, game: LocalGame, presences: Presences, away_for: float | None, waited: float
    ) -> None:
        """`away_for` is how much of the game we may have missed, if we come in after its start.

        `waited` is how old the head may be, if that is more.
        """
        self._game = game
        self._presences = presences
        self._grace = game.roster.terms.grace
        self._margin = min(_LAG, self._grace / 3)  # by which two machines' counts may differ
        self._givers: dict[int, bytes] = {}  # who answers for a seat until its heir is seen
        self._length = game.log.length
        self._due, self._clock = self._read_log()
        self._moved_at = self._patient_until = presences.now
        # These three are on a clock that runs while we sleep.
        self._followed_at = presences.now + presences.slept
        self._left_at = self._followed_at - away_for if away_for is not None else math.inf
        self.earliest = min(self._left_at, self._followed_at - waited)  # for the head's writing
        self._awake_since = presences.awake_since
        self._catching_up_until = -math.inf if away_for is None else math.inf
        self._past: dict[int, tuple[Wait, float]] = {}  # by length, with when the log moved on
        self._may_write_since = presences.now
        self._unmet: set[bytes] = set()  # not seen in this game since we were long away
        self._come_back()

    @property
    def since(self) -> float:
        """When the seat due became due, as far as this peer could see."""
        return max(self._moved_at, self._presences.awake_since)

    @property
    def deadline(self) -> float | None:
        return self.since + self._clock if self._clock and self._game.live else None

    @property
    def overdue_at(self) -> float:
        return self.since + self._clock + self._grace

    def may_give_up_on(self, seat: int) -> bool:
        """A seat that is here may move until the last moment, so every clock must have run out."""
        margin = self._margin if self.at_table(self._game.log.machine_of(seat)) else 0
        return self._presences.now >= self.overdue_at + margin

    def hand_over(self, seat: int, giver: bytes) -> None:
        """An acceptance can be held back until its author has gone, and then shifts no blame."""
        self._givers.setdefault(seat, self._game.roster.host_of(giver))

    def follow(self, catching_up: bool) -> None:
        """To be called after each entry, and at each step."""
        presences, log = self._presences, self._game.log
        if catching_up:
            self._may_write_since = presences.now
        if presences.awake_since != self._awake_since:
            self._awake_since, self._catching_up_until = presences.awake_since, math.inf
            self._left_at = min(self._left_at, self._followed_at)
            self._come_back()
        self._followed_at = presences.now + presences.slept
        self._unmet = {key for key in self._unmet if not self.is_playing(key)}
        self._givers = {
            seat: giver
            for seat, giver in self._givers.items()
            if not self.is_playing(log.machine_of(seat)) and not self._has_written(seat)
        }
        if self._catching_up_until == math.inf and any(map(presences.here, self._other_hosts())):
            self._catching_up_until = presences.now + CATCH_UP
        if log.length != self._length:
            self._past = {n: past for n, past in self._past.items() if self.remembers(n)}
            self._past[self._length] = (self.wait_at(self._length), presences.now)
            self._length, self._moved_at = log.length, presences.now
            self._patient_until = presences.now
            if presences.now > self._catching_up_until:
                self._left_at = math.inf
            # An entry that comes just as we return may have been written at any time since we left.
            if self._catching_up_until < math.inf:
                self.earliest = min(self._left_at, self._followed_at)
            self._game.asides.cancel_votes()
        self._due, self._clock = self._read_log()

    def remembers(self, length: int) -> bool:
        """Whether the log was this long so lately that someone may not know that it has grown."""
        return length in self._past and self._presences.now <= self._past[length][1] + _LAG

    def wait_at(self, length: int) -> Wait:
        """For the present length, or one that is remembered."""
        if length != self._length:
            return self._past[length][0]
        presences, me, due = self._presences, self._game.me, self._due
        enough, waited = self._grace - self._margin, presences.now - self.since - self._clock
        overdue: list[bytes] = []
        if due and waited >= (self._grace if self.at_table(due) else enough):
            log = self._game.log
            seats = (s for s in log.seats if log.replica.needs(s) and log.holder(s))
            needed = sorted(set(map(self._answers_for, seats)) - {me})
            if due == me and presences.now - self._may_write_since < enough:
                overdue = [key for key in needed if not presences.here(key)]  # they kept us waiting
            else:
                overdue = [due, *(key for key in needed if presences.away_for(key) >= enough)]
        blamed = tuple(key for key in overdue if key not in self._unmet)
        away = self.since + presences.slept - self._left_at
        missed = self._uncounted() > self._margin and waited + self._uncounted() >= enough
        return Wait(due, tuple(overdue), blamed, missed, away >= enough)

    def keep_waiting(self) -> None:
        self._patient_until = self._presences.now + self._grace

    def at_table(self, key: bytes) -> Presence | None:
        """The presence of the machine that runs `key`, unless it is away or has given up."""
        presence = self._presences.here(self._game.roster.host_of(key))
        progress = presence.progress if presence else None
        if progress is None:
            return presence
        if progress.chain == self._game.id:
            return None if progress.given_up else presence
        # One that is behind is about to begin. One that is ahead may have just seen the end.
        ahead = self._game.is_behind(progress)
        return None if ahead and self._presences.now > self.since + CATCH_UP else presence

    def is_playing(self, machine: bytes) -> bool:
        """Whether `machine` is here and in this chain, and has not given it up."""
        presence = self.at_table(machine)
        return bool(presence and presence.progress and presence.progress.chain == self._game.id)

    def waiting(self, catching_up: bool) -> Waiting | None:
        """`catching_up`: we may not write until another machine has been heard."""
        game, now = self._game, self._presences.now
        seat = game.log.due if game.live else None
        if seat is not None and game.due_here() is not None:
            others = self._other_hosts() if catching_up and now > self.since + SILENCE else []
            seat = game.roster.keys.index(others[0]) if others else None
        if seat is None or (why := self._delay(seat)) is None:
            return None
        keys = game.roster.keys
        stopped = tuple(s for s, key in enumerate(keys) if game.asides.has_voted(key))
        alone_at = self.overdue_at + self._grace
        may_vote = game.takes_part and game.seat not in stopped
        ends = max(self.overdue_at, self._patient_until)
        may_abandon = now >= ends and (may_vote or now >= alone_at)
        return Waiting(seat, why, ends, may_abandon, stopped, alone_at, now >= alone_at)

    def voters(self, awaited: int) -> list[bytes]:
        """The machines that are here and still in this game, other than the one awaited."""
        game, machine = self._game, self._game.log.machine_of(awaited)
        return [key for key in game.log.machines if key != machine and self.is_playing(key)]

    def _delay(self, seat: int) -> Delay | None:
        """Why `seat` is holding the game up, or None if it is too soon to say that it is."""
        game, presences = self._game, self._presences
        machine, waited = game.log.machine_of(seat), presences.now - self.since
        if self.at_table(machine) is None:
            if presences.may_be_here(machine) and not presences.here(machine):
                return None  # we have only just come back
            # The last entries and the notice of someone who leaves follow their goodbye.
            in_flight = presences.has_left(machine) and presences.away_for(machine) < HEARTBEAT
            in_flight = in_flight and waited < _LONG and presences.now < self.overdue_at
            return None if in_flight else Delay.UNREACHABLE
        by_program = not game.log.replica.stage.is_a_choice or game.level_of(seat)
        if by_program or not self.is_playing(machine):
            return Delay.STALLED if waited > _LONG else None
        if self._clock:
            return Delay.OVERTIME if waited > self._clock + _CLOCK_SLACK else None
        return Delay.IDLE if waited >= min(_LONG, self._grace) else None

    def _read_log(self) -> tuple[bytes | None, int]:
        """The machine that is due, and the seconds that the table's clock gives it."""
        log = self._game.log
        clock = log.roster.terms.clock if log.replica.stage.is_a_choice else 0
        return None if log.due is None else self._answers_for(log.due), clock

    def _answers_for(self, seat: int) -> bytes:
        return self._givers.get(seat) or self._game.log.machine_of(seat)

    def _has_written(self, seat: int) -> bool:
        """Whether the heir of `seat` has written an entry for it."""
        log = self._game.log
        notices = (notice.digest for notice in log.notices.values())
        return log.holder(seat) == log.holders[seat] and log.holders[seat].after not in notices

    def _uncounted(self) -> float:
        """How long the present wait may have lasted before our timers last started."""
        return self.since + self._presences.slept - self.earliest

    def _come_back(self) -> None:
        """After so long, the others may have given up on us and gone home."""
        if self._uncounted() >= self._grace - self._margin:
            self._unmet = set(self._other_hosts())

    def _other_hosts(self) -> list[bytes]:
        return [key for key in self._game.log.machines if key != self._game.me]
