"""What the table shows."""

import re
import time
from dataclasses import replace

import pytest

from p2p_durak.rules import Suit, parse_card
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Delay, Outcome, Reason, Waiting, fingerprint
from p2p_durak.table.api.views import Stage as Step
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import card_name, rank_name, suit_mark
from p2p_durak.words import Names, Text
from tests.present.staged import NAMES, lobby, person
from tests.screen.staged import QUICK, Stage, button, say, seated
from tests.screen.terminal import DOWN, END, ENTER, ESCAPE, LEFT, RIGHT

FOUR = (
    "hands=7S,9C,10D,QS,AC,8H/6S,6D,7D,JC,KD/6C,8C,8S,JS/7C,9S,9D,QC,QD,AS "
    "trump=H stock=10C,10S,KC,QH lead=3"
)
THIRTY = [
    rank + suit for rank in ("7", "8", "9", "10", "J", "Q", "K", "A") for suit in "SHDC"
    if rank + suit not in ("7S", "8S")
]  # fmt: skip
SIX = f"hands={','.join(THIRTY)}/6S/6D/6C/7S/8S,6H trump=H lead=5"


def read_hand(term):
    """The cards below the banner, from the left, read off as a rank above a suit."""
    _, banner = term.find(say("YOUR MOVE"))
    rank = "|".join(rank_name(rank) for rank in range(6, 15))
    found = []
    for y in range(banner + 1, len(term.lines) - 2):
        for match in re.finditer(rf"(?<=[│║])({rank})(?![\w])", term.lines[y]):
            near = term.lines[y][match.end()] + term.lines[y + 1][match.start() :][:2]
            if suit := re.search("[♠♥♦♣]", near):
                found.append((match.start(), match[1] + suit[0]))
    return [card for _, card in sorted(found)]


def named(*cards):
    return [card_name(parse_card(card)) for card in cards]


async def test_the_table_shows_everyone_and_everything(home, size):
    stage = Stage(FOUR)
    async with seated(home, stage, size=size) as term:
        stage.move("attack 7C", "beat 7C 9C", "attack 9S")
        players = (
            person(0),
            person(1, present=False),
            person(2, level="hard", host="Eve"),
            person(3),
        )
        stage.tell(events.Said(3, "Дима", "<b>ну</b> {x}"), players=players, cap=(1,), proofs=21)
        await term.sees(
            say("{label}: {value}", label="Дима", value="<b>ну</b> {x}"), say("YOUR MOVE")
        )
        for text in (
            *NAMES[:4],
            "░░░░░ 5",
            "░░░░ 4",
            " A ",
            " B ",
            say("attacks"),
            say("defends"),
            say("may throw in"),
            say("offline"),
            say("{host}'s bot", host="Eve"),
            "▲" + say("cap"),
            say("stock {count}", count=4),
            say("beat {cards} or take", cards="9♠"),
        ):
            assert text in term.text
        assert re.search(rf"░│ +{named('QH')[0]} │", term.text), "the trump lies under the stock"
        assert read_hand(term) == named("7S", "10D", "QS", "AC", "8H")
        assert term.lines[0].endswith("✓ "), "the proofs have been checked"
        assert "╰*" in term.text, "the trump in hand is marked"
        assert re.search(r"│7 +╭─+╮.*\n.*│♣ +│9", term.text) or re.search(
            r"│7 ╭─+╮.*\n.*│♣ │9", term.text
        )
        assert term.raw.count("\a") == 1


async def test_six_players_and_thirty_cards_all_fit(home, size):
    stage = Stage(SIX)
    async with seated(home, stage, size=size) as term:
        stage.move("attack 8S")
        await term.sees(say("YOUR MOVE"))
        order = sorted(map(parse_card, THIRTY), key=lambda c: (c.suit is Suit.HEARTS, c))
        assert read_hand(term) == [card_name(card) for card in order]
        assert all(name in term.text for name in NAMES)
        for text in (
            "Enter " + say("play {cards}", cards="9♠"),
            "t " + say("take"),
            "? " + say("help"),
        ):
            assert text in "\n".join(term.lines[-2:])


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", ["talon 4", "À VOUS", "Ramasser", "D♥"]),
        ("ru", ["колода 4", "ВАШ ХОД", "Беру", "Д♥"]),
    ],
)
async def test_the_players_own_words(home, language, words):
    i18n.use(language)
    stage = Stage(FOUR)
    async with seated(home, stage) as term:
        stage.move("attack 7C")
        await term.sees(words[1])
        assert [word for word in words if word not in term.text] == []


