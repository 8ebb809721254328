"""Saying that we are here, and hearing that others are."""

from msgspec.structs import replace

from p2p_durak.table.game.local_game import Game
from p2p_durak.table.links.presences import HEARTBEAT
from p2p_durak.table.links.relay import WINDOW, Link, Relay
from p2p_durak.table.wire.frames import Presence, Wish
from p2p_durak.table.wire.signing import Identity, Purpose, Signed

_LAST_SERIAL = 2**52


class Voice:
    def __init__(self, identity: Identity, relay: Relay, epoch: float) -> None:
        self._identity = identity
        self._relay = relay
        self._room = relay.room
        self._epoch = epoch
        self._serial = 0
        self._said: Presence | None = None
        self._signed: Signed | None = None
        self._said_at = float("-inf")

    def wall_time(self) -> int:
        return max(0, int(self._epoch + self._room.now))

    def next_serial(self) -> int:
        """Milliseconds of wall time, so that serials keep rising across a restart."""
        self._serial = max(self._serial + 1, int((self._epoch + self._room.now) * 1000))
        return self._serial

    def latest(self) -> Signed:
        if self._signed is None:
            raise RuntimeError("nothing has been announced yet")
        return self._signed

    def announce(self, presence: Presence) -> None:
        """Sends `presence` if it has news, or when a heartbeat is due."""
        now = self._room.now
        if now - self._said_at >= HEARTBEAT or self._is_news(presence):
            numbered = replace(presence, serial=self.next_serial())
            self._said, self._said_at = presence, now
            self._signed = self._identity.sign(Purpose.LOBBY, numbered)
            self._relay.broadcast(self._signed)

    def _is_news(self, presence: Presence) -> bool:
        said, progress = self._said, presence.progress
        if (
            said
            and said.progress
            and progress
            and progress.length < said.progress.length + WINDOW // 4
        ):
            # A few more entries can wait for the heartbeat.
            progress = replace(progress, length=said.progress.length, head=said.progress.head)
        return replace(presence, progress=progress) != said

    def hear(self, number: int, link: Link, signed: Signed, games: list[Game]) -> bool:
        """Returns whether `signed` was more than a heartbeat."""
        room, relay = self._room, self._relay
        presence, before = room.read(signed), room.here(signed.key)
        if signed.key == room.me:
            # From before a restart, with the wall clock since set back: count on from there.
            if self._serial < presence.serial < _LAST_SERIAL:
                self._serial, self._said = presence.serial, None
            return self._said is None
        news = room.note(signed, presence)
        direct = signed.key == link.key
        held = room.heard.get(signed.key)
        if (
            held
            and held.presence.serial > presence.serial
            and (before is None or (direct and not link.status))
        ):
            # Its author may have restarted with its clock set back. What we hold finds its way
            # there, by relays if need be, and tells it where to count from.
            relay.send(number, held.signed)
        if direct and (link.status is None or link.status.serial < presence.serial):
            relay.set_status(link, presence, games)
        if news and (presence.wish is Wish.SIT or signed.key in room.members):
            relay.pass_on(signed, number)
        return news and (before is None or replace(before, serial=presence.serial) != presence)
