"""The cards come first: how they lie, and what is kept out of their way."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest

from p2p_durak.rules import Card, Move, Pair, Verb, parse_card
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.phrases import PHRASES
from p2p_durak.table.api.views import fingerprint
from p2p_durak.ui.present.game import speech
from p2p_durak.ui.screen.kit.canvas import Canvas
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import card_name, plural, rank_name, suit_mark
from tests.present.staged import NAMES, lobby, person
from tests.screen.staged import QUICK, Stage, button, say, seated
from tests.screen.terminal import ESCAPE

PACK = [rank + suit for rank in ("6", "7", "8", "9", "10", "J", "Q", "K", "A") for suit in "SHDC"]
THREE = "hands=7S,9C,JD,QS,KC,AD/6S,7D,8D,JC/7C,8C,9S,JS trump=H stock=10C,10S,KH,QH lead=2"
LARGEST = (160, 50)


@pytest.fixture(params=i18n.LANGUAGES)
def _language(request):
    i18n.use(request.param)


in_each_language = pytest.mark.usefixtures("_language")


def digits_row(term):
    return next(y for y, line in enumerate(term.lines) if re.search(r"1[ ▲]+2[ ▲]+3 ", line))


def white_runs(term, y, start=0):
    """The stretches of a row that are not felt."""
    felt = term.cell(0, y).bg
    row = "".join(" " if term.cell(x, y).bg == felt else "x" for x in range(term.screen.columns))
    return [match.span() for match in re.finditer("x+", row) if match.start() >= start]


@in_each_language
async def test_the_proofs_are_one_mark_and_one_key(home):
    stage = Stage(THREE)
    async with seated(home, stage) as term:
        stage.tell(events.Started(), *map(events.Shuffled, range(3)), proofs=21)
        await term.until(lambda: term.lines[0].endswith("✓ "))
        shuffled = say("{name} shuffles: proof checked.", name="Boris")
        assert shuffled not in term.text
        assert "21" not in term.text
        assert f"v {say('proofs')}" not in term.text
        term.press("v")
        one, many = (
            f"This computer has checked {{n}} {w} in this game." for w in ("proof", "proofs")
        )
        await term.sees(plural(one, many, 21))
        term.press("q", "l")
        await term.sees(shuffled)


@in_each_language
async def test_the_waiting_room_has_the_whole_score_and_one_address(home):
    stage = Stage()
    stage.addresses = ("[fe80::1]:4747", "192.0.2.7:4747", "[2001:db8::7]:4747")
    score = {"played": 12, "duraks": 10, "ready": False}
    seats = (
        replace(person(0, **score), name="Anna-Maria Petrovna"),
        person(1, new_key=True, walk_outs_ever=2, **score),
        person(2, level="normal", host="Anna-Maria Petrovna", **score),
    )
    stage.tell(view=lobby(*seats))
    async with seated(home, stage) as term:
        assert term.text.count(say("durak {lost} of {played}", lost=10, played=12)) == 3
        assert plural("{n} walk-out", "{n} walk-outs", 2) in term.text
        assert re.findall(r"\S+:4747", term.text) == ["192.0.2.7:4747"]
        assert fingerprint(b"\1") not in term.text
        term.press("i")
        await term.sees(fingerprint(b"\1"), *stage.addresses)


@in_each_language
async def test_twelve_cards_lie_apart_and_ten_have_the_digit_of_their_place(home):
    stage = Stage(f"hands={','.join(PACK[8:20])}/6S/7C trump=H lead=2")
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees(say("YOUR MOVE"))
        y = digits_row(term)
        cards = white_runs(term, y - 3, start=18)
        assert len(cards) == 12
        under = [term.lines[y][left:right].strip(" ▲") for left, right in cards]
        assert under == [*"1234567890", "", ""]
        lit = [d for d in under[:10] if term.cell(term.lines[y].index(d), y).bold]
        assert lit == [*"3690"], "the clubs and the trumps"


@in_each_language
async def test_a_card_that_can_transfer_has_an_arrow_even_without_colour(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    stage = Stage(THREE, "transfer=on")
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees(say("YOUR MOVE"))
        y = digits_row(term)
        assert [m.start() for m in re.finditer("→", term.lines[y - 1])] == [
            term.lines[y].index("1")
        ]


def long_bout(stage, pairs):
    """Lays so many pairs, thrown by seats 1 and 2 in turn. The last is not beaten."""
    cards = [parse_card(card) for card in PACK]
    table = [Pair(cards[i], cards[18 + i] if i < pairs - 1 else None) for i in range(pairs)]
    stage.state = stage.state._replace(bout=stage.state.bout._replace(table=tuple(table)))
    for index, pair in enumerate(table):
        stage.tell(events.Moved(1 + index % 2, Move(Verb.ATTACK, (pair.attack,))))
    stage.tell(cap=(1,))
    return table


@in_each_language
@pytest.mark.parametrize("pairs", [7, 12, 18])
async def test_a_long_bout_can_be_read_in_a_small_window(home, pairs):
    stage = Stage(THREE)
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        table = long_bout(stage, pairs)
        await term.sees("▲" + say("cap"))
        _, banner = term.find(say("YOUR MOVE"))
        names, _, attacks, _, defences, _ = term.lines[banner - 7 : banner - 1]
        columns = white_runs(term, banner - 5)[-pairs:]
        for index, ((left, right), pair) in enumerate(zip(columns, table, strict=True)):
            assert names[left:right].startswith(NAMES[1 + index % 2][:3])
            assert attacks[left:right].strip("│ ") == card_name(pair.attack)
            beaten_by = "" if pair.defence is None else card_name(pair.defence)
            assert defences[left:right].strip("│ ") == beaten_by
        assert card_name(parse_card("QH")) in "".join(
            line[: columns[0][0]] for line in term.lines[banner - 7 : banner]
        ), "the trump stays in sight"


async def test_six_pairs_have_felt_between_them(home):
    stage = Stage(THREE)
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        long_bout(stage, 6)
        await term.sees("▲cap")
        pairs = white_runs(term, term.find("YOUR MOVE")[1] - 3, start=12)
        assert len(pairs) == 6
        assert all(after[0] - before[1] >= 2 for before, after in pairwise(pairs))


async def test_the_card_to_beat_is_shown_when_not_all_fit(home):
    stage = Stage(THREE)
    async with seated(home, stage, size=(52, 18)) as term:
        stage.move("attack 7C")
        table = [Pair(Card(i), Card(26 + i) if i < 25 else None) for i in range(26)]
        stage.state = stage.state._replace(bout=stage.state.bout._replace(table=tuple(table)))
        stage.tell()
        name = card_name(table[-1].attack)
        await term.until(lambda: re.search(f"YOUR MOVE · (beat {name}|you can only)", term.text))
        await term.until(lambda: name in "".join(term.lines[: term.find("YOUR MOVE")[1]]))


async def test_each_attack_names_its_thrower_unless_it_was_laid_unseen(home, size):
    def name_above(term, card):
        rank, sign = rank_name(card.rank), suit_mark(card.suit)
        for y in range(3, term.find(say("YOUR MOVE"))[1]):
            for match in re.finditer(f"│{rank}", term.lines[y]):
                x = match.start()
                if sign in term.lines[y][x : x + 3] + term.lines[y + 1][x : x + 3]:
                    return term.lines[y - 2][x : x + 6].strip()
        raise AssertionError(term.text)

    late = Stage(THREE)
    late.move("attack 7C", "beat 7C 9C")
    stage = Stage(THREE)
    stage.state = late.state
    async with seated(home, stage, size=size) as term:
        stage.move("attack 9S", "beat 9S QS", "pass", "attack 7D")
        await term.sees(say("beat {cards} or take", cards="7♦"))
        names = [name_above(term, parse_card(card)) for card in ("7C", "9S", "7D")]
        assert names == ["", "Chloé", "Boris"]


async def test_speech_is_shown_as_typed_under_the_speakers_plate(home, size):
    stage = Stage(THREE)
    async with seated(home, stage, size=size) as term:
        said = {0: "mine", 1: "<b>{x}</b> " + "long " * 50, 2: "ой"}
        stage.tell(*(events.Said(seat, NAMES[seat], text) for seat, text in said.items()))
        stage.tell(events.Said(None, "Eve", "psst"))
        await term.sees(say("{label}: {value}", label="Eve", value="psst"))
        for seat, text in said.items():
            y, plate = next(
                (y, match)
                for y, line in enumerate(term.lines)
                if (match := re.search(f"[╭╔] {NAMES[seat]} ", line))
            )
            assert term.lines[y + 3][plate.start() + 1] == "▲"
            assert text[:10] in term.lines[y + 4]
            assert term.cell(plate.start() + 1, y + 4).reverse, "the bubble meets its tail"
        assert term.text.count("psst") == 1, "a spectator has no plate"


async def test_speech_leaves_no_scrap_of_a_name(home):
    stage = Stage(THREE)
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees("YOUR MOVE")
        x = term.lines[5].index("Chloé")
        text = "a" * (x - term.lines[1].index("╭"))  # ends within the name
        stage.tell(events.Said(1, "Boris", text))
        await term.until(lambda: text in term.lines[5])
        assert "oé" not in term.lines[5]


async def test_speech_goes_by_itself(home, monkeypatch):
    monkeypatch.setattr(speech, "SECONDS", 0.4)
    stage = Stage(THREE)
    async with seated(home, stage) as term:
        stage.tell(events.Said(1, "Boris", "tea?"))
        await term.until(lambda: term.text.count("tea?") == 2)
        await term.until(lambda: term.text.count("tea?") == 1)
        assert "Boris: tea?" in term.text


@in_each_language
async def test_a_phrase_is_two_keys(home):
    stage = Stage(THREE)
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees(say("YOUR MOVE"))
        term.press("f")
        await term.sees(*(say(each.template) for each in PHRASES))
        for number, each in enumerate(PHRASES, 1):
            assert re.search(f"{re.escape(say(each.template))} +{number} ", term.text)
        term.press("9", "2", "f", ESCAPE)
        assert await stage.command() == commands.SayPhrase(1)
        await term.loses(say(PHRASES[0].template))
        assert len(stage.sent) == 1, "no digit played a card"


@in_each_language
async def test_a_large_window_has_large_cards_and_figures(home):
    stage = Stage(THREE)
    async with seated(home, stage, size=LARGEST) as term:
        y = digits_row(term)
        _, *cards = white_runs(term, y - 4)[:7]
        assert [right - left for left, right in cards] == [13] * 6
        faces = ["".join(line[a:b] for line in term.lines[y - 7 : y - 2]) for a, b in cards]
        seven, nine, *courts, ace = (re.sub("[│║ ]", "", face) for face in faces)
        assert (seven, nine, ace) == ("♠" * 7, "♣" * 9, "♦")
        assert len({re.sub("[♠♥♦♣]", "", court) for court in courts} - {""}) == 3


@pytest.mark.parametrize("window", [(80, 24), (120, 40), LARGEST])
@pytest.mark.parametrize("stock", ["", "stock=10C,QH"])
async def test_the_trump_has_one_tile(home, window, stock):
    stage = Stage(f"hands=7S,9C/6S,7D trump=H {stock} lead=0")
    async with seated(home, stage, size=window) as term:
        await term.sees("YOUR MOVE")
        assert term.text.count("♥") == 1


@in_each_language
@pytest.mark.parametrize(
    ("lead", "moves"), [(0, ()), (2, ("attack 7C",)), (0, ("attack 7S", "beat 7S 8S"))]
)
async def test_the_bar_is_one_row_of_at_most_seven_keys_however_wide(home, lead, moves):
    stage = Stage(f"hands=7S,7H,9C/8S,9S,JS/7C,8D,QD trump=H lead={lead}", "transfer=show")
    stage.move(*moves)
    stage.tell(view=replace(stage.view(), knocking=(person(4),)))
    async with seated(home, stage, size=(240, 24)) as term:
        await term.sees(f"[{button('door')}]")
        hints = re.split(" {2,}", term.lines[-1].strip())
        assert len(hints) <= 7 and hints[-2:] == [f"m {say('menu')}", f"? {say('help')}"]
        assert hints[0].startswith("←→") and hints[1].startswith("Enter")


@in_each_language
async def test_the_log_has_a_break_between_bouts(home):
    stage = Stage(THREE)
    async with seated(home, stage, size=(120, 40)) as term:
        stage.move("attack 7C", "take", "pass", "pass", "attack 6S")
        lead = say("{name} attacks with {cards}.", name="Boris", cards="6♠")
        await term.sees(lead)
        x, y = term.find(lead)
        breaks = [row for row in range(y) if term.lines[row][x:].startswith("─" * 20)]
        assert breaks == [1, y - 1]


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("depth", ["DEPTH_4_BIT", "DEPTH_8_BIT", "DEPTH_24_BIT"])
async def test_the_felt_is_green_and_nothing_is_written_in_its_own_ground(
    home, monkeypatch, depth, theme
):
    monkeypatch.setenv("PROMPT_TOOLKIT_COLOR_DEPTH", depth)
    stage = Stage(THREE)
    async with seated(home, stage, replace(QUICK, theme=theme)) as term:
        stage.move("attack 7C")
        await term.sees("YOUR MOVE")
        felt = term.cell(0, 8).bg
        red, green, blue = bytes.fromhex("00ff00" if felt == "green" else felt)
        assert green - max(red, blue) >= 40
        cells = [term.cell(x, y) for x in range(80) for y in range(24)]
        assert [cell for cell in cells if cell.data.strip() and cell.fg == cell.bg] == []


async def test_the_largest_cards_are_ascii_in_ascii_mode(home):
    stage = Stage(THREE, names=("Anna", "Boris", "Clara"))
    async with seated(home, stage, replace(QUICK, ascii=True), LARGEST) as term:
        stage.tell(events.Said(1, "Boris", "tea?"))
        await term.sees("tea?", "#m#m#")
        assert term.raw.isascii()


def test_a_countdown_bar_can_be_read_in_ascii():
    canvas = Canvas(2, 1, ascii_only=True)
    canvas.put(0, 0, "█░")
    assert canvas.fragments(0) == [("class:page", "#:")]
