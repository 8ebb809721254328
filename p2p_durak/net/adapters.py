"""This machine's network adapters, and which of them are likeliest to lead to the room.

Their names say little: every VPN and container tool has its own. So they are judged by their
addresses, and by the system's choice of route.
"""

import contextlib
import ipaddress
import socket
from collections.abc import Collection, Iterable
from ipaddress import (
    IPv4Address,
    IPv4Interface,
    IPv4Network,
    IPv6Address,
    IPv6Interface,
    IPv6Network,
)
from typing import NamedTuple

import ifaddr

from p2p_durak.net.addresses import dialable, is_nearby, numeric, sockaddr
from p2p_durak.table.wire.frames import Address
from p2p_durak.words import Problem, Text, printable

_ELSEWHERE = ("192.0.2.1", 9)  # reserved for documentation, so on no real network
_HOMES = ipaddress.ip_network("192.168.0.0/16")
_ROUTED, _JOINED, _OUR_OWN, _ALONE = range(4)  # degrees of doubt in an address


class Local(NamedTuple):
    ip: IPv4Address | IPv6Address
    scope: int  # the adapter's index
    adapter: str
    is_joined: bool = False  # the adapter is on a network that some other machine runs
    is_loopback: bool = False  # the adapter is; on a Mac it has a link-local address too
    network: IPv4Network | IPv6Network | None = None

    @property
    def host(self) -> str:
        is_scoped = self.ip.version == 6 and self.ip.is_link_local
        return f"{self.ip}%{self.scope}" if is_scoped else str(self.ip)


class Adapters:
    """All of them, or the one that `--interface` has named by the address that it had then."""

    def __init__(self, interface: str | None = None) -> None:
        """Raises Problem unless `interface` is an address of this machine."""
        self._chosen = None if interface is None else _chosen(interface)

    @property
    def is_pinned(self) -> bool:
        return self._chosen is not None

    def source(self) -> str | None:
        """The address to listen on and to dial from, if only one may be used."""
        return self.locals()[0].host if self._chosen else None

    def locals(self) -> list[Local]:
        """The likeliest first. Loopback only when it is asked for, or there is nothing else."""
        chosen = self._chosen
        if chosen is None:
            found = ranked(ifaddr.get_adapters(), _default_source())
            real = [local for local in found if not local.is_loopback]
            return real or [local for local in found if local.ip.version == 4]
        if chosen.ip.is_loopback:
            return [chosen]
        kind = (chosen.adapter, chosen.ip.version, chosen.ip.is_link_local)
        found = ranked(ifaddr.get_adapters(), chosen.ip)
        alike = (x for x in found if (x.adapter, x.ip.version, x.ip.is_link_local) == kind)
        now = min(alike, key=lambda local: local.ip != chosen.ip, default=None)
        self._chosen = now._replace(is_joined=True) if now else chosen._replace(is_joined=False)
        return [self._chosen]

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


def ranked(
    adapters: Iterable[ifaddr.Adapter], routed: IPv4Address | IPv6Address | None
) -> list[Local]:
    """Every address, likeliest first. `routed` is the one from which the system would call out."""
    found: list[tuple[tuple[int, ...], Local]] = []
    for adapter in adapters:
        faces = [
            ipaddress.ip_interface(
                (ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)
            )
            for ip in adapter.ips
        ]
        is_loopback = any(face.ip.is_loopback for face in faces)
        doubt = min((_doubt(face, routed) for face in faces), default=0)
        for face in faces:
            ip, index, name = face.ip, adapter.index or 0, adapter.nice_name
            local = Local(ip, index, name, doubt <= _JOINED, is_loopback, face.network)
            place = (is_loopback, ip.is_link_local, doubt, ip.version, ip not in _HOMES, int(ip))
            found.append((place, local))
    return [local for _, local in sorted(found, key=lambda item: item[0])]


def _doubt(face: IPv4Interface | IPv6Interface, routed: IPv4Address | IPv6Address | None) -> int:
    ip, network = face.ip, face.network
    # A tunnel has no room for neighbours, and a link-local address needs nobody to hand it out.
    if network.num_addresses <= 4 or ip.is_link_local or ip.is_loopback:
        return _ALONE
    if ip == routed:
        return _ROUTED
    # A machine takes the first address of a network that it makes itself, as for containers.
    return _OUR_OWN if ip == network[1] else _JOINED


def _default_source() -> IPv4Address | IPv6Address | None:
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)  # this only chooses a route, and sends nothing
        return numeric(probe.getsockname()[0])
    return None


def _chosen(interface: str) -> Local:
    ip, found = numeric(interface), ranked(ifaddr.get_adapters(), None)
    try:
        if ip is None or ip.is_unspecified:
            raise OSError("not an address")
        family, target = sockaddr(Address(interface, 0))
        with socket.socket(family) as trial:
            trial.bind(target)
    except OSError as error:
        raise Problem(
            Text(
                "This machine has no address {address}. It has: {addresses}.",
                address=printable(interface, 60),
                addresses=", ".join(str(local.ip) for local in found),
            )
        ) from error
    return next((x for x in found if x.ip.packed == ip.packed), Local(ip, 0, ""))
