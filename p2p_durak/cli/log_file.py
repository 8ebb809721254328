"""`--log FILE`: links made and lost, changes of phase, and the lobby's decisions."""

import contextlib
import logging
import platform
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from pathlib import Path

from p2p_durak import __version__
from p2p_durak.store.files import unwritable

# Strangers can make links at will, so they must not be able to fill the disk.
_MOST_BYTES = 8 * 1024 * 1024


@contextlib.contextmanager
def logging_to(path: Path) -> Iterator[None]:
    try:
        handler = RotatingFileHandler(path, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8")
    except OSError as error:
        raise unwritable(path, error) from error
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log = logging.getLogger("p2p_durak")
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    log.info(
        "p2p-durak %s, Python %s, %s", __version__, platform.python_version(), platform.system()
    )
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
        handler.close()
