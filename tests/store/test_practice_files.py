"""Where a rewound game is saved."""

import asyncio
from pathlib import Path

from p2p_durak.app import pruning
from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store import games
from p2p_durak.store.hands import recalled
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Resign, Rewind
from p2p_durak.table.api.views import Terms


async def until(session, kind):
    async for update in session:
        for event in update.events:
            if isinstance(event, kind):
                return event
    raise AssertionError(f"no {kind}")


async def resign_three_times_and_stop_in_a_fourth_play(client):
    session, paths = await client.solo(Terms("Alone", Options(deck=24), players=2), ["easy"]), []
    await until(session, events.Turn)
    for _ in range(3):
        session.send(Resign())
        paths.append(Path((await until(session, events.Ended)).record))
        session.send(Rewind())
        await until(session, events.Rewound)
    await session.close()
    return paths


def test_each_attempt_has_a_file_of_its_own_and_pruning_saves_the_last(tmp_path, monkeypatch):
    client = Client(home := Home(tmp_path), "Ann")
    first, *attempts = asyncio.run(resign_three_times_and_stop_in_a_fourth_play(client))
    assert games.practice_games(home) == attempts and len(set(attempts)) == 2
    assert client.unfinished().bots == (1,)
    before = first.read_bytes()
    monkeypatch.setattr(pruning, "KEPT", 0)
    pruning.prune(home, client.identity)
    *earlier, last = games.practice_games(home)
    assert earlier == attempts and not Journal.all(home)
    assert games.saved_games(home) == [first] and first.read_bytes() == before
    assert games.summary(last).practice and not games.summary(first).practice
    assert len(recalled(last).updates[-1].view.game.open_hands[1]) == 6
