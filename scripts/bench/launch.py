"""How soon there is something to look at."""

import contextlib
import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.bench.meters import cpu, megabytes, spread
from scripts.lan import Host, Lan
from scripts.players import Party, program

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
    host: Host, home: Path, arguments: Sequence[str], sign: str, release: Path | None = None
) -> Iterator[tuple[float, int]]:
    """Runs the game in a terminal. Gives the seconds until it printed `sign`, and its pid."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    env = os.environ | {"P2P_DURAK_HOME": str(home), "TERM": "xterm-256color", "LANGUAGE": "en"}
    command = [*host.prefix, *program(release), "--name", "Ann", *arguments]
    began, printed = time.perf_counter(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as process:
        try:
            while not re.search(sign.encode(), printed):
                if not select.select([ours], [], [], 20)[0]:
                    raise TimeoutError(printed[-500:])
                printed += os.read(ours, 65536)
            yield time.perf_counter() - began, process.pid
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def launch(lan: Lan, party: Party) -> Iterator[str]:
    host = lan.add_host()
    cases = {
        "launch to the home page's first frame": ([], "Quit|quit"),
        "solo --bots 5, launch to cards on screen": (
            ["solo", "--bots", "5"],
            _DEALT,
        ),
    }
    for number, (what, (arguments, sign)) in enumerate(cases.items()):
        times = []
        for _ in range(10):
            with terminal(host, party.folder / str(number), arguments, sign) as (seconds, _):
                times.append(seconds)
        yield f"{what}: {spread(times)} s"
    with terminal(
        host, party.folder / "idle", ["host", "--players", "2", "--bots", "1"], _DEALT
    ) as (_, pid):
        time.sleep(6)  # the bot has moved by then
        before = cpu([pid])
        time.sleep(20)
        yield (f"full screen, idle: {(cpu([pid]) - before) * 5:.2f} % CPU, {megabytes(pid):.1f} MB")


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
