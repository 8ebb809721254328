"""What a game costs: the opening, a move, sitting idle, and memory over an evening."""

import signal
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scripts.bench.meters import cpu, megabytes, multiplication, pids, seat, spread
from scripts.lan import Host, Lan
from scripts.players import Party, Player


class Opening(NamedTuple):
    cpu: float
    multiplications: float
    wall: float


def opening(lan: Lan, party: Party) -> Iterator[str]:
    hosts = [lan.add_host() for _ in range(6)]
    for seats, runs in ((2, 41), (6, 11)):
        used, counts, waits = zip(
            *(open_once(party, hosts[:seats]) for _ in range(runs)), strict=True
        )
        yield (
            f"opening, {seats} peers: CPU {spread(used, digits=3)} s = {spread(counts, digits=0)} "
            f"multiplications"
        )
        yield f"opening, {seats} peers: wall {spread(waits)} s"


def open_once(party: Party, hosts: list[Host]) -> Opening:
    """From the roster's last signature to the first `turn`, in a table's first game."""
    # Six fill a table, which would start before we were looking. So one watches at first.
    players = seat(party, hosts[:5])
    if len(hosts) == 6:
        name = f"{players[0].home.name}-last"
        players.append(party.start(name, "watch", prefix=hosts[5].prefix, playing=False))
        players[-1].wait("table")
    time.sleep(1.5)  # lets every link come up, and the launch's own work end
    unit = multiplication()
    with _signed(players):
        before, began = cpu(pids(players)), time.time()
    wall = max(player.wait("turn")["time"] for player in players) - began
    used = cpu(pids(players)) - before
    for player in players:
        player.kill()
    return Opening(used, 2 * used / (unit + multiplication()), wall)


@contextmanager
def _signed(players: list[Player]) -> Iterator[None]:
    """Holds the table at the moment when all have signed, and the last signature is yet unread."""
    opener, last = players[:2]
    last.process.send_signal(signal.SIGSTOP)
    players[-1].say("sit") if len(players) == 6 else opener.say("start")
    time.sleep(0.1)
    opener.process.send_signal(signal.SIGSTOP)
    last.process.send_signal(signal.SIGCONT)
    time.sleep(0.1)
    if any(player.all("start") for player in players):
        raise RuntimeError("the game began before the meters were read")
    yield
    opener.process.send_signal(signal.SIGCONT)


def card_delays(party: Party, hosts: list[Host], games: int) -> list[float]:
    """Seconds from a card being typed to the other peer's `move` event."""
    players = seat(party, hosts, "--players", "2", "--games", str(games))
    for player in players:
        player.play_on()
    for player in players:
        player.finish(300)
    delays = []
    for mover, other in (players, players[::-1]):
        own = mover.wait("start")["seat"]
        heard = [e for e in other.all("move") if e["seat"] == own and e["move"] != "swap"]
        timed = zip(mover.sent_at, heard, strict=True)
        delays += [event["time"] - sent for sent, event in timed if " " in event["move"]]
    return delays


def move(lan: Lan, party: Party) -> Iterator[str]:
    delays = card_delays(party, [lan.add_host(), lan.add_host()], 20)
    middle, tail = statistics.median(delays), statistics.quantiles(delays, n=100)[98]
    yield (
        f"a card to the other peer: median {middle * 1e3:.1f} ms, 99th percentile {tail * 1e3:.1f} "
        f"ms, n={len(delays)}"
    )


def throw(lan: Lan, party: Party) -> Iterator[str]:
    hosts = [lan.add_host() for _ in range(6)]
    for seats in (3, 6):
        delays: dict[int, list[float]] = {1: [], 2: []}
        for deal in range(120):
            wanted = [count for count in (2, 1) if len(delays[count]) < 15]
            if not wanted:
                break
            options = ("--players", str(seats), "--rules", "podkidnoy")
            players = seat(party, hosts[:seats], *options, everyone=("--live",))
            if found := _throw_at_once(players, wanted if deal % 2 else wanted[::-1]):
                delays[found[0]].append(found[1])
            for player in players:
                player.kill()
        for count, took in delays.items():
            yield f"{count} thrown at once, to all {seats} peers: {spread(took, 1000)} ms"


def _throw_at_once(players: list[Player], counts: list[int]) -> tuple[int, float] | None:
    """After a lead that the defender never answers: how many threw, and the seconds it took."""
    due = players[0].wait("turn")["seat"]
    hands = {p: p.wait("deal")["hand"] for p in players}
    by_seat = {p.wait("start")["seat"]: p for p in players}
    leader, defender = by_seat[due], by_seat[(due + 1) % len(players)]
    for count in counts:
        for lead in hands[leader]:
            mates = {
                player: card
                for player, hand in hands.items()
                for card in hand
                if player is not defender and card != lead and card[:-1] == lead[:-1]
            }
            if len(mates) >= count:
                leader.wait("turn")
                leader.say(f"attack {lead}")
                for player in mates:
                    player.wait("may_throw")
                time.sleep(1)  # lets the launch's own work end
                began = time.time()
                for player, card in list(mates.items())[:count]:
                    player.say(f"attack {card}")
                return count, max(p.wait("move", 1 + count)["time"] for p in players) - began
    return None


def idle(lan: Lan, party: Party) -> Iterator[str]:
    hosts = [lan.add_host() for _ in range(6)]
    for seats in (2, 6):
        players = seat(party, hosts[:seats], "--players", str(seats))
        for player in players:
            player.wait("turn")
        time.sleep(3)
        before = [cpu([pid]) for pid in pids(players)]
        time.sleep(20)
        shares = [(cpu([pid]) - was) / 20 for pid, was in zip(pids(players), before, strict=True)]
        yield f"idle, {seats} peers: {spread(shares, 100)} % of a core each"
        for player in players:
            player.kill()


def memory(lan: Lan, party: Party) -> Iterator[str]:
    players = seat(party, [lan.add_host(), lan.add_host()], "--players", "2")
    for player in players:
        player.play_on()
    for games in (1, 20, 100, 200):
        players[0].wait("end", games, timeout=600)
        yield f"memory after {games} games: {max(map(megabytes, pids(players))):.1f} MB"
