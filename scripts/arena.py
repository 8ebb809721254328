"""Plays one bot against a table of another, on the rules engine and without the cryptography.

Each deal is played once from every side, so that the luck of the cards cancels out.

    python scripts/arena.py hard easy --deals 200 --seed 1
"""

import argparse
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from p2p_durak.bots import choose
from p2p_durak.levels import LEVELS
from p2p_durak.rules import BadRules, Options, State, View, open_game, pack, preset, step

Z = 1.96  # for 95% confidence


@dataclass
class Tally:
    """The challenger's results, deal by deal, and the seconds that each of its choices took."""

    games: list[int] = field(default_factory=list)
    decided: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)


def play(
    state: State, levels: Sequence[str], side: Sequence[int], seed: str, tally: Tally
) -> State:
    rng = random.Random(seed)
    while state.turn is not None:
        view = View.of(state, state.turn)
        cpu, wall = time.process_time(), time.perf_counter()
        move = choose(view, levels[view.seat], rng)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        # Forced moves take no time, and would flatter the average.
        if view.seat in side and len(view.legal) > 1:
            tally.cpu.append(cpu)
            tally.wall.append(wall)
        state = step(state, move)
    return state


def match(
    challenger: str, rival: str, options: Options, seats: int, deals: int, seed: int
) -> Tally:
    tally = Tally()
    for deal in range(deals):
        deck = random.Random(f"{seed}/{deal}").sample(pack(options.deck), options.deck)
        start = open_game(options, seats, deal % seats, deck)
        ends = []
        for side in options.sides(seats):
            levels = [challenger if seat in side else rival for seat in range(seats)]
            ends.append((side, play(start, levels, side, f"{seed}/{deal}/{side}", tally).durak))
        tally.games.append(len(ends))
        tally.decided.append(sum(bool(durak) for _, durak in ends))
        tally.lost.append(sum(durak == side for side, durak in ends))
    return tally


def interval(hits: Sequence[int], tries: Sequence[int]) -> tuple[float, float]:
    """Wilson's interval for a rate, from counts by deal.

    Games of one deal are not independent. Where the deals vary more than independent games
    would, the sample counts for that much less; it never counts for more.
    """
    total = sum(tries)
    rate = sum(hits) / total
    variance = sum((hit - rate * n) ** 2 for hit, n in zip(hits, tries, strict=True)) / total**2
    size = min(total, rate * (1 - rate) / variance) if variance else total
    middle = rate + Z**2 / (2 * size)
    spread = Z * (rate * (1 - rate) / size + Z**2 / (4 * size**2)) ** 0.5
    scale = 1 + Z**2 / size
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)


def rate(hits: Sequence[int], tries: Sequence[int]) -> str:
    low, high = interval(hits, tries)
    share = sum(hits) / sum(tries)
    return f"{sum(hits)} of {sum(tries)}, {share:.1%} (95% interval {low:.1%} to {high:.1%})"


def report(tally: Tally) -> list[str]:
    games, decided = sum(tally.games), sum(tally.decided)
    lines = [f"games: {games}, of which drawn: {games - decided}"]
    if decided and tally.games[0] == 2:
        won = [n - lost for n, lost in zip(tally.decided, tally.lost, strict=True)]
        lines.append(f"won, of decided games: {rate(won, tally.decided)}")
    lines.append(f"durak, of all games: {rate(tally.lost, tally.games)}")
    for clock, times in (("CPU", tally.cpu), ("wall", tally.wall)):
        lines.append(
            f"{clock} time of {len(times)} choices: "
            f"mean {1000 * fmean(times):.2f} ms, longest {1000 * max(times):.0f} ms"
        )
    return lines


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("challenger", choices=LEVELS, help="plays one seat, or one team")
    parser.add_argument("rival", choices=LEVELS, help="plays every other seat")
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", default="podkidnoy", metavar="PRESET")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE")
    args = parser.parse_args(arguments)
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    try:
        options = preset(args.rules).changed(args.set)
        options.check_seats(args.seats)
    except BadRules as problem:
        parser.error(str(problem.text))
    tally = match(args.challenger, args.rival, options, args.seats, args.deals, args.seed)
    print("\n".join(report(tally)))


if __name__ == "__main__":
    main()
