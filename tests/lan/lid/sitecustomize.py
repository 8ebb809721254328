"""Makes SIGSTOP look like a closed lid: the steady clock stands still while the process does."""

import threading
import time

_steady, _lock = time.monotonic, threading.Lock()
_last, _lost = _steady(), 0.0


def monotonic():
    global _last, _lost
    with _lock:
        gap, _last = _steady() - _last, _steady()
        _lost += gap if gap > 2 else 0  # a running peer reads the clock twice a second
        return _last - _lost


time.monotonic = monotonic
