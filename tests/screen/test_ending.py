"""The end of a game and of an evening, and skipping to it."""

from dataclasses import replace
from functools import partial

import pytest

from p2p_durak.rules import parse_card
from p2p_durak.table.api import events
from p2p_durak.ui import screen
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.results import ending
from p2p_durak.words import Text
from tests.screen.staged import QUICK, Nearby, Stage, say, seated
from tests.screen.terminal import ENTER, terminal

HEAP = "6S,7S,8S,10S,JS,QS,6D,7D,9D,10D,KD,AD,6C,7C,8C,10C,JC,7H,10H,QH"


@pytest.fixture(params=i18n.LANGUAGES)
def language(request):
    i18n.use(request.param)


def over(hands, *changes, **how):
    stage = Stage(f"hands={hands} trump=H lead=0", *changes)
    stage.end(**how)
    return stage


def ranks(*cards):
    return " ".join(i18n.rank_name(parse_card(card).rank) for card in cards)


async def test_six_seats_and_a_durak_with_a_heap(home, size):
    stage = over(f"-/-/-/{HEAP}/-/-", "teams=off", out=(4, 0, 5, 2, 1))
    async with seated(home, stage, size=size) as term:
        held = i18n.plural(
            "{name} is left with {n} card", "{name} is left with {n} cards", 20, name="Дима"
        )
        await term.sees(
            held, say("I collect them."), say("durak {lost} of {played}", lost=1, played=1)
        )
        places = ["1. Eve", "2. Anna", "3. Fyodor", "4. Chloé", "5. Boris", "▲  Дима"]
        rows = [term.find(place)[1] for place in places]
        assert rows == sorted(set(rows))
        if size == (80, 24):
            assert "♠ " + ranks("6S", "7S", "8S", "10S", "JS", "QS") in term.text
            assert "♥ " + ranks("7H", "10H", "QH") in term.text


@pytest.mark.parametrize("size", [(52, 18), (80, 24), (160, 50)])
async def test_a_few_cards_are_laid_out_face_up(home, size):
    async with seated(home, over("-/9C,AH"), size=size) as term:
        await term.sees("1. Anna", "durak 1 of 1", "♣", "♥")
        assert size == (52, 18) or "I was saving that ace!" in term.text


async def test_both_partners_win_and_the_losers_share_their_cards(home, language):
    async with seated(home, over("-/9C/-/10D,JS", out=(2, 0), caps=3), size=(160, 50)) as term:
        await term.sees(say("The cap suits me, really."), say("Order of going out"))
        assert sum(line.count(say("winner") + " ") for line in term.lines) == 2
        assert i18n.plural("{n} game running!", "{n} games running!", 3).split()[1] in term.text
        assert all(suit in term.text for suit in "♣♦♠")


async def test_the_evening_stays_on_the_terminal(home, language):
    stage = over("-/9C", caps=2)
    async with seated(home, stage) as term:
        await term.sees("1. Anna")
        stage.tell(events.Closed(), view=stage.last)
        assert await term.exit_code() == 0
    after = term.raw.rpartition("\x1b[?1049l")[2].replace("\u00a0", " ")
    rows = [line.split() for line in after.splitlines()]
    assert ["Anna", "2", "0", "0", "2"] in rows and ["Boris", "2", "2", "2", "0"] in rows
    assert say("The durak of the evening: {name}!", name="Boris") in after


async def test_the_evening_is_shown_over_the_home_page(home, language):
    client = Nearby(home)
    client.stage = stage = over("-/9C", caps=2)
    async with terminal(partial(screen.run, client, QUICK)) as term:
        term.press(ENTER, ENTER)
        await term.sees("1. Anna")
        stage.tell(events.Closed(), view=stage.last)
        await term.sees(say("The evening"), say("The durak of the evening: {name}!", name="Boris"))
        assert any(say("Player") in line and say("Escapes in a row") in line for line in term.lines)


async def test_epaulettes_are_pinned_on_the_durak_and_counted_for_the_evening(home, size):
    stage = Stage("hands=6S,6D/7C,8C,9C trump=H lead=0")
    async with seated(home, stage, size=size) as term:
        stage.move("attack 6S 6D", "take")
        anna, boris = (replace(person, played=1) for person in stage.view().game.players)
        view = stage.view(players=(anna, replace(boris, duraks=1, epaulettes=2)))
        stage.tell(events.Ended(view.game.outcome), view=view)
        await term.sees(say("I have been promoted!"))
        row = term.lines[term.find(" 6♠ ( o_O )" if "o_O" in term.text else "~~~")[1]]
        assert "6♠" in row and "6♦" in row
        stage.tell(events.Closed(), view=view)
        await term.exit_code()
        assert i18n.tr(Text("Epaulettes: {counts}.", counts="Boris 2")) in term.raw
    line = i18n.tr(Text("Epaulettes for {name}: {cards}!", name="Boris", cards="6♠ 6♦"))
    assert line in ending.lines(view.game)


async def test_the_duraks_cards_are_named_and_do_not_lie_where_the_hand_was(home, language):
    stage = Stage("hands=7S/9C,AD trump=H lead=0")
    async with seated(home, stage) as term:
        await term.sees(say("YOUR MOVE"))
        _, banner = term.find(say("YOUR MOVE"))
        assert "♠" in "".join(term.lines[banner + 1 : banner + 6])
        stage.state = Stage("hands=-/9C,AD trump=H lead=0").state
        stage.end()
        caption = i18n.plural(
            "{name} is left with {n} card", "{name} is left with {n} cards", 2, name="Boris"
        )
        await term.sees(caption)
        rows = [y for y, line in enumerate(term.lines) if set("♣♦") & set(line)]
        assert rows and term.find(caption)[1] < min(rows) <= max(rows) < banner


async def test_skipping_to_the_end_has_a_key(home):
    stage, skipped = Stage("hands=-/6S,7C/9S,8D trump=H lead=1"), []
    stage.port, stage.skip = None, skipped.append
    async with seated(home, stage) as term:
        await term.sees("Skip to the end")
        term.press("e")
        await term.loses("Skip to the end")
        assert skipped == [stage.view().game.id]
