"""Stray traffic at our own table's listener neither stops its game nor keeps a player out."""

import asyncio
import contextlib
import random
import socket

import pytest

from p2p_durak.net import tls_link as links
from p2p_durak.net.listener import MAX_HANDSHAKES
from p2p_durak.net.tls_link import BROKEN, dial
from p2p_durak.table.wire.encoding import MAX_FRAME, framed
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.handshake import hello
from p2p_durak.table.wire.signing import Identity
from scripts.real_games import pause_after, play_on, played_out

STRANGER = Identity(bytes(32))


def is_closed(sock):
    """Waits until the other end hangs up."""
    sock.settimeout(60)
    with contextlib.suppress(ConnectionError):
        while sock.recv(4096):
            pass
    return True


def test_a_player_gets_in_and_plays_through_a_crowd(local, opened):
    opener, port = opened(playing=False)
    with contextlib.ExitStack() as stack:

        def ask_address(data=b""):
            sock = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            sock.sendall(data)
            return sock

        assert is_closed(ask_address(b"GET / HTTP/1.1\r\nHost: durak\r\n\r\n"))
        assert is_closed(ask_address(random.Random(0).randbytes(5000)))
        idle = [ask_address() for _ in range(100)]
        players = [opener, local("Two", "join", f"127.0.0.1:{port}", playing=False)]
        idle += [ask_address() for _ in range(100)]
        pause_after(players, 2)
        assert all(map(is_closed, idle[:-MAX_HANDSHAKES]))
        play_on(players)
        played_out(players)


ANSWERS = {
    "for another listener": lambda g: hello(STRANGER, g.charter.series, STRANGER.key, g.nonce),
    "for another table": lambda g: hello(STRANGER, bytes(32), g.key, g.nonce),
    "to an old nonce": lambda g: hello(STRANGER, g.charter.series, g.key, bytes(32)),
    "badly signed": lambda g: hello(STRANGER, g.charter.series, g.key, g.nonce)[:-64] + bytes(64),
    "too long": lambda g: bytes(MAX_FRAME),
}


def test_only_a_true_answer_to_the_greeting_gets_anything_back(opened):
    _, port = opened()

    async def frames_after(answer):
        greeted = await dial(Address("127.0.0.1", port), "127.0.0.1")
        greeted.link.write(answer(greeted))
        try:
            return bool(await greeted.link.read())
        except BROKEN:
            return False
        finally:
            greeted.link.close()

    assert asyncio.run(frames_after(lambda g: hello(STRANGER, g.charter.series, g.key, g.nonce)))
    assert [name for name, answer in ANSWERS.items() if asyncio.run(frames_after(answer))] == []


def test_a_peer_that_never_reads_holds_up_no_game(local, opened):
    opener, port = opened(playing=False)
    players = [opener, local("Two", "join", f"127.0.0.1:{port}", playing=False)]
    pause_after(players, 2)

    async def lurk():
        greeted = await dial(Address("127.0.0.1", port), "127.0.0.1")
        greeted.answer(STRANGER)
        await greeted.link.read()
        play_on(players)
        played_out(players)  # blocks this loop, so nothing more is read
        greeted.link.close()

    asyncio.run(lurk())


def test_a_link_that_is_not_read_is_closed_at_its_limit():
    async def flood():
        ours, theirs = socket.socketpair()
        with theirs:
            reader, writer = await asyncio.open_connection(sock=ours)
            link, most = links.TlsLink(reader, writer), 0
            for _ in range(200):
                link.write(bytes(MAX_FRAME))
                most = max(most, writer.transport.get_write_buffer_size())
            with pytest.raises(BROKEN):
                await link.read()
            return most

    assert MAX_FRAME < asyncio.run(flood()) <= links.MAX_BACKLOG


def test_a_link_skips_repeats_but_counts_each_and_never_for_long():
    async def read():
        ours, theirs = socket.socketpair()
        with theirs:
            link = links.TlsLink(*await asyncio.open_connection(sock=ours))
            frames = [b"new", b"old", b"old", b"newer", *[b"old"] * 100]
            theirs.sendall(b"".join(map(framed, frames)))
            got = [await link.read_past(b"old".__eq__) for _ in range(3)]
            link.close()
            return got

    assert asyncio.run(read()) == [(b"new", 0), (b"newer", 2), (b"old", links.MOST_REPEATS)]
