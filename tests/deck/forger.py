"""Provers that will say anything, written from the formulas and sharing no code with the real ones.

Given a true statement each makes a proof that passes, which the tests check first. So when a
forgery is refused, it is refused for its lie and not for a slip in here.
"""

import math
import random

from p2p_durak.deck.group import ORDER, G, add, combine, hash_to_point, mul, scalar_bytes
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


def shuffle(context, K, X, Y, k, committed=None, multiplied=None, exponents=None):
    """Claims that Y is X in the same order under K.

    An honest prover uses one vector, the powers of x, in three places: it commits to it, takes
    its product, and weighs Y by it. Each of the last arguments may change it for one of them.
    """
    N = len(X)
    α, β, r_d, r_e, r_f, r_w, w_k = scalars(7, "blindings")
    d, w = scalars(N, "d"), scalars(N, "w")
    δ = [d[0], *scalars(N - 2, "δ"), 0]
    transcript = Transcript("shuffle", context)
    A = commit(range(1, N + 1), α)
    transcript.say([K], X, Y, [A])
    x = transcript.challenge("x")
    powers = [pow(x, j, ORDER) for j in range(1, N + 1)]
    in_B, in_product, b = ((f or list)(powers) for f in (committed, multiplied, exponents))
    B = commit(in_B, β)
    transcript.say([B])
    y, z = transcript.challenge("y"), transcript.challenge("z")
    a = [y * j + value - z for j, value in enumerate(in_product, 1)]
    p = [math.prod(a[: i + 1]) % ORDER for i in range(N)]
    rest = [
        commit(d, r_d),
        commit([-δ[i] * d[i + 1] for i in range(N - 1)], r_e),
        commit([δ[i + 1] - δ[i] * a[i + 1] - p[i] * d[i + 1] for i in range(N - 1)], r_f),
        commit(w, r_w),
        mul(w_k, G),
        add(combine(w, Y), mul(-w_k, combine(powers, X))),
    ]
    transcript.say(rest)
    e = transcript.challenge("e")
    pairs = [*zip(d + w + δ[1:-1], a + b + p[1:-1], strict=True)]
    pairs += [(r_d, y * α + β), (r_e, r_f), (r_w, β), (w_k, k)]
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
    """Which of the five equations in deck/shuffle.py fail, each checked by itself."""
    N, (A, B, D, E, F, W, T, U) = len(X), proof.commitments
    _, x, y, z, e = shuffle_challenges(context, K, X, Y, proof)
    *vectors, r_1, r_2, r_3, k = numbers(proof.responses)
    a, b = vectors[:N], vectors[N : 2 * N]
    powers = [pow(x, j, ORDER) for j in range(1, N + 1)]
    product = math.prod(y * j + power - z for j, power in enumerate(powers, 1))
    p = [a[0], *vectors[2 * N :], -e * product]
    C = add(mul(y, A), B, commit([-z] * N, 0))
    links = [-e * p[i + 1] - p[i] * a[i + 1] for i in range(N - 1)]
    holds = [
        add(commit(a, r_1), mul(e, C)) == D,
        add(commit(links, r_2), mul(e, F)) == E,
        add(commit(b, r_3), mul(e, B)) == W,
        add(mul(k, G), mul(e, K)) == T,
        add(combine(b, Y), mul(-k, combine(powers, X))) == U,
    ]
    return {number for number, held in enumerate(holds, 1) if not held}


def summed(Y):
    """The deck with its second card added to its first."""
    return (add(Y[0], Y[1]), *Y[1:])


def unsummed(powers):
    """The weights under which `summed(Y)` comes to what Y does under `powers`."""
    return [powers[0], powers[1] - powers[0], *powers[2:]]
