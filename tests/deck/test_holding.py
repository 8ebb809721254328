"""The proof that one of a seat's slots is a card."""

import random

import pytest

from p2p_durak.deck import holding
from p2p_durak.deck.group import BadProof, G, add, card_point, mul, mul_each
from tests.deck import forger

HERE = b"head, seat and author"
k, other = forger.scalars(2)
K = mul(k, G)
CARDS = tuple(map(card_point, range(4)))
SLOTS = mul_each(k, CARDS)
ABSENT = card_point(9)


@pytest.mark.parametrize("true", range(4))
def test_an_honest_proof_passes_for_any_slot(true):
    proof = holding.prove(HERE, k, CARDS[true], SLOTS, random.Random(0).randbytes)
    holding.verify(HERE, K, CARDS[true], SLOTS, proof)
    holding.verify(
        HERE, K, CARDS[true], SLOTS, forger.holding(HERE, K, CARDS[true], SLOTS, k, true)
    )
    assert len(proof) == 2 * len(SLOTS)


FORGERIES = {
    "every slot simulated": (ABSENT, SLOTS, k, None),
    "the seat's key, but not that card": (ABSENT, SLOTS, k, 0),
    "that card, but not the seat's key": (ABSENT, (mul(other, ABSENT), *SLOTS), other, 0),
    "a card that is the sum of two slots": (add(*CARDS[:2]), SLOTS, k, 0),
    "the negative of a slot": (mul(-1, CARDS[0]), SLOTS, -k, 0),
    "no slots at all": (ABSENT, (), k, None),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused(name):
    card, slots, key, true = FORGERIES[name]
    with pytest.raises(BadProof, match="does not hold"):
        holding.verify(HERE, K, card, slots, forger.holding(HERE, K, card, slots, key, true))


def test_a_spare_challenge_cannot_make_up_the_sum():
    proof = forger.holding(HERE, K, ABSENT, SLOTS, k, None, spare=True)
    with pytest.raises(BadProof, match="belong"):
        holding.verify(HERE, K, ABSENT, SLOTS, proof)


def test_a_proof_is_of_one_card_and_one_list_of_slots():
    proof = forger.holding(HERE, K, CARDS[0], SLOTS, k, 0)
    for card, slots in (CARDS[1], SLOTS), (CARDS[0], SLOTS[::-1]):
        with pytest.raises(BadProof):
            holding.verify(HERE, K, card, slots, proof)


def test_the_true_slot_does_not_stand_out():
    """It has the largest or the smallest challenge or response no more often than the others."""
    rng, picked = random.Random(0), [0, 0, 0, 0]
    for _ in range(100):
        values = forger.numbers(holding.prove(HERE, k, CARDS[0], SLOTS[:2], rng.randbytes))
        picked[values[0] > values[1]] += 1
        picked[2 + (values[2] > values[3])] += 1
    assert all(30 < count < 70 for count in picked)
