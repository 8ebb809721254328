"""Journals and saved games stay in the order of their making, whatever the clock says."""

import asyncio
import os
import time

import pytest

from p2p_durak.app import pruning
from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.views import Stage, Terms


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def date(journal, ahead):
    os.utime(journal.path, (time.time() + ahead,) * 2)


def write(home, number, ahead=0):
    journal = Journal.of(home, bytes([number]) * 32)
    journal.rewrite([bytes([number])])
    journal.close()
    date(journal, ahead)


def order(home):
    return [journal.read()[0][0] for journal in Journal.all(home)]


async def leave_unfinished(client, table):
    session = await client.solo(Terms(table, Options(deck=24), players=2), ["easy"])
    async for update in session:
        if (game := update.view.game) and game.stage is Stage.PLAY:
            break
    await session.close()


def test_the_game_left_last_is_resumed_and_outlasts_pruning(home, monkeypatch):
    client = Client(home, "Anna")
    asyncio.run(leave_unfinished(client, "Fast"))
    date(*Journal.all(home), 3600)
    asyncio.run(leave_unfinished(client, "Right"))
    assert client.unfinished().terms.name == "Right"
    monkeypatch.setattr(pruning, "KEPT", 1)
    pruning.prune(home, client.identity)
    assert [games.summary(path).table for path in games.saved_games(home)] == ["Fast"]


def test_going_back_to_a_table_makes_it_the_latest(home):
    for step, number in enumerate([1, 2, 3, 1]):
        write(home, number, -3600 * step)
    assert order(home) == [1, 3, 2]


@pytest.mark.parametrize(
    "text", [None, "", "[" * 5000, '{"version": 2, "latest": []}'], ids=range(4)
)
def test_without_a_record_of_the_order_the_dates_give_it(home, text):
    write(home, 1, 7200)
    write(home, 2, 3600)
    path = home.journals_dir / "order.json"
    path.unlink(missing_ok=True) if text is None else path.write_text(text)
    assert order(home) == [1, 2]
    write(home, 3)
    assert order(home) == [3, 1, 2]


def test_saved_games_and_practice_sort_as_they_were_saved(home, monkeypatch):
    home.games_dir.mkdir()
    for name in ("from Boris", "2999-99-99-999999-0", "9999-12-31-235959-0"):
        (home.games_dir / f"{name}.durak").touch()
    paths = []
    for step, ahead in enumerate([3600, 0, 0, 0, -86400, 86400]):
        monkeypatch.setattr(time, "time", lambda ahead=ahead: 1.8e9 + ahead)
        save = games.save_practice if step == 2 else games.save
        paths.append(save(home, bytes([9 - step]) * 32, b"game"))
    assert sorted(paths, key=lambda path: path.name) == paths
    assert paths[-1].name.startswith(time.strftime("%Y-%m-%d-%H%M%S", time.localtime(time.time())))