async def test_the_shuffle_shows_each_seat_and_one_key_says_what_is_proved(home, size):
    stage = Stage(FOUR)
    async with seated(home, stage, size=size) as term:
        stage.tell(stage=Step.SHUFFLE, state=None, views={}, shuffled=(1, 2), due=3, proofs=2)
        await term.sees(say("shuffling and proving…"))
        assert re.search(rf"Chloé +✓ {say('shuffled, proof checked')}", term.text)
        assert re.search(rf"Дима +► {say('shuffling and proving…')}", term.text)
        term.press("v")
        await term.sees(say("What has been proved"))
        assert say("Shuffles checked: {names}.", names=Names(NAMES[1:3])) in term.text


async def test_who_is_awaited_and_why_and_the_choice_to_stop(home, size):
    stage = Stage(FOUR)
    async with seated(home, stage, size=size) as term:
        waiting = Waiting(3, Delay.UNREACHABLE, time.monotonic() + 3600, False, ())
        stage.tell(waiting=waiting)
        await term.sees(say("Waiting for {name}, who can't be reached", name="Дима"))
        assert button("stop waiting") not in term.text
        stage.tell(waiting=replace(waiting, may_abandon=True))
        await term.sees(f"[{button('stop waiting')}]")
        term.press("w")
        await term.sees(f"►{button('keep waiting')}◄")
        term.press(ENTER, "w", RIGHT, ENTER)
        assert await stage.command() == commands.KeepWaiting()
        assert await stage.command() == commands.VoteToStop()


async def test_the_clock_counts_down_by_itself(home):
    stage = Stage(FOUR)
    async with seated(home, stage) as term:
        stage.tell(deadline=time.monotonic() + 600)
        first = await term.until(lambda: re.search(r"\d+:\d\d", term.text))
        await term.loses(first[0])
        assert re.search(r" \d:\d\d", term.text)


async def test_the_result_the_score_and_the_next_game(home, size):
    stage = Stage(FOUR)
    async with seated(home, stage, size=size) as term:
        outcome = Outcome(Reason.CARDS, (1, 3), (2, 0), b"")
        seats = [person(seat, ready=False, played=3, duraks=seat % 2 * 2) for seat in range(4)]
        game = stage.view(outcome=outcome, stage=Step.OVER, due=None, players=tuple(seats)).game
        stage.tell(events.Ended(outcome), view=lobby(*seats, game=game))
        await term.sees(f"►{button('next game')}◄")
        assert say("The duraks are {names}.", names=Names(NAMES[1:4:2])) in term.text
        assert term.text.count(say("durak {lost} of {played}", lost=2, played=3)) == 2
        term.press(ENTER)
        assert await stage.command() == commands.Ready()
        stage.tell(view=lobby(replace(seats[0], ready=True), *seats[1:], game=game))
        await term.sees(say("Not ready yet: {names}", names=Names(NAMES[1:4])))
        assert "▲Boris" in term.text
        assert f"[{button('start without them')}]" in term.text


async def test_chat_outlasts_the_next_few_moves_and_the_full_log_has_everything(home):
    stage = Stage(FOUR)
    async with seated(home, stage) as term:
        stage.tell(events.Said(1, "Boris", "tea?"))
        stage.move("attack 7C", "beat 7C 9C", "attack 9S", "take", "pass")
        await term.sees("Boris may throw in")
        assert "Boris: tea?" in term.text
        assert "Дима passes." not in term.text
        term.press("l")
        await term.sees("Дима attacks with 7♣.", "Дима passes.")


