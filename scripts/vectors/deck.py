"""Vectors for points, transcripts and proofs."""

import random
from collections.abc import Iterator, Sequence

from p2p_durak.deck import holding, layers, shuffle
from p2p_durak.deck.group import (
    IDENTITY,
    ORDER,
    G,
    add,
    card_point,
    hash_to_point,
    mul,
    mul_each,
    scalar_bytes,
)
from p2p_durak.deck.transcript import Transcript
from scripts.vectors.cast import ANNA, ORDER_TWO, Case, bumped, seeded, unreduced


def points() -> Case:
    invalid = {
        "the identity": IDENTITY,
        "order 2": ORDER_TWO,
        "order 4": bytes(32),
        "G plus a point of order 2": add(G, ORDER_TWO),
        "not on the curve": (2).to_bytes(32, "little"),
        "the identity, with y not reduced": (2**255 - 18).to_bytes(32, "little"),
        "the identity, with the sign bit set": (2**255 + 1).to_bytes(32, "little"),
        "31 bytes": G[:31],
        "33 bytes": G + b"\0",
    }
    return {
        "cards": [card_point(card) for card in range(52)],
        "generators": [hash_to_point("generator", i) for i in range(1, 53)],
        "invalid": invalid,
    }


def transcripts() -> Iterator[Case]:
    for kind, context, lists in [
        ("shuffle", b"", []),
        ("unlock", seeded("context"), [[b"ab", b"c"]]),
        ("unlock", seeded("context"), [[b"a", b"bc"]]),
        ("unlock", seeded("context"), [[b"a"], [], [b"bc", b""]]),
    ]:
        transcript = Transcript(kind, context)
        transcript.say(*lists)
        challenges = [[name, scalar_bytes(transcript.challenge(name))] for name in "zze"]
        yield {"kind": kind, "context": context, "say": lists, "challenges": challenges}


def proofs() -> Iterator[Case]:
    rng = random.Random("proofs")
    entropy, k, b = rng.randbytes, rng.randrange(1, ORDER), rng.randrange(1, ORDER)
    K, context = mul(k, G), seeded("head") + b"\0" + ANNA.key
    cards = [card_point(card) for card in range(48, 52)]
    slots = mul_each(k, cards[:3])

    def family(kind: str, good: Case, last: str, spoilt: dict[str, Case]) -> Iterator[Case]:
        """A valid proof, then that proof spoilt in every way. `last` names its scalars."""
        good, scalars = {"context": context, **good}, good[last]
        spoilt = {
            "another seat's context": {"context": seeded("head") + b"\1" + ANNA.key},
            "a scalar too many": {last: [*scalars, bytes(32)]},
            "a scalar too few": {last: scalars[:-1]},
            "a scalar not reduced": {last: [*scalars[:-1], unreduced(scalars[-1])]},
            "all scalars zero": {last: [bytes(32)] * len(scalars)},
            "the last scalar changed": {last: bumped(scalars, len(scalars) - 1)},
            **spoilt,
        }
        yield {"kind": kind, "name": "honest", "valid": True, "given": good}
        for name, change in spoilt.items():
            yield {"kind": kind, "name": name, "valid": False, "given": good | change}

    V, proof = layers.unlock(context, k, slots, entropy)
    false = layers.unlock(context, k + 1, slots, entropy)
    spoilt: dict[str, Case] = {
        "another key": {"points": false[0], "proof": false[1]},
        "two points exchanged": {"points": [V[1], V[0], V[2]]},
        "a point too many": {"points": [*V, G]},
        "a point outside the subgroup": {"points": [add(V[0], ORDER_TWO), *V[1:]]},
    }
    yield from family(
        "unlock", {"K": K, "locked": slots, "points": V, "proof": proof}, "proof", spoilt
    )

    blinded, proof = layers.blind(context, b, K, slots, entropy)
    spoilt = {
        "a slot left out": {"points": blinded[:-1]},
        "a slot replaced": {"points": [*blinded[:-1], G]},
        "blinded with zero": {"points": [IDENTITY] * len(blinded)},
    }
    good: Case = {"K": K, "slots": slots, "points": blinded, "proof": proof}
    yield from family("blind", good, "proof", spoilt)

    answer, proof = layers.call(context, b * k, cards[0], entropy)
    false_answer, false_proof = layers.call(context, b * k + 1, cards[0], entropy)
    spoilt = {
        "hiding the card": {"answer": false_answer, "proof": false_proof},
        "claiming a card not held": {"card": 51},
    }
    good = {"blinded": blinded, "card": 48, "answer": answer, "proof": proof}
    yield from family("call", good, "proof", spoilt)

    proof = holding.prove(context, k, cards[1], slots, entropy)
    spoilt = {
        "a card not held": {"card": 51},
        "another seat's key": {"K": mul(b, G)},
        "no slots": {"slots": [], "proof": []},
    }
    yield from family(
        "holding", {"K": K, "card": 49, "slots": slots, "proof": proof}, "proof", spoilt
    )

    def shuffled(Y: Sequence[bytes], order: Sequence[int]) -> Case:
        return {"Y": Y, **shuffle.prove(context, k, cards, Y, order, entropy)._asdict()}

    order = [2, 0, 3, 1]
    Y = mul_each(k, [cards[j] for j in order])
    good = {"K": K, "X": cards, **shuffled(Y, order)}
    spoilt = {
        "a card twice": shuffled([Y[0], Y[0], *Y[2:]], [2, 2, 3, 1]),
        "a card replaced": shuffled([G, *Y[1:]], order),
        "two cards added together": shuffled([add(Y[0], Y[1]), *Y[1:]], order),
        "encrypted with another key": shuffled(mul_each(2, Y), order),
        "a card too many": {"Y": [*Y, G]},
        "a commitment too many": {"commitments": [*good["commitments"], G]},
        "the identity as key": {"K": IDENTITY},
    }
    for i in (1, 2):  # each spoils equation (i) and no other
        spoilt[f"r_{i} changed"] = {"responses": bumped(good["responses"], 5 + i)}
    yield from family("shuffle", good, "responses", spoilt)
