"""The mDNS sockets of one version of IP. macOS lets no socket serve both.

zeroconf's own browser and registration wait too long for a game, so this drives its lower layer.
That is why `pyproject.toml` bounds its version.
"""

import asyncio
import errno
import logging
import os
from collections.abc import Collection
from typing import Any, cast

import zeroconf
from zeroconf import (  # type: ignore[attr-defined]  # documented, but left out of its __all__
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    IPVersion,
    Zeroconf,
)
from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

from p2p_durak.net.txt_record import SERVICE
from p2p_durak.table.wire.frames import is_loopback

FAILURES = (OSError, RuntimeError, zeroconf.Error)
_QUERY, _PTR, _IN = 0, 12, 1  # RFC 1035
_PTR_TTL = 4500  # RFC 6762, section 10

_log = logging.getLogger(__name__)


class Sockets:
    def __init__(self, version: IPVersion, interfaces: list[str | int]) -> None:
        self.version, self._interfaces = version, interfaces
        self.failure: str | None = None  # why they are not all open
        # The second asks from a port of its own. It is answered at once, by unicast, where a
        # multicast answer may be held back for a second, or dropped by our firewall; and it works
        # when port 5353 is taken.
        self._multicast: AsyncZeroconf | None = None
        self._unicast: AsyncZeroconf | None = None

    @property
    def is_open(self) -> bool:
        return self._multicast is not None

    async def open(self, to: zeroconf.RecordUpdateListener) -> None:
        """Opens those that are not open. If only port 5353 fails, `ask` still works."""
        try:
            self._unicast = self._unicast or await self._start(to, unicast=True)
            self._multicast = self._multicast or await self._start(to, unicast=False)
        except FAILURES as error:
            before, self.failure = self.failure, getattr(error, "strerror", None) or str(error)
            if self.failure != before:
                _log.info("mDNS can't start on %s: %s", self._interfaces, error)
        else:
            self.failure = None

    async def _start(self, to: zeroconf.RecordUpdateListener, unicast: bool) -> AsyncZeroconf:
        zc = AsyncZeroconf(self._interfaces, unicast, self.version)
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
        is_alone = all(is_loopback(str(interface)) for interface in self._interfaces)
        for reader in zc.engine.readers if is_alone else ():
            inner = cast(asyncio.DatagramProtocol, reader.transport.get_protocol())
            reader.transport.set_protocol(_OnlyLoopback(inner))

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

    def announce(self, info: AsyncServiceInfo) -> None:
        if self._multicast:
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


class _OnlyLoopback(asyncio.DatagramProtocol):
    """Drops packets from other machines, for a peer that was told to use loopback only.

    A socket on port 5353 also gets what any other program has asked to hear from the network.
    """

    def __init__(self, inner: asyncio.DatagramProtocol) -> None:
        self._inner = inner

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        if is_loopback(addr[0]):
            self._inner.datagram_received(data, addr)
