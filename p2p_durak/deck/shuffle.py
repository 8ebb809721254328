"""Shuffle: K = k·G, and Y_i = k·X_π(i) for a permutation π, with neither k nor π shown.

This is the argument of Bayer and Groth (Eurocrypt 2012) with a single row, m = 1. Their
multi-exponentiation step is for ElGamal; here it is the plain sigma proof that this cipher needs,
and it shares its opening with the product argument.
com(v; r) = r·G + Σ v_i·H_i, and i and j run from 1 to N.

    A = com(π(i); α)        fixes π, then x = hash
    B = com(x^π(i); β)      then y, z = hash

Let c_j = y·j + x^j − z and a_i = c_π(i). Anyone can compute C = com(a) = y·A + B − z·ΣH_i.

Product argument. If Π a_i = Π c_j, then A holds a permutation, and a is c in that order. With
running products p_i = a_1·…·a_i, and masks d and δ (δ_1 = d_1, δ_N = 0):

    D = com(d_i)    E = com(−δ_i·d_(i+1))    F = com(δ_(i+1) − δ_i·a_(i+1) − p_i·d_(i+1))

Exponent argument. With Z = Σ c_j·X_j, that same a and the k of K give Σ a_i·Y_i = k·Z. That is
Σ c_π(i)·(Y_i − k·X_π(i)) = 0. Each bracket was fixed before x, and has a power of x to itself, so
each is zero.

    T = w·G    U = Σ d_i·Y_i − w·Z

Then e = hash, each response is mask − e·secret (written ã, p̃, k̃), and the checks are

    1. com(ã) + e·C = D
    2. com(−e·p̃_(i+1) − p̃_i·ã_(i+1)) + e·F = E,  with p̃_1 = ã_1, p̃_N = −e·Π c_j
    3. k̃·G + e·K = T
    4. Σ ã_i·Y_i − k̃·Z = U

The first two are checked as one, 1 + λ·2, where λ hashes the whole proof.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from p2p_durak.deck.group import (
    ORDER,
    BadProof,
    G,
    Point,
    Terms,
    add,
    check_form,
    combine,
    combine_each,
    hash_to_point,
    inverse,
    is_point,
    mul,
    mul_each,
    read_scalars,
    scalar_bytes,
)
from p2p_durak.deck.transcript import Entropy, Transcript


class Proof(NamedTuple):
    commitments: tuple[bytes, ...]  # A, B, D, E, F, T, U
    responses: tuple[bytes, ...]  # ã_1 … ã_N, p̃_2 … p̃_(N−1), two blindings, k̃


def shuffle(
    context: bytes, k: int, X: Sequence[Point], entropy: Entropy, purpose: str = "shuffle"
) -> tuple[tuple[Point, ...], Proof]:
    """The deck `X` in a secret order and under the key `k`, with the proof of that."""
    chooser = Transcript("permutation", context)
    chooser.say(X)
    order = permutation(len(X), chooser.nonces(k, entropy))
    Y = mul_each(k, [X[j] for j in order])
    return Y, prove(context, k, X, Y, order, entropy, purpose)


def permutation(size: int, nonce: Callable[[], int]) -> list[int]:
    """Fisher-Yates. Reducing a 252-bit nonce leaves a bias below 2⁻²⁴⁰."""
    order = list(range(size))
    for i in range(size - 1, 0, -1):
        j = nonce() % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def prove(
    context: bytes,
    k: int,
    X: Sequence[Point],
    Y: Sequence[Point],
    order: Sequence[int],
    entropy: Entropy,
    purpose: str = "shuffle",
) -> Proof:
    """Proves that Y_i = k·X_order[i]. The names are those at the top of this module."""
    N = len(X)
    transcript = _statement(purpose, context, mul(k, G), X, Y)
    nonce = transcript.nonces(k, entropy)
    α, β, r_d, r_e, r_f, w = (nonce() for _ in range(6))

    A = _com_of_order(order, α)
    x = _challenge_x(transcript, A)
    powers = _running_products([x] * N)  # looked up, as `pow` would take longer for a later card
    B = combine(*_com([powers[j] for j in order], β))
    y, z = _challenges_y_z(transcript, B)

    a = [y * (j + 1) + powers[j] - z for j in order]
    p = _running_products(a)
    d = [nonce() for _ in range(N)]
    δ = [d[0], *(nonce() for _ in range(N - 2)), 0]
    ratio = w * inverse(k)  # Z = k⁻¹·Σ a_i·Y_i, so U needs only one pass over the deck
    D, E, F, T, U = combine_each(
        _com(d, r_d),
        _com([-δ[i] * d[i + 1] for i in range(N - 1)], r_e),
        _com([δ[i + 1] - δ[i] * a[i + 1] - p[i] * d[i + 1] for i in range(N - 1)], r_f),
        ([w], [G]),
        ([d[i] - ratio * a[i] for i in range(N)], Y),
    )

    transcript.say([D, E, F, T, U])
    e = transcript.challenge("e")
    masks = [*d, *δ[1:-1], r_d, r_e, w]
    secrets = [*a, *p[1:-1], y * α + β, r_f, k]
    responses = (mask - e * secret for mask, secret in zip(masks, secrets, strict=True))
    return Proof((A, B, D, E, F, T, U), tuple(map(scalar_bytes, responses)))


def verify(
    context: bytes,
    K: Point,
    X: Sequence[Point],
    Y: Sequence[Point],
    proof: Proof,
    purpose: str = "shuffle",
) -> None:
    """Raises BadProof unless `Y` is a shuffle of `X`. The caller must know `X` to be valid."""
    N = len(X)
    check_form([K], 1)
    check_form(Y, N)
    check_form(proof.commitments, 7)
    responses = read_scalars(proof.responses, 2 * N + 1)
    A, B, D, E, F, T, U = proof.commitments
    if not all(map(is_point, (D, T, U))):  # the only ones that are not multiplied below
        raise BadProof("a commitment that is not in the group")
    a, middle, (r_1, r_2, k) = responses[:N], responses[N:-3], responses[-3:]

    transcript = _statement(purpose, context, K, X, Y)
    x = _challenge_x(transcript, A)
    y, z = _challenges_y_z(transcript, B)
    transcript.say([D, E, F, T, U])
    e = transcript.challenge("e")
    transcript.say(proof.responses)
    λ = transcript.challenge("lambda")

    c = [y * j + power - z for j, power in enumerate(_running_products([x] * N), 1)]
    p = [a[0], *middle, -e * _running_products(c)[-1]]
    links = [-e * p[i + 1] - p[i] * a[i + 1] for i in range(N - 1)] + [0]
    opened, committed, keyed, weighed = combine_each(
        # The −z·ΣH_i of C goes in with the values.
        _com([a[i] - e * z + λ * links[i] for i in range(N)], r_1 + λ * r_2),
        ([λ, -e * y, -e, -λ * e], [E, A, B, F]),
        ([k, e], [G, K]),
        (a + [-k * c_j for c_j in c], [*Y, *X]),
    )
    if opened != add(D, committed):  # checks 1 and 2
        raise BadProof("the shuffle's commitments do not hold a permutation")
    if keyed != T:  # check 3
        raise BadProof("the shuffle was not made with the seat's key")
    if weighed != U:  # check 4
        raise BadProof("the shuffled deck is not the deck that went in")


def _statement(
    purpose: str, context: bytes, K: Point, X: Sequence[Point], Y: Sequence[Point]
) -> Transcript:
    transcript = Transcript(purpose, context)
    transcript.say([K], X, Y)
    return transcript


def _challenge_x(transcript: Transcript, A: Point) -> int:
    transcript.say([A])
    return transcript.challenge("x")


def _challenges_y_z(transcript: Transcript, B: Point) -> tuple[int, int]:
    transcript.say([B])
    return transcript.challenge("y"), transcript.challenge("z")


def _com(values: Sequence[int], blinding: int) -> Terms:
    return [*values, blinding], [*generators(len(values)), G]


def _com_of_order(order: Sequence[int], blinding: int) -> Point:
    """com(π(i)) in 2N additions, whatever π is, rather than N multiplications.

    With the H_i lined up by falling π(i), each is in exactly π(i) of the running sums.
    """
    lined_up = [G] * len(order)
    for j, H in zip(order, generators(len(order)), strict=True):
        lined_up[-1 - j] = H
    return add(mul(blinding, G), *accumulate(lined_up, add))


def generators(count: int) -> list[Point]:
    return [hash_to_point("generator", i + 1) for i in range(count)]


def _running_products(factors: Sequence[int]) -> list[int]:
    return list(accumulate(factors, lambda product, factor: product * factor % ORDER))
