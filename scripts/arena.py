"""Plays one bot against a table of another, on the rules engine and without the cryptography.

Each deal is played once from every side, so that the luck of the cards cancels out.

    python -m scripts.arena hard easy --deals 200 --seed 1
    python -m scripts.arena hard hard --release 1.0.0
    python -m scripts.arena hard normal --live
"""

import argparse
import importlib
import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from statistics import fmean
from types import ModuleType

from p2p_durak.bots import choose, volunteer
from p2p_durak.levels import LEVELS
from p2p_durak.rules import (
    BadRules,
    Card,
    Move,
    Options,
    Phase,
    State,
    View,
    open_game,
    pack,
    parse_move,
    preset,
    step,
)
from p2p_durak.rules.raising import lend, may_raise
from p2p_durak.rules.view import Past
from scripts.released import COMMITS, installed

Z = 1.96  # for 95% confidence


@dataclass
class Tally:
    """The challenger's results, deal by deal, and the seconds that each of its choices took."""

    games: list[int] = field(default_factory=list)
    decided: list[int] = field(default_factory=list)
    lost: list[int] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    wall: list[float] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True):
            mine += theirs


@dataclass(frozen=True)
class Match:
    challenger: str
    rival: str
    options: Options
    seats: int
    seed: int
    release: str | None = None  # that the rival comes from
    live: bool = False  # every thrower may throw before each move of the defender's


@cache
def modules_of(release: str) -> tuple[ModuleType, ModuleType]:
    """The rules and the bots of `release`, loaded beside this tree's."""

    def unload() -> dict[str, ModuleType]:
        return {n: sys.modules.pop(n) for n in list(sys.modules) if n.startswith("p2p_durak")}

    ours = unload()
    sys.path.insert(0, str(installed(release)))
    try:
        return importlib.import_module("p2p_durak.rules"), importlib.import_module("p2p_durak.bots")
    finally:
        del sys.path[0]
        unload()
        sys.modules.update(ours)


class Released:
    """A release's bots, which follow the game on that release's own engine."""

    def __init__(self, release: str, match: Match, dealer: int, deck: Sequence[Card]) -> None:
        self._rules, self._bots = rules, _ = modules_of(release)
        options = rules.Options().changed(changes(match.options))
        self._state = rules.open_game(options, match.seats, dealer, list(map(rules.Card, deck)))

    def choose(self, level: str, rng: random.Random) -> Move:
        view = self._rules.View.of(self._state, self._state.turn)
        return parse_move(str(self._bots.choose(view, level, rng)))

    def follow(self, move: Move) -> None:
        self._state = self._rules.step(self._state, self._rules.parse_move(str(move)))


def changes(options: Options) -> list[str]:
    classic = Options().by_name()
    return [f"{name}={now}" for name, now in options.by_name().items() if now != classic[name]]


def thrown_early(
    match: Match, state: State, past: Past, side: Sequence[int], rng: random.Random
) -> tuple[State, Move] | None:
    """The first move that a thrower volunteers while the defender thinks, with the yield to it."""
    for seat in state.bout.throwers if state.phase is Phase.DEFEND else ():
        level = match.challenger if seat in side else match.rival
        if may_raise(state, seat) and (move := volunteer(View.of(state, seat, past), level, rng)):
            return lend(state, seat), move
    return None


def play(match: Match, deal: int, side: Sequence[int], tally: Tally) -> State:
    size, dealer = match.options.deck, deal % match.seats
    deck = random.Random(f"{match.seed}/{deal}").sample(pack(size), size)
    state = open_game(match.options, match.seats, dealer, deck)
    released = Released(match.release, match, dealer, deck) if match.release else None
    rng = random.Random(f"{match.seed}/{deal}/{side}")
    past: Past = ()
    while state.turn is not None:
        if match.live and (early := thrown_early(match, state, past, side, rng)):
            past += ((early[0].public(), early[1]),)
            state = step(*early)
            continue
        view = View.of(state, state.turn, past)
        if view.seat in side:
            cpu, wall = time.process_time(), time.perf_counter()
            move = choose(view, match.challenger, rng)
            if len(view.legal) > 1:  # forced moves take no time, and would flatter the average
                tally.cpu.append(time.process_time() - cpu)
                tally.wall.append(time.perf_counter() - wall)
        else:
            move = released.choose(match.rival, rng) if released else choose(view, match.rival, rng)
        if released:
            released.follow(move)
        past += ((state.public(), move),)
        state = step(state, move)
    return state


def play_deal(match: Match, deal: int) -> Tally:
    tally = Tally()
    ends = {side: play(match, deal, side, tally).durak for side in match.options.sides(match.seats)}
    tally.games.append(len(ends))
    tally.decided.append(sum(map(bool, ends.values())))
    tally.lost.append(sum(durak == side for side, durak in ends.items()))
    return tally


def play_deals(match: Match, deals: int, each: Callable[..., Iterable[Tally]] = map) -> Tally:
    tally = Tally()
    for one in each(partial(play_deal, match), range(deals)):
        tally.add(one)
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
    lines.append(f"an equal share of those: {decided / games / tally.games[0]:.1%}")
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
    order = parser.add_mutually_exclusive_group()
    order.add_argument("--live", action="store_true", help="throws in before the defender moves")
    order.add_argument("--release", choices=COMMITS, help="takes the rival from that release")
    args = parser.parse_args(arguments)
    if args.deals < 1:
        parser.error("--deals must be at least 1")
    try:
        options = preset(args.rules).changed(args.set)
        options.check_seats(args.seats)
    except BadRules as problem:
        parser.error(str(problem.text))
    if args.release:
        rules, _ = modules_of(args.release)
        try:
            rules.Options().changed(changes(options))
        except rules.BadRules as problem:
            parser.error(f"in {args.release}: {problem.text}")
    match = Match(
        args.challenger, args.rival, options, args.seats, args.seed, args.release, args.live
    )
    with ProcessPoolExecutor() as workers:
        tally = play_deals(match, args.deals, workers.map)
    print("\n".join(report(tally)))


if __name__ == "__main__":
    main()
