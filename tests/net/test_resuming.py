"""What a player sees on coming back to a real table, and how its match ends."""

import asyncio

from p2p_durak.app.client import Client
from p2p_durak.store.home import Home
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Resign
from scripts.real_games import pause_after


async def come_back_and_resign(home, opener):
    session, updates = await Client(Home(home), "Two", interface="127.0.0.1").resume(), []
    session.send(Resign())  # held until the opener has been heard
    opener.play_on()
    async for update in session:
        updates.append(update)
        if any(isinstance(event, events.Ended) for event in update.events):
            break
    await session.close()
    return updates


def test_nobody_looks_offline_after_resuming_and_the_match_is_told(local, table_name):
    terms = ("--table", table_name, "--players", "2", "--caps", "1", "--set", "deck=24")
    opener = local("Opener", "host", *terms, "--port", "0", playing=False)
    two = local("Two", "join", f"127.0.0.1:{opener.wait('listening')['port']}", playing=False)
    pause_after([opener, two], 3)
    two.kill()
    *before, end = asyncio.run(come_back_and_resign(two.home, opener))
    assert len(before) > 3 and all(p.present for u in before for p in u.view.game.players)
    assert [person.name for person in end.view.match_losers] == ["Two"]
    assert opener.finish() == 0
    assert opener.wait("table")["caps"] == opener.wait("start")["caps"] == 1
    assert opener.events[-1] == opener.wait("match", caps=1, durak=[1])