async def test_a_cheat_is_named_and_fingerprints_can_be_read(home):
    stage = Stage(FOUR)
    async with seated(home, stage) as term:
        caught = events.Caught(1, b"\1", Text("Boris signed two different entries."))
        outcome = Outcome(Reason.CHEATED, (1,), (), b"")
        stage.tell(caught, events.Ended(outcome), outcome=outcome, stage=Step.OVER, due=None)
        await term.sees("Boris signed two different entries.", "proof of cheating")
        term.press("i")
        await term.sees("Players and score")
        assert all(fingerprint(bytes([seat])) in term.text for seat in range(4))


async def test_a_spectator_sees_no_hand_and_has_no_move(home):
    stage = Stage(FOUR)
    async with seated(home, stage) as term:
        stage.tell(seat=None, own=(), views={})
        await term.sees("you are watching")
        assert not re.search("[♠♦♣]", term.text)
        term.press("1tp", "c", "hello", ENTER)
        assert await stage.command() == commands.SayText("hello")


async def test_the_help_lists_every_key(home, size):
    async with seated(home, Stage(FOUR), size=size) as term:
        term.press("?")
        await term.sees(say("Help"))
        read = term.prose
        for _ in range(30):
            if say("Marks on the table") in term.text:
                break
            await term.changes(DOWN * 5)
            read += term.prose
        assert [
            key.cap for key in keys.KEYS if f"{key.cap} {say(key.help.template)[:30]}" not in read
        ] == []
        term.press(END, ESCAPE)
        await term.sees(say("stock {count}", count=4))


async def test_ascii_mode_draws_nothing_else(home):
    stage = Stage(FOUR, names=("Anna", "Boris", "Clara", "Dima"))
    async with seated(home, stage, replace(QUICK, ascii=True)) as term:
        stage.move("attack 7C")
        await term.sees("beat 7C or take")
        term.press("?")
        await term.sees("Help")
        assert term.raw.isascii()


async def test_without_colour_nothing_is_lost(home, monkeypatch):
    async def seen():
        stage = Stage(FOUR)
        async with seated(home, stage) as term:
            stage.move("attack 7C")
            await term.sees("YOUR MOVE")
            return term.text, term.raw, term.cell(*term.find("YOUR MOVE"))

    coloured, raw, _ = await seen()
    assert "38;2;" in raw
    monkeypatch.setenv("NO_COLOR", "1")
    text, raw, banner = await seen()
    assert text == coloured
    assert not re.search(r"\x1b\[[\d;]*\b[349]\d[\d;]*m", raw)
    assert banner.reverse
    assert re.search(r" 1 +▲2 +3 +4 +5 +6 ", text), "the cards are numbered"
    assert re.search(r"╔═+╗ +╭─+╮ ╭─+╮ +\n.*╭─+╮ ║9", text), "the playable ones are raised"


@pytest.mark.parametrize(("four_colour", "theme", "inks"), [(False, "dark", 2), (True, "light", 4)])
async def test_themes_and_four_colour_suits(home, four_colour, theme, inks):
    async with seated(
        home, Stage(FOUR), replace(QUICK, four_colour=four_colour, theme=theme)
    ) as term:
        assert len({term.cell(*term.find(suit_mark(suit))).fg for suit in Suit}) == inks
        assert (term.cell(0, 0).bg > "800000") == (theme == "light")


async def test_any_window_size_is_survived(home):
    stage = Stage(SIX)
    async with seated(home, stage) as term:
        stage.move("attack 8S")
        await term.sees("YOUR MOVE")
        for columns, rows in [
            (52, 18),
            (30, 8),
            (64, 21),
            (200, 19),
            (100, 30),
            (53, 50),
            (3, 2),
            (80, 24),
        ]:
            term.screen.resize(rows, columns)
            term.screen.reset()
            term.press(RIGHT, LEFT)
            await term.sees("YOUR MOVE" if columns >= 52 else "Ple")
            assert columns < 52 or "Enter play 9♠" in term.text


async def test_wide_names_keep_the_table_in_line(home):
    stage = Stage(FOUR, names=("Anna", "山田太郎" * 6, "e\u0301" * 20, "Dima"))
    async with seated(home, stage) as term:
        _, y = term.find("山田")
        corners = [
            [x for x in range(80) if term.cell(x, row).data in tuple(marks)]
            for row, marks in ((y, "╮╗"), (y + 3, "╯╝"))
        ]
        assert corners[0] == corners[1]
        assert len(corners[0]) == 3
