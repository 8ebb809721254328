"""Tests that with one honest shuffler among fixed ones, every card is as likely in every place.

python scripts/uniformity.py
python scripts/uniformity.py --deals 10000 --deck 36
"""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from p2p_durak.deck import shuffle
from p2p_durak.deck.group import ORDER, card_point, inverse, mul_each
from p2p_durak.table.keys import secrets_for

SEATS = 3
LEVEL = 0.001


def deals(honest: int, size: int, count: int, seed: int) -> list[list[int]]:
    """Final orders of the deck. The other seats keep one key and one order for every deal."""
    rng = random.Random(f"{seed}/{honest}")
    keys = [rng.randrange(1, ORDER) for _ in range(SEATS)]
    orders = [rng.sample(range(size), size) for _ in range(SEATS)]
    cards = {card_point(card): card for card in range(size)}
    found = []
    for _ in range(count):
        # The game's id and the head are the same each time: the others could arrange no worse.
        secrets = secrets_for(rng.randbytes(32), bytes(32), bytes(32))
        keys[honest] = int.from_bytes(secrets[:32], "little")
        deck = tuple(cards)
        for seat, key in enumerate(keys):
            if seat == honest:
                deck, _ = shuffle.shuffle(b"", key, deck, rng.randbytes)
            else:
                deck = mul_each(key, [deck[place] for place in orders[seat]])
        found.append([cards[point] for point in mul_each(inverse(math.prod(keys)), deck)])
    return found


def chi_square(orders: Sequence[Sequence[int]]) -> tuple[float, int]:
    """Pearson's statistic for the table of cards by places, and its degrees of freedom.

    A deal fills each row and column once, which inflates the plain sum by n / (n − 1).
    """
    size = len(orders[0])
    expected = len(orders) / size
    counts = Counter(cell for order in orders for cell in enumerate(order))
    cells = ((place, card) for place in range(size) for card in range(size))
    total = sum((counts[cell] - expected) ** 2 for cell in cells) / expected
    return total * (size - 1) / size, (size - 1) ** 2


def p_value(statistic: float, freedom: int) -> float:
    """The upper tail, by Wilson and Hilferty's approximation."""
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, math.sqrt(variance)).cdf((statistic / freedom) ** (1 / 3))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--deals", type=int, default=2400, help="for each seat as the honest one")
    parser.add_argument("--deck", type=int, default=24, choices=(24, 36, 52))
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    uniform = True
    for honest in range(SEATS):
        statistic, freedom = chi_square(deals(honest, args.deck, args.deals, args.seed))
        p = p_value(statistic, freedom)
        uniform &= p > LEVEL
        print(
            f"honest shuffler {honest + 1} of {SEATS}: {args.deals} deals, "
            f"chi-square {statistic:.1f} on {freedom} degrees of freedom, p = {p:.3f}",
            flush=True,
        )
    return 0 if uniform else 1


if __name__ == "__main__":
    sys.exit(main())
