"""Strangers, the queue, knocks at a private table, and coming back to one."""

from dataclasses import replace

import pytest

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Outcome, Reason, fingerprint
from p2p_durak.words import Text
from tests.present.staged import Staged, lobby, person, row, texts

THEIRS = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=1"


@pytest.mark.parametrize(("third_is_new", "is_marked"), [(False, True), (True, False)])
def test_a_new_key_is_pointed_out_only_among_known_ones(player, third_is_new, is_marked):
    anna = player()
    anna.show(lobby(person(0), person(1, new_key=True), person(2, new_key=third_is_new)))
    assert ("new key" in anna.body.seats[1].notes.text) == is_marked


def test_the_lobby_counts_down_its_patience(player):
    anna = player()
    anna.show(lobby(person(0), person(1), patience_ends=anna.now + 600))
    assert anna.body.banner.line.text.endswith("10:00")
    assert anna.now < anna.presenter.wake_at() <= anna.now + 1
    anna.wait(1)
    assert anna.body.banner.line.text.endswith("9:59")


def test_a_later_knock_does_not_change_the_rows_that_are_being_read(player):
    anna, eve, fyodor = player(), person(4), person(5)
    view = Staged(anna, THEIRS).view()
    anna.show(replace(view, knocking=(eve,)), events.Knocked(eve.key, eve.name, True))
    assert anna.bells == 1
    anna.choose("door")
    rows = [each.id for each in anna.sheet.rows]
    anna.show(replace(view, knocking=(fyodor, eve)))
    assert [each.id for each in anna.sheet.rows] == rows
    assert fingerprint(eve.key) in row(anna.sheet, "admit 04").note
    assert anna.choose("admit 04") == [commands.AnswerKnock(eve.key)]


def test_after_resuming_the_warning_stays_and_the_move_is_not_yet_ours(player):
    anna = player()
    anna.warnings = (Text("You are back."),)
    table = Staged(anna, THEIRS)
    table.move("attack 6S", "beat 6S 8S", "pass")
    table.tell(*[events.DealerChosen(0)] * 20, catching_up=True)
    assert "Waiting to hear from the others" in anna.body.banner.line.text
    assert (anna.notice, anna.scene.place.alert) == ("You are back.", "")
    table.tell()
    assert (anna.notice, anna.scene.place.alert) == ("You are back.", "YOUR MOVE")
    anna.presenter.dismiss()
    assert not anna.notice


def test_a_returner_reads_what_happened_and_that_they_play_next(player):
    anna = player()
    table = Staged(anna, THEIRS)
    outcome = Outcome(Reason.ABANDONED, (), (), b"", (0,), (0,))
    table.tell(events.Ended(outcome), outcome=outcome, due=None)
    others = tuple(map(person, (1, 2, 3)))
    watching = table.view(id=b"next", number=2, seat=None, own=(), views={}, players=others)
    table.tell(events.Started(), view=replace(watching, queue=(person(0),)))
    assert "you have a seat in the next game" in anna.scene.place.title
    assert "The others stopped waiting while you were away. It counts as a loss" in anna.notice


def test_a_resigners_seat_says_so(player):
    anna = player()
    table = Staged(anna, THEIRS)
    table.tell(events.Asked(2))
    assert anna.body.seats[2].role.text.startswith("asks")
    table.tell(events.Resigned(2), players=(person(0), person(1), person(2, resigned=True)))
    shown = texts([anna.body.seats[2].role, anna.body.seats[2].standing])
    assert "resigned" in shown and "asks" not in shown
