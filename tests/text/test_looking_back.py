"""In plain text: the ending, the evening, the list of games, and the hand in a replay."""

import asyncio
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store import games
from p2p_durak.store.hands import recalled
from p2p_durak.store.home import Home
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Outcome, Reason, Streaks, Terms
from p2p_durak.ui.present.start import at_home, at_replay
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.results import ending, saved_games
from p2p_durak.ui.text.results.columns import sentences
from p2p_durak.ui.text.results.evening_summary import EveningSummary
from tests.bots.conftest import hasty  # noqa: F401
from tests.present.player import Player
from tests.text.tables import PEOPLE, in_game
from tests.text.terminal import PATIENCE, read_out

FROZEN = Path(__file__).parents[1] / "frozen"


def ended(position, reason, durak, out=()):
    return in_game(position, seat=0, outcome=Outcome(reason, durak, out, b"", lost=durak)).game


def test_the_ending_gives_the_cards_and_the_order():
    game = ended("hands=-/6H,AS/- trump=H lead=0", Reason.CARDS, (1,), (2, 0))
    english = ["Boris is left with 2 cards: A♠ 6♥.", "Order of going out: 1. Bob, 2. Anna."]
    assert ending.lines(game) == english
    for language in ("fr", "ru"):
        i18n.use(language)
        assert len(ending.lines(game)) == 2 and not set(ending.lines(game)) & set(english)


def test_a_resignation_shows_no_card_while_another_hand_is_hidden():
    game = ended("hands=7S/6H,AS trump=H lead=0", Reason.RESIGNED, (1,))
    assert ending.lines(game) == ["Boris is left with 2 cards: 2 unseen."]


def test_the_evening_remembers_those_who_went_home():
    def players(*scores):
        return tuple(replace(PEOPLE[s], played=n, duraks=d, streaks=k) for s, n, d, k in scores)

    evening = EveningSummary()
    assert (evening.grid(), evening.verdict()) == (None, [])
    for seated in (
        players((0, 2, 0, Streaks(0, 2, 0, 2)), (1, 2, 2, Streaks(2, 0, 2, 0))),
        players((0, 3, 1, Streaks(1, 0, 1, 2)), (2, 1, 0, Streaks(0, 1, 0, 1))),
    ):
        evening.follow(in_game("hands=7S/6H trump=H lead=0", players=seated))
    assert sentences(evening.grid()) + evening.verdict() == [
        "Bob: games 1, caps 0, caps in a row 0, escapes in a row 1.",
        "Anna: games 3, caps 1, caps in a row 1, escapes in a row 2.",
        "Boris: games 2, caps 2, caps in a row 2, escapes in a row 0.",
        "The durak of the evening: Boris!",
    ]


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    for folder in ("v1/anna", "v2/vera", "v3/olga"):
        shutil.copytree(FROZEN / folder / "games", home.games_dir, dirs_exist_ok=True)
    return home


def test_the_list_gives_each_result_and_numbers_the_games(home):
    (home.games_dir / "9-torn.durak").write_bytes(b"p2p-durak game 1\n")
    anna = Player(home.path).begin(at_home)
    anna.choose("games")
    lines = [row.label for row in anna.sheet.rows]
    assert "Durak: " in lines[0] and "Abandoned. Walked out: " in lines[1]
    assert "You win. Duraks: " in lines[2] and len(lines) == 3
    anna.back()
    for number in ("4", "0", "x", "9" * 5000):
        anna.type(f"replay {number}")
        assert anna.notice and anna.scene.offer("games")
    anna.type("replay 3")
    assert anna.scene.place.title.startswith(games.summary(games.saved_games(home)[0]).table)


def test_the_list_reads_only_the_games_that_it_shows(home, monkeypatch):
    read = []
    monkeypatch.setattr(saved_games, "summary", lambda p: read.append(p) or games.summary(p))
    assert len(saved_games.latest(home, 1)) == 1 and len(read) == 1


def test_a_replay_reads_out_the_hand_or_why_it_cannot(tmp_path):
    (path,) = games.saved_games(Home(FROZEN / "v4" / "nina"))
    lines = read_out(at_replay(path), "bout", "hand", "quit")
    assert not any("No hand" in line for line in lines) and "Your hand" in lines[-1]
    lines = read_out(at_replay(Path(shutil.copy(path, tmp_path))), "bout", "quit")
    assert "No hand is shown. There is no .hand file beside this game." in lines
    assert not any("Your hand" in line for line in lines)


def test_a_review_is_read_out_with_the_table_as_it_was(tmp_path, hasty):  # noqa: F811
    (path,) = games.saved_games(Home(FROZEN / "v4" / "nina"))
    lines = read_out(at_replay(path), "review", "quit")
    first = next(at for at, line in enumerate(lines) if line.startswith("Review, 1 of "))
    advice = next(at for at, line in enumerate(lines) if line.startswith("You played: "))
    assert first < advice and "Your hand" in lines[advice - 1] and "Better: " in lines[advice]
    assert read_out(at_replay(path), "end", "review", "quit")[-1].startswith("You played: ")
    lines = read_out(at_replay(Path(shutil.copy(path, tmp_path))), "review", "quit")
    assert lines[-1] == "That can't be done now."


def test_a_session_skips_its_pauses_for_one_game_and_keeps_the_hand(tmp_path):
    async def play():
        client = Client(Home(tmp_path), "Anna", interface="127.0.0.1", port=0)
        client.auto, client.pace = "easy", 10 * PATIENCE
        session = await client.solo(Terms("Kitchen", Options(deck=24), 2), ["easy"])
        async with asyncio.timeout(PATIENCE):
            async for update in session:
                game, kinds = update.view.game, set(map(type, update.events))
                if events.Turn in kinds and game.number == 2:
                    break
                if events.Turn in kinds:
                    session.skip(game.id)
                if events.Ended in kinds:
                    first = game.id
                    session.send(commands.Ready())
        session.skip(first)
        assert session._pace_now() == client.pace
        client.pace = 0.5
        assert session._pace_now() == 0.5
        await session.close()

    asyncio.run(play())
    (path,) = games.saved_games(Home(tmp_path))
    assert recalled(path).why_no_hand is None
