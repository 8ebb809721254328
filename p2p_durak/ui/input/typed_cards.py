"""Cards as people type them: `7s`, `s7`, `7♠`, `Th`, `dame de pique`, `Дч`."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product

from p2p_durak.rules import Card, Malformed, Suit
from p2p_durak.ui.text.i18n import COURT_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS, language
from p2p_durak.words import Text, printable

MOST_CARDS = 4  # one move never names more

_RANK_WORDS = {
    2: "two deux двойка двойку двойкой",
    3: "three trois тройка тройку тройкой",
    4: "four quatre четвёрка четвёрку четвёркой",
    5: "five cinq пятёрка пятёрку пятёркой",
    6: "six шестёрка шестёрку шестёркой",
    7: "seven sept семёрка семёрку семёркой",
    8: "eight huit восьмёрка восьмёрку восьмёркой",
    9: "nine neuf девятка девятку девяткой",
    10: "t ten dix десятка десятку десяткой",
    11: "jack valet валет вальта валета вальтом валетом",
    12: "queen dame reine дама даму дамой",
    13: "king roi король короля королём",
    14: "ace туз туза тузом",
}
_SUIT_WORDS = {
    Suit.SPADES: "♤ spade spades pique piques пик пики",
    Suit.HEARTS: "♡ heart hearts coeur coeurs черви червы червей",
    Suit.DIAMONDS: "♢ diamond diamonds carreau carreaux бубны буби бубен бубей",
    Suit.CLUBS: "♧ club clubs trèfle trèfles треф трефы к крести крестей",
}
# Spellings that would only muddle the other languages. Latin B and T look like В and Т.
_LOCAL_RANKS = {"fr": {"as": 14}, "ru": {"b": 11, "t": 14}}
_LOCAL_SUITS = {"fr": {"c": Suit.DIAMONDS, "co": Suit.HEARTS, "ca": Suit.DIAMONDS}}
_FILLERS = "of the and with on de le la et avec sur par и на картой"


def fold(text: str) -> str:
    """`text` without the case, accents and emoji variation marks that typists vary."""
    apart = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(char for char in apart if not unicodedata.category(char).startswith("M"))


def readings(text: str) -> list[tuple[Card, ...]]:
    """Every list of cards that `text` could mean: in French, `7c` is cœur, carreau or clubs."""
    words = [word for word in re.split(r"[\s,;.+/'’-]+", fold(text)) if word]
    fillers = fold(_FILLERS).split()
    found = set(_read(" ".join(word for word in words if word not in fillers), MOST_CARDS))
    found.discard(())
    # A number alone may be any suit. A letter alone is more likely a slip: q for quit.
    if not found and len(words) == 1 and (words[0].isdigit() or len(words[0]) > 2):
        ranks = [rank for word, rank in _spellings(language())[0] if word == words[0]]
        found = {(Card.of(rank, suit),) for rank in ranks for suit in Suit}
    if not found:
        raise Malformed(
            Text(
                "'{text}' is not a card or a command. Type a card like 7s or 10h, or help.",
                text=printable(text, 30),
            )
        )
    return sorted(found)


def _read(text: str, room: int) -> Iterator[tuple[Card, ...]]:
    if not text:
        yield ()
    elif room:
        for card, rest in set(_first_card(text)):
            yield from ((card, *others) for others in _read(rest, room - 1))


def _first_card(text: str) -> Iterator[tuple[Card, str]]:
    ranks, suits = _spellings(language())
    for rank, rest in _starts(text, ranks):
        yield from ((Card.of(rank, Suit(suit)), end) for suit, end in _starts(rest, suits))
    for suit, rest in _starts(text, suits):
        yield from ((Card.of(rank, Suit(suit)), end) for rank, end in _starts(rest, ranks))


def _starts(text: str, spellings: list[tuple[str, int]]) -> list[tuple[int, str]]:
    return [(n, text[len(word) :].lstrip()) for word, n in spellings if text.startswith(word)]


@cache
def _spellings(lang: str) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
    """Of ranks, and of suits. Cyrillic collides with nothing, so it is always understood."""
    ranks = [(str(rank), rank) for rank in range(2, 11)]
    ranks += [(word, rank) for rank, words in _RANK_WORDS.items() for word in words.split()]
    ranks += _LOCAL_RANKS.get(lang, {}).items()
    suits = [(word, int(suit)) for suit, words in _SUIT_WORDS.items() for word in words.split()]
    suits += _LOCAL_SUITS.get(lang, {}).items()
    for code, index in product({"en", "ru", lang}, range(4)):
        ranks.append((COURT_LETTERS[code][index], 11 + index))
        suits += [(SUIT_LETTERS[code][index], index), (SUIT_SYMBOLS[index], index)]
    return [(fold(word), n) for word, n in ranks], [(fold(word), n) for word, n in suits]
