"""Pipes, files and folders that are not as the program would like them."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_durak.cli import main
from p2p_durak.store.home import Home
from p2p_durak.ui.text import glyphs, i18n
from p2p_durak.ui.text.results.columns import columns, grid
from p2p_durak.words import Text
from scripts.players import program

full_disk = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


@pytest.fixture(autouse=True)
def _usual_terminal_afterwards():
    yield
    glyphs.use("utf-8")
    i18n.use("en")


def run(*arguments, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "input": b""} | how
    return subprocess.run([*program(None), *arguments], timeout=60, **how)


def test_pipes_are_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "дурак" in run("rules", "--lang", "ru").stdout.decode()
    assert "Иван" in run("verify", "Иван", "--lang", "ru").stderr.decode()
    typed = "name Иван\nquit\n".encode()
    assert "You are Иван." in run("--plain", "--interface=127.0.0.1", input=typed).stdout.decode()


class Console(io.BytesIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("encoding", "lang", "command", "shown"),
    [
        ("latin-1", "fr", ["study", "hands=7S/QD trump=H lead=0", "attack 7S", "beat 7S QD"], "DK"),
        ("latin-1", "fr", ["rules"], "défenseur"),
        ("ascii", "fr", ["rules"], "d?fenseur"),
        ("koi8-r", "ru", ["rules"], "дурак"),
        ("latin-1", "ru", ["rules"], "can't show that language"),
        ("latin-1", "ru", ["rules"], "defender"),
    ],
)
def test_a_terminal_gets_what_it_can_show(monkeypatch, encoding, lang, command, shown):
    console = io.TextIOWrapper(Console(), encoding)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", console)
        patch.setattr(sys, "stderr", console)
        main([*command, "--lang", lang])
    text = console.buffer.getvalue().decode(encoding)
    assert shown in text
    assert not Home.find().settings_file.exists()


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "koi8-r"])
def test_columns_stay_aligned_where_letters_are_replaced(encoding):
    glyphs.use(encoding)
    names = ["Ann", "Chloé", "Иван", "李☰", "x\u0301œ…"]
    lines = columns(grid(Text("Player"), [Text("Games")], [(name, [1]) for name in names]))
    assert len({len(line.encode(encoding)) for line in lines}) == 1


@pytest.mark.parametrize("arguments", [["rules"], ["--help"], ["solo", "--json"]])
def test_a_closed_pipe_ends_it_quietly(arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*arguments, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@full_disk
def test_output_that_cannot_be_written_is_a_failure():
    with Path("/dev/full").open("w") as full:
        done = run("stats", stdout=full)
    assert done.returncode == 1
    assert done.stderr == b"Input or output failed: No space left on device.\n"


@full_disk
def test_a_log_that_cannot_be_written_is_mentioned_once():
    done = run("resume", "--log", "/dev/full")
    assert done.stderr.count(b"\n") == 2 and b"The disk is full" in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows makes up a folder for any user")
def test_the_home_of_an_unknown_user_is_named(monkeypatch, capsys):
    monkeypatch.setenv("P2P_DURAK_HOME", "~nosuchuser/x")
    assert main(["stats"]) == 1
    assert "which folder ~nosuchuser/x is" in capsys.readouterr().err


def test_a_game_that_cannot_be_saved_is_kept_until_it_can(party):
    blocked = party.folder / "Ann" / "games"
    blocked.parent.mkdir()
    blocked.touch()
    player = party.start("Ann", "solo", "--level", "easy", "--games", "1", "--set", "deck=24")
    assert (player.finish(), player.stderr) == (1, "")
    why = player.wait("error")["message"]
    assert str(blocked) in why and "resume" in why
    blocked.unlink()
    back = party.start("Ann", "resume")
    assert back.finish() == 0 and Path(back.wait("end")["record"]).is_file()
