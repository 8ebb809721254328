"""The proofs of a restock, for one point as well as for several."""

import itertools

import pytest

from p2p_durak.deck import restock, same_key, shuffle
from p2p_durak.deck.group import BadProof, G, card_point, inverse, mul, mul_each
from p2p_durak.deck.restock import ProvedShuffle
from tests.deck import forger
from tests.deck.points import BAD_POINTS

HERE = b"head, seat and author"
k, new_k, other = forger.scalars(3)
t = new_k * inverse(k)
K, NEW_K, T = (mul(scalar, G) for scalar in (k, new_k, t))
CARDS = tuple(map(card_point, range(4)))
CHECKS = {"renew-slots": restock.check_new_slots, "renew-deck": restock.check_deck}

every_shuffle = pytest.mark.parametrize(
    ("label", "size"), list(itertools.product(CHECKS, (1, 2, 3)))
)


def shuffled(label, X, key=t):
    """Written from the specification, and not with the prover under test."""
    if len(X) == 1:
        Y = mul_each(key, X)
        return ProvedShuffle(Y, (), same_key.prove(f"{label}-one", HERE, key, X, Y, bytes))
    Y, proof = shuffle.shuffle(HERE, key, X, bytes, label)
    return ProvedShuffle(Y, *proof)


def refusal(check, *arguments, context=HERE):
    with pytest.raises(BadProof) as raised:
        check(context, *arguments)
    return str(raised.value)


@pytest.mark.parametrize("size", [1, 2, 4])
def test_the_slots_and_the_deck_hold_the_same_cards_under_the_new_key(size):
    cards = CARDS[:size]
    ratio, proof, slots = restock.renew_key(HERE, k, new_k, mul_each(k, cards), bytes)
    deck = restock.shuffle_deck(HERE, new_k, cards, bytes)
    restock.check_new_key(HERE, K, NEW_K, ratio, proof)
    restock.check_new_slots(HERE, ratio, mul_each(k, cards), slots)
    restock.check_deck(HERE, NEW_K, cards, deck)
    assert set(slots.points) == set(deck.points) == set(mul_each(new_k, cards))


@every_shuffle
def test_a_shuffle_holds_only_for_its_own_label_key_points_and_context(label, size):
    check, X = CHECKS[label], CARDS[:size]
    check(HERE, T, X, shuffled(label, X))
    for wrong in {"shuffle", "lock", *CHECKS} - {label}:
        assert refusal(check, T, X, shuffled(wrong, X))
    assert refusal(check, T, X, shuffled(label, X, other))
    assert refusal(check, T, X, shuffled(label, (CARDS[3], *X[1:])))
    assert refusal(check, T, X, shuffled(label, X), context=b"elsewhere")


@every_shuffle
def test_every_list_of_a_shuffle_has_exactly_its_length(label, size):
    true = shuffled(label, CARDS[:size])
    for field, items in true._asdict().items():
        for wrong in {(), items[:-1], (*items, *items[-1:]), (*items, G), items * 2} - {items}:
            why = refusal(CHECKS[label], T, CARDS[:size], true._replace(**{field: wrong}))
            assert "belong" in why or why == "commitments for a shuffle of one point"


@pytest.mark.parametrize("label", CHECKS)
def test_a_single_point_cannot_be_doubled_even_with_a_proof_made_for_that(label):
    X = CARDS[:1]
    Y = (mul(t, X[0]), G)
    proof = same_key.prove(f"{label}-one", HERE, t, X, Y, bytes)
    assert "belong" in refusal(CHECKS[label], T, X, ProvedShuffle(Y, (), proof))


@pytest.mark.parametrize("bad", BAD_POINTS.values(), ids=BAD_POINTS)
def test_a_bad_point_is_refused_wherever_it_is(bad):
    proof = same_key.prove("renew-key", HERE, t, [K], [NEW_K], bytes)
    cases = [
        (restock.check_new_key, K, bad, T, proof),
        (restock.check_new_key, K, NEW_K, bad, proof),
    ]
    locked, proof = restock.lock(HERE, new_k, CARDS[:2], bytes)
    cases.append((restock.check_lock, NEW_K, CARDS[:2], (locked[0], bad), proof))
    for (label, check), X in itertools.product(CHECKS.items(), (CARDS[:1], CARDS[:2])):
        true = shuffled(label, X)
        cases += [(check, bad, X, true), (check, T, X, true._replace(points=(*X[1:], bad)))]
    for case in cases:
        assert "not in the group" in refusal(*case)


def test_the_new_key_must_be_the_ratio_times_the_old_one():
    def proof(label="renew-key", new=NEW_K):
        return same_key.prove(label, HERE, t, [K], [new], bytes)

    restock.check_new_key(HERE, K, NEW_K, T, proof())
    unrelated = mul(other, G)
    assert refusal(restock.check_new_key, K, unrelated, T, proof(new=unrelated))
    assert refusal(restock.check_new_key, K, NEW_K, T, proof("renew-slots-one"))
    assert refusal(restock.check_new_key, K, NEW_K, T, proof(), context=b"elsewhere")


def test_a_lock_holds_only_for_its_own_key_order_and_context():
    locked, proof = restock.lock(HERE, new_k, CARDS, bytes)
    restock.check_lock(HERE, NEW_K, CARDS, locked, proof)
    assert refusal(restock.check_lock, K, CARDS, locked, proof)
    assert refusal(restock.check_lock, NEW_K, CARDS, locked[::-1], proof)
    assert refusal(restock.check_lock, NEW_K, CARDS, locked, proof, context=b"elsewhere")


def test_the_pool_is_what_no_copy_matches_in_the_order_of_the_deck():
    assert restock.pool(CARDS[::-1], [CARDS[1], G]) == [CARDS[3], CARDS[2], CARDS[0]]
