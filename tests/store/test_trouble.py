"""Files that are in use, denied or out of place, and what it takes to be on the disk."""

import ctypes
import errno
import os
import stat
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2p_durak.store import disk, games, settings
from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.files import write_atomic
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.store.journal import Journal, remove_drafts
from p2p_durak.words import Problem

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links or an open folder")
STEPS = [(os, "open"), (Path, "open"), (Path, "unlink"), (disk, "rename")]


def evening(home):
    """Writes, reads and replaces every kind of file, and leaves no journal."""
    assert load_identity(home).key == load_identity(home).key
    settings.change(home, theme="light")
    assert settings.load(home).theme == "light"
    Acquaintances(home).flag(bytes(32))
    journal = Journal.of(home, bytes(32))
    try:
        for notes in ([b"secret"], [b"clean"]):
            remove_drafts(home)
            journal.rewrite(notes)
            journal.append([b"entry"])
        assert [each.read() for each in Journal.all(home)] == [[b"clean", b"entry"]]
        assert journal.age() < 60
        assert [games.save(home, bytes(32), b"game")] == games.saved_games(home)
        journal.discard()
    finally:
        journal.close()
    assert list(home.journals_dir.iterdir()) == []


def deny(monkeypatch, steps, when):
    """Makes each of `steps` fail if `when()`."""

    def guarded(step):
        def call(*args, **options):
            # The lock's library has its own ways of waiting.
            if Path(args[0]).name != "lock" and when():
                raise PermissionError(errno.EACCES, "Permission denied")
            return step(*args, **options)

        return call

    for owner, name in steps:
        monkeypatch.setattr(owner, name, guarded(getattr(owner, name)))


def while_waiting(monkeypatch, action):
    monkeypatch.setattr(disk, "PATIENCE", 60)
    monkeypatch.setattr(disk, "time", SimpleNamespace(monotonic=time.monotonic, sleep=action))


def test_every_file_is_waited_for_while_another_program_has_it(tmp_path, monkeypatch):
    waits, free = [], []

    def wait(seconds):
        waits.append(seconds)
        free.append(True)

    evening(Home(tmp_path / "imports"))
    with monkeypatch.context() as patch:
        while_waiting(patch, wait)
        patch.setattr(disk, "sync_folder", lambda _: None)  # as on Windows
        deny(patch, STEPS, lambda: not (free and free.pop()))
        evening(Home(tmp_path / "home"))
    assert len(waits) > 20


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows denies a file that is open")
def test_a_journal_that_is_really_held_open_is_replaced_and_deleted(tmp_path, monkeypatch):
    journal = Journal.of(Home(tmp_path), bytes(32))
    journal.rewrite([b"secret"])
    for step in (lambda: journal.rewrite([b"clean"]), journal.discard):
        with journal.path.open("rb") as held:
            while_waiting(monkeypatch, lambda _: held.close())
            step()
            assert held.closed
        assert not any(b"secret" in path.read_bytes() for path in journal.path.parent.iterdir())
    assert not journal.exists()


def test_whenever_the_disk_starts_to_refuse_it_is_told_in_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "PATIENCE", 0)
    monkeypatch.setattr(disk, "sync", lambda _: None)
    evening(Home(tmp_path / "imports"))
    steps = [*STEPS, (Path, "stat"), (Path, "mkdir"), (Path, "iterdir")]
    for allowed in range(500):
        home, left = Home(tmp_path / str(allowed)), [True] * allowed
        try:
            with monkeypatch.context() as patch:
                deny(patch, steps, lambda left=left: not (left and left.pop()))
                evening(home)
            break
        except Problem as problem:
            assert "Permission denied" in str(problem) and str(home.path) in str(problem)
        except PermissionError:  # the last look of `evening` itself
            assert list(home.journals_dir.iterdir()) == []
    assert 30 < allowed < 499


@posix
def test_what_is_not_a_journal_hides_none(tmp_path):
    home = Home(tmp_path)
    journal = Journal.of(home, bytes(32))
    journal.rewrite([b"seat"])
    journal.close()
    (home.journals_dir / "gone.journal").symlink_to("nowhere")
    (home.journals_dir / "loop.journal").symlink_to("loop.journal")
    (home.journals_dir / "folder.journal").mkdir()
    (home.journals_dir / ".folder.tmp").mkdir()
    remove_drafts(home)
    assert [each.read() for each in Journal.all(home)] == [[b"seat"]]


@posix
def test_a_link_to_an_identity_on_an_absent_disk_is_not_replaced(tmp_path):
    home = Home(tmp_path)
    home.identity_file.symlink_to("stick/identity.pem")
    with pytest.raises(Problem, match="can't be read"):
        load_identity(home)
    assert home.identity_file.is_symlink()


@posix
def test_a_mac_flushes_its_drive_for_the_new_folder_the_file_and_the_rename(tmp_path, monkeypatch):
    flushed, path = [], tmp_path / "new" / "file"

    def fcntl(descriptor, _command):
        flushed.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), path.exists()))

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    write_atomic(path, b"data")
    assert flushed == [(True, False), (False, False), (True, True)]


def test_windows_is_asked_to_write_the_rename_through(tmp_path, monkeypatch):
    moves = []
    kernel = SimpleNamespace(MoveFileExW=lambda *move: moves.append(move) or 1)
    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "WinDLL", lambda *_, **__: kernel, raising=False)
    write_atomic(tmp_path / "file", b"data")
    assert [move[1:] for move in moves] == [(str(tmp_path / "file"), 0x1 | 0x8)]
