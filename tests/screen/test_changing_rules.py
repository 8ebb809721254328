"""Proposing other rules between games, and agreeing to them."""

from dataclasses import replace

import pytest

from p2p_durak.rules import Options, preset
from p2p_durak.store import settings
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Outcome, Reason, Terms
from p2p_durak.table.api.views import Stage as Step
from p2p_durak.ui.present.table import between_games
from p2p_durak.ui.text import house_rules, i18n
from p2p_durak.ui.text.proposals import changes
from tests.screen.staged import Stage, button, lobby, person, say, seated
from tests.screen.terminal import DOWN, END, ENTER, ESCAPE, LEFT, RIGHT

IN_FORCE = Terms("Kitchen", Options())
OTHER = Terms("Kitchen", preset("perevodnoy"), clock=15)
LOST = Outcome(Reason.CARDS, (1,), (0,), b"")


@pytest.fixture(params=i18n.LANGUAGES)
def _language(request):
    i18n.use(request.param)


in_each_language = pytest.mark.usefixtures("_language")


class Ended(Stage):
    def __init__(self):
        super().__init__("hands=7S/8S,9D trump=H lead=0")

    def between(self, *told, ready=False, **facts):
        seats = person(0, ready=ready), person(1, ready=False)
        game = self.view(outcome=LOST, stage=Step.OVER, due=None, players=seats).game
        self.tell(*told, view=lobby(*seats, game=game, **facts))

    def is_offered(self, terms):
        self.between(events.Proposed(terms), gatherer=1, gathering=False, proposal=terms)


def shows_all(term, terms):
    return all(" ".join(line.split()) in term.prose for line in changes(IN_FORCE, terms))


@in_each_language
async def test_the_gatherer_proposes_from_the_ending_and_withdraws_from_the_lobby(home):
    stage = Ended()
    async with seated(home, stage) as term:
        stage.between(events.Ended(LOST))
        await term.sees(f"[{button('change rules')}]")
        term.press("k", RIGHT, RIGHT, DOWN, DOWN, RIGHT, DOWN, DOWN)
        await term.sees("► " + say("Propose these rules"), " → ")
        term.press(ENTER)
        assert await stage.command() == commands.Propose(OTHER.options, 15)
        assert settings.load(home).options == OTHER.options
        stage.between(events.Proposed(OTHER), ready=True, proposal=OTHER)
        await term.sees(say("Not ready yet: {names}", names="Boris"))
        assert shows_all(term, OTHER)
        term.press("k")
        await term.pick(say("Withdraw the proposal"))
        assert await stage.command() == commands.Propose(Options(), 0)


@in_each_language
@pytest.mark.parametrize("window", [(80, 24), (52, 18)])
async def test_every_change_is_seen_on_the_ending_and_in_the_lobby(home, window):
    stage = Ended()
    async with seated(home, stage, size=window) as term:
        stage.is_offered(OTHER)
        await term.sees(f"►{button('agree and play')}◄")
        assert shows_all(term, OTHER)
        assert button("change rules") not in term.text
        term.press(RIGHT, ENTER)
        await term.sees(say("Not ready yet: {names}", names=i18n.listed(["Anna", "Boris"])))
        assert shows_all(term, OTHER)
        term.press("n")
        assert await stage.command() == commands.Ready(OTHER)
        stage.is_offered(None)
        off = say("The proposal is off: the rules stay as they are.")
        await term.until(lambda: off in term.prose and " → " not in term.text)


async def test_a_key_just_after_a_proposal_does_not_agree_to_it(home, monkeypatch):
    stage = Ended()
    async with seated(home, stage) as term:
        monkeypatch.setattr(between_games, "TO_READ", 3600)
        stage.is_offered(OTHER)
        await term.sees("Agree and play")
        term.press(ENTER, "n", ":ready", ENTER, ":sit", ENTER)
        assert [await stage.command() for _ in range(4)] == [commands.Ready(None)] * 4


async def test_changes_that_do_not_fit_are_counted_and_a_key_lists_them(home):
    classic = Options().by_name()
    every = [
        f"{name}={next(value for value in rule.values if value != classic[name])}"
        for name, rule in house_rules.RULES.items()
    ]
    terms, stage = replace(IN_FORCE, options=Options().changed(every)), Ended()
    async with seated(home, stage, size=(52, 18)) as term:
        stage.is_offered(terms)
        await term.until(lambda: "more: press r" in term.prose)
        term.press("r", DOWN * 5)
        await term.sees("Cut trick: yes → no")
        term.press(END)
        await term.until(lambda: "dealer's left leads" in term.prose)


async def test_the_lobby_has_the_teams_and_seats_of_the_proposal(home):
    stage, seats = Stage(), [person(seat) for seat in range(4)]
    stage.tell(view=lobby(*seats))
    async with seated(home, stage) as term:
        await term.sees("two against two", "empty seat", "Add a bot")
        small = replace(IN_FORCE, options=Options(deck=24, teams="off"))
        stage.tell(events.Proposed(small), view=lobby(*seats, proposal=small))
        await term.sees("Deck: 36 → 24")
        assert not [s for s in ("two against", "empty seat", "Add a bot", "1 A ") if s in term.text]


async def test_a_deck_that_is_too_small_keeps_the_form_open(home):
    stage = Stage()
    stage.tell(view=lobby(*map(person, range(6))))
    async with seated(home, stage) as term:
        term.press("k", DOWN, ENTER, LEFT)
        await term.sees("‹ 32 ›")
        await term.changes(ESCAPE)
        term.press(DOWN * 3, ENTER, ENTER)
        await term.sees("► Propose these rules", "A deck of 32 is too small")
        assert not stage.sent


async def test_the_form_closes_when_a_game_begins_and_the_log_says_what_changed(home):
    stage = Ended()
    async with seated(home, stage) as term:
        stage.between()
        await term.sees("Change rules")
        term.press("k")
        await term.sees("House rules")
        stage.tell(events.Started(), events.Amended(replace(IN_FORCE, clock=30)))
        await term.sees("The rules have changed.", "YOUR MOVE")
        assert "30 s → no limit" in term.prose and "House rules" not in term.text
