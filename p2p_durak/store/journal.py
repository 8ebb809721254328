"""What a peer has signed and heard at one table, synced before anything is sent.

    "p2p-durak journal 2\\n", then a random 16-byte mark
    batches: length (4 bytes), notes (each behind its length), SHA-256 of those two, the mark

A batch's mark is written after its sync. So a bad batch with no mark after it was torn by a
crash, was never sent, and can go. With a mark after it, it has been damaged since; it may hold an
entry that others have seen, so the journal is refused rather than risk signing that place again.
"""

import hashlib
import os
import time
from pathlib import Path

from p2p_durak.store.files import (
    BINARY,
    read_limited,
    shown,
    sync,
    unwritable,
    write_all,
    write_atomic,
)
from p2p_durak.store.home import Home
from p2p_durak.table.wire.encoding import Garbled, framed, unframed
from p2p_durak.words import Problem, Text

MAX_JOURNAL = 64 * 1024 * 1024
KEPT = 5
_MAGIC = b"p2p-durak journal 2\n"
_MAGIC_1 = b"p2p-durak journal 1\n"  # differs only in having fewer kinds of note
_MARK = 16


def batch(notes: list[bytes]) -> bytes:
    data = framed(b"".join(map(framed, notes)))
    return data + hashlib.sha256(data).digest()


def new_journal(notes: list[bytes], mark: bytes) -> bytes:
    return _MAGIC + mark + batch(notes) + mark


def read_journal(data: bytes) -> list[bytes]:
    """The notes of every whole batch. Raises Garbled if one that was synced is not whole."""
    start = len(_MAGIC) + _MARK
    mark, notes = data[len(_MAGIC) : start], list[bytes]()
    if not data.startswith((_MAGIC, _MAGIC_1)):
        raise Garbled("not a journal of this version")
    while start < len(data):
        end = start + 4 + int.from_bytes(data[start : start + 4])
        if hashlib.sha256(data[start:end]).digest() != data[end : end + 32]:
            if mark in data[start:]:
                raise Garbled("a batch is damaged")
            break
        # The first batch came with its mark, so this shows that the header's mark is intact.
        if not notes and data[end + 32 : end + 32 + _MARK] != mark:
            raise Garbled("the header is damaged")
        notes += unframed(data[start + 4 : end])
        start = end + 32 + _MARK
    if not notes:
        raise Garbled("it is empty")
    return notes


class Journal:
    """The caller holds the home's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._mark = b""
        self._descriptor: int | None = None

    @staticmethod
    def of(home: Home, table: bytes) -> "Journal":
        return Journal(home.journals_dir / f"{table.hex()[:32]}.journal")

    @staticmethod
    def all(home: Home) -> list["Journal"]:
        """Newest first."""
        paths = home.journals_dir.glob("*.journal")
        return [Journal(p) for p in sorted(paths, key=lambda p: p.stat().st_mtime, reverse=True)]

    def read(self) -> list[bytes]:
        try:
            return read_journal(read_limited(self.path, MAX_JOURNAL))
        except Garbled as error:
            raise self.damaged() from error

    def age(self) -> float:
        """Seconds since it was last written."""
        return max(0, time.time() - self.path.stat().st_mtime)

    def damaged(self) -> Problem:
        return Problem(
            Text(
                "The journal {path} is damaged, or from a newer p2p-durak, so that game can't be "
                "resumed safely. Move the file away to join the table for its next game.",
                path=shown(self.path),
            )
        )

    def rewrite(self, notes: list[bytes]) -> None:
        self.close()
        self._mark = os.urandom(_MARK)
        write_atomic(self.path, new_journal(notes, self._mark))
        try:
            self._descriptor = os.open(self.path, os.O_WRONLY | os.O_APPEND | BINARY)
        except OSError as error:
            raise unwritable(self.path, error) from error

    def append(self, notes: list[bytes]) -> None:
        if self._descriptor is None:
            raise RuntimeError("a journal is rewritten before it is added to")
        try:
            write_all(self._descriptor, batch(notes))
            sync(self._descriptor)
            write_all(self._descriptor, self._mark)
        except OSError as error:
            raise unwritable(self.path, error) from error

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def discard(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)


def tidy(home: Home) -> None:
    """Journals hold keys, so only the latest few unfinished tables are kept, and no drafts."""
    for journal in Journal.all(home)[KEPT:]:
        journal.discard()
    for draft in home.journals_dir.glob(".*.tmp"):
        draft.unlink(missing_ok=True)
