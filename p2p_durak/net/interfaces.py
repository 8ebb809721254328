"""This machine's own addresses, and which of them are likeliest to lead to the room.

Adapters' names say little: every VPN and container tool has its own. So they are judged by their
addresses, and by the system's choice of route.
"""

import contextlib
import errno
import ipaddress
import socket
from collections.abc import Iterable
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

from p2p_durak.net.ip import numeric, sockaddr
from p2p_durak.words import Problem, Text, printable

_HOMES = ipaddress.ip_network("192.168.0.0/16")
# ifaddr also fails on a name or a netmask that it can't read.
UNLISTABLE = (OSError, ValueError, AssertionError)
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
        is_scoped = self.ip.version == 6 and self.ip.is_link_local and self.scope
        return f"{self.ip}%{self.scope}" if is_scoped else str(self.ip)

    @property
    def is_usable(self) -> bool:
        """The system also lists an address while it looks for a duplicate, or if it found one."""
        try:
            _try_binding(self.host)
        except OSError as error:
            return error.errno != errno.EADDRNOTAVAIL
        return True


def _try_binding(host: str) -> None:
    family, target = sockaddr(host, 0)
    with socket.socket(family, socket.SOCK_DGRAM) as trial:
        trial.bind(target)


def ranked(
    adapters: Iterable[ifaddr.Adapter], routed: IPv4Address | IPv6Address | None
) -> list[Local]:
    """Every address, likeliest first. `routed` is the one from which the system would call out."""
    found: list[tuple[tuple[int, ...], Local]] = []
    for adapter in adapters:
        faces = [_face(ip) for ip in adapter.ips]
        is_loopback = any(face.ip.is_loopback for face in faces)
        doubt = min((_doubt(face, routed) for face in faces), default=0)
        for face in faces:
            ip, index, name = face.ip, adapter.index or 0, adapter.nice_name
            local = Local(ip, index, name, doubt <= _JOINED, is_loopback, face.network)
            place = (is_loopback, ip.is_link_local, doubt, ip.version, ip not in _HOMES, int(ip))
            found.append((place, local))
    return [local for _, local in sorted(found, key=lambda item: item[0])]


def _face(listed: ifaddr.IP) -> IPv4Interface | IPv6Interface:
    """With a prefix that makes no sense, such as Windows's 255, the address stands alone."""
    ip = ipaddress.ip_address(listed.ip if isinstance(listed.ip, str) else listed.ip[0])
    is_sound = 0 < listed.network_prefix <= ip.max_prefixlen
    return ipaddress.ip_interface((ip, listed.network_prefix if is_sound else ip.max_prefixlen))


def _doubt(face: IPv4Interface | IPv6Interface, routed: IPv4Address | IPv6Address | None) -> int:
    ip, network = face.ip, face.network
    # A tunnel has no room for neighbours, and a link-local address needs nobody to hand it out.
    if network.num_addresses <= 4 or ip.is_link_local or ip.is_loopback:
        return _ALONE
    if ip == routed:
        return _ROUTED
    # A machine takes the first address of a network that it makes itself, as for containers.
    return _OUR_OWN if ip == network[1] else _JOINED


def named(interface: str) -> Local:
    """Raises Problem unless `interface` is an address of this machine."""
    ip, found = numeric(interface), []
    with contextlib.suppress(*UNLISTABLE):
        found = ranked(ifaddr.get_adapters(), None)
    try:
        if ip is None or ip.is_unspecified:
            raise OSError("not an address")
        _try_binding(interface)
    except OSError as error:
        raise Problem(
            Text(
                "This machine has no address {address}. It has: {addresses}.",
                address=printable(interface, 60),
                addresses=", ".join(str(local.ip) for local in found if local.is_usable),
            )
        ) from error
    return next((x for x in found if x.ip.packed == ip.packed), Local(ip, 0, ""))
