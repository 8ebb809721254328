"""Addresses as people type them, and which of another machine's are worth dialling."""

import ipaddress
import re
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from p2p_durak.net.ip import numeric
from p2p_durak.table.wire.frames import Address
from p2p_durak.words import printable

DEFAULT_PORT = 38725  # DURAK on a phone's keys
# Python's own `is_private` varies by release, and takes in tunnels that lead to the internet.
_NEARBY = tuple(
    ipaddress.ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7"),
        *("169.254.0.0/16", "fe80::/10", "127.0.0.0/8", "::1/128"),
    )
)


def dialable(
    addresses: Iterable[Address], scopes: Sequence[int], source: IPv4Address | IPv6Address | None
) -> list[Address]:
    """Only plain unicast addresses are dialled.

    With a `source`, only those that it could reach. A link-local address means something only on
    one link, and we can't tell which. So those come last, once for each of `scopes`.
    """
    found: list[Address] = []
    unscoped: list[Address] = []
    for address in addresses:
        ip = numeric(address.host)
        if ip is None or ip.is_multicast or ip.is_unspecified:
            continue
        if source and (ip.version, ip.is_loopback) != (source.version, source.is_loopback):
            continue
        is_unscoped = isinstance(ip, IPv6Address) and ip.is_link_local and not ip.scope_id
        (unscoped if is_unscoped else found).append(address)
    found += [Address(f"{a.host}%{scope}", a.port) for scope in scopes for a in unscoped]
    return list(dict.fromkeys(found))


def is_nearby(address: Address, networks: Iterable[IPv4Network | IPv6Network]) -> bool:
    """Whether it is private or link-local, or lies in one of this machine's own `networks`.

    If any address were dialled, anyone in the room could make us call anyone on the internet.
    """
    ip = numeric(address.host)
    return ip is not None and any(ip in network for network in (*_NEARBY, *networks))


def spelled(address: Address) -> str:
    host = printable(address.host)
    return f"[{host}]:{address.port}" if ":" in host else f"{host}:{address.port}"


def parse_address(text: str) -> Address | None:
    """`HOST[:PORT]`, if `text` looks like that rather than like a table's name."""
    if numeric(text):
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
    return numeric(address.host) is not None
