"""What each system needs before a change is on the disk. A failure is an OSError."""

import errno
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

BINARY = getattr(os, "O_BINARY", 0)
# Seconds. Only Windows denies a file because another program, such as an antivirus, has it open.
PATIENCE = 5.0 if sys.platform == "win32" else 0.0
# How a file system says that it has no sync for a folder, as some network shares do.
_UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOSYS, errno.EBADF)

_T = TypeVar("_T")


def patiently(step: Callable[[], _T]) -> _T:
    """Repeats `step` while it is denied. Windows reports a file in use as it does a ban."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return step()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(0.02)


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import contextlib
        import fcntl

        # There, fsync alone leaves the data in the drive's cache. Not every disk supports this.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # where `os.open` can't open one
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        sync_folder(folder.parent)


def rename(draft: Path, path: Path) -> None:
    """Replaces `path`, and returns once that is on the disk."""
    if sys.platform == "win32":
        import ctypes

        replace_existing, write_through = 0x1, 0x8  # `os.replace` asks only for the first
        move = ctypes.WinDLL("kernel32", use_last_error=True).MoveFileExW
        if not move(str(draft), str(path), replace_existing | write_through):
            raise ctypes.WinError(ctypes.get_last_error())
    else:
        draft.replace(path)
        sync_folder(path.parent)
