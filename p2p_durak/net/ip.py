"""Numeric hosts, as Python and the system take them."""

import ipaddress
import socket
from ipaddress import IPv4Address, IPv6Address


def numeric(text: str) -> IPv4Address | IPv6Address | None:
    try:
        ip = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def sockaddr(host: str, port: int) -> tuple[socket.AddressFamily, tuple[object, ...]]:
    """For a numeric address, so it asks no name server."""
    try:
        info = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)
    except ValueError as error:
        raise OSError("not an address") from error
    return info[0][0], info[0][4]
