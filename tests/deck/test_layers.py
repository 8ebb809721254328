"""Unlocking, blinding and calling: the three uses of the same-key proof."""

import random

import pytest

from p2p_durak.deck import layers, same_key
from p2p_durak.deck.group import (
    IDENTITY,
    BadProof,
    G,
    add,
    card_point,
    combine,
    inverse,
    mul,
    mul_each,
)
from tests.deck import forger

HERE = b"head, seat and author"
k, b, other = forger.scalars(3)
K = mul(k, G)
CARDS = tuple(map(card_point, range(3)))
SLOTS = mul_each(k, CARDS)
BLINDED = mul_each(b, [G, K, *SLOTS])
ABSENT = card_point(9)


def entropy(count):
    return random.Random(0).randbytes(count)


def unlock(points, key=k, w=12345):
    proof = forger.same_key("unlock", HERE, K, points, SLOTS, key, w)
    layers.check_unlock(HERE, K, SLOTS, points, proof)
    return points


def blind(points, key=b, slots=SLOTS):
    proof = forger.same_key("blind", HERE, points[0], [K, *slots], points[1:], key)
    layers.check_blind(HERE, K, SLOTS, points, proof)
    return points


def call(card, answer, key=b * k):
    proof = forger.same_key("call", HERE, BLINDED[1], [card], [answer], key)
    return layers.check_call(HERE, BLINDED, card, answer, proof)


def test_an_honest_unlock_passes_and_takes_the_layer_off():
    points, proof = layers.unlock(HERE, k, SLOTS, entropy)
    layers.check_unlock(HERE, K, SLOTS, points, proof)
    assert points == CARDS == unlock(CARDS)


def test_an_honest_blinding_passes():
    points, proof = layers.blind(HERE, b, K, SLOTS, entropy)
    layers.check_blind(HERE, K, SLOTS, points, proof)
    assert points == BLINDED == blind(BLINDED)


@pytest.mark.parametrize(("card", "held"), [*((card, True) for card in CARDS), (ABSENT, False)])
def test_an_honest_call_passes_and_says_whether_the_card_is_held(card, held):
    answer, proof = layers.call(HERE, b * k, card, entropy)
    assert layers.check_call(HERE, BLINDED, card, answer, proof) is held
    assert call(card, answer) is held


def shifted(first, second):
    return add(CARDS[0], mul(first, G)), add(CARDS[1], mul(second, G)), CARDS[2]


def fitted_to_the_true_weights():
    z = forger.weights("unlock", HERE, K, CARDS, SLOTS)[1]
    points = shifted(z[1], -z[0])
    assert combine(z, points) == combine(z, CARDS)
    return points


# A forgery with the seat's key satisfies T = s·G + e·K, and one with another key U = s·M + e·Z.
FORGERIES = {
    "unlock: another key throughout": lambda: unlock(mul_each(other, SLOTS), inverse(other)),
    "unlock: the layer left on": lambda: unlock(SLOTS, 1),
    "unlock: a chosen card put in": lambda: unlock((*CARDS[:2], ABSENT)),
    "unlock: two positions exchanged": lambda: unlock((CARDS[1], CARDS[0], CARDS[2])),
    "unlock: errors that sum to zero": lambda: unlock(shifted(1, -1)),
    "unlock: errors that sum to zero by weight": lambda: unlock(fitted_to_the_true_weights()),
    "blind: a slot hidden": lambda: blind((*BLINDED[:-1], mul(other, G))),
    "blind: a card invented": lambda: blind((*BLINDED[:-1], mul(b * k, ABSENT))),
    "blind: a false one-time key": lambda: blind((BLINDED[0], mul(other, K), *BLINDED[2:])),
    "blind: a false b·G": lambda: blind((mul(other, G), *BLINDED[1:])),
    "call: a held card denied": lambda: call(CARDS[0], mul(other, CARDS[0])),
    "call: denied under another key": lambda: call(CARDS[0], mul(other, CARDS[0]), other),
    "call: denied under the unblinded key": lambda: call(CARDS[0], SLOTS[0], k),
    "call: another slot passed off as the card": lambda: call(ABSENT, BLINDED[2]),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused(name):
    with pytest.raises(BadProof, match="does not hold"):
        FORGERIES[name]()


def test_a_true_proof_that_leaves_a_slot_out_or_adds_one_is_refused():
    with pytest.raises(BadProof, match="belong"):
        blind(BLINDED[:-1], slots=SLOTS[:-1])
    with pytest.raises(BadProof, match="belong"):
        blind((*BLINDED, mul(b * k, ABSENT)), slots=(*SLOTS, mul(k, ABSENT)))


def test_blinding_by_zero_has_a_true_proof_and_is_refused():
    """Every card would then match a slot."""
    blank = (IDENTITY,) * len(BLINDED)
    proof = forger.same_key("blind", HERE, IDENTITY, [K, *SLOTS], blank[1:], 0)
    same_key.verify("blind", HERE, IDENTITY, [K, *SLOTS], blank[1:], proof)
    with pytest.raises(BadProof, match="not in the group"):
        layers.check_blind(HERE, K, SLOTS, blank, proof)


def test_commitments_that_are_the_identity_do_not_upset_the_checker():
    assert unlock(CARDS, w=0) == CARDS


@pytest.mark.parametrize("purpose", ["blind", "call", "holding"])
def test_a_true_proof_for_another_purpose_is_refused(purpose):
    proof = same_key.prove(purpose, HERE, k, CARDS, SLOTS, entropy)
    with pytest.raises(BadProof):
        layers.check_unlock(HERE, K, SLOTS, CARDS, proof)
