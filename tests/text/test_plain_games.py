"""Plain text over real peers: the home menu, whole games, and looking back at them."""

import asyncio
import secrets
import shutil

import pytest

from p2p_durak.app.client import Client
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.store.settings import Settings, load
from p2p_durak.ui import plain
from p2p_durak.ui.present.start import at_replay
from p2p_durak.ui.text.results.stats import report
from tests.text.terminal import Terminal, read_out

TURNS = ("Your lead", "Your defence", "Your turn to throw in")
ENDINGS = ("is the durak", "A draw")


def at_home(folder, name="Anna"):
    terminal = Terminal()
    client = Client(Home(folder), name, interface="127.0.0.1", port=0)
    terminal.exit = asyncio.create_task(plain.run(client, Settings(), console=terminal.console))
    return terminal


async def play_out(terminal):
    """Types back the first choice that is read out, as a listener would."""
    while (line := await terminal.shows(*TURNS, *ENDINGS)).startswith(TURNS):
        terminal.type(line.split("1) ")[1].split(";")[0])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A home with one solo game in it, and what was said in that game."""
    folder = tmp_path_factory.mktemp("anna")

    async def play():
        anna = at_home(folder)
        anna.type("set deck=24", "solo easy")
        await play_out(anna)
        await anna.shows("1) next game")
        await anna.answers("leave", "Type solo")
        anna.type("quit")
        assert await anna.exit == 0
        return anna.lines

    return Home(folder), asyncio.run(play())


def test_a_solo_game_is_counted_once_however_often_it_is_copied(played, tmp_path):
    home, lines = played
    [path] = games.saved_games(home)
    assert f"Saved as {path}" in lines and all(line.isprintable() for line in lines)
    assert any(line.startswith("Anna: games 1, caps ") for line in lines)
    assert any("is left with" in line or line.startswith("A draw") for line in lines)
    shutil.copytree(home.games_dir, Home(tmp_path).games_dir)
    shutil.copy(path, Home(tmp_path).games_dir / "copy.durak")
    found = report(Home(tmp_path))
    assert found[0] == "1 saved game" and found[-1].startswith("Bots (easy)")


def replayed(home, *typed):
    """What is said after the deal."""
    start = at_replay(games.saved_games(home)[0])
    return read_out(start, *typed)[len(read_out(start, "quit")) :]


def test_a_replay_steps_forwards_and_back(played):
    home, _ = played
    whole = replayed(home)
    result = whole[-2]  # then the durak's cards, or after a draw the order of going out
    assert any(ending in result for ending in ENDINGS)
    assert replayed(home, "", "", "back", "quit") == [*whole[:2], whole[0]]
    bout = replayed(home, "bout", "quit")
    assert bout == whole[: len(bout)]
    assert sum("picks up" in line or "Beaten" in line for line in bout) == 1
    assert "On the table: nothing." in replayed(home, "bout", "table", "quit")


def test_the_menu_remembers_choices_and_explains_mistakes(tmp_path):
    async def choose():
        anna = at_home(tmp_path)
        for line, answer in {
            "name Аня": "You are Аня.",
            "rules perevodnoy": "your tables: Perevodnoy.",
            "set deck=24": "Perevodnoy (deck: 24)",
            "set deck=25": "deck can't be '25'",
            "rules": "transfer it all",
            "solo 4": "too small",
            "solo genius": "level is one of",
            "resume": "no game to go back to",
            "replay": "No saved games yet",
            "stats": "No saved games yet",
            "help": "join 1",
            "language ru": "Введите",
        }.items():
            await anna.answers(line, answer)
        anna.type(None)
        assert await anna.exit == 0

    asyncio.run(choose())
    remembered = Settings(name="Аня", lang="ru", rules="perevodnoy", set=("deck=24",))
    assert load(Home(tmp_path)) == remembered


def test_a_hint_and_then_resuming_after_input_ends(tmp_path):
    async def play():
        anna = at_home(tmp_path)
        await anna.answers("solo easy", *TURNS)
        await anna.answers("hint", "Hint: ")
        hand = await anna.answers("hand", "Your hand", "Your trumps")
        anna.type(None)
        await anna.exit
        anna = at_home(tmp_path)
        await anna.shows("Type resume")
        await anna.answers("resume", *TURNS)
        assert anna.lines[-2] == hand
        anna.type("leave", "yes", None)
        await anna.shows("Anna is the durak")
        assert await anna.exit == 0

    asyncio.run(play())


def test_a_table_is_found_from_the_menu_and_joined(tmp_path):
    name = secrets.token_hex(6)  # other tables may be on loopback

    async def meet():
        anna, boris = at_home(tmp_path / "anna"), at_home(tmp_path / "boris", "Boris")
        await anna.answers(f"open {name}", "1. Anna, you")
        listing = await boris.shows(name)
        assert "Rules: Classic" in listing
        await boris.answers(listing.rpartition("Type ")[2].rstrip("."), "2. Boris, you")
        await anna.shows("1) start")
        await anna.answers("start", "Game 1 begins: Anna and Boris.")
        await boris.shows("Trump: ")
        boris.type("say good luck")
        await anna.shows("Boris: good luck")
        for terminal in (boris, anna):
            terminal.type("leave", "yes", None)
        assert await asyncio.gather(anna.exit, boris.exit) == [0, 0]

    asyncio.run(meet())
