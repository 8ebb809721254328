"""mDNS: advertising this peer, and hearing the others.

Each peer is one service with a random name, whose TXT record holds its advert. For every packet,
zeroconf calls `async_update_records` and then `async_update_records_complete`. The first notes
which services the packet speaks of. The second, by when zeroconf has cached their addresses, reads
their adverts into `Sightings`. A record with a TTL of 0 is a goodbye: its service has gone.
"""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Callable
from functools import lru_cache

import zeroconf
from zeroconf import (  # type: ignore[attr-defined]  # documented, but left out of its __all__
    DNSPointer,
    DNSText,
    RecordUpdate,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceInfo

from p2p_durak.net.interfaces import Local
from p2p_durak.net.mdns_sockets import FAILURES, Sockets
from p2p_durak.net.sightings import MAX_ADVERTS, Sightings
from p2p_durak.net.txt_record import SERVICE, Advert, foreign_tables, read_txt, write_txt
from p2p_durak.table.api.views import Foreign
from p2p_durak.table.wire.frames import MAX_ADDRESSES, Address, is_loopback
from p2p_durak.words import Text

# Our firewall may keep out every question, so we speak unasked, within the 2 s that `tables` waits.
ANNOUNCE_EVERY = 1.5

# zeroconf's warnings would be printed over the table.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())


class Mdns(zeroconf.RecordUpdateListener):
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.trouble: Text | None = None
        self._sightings = Sightings()
        self._touched: dict[str, Zeroconf | None] = {}  # by the packet in hand; None said goodbye
        # zeroconf's cache gives the TXT record that it learnt last, which is not the one heard
        # last if an advert returns to an earlier value.
        self._texts: dict[str, bytes] = {}
        self._name = "durak"
        self._advert: Advert | None = None
        self._repeat: asyncio.TimerHandle | None = None
        self._locals: list[Local] = []
        self._sockets: list[Sockets] = []

    @property
    def adverts(self) -> list[Advert]:
        return [advert for advert in self._sightings.adverts if isinstance(advert, Advert)]

    @property
    def foreign(self) -> tuple[Foreign, ...]:
        return foreign_tables(self._sightings.adverts)

    @property
    def is_deaf(self) -> bool:
        """Whether port 5353 is open, and yet nothing has come to it."""
        working = [sockets for sockets in self._sockets if not sockets.failure]
        return bool(working) and not any(sockets.has_heard for sockets in working)

    async def start_on(self, ours: list[Local]) -> None:
        """Starts, or starts again, on these addresses. A failure is left in `trouble`."""
        await self._switch_off()
        self._locals = ours
        self._name = f"durak-{os.urandom(6).hex()}"  # a name that has said goodbye is spent
        senders: dict[tuple[int, int], Local] = {}
        for local in ours:
            if local.ip.version == 4 or local.ip.is_link_local:
                senders.setdefault((local.scope, local.ip.version), local)
        self._sockets = [Sockets(local, ours) for local in senders.values()]
        await self._open()
        advert, self._advert = self._advert, None
        if advert:
            self.advertise(advert)
        self._sightings.start_asking(time.monotonic())
        for sockets in self._sockets:
            sockets.ask()

    async def follow(self, ours: list[Local]) -> None:
        """Moves to these addresses if they are new, or else tries again whatever has failed."""
        if ours != self._locals:
            await self.start_on(ours)
        elif not all(sockets.is_open for sockets in self._sockets):
            await self._open()

    async def _open(self) -> None:
        for sockets in self._sockets:
            await sockets.open(self)
        # Every laptop has IPv4, so IPv6 counts only where there is nothing else.
        main = [s for s in self._sockets if s.local.ip.version == 4] or self._sockets
        self.trouble = None
        if all(sockets.failure for sockets in main):
            self.trouble = Text(
                "Tables can't be announced on this network ({why}). Joining by address still "
                "works; 'p2p-durak doctor' says more.",
                why=main[0].failure if main else "no network",
            )

    def keep_looking(self) -> None:
        """Asks who is there if it is time to, and forgets those who have stopped answering."""
        now = time.monotonic()
        if self._sightings.forget_silent(now):
            self.on_change()
        if (known := self._sightings.question(now)) is not None:
            for sockets in self._sockets:
                sockets.ask(known)

    def advertise(self, advert: Advert) -> None:
        before, self._advert = self._advert, advert
        if advert == before or not advert.addresses:
            return
        self._announce(advert.addresses[0].port, write_txt(advert))

    def _announce(self, port: int, txt: dict[bytes, bytes]) -> None:
        if self._repeat:
            self._repeat.cancel()  # it would undo this
        for sockets in self._sockets:
            with contextlib.suppress(*FAILURES):
                sockets.announce(self._name, port, txt)
        loop = asyncio.get_running_loop()
        self._repeat = loop.call_later(ANNOUNCE_EVERY, self._announce, port, txt)

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for update in records:
            record = update.new
            name = record.alias.lower() if isinstance(record, DNSPointer) else record.key
            if not name.endswith("." + SERVICE) or name.startswith(self._name + "."):
                continue
            if record.ttl and record.is_expired(now):
                continue
            self._touched[name] = zc if record.ttl else None
            if record.ttl and isinstance(record, DNSText):
                self._texts.pop(name, None)
                self._texts[name] = record.text
            elif record.ttl and isinstance(record, DNSPointer):
                for sockets in self._sockets:
                    sockets.expect_goodbye(zc, record)

    def async_update_records_complete(self) -> None:
        touched, self._touched = self._touched, {}
        while len(self._texts) > MAX_ADVERTS:
            del self._texts[next(iter(self._texts))]
        changed, is_alone = False, all(local.ip.is_loopback for local in self._locals)
        every = [zc for sockets in self._sockets for zc in sockets.listeners]
        for name, zc in touched.items():
            text = self._texts.get(name)
            advert = _resolve(name, every or [zc], text, is_alone) if zc and text else None
            if advert or not zc:
                changed |= self._sightings.note(name, advert, time.monotonic())
        if changed:
            self.on_change()

    async def close(self) -> None:
        self._advert = None
        await self._switch_off()

    async def _switch_off(self) -> None:
        if self._repeat:
            self._repeat.cancel()
        while self._sockets:
            await self._sockets.pop().close()


def _resolve(
    name: str, heard_by: list[Zeroconf], text: bytes, is_alone: bool
) -> Advert | Foreign | None:
    """The advert of the service `name`, or None if it is incomplete or unreadable.

    A peer that shares several networks with us tells each a part of its addresses.

    Another machine's loopback address would lead back to this one. So such an address is kept only
    if `is_alone`, which means that we listen on loopback and nowhere else.
    """
    try:
        infos = [(zc, AsyncServiceInfo(SERVICE, name)) for zc in heard_by]
    except zeroconf.BadTypeInNameException:
        return None
    found = {
        Address(host, info.port)
        for zc, info in infos
        if info.load_from_cache(zc) and info.port
        for host in info.parsed_addresses()
    }
    if not found:
        return None
    kept = [address for address in found if is_alone or not is_loopback(address.host)]
    kept.sort(key=lambda address: (":" in address.host, address.host, address.port))
    return _read(name, text, tuple(kept[:MAX_ADDRESSES]))


@lru_cache(maxsize=32)  # an announcement is repeated, and comes by both versions of IP
def _read(name: str, text: bytes, addresses: tuple[Address, ...]) -> Advert | Foreign | None:
    return read_txt(AsyncServiceInfo(SERVICE, name, properties=text).properties, addresses)
