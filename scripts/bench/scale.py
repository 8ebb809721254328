"""Whether ten times the job costs no more than ten times as much."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

from p2p_durak.rules import PASS, TAKE, Move, View, preset
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.text.results.stats import report
from scripts.bench.launch import browsed
from scripts.bench.meters import cpu, megabytes, pids, seat
from scripts.lan import Lan
from scripts.players import Party
from scripts.sim.world import Node, World

OPEN_TABLES = """
import asyncio, pathlib, sys
from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Terms

async def main():
    sessions = []
    for number in range(int(sys.argv[1])):
        client = Client(Home(pathlib.Path(sys.argv[2], str(number))), "Opener")
        sessions.append(await client.host(Terms(f"T{number}", Options())))
    await asyncio.sleep(3)
    print(flush=True)
    await asyncio.sleep(300)

asyncio.run(main())
"""


def tables(lan: Lan, party: Party) -> Iterator[str]:
    opener, browser = lan.add_host(), lan.add_host()
    for count in (5, 50):
        command = [*opener.prefix, sys.executable, "-c", OPEN_TABLES, str(count), str(party.folder)]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                process.stdout and process.stdout.readline()
                runs = [browsed(browser, count) for _ in range(5)]
            finally:
                process.kill()
        wall, used = (statistics.median(column) for column in zip(*runs, strict=True))
        yield f"{count} tables listed in {wall:.2f} s, for {used * 1e3:.0f} ms of the browser's CPU"


def spectators(lan: Lan, party: Party) -> Iterator[str]:
    hosts = [lan.add_host() for _ in range(22)]
    for count in (0, 2, 20):
        players, watchers = seat(party, hosts[:2], "--games", "4"), []
        for host in hosts[2 : 2 + count]:
            watchers.append(party.start(f"W{count}-{host.number}", "watch", prefix=host.prefix))
            watchers[-1].wait("table")
        before = cpu(pids(players))
        players[0].say("start")
        for player in players:
            player.play_on()
        moves = players[0].events.index(players[0].wait("end", 3, timeout=300))
        used, size = cpu(pids(players)) - before, max(map(megabytes, pids(players)))
        moves = sum(event["event"] == "move" for event in players[0].events[:moves])
        agreeing = sum(
            w.wait("end", 3)["head"] == players[0].wait("end", 3)["head"] for w in watchers
        )
        yield (
            f"{count} spectators ({agreeing} agree): a player uses {used / 2 / moves * 1e3:.1f} ms "
            f"of CPU a move, {size:.1f} MB"
        )
        for process in (*players, *watchers):
            process.kill()


class Dawdler(Node):
    """Takes until a stalemate is near, to make the game as long as the rules allow."""

    def _write(self, out: object) -> bool:
        return True  # the pretend disk copies itself on each write, which a real one does not

    def choose(self, view: View) -> Move:
        idle = [move for move in (TAKE, PASS) if move in view.legal]
        if idle and (view.state.idle_takes < 40 or PASS in idle):
            return idle[0]
        return view.legal[0]


def long_game(lan: Lan, party: Party) -> Iterator[str]:
    """In the simulator, where three peers share one process."""
    world = World()
    options = preset("podkidnoy").changed(["deck=52"])
    node = world.open("A", Terms("Long", options, 3, games=1), kind=Dawdler)
    for name in "BC":
        world.join(name, kind=Dawdler)
    for start in (100, 1000):
        world.run_until(lambda s=start: node.game and node.game.log.length >= s)
        began = time.process_time()
        world.run_until(lambda s=start: node.game.log.length >= s + 100)
        yield (
            f"entries {start} to {start + 100} of a long game: "
            f"{(time.process_time() - began) / 3 * 10:.2f} ms of CPU each, a peer"
        )


def stats(lan: Lan, party: Party) -> Iterator[str]:
    world = World()
    node = world.open("A", Terms("T", preset("classic"), 4, games=1), ["easy"] * 3)
    world.run_until(world.is_over)
    (record,) = node.records.values()
    for count in (100, 1000):
        home = Home(party.folder / str(count))
        home.games_dir.mkdir(parents=True)
        for number in range(count):
            (home.games_dir / f"{number}.durak").write_bytes(record)
        began = time.process_time()
        report(home)
        yield f"stats over {count} saved games: {time.process_time() - began:.3f} s of CPU"
