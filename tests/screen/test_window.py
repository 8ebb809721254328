"""Throwing in at once, digits that stay in place, transfers and sorting."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from p2p_durak.rules import parse_move
from p2p_durak.store.settings import load
from p2p_durak.table.api.commands import Play, SayDone
from p2p_durak.ui.driver import Driver
from p2p_durak.ui.present import offers
from tests.screen.staged import QUICK, Stage, button, say, seated
from tests.screen.terminal import ENTER, ESCAPE, RIGHT

HELPING = "hands=7D,9C,KD,8H/7S,6C,JS/8S,9S,10S,QD trump=H lead=1"
EMPTY_HANDED = "hands=9C,KD,AH/7S,6C,JS/8S,9S,10S,QD trump=H lead=1"
WINDOW = replace(QUICK, window=4)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(Driver, "clock", staticmethod(lambda: clock.now))
    return clock


def passing_in(seconds):
    return say("done in {seconds}", seconds=seconds)


@pytest.mark.parametrize(
    ("position", "words"),
    [(HELPING, "throw in, or say done"), (EMPTY_HANDED, "nothing to throw in")],
)
async def test_the_countdown_runs_before_the_turn_comes(home, size, clock, position, words):
    stage = Stage(position)
    async with seated(home, stage, WINDOW, size) as term:
        stage.move("attack 7S", "beat 7S 8S")
        await term.sees(say(words), passing_in(4) + " ════════")
        clock.now = 3
        stage.move("pass")
        await term.sees(passing_in(1) + " ══······")
        assert not stage.sent
        clock.now = 4
        assert await stage.played() == "pass"


async def test_touching_a_card_holds_the_window(home, size, clock):
    stage = Stage(HELPING)
    async with seated(home, stage, WINDOW, size) as term:
        stage.move("attack 7S", "beat 7S 8S")
        await term.sees(passing_in(4))
        term.press(RIGHT)
        await term.loses(passing_in(4))
        clock.now = 60
        stage.move("pass")
        await term.sees(say("YOUR MOVE"))
        term.press("1")
        assert await stage.played() == "attack 7D"


@pytest.mark.parametrize("key", [":", "c", "m", "r"])
async def test_the_window_waits_while_the_player_types_or_has_a_dialog_open(home, clock, key):
    stage = Stage(HELPING)
    async with seated(home, stage, WINDOW) as term:
        stage.move("attack 7S", "beat 7S 8S", "pass")
        clock.now = 0
        await term.sees(passing_in(4))
        clock.now = 1
        term.press(key)
        await term.loses("done in")
        clock.now = 60
        term.press(ESCAPE)
        await term.sees(passing_in(3))
        assert not stage.sent
        clock.now = 63
        assert await stage.played() == "pass"


@pytest.mark.parametrize(
    ("key", "sent"), [("p", SayDone(0, 1)), (ENTER, Play(parse_move("attack 7D"), 1, ahead=True))]
)
async def test_a_helper_answers_while_the_defender_thinks(home, clock, key, sent):
    stage = Stage(HELPING, "consent=off")
    async with seated(home, stage, WINDOW) as term:
        stage.move("attack 7S")
        await term.sees("Chloé is defending… · you may throw in now")
        term.press(key)
        assert await stage.command() == sent


async def test_the_attacker_has_no_countdown_and_lets_the_helpers_in_with_a_key(home, clock):
    stage = Stage("hands=7S,KD/8S,9S,10S/7D,6C trump=H lead=0")
    async with seated(home, stage, WINDOW) as term:
        stage.move("attack 7S")
        await term.sees("Let them in")
        term.press("p")
        assert await stage.played() == "pass"
        await term.sees("Anna lets the others throw in.")
        stage.move("beat 7S 8S")
        await term.sees("nothing to throw in: say done")
        clock.now = 600
        stage.tell(done=(2,))
        await term.sees("│ done ")
        assert len(stage.sent) == 1 and "done in" not in term.raw


@pytest.mark.parametrize(
    ("key", "meant"), [(ENTER, "beat 7S 8S"), ("1", "beat 7S 8S"), ("t", None)]
)
async def test_as_a_card_lands_a_beat_is_kept_and_a_take_is_not(
    home, clock, monkeypatch, key, meant
):
    monkeypatch.setattr(offers, "SETTLE", 1)
    stage = Stage("hands=8S,9D,KC/10C,JC/7S,6S,7D trump=H lead=2", "throw_in=at-least")
    async with seated(home, stage) as term:
        stage.move("attack 7S")
        await term.sees("beat 7♠ or take")
        clock.now = 2
        stage.throw(2, "attack 7D")
        await term.sees("beat 7♠ 7♦ or take")
        term.press(key)
        if meant:
            assert await stage.played() == meant
        else:
            await term.sees("The table changed just then")
            assert not stage.sent
        assert term.raw.count("\a") == 1


async def test_a_digit_stays_with_its_place_whichever_cards_can_be_played(home, size):
    stage = Stage("hands=6C,7D,9S,KD/7S,8D,JS,QS trump=H lead=1")
    async with seated(home, stage, size=size) as term:
        stage.move("attack 7S")
        await term.sees(say("YOUR MOVE"))
        term.press("1")
        await term.sees(say("{card} can't beat {other}.", card="6♣", other="7♠"))
        term.press("3")
        assert await stage.played() == "beat 7S 9S"


async def test_enter_beats_and_does_not_transfer(home, size):
    stage = Stage("hands=9S,JC,KD/8S,QD,6H/9H,7S,7D,JS trump=C lead=2", "transfer=on")
    words = "beat {cards}, transfer, or take"
    async with seated(home, stage, size=size) as term:
        stage.move("attack 9H")
        await term.sees(say(words, cards="9♥"), button("transfer {cards}", cards="9♠"))
        term.press(ENTER)
        assert await stage.played() == "beat 9H JC"


async def test_a_transfer_has_a_key_and_a_button_of_its_own(home, size):
    stage = Stage("hands=9S,KD/8S,QD,6H/9H,7S,7D,JS trump=C lead=2", "transfer=on")
    async with seated(home, stage, size=size) as term:
        stage.move("attack 9H")
        label = button("transfer {cards}", cards="9♠")
        await term.sees(say("transfer {cards} or take", cards="9♥"), f"►{label}◄")
        term.press("x")
        assert await stage.played() == "transfer 9S"


async def test_the_hand_is_sorted_by_suit_at_a_key_and_that_is_remembered(home, size):
    stage = Stage("hands=6D,7S,8D,6H/9S,10S trump=H lead=0")
    async with seated(home, stage, size=size) as term:
        await term.sees(say("YOUR MOVE"))
        term.press("o", "1")
        assert await stage.played() == "attack 7S"
    assert load(home).sort == "suit"
