"""A home on a file system that can do less, as a network share may."""

import errno
import os
import stat
import sys

import pytest

from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.words import Problem

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="no folder is synced there")


def play(folder, monkeypatch, fails_on, code):
    def fsync(descriptor):
        if fails_on(os.fstat(descriptor).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    home = Home(folder / "new")
    home.lock()()
    journal = Journal.of(home, bytes(32))
    journal.rewrite([b"seat"])
    assert journal.read() == [b"seat"]
    journal.discard()


@pytest.mark.parametrize("code", ["EINVAL", "ENOTSUP", "ENOSYS", "EBADF"])
def test_a_folder_that_has_no_sync_will_do(tmp_path, monkeypatch, code):
    play(tmp_path, monkeypatch, stat.S_ISDIR, getattr(errno, code))


@pytest.mark.parametrize(
    ("fails_on", "code"), [(stat.S_ISDIR, errno.EIO), (stat.S_ISREG, errno.EINVAL)]
)
def test_a_failing_disk_or_an_unsynced_journal_will_not(tmp_path, monkeypatch, fails_on, code):
    with pytest.raises(Problem, match="can't be written"):
        play(tmp_path, monkeypatch, fails_on, code)
