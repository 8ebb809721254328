"""Terminals that send more than keys, lack characters, or measure them in their own way."""

from types import SimpleNamespace

import pyte
import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.utils import get_cwidth
from wcwidth import wcswidth

from p2p_durak.table.api import commands, events
from p2p_durak.ui.screen.kit import escapes
from p2p_durak.ui.text import glyphs, i18n
from p2p_durak.ui.text.results.columns import columns, grid
from p2p_durak.words import Text
from tests.screen.staged import Stage, seated
from tests.screen.terminal import ENTER

LEADING = "hands=7S,7D,9C,KD,8H/8S,10C,QD,6H trump=H lead=0"
UNKNOWN = {
    "focus": "\x1b[I\x1b[O",
    "kitty": "\x1b[49;5u\x1b[57441;2:3u",
    "attributes": "\x1b[?62;1;4c\x1b[>1;10;0c\x1b[?2026;2$y",
    "colour": "\x1b]11;rgb:1c1c/1c1c/1c1c\x1b\\\x1b]10;rgb:1/2/3\a",
    "version": "\x1bP>|tmux 3.3\x1b\\\x1b_Gi=1;OK\x1b\\",
    "keypad": "\x1bOq\x1bO2q",
    "alt": "\x1b1\x1bq\x1bй\x1b\r\x1b\x7f\x1b[1;3C\x1b\x1b[C",
    "no mouse": "\x1b[1m\x1b[<1;2M\x1b[M~11",
}
ODD_NAMES = [
    "Bo 🇫🇷",
    "👩\u200d👩\u200d👧",
    "❤\ufe0f1\ufe0f\u20e3",
    "👍🏽",
    "Zoe\u0308x\u0301",
    "कमला",
    "李☰",
]


def keys(*bursts):
    """What gets through, if there is a short pause after each burst."""
    sieve, parsed, kept = escapes.Sieve(), [], []
    parser = Vt100Parser(parsed.append)
    for burst in bursts:
        parser.feed_and_flush(burst)
        kept += sieve.flush(parsed)
        parsed.clear()
    return [press.data for press in kept]


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(escapes, "time", clock)
    return clock


@pytest.mark.parametrize("kind", UNKNOWN)
def test_an_unknown_sequence_takes_no_key_with_it(kind, clock):
    assert keys(f"a{UNKNOWN[kind]}b\x1b[A", "\x1b") == ["a", "b", "\x1b[A", "\x1b"]


@pytest.mark.parametrize("sequence", ["\x1b[49;5u", "\x1b]11;rgb:1/2/3\x1b\\", "\x1b[<0;1;1;1M"])
def test_a_sequence_may_come_in_two_parts(sequence, clock):
    for cut in range(2, len(sequence)):
        assert keys(sequence[:cut], sequence[cut:], "a") == ["a"]


def test_a_sequence_that_never_ends_does_not_kill_the_keyboard(clock):
    assert keys("\x1b]", "\x03") == ["\x03"]
    clock.monotonic = iter([0, 0, 1]).__next__
    assert keys("\x1b]", "t") == ["t"]


def test_esc_is_still_a_key_before_another_or_a_mouse_report(clock):
    assert keys("\x1b\x1b\x1b[<35;1;1M") == ["\x1b", "\x1b", "\x1b[<35;1;1M"]


async def test_no_unknown_sequence_plays_a_card_or_is_typed(home):
    stage, noise = Stage(LEADING), "".join(UNKNOWN.values()) + "\x1b[1;5p"
    async with seated(home, stage) as term:
        term.press(noise, "c", "do", noise, "ne", ENTER)
        assert await stage.command() == commands.SayText("done")


