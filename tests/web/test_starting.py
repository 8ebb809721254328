"""`--web` on the command line."""

import sys
from pathlib import Path

import pytest

from p2p_durak.cli import browser as opener
from p2p_durak.cli import main, run
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.ui import web
from scripts.browser import PATIENCE, running

GAME = games.saved_games(Home(Path(__file__).parents[1] / "frozen" / "v4" / "nina"))[0]
LOCAL = ("--interface", "127.0.0.1")


@pytest.mark.parametrize(
    ("command", "shows", "closing"),
    [
        (("--name", "Anna", *LOCAL), "Tables nearby", "Quit"),
        (("learn",), "Throwing in", "Close"),
        (("stats",), "No saved games yet", "Close"),
        (("replay", str(GAME)), "step", "Close"),
    ],
)
def test_each_command_opens_its_page_and_quitting_there_ends_it(
    tab, tmp_path, command, shows, closing
):
    with running(tmp_path, *command) as (address, process):
        page = tab(address)
        page.get_by_text(shows).first.wait_for()
        page.get_by_role("button", name=closing).last.click()
        assert "close this tab" in page.get_by_role("alert").inner_text()
        assert process.wait(PATIENCE) == 0 and "Traceback" not in process.stderr.read()


def test_a_table_that_is_not_found_is_reported_on_the_terminal(tmp_path):
    with running(tmp_path, "watch", "127.0.0.1:1", *LOCAL) as (_, process):
        assert process.wait(PATIENCE) == 1 and "127.0.0.1:1" in process.stderr.read()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for a browser is a shell's")
def test_the_browser_is_given_an_address_that_is_not_the_printed_one(tmp_path):
    with running(tmp_path, "learn", opener="echo") as (address, process):
        once = process.stdout.readline().strip()
    assert once.split("#")[0] == address.split("#")[0] and once != address
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("words", "on_screen", "is_web"),
    [(["stats"], True, True), (["stats", "--no-web"], True, False), (["stats"], False, False)],
)
def test_the_setting_makes_it_the_default_on_a_terminal(monkeypatch, words, on_screen, is_web):
    started = []

    async def start(*_, invite):
        started.append(invite)
        return 0

    Home.find().path.mkdir()
    Home.find().settings_file.write_text("web = true\n")
    monkeypatch.setattr(web, "run", start)
    monkeypatch.setattr(run, "_has_screen", lambda args: on_screen)
    assert (main(words), started) == (0, [opener.invite] * is_web)


def test_it_does_not_go_with_json(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["solo", "--web", "--json"])
    assert "can't go with" in capsys.readouterr().err
