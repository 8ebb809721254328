"""Teams and presets are explained before the deal, and the new lessons teach their keys."""

from dataclasses import replace
from functools import partial

import pytest

from p2p_durak.rules import PRESETS, Options
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Person, Terms
from p2p_durak.ui import screen
from p2p_durak.ui.learn.lessons import LESSONS
from p2p_durak.ui.present.start import at_lessons
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.explain import PRESET_LABELS, PRESET_NOTES
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.ui.text.teams import in_next_game
from tests.present.staged import lobby
from tests.screen.staged import QUICK, Nearby, Stage, button, say, seated
from tests.screen.terminal import ENTER, RIGHT, UP, terminal
from tests.text.test_plain_table import Table

PEOPLE = tuple(Person(bytes([n]), name, me=n == 0) for n, name in enumerate("ABCDEF"))
# By the number of seats, in the order in which the table reaches them.
SAID = {
    "en": {
        3: "With one more player, it will be two against two.",
        4: "We play two against two: A and C; B and D.",
        5: "No teams: everyone plays for themselves.",
        6: "We play in three pairs: A and D; B and E; C and F.",
    },
    "fr": {
        3: "on jouera à deux contre deux.",
        4: "A et C; B et D.",
        5: "chacun pour soi.",
        6: "A et D; B et E; C et F.",
    },
    "ru": {
        3: "будем играть двое на двое.",
        4: "Играем двое на двое: A и C; B и D.",
        5: "каждый за себя.",
        6: "Играем тремя парами: A и D; B и E; C и F.",
    },
}


@pytest.fixture(params=i18n.LANGUAGES)
def lang(request):
    i18n.use(request.param)
    return request.param


def squeezed(text):
    return "".join(text.replace("│", " ").split())


async def reads(term, *texts):
    await term.until(lambda: all(squeezed(text) in squeezed(term.text) for text in texts))


async def test_the_lobby_says_who_plays_with_whom_as_people_come(home, lang):
    stage = Stage()
    stage.tell(view=lobby(*PEOPLE[:2]))
    async with seated(home, stage) as term:
        for count, words in SAID[lang].items():
            stage.tell(view=lobby(*PEOPLE[:count]))
            await reads(term, words)


async def test_plain_text_says_it_once_for_each_change(home, lang):
    table = Table(home)
    table.sit(lobby(*PEOPLE[:2]))
    for count, words in (*SAID[lang].items(), (2, SAID[lang][5])):
        table.update(lobby(*PEOPLE[:count]))
        table.update(lobby(*PEOPLE[:count]))
        await table.shows(words, words.replace(";", "\u00a0;"))
    assert sum(squeezed(SAID[lang][4]) in squeezed(line) for line in table.lines) == 1


def test_a_table_that_deals_once_it_is_full_names_its_teams_before_that():
    view = replace(lobby(*PEOPLE[:3]), terms=Terms("Kitchen", Options(), players=4))
    assert in_next_game(view) == "We play two against two: A and C; B and seat 4."
    threes = lobby(*PEOPLE, options=Options(teams="threes"))
    assert in_next_game(threes) == "We play three against three: A, C and E; B, D and F."
    assert in_next_game(lobby(*PEOPLE[:4], options=PRESETS["podkidnoy"])) == ""


def test_the_first_line_of_a_game_names_the_teams_that_really_sat_down():
    view = Stage("hands=6S/7S/8S/9S trump=H lead=0", names="ABCD").view()
    assert narrate(events.Started(), view) == f"Game 1 begins. {SAID['en'][4]}"


async def test_the_form_explains_every_preset_and_names_the_partner_among_bots(home, lang):
    client = Nearby(home)
    async with terminal(partial(screen.run, client, QUICK)) as term:
        await term.pick(say("Play against bots"))
        await term.pick(say("Bots"))
        term.press(RIGHT)
        await term.sees(say("{names} and {last}", names=say("you"), last=say("Lisa")))
        term.press(UP, UP)
        for name in PRESETS:
            await reads(term, f"‹ {tr(PRESET_LABELS[name])} ›")
            top, foot = term.find("╭─ " + say("Play against bots")), term.find(say("Match"))
            inside = (line[top[0] + 1 :].split("│")[0] for line in term.lines[foot[1] :])
            assert squeezed(tr(PRESET_NOTES[name])) in squeezed("".join(inside))
            term.press(RIGHT)
        term.press(RIGHT)
        await term.pick(say("Deal the cards"))
        _, terms, bots, _ = await client.calls.get()
        assert (terms.options, len(bots)) == (PRESETS["podkidnoy"], 3)


async def test_the_keys_that_the_coach_names_do_what_is_said(lang):
    consent, transfer = LESSONS[5:7]
    async with terminal(partial(screen.run, None, QUICK, at_lessons)) as term:
        await term.pick(tr(consent.title))
        await term.sees(say("YOUR MOVE"))
        term.press(ENTER)
        await reads(term, consent.throwing.worded(typed=False))
        term.press("a")
        await term.sees("10♦")
        term.press("s")
        await term.sees(button("next lesson"))
        term.press(ENTER)
        await reads(term, transfer.opening.worded(typed=False), say("YOUR MOVE"))
        term.press("x")
        await reads(term, transfer.throwing.worded(typed=False))
