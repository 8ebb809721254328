"""Sending our presence whenever it changes or a heartbeat is due, and taking in the others'."""

from p2p_durak.table.links.feeds import WINDOW
from p2p_durak.table.links.presences import HEARTBEAT, Presences
from p2p_durak.table.links.relay import Link, Relay
from p2p_durak.table.links.twins import Twins
from p2p_durak.table.wire.encoding import replace
from p2p_durak.table.wire.frames import Presence, Wish
from p2p_durak.table.wire.signing import Identity, Purpose, Signed

_LAST_SERIAL = 2**52


class Heartbeat:
    def __init__(
        self, identity: Identity, presences: Presences, relay: Relay, epoch: float
    ) -> None:
        """`epoch` is the Unix time at which the steady clock read zero."""
        self.twins = Twins()
        self._identity = identity
        self._relay = relay
        self._presences = presences
        self.epoch = epoch
        self._serial = 0
        self._said: Presence | None = None
        self._signed: Signed | None = None
        self._said_at = float("-inf")

    def wall_time(self) -> int:
        return max(0, int(self.epoch + self._presences.now + self._presences.slept))

    def next_serial(self) -> int:
        """Milliseconds of wall time, so that serials keep rising across a restart."""
        wall = self.epoch + self._presences.now + self._presences.slept
        self._serial = max(self._serial + 1, int(wall * 1000))
        return self._serial

    def greeting(self, to: bytes) -> list[Signed]:
        """Our presence, exact to the last entry, then the members', and the last one from `to`."""
        presences = self._presences
        if presences.mine and presences.mine != self._said:
            self._send(presences.mine)
        held = (
            heard.signed
            for key, heard in presences.heard.items()
            if (key in presences.members or key == to)
            and (presences.here(key) or presences.has_left(key))
        )
        return [self._signed, *held] if self._signed else []

    def announce(self, presence: Presence) -> None:
        """Sends `presence` if it is news, or a heartbeat is due."""
        if self._presences.now - self._said_at >= HEARTBEAT or self._is_news(presence):
            self._send(presence)

    def _send(self, presence: Presence) -> None:
        numbered = replace(presence, serial=self.next_serial())
        self._said, self._said_at = presence, self._presences.now
        self._signed = self._identity.sign(Purpose.LOBBY, numbered)
        self._relay.broadcast(self._signed)

    def _is_news(self, presence: Presence) -> bool:
        said, progress = self._said, presence.progress
        before = said.progress if said else None
        if before and progress and progress.length < before.length + WINDOW // 4:
            # A few more entries can wait for the heartbeat.
            progress = replace(progress, length=before.length, head=before.head)
        return replace(presence, progress=progress) != said

    def hear(self, number: int, link: Link, signed: Signed) -> bool:
        """Returns whether `signed` was more than a heartbeat."""
        presences, relay = self._presences, self._relay
        presence, before = presences.read(signed), presences.here(signed.key)
        if signed.key == presences.me:
            self._hear_own(presence)
            return True
        direct = signed.key == link.key
        news = presences.note(signed, presence, link.origin if direct else "")
        held = presences.heard.get(signed.key)
        if (
            held
            and held.presence.serial > presence.serial
            and (before is None or (direct and not link.status))
        ):
            # Its author may have restarted with its clock set back. We send back the newer
            # presence, which reaches the author, by relays if need be, and gives it its serial.
            relay.send(number, held.signed)
        if direct and (link.status is None or link.status.serial < presence.serial):
            link.status = presence
        if news or link.status is presence:
            presences.note_run(signed.key, presence.run)
        if news and (presence.wish is Wish.SIT or signed.key in presences.members):
            relay.pass_on(signed, number)
        return news and (before is None or replace(before, serial=presence.serial) != presence)

    def _hear_own(self, presence: Presence) -> None:
        """From before a restart, or from a twin. To be heard, we must go on from its serial."""
        if self._serial < presence.serial < _LAST_SERIAL:
            self._serial, self._said = presence.serial, None
        if mine := self._presences.mine:
            self.twins.hear(presence, mine)
