"""What the keys and the mouse do at the table."""

from dataclasses import replace
from functools import partial

import pytest

from p2p_durak.rules import View, parse_card, parse_move
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Stage as Step
from p2p_durak.ui import screen
from p2p_durak.ui.present import offers
from p2p_durak.ui.present.start import at_table
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Problem, Text
from tests.present.staged import person
from tests.screen.staged import QUICK, Nearby, Stage, button, say, seated
from tests.screen.terminal import CTRL_C, DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, terminal

LEADING = "hands=7S,7D,9C,KD,8H/8S,10C,QD,6H/6C,8C,JS trump=H lead=0"
DEFENDING = "hands=9C,JC,KD,7H/8S,QD,6H/10C,7S,7D,JS trump=H lead=2"
HELPING = "hands=7D,9C,KD,8H/7S,6C,JS/8S,9S,10C,QD trump=H lead=1"


async def nothing_sent(term, stage):
    """Commands go in order, so a chat line that comes first shows that none came before it."""
    term.press("c", "done", ENTER)
    return await stage.command() == commands.SayText("done")


async def test_arrows_and_enter_lead_two_cards_then_stop(home, size):
    stage = Stage(LEADING)
    async with seated(home, stage, size=size) as term:
        term.press(UP, RIGHT)
        await term.sees("Enter " + say("play {cards}", cards="7♠ 7♦"), "✓")
        term.press(ENTER)
        assert await stage.played() == "attack 7S 7D"
        stage.move("take")
        await term.sees(f"►{button('no more')}◄", button("ask"))
        term.press(LEFT, LEFT, ENTER, LEFT, ENTER)
        assert await stage.command() == commands.AskHelpers()
        assert await stage.played() == "stop"


async def test_a_refused_move_says_why_and_the_turn_stays_open(home, size):
    stage = Stage(DEFENDING)
    async with seated(home, stage, size=size) as term:
        stage.move("attack 10C")
        await term.sees(say("YOUR MOVE"))
        term.press(LEFT, ENTER)
        await term.sees(say("{card} can't beat {other}.", card="9♣", other="10♣"))
        term.press(RIGHT, ENTER)
        assert await stage.played() == "beat 10C JC"


async def test_a_card_with_several_meanings_asks_which(home, size):
    stage = Stage(DEFENDING, "transfer=on")
    async with seated(home, stage, size=size) as term:
        stage.move("attack 7S 7D")
        await term.sees(say("YOUR MOVE"))
        term.press("4")
        beat, transfer = (move_name(parse_move(move)) for move in ("beat 7D 7H", "transfer 7H"))
        await term.sees(say("What shall {card} do?", card="7♥"), beat[1:], transfer[1:])
        term.press(RIGHT, RIGHT, ENTER)
        assert await stage.played() == "transfer 7H"


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ("4", "beat 10C 7H"),
        ("é", "beat 10C JC"),  # AZERTY's 2, without Shift
        ("t", "take"),
        ("T", "take"),
        ("е", "take"),  # the Russian letter on the T key
        (DOWN + ENTER, "take"),
        (":7h" + ENTER, "beat 10C 7H"),
        ("Жбью 10т, Вт" + ENTER, "beat 10C JC"),
    ],
)
async def test_every_way_to_make_a_move(home, keys, move):
    stage = Stage(DEFENDING)
    async with seated(home, stage) as term:
        stage.move("attack 10C")
        await term.sees("YOUR MOVE")
        term.press(keys)
        assert await stage.played() == move


async def test_the_mouse_plays_cards_and_presses_buttons(home):
    stage = Stage(DEFENDING)
    async with seated(home, stage) as term:
        stage.move("attack 7S 7D")
        await term.sees("YOUR MOVE")
        term.click(*term.find("K  "))
        assert await stage.played() == "beat 7D KD"
        await term.sees("beat 7♠ or take")
        term.click(*term.find("Take"))
        assert await stage.played() == "take"
        assert "\x1b[?1000h" in term.raw


