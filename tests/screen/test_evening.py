"""Waiting, leaving, coming back, and strangers at the table."""

import re
import time
from dataclasses import replace

import pytest

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Delay, Outcome, Parting, Reason, Waiting, fingerprint
from p2p_durak.ui.text.i18n import plural
from p2p_durak.words import Text
from tests.screen.staged import Nearby, Stage, button, listing, lobby, person, say, seated
from tests.screen.terminal import DOWN, ENTER, RIGHT
from tests.screen.test_home_and_lobby import at_home

MINE = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=0"
THEIRS = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=1"
PLAYERS = tuple(map(person, range(3)))


def idle(**changes):
    now = time.monotonic()
    waiting = Waiting(1, Delay.IDLE, now + 600, False, (), now + 1200)
    return {"waiting": replace(waiting, **changes), "due_since": now - 65}


async def test_an_idle_players_time_ticks_and_they_can_be_nudged(home, size):
    stage = Stage(THEIRS)
    async with seated(home, stage, size=size) as term:
        stage.tell(**idle())
        await term.sees(say("{name} has not moved for {time}", name="Boris", time="1:"))
        await term.loses(re.search(r" 1:\d\d", term.text)[0])
        term.press("u")
        assert await stage.command() == commands.NudgeIdle()


async def test_the_idle_player_sees_the_time_and_hears_the_nudge(home):
    stage = Stage(MINE)
    async with seated(home, stage) as term:
        stage.tell(due_since=time.monotonic() - 65)
        await term.sees("YOUR MOVE", "awaited for 1:")
        bells = term.raw.count("\a")
        stage.tell(events.Nudged(0, by=2))
        await term.until(lambda: term.text.count("Chloé nudges: Anna") == 2)
        assert term.raw.count("\a") == bells + 1


async def test_no_key_meant_for_a_card_casts_the_vote(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        stage.tell(**idle(may_abandon=True, stopped=(2,)))
        await term.sees("[Stop waiting]", "stopped waiting: Chloé")
        term.press(ENTER, RIGHT, ENTER, ENTER, "u")
        assert await stage.command() == commands.NudgeIdle()
        stage.tell(**idle(stopped=(0,)))
        await term.sees("stop alone in")
        stage.tell(**idle(stopped=(0,), may_abandon=True, alone=True), seat=None, own=())
        await term.sees("[Stop alone]")
        term.press("w", RIGHT, ENTER)
        assert await stage.command() == commands.VoteToStop()


async def test_a_vote_lapses_when_the_player_moves(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        stage.tell(**idle(may_abandon=True))
        await term.sees("[Stop waiting]")
        term.press("w", RIGHT)
        await term.sees("loss for: Boris")
        stage.move("attack 6S")
        await term.sees("The wait is over.")
        term.press(ENTER, "c", "hi", ENTER)
        assert await stage.command() == commands.SayText("hi")


async def test_after_resuming_the_warning_stays_and_the_move_is_not_yet_ours(home):
    stage = Stage(THEIRS)
    stage.warnings = (Text("You are back."),)
    async with seated(home, stage) as term:
        stage.move("attack 6S", "beat 6S 8S", "pass")
        stage.tell(*[events.DealerChosen(0)] * 20, catching_up=True)
        await term.sees("Waiting to hear from the others", "You are back.")
        assert "YOUR MOVE" not in term.text
        stage.tell()
        await term.sees("YOUR MOVE")
        term.press(RIGHT)
        await term.loses("You are back.")


@pytest.mark.parametrize(
    ("parting", "words", "steps", "trust"),
    [
        (Parting.GIVES_UP, "costs you nothing", 1, False),
        (Parting.HANDS_OVER, "your partner plays", 1, False),
        (Parting.MAY_TRUST, "could look at it", 1, True),
        (Parting.MAY_TRUST, "[Resign]", 2, False),
    ],
)
async def test_leaving_says_what_it_costs(home, parting, words, steps, trust):
    stage = Stage(MINE)
    async with seated(home, stage) as term:
        stage.tell(events.DealerChosen(0), parting=parting)
        await term.sees("Anna deals")
        term.press("q")
        await term.until(lambda: words in term.prose)
        term.press(RIGHT * steps, ENTER)
        assert await stage.command() == commands.Leave(trust)


async def test_a_resigners_plate_says_so(home):
    stage = Stage(MINE)
    async with seated(home, stage) as term:
        stage.tell(events.Asked(2))
        await term.sees("│ asks")
        stage.tell(events.Resigned(2), players=(*PLAYERS[:2], person(2, resigned=True)))
        await term.sees("resigned")
        assert "│ asks" not in term.text


async def test_a_returner_reads_what_happened_and_that_they_play_next(home, size):
    stage = Stage(MINE)
    async with seated(home, stage, size=size) as term:
        outcome = Outcome(Reason.ABANDONED, (), (), b"", (0,), (0,))
        stage.tell(events.Ended(outcome), outcome=outcome, due=None)
        others = tuple(map(person, (1, 2, 3)))
        watching = stage.view(id=b"next", number=2, seat=None, own=(), views={}, players=others)
        watching = replace(watching, queue=PLAYERS[:1])
        stage.tell(events.Started(), *[events.DealerChosen(0)] * 20, view=watching)
        await term.sees(say("you have a seat in the next game"))
        told = say("The others stopped waiting while you were away. It counts as a loss for you.")
        assert told[:60] in term.text


async def test_the_lobby_shows_strangers_the_queue_and_the_hold_up(home, size):
    stage = Stage()
    stranger = person(1, walk_outs_ever=2, new_key=True, played=2, duraks=1)
    why = Text("Waiting for {names} to catch up with the table.", names="Boris")
    view = lobby(person(0), stranger, obstacle=why, patience_ends=time.monotonic() + 600)
    stage.tell(view=replace(view, queue=(person(4),), counted_from=3))
    async with seated(home, stage, size=size) as term:
        await term.sees(
            f"{plural('{n} walk-out', '{n} walk-outs', 2)}, {say('new key')}",
            say("Waiting for a seat: {names}.", names="Eve"),
            say("The score counts from game {number}.", number=3),
            say(why.template, names="Boris"),
        )
        await term.loses(re.search(r"\d+:\d\d\b", term.text)[0])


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


async def test_a_private_table_is_marked_in_the_list_and_opened_from_the_form(home):
    client, table = Nearby(home), listing("Attic", players=())
    client.sightings.put_nowait((replace(table, terms=replace(table.terms, private=True)),))
    async with at_home(client) as term:
        await term.sees("Attic", "private")
        assert "0/6" not in term.text
        await term.pick("Open a table")
        await term.pick("Who may come")
        await term.sees("‹ private ›")
        await term.pick("Open the table")
        assert (await client.calls.get())[1].private


async def test_a_warning_about_the_last_game_does_not_linger_in_the_next(home):
    stage = Stage(MINE)
    async with seated(home, stage) as term:
        stage.tell(events.Started(), events.Noted(Text("Move now.")), *[events.DealerChosen(0)] * 3)
        await term.sees("Move now.")
        outcome = Outcome(Reason.ABANDONED, (), (), b"")
        stage.tell(events.Ended(outcome), events.Started(), *[events.DealerChosen(1)] * 3)
        await term.sees("Boris deals")
        assert "Move now." not in term.text
