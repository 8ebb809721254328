"""Whole games by keys, against the real deck, log, bots and network."""

import asyncio
import re
import uuid
from functools import partial

import pytest

from p2p_durak.app.client import Client
from p2p_durak.rules import Options
from p2p_durak.store.games import saved_games, summary
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Reason, Terms
from p2p_durak.ui import screen
from p2p_durak.ui.present import start
from p2p_durak.ui.present.start import at_replay
from p2p_durak.ui.text import i18n
from p2p_durak.words import Problem
from tests.screen.staged import QUICK, button, say
from tests.screen.terminal import DOWN, END, ENTER, HOME, LEFT, RIGHT, terminal

MOST_MOVES = 600


def client(home, name="Anna"):
    return Client(home, name, interface="127.0.0.1", port=0)


async def play_out(term):
    """Presses Enter on every turn: the cheapest card that will do, or else take or pass."""
    due, over = say("YOUR MOVE"), f"►{button('next game')}◄"
    for _ in range(MOST_MOVES):
        await term.until(lambda: due in term.text or over in term.text)
        if over in term.text:
            return
        await term.changes(ENTER)
    raise AssertionError("the game never ended")


@pytest.mark.parametrize(
    ("language", "seats", "size"), [("en", 2, (120, 40)), ("fr", 4, (80, 24)), ("ru", 6, (80, 24))]
)
async def test_a_solo_game_by_keys_and_then_the_next_deal(home, language, seats, size):
    i18n.use(language)
    me, options = client(home), Options(deck=24 if seats == 2 else 36)
    opening = partial(me.solo, Terms("Kitchen", options, seats), ["easy"] * (seats - 1))
    async with terminal(partial(screen.run, me, QUICK, start.at_table(opening)), size) as term:
        await play_out(term)
        (saved,) = map(summary, saved_games(home))
        assert saved.outcome.reason in (Reason.CARDS, Reason.DRAW)
        lost = say("durak {lost} of {played}", lost=1, played=1)
        assert term.text.count(lost) == len(saved.outcome.durak)
        term.press(ENTER)
        await term.sees(say("game {number}", number=2))


async def test_stepping_away_and_resuming_then_statistics_and_replay(home):
    def hand(term):
        _, banner = term.find("YOUR MOVE")
        return term.lines[banner : banner + 6]

    async with terminal(partial(screen.run, client(home), QUICK)) as term:
        term.press(ENTER, ENTER)
        await term.sees("YOUR MOVE")
        held = hand(term)
        term.press("q", LEFT, ENTER)
        await term.pick("Resume")
        await term.sees("YOUR MOVE")
        assert hand(term) == held
        term.press("m")
        await term.pick("Resign this game")
        term.press(RIGHT, ENTER)
        await term.sees("Anna is the durak.", "►Next game◄")
        term.press("q")
        await term.sees("The durak of the evening: Anna!")
        term.press(ENTER)
        await term.loses("The evening")
        await term.pick("Statistics")
        await term.sees("1 saved game", "Bots (normal)")
        term.press(ENTER)
        await term.pick("Replay a game")
        await term.sees("Durak: Anna.")
        term.press(ENTER)
        await term.sees("step ", "stock 24")
    (path,) = saved_games(home)
    path.write_bytes(path.read_bytes()[:-9])
    async with terminal(partial(screen.run, None, QUICK, at_replay(path))) as term:
        with pytest.raises(Problem):
            await term.exit_code()
        assert term.restored


async def test_one_may_read_the_rules_at_an_address_and_walk_away(tmp_path):
    anna, boris = client(Home(tmp_path / "anna")), client(Home(tmp_path / "boris"), "Boris")
    session = await anna.host(Terms("Kitchen", Options(deck=52)))
    opening = partial(boris.join, session.addresses[0])
    async with terminal(partial(screen.run, boris, QUICK, start.at_table(opening))) as guest:
        await guest.sees("Kitchen", "The deck has 52 cards")
        guest.press("q")
        assert await guest.exit_code() == 0
    assert boris.unfinished() is None
    await session.close()


async def test_two_terminals_find_each_other_chat_play_and_replay(tmp_path):
    name = uuid.uuid4().hex[:12]
    anna, boris = client(Home(tmp_path / "anna")), client(Home(tmp_path / "boris"), "Boris")
    opening = partial(anna.host, Terms(name, Options(deck=24)))
    async with (
        terminal(partial(screen.run, anna, QUICK, start.at_table(opening))) as host,
        terminal(
            partial(screen.run, boris, QUICK, start.at_table(partial(boris.join, name)))
        ) as guest,
    ):
        await guest.sees("The deck has 24 cards", "►Sit down◄")
        assert "Boris" not in host.text
        guest.press(ENTER)
        await host.sees("127.0.0.1:", "Boris")
        await guest.sees("Anna will start the game.")
        guest.press("c", "привет", ENTER)
        await host.sees("Boris: привет", "Start when everyone is here.")
        host.press(ENTER)
        await asyncio.gather(play_out(host), play_out(guest))
    ours, theirs = (summary(*saved_games(player.home)) for player in (anna, boris))
    assert ours.outcome == theirs.outcome
    async with terminal(
        partial(screen.run, None, QUICK, at_replay(*saved_games(anna.home)))
    ) as term:

        async def step(key):
            await term.changes(key)
            return tuple(map(int, re.search(r"step (\d+) of (\d+)", term.text).groups()))

        await term.sees("stock 12")
        at, last = await step(RIGHT)
        assert await step(LEFT) == (at - 1, last)
        assert (await step(DOWN))[0] > at
        assert await step(END) == (last, last)
        assert "durak" in term.text
        assert await step(HOME) == (1, last)
        term.press("q")
        assert await term.exit_code() == 0