async def test_a_pair_is_led_with_one_click(home, size):
    stage = Stage(LEADING)
    async with seated(home, stage, size=size) as term:
        term.click(*term.find("7♠ 7♦]"))
        assert await stage.played() == "attack 7S 7D"


async def test_passing_for_the_bout_has_a_key(home):
    stage = Stage(HELPING)
    async with seated(home, stage) as term:
        stage.move("attack 7S")
        await term.sees("[Done]")
        term.press("b")
        assert await stage.command() == commands.SayDone(0, 1)
        await term.sees("You will pass")


async def test_a_hand_that_a_bot_plays_has_no_cursor(home):
    client = Nearby(home)
    client.auto, client.stage = "easy", Stage(LEADING)
    async with terminal(partial(screen.run, client, QUICK, at_table(client.resume))) as term:
        await term.sees("Kitchen")
        term.press("1", ENTER)
        assert await nothing_sent(term, client.stage)


async def test_mouse_and_bell_can_be_switched_off(home):
    async with seated(home, Stage(LEADING), replace(QUICK, mouse=False, bell=False)) as term:
        await term.sees("YOUR MOVE")
        assert "\x1b[?1000h" not in term.raw
        assert "\a" not in term.raw


async def test_a_card_that_waits_for_consent_is_shown_and_can_be_taken_back(home, size):
    stage, throw = Stage(HELPING), parse_move("attack 7D")
    async with seated(home, stage, size=size) as term:
        stage.move("attack 7S")
        await term.sees(say("play {cards}", cards="7♦"))
        term.press("g", ENTER)
        assert await stage.command() == commands.SuggestCard(parse_card("7D"))
        assert await stage.command() == commands.Play(throw, 1, ahead=True)
        stage.tell(intents={0: (throw,)})
        await term.sees(say("You will throw in {cards} once you are let in.", cards="7♦"), "✓")
        for key in (ENTER, ESCAPE):
            term.press(key)
            assert await stage.command() == commands.TakeBack()


async def test_a_throw_in_and_done_can_be_typed_out_of_turn(home):
    stage = Stage(HELPING)
    async with seated(home, stage) as term:
        stage.move("attack 7S")
        await term.sees("play 7♦")
        term.press(":7d", ENTER, ":done", ENTER)
        assert await stage.command() == commands.Play(parse_move("attack 7D"), 1, ahead=True)
        assert await stage.command() == commands.SayDone(0, 1)


async def test_enter_never_rests_on_a_trump_to_throw_away(home):
    stage = Stage("hands=7H,KD/7S,6C/8S,9S,10C trump=H lead=1")
    async with seated(home, stage) as term:
        stage.move("attack 7S", "take", "pass")
        await term.sees("YOUR MOVE")
        term.press(ENTER)
        assert await stage.played() == "pass"


async def test_a_key_pressed_as_the_table_changes_plays_nothing(home, monkeypatch):
    monkeypatch.setattr(offers, "SETTLE", 3600)
    stage = Stage(DEFENDING)
    async with seated(home, stage) as term:
        stage.move("attack 10C")
        await term.sees("YOUR MOVE")
        term.press(ENTER, "1", "t")
        await term.sees("The table changed just then")
        assert await nothing_sent(term, stage)


async def test_a_key_pressed_twice_plays_once_and_a_paste_never(home):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        term.press("\x1b[200~3\r\x1b[201~", ENTER, ENTER)
        assert str((await stage.command()).move) == "attack 7S"
        assert await nothing_sent(term, stage)


async def test_chat_is_one_harmless_line(home):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        term.press("c", "t1 ", "\x1b[200~a\nb\u202ec\x1b[201~", LEFT, "é", ENTER)
        assert await stage.command() == commands.SayText("t1 a béc")


