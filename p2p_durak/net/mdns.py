"""mDNS: advertising this peer, and hearing the others.

zeroconf's own browser backs off to one question in many minutes and keeps killed peers for as
long. So this asks at a steady pace, and believes an advert only while it keeps being answered.
"""

import contextlib
import logging
import os
import time
from collections.abc import Callable

import zeroconf
from zeroconf import (  # type: ignore[attr-defined]  # documented, but left out of its __all__
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    IPVersion,
    RecordUpdate,
    Zeroconf,
    const,
)
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from p2p_durak.net.addresses import Local
from p2p_durak.net.txt_record import SERVICE, Advert, Foreign, read_txt, write_txt
from p2p_durak.table.wire.frames import MAX_ADDRESSES, Address
from p2p_durak.words import Text

ASK_EVERY = 2.0
FORGET_AFTER = 7.0
MAX_ADVERTS = 512
_FAILURES = (OSError, RuntimeError, zeroconf.Error)

_log = logging.getLogger(__name__)
# zeroconf's warnings would be printed over the table.
logging.getLogger("zeroconf").addHandler(logging.NullHandler())


class Mdns(zeroconf.RecordUpdateListener):
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.trouble: Text | None = None
        self._heard: dict[str, tuple[Advert | Foreign | None, float]] = {}  # None said goodbye
        self._touched: dict[str, Zeroconf | None] = {}
        self._name = "durak"
        self._advert: Advert | None = None
        self._locals: list[Local] = []
        # The second asks from a port of its own. It is answered at once, by unicast, where a
        # multicast answer may be held back for a second; and it works when port 5353 is taken.
        self._multicast: AsyncZeroconf | None = None
        self._unicast: AsyncZeroconf | None = None

    @property
    def adverts(self) -> list[Advert]:
        return [advert for advert, _ in self._heard.values() if isinstance(advert, Advert)]

    @property
    def foreign(self) -> list[Foreign]:
        return [advert for advert, _ in self._heard.values() if isinstance(advert, Foreign)]

    async def start_on(self, ours: list[Local]) -> None:
        """Starts, or starts again, on these addresses. A failure is left in `trouble`."""
        await self._switch_off()
        self._locals, self.trouble = ours, None
        self._name = f"durak-{os.urandom(6).hex()}"  # a name that has said goodbye is spent
        interfaces: list[str | int] = [str(x.ip) for x in ours if x.ip.version == 4]
        interfaces += sorted({x.scope for x in ours if x.ip.version == 6 and x.ip.is_link_local})
        self._multicast = await self._open(interfaces, unicast=False)
        self._unicast = await self._open(interfaces, unicast=True)
        advert, self._advert = self._advert, None
        if advert:
            await self.advertise(advert)
        self._ask(self._unicast)

    async def _open(self, interfaces: list[str | int], unicast: bool) -> AsyncZeroconf | None:
        kinds = {type(interface) for interface in interfaces}
        version = (
            IPVersion.All
            if len(kinds) > 1
            else IPVersion.V6Only
            if int in kinds
            else IPVersion.V4Only
        )
        try:
            if not interfaces:
                raise OSError("no network")
            zc = AsyncZeroconf(interfaces, unicast, version)
            await zc.zeroconf.async_wait_for_start()
        except _FAILURES as error:
            self.trouble = Text(
                "Tables can't be announced on this network ({why}). Joining by address still "
                "works; 'p2p-durak doctor' says more.",
                why=getattr(error, "strerror", None) or str(error),
            )
            _log.info("mDNS can't start on %s: %s", interfaces, error)
            return None
        zc.zeroconf.async_add_listener(self, None)
        return zc

    def ask(self) -> None:
        """Asks who is there, and forgets those who have stopped answering."""
        self._ask(self._multicast or self._unicast)
        now = time.monotonic()
        stale = [name for name, (_, at) in self._heard.items() if now - at > FORGET_AFTER]
        for name in stale:
            del self._heard[name]
        if stale:
            self.on_change()

    def _ask(self, zc: AsyncZeroconf | None) -> None:
        if zc:
            # Responders drop a packet that repeats the last one, so unicast ones carry an id.
            multicast = zc is self._multicast
            number = 0 if multicast else int.from_bytes(os.urandom(2))
            query = DNSOutgoing(const._FLAGS_QR_QUERY, multicast, number)
            query.add_question(DNSQuestion(SERVICE, const._TYPE_PTR, const._CLASS_IN))
            zc.zeroconf.async_send(query)

    async def advertise(self, advert: Advert) -> None:
        before, self._advert = self._advert, advert
        if advert == before or self._multicast is None or not advert.addresses:
            return
        info = AsyncServiceInfo(
            SERVICE,
            f"{self._name}.{SERVICE}",
            port=advert.addresses[0].port,
            properties=write_txt(advert),
            server=f"{self._name}.local.",
            addresses=[local.ip.packed for local in self._locals[:MAX_ADDRESSES]],
        )
        zc = self._multicast.zeroconf
        with contextlib.suppress(*_FAILURES):
            # Announced once. zeroconf's own repeats would trail after a later change, and undo it.
            zc.registry.async_update(info)
            zc.async_send(zc.generate_service_broadcast(info, None))

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for update in records:
            record = update.new
            name = record.alias.lower() if isinstance(record, DNSPointer) else record.key
            if not name.endswith("." + SERVICE) or name.startswith(self._name + "."):
                continue
            if record.ttl == 0 or not record.is_expired(now):
                self._touched[name] = zc if record.ttl else None
            # A goodbye comes by multicast, and is reported only for a record in that cache.
            if (
                record.ttl
                and isinstance(record, DNSPointer)
                and self._multicast
                and zc is not self._multicast.zeroconf
            ):
                self._multicast.zeroconf.cache.async_add_records([record])

    def async_update_records_complete(self) -> None:
        touched, self._touched = self._touched, {}
        changed = False
        for name, zc in touched.items():
            before = self._heard.get(name)
            advert = _resolve(name, zc) if zc else None
            # An answer that was queued before a goodbye can come after it.
            if (zc and advert is None) or (before and before[0] is None):
                continue
            changed |= before is None or before[0] != advert
            self._heard.pop(name, None)
            self._heard[name] = (advert, time.monotonic())
            if len(self._heard) > MAX_ADVERTS:
                del self._heard[next(iter(self._heard))]
        if changed:
            self.on_change()

    async def close(self) -> None:
        self._advert = None
        await self._switch_off()

    async def _switch_off(self) -> None:
        for zc in (self._multicast, self._unicast):
            if zc:
                # One goodbye now: zeroconf's three would keep the player waiting.
                if goodbye := zc.zeroconf.generate_unregister_all_services():
                    zc.zeroconf.async_send(goodbye)
                await zc.async_close()
        self._multicast = self._unicast = None


def _resolve(name: str, zc: Zeroconf) -> Advert | Foreign | None:
    try:
        info = AsyncServiceInfo(SERVICE, name)
    except zeroconf.BadTypeInNameException:
        return None
    if not info.load_from_cache(zc) or not info.port:
        return None
    hosts = sorted(info.parsed_addresses(), key=lambda host: (":" in host, host))[:MAX_ADDRESSES]
    return read_txt(info.properties, tuple(Address(host, info.port) for host in hosts))
