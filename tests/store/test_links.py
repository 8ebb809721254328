"""A file that is a symbolic link, as into someone's dotfiles, stays one."""

import sys

import pytest

from p2p_durak.store import settings
from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.words import Problem

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")


@pytest.fixture
def home(tmp_path):
    (tmp_path / "dotfiles").mkdir()
    (tmp_path / "home" / "journals").mkdir(parents=True)
    return Home(tmp_path / "home")


def test_a_change_goes_to_the_file_behind_the_links(home, tmp_path):
    real = tmp_path / "dotfiles" / "durak.toml"
    real.write_text("# mine\n")
    (tmp_path / "between").symlink_to(real)
    home.settings_file.symlink_to("../between")
    settings.change(home, theme="light")
    assert home.settings_file.is_symlink() and (tmp_path / "between").is_symlink()
    assert "# mine" in real.read_text() and 'theme = "light"' in real.read_text()


def test_a_link_to_a_file_yet_to_be_made(home):
    home.settings_file.symlink_to("../dotfiles/durak.toml")
    settings.change(home, theme="light")
    assert home.settings_file.is_symlink() and settings.load(home).theme == "light"


def test_other_files_keep_their_links_too(home, tmp_path):
    Acquaintances(home).flag(bytes(32))
    home.acquaintances_file.symlink_to(home.acquaintances_file.rename(tmp_path / "known.json"))
    Acquaintances(home).flag(b"\1" * 32)
    assert "01" * 32 in (tmp_path / "known.json").read_text()


def test_a_link_to_an_absent_disk_is_left_alone(home, tmp_path):
    home.settings_file.symlink_to("../stick/durak.toml")
    with pytest.raises(Problem, match=r"durak\.toml can't be written"):
        settings.change(home, theme="light")
    assert home.settings_file.is_symlink() and not (tmp_path / "stick").exists()


def test_a_linked_journal_leaves_no_secret_behind(home, tmp_path):
    journal, real = Journal.of(home, bytes(32)), tmp_path / "dotfiles" / "journal"
    real.write_bytes(b"secret")
    journal.path.symlink_to(real)
    journal.rewrite([b"seat"])
    journal.discard()
    assert not real.exists() and not journal.path.is_symlink()