async def test_a_partner_s_hand_is_played_too(home):
    stage = Stage("hands=7S/8S,9S/KD,AC/6C trump=H lead=2")
    async with seated(home, stage) as term:
        views = {seat: View.of(stage.state, seat) for seat in (0, 2)}
        players = (person(0), person(1), person(2, played_by=0), person(3))
        stage.tell(own=(0, 2), views=views, players=players)
        await term.sees("YOUR MOVE for Chloé", "→ Anna", "play K♦", " you ")
        term.press(TAB)
        await term.loses("K  ")
        term.press(TAB, ENTER)
        assert await stage.played() == "attack KD"


async def test_the_cut_trick_is_armed_and_answered_and_the_dealer_chosen(home, size):
    stage = Stage("hands=7S/8S/KD/6C trump=H lead=1")
    async with seated(home, stage, size=size) as term:
        term.press("m")
        await term.pick(say("The cut trick"))
        await term.sees(say("Nobody"))
        term.press(DOWN, ENTER)
        assert await stage.command() == commands.ArmTrick(b"\2")
        stage.tell(stage=Step.CHOOSE, state=None, views={}, due=0)
        await term.sees(say("Your team lost. Which of you deals?"))
        term.press(RIGHT, ENTER)
        assert await stage.command() == commands.ChooseDealer(2)
        stage.tell(stage=Step.CUT, state=None, views={}, due=0, dealer=1)
        await term.sees(say("{name} offers you the deck. Will you cut?", name="Boris"))
        term.press(ENTER)
        assert await stage.command() == commands.AnswerCut(False)


@pytest.mark.parametrize("keys", ["q", CTRL_C, ":leave" + ENTER])
async def test_leaving_a_live_game_asks_first(home, keys):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        term.press(keys)
        await term.sees("you resign and are the durak")
        term.press(ENTER)
        assert await nothing_sent(term, stage)
        term.press(keys, RIGHT, ENTER)
        assert await stage.command() == commands.Leave()
        stage.tell(events.Closed())
        assert await term.exit_code() == 0
        assert term.restored


async def test_stepping_away_keeps_the_seat_and_resigning_keeps_the_table(home):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        term.press("m")
        await term.pick("Resign this game")
        term.press(RIGHT, ENTER, "q", LEFT, ENTER)
        assert await term.exit_code() == 0
        assert (stage.sent, stage.closed) == ([commands.Resign()], True)


async def test_the_keys_that_the_menu_shows_work_in_it(home):
    async with seated(home, Stage(LEADING)) as term:
        term.press("m", "i")
        await term.sees("Players and score", "►Close◄")
        term.press(ENTER, "m", "q")
        await term.sees("you resign and are the durak")


async def test_ctrl_c_twice_steps_away(home):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        term.press(CTRL_C, CTRL_C)
        assert await term.exit_code() == 0
        assert stage.sent == []


async def test_a_turn_is_seen_from_inside_a_dialog(home):
    stage = Stage(DEFENDING)
    async with seated(home, stage) as term:
        term.press("r")
        await term.sees("►Close◄")
        assert "YOUR MOVE" not in term.text
        stage.move("attack 10C")
        await term.sees("YOUR MOVE", "►Close◄")


async def test_the_terminal_is_restored_after_a_failure(home):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        stage.tell(events.Closed(Text("The disk is full."), failed=True))
        with pytest.raises(Problem, match="disk is full"):
            await term.exit_code()
        assert term.restored


async def test_the_terminal_is_restored_after_a_bug(home):
    stage = Stage(LEADING)
    async with seated(home, stage) as term:
        stage.tell(due=99)
        with pytest.raises(IndexError):
            await term.exit_code()
        assert term.restored
        assert stage.closed


async def test_the_hint_is_for_solo_play_and_readies_its_move(home):
    stage = Stage("hands=JC,KD/10C,7S trump=H lead=1")
    stage.port = None
    async with seated(home, stage) as term:
        stage.move("attack 10C")
        await term.sees("YOUR MOVE")
        term.press("h")
        await term.sees("Hint: beat 10♣ with J♣.")
        term.press(ENTER)
        assert await stage.played() == "beat 10C JC"
    async with seated(home, Stage(LEADING)) as term:
        term.press("m")
        await term.sees("Settings")
        assert "Hint" not in term.text
