"""Settings that are changed during a run, and the name that a first run asks for."""

from dataclasses import fields

import pytest

from p2p_durak.rules import parse_card
from p2p_durak.store.settings import Changes, Settings, load
from p2p_durak.table.api.commands import Habits
from p2p_durak.ui.present import start
from p2p_durak.ui.text import i18n
from tests.text.tables import in_lobby


def test_a_change_of_habit_reaches_the_table_the_client_and_the_file(player):
    anna = player()
    anna.show(in_lobby())
    anna.context.preferences.change({"theme": "light"})
    assert anna.type("swap off") == [anna.client.habits] == [Habits(swap=False, ask=True)]
    assert load(anna.client.home) == Settings(theme="light", swap=False)


def test_a_change_holds_even_if_it_cannot_be_saved(player):
    anna = player()
    anna.show(in_lobby())
    anna.client.home.path.mkdir(exist_ok=True)
    anna.client.home.settings_file.write_text("theme = purple\n")
    anna.context.preferences.change({"name": "Аня", "pace": 2.0, "lang": "ru", "ascii": True})
    assert (anna.client.name, anna.client.pace) == ("Аня", 2.0)
    assert i18n.card_name(parse_card("QS")) == "Дп"
    assert "не сохран" in anna.sheet.lines[0].text


def test_every_setting_can_be_changed():
    assert Changes.__annotations__ == {field.name: field.type for field in fields(Settings)}


@pytest.mark.parametrize(("typed", "name"), [("Аня", "Аня"), ("", "Anna"), (None, "Anna")])
def test_a_first_run_asks_for_a_name_once_whatever_the_answer(player, typed, name):
    first = player().begin(start.named_first(start.at_home))
    assert first.sheet.title == "What is your name?"
    first.back() if typed is None else first.choose(first.sheet.typing.id, typed)
    assert (first.sheet, first.body.name) == (None, name)
    second = player(name=load(first.client.home).name).begin(start.named_first(start.at_home))
    assert second.sheet is None


def test_a_table_that_the_command_names_is_joined_only_under_the_new_name(player):
    anna, names = player(), []
    anna.begin(start.named_first(start.at_table(lambda: names.append(anna.client.name))))
    assert (anna.sheet.title, names) == ("What is your name?", [])
    anna.choose(anna.sheet.typing.id, "Аня")
    assert names == ["Аня"] and not anna.has_exited
