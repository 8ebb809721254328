"""This tree against earlier releases. They take turns, so that noise falls on both alike."""

import random
import statistics
from collections.abc import Callable, Iterator

from scripts.bench.launch import HOME_PAGE, terminal
from scripts.bench.play import card_delays, open_once
from scripts.lan import Lan
from scripts.players import Party, program
from scripts.released import installed

FIRST, LAST = "1.0.0", "1.0.0-last"


def compare(lan: Lan, party: Party) -> Iterator[str]:
    hosts = [lan.add_host() for _ in range(6)]

    yield _by_turns(party, "opening, 2 peers, CPU", 21, lambda: open_once(party, hosts[:2]).cpu)
    yield _by_turns(party, "opening, 6 peers, CPU", 25, lambda: open_once(party, hosts).cpu)


def move(lan: Lan, party: Party) -> Iterator[str]:
    hosts = [lan.add_host() for _ in range(2)]

    def card() -> float:
        return statistics.median(card_delays(party, hosts, 1))

    yield _by_turns(party, "a card to the other peer", 15, card)


def first_frame(lan: Lan, party: Party) -> Iterator[str]:
    """Against the release that started fastest."""
    host = lan.add_host()

    def launch() -> float:
        game = [*host.prefix, *program(party.release)]
        with terminal(game, party.folder / "home", [], HOME_PAGE) as (took, _):
            return took

    yield _by_turns(party, "launch to the first frame", 31, launch, FIRST)


def _by_turns(
    party: Party, what: str, runs: int, measure: Callable[[], float], release: str = LAST
) -> str:
    earlier, pairs = installed(release), []
    for run in range(runs):
        took = {}
        for party.release in (earlier, None) if run % 2 else (None, earlier):
            took[party.release] = measure()
        pairs.append((took[None], took[earlier]))
    party.release = None
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratios, rng = [one / other for one, other in pairs], random.Random(0)
    resampled = [statistics.median(rng.choices(ratios, k=runs)) for _ in range(2000)]
    low, *_, high = statistics.quantiles(resampled, n=40)
    return (
        f"{what}: {ours * 1e3:.1f} ms against {theirs * 1e3:.1f} ms in {release}; median ratio "
        f"{statistics.median(ratios):.2f} (95% interval {low:.2f} to {high:.2f}, {runs} pairs)"
    )
