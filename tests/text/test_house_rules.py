"""The house rules in words, typed, and in plain text."""

from dataclasses import replace
from itertools import product

import pytest

from p2p_durak.rules import CHOICES, Options, parse_card, parse_move, preset
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.plain import describe
from p2p_durak.ui.present.table import between_games
from p2p_durak.ui.text import house_rules, i18n
from p2p_durak.ui.text.explain import brief, explain
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Problem
from tests.present.player import Player
from tests.text.tables import PEOPLE, in_game, in_lobby
from tests.text.test_plain_table import at_table

POSITION = "hands=7S,8D,KC/7H,9S,6D/7C,8C,AC trump=H lead=0"
DEFENDING = in_game(POSITION, "attack 7S", "classic transfer=show")
SHOW = parse_move("show 7H")
OTHER = Terms("Kitchen", Options(transfer="show"), clock=30)


def test_every_option_is_in_one_group_with_words_for_each_value():
    grouped = [name for _, rules in house_rules.GROUPS for name in rules]
    assert sorted(grouped) == sorted(CHOICES)
    for name, values in CHOICES.items():
        assert set(house_rules.RULES[name].values) == set(values)
        notes = {house_rules.note(name, replace(OTHER.options, **{name: v})) for v in values}
        assert len(notes) == len(values)


def test_no_combination_is_explained_by_a_sentence_that_it_makes_untrue():
    untrue = {
        "at most six": lambda o: o.limit == "hand",
        "may still be thrown in": lambda o: o.after_take == "off",
        "transfer": lambda o: o.transfer == "off",
        "consent": lambda o: o.helpers == "none",
        "ix players": lambda o: o.deck < 36,
    }
    names = ("limit", "after_take", "transfer", "first_transfer", "helpers", "deck", "teams")
    for values in product(*(CHOICES[name] for name in names)):
        options = Options(**dict(zip(names, values, strict=True)))
        text = " ".join(explain(options))
        assert not [words for words, is_so in untrue.items() if is_so(options) and words in text]


def test_russian_has_the_players_words():
    i18n.use("ru")
    options = preset("perevodnoy").changed(["transfer=show", "later_lead=from-durak"])
    assert brief(options).startswith("Переводной")
    for text in (brief(options), " ".join(explain(options))):
        assert "проездным" in text and "из-под дурака" in text


@pytest.mark.parametrize("lang", i18n.LANGUAGES)
def test_a_show_is_typed_as_it_is_named_and_a_bare_trump_is_never_guessed(lang):
    i18n.use(lang)
    assert read_line(move_name(SHOW), DEFENDING).move == SHOW
    with pytest.raises(Problem) as problem:
        read_line("7♥", DEFENDING)
    for move in ("show 7H", "transfer 7H", "beat 7S 7H"):
        assert move_name(parse_move(move)) in i18n.tr(problem.value.text)


def test_the_table_in_words_has_the_shown_trump(tmp_path):
    view = in_game(POSITION, "attack 7S, show 7H", "classic transfer=show")
    listener = Player(tmp_path)
    listener.show(view, events.Moved(1, SHOW))
    assert "holds 7♥, shown once already" in describe.table(listener.body)[1]


def test_propose_still_suggests_a_card():
    assert read_line("propose 7s", DEFENDING) == commands.SuggestCard(parse_card("7S"))


def test_a_typed_proposal_amends_the_one_that_stands():
    view = in_lobby(proposal=OTHER)
    assert read_line("propose deck=52", view) == commands.Propose(
        Options(transfer="show", deck=52), 30
    )
    assert read_line("propose clock=off deck=32 classic", view) == commands.Propose(
        Options(deck=32), 0
    )
    for word in ("withdraw", "retirer", "отозвать"):
        assert read_line(word, view) == commands.Propose(Options(), 0)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("propose", "Propose what"),
        ("propose poker", "no rules called"),
        ("propose deck=33", "24, 32, 36, 52"),
        ("propose clock=-1", "in seconds"),
        ("withdraw", "Nothing has been proposed"),
    ],
)
def test_a_bad_proposal_says_why(line, why):
    with pytest.raises(Problem, match=why):
        read_line(line, in_lobby())


@pytest.fixture
def _settled(monkeypatch):
    monkeypatch.setattr(between_games, "TO_READ", 0)


@pytest.mark.usefixtures("_settled")
@at_table
async def test_plain_text_reads_the_changes_out_and_ready_agrees(table):
    seats = (PEOPLE[0], replace(PEOPLE[1], me=True, ready=False))
    table.sit(in_lobby(seats=seats, gathering=False))
    table.update(in_lobby(seats=seats, gathering=False, proposal=OTHER), events.Proposed(OTHER))
    told = await table.shows("Anna proposes")
    assert told.endswith("Transfer: no → also by showing; Time for a move: no limit → 30 s.")
    await table.shows("1) agree and play")
    assert await table.answers("", "Anna proposes") == told
    await table.answers("options", "transfer=show")
    table.type("ready")
    assert await table.sent.get() == commands.Ready(OTHER)
    await table.answers("redeal off", "You will keep five of a suit.")
    assert await table.sent.get() == commands.Habits(ask=True, redeal=False)
