"""The mDNS sockets of one adapter and one version of IP.

Each adapter tells only its own addresses (RFC 6762, section 6.2), where one zeroconf would tell
the same on all. And macOS lets no socket serve both versions.

zeroconf's own browser and registration wait too long for a game, so this drives its lower layer.
That is why `pyproject.toml` bounds its version.
"""

import asyncio
import errno
import logging
import os
from collections.abc import Callable, Collection
from typing import Any, cast

import zeroconf
from zeroconf import (  # type: ignore[attr-defined]  # documented, but left out of its __all__
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from p2p_durak.net.interfaces import UNLISTABLE, Local
from p2p_durak.net.ip import numeric
from p2p_durak.net.txt_record import SERVICE
from p2p_durak.table.wire.frames import MAX_ADDRESSES

FAILURES = (*UNLISTABLE, RuntimeError, zeroconf.Error)  # zeroconf lists the adapters too
_QUERY, _PTR, _IN = 0, 12, 1  # RFC 1035
_PTR_TTL = 4500  # RFC 6762, section 10
_RESPONSE = 0x80  # in a packet's third byte

_log = logging.getLogger(__name__)


class Sockets:
    def __init__(self, local: Local, ours: list[Local]) -> None:
        """They send from `local`, which is one of `ours`."""
        self.local, self._ours = local, ours
        self.failure: str | None = None  # why they are not all open
        self.has_heard = False  # on port 5353, where even our own questions come back
        # The second asks from a port of its own. It is answered at once, by unicast, where a
        # multicast answer may be held back for a second, or dropped by our firewall; and it works
        # when port 5353 is taken.
        self._multicast: AsyncZeroconf | None = None
        self._unicast: AsyncZeroconf | None = None

    @property
    def is_open(self) -> bool:
        return self._multicast is not None

    @property
    def listeners(self) -> list[Zeroconf]:
        return [zc.zeroconf for zc in (self._multicast, self._unicast) if zc]

    async def open(self, to: zeroconf.RecordUpdateListener) -> None:
        """Opens those that are not open. If only port 5353 fails, `ask` still works."""
        try:
            self._unicast = self._unicast or await self._start(to, unicast=True)
            self._multicast = self._multicast or await self._start(to, unicast=False)
        except FAILURES as error:
            before, self.failure = self.failure, getattr(error, "strerror", None) or str(error)
            if self.failure != before:
                _log.info("mDNS can't start on %s: %s", self.local.host, error)
        else:
            self.failure = None

    async def _start(self, to: zeroconf.RecordUpdateListener, unicast: bool) -> AsyncZeroconf:
        ip = self.local.ip
        # Given an index, zeroconf takes the adapter's first address, which may not be usable.
        is_shared = ip.version == 6 and sum(x.ip == ip for x in self._ours) > 1
        zc = AsyncZeroconf([self.local.scope if is_shared else str(ip)], unicast)
        try:
            await zc.zeroconf.async_wait_for_start()
            if not zc.zeroconf.engine.senders:  # zeroconf skips an address that fails it
                raise OSError(errno.EADDRNOTAVAIL, os.strerror(errno.EADDRNOTAVAIL))
            self._keep_to_the_link(zc.zeroconf)
        except BaseException:
            await zc.async_close()
            raise
        zc.zeroconf.async_add_listener(to, None)
        return zc

    def _keep_to_the_link(self, zc: Zeroconf) -> None:
        """A socket on port 5353 also gets what any other has asked to hear, on any adapter."""

        def accepts(data: bytes, sender: tuple[Any, ...]) -> bool:
            self.has_heard |= not zc.unicast
            return self._is_on_the_link(data, sender)

        for reader in zc.engine.readers:
            inner = cast(asyncio.DatagramProtocol, reader.transport.get_protocol())
            reader.transport.set_protocol(_Filter(inner, accepts))

    def _is_on_the_link(self, data: bytes, sender: tuple[Any, ...]) -> bool:
        ip, local = numeric(sender[0]), self.local
        if ip is None or ip.version != local.ip.version:
            return False
        if local.ip.is_loopback:
            return ip.is_loopback
        if ip.version == 6 and sender[3]:
            return bool(sender[3] == local.scope)
        scopes = {x.scope for x in self._ours if x.network and ip in x.network}
        if scopes:
            return local.scope in scopes
        # It could be on any link, so it is heard but not answered. Linux's IP_MULTICAST_ALL can't
        # settle that: with it off, a packet may go to the wrong socket on a shared port.
        return len(data) > 2 and bool(data[2] & _RESPONSE)

    def ask(self, known: Collection[str] = ()) -> None:
        """Asks who is there, from both ports. The services that are `known` need not answer."""
        for zc in filter(None, (self._unicast, self._multicast)):
            # Responders drop a packet that repeats the last one, so unicast ones carry an id.
            multicast = zc is self._multicast
            number = 0 if multicast else int.from_bytes(os.urandom(2))
            query = DNSOutgoing(_QUERY, multicast, number)
            query.add_question(DNSQuestion(SERVICE, _PTR, _IN))
            for name in known:
                query.add_answer_at_time(DNSPointer(SERVICE, _PTR, _IN, _PTR_TTL, name), 0)
            zc.zeroconf.async_send(query)

    def announce(self, name: str, port: int, txt: dict[bytes, bytes]) -> None:
        if self._multicast:
            here = [x.ip.packed for x in self._ours if x.scope == self.local.scope]
            info = AsyncServiceInfo(
                SERVICE,
                f"{name}.{SERVICE}",
                port=port,
                properties=txt,
                server=f"{name}.local.",
                addresses=here[:MAX_ADDRESSES],
            )
            zc = self._multicast.zeroconf
            zc.registry.async_update(info)
            zc.async_send(zc.generate_service_broadcast(info, None))

    def expect_goodbye(self, heard_by: Zeroconf, pointer: DNSPointer) -> None:
        """Copies a record that came by unicast into the multicast socket's cache.

        Its goodbye will come by multicast, and zeroconf reports one only for a record that it has
        cached.
        """
        if self._multicast and self._unicast and heard_by is self._unicast.zeroconf:
            self._multicast.zeroconf.cache.async_add_records([pointer])

    async def close(self) -> None:
        for zc in filter(None, (self._multicast, self._unicast)):
            # One goodbye now: zeroconf's three would keep the player waiting.
            if goodbye := zc.zeroconf.generate_unregister_all_services():
                zc.zeroconf.async_send(goodbye)
            await zc.async_close()


class _Filter(asyncio.DatagramProtocol):
    def __init__(
        self, inner: asyncio.DatagramProtocol, accepts: Callable[[bytes, tuple[Any, ...]], bool]
    ) -> None:
        self._inner, self._accepts = inner, accepts

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        if self._accepts(data, addr):
            self._inner.datagram_received(data, addr)

    def error_received(self, exc: Exception) -> None:
        self._inner.error_received(exc)
