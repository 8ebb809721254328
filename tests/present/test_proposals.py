"""Proposing other rules between games, and agreeing to them."""

from dataclasses import replace

import pytest

from p2p_durak.rules import Options, preset
from p2p_durak.store import settings
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.text.proposals import changes
from tests.present.staged import Staged, lobby, person, row, set_row, texts

IN_FORCE = Terms("Kitchen", Options())
OTHER = Terms("Kitchen", preset("perevodnoy"), clock=15)


@pytest.fixture
def anna(player):
    return player()


@pytest.fixture
def table(anna):
    return Staged(anna, "hands=7S/8S,9D trump=H lead=0")


def test_the_gatherer_proposes_from_the_ending_and_withdraws_from_the_lobby(anna, table):
    table.between()
    anna.choose("propose")
    set_row(anna, "preset", "Perevodnoy")
    set_row(anna, "clock", "15 s")
    assert " → " in row(anna.sheet, "go").note
    assert anna.choose("go") == [commands.Propose(OTHER.options, 15)]
    assert settings.load(anna.client.home).options == OTHER.options
    table.between(events.Proposed(OTHER), ready=True, proposal=OTHER)
    assert anna.body.banner.line.text == "Not ready yet: Boris"
    assert anna.body.proposal.changes == tuple(changes(IN_FORCE, OTHER))
    anna.choose("propose")
    assert anna.choose("withdraw") == [commands.Propose(Options(), 0)]


def test_a_guest_agrees_or_declines_and_is_told_when_it_is_off(anna, table):
    table.propose(OTHER)
    assert anna.scene.offer("propose") is None
    assert anna.choose("keep-rules") == [commands.KeepRules()]
    assert anna.choose("ready") == [commands.Ready(OTHER)]
    table.propose(None)
    assert anna.notice == "The proposal is off: the rules stay as they are."
    assert anna.body.proposal is None


def test_nothing_done_just_after_a_proposal_agrees_to_it(anna, table):
    table.between()
    anna.wait(60)
    table.propose(OTHER)
    assert anna.choose("ready", after=0.5) == anna.type("ready") == anna.type("sit") == []
    assert "have just changed" in anna.notice
    assert anna.choose("ready", after=0.5) == [commands.Ready(OTHER)]


def test_the_lobby_has_the_teams_and_seats_of_the_proposal(anna):
    seats = [person(seat) for seat in range(4)]
    anna.show(lobby(*seats))
    assert "two against two" in texts(anna.body.footnotes)
    assert anna.body.capacity == 6 and "add-bot" in anna.ids()
    small = replace(IN_FORCE, options=Options(deck=24, teams="off"))
    anna.show(lobby(*seats, proposal=small), events.Proposed(small))
    assert "Deck: 36 → 24" in anna.body.proposal.changes
    assert not anna.body.footnotes and not any(seat.team for seat in anna.body.seats)
    assert anna.body.capacity == 4 and "add-bot" not in anna.ids()


def test_a_deck_that_is_too_small_keeps_the_form_open(anna):
    anna.show(lobby(*map(person, range(6))))
    anna.choose("propose")
    anna.choose("house-rules")
    set_row(anna, "deck", "32")
    anna.back()
    assert anna.choose("go") == []
    assert anna.sheet.id == "propose" and "A deck of 32 is too small" in anna.notice


def test_the_form_closes_when_a_game_begins_and_the_log_says_what_changed(anna, table):
    table.between()
    anna.choose("propose")
    anna.choose("house-rules")
    table.tell(events.Started(), events.Amended(replace(IN_FORCE, clock=30)))
    assert anna.sheet is None
    log = " ".join(texts(anna.body.log).split())
    assert "The rules have changed." in log and "30 s → no limit" in log
