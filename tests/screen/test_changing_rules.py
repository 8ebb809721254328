"""Where a proposal of other rules is drawn, and the keys that make and answer it."""

from dataclasses import replace

import pytest

from p2p_durak.rules import Options, preset
from p2p_durak.table.api import commands
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.text import house_rules, i18n
from p2p_durak.ui.text.proposals import changes
from tests.screen.staged import Stage, button, say, seated
from tests.screen.terminal import DOWN, END, ENTER, RIGHT

IN_FORCE = Terms("Kitchen", Options())
OTHER = Terms("Kitchen", preset("perevodnoy"), clock=15)
TWO = "hands=7S/8S,9D trump=H lead=0"


@pytest.fixture(params=i18n.LANGUAGES)
def _language(request):
    i18n.use(request.param)


in_each_language = pytest.mark.usefixtures("_language")


def shows_all(term, terms):
    return all(" ".join(line.split()) in term.prose for line in changes(IN_FORCE, terms))


@in_each_language
async def test_a_proposal_is_made_by_keys_from_the_ending(home):
    stage = Stage(TWO)
    async with seated(home, stage) as term:
        stage.between()
        await term.sees(button("next game"))
        term.press("k", RIGHT, RIGHT, DOWN, DOWN, RIGHT, DOWN, DOWN)
        await term.sees("► " + say("Propose these rules"), " → ")
        term.press(ENTER)
        assert await stage.command() == commands.Propose(OTHER.options, 15)


@in_each_language
@pytest.mark.parametrize("window", [(80, 24), (52, 18)])
async def test_every_change_is_seen_on_the_ending_and_in_the_lobby(home, window):
    stage = Stage(TWO)
    async with seated(home, stage, size=window) as term:
        stage.propose(OTHER)
        await term.sees(f"►{button('agree and play')}◄")
        assert shows_all(term, OTHER)
        assert button("change rules") not in term.text
        term.press(RIGHT, RIGHT, ENTER)
        await term.sees(say("Not ready yet: {names}", names=i18n.listed(["Anna", "Boris"])))
        assert shows_all(term, OTHER)
        term.press("n")
        assert await stage.command() == commands.Ready(OTHER)
        stage.propose(None)
        off = say("The proposal is off: the rules stay as they are.")
        await term.until(lambda: off in term.prose and " → " not in term.text)


async def test_changes_that_do_not_fit_are_counted_and_a_key_lists_them(home):
    classic = Options().by_name()
    every = [
        f"{name}={next(value for value in rule.values if value != classic[name])}"
        for name, rule in house_rules.RULES.items()
    ]
    terms, stage = replace(IN_FORCE, options=Options().changed(every)), Stage(TWO)
    async with seated(home, stage, size=(52, 18)) as term:
        stage.propose(terms)
        await term.until(lambda: "more: press r" in term.prose)
        term.press("r", DOWN * 5)
        await term.sees("Cut trick: yes → no")
        term.press(END)
        await term.until(lambda: "dealer's left leads" in term.prose)
