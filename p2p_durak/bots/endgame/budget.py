"""What the searches share: their goals, and the limit on their work."""

import math
import time
from dataclasses import dataclass

WIN, DRAW, LOSS = 1, 0, -1  # a side wins if another is the durak, or it is out before two others


class TooHard(Exception):
    """The work or the time allowed has run out."""


@dataclass(slots=True)
class Budget:
    work: int  # in positions of the search for two hands, each about a microsecond
    deadline: float = math.inf  # on the monotonic clock

    def is_late(self) -> bool:
        return time.monotonic() > self.deadline

    def is_spent(self) -> bool:
        return self.work <= 0 or self.is_late()
