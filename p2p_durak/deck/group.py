"""The prime-order subgroup of edwards25519. All point arithmetic is libsodium's.

A point is its 32-byte encoding, and a scalar is an int modulo ORDER. Whatever comes from a peer
passes through `check_form` or `read_scalars` before any arithmetic, and each of its points is
then multiplied. libsodium validates a point before it multiplies it, so nothing here does so twice.
"""

import hashlib
from collections.abc import Sequence
from functools import cache, reduce
from itertools import islice

from nacl import bindings as sodium
from nacl.exceptions import RuntimeError as Refused

from p2p_durak.deck.cores import spread
from p2p_durak.version import label

Point = bytes
Terms = tuple[Sequence[int], Sequence[Point]]  # stands for Σ scalar_i · point_i

ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = (1).to_bytes(32, "little")
G: Point = bytes.fromhex("58" + "66" * 31)
_NOT_A_POINT = "a point that is not in the group"


class BadProof(Exception):
    """A statement or proof that does not check. The message holds public facts only."""


def is_point(data: bytes) -> bool:
    """Canonical, on the curve, in the subgroup, and not the identity."""
    return len(data) == 32 and bool(sodium.crypto_core_ed25519_is_valid_point(data))


def check_form(points: Sequence[bytes], count: int) -> None:
    """Checks the count, the lengths, and that none is the identity. `mul` must check the rest."""
    if len(points) != count:
        raise BadProof(f"{len(points)} points where {count} belong")
    if any(len(data) != 32 or data == IDENTITY for data in points):
        raise BadProof(_NOT_A_POINT)


def read_scalars(encoded: Sequence[bytes], count: int) -> list[int]:
    if len(encoded) != count:
        raise BadProof(f"{len(encoded)} scalars where {count} belong")
    scalars = [int.from_bytes(data, "little") for data in encoded]
    if any(len(data) != 32 for data in encoded) or any(scalar >= ORDER for scalar in scalars):
        raise BadProof("a scalar that is not canonical")
    return scalars


def scalar_bytes(scalar: int) -> bytes:
    return (scalar % ORDER).to_bytes(32, "little")


def inverse(scalar: int) -> int:
    # libsodium's takes the same time for every key; Python's pow(k, -1, ORDER) does not.
    return int.from_bytes(sodium.crypto_core_ed25519_scalar_invert(scalar_bytes(scalar)), "little")


def mul(scalar: int, point: Point) -> Point:
    """scalar·point. Raises BadProof unless `point` is valid or the identity, even for 0."""
    # Valid inputs can still sum to zero or to the identity, on which libsodium raises.
    if point == IDENTITY or (scalar % ORDER == 0 and is_point(point)):
        return IDENTITY
    if point == G:
        return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar_bytes(scalar))
    try:
        return sodium.crypto_scalarmult_ed25519_noclamp(scalar_bytes(scalar), point)
    except Refused:
        raise BadProof(_NOT_A_POINT) from None


def add(*points: Point) -> Point:
    return reduce(sodium.crypto_core_ed25519_add, points)


def mul_each(scalar: int, points: Sequence[Point]) -> tuple[Point, ...]:
    """Puts a layer of encryption on each point, or with the inverse key, takes it off."""
    return tuple(spread(lambda point: mul(scalar, point), points))


def combine(scalars: Sequence[int], points: Sequence[Point]) -> Point:
    """Σ scalar_i · point_i. Lists of different lengths are an error, never cut to fit."""
    return combine_each((scalars, points))[0]


def combine_each(*sums: Terms) -> list[Point]:
    """`combine` for each, in one go, so that the threads are woken once."""
    terms = [term for scalars, points in sums for term in zip(scalars, points, strict=True)]
    products = iter(spread(lambda term: mul(*term), terms))
    return [add(*islice(products, len(points))) for _, points in sums]


@cache
def hash_to_point(family: str, number: int) -> Point:
    """A point whose relation to any other nobody knows.

    One Elligator image reaches only half of the curve; the sum of two is uniform.
    """
    digest = hashlib.sha512(label(f"point/{family}/{number:d}")).digest()
    halves = (digest[:32], digest[32:])
    return add(*map(sodium.crypto_core_ed25519_from_uniform, halves))


def card_point(card: int) -> Point:
    return hash_to_point("card", card)
