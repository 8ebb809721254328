"""The group wrapper, the transcript, and spreading work over the cores."""

import pytest

from p2p_durak.deck import cores
from p2p_durak.deck.group import (
    IDENTITY,
    ORDER,
    BadProof,
    G,
    add,
    card_point,
    check_form,
    combine,
    hash_to_point,
    inverse,
    is_point,
    mul,
    read_scalars,
)
from p2p_durak.deck.transcript import Transcript
from tests.deck import forger
from tests.deck.points import BAD_POINTS, ORDER_2, ORDER_8

P = card_point(0)
j, k = forger.scalars(2)


def checked(point):
    check_form([point], 1)
    return point


@pytest.mark.parametrize("name", BAD_POINTS)
def test_a_bad_point_is_not_a_point(name):
    assert not is_point(BAD_POINTS[name])


@pytest.mark.parametrize("name", BAD_POINTS)
@pytest.mark.parametrize("scalar", [0, 1, 8, ORDER, k], ids=["0", "1", "8", "order", "any"])
def test_no_scalar_gets_a_bad_point_past_both_the_check_and_the_multiplication(name, scalar):
    with pytest.raises(BadProof, match="not in the group"):
        mul(scalar, checked(BAD_POINTS[name]))


def test_the_small_points_have_the_orders_claimed():
    assert add(*[ORDER_8] * 4) == ORDER_2
    assert add(ORDER_2, ORDER_2) == IDENTITY


def test_layers_go_on_and_come_off_in_any_order():
    assert mul(inverse(j), mul(k, mul(j, P))) == mul(k, P)


def test_zero_and_the_identity_are_defined():
    assert mul(0, P) == mul(ORDER, G) == mul(k, IDENTITY) == IDENTITY
    assert combine([k, -k], [P, P]) == combine([0, 0], [P, G]) == IDENTITY
    assert combine([k, -k, 1], [P, P, G]) == G


def test_lists_of_different_lengths_are_never_cut_to_fit():
    with pytest.raises(ValueError, match="zip"):
        combine([1, 2], [G])


def test_scalars_end_just_below_the_order():
    assert read_scalars([(ORDER - 1).to_bytes(32, "little"), bytes(32)], 2) == [ORDER - 1, 0]
    with pytest.raises(BadProof):
        read_scalars([ORDER.to_bytes(32, "little")], 1)


def test_cards_and_generators_are_distinct_members_of_the_group():
    points = [G, *map(card_point, range(52)), *(hash_to_point("generator", n) for n in range(53))]
    assert all(map(is_point, points))
    assert len({*points, *(mul(-1, point) for point in points)}) == 2 * len(points)


def challenge(kind, context, *lists):
    transcript = Transcript(kind, context)
    transcript.say(*lists)
    return transcript.challenge("e")


def test_different_conversations_never_hash_alike():
    splits = [[[b"ab"]], [[b"a", b"b"]], [[b"a"], [b"b"]], [[b"ab", b""]], [[b"ab"], []], []]
    challenges = [challenge("kind", b"c", *lists) for lists in splits]
    challenges += [challenge("kin", b"dc"), challenge("kind", b"d"), challenge("other", b"c")]
    assert len(set(challenges)) == len(challenges)


def test_successive_challenges_differ():
    transcript = Transcript("kind", b"")
    assert transcript.challenge("z") != transcript.challenge("z")


def test_nonces_cannot_be_worked_out_without_the_secret():
    assert len({Transcript("kind", b"").nonces(secret, bytes)() for secret in (j, k)}) == 2


@pytest.mark.parametrize("count", [1, 2, 4])
def test_spreading_work_loses_and_reorders_nothing(count):
    cores.use(count)
    try:
        for size in range(70):
            assert cores.spread(str, range(size)) == list(map(str, range(size)))
    finally:
        cores.use(1)
