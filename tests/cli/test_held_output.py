"""Output that nobody reads, as after Ctrl-S, must not stall the peer."""

import os
import secrets
import subprocess
from contextlib import suppress

import pytest

from scripts.players import program

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
LOCAL = ("--interface", "127.0.0.1", "--port", "0")


@pytest.mark.parametrize("interface", [[], ["--plain"], ["--json"]], ids=str)
def test_a_game_is_played_to_its_end_while_the_output_is_held_up(party, interface):
    table = ("--table", secrets.token_hex(6), "--players", "2", "--games", "1", "--set", "deck=24")
    ann = party.start("Ann", "host", *table, *LOCAL)
    where = f"127.0.0.1:{ann.wait('listening')['port']}"
    (home := party.folder / "Bob").mkdir()
    (home / "settings.toml").write_text("pace = 0\n")
    ours, theirs = os.openpty()
    termios.tcflow(theirs, termios.TCOOFF)
    command = [*program(), "join", where, "--auto", "easy", *interface, *LOCAL]
    env = os.environ | {"P2P_DURAK_HOME": str(home), "TERM": "xterm"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as bob:
        try:
            assert ann.wait("end", timeout=30)["reason"] in ("cards", "draw")
            termios.tcflow(theirs, termios.TCOON)
            os.close(theirs)
            written = b""
            with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
                while more := screen.read(65536):
                    written += more
            assert (b"durak" in written, bob.wait(30)) == (True, 0)
        finally:
            bob.kill()
