"""Noticing a closed lid. On Linux and macOS the steady clock stands still while it is closed."""

import sys
import time

_NOTICEABLE = 2.0  # less than this may be a pause between the readings of the two clocks


class SleepDetector:
    def __init__(self) -> None:
        self._missed = _missed()

    def slept(self) -> float:
        """For how long the steady clock has stood still, since the last call."""
        before, self._missed = self._missed, _missed()
        return gap if (gap := self._missed - before) > _NOTICEABLE else 0.0


def _missed() -> float:
    """How far the steady clock is behind one that runs on in a sleep, and that nobody can set."""
    name = "CLOCK_MONOTONIC_RAW" if sys.platform == "darwin" else "CLOCK_BOOTTIME"
    if sys.platform != "win32" and hasattr(time, name):
        return time.clock_gettime(getattr(time, name)) - time.monotonic()
    return 0.0  # Windows' steady clock runs on, and the peer sees the gap for itself
