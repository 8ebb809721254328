"""Whole games with real peers, by each way of playing, and what survives a closed tab."""

import os
import re
import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.present.start import at_table
from scripts.browser import PATIENCE, PLAYABLE, click, launched, play_out, running
from scripts.players import program
from tests.web.steps import drag

LOCAL = ("--interface", "127.0.0.1", "--port", "0")


def tap(page, what):
    what.tap(timeout=1000)


def by_keys(page, what):
    is_card = "card" in (what.get_attribute("class", timeout=1000) or "")
    page.keyboard.press("ArrowUp" if is_card else "ArrowDown")
    for _ in range(30):
        if what.evaluate("element => element === document.activeElement", timeout=1000):
            return page.keyboard.press("Enter")
        page.keyboard.press("ArrowRight")
    return None


@pytest.mark.parametrize("play", [tap, by_keys])
def test_one_way_of_playing_is_enough_for_a_whole_game(home, serve, tab, play):
    client = Client(home, "Anna", interface="127.0.0.1", port=0, pace=0)
    terms = Terms("Kitchen", Options(deck=24), 2)
    served = serve(at_table(lambda: client.solo(terms, ["easy"])), client)
    phone = {"width": 390, "height": 800, "has_touch": True} if play is tap else {}
    page = tab(served.address, **phone)
    assert play_out(page, play) > 0
    page.get_by_role("button", name="Review").click()
    page.get_by_role("slider").wait_for()
    (path,) = games.saved_games(home)
    assert games.summary(path).outcome.reason.value in ("cards", "draw")


@contextmanager
def in_terminal(home, *arguments):
    """The full screen on a terminal of its own. Gives all that it draws."""
    (ours, theirs), drawn = pytest.importorskip("pty").openpty(), bytearray()
    env = os.environ | {"P2P_DURAK_HOME": str(home), "TERM": "xterm"}

    def read():
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as screen:
            while data := screen.read(65536):
                drawn.extend(data)

    with (
        ThreadPoolExecutor(1) as reading,
        subprocess.Popen([*program(), *arguments], stdin=theirs, stdout=theirs, env=env) as process,
    ):
        os.close(theirs)
        reading.submit(read)
        try:
            yield drawn
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


def test_two_browsers_by_click_and_by_drag_and_a_terminal_play_at_one_table(tab, tmp_path):
    homes = anna, boris, vera = [tmp_path / name for name in ("Anna", "Boris", "Vera")]
    for folder in homes:
        folder.mkdir()
        (folder / "settings.toml").write_text(f'name = "{folder.name}"\npace = 0\n')

    def guest(where):
        with running(boris, "join", where, *LOCAL) as (address, _), launched() as own:
            page = own.new_page(reduced_motion="reduce")
            page.set_default_timeout(PATIENCE * 1000)
            page.goto(address)
            page.get_by_role("button", name="Sit down").click()
            return play_out(page, drag), page.locator(".banner").inner_text()

    table = ("--table", secrets.token_hex(6), "--players", "3", "--set", "deck=24")
    with ThreadPoolExecutor(1) as other, running(anna, "host", *table, *LOCAL) as (address, _):
        page = tab(address)
        where = page.locator(".terms p").inner_text().split()[-1]
        playing = other.submit(guest, where)
        with in_terminal(vera, "join", where, "--auto", "easy", "--games", "1", *LOCAL) as drawn:
            try:
                clicked, result = play_out(page, click), page.locator(".banner").inner_text()
            finally:  # if the guest has failed, that is the cause
                dragged, theirs = playing.result()
    assert clicked and dragged and theirs == result and re.search("durak|draw", result)
    assert result.encode() in drawn and b"\x1b[?1049h" in drawn  # the alternate screen
    heads = {games.summary(games.saved_games(Home(folder))[0]).outcome.head for folder in homes}
    assert len(heads) == 1


def hand_of(page):
    page.wait_for_selector(f"{PLAYABLE}, [data-offer=take]")
    return page.locator(".hand button").evaluate_all("all => all.map(card => card.ariaLabel)")


def test_a_reload_another_tab_and_a_new_start_show_the_same_table(tab, tmp_path):
    with running(tmp_path, "solo", "--name", "Anna") as (address, process):
        page = tab(address)
        hand = hand_of(page)
        assert len(hand) == 6 and "#" not in page.url
        page.reload()
        second, bare = page.context.new_page(), page.url
        second.goto(bare)
        assert hand_of(page) == hand_of(second) == hand
        page.close()
        second.close()
        again = tab(address)
        assert hand_of(again) == hand
        process.kill()
        assert "p2p-durak resume --web" in again.get_by_role("alert").inner_text()
        assert not again.locator(".hand").count()
    with running(tmp_path, "resume") as (address, process):
        page = tab(address)
        assert hand_of(page) == hand
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Leave the table").click()
        page.get_by_role("button", name="Leave", exact=True).click()
        assert "Anna is the durak" in page.get_by_role("alert").inner_text()
        assert process.wait(PATIENCE) == 0
