"""Reading and writing files so that a crash leaves the old contents or the new, never half.

A failure is a Problem that names the file and the cause.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from p2p_durak.store import disk
from p2p_durak.store.disk import patiently
from p2p_durak.words import Problem, Text, printable

PRIVATE = 0o600


def shown(path: Path) -> str:
    return printable(str(path))


def cause(error: OSError) -> str:
    return printable(error.strerror or str(error)).rstrip(".")


def unwritable(path: Path, error: OSError) -> Problem:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Problem(
            Text("The disk is full, so {path} can't be written. Free some space.", path=shown(path))
        )
    return _advised(
        Text("{path} can't be written: {why}.", path=shown(path), why=cause(error)), error
    )


def _advised(problem: Text, error: OSError) -> Problem:
    if isinstance(error, PermissionError):
        problem = Text(
            "{problem} Check that it and its folder are yours, and that no other program is "
            "using it.",
            problem=problem,
        )
    return Problem(problem)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unwritable(path, error) from error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = Text("{path} can't be read: {why}.", path=shown(path), why=cause(error))
        raise _advised(why, error) from error


def read_limited(path: Path, limit: int) -> bytes:
    with reading(path), patiently(lambda: path.open("rb")) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise Problem(Text("{path} is too large to be one of ours.", path=shown(path)))
    return data


def paths_in(folder: Path, suffix: str) -> list[Path]:
    """By name. `glob` would pass off a folder that can't be read as an empty one."""
    with reading(folder), suppress(FileNotFoundError):
        return sorted(path for path in folder.iterdir() if path.suffix == suffix)
    return []


def behind(path: Path) -> Path:
    """The file that a symbolic link leads to, or else `path` itself."""
    is_link = os.path.islink(path)  # noqa: PTH114 (`is_symlink` may raise)
    return Path(os.path.realpath(path)) if is_link else path


def write_atomic(path: Path, data: bytes) -> None:
    """Replaces the file behind `path` with one that only its owner can read."""
    real = behind(path)
    draft = real.parent / f".{real.name}.{os.getpid()}.tmp"
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | disk.BINARY
    try:
        disk.make_folder(path.parent)  # not `real`'s, which may be on an absent disk
        descriptor = patiently(lambda: os.open(draft, flags, PRIVATE))
        try:
            disk.write_all(descriptor, data)
            disk.sync(descriptor)
        finally:
            os.close(descriptor)
        patiently(lambda: disk.rename(draft, real))
    except OSError as error:
        with suppress(Problem):
            remove(draft)
        raise unwritable(real, error) from error


def remove(path: Path) -> None:
    try:
        patiently(path.unlink)
        disk.sync_folder(path.parent)
    except FileNotFoundError:
        pass
    except OSError as error:
        why = Text("{path} can't be deleted: {why}.", path=shown(path), why=cause(error))
        raise _advised(why, error) from error
