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
from tests.deck.forger import blended, scaled, summed, unblended, unscaled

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


def bent(Y):
    """With errors that cancel under the weights y·j − z, so that only the powers of x see them."""
    return (add(Y[0], G), add(Y[1], mul(-2, G)), add(Y[2], G), *Y[3:])


FORGERIES = {
    "other values are used than were committed": ({1}, scaled(Y), k, {"used": unscaled}),
    "the committed values have the right product, but for z": (
        {1}, scaled(Y), k, {"committed": unscaled, "used": unscaled}),
    "the committed values are not a permutation": (
        {2}, blended(Y), k, {"committed": unblended, "used": unblended}),
    "the values used are neither committed nor a permutation": (
        {1, 2}, blended(Y), k, {"used": unblended}),
    "A and B hold different orders": ({2, 4}, Y, k, {"places": [2, 1, 3, 4, 5]}),
    "the whole deck is under another key": ({3}, mul_each(other, X), other, {}),
    "a card twice": ({4}, (Y[1], *Y[1:]), k, {}),
    "a card from outside": ({4}, (mul(k, card_point(51)), *Y[1:]), k, {}),
    "two cards added": ({4}, summed(Y), k, {}),
    "three errors that cancel but for x": ({4}, bent(Y), k, {}),
    "one card marked with another key": ({4}, (*Y[:-1], mul(other, X[-1])), k, {}),
    "one card negated": ({4}, (mul(-1, Y[0]), *Y[1:]), k, {}),
    "another order than was committed": ({4}, Y[::-1], k, {}),
    "no layer put on": ({4}, X, k, {}),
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


@pytest.mark.parametrize("guess", ["one", "the hash so far"])
def test_responses_cannot_be_fitted_to_the_batching_weight(guess):
    """If λ were known before the responses, these two errors would cancel."""
    proof = forger.shuffle(HERE, K, X, Y, k)
    transcript = forger.shuffle_challenges(HERE, K, X, Y, proof)[0]
    λ = 1 if guess == "one" else transcript.challenge("lambda")
    *vectors, r_1, r_2, last = forger.numbers(proof.responses)
    fitted = Proof(proof.commitments, forger.encoded([*vectors, r_1 + λ, r_2 - 1, last]))
    assert forger.broken_equations(HERE, K, X, Y, fitted) == {1, 2}
    assert refused(HERE, K, X, Y, fitted)


def test_the_deck_cannot_be_fitted_to_the_challenge():
    """If Y were not hashed, this deck would pass with the true deck's proof."""
    proof = forger.shuffle(HERE, K, X, Y, k)
    a = forger.numbers(proof.responses)[: len(X)]
    fitted = (add(Y[0], mul(a[1], G)), add(Y[1], mul(-a[0], G)), *Y[2:])
    assert combine(a, fitted) == combine(a, Y)
    assert refused(HERE, K, X, fitted, proof)


def test_the_two_commitments_cannot_be_traded_against_each_other():
    """Only y·A + B is opened, so each must be hashed before y."""
    proof = forger.shuffle(HERE, K, X, Y, k)
    y = forger.shuffle_challenges(HERE, K, X, Y, proof)[2]
    A, B, *rest = proof.commitments
    traded = (add(A, G), add(B, mul(-y, G)), *rest)
    assert combine([y, 1], traded[:2]) == combine([y, 1], [A, B])
    assert refused(HERE, K, X, Y, proof._replace(commitments=traded))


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
