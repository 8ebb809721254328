"""The network adapters that the game may use, followed as their addresses change."""

import contextlib
import socket
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv6Address

import ifaddr

from p2p_durak.net.addresses import dialable, is_nearby
from p2p_durak.net.interfaces import UNLISTABLE, Local, named, ranked
from p2p_durak.net.ip import numeric
from p2p_durak.table.wire.frames import Address

_ELSEWHERE = ("192.0.2.1", 9)  # reserved for documentation, so on no real network
_LOOPBACK = Local(IPv4Address("127.0.0.1"), 0, "", is_loopback=True)


class Adapters:
    """All of them, or the one that `--interface` has named by the address that it had then."""

    def __init__(self, interface: Local | str | None = None) -> None:
        """Raises Problem unless `interface` is an address of this machine."""
        self._chosen = named(interface) if isinstance(interface, str) else interface
        self._listed = [_LOOPBACK]
        self.failure: str | None = None  # why the system last failed to list them, if it did

    @property
    def is_pinned(self) -> bool:
        return self._chosen is not None

    def source(self) -> str | None:
        """The address to listen on and to dial from, if only one may be used."""
        return self.locals()[0].host if self._chosen else None

    def locals(self) -> list[Local]:
        """The usable ones, likeliest first. Loopback only if asked for, or if it is all."""
        chosen = self._chosen
        if chosen is None:
            found = self._usable(_default_source())
            real = [local for local in found if not local.is_loopback]
            return real or [local for local in found if local.ip.version == 4]
        if chosen.ip.is_loopback:
            return [chosen]
        kind = (chosen.adapter, chosen.ip.version, chosen.ip.is_link_local)
        found = self._usable(chosen.ip)
        alike = (x for x in found if (x.adapter, x.ip.version, x.ip.is_link_local) == kind)
        now = min(alike, key=lambda local: local.ip != chosen.ip, default=None)
        self._chosen = now._replace(is_joined=True) if now else chosen._replace(is_joined=False)
        return [self._chosen]

    def unusable(self) -> list[Local]:
        """Those that `locals` last had to leave out."""
        return [local for local in self._listed if not local.is_loopback and not local.is_usable]

    def _usable(self, routed: IPv4Address | IPv6Address | None) -> list[Local]:
        """If the system gives no list, the last one serves, with the address of its route."""
        try:
            found = self._listed = ranked(ifaddr.get_adapters(), routed)
            self.failure = None
        except UNLISTABLE as error:
            self.failure = getattr(error, "strerror", None) or repr(error)
            found = self._listed
            if routed and all(local.ip != routed for local in found):
                found = [Local(routed, 0, ""), *found]
        return [local for local in found if local.is_usable]

    def dialable(
        self,
        addresses: Iterable[Address],
        typed: Collection[Address] = (),
        ours: list[Local] | None = None,
    ) -> list[Address]:
        """Of `addresses`, those nearby or `typed` by the player. `ours` saves asking the system."""
        ours = self.locals() if ours is None else ours
        networks, hosts = [x.network for x in ours if x.network], {a.host for a in typed}
        addresses = [a for a in addresses if a.host in hosts or is_nearby(a, networks)]
        scopes = [x.scope for x in ours if x.ip.version == 6 and x.ip.is_link_local]
        return dialable(addresses, scopes, ours[0].ip if self._chosen else None)


def _default_source() -> IPv4Address | IPv6Address | None:
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)  # this only chooses a route, and sends nothing
        return numeric(probe.getsockname()[0])
    return None
