"""Reading and writing files so that a crash leaves the old contents or the new, never half."""

import errno
import os
import sys
from pathlib import Path

from p2p_durak.words import Problem, Text, printable

PRIVATE = 0o600
BINARY = getattr(os, "O_BINARY", 0)


def shown(path: Path) -> str:
    return printable(str(path))


def unwritable(path: Path, error: OSError) -> Problem:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Problem(
            Text("The disk is full, so {path} can't be written. Free some space.", path=shown(path))
        )
    return Problem(Text("{path} can't be written: {why}.", path=shown(path), why=error.strerror))


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        why = Text("{path} can't be read: {why}.", path=shown(path), why=error.strerror)
        raise Problem(why) from error
    if len(data) > limit:
        raise Problem(Text("{path} is too large to be one of ours.", path=shown(path)))
    return data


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


def write_atomic(path: Path, data: bytes) -> None:
    """Replaces `path` with a file that only its owner can read."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | BINARY, PRIVATE)
        try:
            write_all(descriptor, data)
            sync(descriptor)
        finally:
            os.close(descriptor)
        draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise unwritable(path, error) from error


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder, and journals its renames
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
