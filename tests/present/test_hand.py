"""What a hand is offered, and what is done for it unasked."""

import pytest

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Outcome, Parting, Reason, Stage
from p2p_durak.words import Text
from tests.present.staged import Staged, set_row, texts

LEADING = "hands=7S,7D,9C,KD,8H/8S,10C,QD,6H/6C,8C,JS trump=H lead=0"
HELPING = "hands=7D,9C,KD,8H/7S,6C,JS/8S,9S,10C,QD trump=H lead=1"
NOTHING_FITS = ("attack 6C", "beat 6C 10C", "pass")


def passing_for_the_bout(anna):
    table = Staged(anna, HELPING)
    table.move("attack 7S")
    assert anna.choose("pass-bout") == [commands.SayDone(0, 1)]
    assert "You will pass" in anna.notice
    return table


def test_nothing_is_left_waiting_once_the_game_is_over(player):
    anna, outcome = player(window=0), Outcome(Reason.RESIGNED, (1,), (), b"")
    table = passing_for_the_bout(anna)
    table.tell(events.Ended(outcome), outcome=outcome, stage=Stage.OVER, due=None)
    assert not anna.notice


def test_a_standing_pass_that_is_refused_is_not_sent_again(player):
    anna = player(window=0)
    passing_for_the_bout(anna).tell(events.Refused(Text("You are leaving the table.")))
    assert anna.notice == "You are leaving the table."
    anna.wait(60)
    assert len(anna.sent) == 1


def test_passing_for_the_bout_holds_whatever_comes_but_not_into_the_next(player):
    anna = player(window=0)
    table = passing_for_the_bout(anna)
    table.move("beat 7S 9S", "pass")
    assert len(anna.sent) > 1
    table.move("pass")
    assert "Chloé is about to attack" in anna.body.banner.line.text and not anna.notice


@pytest.mark.parametrize("auto_pass", [False, True])
def test_passing_when_nothing_fits_is_opt_in_and_neither_rings_nor_calls(player, auto_pass):
    anna = player(window=0, auto_pass=auto_pass)
    Staged(anna, HELPING).move(*NOTHING_FITS)
    assert bool(anna.sent) == auto_pass
    assert bool(anna.bells) == ("YOUR MOVE" in anna.body.banner.line.text) != auto_pass


def test_switching_auto_pass_on_answers_the_turn_that_is_open(player):
    anna = player(window=0)
    table = Staged(anna, HELPING)
    table.move(*NOTHING_FITS)
    anna.choose("settings")
    set_row(anna, "auto_pass", "yes")
    assert anna.sent == [commands.SayDone(0, table.length)]


def test_the_trick_that_was_typed_is_ticked(player):
    anna = player()
    Staged(anna, LEADING)
    assert anna.type("trick Boris") == [commands.ArmTrick(b"\1")]
    anna.choose("trick")
    assert [each.label for each in anna.sheet.rows] == ["Boris ✓", "Chloé", "Nobody"]


@pytest.mark.parametrize(
    ("parting", "words", "answer", "trust"),
    [
        (Parting.GIVES_UP, "costs you nothing", "Leave", False),
        (Parting.HANDS_OVER, "your partner plays", "Leave", False),
        (Parting.MAY_TRUST, "could look at it", "Trust the bot", True),
        (Parting.MAY_TRUST, "could look at it", "Resign", False),
    ],
)
def test_giving_the_hand_up_says_what_it_costs(player, parting, words, answer, trust):
    anna = player()
    Staged(anna, LEADING).tell(parting=parting)
    anna.choose("leave")
    assert words in texts(anna.sheet.lines)
    (chosen,) = (each.id for each in anna.sheet.buttons if each.label == answer)
    assert anna.choose(chosen) == [commands.Leave(trust)]
