"""The three uses of the same-key proof: taking a layer off, blinding a hand, calling a trump.

`unlock` is a seat's part in another's draw. The other two find who holds the lowest trump, and so
leads, without showing any other card. Each seat publishes its slots under a one-time key (`blind`).
Then, for each trump from the lowest up, it publishes that card under the same key (`call`). The
card matches a blinded slot only if the seat holds it.

Each `check_` function validates the points that the peer sent; its other arguments are the
checker's own, already valid.
"""

from collections.abc import Sequence

from p2p_durak.deck import same_key
from p2p_durak.deck.group import G, Point, check_form, inverse, mul, mul_each
from p2p_durak.deck.same_key import Proof
from p2p_durak.deck.transcript import Entropy

Points = tuple[Point, ...]


def unlock(
    context: bytes, k: int, locked: Sequence[Point], entropy: Entropy
) -> tuple[Points, Proof]:
    """unlocked_i = k⁻¹·locked_i, proved as locked_i = k·unlocked_i."""
    unlocked = mul_each(inverse(k), locked)
    return unlocked, same_key.prove("unlock", context, k, unlocked, locked, entropy)


def check_unlock(
    context: bytes, K: Point, locked: Sequence[Point], unlocked: Points, proof: Proof
) -> None:
    check_form(unlocked, len(locked))
    same_key.verify("unlock", context, K, unlocked, locked, proof)


def blind(
    context: bytes, b: int, K: Point, slots: Sequence[Point], entropy: Entropy
) -> tuple[Points, Proof]:
    """b·G, b·K, then b·S_i for each slot: the hand under the one-time key b·k."""
    blinded = mul_each(b, [G, K, *slots])
    return blinded, same_key.prove("blind", context, b, [K, *slots], blinded[1:], entropy)


def check_blind(
    context: bytes, K: Point, slots: Sequence[Point], blinded: Points, proof: Proof
) -> None:
    check_form(blinded, 2 + len(slots))
    same_key.verify("blind", context, blinded[0], [K, *slots], blinded[1:], proof)


def call(context: bytes, bk: int, card: Point, entropy: Entropy) -> tuple[Point, Proof]:
    """(b·k)·P_c, which is among the seat's blinded slots just if it holds the card.

    Unblinded, k·P_c would betray the card if the seat drew it later.
    """
    answer = mul(bk, card)
    return answer, same_key.prove("call", context, bk, [card], [answer], entropy)


def check_call(context: bytes, blinded: Points, card: Point, answer: Point, proof: Proof) -> bool:
    """Whether the seat that published `blinded` holds the card."""
    check_form([answer], 1)
    same_key.verify("call", context, blinded[1], [card], [answer], proof)
    return answer in blinded[2:]
