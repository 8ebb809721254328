"""What a peer has signed and heard at one table, synced before anything is sent.

    "p2p-durak journal 3\\n", then a random 16-byte mark
    batches: length (4 bytes), notes (each behind its length), SHA-256 of those two, the mark

A batch's mark is written after its sync. So a bad batch with no mark after it was torn by a
crash, was never sent, and can go. With a mark after it, it has been damaged since; it may hold an
entry that others have seen, so the journal is refused rather than risk signing that place again.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from p2p_durak.store.disk import BINARY, patiently, sync, write_all
from p2p_durak.store.files import (
    behind,
    paths_in,
    read_limited,
    reading,
    remove,
    shown,
    write_atomic,
    writing,
)
from p2p_durak.store.home import Home
from p2p_durak.table.wire.encoding import Garbled, framed, unframed
from p2p_durak.words import Problem, Text

MAX_JOURNAL = 64 * 1024 * 1024
_MAGIC = b"p2p-durak journal 3\n"
_EARLIER = (b"p2p-durak journal 1\n", b"p2p-durak journal 2\n")  # with fewer kinds of note
_MARK = 16
_ORDER = "order.json"


class _Order(msgspec.Struct):
    """A clock can be set back, so the files' dates can't say which journal is the latest."""

    version: Literal[1]
    latest: list[str]  # the files' names, newest first


def batch(notes: list[bytes]) -> bytes:
    data = framed(b"".join(map(framed, notes)))
    return data + hashlib.sha256(data).digest()


def new_journal(notes: list[bytes], mark: bytes) -> bytes:
    return _MAGIC + mark + batch(notes) + mark


def read_journal(data: bytes) -> list[bytes]:
    """The notes of every whole batch. Raises Garbled if one that was synced is not whole."""
    start = len(_MAGIC) + _MARK
    mark, notes = data[len(_MAGIC) : start], list[bytes]()
    if not data.startswith((_MAGIC, *_EARLIER)):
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
        return Journal._in(home.journals_dir)

    @staticmethod
    def _in(folder: Path) -> list["Journal"]:
        places: dict[str, int] = {}
        with suppress(Problem, ValueError, msgspec.MsgspecError, RecursionError):
            order = msgspec.json.decode(read_limited(folder / _ORDER, MAX_JOURNAL), type=_Order)
            places = {name: place for place, name in enumerate(order.latest)}
        journals = filter(Journal.exists, map(Journal, paths_in(folder, ".journal")))
        by_date = sorted(journals, key=Journal._written, reverse=True)
        # One that is not listed has come since the list was written.
        return sorted(by_date, key=lambda journal: places.get(journal.path.name, -1))

    def _put_first(self) -> None:
        folder, name = self.path.parent, self.path.name
        with suppress(Problem):  # not worth stopping a game for
            if others := [j.path.name for j in Journal._in(folder) if j.path.name != name]:
                write_atomic(folder / _ORDER, msgspec.json.encode(_Order(1, [name, *others])))

    def exists(self) -> bool:
        """A link to nothing, or a folder, is not a journal."""
        with reading(self.path):
            return self.path.is_file()

    def read(self) -> list[bytes]:
        try:
            return read_journal(read_limited(self.path, MAX_JOURNAL))
        except Garbled as error:
            raise self.damaged() from error

    def age(self) -> float:
        """Seconds since it was last written."""
        return max(0, time.time() - self._written())

    def _written(self) -> float:
        with reading(self.path):
            return patiently(self.path.stat).st_mtime

    def damaged(self) -> Problem:
        return Problem(
            Text(
                "The journal {path} is damaged, or from a newer p2p-durak, so that game can't be "
                "resumed safely. Move the file away to join the table for its next game.",
                path=shown(self.path),
            )
        )

    def rewrite(self, notes: list[bytes]) -> None:
        if self._descriptor is None:  # the player has just come to this table
            self._put_first()
        self.close()
        self._mark = os.urandom(_MARK)
        write_atomic(self.path, new_journal(notes, self._mark))
        with writing(self.path):
            flags = os.O_WRONLY | os.O_APPEND | BINARY
            self._descriptor = patiently(lambda: os.open(self.path, flags))
            sync(self._descriptor)  # Windows promises a flush only for a move that copies

    def append(self, notes: list[bytes]) -> None:
        if self._descriptor is None:
            raise RuntimeError("a journal is rewritten before it is added to")
        with writing(self.path):
            write_all(self._descriptor, batch(notes))
            sync(self._descriptor)
            write_all(self._descriptor, self._mark)

    def close(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            with suppress(OSError):  # every batch is synced already
                os.close(descriptor)

    def discard(self) -> None:
        self.close()
        if (real := behind(self.path)) != self.path:
            remove(real)  # that is where the secrets are
        remove(self.path)


def remove_drafts(home: Home) -> None:
    """A crash can leave the draft of a journal behind, with its keys."""
    for path in paths_in(home.journals_dir, ".tmp"):
        with suppress(Problem):  # no reason to refuse a table, and the next one tries again
            if path.name.startswith("."):
                remove(path)
