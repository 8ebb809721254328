"""The controller that both interfaces use, with no interface on it."""

from dataclasses import fields
from types import SimpleNamespace

import pytest
from p2p_durak.ui.control.controller import Controller, Handled

from p2p_durak.rules import IllegalMove, parse_card, parse_move
from p2p_durak.store.home import Home
from p2p_durak.store.settings import Changes, Settings, load
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Habits, Play, SayDone
from p2p_durak.table.api.views import Outcome, Parting, Reason
from p2p_durak.ui.present.game.hints import find_hint
from p2p_durak.ui.present.preferences import Preferences
from p2p_durak.ui.text import i18n
from p2p_durak.words import Problem, Text
from tests.text.tables import LENGTH, PEOPLE, in_game, in_lobby

POSITION = "hands=7S,7D,KC/8S,9D,6H,7H/7C,8D,AC trump=H stock=9C,AH lead=0"
ATTACKED = "attack 7S"
HELPER_DUE = "attack 7S, beat 7S 8S, pass"
RESIGNED = Outcome(Reason.RESIGNED, (1,), (), b"")


class Rig:
    def __init__(self, folder, view, auto=None, solo=False, **settings):
        self.sent, self.warnings = [], []
        self.player = SimpleNamespace(
            home=Home(folder), name="Anna", habits=Habits(), auto=auto, pace=0
        )
        self.preferences = Preferences(
            Settings(**settings), "symbols", self.warnings.append, self.player
        )
        self.control = Controller(self.sent.append, self.preferences, solo=solo)
        self.control.follow([], view)

    def plays_at(self, view, *happened):
        """What the controller sends by itself after this update."""
        self.sent.clear()
        self.control.follow(happened, view)
        self.control.pass_unasked()
        return self.sent


def helper(played, length=LENGTH, **changes):
    return in_game(POSITION, played, seat=2, length=length, **changes)


def two_hands(played, length=LENGTH):
    views = {seat: in_game(POSITION, played, seat=seat).game.views[seat] for seat in (0, 2)}
    return in_game(POSITION, played, seat=0, own=(0, 2), views=views, length=length)


def play(text):
    return Play(parse_move(text), LENGTH, ahead=True)


@pytest.mark.parametrize(
    ("under", "played", "move", "handled"),
    [
        ("classic", ATTACKED, "attack 7C", Handled.QUEUED),
        ("perevodnoy", ATTACKED, "attack 7C", Handled.QUEUED),
        ("podkidnoy", ATTACKED, "attack 7C", Handled.DONE),
        ("classic", ATTACKED, "attack AC", Handled.DONE),  # does not fit
        ("classic", ATTACKED, "attack 7D", Handled.DONE),  # is not held
        ("classic", ATTACKED, "take", Handled.DONE),
        ("classic", HELPER_DUE, "attack 7C", Handled.DONE),
    ],
)
def test_every_move_goes_to_the_table_and_some_will_wait(tmp_path, under, played, move, handled):
    rig = Rig(tmp_path, helper(played, under=under))
    assert rig.control.submit(play(move)) is handled
    assert rig.sent == [play(move)]


def test_a_typed_pass_says_done_for_each_hand_in_turn(tmp_path):
    rig = Rig(tmp_path, two_hands(ATTACKED))
    rig.control.submit(play("pass"))
    rig.control.submit(play("pass"))
    assert rig.sent == [SayDone(0, LENGTH), SayDone(2, LENGTH)]


def test_a_pass_for_the_bout_is_said_again_after_each_new_rank(tmp_path):
    rig = Rig(tmp_path, helper(ATTACKED))
    rig.control.pass_bout()
    assert rig.plays_at(helper(ATTACKED, done=(2,))) == []
    assert rig.plays_at(helper("attack 7S, beat 7S 8S", 41)) == [SayDone(2, 41)]


@pytest.mark.parametrize("ending", ["cancel", "transfer", "bout", "game"])
def test_a_pass_for_the_bout_lapses(tmp_path, ending):
    control = Rig(tmp_path, helper(ATTACKED, under="perevodnoy")).control
    control.pass_bout()
    assert control.passing_bout == {2}
    if ending == "cancel":
        control.take_back()
    elif ending == "transfer":
        control.follow([], helper("attack 7S, transfer 7H", under="perevodnoy"))
    elif ending == "bout":
        control.follow([], helper("attack 7S, take, pass, pass", under="perevodnoy"))
    else:
        control.follow([events.Ended(RESIGNED)], helper(ATTACKED, outcome=RESIGNED))
    assert not control.passing_bout


def test_a_defender_has_nothing_to_pass_on(tmp_path):
    with pytest.raises(Problem, match="nothing to pass on"):
        Rig(tmp_path, in_game(POSITION, ATTACKED)).control.pass_bout()


