"""Showing a trump, the redeal, a bout with no cap, and the page on which they are chosen."""

from functools import partial

import pytest

from p2p_durak.rules import Options, parse_card
from p2p_durak.store import settings
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Stage as Step
from p2p_durak.ui import screen
from p2p_durak.ui.text import house_rules, i18n
from p2p_durak.ui.text.i18n import card_name, card_names, tr
from tests.screen.staged import QUICK, Nearby, Stage, button, say, seated
from tests.screen.terminal import DOWN, ENTER, RIGHT, terminal

SEVEN = parse_card("7H")
FIVE = tuple(map(parse_card, ("6S", "8S", "10S", "QS", "AS")))


@pytest.fixture(params=i18n.LANGUAGES)
def _language(request):
    i18n.use(request.param)


in_each_language = pytest.mark.usefixtures("_language")


def flat(text):
    return " ".join(text.split())


@in_each_language
async def test_a_trump_is_shown_by_its_key_and_stays_in_sight_for_the_bout(home):
    stage = Stage("hands=7H,9C,JD/8C,9S,JS/7C,8D,QD trump=H lead=2", "transfer=show")
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        attack = card_name(parse_card("7C"))
        await term.sees(say("beat {cards}, transfer, show, or take", cards=attack), "→!")
        assert f"[{button('show {cards}', cards=SEVEN)}]" in term.text
        term.press("z")
        assert await stage.played() == "show 7H"
        await term.sees(say("{name} transfers by showing {cards}.", name="Anna", cards=SEVEN))
        _, plate = term.find(" Anna ─")
        assert card_name(SEVEN) in term.lines[plate + 1][:17]


@pytest.mark.parametrize("window", [(80, 24), (52, 18)])
async def test_another_player_s_trump_is_on_their_plate_until_the_bout_ends(home, window):
    hands = "7C,8D,QD/7H,9C,JD/8C,9S,JS/6S/6D/6C"
    stage = Stage(f"hands={hands} trump=H lead=0", "transfer=show", "teams=off", "after_take=off")
    async with seated(home, stage, size=window) as term:
        stage.move("attack 7C", "show 7H")
        await term.until(lambda: "7♥" in "".join(term.lines[:4]))
        stage.move("take")
        await term.until(lambda: "7♥" not in "".join(term.lines[:4]))
        assert SEVEN in stage.state.hands[1].known


async def test_enter_on_the_trump_asks_and_then_only_beats(home):
    stage = Stage("hands=7H,9D/8C,9S,JS/7C,8D trump=H lead=2", "transfer=show")
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees("YOUR MOVE")
        term.press(ENTER)
        await term.sees("What shall 7♥ do?", "►Beat 7♣ with 7♥◄ [Transfer 7♥] [Show 7♥]")
        assert not stage.sent
        term.press(ENTER)
        assert await stage.played() == "beat 7C 7H"


@in_each_language
async def test_a_trump_may_be_shown_when_it_is_one_card_too_many_to_lay(home):
    stage = Stage("hands=7H,9D/8C/7C,8D trump=H lead=2", "transfer=show")
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees(say("beat {cards}, show your trump, or take", cards=parse_card("7C")))
        assert "→" not in "".join(term.lines[:-2])
        term.press(ENTER, RIGHT, ENTER)
        assert await stage.played() == "show 7H"


async def test_with_no_cap_a_dozen_pairs_are_played_and_can_be_read(home):
    attacks = ["6C", "6D", "7S", "7D", "8S", "8D", "9S", "9D", "10S", "10D", "JS", "JD"]
    defences = ["7C", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AH", "QS", "QD"]
    hands = f"{','.join(attacks)},AC/{','.join(defences)},KC"
    stage = Stage(f"hands={hands} trump=H lead=0", "limit=hand")
    async with seated(home, stage) as term:
        for attack, defence in zip(attacks, defences, strict=True):
            stage.move(f"attack {attack}", f"beat {attack} {defence}")
        await term.sees("Boris beats J♦ with Q♦")
        _, banner = term.find("YOUR MOVE")
        for row, cards in ((banner - 5, attacks), (banner - 3, defences)):
            names = [card_name(parse_card(card)) for card in cards]
            assert term.lines[row].replace("│", " ").split()[-12:] == names


@in_each_language
async def test_a_redeal_shows_the_five_cards(home):
    stage = Stage("hands=7H,9D/8C,9S trump=H lead=1", "redeal=five")
    claimed = events.Claimed(1, FIVE)
    view = stage.view(state=None, views={}, stage=Step.SHUFFLE)
    async with seated(home, stage) as term:
        stage.tell(claimed, view=view)
        line = "{name} shows five of a suit: {cards}. The cards are dealt again."
        await term.until(lambda: say(line, name="Boris", cards=card_names(FIVE)) in term.prose)
        assert any(row.count("♠") >= 5 and "│" in row for row in term.lines)
        term.press(":redeal off", ENTER)
        assert await stage.command() == commands.Habits(ask=True, redeal=False)
        assert settings.load(home).redeal is False


@in_each_language
async def test_the_page_has_every_rule_whole_in_the_smallest_window(home):
    async with terminal(partial(screen.run, Nearby(home), QUICK), (52, 18)) as term:
        term.press(ENTER, DOWN, DOWN, ENTER)
        options, seen = Options(), ""
        for name, rule in house_rules.RULES.items():
            values = list(rule.values)
            start = values.index(getattr(options, name))
            for value in values[start + 1 :] + values[: start + 1]:
                term.press(RIGHT)
                label = house_rules.value_label(name, value)
                await term.until(partial(has_row, term, tr(rule.label), label))
                note = house_rules.note(name, options.changed([f"{name}={value}"]))
                assert flat(note) in term.prose
                seen += term.text
            term.press(DOWN)
        assert all(tr(heading) in seen for heading, _ in house_rules.GROUPS)
        assert say("No effect: there are no transfers.") in seen


def has_row(term, label, value):
    return any(f"► {label} " in line and f"‹ {value} ›" in line for line in term.lines)
