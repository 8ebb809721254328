import asyncio

from p2p_durak.rules import Pair, parse_card
from p2p_durak.table.api.events import BoutEnded
from p2p_durak.ui.present.game.pacing import Pacer
from tests.screen.staged import Stage

POSITION = "hands=9S,10S,KD/7S,7D,8C,JS trump=H stock=6H lead=1"
FOR_EVER = 3600


async def shown(stage, pace, count):
    """The frames that come without any wait, once `count` have."""
    pacer, frames = Pacer(lambda: pace), asyncio.Queue()
    jobs = [
        asyncio.create_task(job) for job in (pacer.collect(stage), pacer.show(frames.put_nowait))
    ]
    seen = [await frames.get() for _ in range(count)]
    for job in jobs:
        job.cancel()
    return seen, pacer.caught_up


async def test_the_last_card_of_a_bout_is_seen_before_the_table_is_cleared():
    stage = Stage(POSITION)
    stage.move("attack 7S", "beat 7S 9S", "pass")
    (_, theirs, mine, laid, cleared), _ = await shown(stage, 0, 5)
    assert theirs.pause > laid.pause == mine.pause == 0
    assert isinstance(laid.events[-1], BoutEnded)
    assert laid.view.game.state.bout.table == (Pair(parse_card("7S"), parse_card("9S")),)
    assert laid.view.game.my_turn is None
    assert cleared.view.game.state.bout.table == ()
    assert cleared.pause > theirs.pause


async def test_another_player_s_card_waits_its_turn():
    stage = Stage(POSITION)
    stage.move("attack 7S")
    _, caught_up = await shown(stage, FOR_EVER, 1)
    assert not caught_up


async def test_a_long_backlog_is_not_played_out_slowly():
    stage = Stage("hands=AS/6S,7S,8S,9S,10S,JS,QS,KS trump=H lead=1")
    for rank in ("6", "7", "8", "9", "10", "J", "Q"):
        stage.move(f"attack {rank}S", "take", *["pass"] * (rank != "6"))
    _, caught_up = await shown(stage, FOR_EVER, 1 + 20 + 7)
    assert caught_up
