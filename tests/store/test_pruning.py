"""Journals hold keys, so old ones go, but never a game with them."""

import asyncio
import os

import pytest

from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.views import Reason, Stage, Terms


async def leave_unfinished(home, solo=True):
    """Plays as far as the first move, and stops as a closed window does."""
    client = Client(home, "Anna", interface="127.0.0.1", port=0)
    terms = Terms("Kitchen", Options(deck=24), players=2)
    session = await (client.solo if solo else client.host)(terms, ["easy"])
    async for update in session:
        if (game := update.view.game) and game.stage is Stage.PLAY:
            break
    await session.close()
    return game.id


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def test_solo_games_do_not_push_out_a_game_at_a_table(home):
    asyncio.run(leave_unfinished(home, solo=False))
    (table,) = Journal.all(home)
    for _ in range(7):
        asyncio.run(leave_unfinished(home))
    assert table.exists()


def test_a_journal_goes_only_once_its_game_is_saved(home):
    first, *_ = (asyncio.run(leave_unfinished(home)) for _ in range(7))
    (path,) = games.saved_games(home)
    summary = games.summary(path)
    assert len(Journal.all(home)) == 6 and path.with_suffix(".hand").exists()
    assert (summary.id, summary.outcome.reason, summary.outcome.lost) == (
        first,
        Reason.ABANDONED,
        (),
    )


def test_a_journal_that_cannot_be_read_is_kept(home):
    asyncio.run(leave_unfinished(home))
    newer = home.journals_dir / "newer.journal"
    newer.write_bytes(b"p2p-durak journal 9\n")
    os.utime(newer, (1000, 1000))
    for _ in range(6):
        asyncio.run(leave_unfinished(home))
    assert newer.exists()
