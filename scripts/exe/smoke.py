"""Tries a built executable as a player would, on the loopback address only."""

import contextlib
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from websockets.sync.client import connect

from p2p_durak import __version__
from p2p_durak.ui.text.i18n import LANGUAGES
from scripts.players import Party, Player


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"The smoke test failed: {what}")


def play(party: Party, opener: Sequence[str], joiner: Sequence[str]) -> str:
    """A game between the programs that these commands run, found by mDNS. Returns its head."""
    party.command = opener
    first = party.start("Иван", "host", "--table", "Кухня", "--players", "2", "--games", "1")
    first.wait("table")
    party.command = joiner
    return _agreed([first, party.start("Zoé", "join", "кухня")])


def _agreed(players: Sequence[Player]) -> str:
    ends = [player.wait("end") for player in players]
    expect(len({end["head"] for end in ends}) == 1, f"they disagree: {ends}")
    expect(ends[0]["reason"] in ("cards", "draw"), f"not played out: {ends[0]}")
    for player in players:
        expect((player.finish(), player.stderr) == (0, ""), f"a bad exit: {player.stderr}")
    return str(ends[0]["head"])


def check(built: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "Иван"
        folder.mkdir()
        alone = Path(shutil.copy(built, folder))
        _commands(alone)
        _page(alone)
        _game(alone)
        if sys.platform != "win32":
            _in_terminals(alone)


def _run(built: Path, *arguments: str, code: int = 0, **variables: str) -> str:
    env = os.environ | _surroundings(built) | variables
    done = subprocess.run(
        [built, *arguments], input=b"", capture_output=True, cwd=built.parent, env=env, timeout=90
    )
    printed = (done.stdout + done.stderr).decode(errors="replace")
    expect(done.returncode == code, f"{arguments} exited with {done.returncode}: {printed}")
    return printed


def _surroundings(built: Path) -> dict[str, str]:
    """With no path, it can't borrow a library from the Python that built it."""
    home = str(built.with_name("home"))
    return {"P2P_DURAK_HOME": home, "PATH": "", "LANGUAGE": "en", "TERM": "xterm"}


def _commands(built: Path) -> None:
    expect(__version__ in _run(built, "--version"), "the version")
    rules = {_run(built, "rules", "--lang", language) for language in LANGUAGES}
    expect(len(rules) == len(LANGUAGES), "a translation is missing")
    expect("Enter" not in _run(built, "verify", "nothing", code=2), "it paused on a pipe")
    position = "hands=6S,9D/7S,8C trump=H stock=9S,10S,6H lead=0"
    expect("attack" in _run(built, "study", position, "--auto", "hard"), "the bots' weights")
    licences = _run(built, "licences")
    for words in ("LESSER GENERAL PUBLIC", "PYTHON SOFTWARE FOUNDATION", "OpenSSL", "libsodium"):
        expect(words in licences, f"no licence mentions {words}")
    _run(built, "licences", "--source", "mine")
    with built.with_name("mine").joinpath("zeroconf", "_core.py").open("a") as source:
        source.write("\nprint('my own zeroconf')\n")
    browse = ["tables", "--wait", "0.5", "--interface", "127.0.0.1"]
    expect("my own" in _run(built, *browse, P2P_DURAK_ZEROCONF="mine"), "zeroconf is not replaced")


def _page(built: Path) -> None:
    # This stands in for a browser. If it failed, the builder's own would be opened instead.
    browser = f'"{Path(sys.executable).as_posix()}" -c pass %s'
    env = os.environ | _surroundings(built) | {"BROWSER": browser}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([built, "learn", "--web"], env=env, text=True, **pipes) as game:
        try:
            origin, _, key = game.stdout.readline().strip().partition("/#")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            for name in ("/", "/game/game.js", "/style/base.css", "/pictures/deck.svg"):
                expect(bool(fetch(origin + name, timeout=30).read()), f"the page lacks {name}")
            # On Windows, ending the launcher would leave the game running. So quit from the page.
            with connect(f"ws{origin[4:]}/socket", origin=origin, proxy=None) as socket:
                socket.send(json.dumps({"tokens": [key]}))
                socket.recv(30)
                expect("scene" in json.loads(socket.recv(30)), "the page is shown nothing")
                socket.send(json.dumps({"do": "back"}))
                expect(game.wait(30) == 0, "quitting from the page failed")
        finally:
            game.terminate()


def _game(built: Path) -> None:
    local = ["--interface", "127.0.0.1"]
    with Party(built.parent) as party:
        party.command = [str(built)]
        first = party.start("Ann", "host", "--players", "2", "--games", "1", "--port", "0", *local)
        port = first.wait("listening")["port"]
        first.wait("table")
        _agreed([first, party.start("Bob", "join", f"127.0.0.1:{port}", *local)])
    [saved] = first.home.rglob("*.durak")
    _run(built, "verify", str(saved))


def _in_terminals(built: Path) -> None:
    """Each in a terminal of its own, as after a double click."""
    with _terminal(built, [built, "--lang", "fr", "--interface", "127.0.0.1"]) as (_, sees, _):
        expect(sees("Quitter"), "no home page in French")
    with _terminal(built, [built, "verify", "nothing"]) as (process, sees, keyboard):
        expect(sees("Press Enter"), "an error vanished with its window")
        os.write(keyboard, b"\n")
        expect(process.wait(30) == 2, "the exit code was lost")
    script = '"$0" verify nothing; echo "back with $?"'
    with _terminal(built, ["/bin/sh", "-c", script, built]) as (_, sees, _):
        expect(sees("back with 2"), "it paused in a shell")


@contextlib.contextmanager
def _terminal(
    built: Path, command: Sequence[str | Path]
) -> Iterator[tuple[subprocess.Popen[bytes], Callable[[str], bool], int]]:
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))

    def sees(text: str) -> bool:
        printed = b""
        while text.encode() not in printed and select.select([ours], [], [], 30)[0]:
            try:
                printed += (more := os.read(ours, 65536))
            except OSError:  # it has exited
                break
            if not more:
                break
        return text.encode() in printed

    env = os.environ | _surroundings(built)
    process = subprocess.Popen(command, env=env, preexec_fn=lambda: os.login_tty(theirs))
    os.close(theirs)
    try:
        yield process, sees, ours
    finally:
        os.close(ours)
        process.terminate()  # unlike a kill, the launcher passes this on to the game
        process.wait(30)
