"""What becomes of a move that is chosen or typed."""

import pytest

from p2p_durak.rules import parse_card, parse_move
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Play, SayDone
from p2p_durak.table.api.views import Outcome, Reason
from p2p_durak.words import Text
from tests.text.tables import LENGTH, PEOPLE, in_game

POSITION = "hands=7S,7D,KC/8S,9D,6H,7H/7C,8D,AC trump=H stock=9C,AH lead=0"
ATTACKED = "attack 7S"
HELPER_DUE = "attack 7S, beat 7S 8S, pass"
RESIGNED = Outcome(Reason.RESIGNED, (1,), (), b"")


def helper(played, length=LENGTH, **changes):
    return in_game(POSITION, played, seat=2, length=length, **changes)


def two_hands(played, length=LENGTH):
    views = {seat: in_game(POSITION, played, seat=seat).game.views[seat] for seat in (0, 2)}
    return in_game(POSITION, played, seat=0, own=(0, 2), views=views, length=length)


def play(text):
    return Play(parse_move(text), LENGTH, ahead=True)


@pytest.mark.parametrize("move", ["attack 7C", "attack AC", "attack 7D", "take"])
def test_a_typed_move_goes_to_the_table_which_says_if_it_cannot_be_made(player, move):
    bob = player()
    bob.show(helper(ATTACKED))
    assert bob.type(move) == [play(move)]


def test_a_card_that_must_wait_for_consent_says_so_and_can_be_taken_back(player):
    bob = player()
    bob.show(helper(ATTACKED))
    assert bob.choose("card 7C") == [play("attack 7C")]
    bob.show(helper(ATTACKED, intents={2: (parse_move("attack 7C"),)}))
    assert bob.notice == "You will throw in 7♣ once you are let in."
    assert bob.choose("card 7C") == [commands.TakeBack()]


def test_a_card_that_does_not_fit_gives_the_reason_of_the_rules(player):
    bob = player()
    bob.show(helper(HELPER_DUE))
    assert bob.choose("card AC") == [] and "rank" in bob.notice


def test_a_typed_pass_says_done_for_each_hand_in_turn(player):
    anna = player()
    anna.show(two_hands(ATTACKED))
    assert anna.type("pass") + anna.type("pass") == [SayDone(0, LENGTH), SayDone(2, LENGTH)]


def test_a_pass_for_the_bout_is_said_again_after_each_new_rank(player):
    bob = player()
    bob.show(helper(ATTACKED))
    assert bob.choose("pass-bout") == [SayDone(2, LENGTH)]
    assert bob.show(helper(ATTACKED, done=(2,))) == []
    assert bob.show(helper("attack 7S, beat 7S 8S", 41)) == [SayDone(2, 41)]


@pytest.mark.parametrize("ending", ["cancel", "transfer", "bout", "game"])
def test_a_pass_for_the_bout_lapses(player, ending):
    bob = player()
    bob.show(helper(ATTACKED, under="perevodnoy"))
    bob.choose("pass-bout")
    assert bob.notice == "You will pass for the rest of this bout."
    if ending == "cancel":
        bob.choose("take-back")
    elif ending == "transfer":
        bob.show(helper("attack 7S, transfer 7H", under="perevodnoy"))
    elif ending == "bout":
        bob.show(helper("attack 7S, take, pass, pass", under="perevodnoy"))
    else:
        bob.show(helper(ATTACKED, outcome=RESIGNED), events.Ended(RESIGNED))
    assert not bob.notice and "take-back" not in bob.ids()


def test_a_defender_has_nothing_to_pass_on(player):
    boris = player()
    boris.show(in_game(POSITION, ATTACKED))
    assert "take" in boris.ids() and not {"done", "pass-bout"} & set(boris.ids())


def test_a_move_is_sent_once_unless_it_is_refused(player):
    bob, view = player(), helper(HELPER_DUE)
    bob.show(view)
    assert bob.choose("card 7C") + bob.choose("card 7C") == [play("attack 7C")]
    bob.show(view, events.Refused(Text("No.")))
    assert bob.notice == "No." and bob.choose("card 7C") == [play("attack 7C")]


def test_a_choice_from_a_scene_that_has_gone_does_nothing(player):
    boris = player()
    boris.show(in_game(POSITION, ATTACKED))
    before = boris.scene.moment
    boris.show(in_game(POSITION, "attack 7S 7D", length=41))
    boris.wait(60)
    boris.presenter.choose("take", before, boris.now)
    assert boris.sent == [] and "did nothing" in boris.notice
    boris.presenter.choose("beat 7S 8S", before, boris.now)
    assert boris.sent == [Play(parse_move("beat 7S 8S"), 41, ahead=True)]


@pytest.mark.parametrize(("auto", "moves"), [(None, [SayDone(0, LENGTH)]), ("easy", [])])
def test_auto_pass_is_tried_once_and_never_for_a_bot(player, auto, moves):
    anna, view = player(auto=auto, auto_pass=True), in_game(POSITION, "attack KC, take")
    assert anna.show(view) == moves
    assert anna.show(view, events.Refused(Text("No."))) == []


def test_the_trick_is_remembered_until_this_player_offers_the_deck(player):
    bob, view = player(), helper(ATTACKED)
    bob.show(view)
    assert bob.type("trick Boris") == [commands.ArmTrick(PEOPLE[1].key)]
    bob.choose("trick")
    for dealer, victim in ((0, "Boris ✓"), (2, "Nobody ✓")):
        bob.show(view, events.DeckOffered(dealer, 1))
        assert victim in [row.label for row in bob.sheet.rows]


def test_a_hint_is_for_one_s_own_turn_in_solo_play(player):
    bob, alone = player(), player(solo=True)
    for each in (bob, alone):
        each.show(helper(HELPER_DUE))
    assert "hint" not in bob.ids()
    alone.choose("hint")
    assert alone.notice.startswith("Hint: ")
    alone.show(helper(ATTACKED))
    assert "hint" not in alone.ids() and not alone.body.hinted


def test_a_thrower_may_have_a_hint_while_the_defender_thinks(player):
    bob = player(solo=True)
    bob.show(helper(ATTACKED, under="podkidnoy"))
    bob.choose("hint")
    assert bob.body.hinted in ((parse_card("7C"),), ()) and bob.notice.startswith("Hint: ")


def test_a_line_that_is_too_long_is_refused_and_its_field_stays_open(player):
    bob = player()
    bob.show(helper(ATTACKED))
    bob.choose("say")
    assert bob.choose("say", "a" * 301) == [] and "too long" in bob.notice and bob.sheet
    assert bob.choose("type", "say " + "a" * 300) == [commands.SayText("a" * 300)]


def test_a_second_enter_that_was_meant_for_a_sheet_plays_no_card(player):
    bob = player(window=0)
    bob.show(helper(HELPER_DUE))
    bob.choose("say")
    bob.choose("say", "hi")
    assert bob.choose("card 7C", after=0.1) == []
    assert bob.choose("card 7C") == [play("attack 7C")]
