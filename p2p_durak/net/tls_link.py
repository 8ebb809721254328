"""One TLS 1.3 link, and the handshake that tells each end whose key is at the other.

The listener's certificate holds its identity key. Inside TLS it sends a greeting with a fresh
nonce, and the dialler answers by signing that nonce and the listener's key.
"""

import asyncio
import os
import socket
import ssl
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from p2p_durak.net.addresses import spelled
from p2p_durak.net.ip import sockaddr
from p2p_durak.store.disk import patiently
from p2p_durak.store.identity import damaged_identity
from p2p_durak.table.wire.encoding import MAX_FRAME, Garbled, framed
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.handshake import OtherVersion, check_hello, greeting, hello, read_greeting
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity

HANDSHAKE = 5.0
MAX_BACKLOG = 2 * 1024 * 1024  # unread by the other end
MOST_REPEATS = 16  # skipped in a row; then they must be counted against the link's rate
_CONNECT = 1.2  # time for one repeat of the SYN; after that a fresh attempt is quicker
_MAX_HANDSHAKE_FRAME = 4096

BROKEN = (OSError, EOFError, TimeoutError, Garbled)
"""All the ways in which a link can fail."""


def cause(error: BaseException) -> str:
    """Why a link failed, in words for the log. `error` is one of BROKEN."""
    if isinstance(error, OtherVersion):
        return f"it speaks protocol {error.version}"
    if isinstance(error, Garbled):
        return f"it sent something garbled: {error}"
    if isinstance(error, EOFError):
        return "the other end closed it"
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed: {error.reason}"
    number = getattr(error, "errno", None)
    return os.strerror(number) if number else str(error) or type(error).__name__


class TlsLink:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        remote = writer.get_extra_info("peername")
        self.origin = _host(remote)
        self.remote = spelled(Address(self.origin, remote[1])) if remote else "?"
        self.why_closed = ""
        self.local = _host(writer.get_extra_info("sockname"))

    async def read(self, limit: int = MAX_FRAME) -> bytes:
        length = int.from_bytes(await self._reader.readexactly(4))
        if length > limit:
            raise Garbled("too long")
        return await self._reader.readexactly(length)

    async def read_past(self, is_repeat: Callable[[bytes], bool]) -> tuple[bytes, int]:
        """The next frame that is not a repeat, and how many were skipped, up to MOST_REPEATS."""
        frame, repeats = await self.read(), 0
        while repeats < MOST_REPEATS and is_repeat(frame):
            frame, repeats = await self.read(), repeats + 1
        return frame, repeats

    def write(self, *frames: bytes) -> None:
        """Never waits: a peer that does not read loses the link, and holds nobody up."""
        if self._writer.transport.is_closing():
            return
        self._writer.write(b"".join(map(framed, frames)))
        if self._writer.transport.get_write_buffer_size() > MAX_BACKLOG:
            self.close("it does not read what we send")

    def close(self, why: str = "") -> None:
        self.why_closed = self.why_closed or why
        # Whatever mattered has been acknowledged by the peers' own messages.
        self._writer.transport.abort()

    def listener_key(self) -> bytes:
        der = self._writer.get_extra_info("ssl_object").getpeercert(binary_form=True)
        try:
            key = x509.load_der_x509_certificate(der or b"").public_key()
        except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion) as error:
            raise Garbled("an unreadable certificate") from error
        if not isinstance(key, Ed25519PublicKey):
            raise Garbled("not an identity key")
        return key.public_bytes_raw()


class Greeted(NamedTuple):
    """A link whose listener is known, and which the dialler has yet to answer."""

    link: TlsLink
    address: Address
    key: bytes
    nonce: bytes
    charter: Charter

    def answer(self, identity: Identity) -> None:
        self.link.write(hello(identity, self.charter.series, self.key, self.nonce))


def listener_context(identity_file: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    try:
        patiently(lambda: context.load_cert_chain(identity_file))
    except OSError as error:
        raise damaged_identity(identity_file) from error
    return context


@cache
def _dialler_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No authority vouches for a player. TLS still proves that the listener holds its
    # certificate's key, and the caller compares that key with the one it expects.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


async def dial(address: Address, source: str | None) -> Greeted:
    """Connects to `address` and reads its greeting. Raises one of BROKEN, or OtherVersion."""
    family, target = sockaddr(address.host, address.port)
    sock = socket.socket(family)
    try:
        sock.setblocking(False)
        if source:
            sock.bind(sockaddr(source, 0)[1])
        async with asyncio.timeout(_CONNECT):
            await asyncio.get_running_loop().sock_connect(sock, target)
        _no_delay(sock)
    except BaseException:
        sock.close()
        raise
    async with asyncio.timeout(HANDSHAKE):
        streams = await asyncio.open_connection(
            sock=sock, ssl=_dialler_context(), server_hostname=""
        )
        link = TlsLink(*streams)
        try:
            nonce, charter = read_greeting(await link.read(_MAX_HANDSHAKE_FRAME))
            return Greeted(link, address, link.listener_key(), nonce, charter)
        except BaseException:
            link.close()
            raise


async def welcome(
    sock: socket.socket, context: ssl.SSLContext, me: bytes, charter: Charter
) -> tuple[TlsLink, bytes]:
    """The listener's half: the link and the dialler's key. Raises one of BROKEN."""
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(reader)
    _no_delay(sock)
    async with asyncio.timeout(HANDSHAKE):
        transport, _ = await loop.connect_accepted_socket(lambda: protocol, sock, ssl=context)
        link = TlsLink(reader, asyncio.StreamWriter(transport, protocol, reader, loop))
        try:
            nonce = os.urandom(32)
            link.write(greeting(nonce, charter))
            return link, check_hello(
                await link.read(_MAX_HANDSHAKE_FRAME), charter.series, me, nonce
            )
        except BaseException:
            link.close()
            raise


def _no_delay(sock: socket.socket) -> None:
    # asyncio does this only for sockets made with an explicit protocol number.
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _host(name: tuple[object, ...] | None) -> str:
    return str(name[0]).removeprefix("::ffff:").partition("%")[0] if name else ""
