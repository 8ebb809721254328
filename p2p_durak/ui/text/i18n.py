"""The player's language: sentences from the catalogues, and the names of cards.

The language and the style of cards are set for the whole process, by `use` and `set_card_style`. A
sentence that no catalogue has is shown in English.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from p2p_durak.rules.cards import RANKS, Card, Suit
from p2p_durak.ui.text.glyphs import DRAWING, can_show
from p2p_durak.words import Names, Problem, Text, printable

LANGUAGES = ("en", "fr", "ru")
DOMAINS = ("core", "screen")
CATALOGUES = Path(__file__).with_name("locale")

CardStyle = Literal["symbols", "ascii", "spoken"]

SUIT_SYMBOLS = "♠♥♦♣"
# From the jack up, as printed on each country's cards.
COURT_LETTERS = {"en": "JQKA", "fr": "VDRA", "ru": "ВДКТ"}
# French players write K for carreau, since cœur has the C.
SUIT_LETTERS = {"en": "SHDC", "fr": "PCKT", "ru": "пчбт"}

_RANK_WORDS = (Text("jack"), Text("queen"), Text("king"), Text("ace"))
_SUIT_WORDS = (Text("spades"), Text("hearts"), Text("diamonds"), Text("clubs"))

_language = "en"
_catalogue = gettext.NullTranslations()
_style: CardStyle = "symbols"


def use(lang: str | None) -> str:
    """Speaks `lang` from now on; with None or "auto", the language of the player's system.

    Returns its code. English stands in for it if the terminal lacks its alphabet.
    """
    global _language, _catalogue
    code = _system_language() if lang in (None, "auto") else _code(lang or "")
    if code not in LANGUAGES:
        raise Problem(
            Text(
                "There is no language '{name}'. Choose from: {names}.",
                name=printable(lang or "", 20),
                names=", ".join(LANGUAGES),
            )
        )
    spoken = code if can_show(COURT_LETTERS[code]) else "en"
    catalogue = gettext.NullTranslations()
    for domain in DOMAINS:
        path = CATALOGUES / f"{domain}.{spoken}.mo"
        if path.is_file():
            with path.open("rb") as file:
                catalogue.add_fallback(gettext.GNUTranslations(file))
    _language, _catalogue = spoken, catalogue
    return code


def language() -> str:
    return _language


def set_card_style(style: CardStyle) -> None:
    """Cards are written `9♣`, `9C`, or for a screen reader `9 of clubs`."""
    global _style
    _style = style


def tr(text: Text) -> str:
    # To gettext the empty string is the name of the catalogue's header.
    return _fill(text.template and _catalogue.gettext(text.template), text.values)


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that goes with `n`, which the templates know as {n}."""
    return _fill(_catalogue.ngettext(one, many, n), {"n": n, **values})


def listed(names: Iterable[str]) -> str:
    """`Anna, Boris and Vera`."""
    *first, last = list(names) or [""]
    return tr(Text("{names} and {last}", names=", ".join(first), last=last)) if first else last


def labelled(label: str, value: str) -> str:
    """`label: value`, with the space that French puts before a colon."""
    return tr(Text("{label}: {value}", label=label, value=value))


def rank_name(rank: int) -> str:
    if rank <= 10:
        return RANKS[rank - 2]
    if _style == "spoken":
        return tr(_RANK_WORDS[rank - 11])
    return COURT_LETTERS[_language][rank - 11]


def suit_mark(suit: Suit) -> str:
    """One character: the symbol, or in the ASCII style a letter."""
    letters = _style == "ascii" or not can_show(DRAWING)
    return SUIT_LETTERS[_language][suit] if letters else SUIT_SYMBOLS[suit]


def suit_name(suit: Suit) -> str:
    return tr(_SUIT_WORDS[suit])


def card_name(card: Card) -> str:
    return spoken_name(card) if _style == "spoken" else rank_name(card.rank) + suit_mark(card.suit)


def spoken_name(card: Card) -> str:
    rank = RANKS[card.rank - 2] if card.rank <= 10 else tr(_RANK_WORDS[card.rank - 11])
    # A sentence for each suit, because Russian declines it.
    spoken = (
        Text("{rank} of spades", rank=rank),
        Text("{rank} of hearts", rank=rank),
        Text("{rank} of diamonds", rank=rank),
        Text("{rank} of clubs", rank=rank),
    )
    return tr(spoken[card.suit])


def spoken(line: str) -> str:
    """`line` for a screen reader, with each `Q♠` in it as "queen of spades"."""
    ranks = [*RANKS[:9], *COURT_LETTERS[_language]]

    def name(found: re.Match[str]) -> str:
        return spoken_name(Card.of(ranks.index(found[1]) + 2, Suit(SUIT_SYMBOLS.index(found[2]))))

    return re.sub(rf"\b({'|'.join(ranks)})([{SUIT_SYMBOLS}])", name, line)


def card_names(cards: Iterable[Card]) -> str:
    return (", " if _style == "spoken" else " ").join(map(card_name, cards))


def _fill(template: str, values: dict[str, object]) -> str:
    return template.format_map({name: _render(value) for name, value in values.items()})


def _render(value: object) -> object:
    if isinstance(value, Text):
        return tr(value)
    if isinstance(value, Names):
        return listed(value)
    if isinstance(value, Card):
        return card_name(value)
    if isinstance(value, Suit):
        return suit_name(value)
    return value


def _code(name: str) -> str:
    """`fr` from `fr_CA.UTF-8`, `FR` or `fr-FR`."""
    name = name.strip().lower()
    return "" if name[2:3].isalpha() else name[:2]


def _system_language() -> str:
    setting = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wishes = [*os.environ.get("LANGUAGE", "").split(":"), setting]
    # A Mac's terminal may give only an encoding, and Windows sets none of these.
    if setting.upper() in ("", "UTF-8"):
        wishes += _desktop_languages()
    return next((code for code in map(_code, wishes) if code in LANGUAGES), "en")


def _desktop_languages() -> list[str]:
    names: list[str] = []
    if sys.platform == "win32":
        import ctypes
        import locale

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        names = [locale.windows_locale.get(number, "")]
    elif sys.platform == "darwin":
        import plistlib
        from contextlib import suppress

        with suppress(OSError, ValueError, KeyError, RuntimeError):
            path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            names = [str(name) for name in plistlib.loads(path.read_bytes())["AppleLanguages"]]
    return names
