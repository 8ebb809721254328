"""What all five proofs must do with malformed parts, another context, and a stuck generator."""

import random
from collections.abc import Callable
from typing import NamedTuple

import pytest

from p2p_durak.deck import holding, layers, shuffle
from p2p_durak.deck.group import ORDER, BadProof, G, card_point, mul, mul_each, scalar_bytes
from tests.deck import forger
from tests.deck.points import BAD_POINTS

HERE = b"head, seat and author"
k, b, other = forger.scalars(3)
K = mul(k, G)
CARDS = tuple(map(card_point, range(4)))
SLOTS = mul_each(k, CARDS[:3])
BLINDED = mul_each(b, [G, K, *SLOTS])


class Kind(NamedTuple):
    prove: Callable  # (context, entropy, which of two statements) to lists of points, then scalars
    verify: Callable  # (context, the seat's key, those lists)
    secret: int


def prove_shuffle(context, entropy, n=0):
    deck, proof = shuffle.shuffle(context, k, CARDS[n : n + 3], entropy)
    return deck, *proof


def prove_call(context, entropy, n=0):
    answer, proof = layers.call(context, b * k, CARDS[n], entropy)
    return (answer,), proof


KINDS = {
    "shuffle": Kind(
        prove_shuffle,
        lambda c, K, Y, *proof: shuffle.verify(c, K, CARDS[:3], Y, shuffle.Proof(*proof)),
        k,
    ),
    "unlock": Kind(
        lambda c, entropy, n=0: layers.unlock(c, k, SLOTS[n:], entropy),
        lambda c, K, points, proof: layers.check_unlock(c, K, SLOTS, points, proof),
        k,
    ),
    "blind": Kind(
        lambda c, entropy, n=0: layers.blind(c, b, K, SLOTS[n:], entropy),
        lambda c, K, points, proof: layers.check_blind(c, K, SLOTS, points, proof),
        b,
    ),
    "call": Kind(
        prove_call,
        lambda c, K, answer, proof: layers.check_call(
            c, mul_each(b, [G, K, *SLOTS]), CARDS[0], answer[0], proof
        ),
        b * k,
    ),
    "holding": Kind(
        lambda c, entropy, n=0: (holding.prove(c, k, CARDS[n], SLOTS, entropy),),
        lambda c, K, proof: holding.verify(c, K, CARDS[0], SLOTS, proof),
        k,
    ),
}


def stuck(count):
    return bytes(count)


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@pytest.fixture
def lists(kind):
    lists = kind.prove(HERE, stuck)
    kind.verify(HERE, K, *lists)
    return lists


def replaced(items, at, item):
    return (*items[:at], item, *items[at + 1 :])


def refusal(kind, lists, context=HERE, key=K):
    with pytest.raises(BadProof) as raised:
        kind.verify(context, key, *lists)
    return str(raised.value)


@pytest.mark.parametrize("context", [b"", HERE + b"\0", HERE[:-1], HERE.upper()])
def test_another_context_is_refused(kind, lists, context):
    assert refusal(kind, lists, context=context)


def test_another_seat_cannot_use_the_proof(kind, lists):
    assert refusal(kind, lists, key=mul(other, G))


def test_every_list_has_exactly_its_length(kind, lists):
    for at, items in enumerate(lists):
        if len(items) > 1:  # a call's answer is one point, not a list
            for wrong in (), items[:-1], (*items, items[-1]), items * 2:
                assert "belong" in refusal(kind, replaced(lists, at, wrong))


@pytest.mark.parametrize("name", ["shuffle", "unlock", "blind", "call"])
@pytest.mark.parametrize("bad", BAD_POINTS)
def test_a_bad_point_is_refused_wherever_it_is(name, bad):
    kind = KINDS[name]
    lists = kind.prove(HERE, stuck)
    for at, points in enumerate(lists[:-1]):
        for place in range(len(points)):
            changed = replaced(lists, at, replaced(points, place, BAD_POINTS[bad]))
            assert "not in the group" in refusal(kind, changed)
    if name == "shuffle":  # the only proof that brings its key with it
        assert "not in the group" in refusal(kind, lists, key=BAD_POINTS[bad])


def test_the_same_scalar_spelled_another_way_is_refused(kind, lists):
    *points, proof = lists
    for place, value in enumerate(forger.numbers(proof)):
        for spelling in (value + ORDER).to_bytes(32, "little"), proof[place] + b"\0", b"":
            assert "canonical" in refusal(kind, [*points, replaced(proof, place, spelling)])


def test_every_part_counts(kind, lists):
    *points, proof = lists
    for place, value in enumerate(forger.numbers(proof)):
        assert refusal(kind, [*points, replaced(proof, place, scalar_bytes(value + 1))])
    for at, items in enumerate(points):
        for place, point in enumerate(items):
            assert refusal(kind, replaced(lists, at, replaced(items, place, mul(2, point))))


def test_zeros_and_values_that_sum_to_zero_are_refused_calmly(kind, lists):
    *points, proof = lists
    half = len(proof) // 2
    for values in (
        [0] * len(proof),
        [1] * half + [-kind.secret] * (len(proof) - half),  # s·G + e·K is the identity
        [(-1) ** place for place in range(len(proof))],
    ):
        assert refusal(kind, [*points, forger.encoded(values)])
    opposed = [tuple(mul((-1) ** n, G) for n in range(len(items))) for items in points]
    assert not points or refusal(kind, [*opposed, proof])


def nonces(name, lists):
    """The masks behind a proof, or points that only they decide."""
    if name == "shuffle":
        return set(lists[1])
    values = forger.numbers(lists[-1])
    half = len(values) // 2
    pairs = zip(values[:half], values[half:], strict=True)
    return {(s + e * KINDS[name].secret) % ORDER for e, s in pairs}


def test_no_nonce_is_used_twice_even_if_the_generator_is_stuck():
    found = [
        nonce
        for name, kind in KINDS.items()
        for context in (HERE, b"the next head")
        for statement in (0, 1)
        for nonce in nonces(name, kind.prove(context, stuck, statement))
    ]
    assert len(set(found)) == len(found) == 4 * (7 + 1 + 1 + 1 + 3)


@pytest.mark.parametrize("name", KINDS)
def test_nonces_depend_on_fresh_randomness_too(name):
    entropy = random.Random(0).randbytes
    one, another = (nonces(name, KINDS[name].prove(HERE, entropy)) for _ in range(2))
    assert not one & another