@pytest.mark.parametrize(("typed", "shown"), [("", "YOUR MOVE"), ("chello", "hello")])
async def test_ctrl_l_repaints_even_while_typing(home, typed, shown):
    async with seated(home, Stage(LEADING)) as term:
        term.press(typed)
        await term.sees(shown)
        before = term.text
        term.write("\x1b[5;5HBroadcast message")
        term.press("\x0c")
        await term.until(lambda: term.text == before)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_the_libraries_agree_on_the_width_of_what_is_shown(name):
    shown = glyphs.steady(name)
    assert glyphs.cells(name) == get_cwidth(shown) and glyphs.steady(shown) == shown
    if name != "कमला":  # whose vowel sign takes a column only in newer releases of wcwidth
        lines = columns(grid(Text("Player"), [Text("Games")], [(name, [1]), ("Ann", [2])]))
        assert len(set(map(wcswidth, lines))) == 1


def test_what_is_shown_is_still_the_name():
    assert list(map(glyphs.bare, ODD_NAMES)) == [
        "Bo FR", "👩👩👧", "❤1", "👍", "Zoëx\u0301", "कमला", "李☰",
    ]  # fmt: skip


@pytest.mark.parametrize("drawn", [0, 1, 2])
async def test_no_name_or_chat_moves_a_cell_however_the_terminal_measures(home, monkeypatch, drawn):
    def measure(char):
        return 1 if char <= "ÿ" or char in glyphs.DRAWING else drawn

    async def places():
        stage = Stage(LEADING, names=("Anna", "".join(ODD_NAMES[:4])))
        async with seated(home, stage) as term:
            stage.tell(events.Said(1, stage.names[1], "x".join(ODD_NAMES) + "END"))
            await term.sees("END")
            cells = ((x, y, term.cell(x, y).data[:1]) for x in range(80) for y in range(24))
            return {c for c in cells if c[2].strip() and (c[2].isascii() or c[2] in glyphs.DRAWING)}

    usual = await places()
    monkeypatch.setattr(pyte.screens, "wcwidth", measure)
    assert await places() == usual


@pytest.mark.parametrize(
    ("encoding", "lang", "shown"),
    [
        ("latin-1", "fr", ["7P", "Chloé"]),
        ("koi8-r", "ru", ["7п", "Chlo?"]),
        ("ascii", "ru", ["7S", "Chlo?", "YOUR MOVE"]),
    ],
)
async def test_an_old_encoding_gets_letters_and_no_setting_changes(home, encoding, lang, shown):
    glyphs.use(encoding)
    try:
        i18n.use(lang)
        stage = Stage(LEADING, names=("Anna", "Chloé"))
        async with seated(home, stage) as term:
            stage.tell(events.Said(1, "Chloé", "cœur…"))
            await term.sees("+---+", "c?ur.", *shown)
            assert term.raw.encode(encoding)
    finally:
        glyphs.use("utf-8")
    assert not home.settings_file.exists()


@pytest.mark.parametrize(
    "bursts",
    [["a\ud83d\udc31b"], ["a\ud83d", "\udc31b"], ["a\udc31\ud83d🐱b"]],
    ids=["one read", "two reads", "stray halves"],
)
def test_an_emoji_that_comes_in_halves_arrives_whole(bursts):
    assert keys(*bursts) == ["a", "🐱", "b"]


def test_so_does_one_in_a_paste():
    assert keys("\x1b[200~a\ud83d\udc31\x1b[201~") == ["a🐱"]


async def test_only_a_left_click_that_begins_and_ends_on_a_card_plays_it(home):
    async with seated(home, stage := Stage(LEADING)) as term:
        await term.sees("YOUR MOVE")
        (x, y), (other, _) = term.find("K"), term.find("9 ")
        # The right and middle buttons, Ctrl with the left, and a drag from the next card.
        for button, pressed_at in ((2, x), (1, x), (16, x), (0, other)):
            term.press(f"\x1b[<{button};{pressed_at + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")
        term.press(f"\x1b[<0;{x + 1};{y + 1}m")
        term.click(other, y)
        assert await stage.played() == "attack 9C"
