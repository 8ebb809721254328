"""Who is at the table: the latest presence of each key, and when it was heard.

A presence is a machine's signed account of itself: whether it wants a seat, where it listens, how
far its log has got, and what it has agreed to for the next game. Each replaces any with a lower
serial, so one that is lost needs no repair. A machine is **here** if a new presence of it has come
in the last `SILENCE` seconds, and does not say that it has left.

This object also holds the time of the current step, `now`, for the other parts of the peer. A
machine that was itself stopped, asleep or offline can't know who else was silent meanwhile, so
waits are counted from `awake_since` at the earliest.

A **run** is a name that a program takes afresh each time that it comes to a table. A presence lists
the runs that its author has heard, which shows a restarted machine that the presence is newer than
its restart. See "Presences" in `protocol/lobby.md`.
"""

from typing import NamedTuple

from p2p_durak.table.wire.encoding import Garbled, unpack
from p2p_durak.table.wire.entries import Progress
from p2p_durak.table.wire.frames import Presence, Wish
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Signed

HEARTBEAT = 1.0
SILENCE = 4.0  # after this long a link is dead, and a peer is not here
MAX_GUESTS = 48


class Heard(NamedTuple):
    signed: Signed
    presence: Presence
    at: float
    origin: str  # the author's address, if it came on the author's own link


class Presences:
    def __init__(self, charter: Charter, me: bytes, run: bytes, now: float) -> None:
        self.table = charter.series
        self.set_charter(charter)
        self.me = me
        self.run = run
        self.now = now
        self.heard: dict[bytes, Heard] = {}
        self.members: set[bytes] = set()  # machines with a seat, and those we joined through
        self.mine: Presence | None = None
        self.awake_since = now  # when we were last away ourselves: stopped, asleep or offline
        self.slept = 0.0  # seconds for which the steady clock has stood still
        self._runs: dict[bytes, tuple[bytes, float]] = {}  # each member's, and when last heard
        self._online = True

    def set_charter(self, charter: Charter) -> None:
        """The charter in force."""
        self.charter, self.terms = charter, charter.terms()

    def set_time(self, now: float) -> None:
        # Nobody is to blame for a silence that we could not have heard broken.
        was_stopped = now - self.now > SILENCE
        self.now = now
        if was_stopped or not (self._online or any(map(self.here, self.heard))):
            self.restart_waits()

    def set_online(self, online: bool) -> None:
        self._online = online

    def sleep(self, seconds: float) -> None:
        self.slept += seconds
        self.heard = {key: h._replace(at=h.at - seconds) for key, h in self.heard.items()}
        self.restart_waits()

    def restart_waits(self) -> None:
        self.awake_since = self.now

    def set_members(self, members: set[bytes]) -> None:
        self._runs = {key: run for key, run in self._runs.items() if key in members}
        self.members = members

    def set_mine(self, presence: Presence) -> None:
        self.mine = presence

    def read(self, signed: Signed) -> Presence:
        """Checks and decodes a presence, without keeping it. Raises Garbled."""
        known = self.heard.get(signed.key)
        if known and known.signed == signed:
            return known.presence
        signed.check()
        presence = unpack(signed.payload, Presence)
        player, *bots = presence.party
        gathering = presence.gathering
        if presence.table != self.table or (gathering and gathering.charter.series != self.table):
            raise Garbled("a presence for another table")
        if player.key != signed.key or player.level or not all(bot.level for bot in bots):
            raise Garbled("a party that is not the sender and their bots")
        if any(member.host != signed.key for member in presence.party):
            raise Garbled("a party with another host")
        return presence

    def note(self, signed: Signed, presence: Presence, origin: str) -> bool:
        """Keeps `presence` if it is news."""
        known = self.heard.get(signed.key)
        if known and known.presence.serial >= presence.serial:
            return False
        self.heard[signed.key] = Heard(signed, presence, self.now, origin)
        guests = [key for key in self.heard if key not in self.members]
        if len(guests) > 2 * MAX_GUESTS:
            del self.heard[min(guests, key=lambda key: self.heard[key].at)]
        return True

    def note_run(self, key: bytes, run: bytes) -> None:
        """A key's new run counts only once its old one has ended, so that a twin signs nothing."""
        held, at = self._runs.get(key, (run, self.now))
        if key in self.members and (held == run or self.now - at >= SILENCE):
            self._runs[key] = (run, self.now)

    def end_run(self, key: bytes, run: bytes) -> None:
        """For a run that has closed its link, so that the next need not wait out its silence."""
        if key in self._runs and self._runs[key][0] == run:
            del self._runs[key]

    def runs(self) -> tuple[bytes, ...]:
        return tuple(sorted(run for run, at in self._runs.values() if self.now - at < SILENCE))

    def progress(self, key: bytes) -> Progress | None:
        presence = self.last(key)
        return presence.progress if presence else None

    def last(self, key: bytes) -> Presence | None:
        if key == self.me:
            return self.mine
        return self.heard[key].presence if key in self.heard else None

    def here(self, key: bytes) -> Presence | None:
        """The presence of `key`, if it can be reached and has not left."""
        presence = self.last(key)
        if presence is None or presence.wish is Wish.GONE:
            return None
        return presence if key == self.me or self.now - self.heard[key].at < SILENCE else None

    def may_be_here(self, key: bytes) -> bool:
        """Whether `key` is here, or we have not been back for long enough to know."""
        return key == self.me or (not self.has_left(key) and self.away_for(key) < SILENCE)

    def everyone(self) -> dict[bytes, Presence]:
        """All who are here, in order of arrival."""
        return {key: p for key in (self.me, *self.heard) if (p := self.here(key))}

    def has_left(self, key: bytes) -> bool:
        presence = self.last(key)
        return presence is not None and presence.wish is Wish.GONE

    def away_for(self, key: bytes) -> float:
        """Seconds since `key` was last heard, not counting our own absence; 0 if it is here."""
        if self.here(key):
            return 0.0
        heard_at = self.heard[key].at if key in self.heard else self.awake_since
        return self.now - max(self.awake_since, heard_at)
