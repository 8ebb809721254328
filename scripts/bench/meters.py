"""Reading a process's CPU time and memory, and seating a table to read them at."""

import itertools
import os
import statistics
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from nacl import bindings

from scripts.lan import Host
from scripts.players import Party, Player

_numbers = itertools.count()


def multiplication() -> float:
    """CPU seconds for one PyNaCl point multiplication, as the machine is now."""
    point = bindings.crypto_core_ed25519_from_uniform(os.urandom(32))
    scalar = bindings.crypto_core_ed25519_scalar_reduce(os.urandom(64))
    began = time.process_time()
    for _ in range(2000):
        bindings.crypto_scalarmult_ed25519_noclamp(scalar, point)
    return (time.process_time() - began) / 2000


def cpu(pids: Iterable[int]) -> float:
    """Seconds used so far by all their threads. The clock is clock_getcpuclockid's."""
    return sum(time.clock_gettime((~pid << 3) | 2) for pid in pids)


def pids(players: Iterable[Player]) -> list[int]:
    return [player.process.pid for player in players]


def megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def spread(values: Sequence[float], scale: float = 1, digits: int = 2) -> str:
    low, middle, high = (f"{f(values) * scale:,.{digits}f}" for f in (min, statistics.median, max))
    return f"{middle} ({low} to {high}, n={len(values)})"


def seat(
    party: Party, hosts: Sequence[Host], *options: str, everyone: Sequence[str] = ()
) -> list[Player]:
    """A fresh table with everyone seated and idle. The first player's `start` begins it."""
    table = f"T{next(_numbers)}"
    commands = [["host", "--table", table, *options], *[["join", table]] * (len(hosts) - 1)]
    players = []
    for command, host in zip(commands, hosts, strict=True):
        players.append(
            party.start(
                f"{table}-{host.number}", *command, *everyone, prefix=host.prefix, playing=False
            )
        )
        players[-1].wait("listening")
    for player in players:
        player.until(
            lambda p=player: (
                p.all("start") or any(len(e["players"]) == len(hosts) for e in p.all("table"))
            )
        )
    return players
