"""A journal gives back all that was synced, or refuses."""

import errno
import os
import sys

import pytest

from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal, read_journal
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.words import Problem

BATCHES = [[b"desk", b"opening"], [b"entry one"], [b"entry two", b"entry three"]]
EVERYTHING = [note for notes in BATCHES for note in notes]


@pytest.fixture
def written(tmp_path):
    """The journal, and its size after each batch."""
    journal = Journal.of(Home(tmp_path), bytes(32))
    journal.rewrite(BATCHES[0])
    sizes = [journal.path.stat().st_size]
    for notes in BATCHES[1:]:
        journal.append(notes)
        sizes.append(journal.path.stat().st_size)
    yield journal, sizes
    journal.close()


@pytest.mark.parametrize("padding", [b"", bytes(200)], ids=["cut", "zero-filled"])
def test_a_write_torn_anywhere_loses_only_what_was_not_synced(written, padding):
    journal, sizes = written
    data = journal.path.read_bytes()
    synced = sizes[2] - 16
    for size in range(sizes[1], sizes[2] + 1):
        whole = (data[:size] + padding)[:synced] == data[:synced]
        assert read_journal(data[:size] + padding) == EVERYTHING[: 5 if whole else 3]


def test_damage_anywhere_never_silently_drops_a_note(written):
    data = written[0].path.read_bytes()
    refused = 0
    for at in range(len(data)):
        try:
            assert read_journal(data[:at] + bytes([data[at] ^ 0x40]) + data[at + 1 :]) == EVERYTHING
        except Garbled:
            refused += 1
    assert refused == len(data) - 2 * 16  # all but the later marks, which hold nothing


def test_a_damaged_journal_is_named_and_left_alone(written):
    journal, _ = written
    journal.path.write_bytes(data := journal.path.read_bytes().replace(b"one", b"0ne"))
    with pytest.raises(Problem, match="can't be resumed safely"):
        journal.read()
    assert journal.path.read_bytes() == data


def test_a_rewrite_leaves_no_old_secret(written):
    journal, _ = written
    journal.rewrite([b"clean"])
    assert [path.name for path in journal.path.parent.iterdir()] == [journal.path.name]
    assert b"desk" not in journal.path.read_bytes() and journal.read() == [b"clean"]


@pytest.mark.parametrize("how", ["append", "rewrite"])
def test_a_full_disk_is_named_and_the_journal_still_opens(written, monkeypatch, how):
    journal, _ = written
    write = os.write

    def half(descriptor, data):
        write(descriptor, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(Problem, match="disk is full"):
        patch.setattr(os, "write", half)
        getattr(journal, how)([b"more"])
    assert journal.read() == EVERYTHING


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_its_owner_can_read_it(written):
    assert written[0].path.stat().st_mode & 0o777 == 0o600
