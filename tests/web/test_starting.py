"""`--web` on the command line."""

import sys
from pathlib import Path

import pytest

from p2p_durak.store import games
from p2p_durak.store.home import Home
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
