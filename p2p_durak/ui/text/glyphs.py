"""Which characters the terminal can show, and how wide they are."""

import unicodedata
from functools import lru_cache

DRAWING = "╭╮╰╯─│╔╗╚╝═║♠♥♦♣░█▄▲▼►◄↑↓←→✓·…–—«»‹›’“”№"
# One character for one, so that nothing moves in ASCII mode. Letters of any script stay.
ASCII = str.maketrans(DRAWING, '++++-|####=#SHDC:#m^v><^v<>+-.--""<>\'""#')

_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
# These turn their neighbours into one picture, in some terminals only: the joiner, the
# variation selectors and the skin tones.
_JOINING = frozenset(
    map(chr, (0x200D, *range(0xFE00, 0xFE10), *range(0x1F3FB, 0x1F400), *range(0xE0100, 0xE01F0)))
)
# Holds a column for a vowel sign that takes one in most terminals, and none by wcwidth.
_CARRIER = "◌"

_encoding = "utf-8"


def use(encoding: str) -> None:
    global _encoding
    _encoding = encoding
    _steady.cache_clear()


def can_show(text: str) -> bool:
    try:
        text.encode(_encoding)
    except UnicodeEncodeError:
        return False
    return True


def steady(text: str) -> str:
    """`text` in characters that the terminal has, and that are as wide together as apart.

    So a flag is its country's two letters, and a joined emoji is its parts.
    """
    return text if text.isascii() else "".join(map(_steady, unicodedata.normalize("NFC", text)))


def bare(text: str) -> str:
    """What to write to a terminal for `steady(text)`."""
    return steady(text).replace(_CARRIER, "")


def cells(text: str) -> int:
    """How many columns `steady(text)` takes."""
    return len(text) if text.isascii() else sum(map(_width, steady(text)))


@lru_cache(4096)
def _steady(char: str) -> str:
    if char in _JOINING or char == _CARRIER:
        return ""
    if ord(char) in _FLAG_LETTERS:
        return chr(ord("A") + _FLAG_LETTERS.index(ord(char)))
    if not can_show(char):
        # Replaced here, and not as it is written, so that `cells` measures what will be shown.
        return char.encode(_encoding, "replace").decode(_encoding)
    kind = unicodedata.category(char)
    if _width(char) or kind == "Mn" or char == "\u200c":
        return char
    return _CARRIER + char if kind == "Mc" else ""  # such as a keycap's frame


@lru_cache(4096)
def _width(char: str) -> int:
    from wcwidth import wcwidth  # slow to import, and most commands measure nothing

    return max(0, wcwidth(char))
