"""How soon there is something to look at."""

import contextlib
import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.bench.meters import cpu, megabytes, spread
from scripts.lan import Host, Lan
from scripts.players import Party, program
from scripts.released import ROOT

# Wine's console may scroll the menu away unseen, so the frame's last word counts too.
HOME_PAGE = r"Quit|quit|\dm help"
_DEALT = "Trump:"  # this line comes in the frame that first shows the hand
BROWSE = """
import asyncio, contextlib, sys, time
import p2p_durak.net.find_table
from p2p_durak.app.client import Client
from p2p_durak.store.home import Home

async def main():
    began, used = time.perf_counter(), time.process_time()
    async with contextlib.aclosing(Client(Home.find(), "B").browse()) as lists:
        async for tables in lists:
            if len(tables) >= int(sys.argv[1]):
                return print(time.perf_counter() - began, time.process_time() - used)

asyncio.run(asyncio.wait_for(main(), 30))
"""


@contextlib.contextmanager
def terminal(
    command: Sequence[str], home: Path, arguments: Sequence[str], sign: str
) -> Iterator[tuple[float, int]]:
    """Runs the game in a terminal. Gives the seconds until it printed `sign`, and its pid."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    env = os.environ | {"P2P_DURAK_HOME": str(home), "TERM": "xterm-256color", "LANGUAGE": "en"}
    command = [*command, "--name", "Ann", *arguments]
    began, printed = time.perf_counter(), b""
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, env=env, process_group=0
    ) as process:
        try:
            while not re.search(sign.encode(), printed):
                if not select.select([ours], [], [], 20)[0]:
                    raise TimeoutError(printed[-500:])
                printed += os.read(ours, 65536)
            yield time.perf_counter() - began, process.pid
        finally:
            os.killpg(process.pid, signal.SIGKILL)  # the single file is two processes
            os.close(ours)
            os.close(theirs)


def launch(lan: Lan, party: Party) -> Iterator[str]:
    game = [*lan.add_host().prefix, *program()]
    yield first_frames(game, party.folder / "home")
    dealt = _launches(game, party.folder / "solo", ["solo", "--bots", "5"], _DEALT)
    yield f"solo --bots 5, launch to cards on screen: {dealt} s"
    with terminal(
        game, party.folder / "idle", ["host", "--players", "2", "--bots", "1"], _DEALT
    ) as (_, pid):
        time.sleep(6)  # the bot has moved by then
        before = cpu([pid])
        time.sleep(20)
        yield (f"full screen, idle: {(cpu([pid]) - before) * 5:.2f} % CPU, {megabytes(pid):.1f} MB")


def _launches(command: Sequence[str], home: Path, arguments: Sequence[str], sign: str) -> str:
    times = []
    for _ in range(10):
        with terminal(command, home, arguments, sign) as (seconds, _):
            times.append(seconds)
    return spread(times)


def first_frames(command: Sequence[str], home: Path) -> str:
    return f"launch to the home page's first frame: {_launches(command, home, [], HOME_PAGE)} s"


def single_file(lan: Lan, party: Party) -> Iterator[str]:
    built = ROOT / "dist" / "p2p-durak"
    if built.exists():
        command = [*lan.add_host().prefix, "env", f"TMPDIR={party.folder}", str(built)]
        yield f"the single file, {first_frames(command, party.folder / 'home')}"
    else:
        yield "the single file is not built"


def browsed(host: Host, tables: int) -> tuple[float, float]:
    """Wall and CPU seconds from starting to browse until this many tables are listed."""
    wall, used = subprocess.check_output(
        [*host.prefix, sys.executable, "-c", BROWSE, str(tables)]
    ).split()
    return float(wall), float(used)


def browse(lan: Lan, party: Party) -> Iterator[str]:
    opener, browser = lan.add_host(), lan.add_host()
    party.start("Opener", "host", prefix=opener.prefix).wait("table")
    times = [browsed(browser, 1)[0] for _ in range(15)]
    yield f"browsing to table listed: {spread(times, digits=3)} s"
