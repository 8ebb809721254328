"""Which names are taken for each other, at one table and from one evening to the next."""

import pytest

from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Person
from p2p_durak.table.wire.roster import Player, display_names

KEYS = bytes([1]) * 32, bytes([2]) * 32


def confused(*names):
    """Whether the second is warned of, and whether they are told apart by fingerprints."""
    first, second = (Person(key, name, given=name) for key, name in zip(KEYS, names, strict=True))
    known = Acquaintances(Home.find())
    known.meet([first])
    players = tuple(Player(p.key, p.name, p.key, p.key, "") for p in (first, second))
    return known.warning(second) is not None, all(
        shown[-4:].isdigit() for shown in display_names(players)
    )


@pytest.mark.parametrize(
    "names",
    [
        ("🐱", "🐶"),
        ("Anna 🐱", "Anna 🐶"),
        ("Anna ♠", "Anna ♥"),
        ("Anna ⭐", "Anna ⏰"),
        ("🇫🇷", "🇷🇺"),
        ("👩\u200d🚀", "👩\u200d🍳"),
        ("→", "←"),
        ("$", "€"),
        ("=)", "=("),
        ("???", "!!!"),
        ("...", ",,,"),
        ("किरण", "करण"),
        ("रीना", "रानी"),
        ("มิน", "มีน"),
        ("மாலா", "மாலி"),
    ],
)
def test_names_that_look_different(names):
    assert confused(*names) == (False, False)


@pytest.mark.parametrize(
    "added",
    [
        *".!_'`^~|+°·",
        *"\u200d\u200c\ufe0f\U000e0100\u034f\u3164\u2800\U0001d159\ufffc\u17b4\u180b",  # unseen
        *"\u0316\u0e3a\u05c5\u2804\u275c\U0001f3fb",  # specks, and a skin tone
    ],
    ids=ascii,
)
@pytest.mark.parametrize("name", ["Ann", "Ann 🐱", "🐱", "किरण"])
def test_a_speck_makes_no_new_name(name, added):
    assert confused(name, name + added) == (True, True)


@pytest.mark.parametrize(
    "names",
    [
        ("Anna 🐱", "АNNА🐱"),
        ("Anna", "A n-n a"),
        ("♥", "♥\ufe0f"),
        (":)", ": )"),
        (":)", ":)."),
        ("→", "→\u2800\ufe0f"),
        ("มิน", "มิิน"),  # one vowel is drawn over the other
        ("ដារ", "ដារ\u17b4"),
        ("ᠪᠠᠲᠤ", "ᠪᠠ\u180bᠲᠤ"),
        ("محمد", "مُحَمَّد"),  # these vowels are optional
        ("דוד", "דָוִד"),
    ],
)
def test_names_that_pass_for_each_other(names):
    assert confused(*names) == (True, True)