def test_a_move_is_sent_once_unless_it_is_refused(tmp_path):
    view = helper(HELPER_DUE)
    rig, own, move = Rig(tmp_path, view), view.game.my_turn, parse_move("attack 7C")
    with pytest.raises(IllegalMove):
        rig.control.play(own, parse_move("attack AC"))
    rig.control.play(own, move)
    rig.control.play(own, move)
    assert rig.sent == [play("attack 7C")]
    rig.control.follow([events.Refused(Text("No."))], view)
    rig.control.play(own, move)
    assert rig.sent == [play("attack 7C")] * 2


@pytest.mark.parametrize(("auto", "moves"), [(None, [SayDone(0, LENGTH)]), ("easy", [])])
def test_auto_pass_is_tried_once_and_never_for_a_bot(tmp_path, auto, moves):
    view = in_game(POSITION, "attack KC, take")
    rig = Rig(tmp_path, view, auto=auto, auto_pass=True)
    assert rig.plays_at(view) == moves
    assert rig.plays_at(view, events.Refused(Text("No."))) == []


@pytest.mark.parametrize("command", [commands.Leave(), commands.Resign()])
def test_what_could_cost_the_game_is_sent_only_once_confirmed(tmp_path, command):
    view = helper(ATTACKED)
    rig = Rig(tmp_path, view)
    for withdraw in (rig.control.decline, lambda: rig.control.follow([events.Started()], view)):
        assert rig.control.submit(command) is Handled.UNCONFIRMED
        withdraw()
        rig.control.confirm()
        assert (rig.sent, rig.control.leaving) == ([], False)
    rig.control.submit(command)
    rig.control.confirm()
    assert (rig.sent, rig.control.leaving) == ([command], command == commands.Leave())


def test_leaving_asks_again_if_it_has_stopped_being_free(tmp_path):
    rig = Rig(tmp_path, in_game(POSITION, seat=1, parting=Parting.GIVES_UP))
    assert rig.control.submit(commands.Leave()) is Handled.UNCONFIRMED
    rig.control.follow([], in_game(POSITION, ATTACKED, parting=Parting.RESIGNS))
    assert (rig.control.confirm(), rig.sent) == (Handled.UNCONFIRMED, [])
    assert (rig.control.confirm(), rig.sent) == (Handled.DONE, [commands.Leave()])


def test_a_player_who_is_out_is_asked_while_the_game_needs_their_machine(tmp_path):
    view = in_game("hands=7S/8S/- trump=H lead=0", seat=2, parting=Parting.RESIGNS)
    assert Rig(tmp_path, view).control.submit(commands.Leave()) is Handled.UNCONFIRMED


def test_leaving_a_lobby_needs_no_confirmation(tmp_path):
    rig = Rig(tmp_path, in_lobby())
    assert rig.control.submit(commands.Leave()) is Handled.DONE
    assert (rig.sent, rig.control.unconfirmed) == ([commands.Leave()], None)


def test_the_trick_is_remembered_until_this_player_offers_the_deck(tmp_path):
    view = helper(ATTACKED)
    control = Rig(tmp_path, view).control
    control.submit(commands.ArmTrick(PEOPLE[1].key))
    control.follow([events.DeckOffered(0, 1)], view)
    assert control.victim == PEOPLE[1].key
    control.follow([events.DeckOffered(2, 1)], view)
    assert control.victim is None


def test_a_change_of_habit_reaches_the_table_the_client_and_the_file(tmp_path):
    rig = Rig(tmp_path, in_lobby())
    rig.control.prefer({"theme": "light"})
    rig.control.submit(Habits(swap=False))
    assert rig.sent == [rig.player.habits] == [Habits(swap=False, ask=True)]
    assert load(rig.player.home) == rig.preferences.settings == Settings(theme="light", swap=False)


def test_a_change_holds_even_if_it_cannot_be_saved(tmp_path):
    rig = Rig(tmp_path, in_lobby())
    rig.player.home.settings_file.write_text("theme = purple\n")
    rig.preferences.change({"name": "Аня", "pace": 2.0, "lang": "ru", "ascii": True})
    assert (rig.player.name, rig.player.pace) == ("Аня", 2.0)
    assert i18n.card_name(parse_card("QS")) == "Дп"
    assert ["was not saved" in str(warning) for warning in rig.warnings] == [True]


def test_every_setting_can_be_changed():
    assert Changes.__annotations__ == {field.name: field.type for field in fields(Settings)}


def test_a_hint_is_for_one_s_own_turn_in_solo_play(tmp_path):
    view = helper(HELPER_DUE)
    with pytest.raises(Problem, match="solo play only"):
        Rig(tmp_path, view).control.position_for_hint()
    control = Rig(tmp_path, view, solo=True).control
    hint = find_hint(control.position_for_hint())
    assert hint.move in view.game.my_turn.legal and control.still_applies(hint)
    control.follow([], helper(ATTACKED))
    assert not control.still_applies(hint)
    with pytest.raises(Problem, match="not your turn"):
        control.position_for_hint()


def test_a_thrower_may_have_a_hint_while_the_defender_thinks(tmp_path):
    control = Rig(tmp_path, helper(ATTACKED, under="podkidnoy"), solo=True).control
    hint = find_hint(control.position_for_hint())
    assert hint.move in (parse_move("attack 7C"), None) and control.still_applies(hint)
