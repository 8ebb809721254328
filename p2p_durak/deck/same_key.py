"""Same key: K = k·G, and B_i = k·A_i for every i. Batched Chaum-Pedersen, as in RFC 9497.

    weights   z_i = hash(context, K, A, B)
    fold      M = Σ z_i·A_i,  Z = Σ z_i·B_i
    commit    T = w·G,  U = w·M
    respond   e = hash(…, T, U),  s = w − e·k
    check     T = s·G + e·K  and  U = s·M + e·Z  hash to e

`purpose` keeps a proof made for one step of the game from serving for another.
"""

from collections.abc import Sequence

from p2p_durak.deck.group import (
    BadProof,
    G,
    Point,
    combine,
    mul,
    read_scalars,
    scalar_bytes,
)
from p2p_durak.deck.transcript import Entropy, Transcript

Proof = tuple[bytes, ...]  # e, s


def prove(
    purpose: str, context: bytes, k: int, A: Sequence[Point], B: Sequence[Point], entropy: Entropy
) -> Proof:
    transcript, z = _statement(purpose, context, mul(k, G), A, B)
    w = transcript.nonces(k, entropy)()
    transcript.say([mul(w, G), combine([w * z_i for z_i in z], A)])
    e = transcript.challenge("e")
    return scalar_bytes(e), scalar_bytes(w - e * k)


def verify(
    purpose: str, context: bytes, K: Point, A: Sequence[Point], B: Sequence[Point], proof: Proof
) -> None:
    """The caller has put each of K, A and B that is new to it through `check_form`.

    All of them are multiplied here, which completes their validation.
    """
    e, s = read_scalars(proof, 2)
    transcript, z = _statement(purpose, context, K, A, B)
    T = combine([s, e], [G, K])
    U = combine([s * z_i for z_i in z] + [e * z_i for z_i in z], [*A, *B])
    transcript.say([T, U])
    if transcript.challenge("e") != e:
        raise BadProof("the same-key proof does not hold")


def _statement(
    purpose: str, context: bytes, K: Point, A: Sequence[Point], B: Sequence[Point]
) -> tuple[Transcript, list[int]]:
    transcript = Transcript(purpose, context)
    transcript.say([K], A, B)
    return transcript, [transcript.challenge("z") for _ in A]
