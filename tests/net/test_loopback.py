"""Real processes on one machine, which needs no privilege."""

import asyncio
import contextlib
import signal
import socket
import sys
import threading

import pytest

from p2p_durak.app.client import Client
from p2p_durak.cli import main
from p2p_durak.net import sightings
from p2p_durak.net.tls_link import listener_context
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.table.api.views import Listing
from p2p_durak.table.wire.encoding import framed, pack
from p2p_durak.table.wire.handshake import Greeting
from p2p_durak.version import VERSION
from scripts.real_games import pause_after, play_on, played_out, same_end


def sentence(player):
    """Its one error, which is the same on both outputs and is no traceback."""
    assert player.finish() == 1
    (error,) = player.all("error")
    assert player.stderr.strip() in ("", error["message"])
    return error["message"]


def test_a_table_is_listed_joined_by_name_and_its_game_verifies(local, opened, table_name):
    opener, _ = opened()
    listed = local("Browser", "tables", "--wait", "60").wait("table", name=table_name)
    assert listed["players"] == ["Opener"] and listed["rules"]["deck"] == 24
    players = [opener, local("Боря", "join", table_name.upper())]
    played_out(players)
    assert opener.wait("start")["players"] == ["Opener", "Боря"]
    for player in players:
        assert main(["verify", player.wait("end")["record"]]) == 0
        assert not list((player.home / "journals").iterdir())


def test_a_bad_line_is_refused_and_the_turn_stays_open(local, opened):
    opener, port = opened(playing=False)
    players = [opener, local("Two", "join", f"localhost:{port}", playing=False)]
    due = pause_after(players, 0)
    for count, line in enumerate(["attack 1Z", "take", "frobnicate", "attack", "\x1b[2J"], 1):
        due.say(line)
        assert "\x1b" not in due.wait("error", count)["message"]
    assert len(due.all("turn")) == 1
    play_on(players)
    played_out(players)


def test_kill_and_resume_while_a_second_copy_is_kept_out(local, opened):
    opener, port = opened(playing=False)
    players = [opener, local("Two", "join", f"127.0.0.1:{port}", playing=False)]
    pause_after(players, 5)
    assert "--profile" in sentence(local("Opener", "resume"))
    opener.kill()
    players[0] = local("Opener", "resume")
    assert players[0].wait("deal")["hand"] == opener.wait("deal")["hand"]
    assert players[0].wait("listening")["port"] == port
    play_on(players)
    played_out(players)


@pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")
def test_a_full_disk_stops_the_player_before_anything_unjournalled_is_sent(local, opened):
    import resource

    opener, port = opened(playing=False)
    players = [opener, local("Two", "join", f"127.0.0.1:{port}", playing=False)]
    due = pause_after(players, 4)
    (other,) = (player for player in players if player is not due)
    (journal,) = (due.home / "journals").iterdir()
    resource.prlimit(due.process.pid, resource.RLIMIT_FSIZE, (journal.stat().st_size + 20,) * 2)
    play_on(players)
    assert "disk is full" in sentence(due)
    other.wait("waiting")
    assert len(other.all("turn")) == len(due.all("turn")) == 5
    played_out([other, local(due.home.name, "resume")])


def test_an_absent_player_is_given_up_on(local, opened):
    opener, port = opened("--grace", "1")
    absent = local("Two", "join", f"127.0.0.1:{port}", playing=False)
    absent.wait("deal")
    absent.kill()
    opener.wait("waiting", may_abandon=True)
    opener.say("abandon")
    end = same_end([opener])
    assert (end["reason"], end["durak"]) == ("abandoned", [])
    assert main(["verify", end["record"]]) == 0


def test_a_full_table(local, opened):
    _, port = opened("--bots", "1", playing=False)
    assert "The table is full" in sentence(local("Late", "join", f"127.0.0.1:{port}"))


def test_a_port_that_is_taken(local, opened):
    _, port = opened()
    assert f"Port {port} is taken" in sentence(local("Two", "host", "--port", str(port)))


def test_nothing_at_that_address(local):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        assert f"No table answers at {address}" in sentence(local("Two", "join", address))


def test_no_table_of_that_name(local, table_name):
    assert "No such table" in sentence(local("Two", "join", table_name))


def test_nothing_to_resume(local):
    assert "no game to go back to" in sentence(local("Two", "resume"))


def test_another_protocol_version(local, tmp_path):
    home = Home(tmp_path / "future")
    load_identity(home)

    def greet(server):
        with listener_context(home.identity_file).wrap_socket(server.accept()[0], True) as link:
            link.sendall(framed(pack(Greeting(VERSION + 1, b"whatever comes next"))))
            with contextlib.suppress(OSError):
                link.recv(1)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=greet, args=[server], daemon=True).start()
        joiner = local("Two", "join", f"127.0.0.1:{server.getsockname()[1]}")
        assert "Update p2p-durak on this laptop" in sentence(joiner)


@pytest.mark.parametrize("goodbye", [True, False])
def test_a_table_goes_from_the_list_with_or_without_a_goodbye(
    opened, table_name, monkeypatch, goodbye
):
    opener, _ = opened()
    monkeypatch.setattr(sightings, "FORGET_AFTER", 1000 if goodbye else 3)

    async def browse():
        seen = []
        async with contextlib.aclosing(
            Client(Home.find(), "B", interface="127.0.0.1").browse()
        ) as lists:
            async for tables in lists:
                seen.append(table_name in [t.terms.name for t in tables if isinstance(t, Listing)])
                if seen[-1]:
                    opener.say("leave") if goodbye else opener.process.kill()
                elif any(seen):
                    return seen[-2:]
        return None

    assert asyncio.run(asyncio.wait_for(browse(), 60)) == [True, False]


@pytest.mark.skipif(sys.platform == "win32", reason="uses SIGSTOP")
def test_a_closed_lid(local, opened):
    opener, port = opened(playing=False)
    players = [opener, local("Two", "join", f"127.0.0.1:{port}", playing=False)]
    sleeper = pause_after(players, 3)
    sleeper.process.send_signal(signal.SIGSTOP)
    players[sleeper is opener].wait("waiting", why="unreachable")
    sleeper.process.send_signal(signal.SIGCONT)
    play_on(players)
    played_out(players)


def test_closing_at_once_after_resume_does_not_resign(party):
    player = party.start("Ann", "solo", "--level", "easy", playing=False)
    player.wait("deal")
    player.kill()
    client = Client(Home(player.home), "Ann")

    async def peek():
        await (await client.resume()).close()

    asyncio.run(peek())
    assert client.unfinished().playing
