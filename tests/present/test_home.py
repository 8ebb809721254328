"""The home page: the tables nearby, the look at one before joining, and the forms."""

from dataclasses import replace

import pytest

from p2p_durak.rules import PRESETS, Options
from p2p_durak.store import settings
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.present.start import at_home
from p2p_durak.ui.text import house_rules
from p2p_durak.ui.text.explain import explain
from tests.present.staged import listing, row, set_row, texts


@pytest.fixture
def anna(player):
    return player().begin(at_home)


def test_the_preview_has_only_what_is_unusual_and_the_rest_is_a_button_away(anna):
    kitchen = listing("Kitchen", options=Options(deck=52))
    anna.sight([kitchen])
    anna.choose(anna.body.tables[0].offer)
    shown = texts(anna.sheet.lines)
    assert "Boris" in shown and house_rules.note("deck", kitchen.terms.options) in shown
    assert explain(kitchen.terms.options)[0] not in shown
    anna.choose("rules")
    assert all(each in texts(anna.sheet.lines) for each in explain(kitchen.terms.options))
    anna.back()
    anna.choose("sit")
    assert anna.opened == [("join", kitchen)]


def test_a_private_table_is_marked_in_the_list_and_opened_from_the_form(anna):
    table = listing("Attic", players=())
    anna.sight([replace(table, terms=replace(table.terms, private=True))])
    (attic,) = anna.body.tables
    assert "private" in attic.state.text and "0/6" not in attic.state.text
    anna.choose("host")
    set_row(anna, "private", "private")
    anna.choose("go")
    assert anna.opened[0][1].private


def test_the_form_sets_a_match_and_the_grace_time(anna):
    anna.choose("host")
    set_row(anna, "caps", "to 3 caps")
    anna.choose("grace", 0)
    anna.choose("go")
    assert anna.opened == [("host", Terms("Anna's table", Options(), caps=3, grace=30), [])]


def test_a_smaller_deck_seats_fewer_bots_and_the_rules_are_remembered(anna):
    anna.choose("host")
    anna.choose("preset", list(PRESETS).index("podkidnoy"))
    set_row(anna, "bots", "5")
    anna.choose("house-rules")
    set_row(anna, "deck", "24")
    anna.back()
    assert row(anna.sheet, "bots").value == "3"
    anna.choose("go")
    options = PRESETS["podkidnoy"].changed(["deck=24"])
    assert anna.opened == [("host", Terms("Anna's table", options), ["normal"] * 3)]
    assert settings.load(anna.client.home).options == options


def test_a_settings_file_with_a_mistake_is_left_alone(anna):
    file = anna.client.home.settings_file
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("theme = purple\n")
    anna.choose("settings")
    set_row(anna, "mouse", "no")
    assert "was not saved" in texts(anna.sheet.lines) and "line 1" in texts(anna.sheet.lines)
    assert file.read_text() == "theme = purple\n"
