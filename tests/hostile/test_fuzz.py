"""A few seeded rounds of each fuzzer. fuzz.py runs many more."""

import random
from collections import Counter

import pytest

from p2p_durak.net.txt_record import Advert, read_txt
from tests.hostile.fuzzers import FUZZERS

# Rounds, and outcomes that show that the cases get past the first line of defence.
BRIEFLY = {
    "frames": (
        3,
        {
            "greeting: read",
            *(
                f"{kind}: link {fate}"
                for kind in ("signed", "statement", "continuation")
                for fate in ("kept", "dropped")
            ),
        },
    ),
    "entries": (
        40,
        {
            "convicted",
            "garbled",
            "logged",
            *(f"{kind}: convicted" for kind in ("claim", "show", "yield", "raiser")),
        },
    ),
    "files": (20, {"saved game, signed again: read", "journal, summed again: resumed"}),
    "txt": (10, {"Advert", "Foreign", "ignored"}),
    "moves": (10, {"understood", "refused"}),
    "positions": (10, {"played on", "refused"}),
}


@pytest.mark.parametrize("name", FUZZERS)
def test_fuzzer_finds_nothing(name):
    rounds, expected = BRIEFLY[name]
    cases = Counter(case for seed in range(rounds) for case in FUZZERS[name](random.Random(seed)))
    assert expected <= set(cases)


def test_a_round_goes_on_after_the_rogue_raises_a_hand_with_no_card_that_fits():
    cases = list(FUZZERS["frames"](random.Random(301)))
    assert len(cases) > 150


def test_a_version_of_thousands_of_digits_is_no_advert():
    assert not isinstance(read_txt({b"v": b"9" * 5000}, ()), Advert)
