"""Making the stock again without the key of a seat that has left.

Stayer i has the key k_i and its slots k_i·P_c, and takes a fresh key k'_i. The new deck starts as
the points of the cards that have never been face up.

    round 1   each stayer shuffles its slots under t_i = k'_i / k_i, which makes them k'_i·P_c,
              and the deck under k'_i
    round 2   each stayer puts its layer on a copy of every other stayer's slots

The deck and the copies are then both under Πk'. So the points of the deck that equal a copy are
the stayers' hidden cards, though nobody can read them, and the other points are the pool.

Each `check_` function validates what the peer sent; its other arguments are the checker's own.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from p2p_durak.deck import same_key, shuffle
from p2p_durak.deck.group import BadProof, G, Point, check_form, inverse, mul, mul_each
from p2p_durak.deck.layers import Points
from p2p_durak.deck.transcript import Entropy


class ProvedShuffle(NamedTuple):
    points: Points
    commitments: Points  # none for a single point, whose proof is a same-key proof
    responses: tuple[bytes, ...]


def renew_key(
    context: bytes, k: int, new_k: int, slots: Sequence[Point], entropy: Entropy
) -> tuple[Point, same_key.Proof, ProvedShuffle]:
    """T = t·G, the proof that K' = t·K, and the slots shuffled under t."""
    t = new_k * inverse(k)
    proof = same_key.prove("renew-key", context, t, [mul(k, G)], [mul(new_k, G)], entropy)
    return mul(t, G), proof, _shuffle("renew-slots", context, t, slots, entropy)


def check_new_key(context: bytes, K: Point, new_K: Point, T: Point, proof: same_key.Proof) -> None:
    check_form([new_K, T], 2)
    same_key.verify("renew-key", context, T, [K], [new_K], proof)


def check_new_slots(context: bytes, T: Point, slots: Sequence[Point], new: ProvedShuffle) -> None:
    _check_shuffle("renew-slots", context, T, slots, new)


def shuffle_deck(
    context: bytes, new_k: int, deck: Sequence[Point], entropy: Entropy
) -> ProvedShuffle:
    return _shuffle("renew-deck", context, new_k, deck, entropy)


def check_deck(context: bytes, new_K: Point, deck: Sequence[Point], new: ProvedShuffle) -> None:
    _check_shuffle("renew-deck", context, new_K, deck, new)


def lock(
    context: bytes, new_k: int, copies: Sequence[Point], entropy: Entropy
) -> tuple[Points, same_key.Proof]:
    """Puts this stayer's new layer on the copies of the others' slots, with a proof."""
    locked = mul_each(new_k, copies)
    return locked, same_key.prove("lock", context, new_k, copies, locked, entropy)


def check_lock(
    context: bytes, new_K: Point, copies: Sequence[Point], locked: Points, proof: same_key.Proof
) -> None:
    check_form(locked, len(copies))
    same_key.verify("lock", context, new_K, copies, locked, proof)


def pool(deck: Sequence[Point], copies: Collection[Point]) -> list[Point]:
    """The cards that no stayer holds, still encrypted: those of `deck` that match no copy."""
    struck = set(copies)
    return [point for point in deck if point not in struck]


def _shuffle(
    purpose: str, context: bytes, k: int, X: Sequence[Point], entropy: Entropy
) -> ProvedShuffle:
    if len(X) > 1:
        Y, proof = shuffle.shuffle(context, k, X, entropy, purpose)
        return ProvedShuffle(Y, *proof)
    # The shuffle argument needs two points or more.
    Y = mul_each(k, X)
    return ProvedShuffle(Y, (), same_key.prove(f"{purpose}-one", context, k, X, Y, entropy))


def _check_shuffle(
    purpose: str, context: bytes, K: Point, X: Sequence[Point], new: ProvedShuffle
) -> None:
    if len(X) > 1:
        proof = shuffle.Proof(new.commitments, new.responses)
        shuffle.verify(context, K, X, new.points, proof, purpose)
        return
    if new.commitments:
        raise BadProof("commitments for a shuffle of one point")
    check_form([K, *new.points], 1 + len(X))
    same_key.verify(f"{purpose}-one", context, K, X, new.points, new.responses)
