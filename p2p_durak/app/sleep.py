"""Noticing a closed lid. On Linux and macOS the steady clock stands still while it is closed."""

import time

_NOTICEABLE = 2.0  # less than this is the wall clock being corrected


class SleepDetector:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def slept(self) -> float:
        """For how long the wall clock has run without the steady one, since the last call."""
        before, self._offset = self._offset, time.time() - time.monotonic()
        return gap if (gap := self._offset - before) > _NOTICEABLE else 0.0
