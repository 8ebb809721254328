"""The shuffle proof. Each forgery satisfies every equation but the ones named beside it."""

import random

import pytest

from p2p_durak.deck import shuffle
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
from p2p_durak.deck.shuffle import Proof
from tests.deck import forger
from tests.deck.forger import summed, unsummed

HERE = b"head, seat and author"
k, other = forger.scalars(2)
K = mul(k, G)
X = tuple(map(card_point, range(5)))
Y = mul_each(k, X)


def refused(*statement):
    with pytest.raises(BadProof) as refusal:
        shuffle.verify(*statement)
    return str(refusal.value)


@pytest.mark.parametrize("size", [2, 3, 24, 36, 52])
def test_an_honest_shuffle_passes_and_holds_the_same_cards(size):
    deck = [card_point(card) for card in range(size)]
    shuffled, proof = shuffle.shuffle(HERE, k, deck, random.Random(size).randbytes)
    shuffle.verify(HERE, K, deck, shuffled, proof)
    assert sorted(mul_each(inverse(k), shuffled)) == sorted(deck)


def test_the_prover_and_the_forger_agree_with_the_formulas():
    shuffled, proof = shuffle.shuffle(HERE, k, X, random.Random(0).randbytes)
    assert forger.broken_equations(HERE, K, X, shuffled, proof) == set()
    truthful = forger.shuffle(HERE, K, X, Y, k)
    assert forger.broken_equations(HERE, K, X, Y, truthful) == set()
    shuffle.verify(HERE, K, X, Y, truthful)


def halfway(powers):
    return [(a + b) * inverse(2) for a, b in zip(powers, unsummed(powers), strict=True)]


FORGERIES = {
    "the product is of other values than were committed": (
        {1}, summed(Y), k, {"committed": unsummed, "exponents": unsummed}),
    "the committed values are not a permutation": (
        {2}, summed(Y), k, {"committed": unsummed, "multiplied": unsummed, "exponents": unsummed}),
    "the exponents are other values than were committed": (
        {3}, summed(Y), k, {"exponents": unsummed}),
    "two errors that cancel if the equations are merely added": (
        {1, 3}, summed(Y), k, {"committed": halfway, "exponents": unsummed}),
    "the whole deck is under another key": ({4}, mul_each(other, X), other, {}),
    "a card twice": ({5}, (Y[1], *Y[1:]), k, {}),
    "a card from outside": ({5}, (mul(k, card_point(51)), *Y[1:]), k, {}),
    "two cards added": ({5}, summed(Y), k, {}),
    "one card marked with another key": ({5}, (*Y[:-1], mul(other, X[-1])), k, {}),
    "one card negated": ({5}, (mul(-1, Y[0]), *Y[1:]), k, {}),
    "another order than was committed": ({5}, Y[::-1], k, {}),
    "no layer put on": ({5}, X, k, {}),
}  # fmt: skip


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused(name):
    broken, deck, key, lies = FORGERIES[name]
    proof = forger.shuffle(HERE, K, X, deck, key, **lies)
    assert forger.broken_equations(HERE, K, X, deck, proof) == broken
    assert refused(HERE, K, X, deck, proof)


def test_the_key_zero_satisfies_every_equation_and_is_refused():
    blank = (IDENTITY,) * len(X)
    proof = forger.shuffle(HERE, IDENTITY, X, blank, 0)
    assert forger.broken_equations(HERE, IDENTITY, X, blank, proof) == set()
    assert "not in the group" in refused(HERE, IDENTITY, X, blank, proof)


def test_responses_cannot_be_fitted_to_the_batching_weight():
    """If λ were known before the responses, these two errors would cancel."""
    proof = forger.shuffle(HERE, K, X, Y, k)
    λ = forger.shuffle_challenges(HERE, K, X, Y, proof)[0].challenge("lambda")
    *vectors, r_1, r_2, r_3, last = forger.numbers(proof.responses)
    fitted = Proof(proof.commitments, forger.encoded([*vectors, r_1 + λ, r_2 - 1, r_3, last]))
    assert forger.broken_equations(HERE, K, X, Y, fitted) == {1, 2}
    assert refused(HERE, K, X, Y, fitted)


def test_the_deck_cannot_be_fitted_to_the_challenge():
    """If Y were not hashed, this deck would pass with the true deck's proof."""
    proof = forger.shuffle(HERE, K, X, Y, k)
    b = forger.numbers(proof.responses)[len(X) :]
    fitted = (add(Y[0], mul(b[1], G)), add(Y[1], mul(-b[0], G)), *Y[2:])
    assert combine(b[:5], fitted) == combine(b[:5], Y)
    assert refused(HERE, K, X, fitted, proof)


@pytest.mark.parametrize("deck", [Y[:-1], (*Y, Y[0]), ()], ids=["short", "long", "empty"])
def test_a_deck_of_another_size_is_refused(deck):
    assert "belong" in refused(HERE, K, X, deck, forger.shuffle(HERE, K, X, Y, k))


def test_a_true_proof_about_part_of_the_deck_is_refused():
    assert "belong" in refused(HERE, K, X, Y[:-1], forger.shuffle(HERE, K, X[:-1], Y[:-1], k))


def test_a_proof_is_of_one_deck_going_in():
    assert refused(HERE, K, X[::-1], Y, forger.shuffle(HERE, K, X, Y, k))


def test_every_order_is_reachable_by_exactly_one_run_of_choices():
    runs = [(i, j, m) for i in range(4) for j in range(3) for m in range(2)]
    orders = {tuple(shuffle.permutation(4, iter(run).__next__)) for run in runs}
    assert len(orders) == len(runs) == 24
