"""Spreads point arithmetic over the cores. libsodium releases the GIL, so threads are enough."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_MOST_CORES = 4  # beyond this the threads only queue for the GIL
_SMALLEST_SHARE = 8  # multiplications; fewer do not pay for waking a thread

_cores = 1
_pool = ThreadPoolExecutor(_MOST_CORES - 1, "deck")


def use(cores: int) -> None:
    global _cores
    _cores = max(1, min(cores, _MOST_CORES))


def spread(work: Callable[[T], R], items: Sequence[T], cost: float = 1) -> list[R]:
    """`[work(item) for item in items]`, where each takes as long as `cost` multiplications.

    `work` must not itself call `spread`.
    """
    shares = min(_cores, int(len(items) * cost / _SMALLEST_SHARE))
    if shares < 2:
        return list(map(work, items))
    size = -(-len(items) // shares)

    def share(start: int) -> list[R]:
        return [work(item) for item in items[start : start + size]]

    others = [_pool.submit(share, start) for start in range(size, len(items), size)]
    return share(0) + [result for other in others for result in other.result()]
