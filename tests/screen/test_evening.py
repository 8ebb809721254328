"""Keys and notices while someone is awaited, or is at the door."""

import time
from dataclasses import replace

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Delay, Outcome, Reason, Waiting, fingerprint
from p2p_durak.ui.text.i18n import plural
from p2p_durak.words import Text
from tests.present.staged import lobby, person
from tests.screen.staged import Stage, button, say, seated
from tests.screen.terminal import DOWN, ENTER, RIGHT

MINE = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=0"
THEIRS = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=1"


def idle(**changes):
    now = time.monotonic()
    waiting = Waiting(1, Delay.IDLE, now + 600, False, (), now + 1200)
    return {"waiting": replace(waiting, **changes), "due_since": now - 65}


async def test_no_key_meant_for_a_card_casts_the_vote(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        stage.tell(**idle(may_abandon=True, stopped=(2,)))
        await term.sees("[Stop waiting]", "stopped waiting: Chloé")
        term.press(ENTER, RIGHT, ENTER, ENTER, "u")
        assert await stage.command() == commands.NudgeIdle()
        stage.tell(**idle(stopped=(0,), may_abandon=True, alone=True), seat=None, own=())
        await term.sees("[Stop alone]")
        term.press("w", RIGHT, ENTER)
        assert await stage.command() == commands.VoteToStop()


async def test_the_lobby_shows_strangers_the_queue_and_the_hold_up(home, size):
    stage = Stage()
    stranger = person(1, walk_outs_ever=2, new_key=True, played=2, duraks=1)
    why = Text("Waiting for {names} to catch up with the table.", names="Boris")
    view = lobby(person(0), stranger, person(2), obstacle=why)
    stage.tell(view=replace(view, queue=(person(4),), counted_from=3))
    async with seated(home, stage, size=size) as term:
        await term.sees(
            f"{plural('{n} walk-out', '{n} walk-outs', 2)}, {say('new key')}",
            say("Waiting for a seat: {names}.", names="Eve"),
            say("The score counts from game {number}.", number=3),
            say(why.template, names="Boris"),
        )


async def test_a_knock_steals_no_key_and_is_answered_with_the_fingerprint_in_sight(home, size):
    stage, eve = Stage(MINE), person(4)
    async with seated(home, stage, size=size) as term:
        view = replace(stage.view(), knocking=(eve,))
        stage.tell(events.Knocked(eve.key, eve.name, True), view=view)
        await term.sees(say("at the door: {names}", names="Eve"), f"[{button('door')}]")
        term.press(ENTER)
        assert str((await stage.command()).move) == "attack 7S"
        term.press("d", DOWN)
        await term.sees("► " + say("Let in: {name}", name="Eve"), f"│ Eve ({fingerprint(eve.key)})")
        term.press(ENTER, "d", DOWN, DOWN, ENTER)
        assert await stage.command() == commands.AnswerKnock(eve.key)
        assert await stage.command() == commands.AnswerKnock(eve.key, welcome=False)


async def test_a_warning_about_the_last_game_does_not_linger_in_the_next(home):
    stage = Stage(MINE)
    async with seated(home, stage) as term:
        stage.tell(events.Started(), events.Noted(Text("Move now.")), *[events.DealerChosen(0)] * 3)
        await term.sees("Move now.")
        outcome = Outcome(Reason.ABANDONED, (), (), b"")
        stage.tell(events.Ended(outcome), events.Started(), *[events.DealerChosen(1)] * 3)
        await term.sees("Boris deals")
        assert "Move now." not in term.text


async def test_a_notice_goes_at_the_first_key(home):
    stage = Stage(MINE)
    stage.warnings = (Text("You are back."),)
    async with seated(home, stage) as term:
        stage.tell(*[events.DealerChosen(0)] * 20)
        await term.sees("Anna deals", "You are back.")
        term.press(RIGHT)
        await term.loses("You are back.")
