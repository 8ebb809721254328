"""How long the next game may still wait for each machine.

Time adds up for the whole lobby, so nothing that a machine says of itself starts it afresh. Keys
cost nothing, so all newcomers share one allowance. A gatherer who starts nothing has a second one,
twice as long, since it may be waiting out a machine that tells the others another story.
"""

import math
from collections.abc import Collection, Iterable

SHORT_PATIENCE = 10.0  # the newcomers' allowance, and the least for anyone
TIME_TO_SIGN = 2.0  # a machine that is ready may overdraw by this much


class Allowances:
    def __init__(self, hosts: Collection[bytes], walked_out: Iterable[bytes], grace: float) -> None:
        """`hosts` played the last game. Any who walked out of it have had a grace time."""
        self._hosts = hosts
        self._whole = max(2 * grace, SHORT_PATIENCE)
        self._spent: dict[bytes, float] = dict.fromkeys(walked_out, self._whole / 2)
        self._idled: dict[bytes, float] = {}
        self.shared = SHORT_PATIENCE  # what the newcomers have left

    def left(self, key: bytes) -> float:
        return (self._whole if key in self._hosts else self.shared) - self._spent.get(key, 0)

    def is_half_spent(self, key: bytes) -> bool:
        return self.left(key) <= (self._whole if key in self._hosts else SHORT_PATIENCE) / 2

    def spend(self, keys: Collection[bytes], seconds: float) -> None:
        sharing = [key for key in keys if key not in self._hosts and self.shared]
        self.shared = max(0, self.shared - seconds * bool(sharing))
        for key in set(keys).difference(sharing):
            self._spent[key] = self._spent.get(key, 0) + seconds

    def spend_all(self, keys: Iterable[bytes]) -> None:
        self._spent.update(dict.fromkeys(keys, math.inf))

    def idle(self, gatherer: bytes, seconds: float) -> None:
        self._idled[gatherer] = self.idled(gatherer) + seconds
        if self.is_passed_over(gatherer) and gatherer in self._hosts:
            self.spend([gatherer], max(0, self.left(gatherer)))

    def idled(self, key: bytes) -> float:
        return self._idled.get(key, 0)

    def is_passed_over(self, key: bytes) -> bool:
        return self.idled(key) >= 2 * (self._whole if key in self._hosts else SHORT_PATIENCE)

    def forget_all_but(self, keys: Collection[bytes]) -> None:
        self._spent = {key: spent for key, spent in self._spent.items() if key in keys}
        self._idled = {key: idled for key, idled in self._idled.items() if key in keys}
