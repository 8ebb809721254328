"""Shuffle: K = k·G, and Y_i = k·X_π(i) for a permutation π, with neither k nor π shown.

This is the argument of Bayer and Groth (Eurocrypt 2012) with a single row, m = 1. Their
multi-exponentiation step is for ElGamal; here it is the plain sigma proof that this cipher needs.
com(v; r) = r·G + Σ v_i·H_i, and i and j run from 1 to N.

    A = com(π(i); α)                      fixes π, then x = hash
    B = com(b_i; β), b_i = x^π(i)         then y, z = hash

Product argument. With a_i = y·π(i) + b_i − z, anyone can compute C = com(a) = y·A + B − z·ΣH_i.
If Π a_i = Π (y·j + x^j − z), then A holds a permutation and B holds the powers of x in that
order. With running products p_i = a_1·…·a_i, and masks d and δ (δ_1 = d_1, δ_N = 0):

    D = com(d_i)    E = com(−δ_i·d_(i+1))    F = com(δ_(i+1) − δ_i·a_(i+1) − p_i·d_(i+1))

Exponent argument. With Z = Σ x^j·X_j, the prover knows b and k with B = com(b), K = k·G and
Σ b_i·Y_i = k·Z. Since π was fixed before x, that holds only if Y_i = k·X_π(i) for every i.

    W = com(w_i)    T = w_k·G    U = Σ w_i·Y_i − w_k·Z

Then e = hash, each response is mask − e·secret (written ã, b̃, p̃, k̃), and the checks are

    1. com(ã) + e·C = D
    2. com(−e·p̃_(i+1) − p̃_i·ã_(i+1)) + e·F = E,  with p̃_1 = ã_1, p̃_N = −e·Π (y·j + x^j − z)
    3. com(b̃) + e·B = W
    4. k̃·G + e·K = T
    5. Σ b̃_i·Y_i − k̃·Z = U

The first three are checked as one, 1 + λ·2 + λ²·3, where λ hashes the whole proof.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from p2p_durak.deck.group import (
    ORDER,
    BadProof,
    G,
    Point,
    check_points,
    combine,
    hash_to_point,
    inverse,
    mul,
    mul_each,
    read_scalars,
    scalar_bytes,
)
from p2p_durak.deck.transcript import Entropy, Transcript


class Proof(NamedTuple):
    commitments: tuple[bytes, ...]  # A, B, D, E, F, W, T, U
    responses: tuple[bytes, ...]  # ã (N), b̃ (N), p̃_2 … p̃_(N−1), three blindings, k̃


def shuffle(
    context: bytes, k: int, X: Sequence[Point], entropy: Entropy
) -> tuple[tuple[Point, ...], Proof]:
    chooser = Transcript("permutation", context)
    chooser.say(X)
    order = permutation(len(X), chooser.nonces(k, entropy))
    Y = mul_each(k, [X[j] for j in order])
    return Y, prove(context, k, X, Y, order, entropy)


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
) -> Proof:
    """`order` is π, counted from 0."""
    N = len(X)
    transcript = _statement(context, mul(k, G), X, Y)
    nonce = transcript.nonces(k, entropy)
    α, β, r_d, r_e, r_f, r_w, w_k = (nonce() for _ in range(7))

    π = [j + 1 for j in order]
    A = _commit(π, α)
    x = _challenge_x(transcript, A)
    b = [pow(x, j, ORDER) for j in π]
    B = _commit(b, β)
    y, z = _challenges_y_z(transcript, B)

    a = [y * π[i] + b[i] - z for i in range(N)]
    p = _running_products(a)
    d = [nonce() for _ in range(N)]
    δ = [d[0], *(nonce() for _ in range(N - 2)), 0]
    D = _commit(d, r_d)
    E = _commit([-δ[i] * d[i + 1] for i in range(N - 1)], r_e)
    F = _commit([δ[i + 1] - δ[i] * a[i + 1] - p[i] * d[i + 1] for i in range(N - 1)], r_f)

    w = [nonce() for _ in range(N)]
    W = _commit(w, r_w)
    T = mul(w_k, G)
    # Z = k⁻¹·Σ b_i·Y_i, so U needs only one pass over the deck.
    ratio = w_k * inverse(k)
    U = combine([w[i] - ratio * b[i] for i in range(N)], Y)

    transcript.say([D, E, F, W, T, U])
    e = transcript.challenge("e")
    masks = [*d, *w, *δ[1:-1], r_d, r_e, r_w, w_k]
    secrets = [*a, *b, *p[1:-1], y * α + β, r_f, β, k]
    responses = (mask - e * secret for mask, secret in zip(masks, secrets, strict=True))
    return Proof((A, B, D, E, F, W, T, U), tuple(map(scalar_bytes, responses)))


def verify(context: bytes, K: Point, X: Sequence[Point], Y: Sequence[Point], proof: Proof) -> None:
    """X is the checker's own deck, already valid. Everything else is checked here."""
    N = len(X)
    check_points([K], 1)
    check_points(Y, N)
    check_points(proof.commitments, 8)
    responses = read_scalars(proof.responses, 3 * N + 2)
    A, B, D, E, F, W, T, U = proof.commitments
    a, b, middle = responses[:N], responses[N : 2 * N], responses[2 * N : -4]
    r_1, r_2, r_3, k = responses[-4:]

    transcript = _statement(context, K, X, Y)
    x = _challenge_x(transcript, A)
    y, z = _challenges_y_z(transcript, B)
    transcript.say([D, E, F, W, T, U])
    e = transcript.challenge("e")
    transcript.say(proof.responses)
    λ = transcript.challenge("lambda")

    powers = _running_products([x] * N)
    product = _running_products([y * (j + 1) + powers[j] - z for j in range(N)])[-1]
    p = [a[0], *middle, -e * product]
    links = [-e * p[i + 1] - p[i] * a[i + 1] for i in range(N - 1)] + [0]
    # The −z·ΣH_i of C goes in with the values.
    values = [a[i] - e * z + λ * links[i] + λ * λ * b[i] for i in range(N)]
    opened = _commit(values, r_1 + λ * r_2 + λ * λ * r_3)
    if opened != combine([1, λ, λ * λ, -e * y, -e - λ * λ * e, -λ * e], [D, E, W, A, B, F]):
        raise BadProof("the shuffle's commitments do not hold a permutation")
    if combine([k, e], [G, K]) != T:
        raise BadProof("the shuffle was not made with the seat's key")
    if combine(b + [-k * power for power in powers], [*Y, *X]) != U:
        raise BadProof("the shuffled deck is not the deck that went in")


def _statement(context: bytes, K: Point, X: Sequence[Point], Y: Sequence[Point]) -> Transcript:
    transcript = Transcript("shuffle", context)
    transcript.say([K], X, Y)
    return transcript


def _challenge_x(transcript: Transcript, A: Point) -> int:
    transcript.say([A])
    return transcript.challenge("x")


def _challenges_y_z(transcript: Transcript, B: Point) -> tuple[int, int]:
    transcript.say([B])
    return transcript.challenge("y"), transcript.challenge("z")


def _commit(values: Sequence[int], blinding: int) -> Point:
    return combine([*values, blinding], [*generators(len(values)), G])


def generators(count: int) -> list[Point]:
    return [hash_to_point("generator", i + 1) for i in range(count)]


def _running_products(factors: Sequence[int]) -> list[int]:
    return list(accumulate(factors, lambda product, factor: product * factor % ORDER))
