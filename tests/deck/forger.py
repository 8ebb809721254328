"""Provers that will say anything, written from the formulas and sharing no code with the real ones.

Given a true statement each makes a proof that passes, which the tests check first. So when a
forgery is refused, it is refused for its lie and not for a slip in here.
"""

import math
import random

from p2p_durak.deck.group import ORDER, G, add, combine, hash_to_point, inverse, mul, scalar_bytes
from p2p_durak.deck.shuffle import Proof
from p2p_durak.deck.transcript import Transcript


def scalars(count, seed=0):
    rng = random.Random(seed)
    return [rng.randrange(1, ORDER) for _ in range(count)]


def numbers(encoded):
    return [int.from_bytes(item, "little") for item in encoded]


def encoded(values):
    return tuple(map(scalar_bytes, values))


def weights(purpose, context, K, A, B):
    transcript = Transcript(purpose, context)
    transcript.say([K], A, B)
    return transcript, [transcript.challenge("z") for _ in A]


def same_key(purpose, context, K, A, B, k, w=12345):
    """Claims that K = k·G and B = k·A, whether or not either is so."""
    transcript, z = weights(purpose, context, K, A, B)
    transcript.say([mul(w, G), mul(w, combine(z, A))])
    e = transcript.challenge("e")
    return encoded([e, w - e * k])


def holding(context, K, P, S, k, true, spare=False):
    """Simulates every slot but `true`, and answers for that one with `k`.

    With `spare`, the sum of the challenges is made up by one pair more than there are slots.
    """
    e, s = scalars(len(S), "e"), scalars(len(S), "s")
    transcript = Transcript("holding", context)
    transcript.say([K], [P], S)
    for i, slot in enumerate(S):
        if i == true:
            e[i] = 0
        transcript.say([combine([s[i], e[i]], [G, K]), combine([s[i], e[i]], [P, slot])])
    rest = transcript.challenge("e") - sum(e)
    if spare:
        return encoded([*e, rest, *s, 1])
    if true is not None:
        e[true], s[true] = rest, s[true] - rest * k
    return encoded(e + s)


def commit(values, blinding):
    generators = [hash_to_point("generator", i) for i in range(1, len(values) + 1)]
    return add(mul(blinding, G), combine(values, generators))


def shuffle(context, K, X, Y, k, committed=None, used=None, places=None):
    """Claims that Y is X in the same order under K.

    An honest prover commits to the vector c, and uses it for the product and to weigh Y. The last
    arguments may give a linear map to apply to it for either purpose, or other `places` for A.
    """
    N = len(X)
    α, β, r_d, r_e, r_f, w = scalars(6, "blindings")
    d = scalars(N, "d")
    δ = [d[0], *scalars(N - 2, "δ"), 0]
    committed, used = committed or list, used or list
    transcript = Transcript("shuffle", context)
    A = commit(places or committed(range(1, N + 1)), α)
    transcript.say([K], X, Y, [A])
    x = transcript.challenge("x")
    powers = [pow(x, j, ORDER) for j in range(1, N + 1)]
    B = commit(committed(powers), β)
    transcript.say([B])
    y, z = transcript.challenge("y"), transcript.challenge("z")
    c = [y * j + power - z for j, power in enumerate(powers, 1)]
    a = [y * j + v - z for j, v in zip(places, powers, strict=True)] if places else used(c)
    p = [math.prod(a[: i + 1]) % ORDER for i in range(N)]
    rest = [
        commit(d, r_d),
        commit([-δ[i] * d[i + 1] for i in range(N - 1)], r_e),
        commit([δ[i + 1] - δ[i] * a[i + 1] - p[i] * d[i + 1] for i in range(N - 1)], r_f),
        mul(w, G),
        add(combine(d, Y), mul(-w, combine(c, X))),
    ]
    transcript.say(rest)
    e = transcript.challenge("e")
    pairs = [*zip(d + δ[1:-1], a + p[1:-1], strict=True), (r_d, y * α + β), (r_e, r_f), (w, k)]
    return Proof((A, B, *rest), encoded(mask - e * secret for mask, secret in pairs))


def shuffle_challenges(context, K, X, Y, proof):
    """The transcript as it stands after e, then x, y, z and e."""
    A, B, *rest = proof.commitments
    transcript = Transcript("shuffle", context)
    transcript.say([K], X, Y, [A])
    x = transcript.challenge("x")
    transcript.say([B])
    y, z = transcript.challenge("y"), transcript.challenge("z")
    transcript.say(rest)
    return transcript, x, y, z, transcript.challenge("e")


def broken_equations(context, K, X, Y, proof):
    """Which of the four equations in deck/shuffle.py fail, each checked by itself."""
    N, (A, B, D, E, F, T, U) = len(X), proof.commitments
    _, x, y, z, e = shuffle_challenges(context, K, X, Y, proof)
    *vectors, r_1, r_2, k = numbers(proof.responses)
    a = vectors[:N]
    c = [y * j + pow(x, j, ORDER) - z for j in range(1, N + 1)]
    p = [a[0], *vectors[N:], -e * math.prod(c)]
    C = add(mul(y, A), B, commit([-z] * N, 0))
    links = [-e * p[i + 1] - p[i] * a[i + 1] for i in range(N - 1)]
    holds = [
        add(commit(a, r_1), mul(e, C)) == D,
        add(commit(links, r_2), mul(e, F)) == E,
        add(mul(k, G), mul(e, K)) == T,
        add(combine(a, Y), mul(-k, combine(c, X))) == U,
    ]
    return {number for number, held in enumerate(holds, 1) if not held}


def summed(Y):
    """The deck with its second card added to its first."""
    return (add(Y[0], Y[1]), *Y[1:])


def blended(Y):
    """The deck with half of its first card moved into its second."""
    half = mul(inverse(2), Y[0])
    return (half, add(Y[1], half), *Y[2:])


def unblended(c):
    """The weights under which `blended(Y)` comes to what Y does under `c`. They keep the −z."""
    return [2 * c[0] - c[1], *c[1:]]


def scaled(Y):
    """The deck with one card halved and one doubled."""
    return (mul(inverse(2), Y[0]), mul(2, Y[1]), *Y[2:])


def unscaled(c):
    """The weights under which `scaled(Y)` comes to what Y does under `c`. They keep the product."""
    return [2 * c[0], inverse(2) * c[1], *c[2:]]
