"""The listening socket, and keeping strangers from blocking it."""

import asyncio
import errno
import socket
from collections import Counter
from collections.abc import Awaitable, Callable

from p2p_durak.net.addresses import DEFAULT_PORT
from p2p_durak.net.ip import sockaddr
from p2p_durak.words import Problem, Text

MAX_HANDSHAKES = 32  # connections that have not finished the handshake


def open_listener(interface: str | None, port: int | None, usual: int = 0) -> socket.socket:
    """Listens on `port`. If none was asked for: the `usual` one, the default, or any."""
    candidates = [port] if port is not None else [usual or DEFAULT_PORT, 0]
    for candidate in candidates:
        try:
            return _listen(interface, candidate)
        except OSError as error:
            failure = error
    if failure.errno == errno.EADDRINUSE:
        why = Text("Port {port} is taken. Choose another with --port, or leave it out.", port=port)
    else:
        why = Text(
            "Can't listen on port {port}: {why}. Try another with --port.",
            port=candidates[0],
            why=failure.strerror,
        )
    raise Problem(why) from failure


def _listen(interface: str | None, port: int) -> socket.socket:
    if interface:
        family, address = sockaddr(interface, port)
        listener = socket.create_server(address, family=family, backlog=512)
    elif socket.has_dualstack_ipv6():
        # One socket, so that IPv4 and IPv6 share a port.
        listener = socket.create_server(
            ("", port), family=socket.AF_INET6, backlog=512, dualstack_ipv6=True
        )
    else:
        listener = socket.create_server(("", port), backlog=512)
    listener.setblocking(False)
    return listener


async def accept_links(
    listener: socket.socket, greet: Callable[[socket.socket, str], Awaitable[None]]
) -> None:
    """Runs `greet` on each connection and the host that it came from, for ever.

    When too many are in their handshake, the oldest from the busiest address goes. So a crowd of
    idle connections costs bounded memory, and a real player gets through it.
    """
    loop = asyncio.get_running_loop()
    handshakes: dict[asyncio.Future[None], str] = {}
    try:
        while True:
            try:
                sock, address = await loop.sock_accept(listener)
            except OSError:  # out of descriptors, or the caller has already hung up
                await asyncio.sleep(0.05)
                continue
            task = asyncio.ensure_future(greet(sock, address[0]))
            handshakes[task] = address[0]
            task.add_done_callback(lambda done: handshakes.pop(done, None))
            await asyncio.sleep(0)  # lets it start, and so take charge of its socket
            if len(handshakes) > MAX_HANDSHAKES:
                crowd = Counter(handshakes.values())
                oldest = max(handshakes, key=lambda handshake: crowd[handshakes[handshake]])
                del handshakes[oldest]
                oldest.cancel()
    finally:
        for handshake in handshakes:
            handshake.cancel()
