"""Holding: K = k·G, and S_i = k·P for some slot i, without saying which.

An OR of same-key proofs (Cramer, Damgård and Schoenmakers). Naming the slot would tell the
others when the card was drawn, which a real table does not.

    each slot   T_i = s_i·G + e_i·K,  U_i = s_i·P + e_i·S_i
    check       Σ e_i = hash(context, K, P, S, T, U)

The prover picks every (e_i, s_i) at random, then mends the true slot's pair so that the sum is
right. That leaves its T_i and U_i unchanged only because it knows k and S_i = k·P. The work is
the same whichever slot it is.
"""

from collections.abc import Sequence

from p2p_durak.deck.cores import spread
from p2p_durak.deck.group import ORDER, BadProof, G, Point, add, mul, read_scalars, scalar_bytes
from p2p_durak.deck.transcript import Entropy, Transcript

Proof = tuple[bytes, ...]  # e_1 … e_n, s_1 … s_n


def prove(context: bytes, k: int, P: Point, S: Sequence[Point], entropy: Entropy) -> Proof:
    """Proves that the card `P` is in one of the slots `S`. Raises ValueError if it is not."""
    true = S.index(mul(k, P))
    transcript = _statement(context, mul(k, G), P, S)
    nonce = transcript.nonces(k, entropy)
    e, s = [nonce() for _ in S], [nonce() for _ in S]

    def commit(i: int) -> tuple[Point, Point]:
        return mul(s[i] + e[i] * k, G), add(mul(s[i], P), mul(e[i], S[i]))

    transcript.say(*spread(commit, range(len(S)), cost=2.5))
    shortfall = transcript.challenge("e") - sum(e)
    e[true] += shortfall
    s[true] -= shortfall * k
    return tuple(map(scalar_bytes, e + s))


def verify(context: bytes, K: Point, P: Point, S: Sequence[Point], proof: Proof) -> None:
    """Raises BadProof unless the proof holds. The caller must know K, P and S to be valid."""
    scalars = read_scalars(proof, 2 * len(S))
    e, s = scalars[: len(S)], scalars[len(S) :]

    def commitments(i: int) -> tuple[Point, Point]:
        return add(mul(s[i], G), mul(e[i], K)), add(mul(s[i], P), mul(e[i], S[i]))

    transcript = _statement(context, K, P, S)
    transcript.say(*spread(commitments, range(len(S)), cost=3.5))
    if transcript.challenge("e") != sum(e) % ORDER:
        raise BadProof("the proof of holding the card does not hold")


def _statement(context: bytes, K: Point, P: Point, S: Sequence[Point]) -> Transcript:
    transcript = Transcript("holding", context)
    transcript.say([K], [P], S)
    return transcript
