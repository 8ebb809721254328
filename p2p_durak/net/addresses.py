"""This machine's addresses, and which of another's are worth dialling."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple

import ifaddr

from p2p_durak.table.wire.frames import Address
from p2p_durak.words import Problem, Text, printable

DEFAULT_PORT = 38725  # DURAK on a phone's keys

# Adapters that rarely lead to the other laptops in the room.
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|tun|tap|wg|zt|ppp|awdl|llw|tailscale|.*(vpn|virtual|vethernet)",
    re.IGNORECASE,
)


class Local(NamedTuple):
    ip: IPv4Address | IPv6Address
    scope: int  # the adapter's index
    adapter: str

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.match(self.adapter))


def check_interface(interface: str) -> str:
    ip = _ip(interface)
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
                addresses=", ".join(str(local.ip) for local in _all_locals()),
            )
        ) from error
    return interface


def local_addresses(interface: str | None) -> list[Local]:
    """The likeliest first. Loopback only when it is asked for, or there is nothing else."""
    if interface and (ip := _ip(interface)):
        return [next((x for x in _all_locals() if x.ip.packed == ip.packed), Local(ip, 0, ""))]
    found = _all_locals()
    real = [local for local in found if not local.ip.is_loopback]
    return real or [local for local in found if local.ip.version == 4]


def _all_locals() -> list[Local]:
    found = [
        Local(
            ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]),
            adapter.index or 0,
            adapter.nice_name,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    return sorted(
        found, key=lambda x: (x.is_virtual, x.ip.version, x.ip.is_link_local, x.ip.packed)
    )


def dialable(addresses: Iterable[Address], ours: list[Local], pinned: bool) -> list[Address]:
    """Peers say where they are, so only plain unicast addresses are believed.

    If `pinned` to one interface, only those that it could reach.
    """
    found: list[Address] = []
    for address in addresses:
        ip = _ip(address.host)
        if ip is None or ip.is_multicast or ip.is_unspecified:
            continue
        if pinned and (ip.version, ip.is_loopback) != (ours[0].ip.version, ours[0].ip.is_loopback):
            continue
        if isinstance(ip, IPv6Address) and ip.is_link_local and not ip.scope_id:
            # Such an address means something only on one link, and we can't tell which.
            scopes = {x.scope for x in ours if x.ip.version == 6 and x.ip.is_link_local}
            found += [Address(f"{ip}%{scope}", address.port) for scope in sorted(scopes)]
        else:
            found.append(address)
    return list(dict.fromkeys(found))


def sockaddr(address: Address) -> tuple[socket.AddressFamily, tuple[object, ...]]:
    """For a numeric address, so it asks no name server."""
    try:
        info = socket.getaddrinfo(
            address.host, address.port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST
        )
    except ValueError as error:
        raise OSError("not an address") from error
    return info[0][0], info[0][4]


def spelled(address: Address) -> str:
    host = printable(address.host)
    return f"[{host}]:{address.port}" if ":" in host else f"{host}:{address.port}"


def parse_address(text: str) -> Address | None:
    """`HOST[:PORT]`, if `text` looks like that rather than like a table's name."""
    if _ip(text):
        return Address(text, DEFAULT_PORT)
    match = re.fullmatch(r"(?:\[([\w:.%-]+)\]|([\w.-]+))(?::([0-9]+))?", text, re.ASCII)
    if match is None or len(text) > 64:
        return None
    host, port = match[1] or match[2], match[3]
    if port and not 0 < int(port) < 65536:
        return None
    if port or "." in host or ":" in host or host == "localhost":
        return Address(host, int(port or DEFAULT_PORT))
    return None


def is_numeric(address: Address) -> bool:
    return _ip(address.host) is not None


def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
