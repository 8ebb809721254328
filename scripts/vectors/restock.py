"""Vectors for the proofs of the restock."""

import random
from collections.abc import Iterator

from p2p_durak.deck import restock
from p2p_durak.deck.group import IDENTITY, ORDER, G, add, card_point, mul, mul_each
from scripts.vectors.cast import ANNA, ORDER_TWO, Case, bumped, seeded


def restock_proofs() -> Iterator[Case]:
    rng = random.Random("restock")
    entropy, k, new_k = rng.randbytes, rng.randrange(1, ORDER), rng.randrange(1, ORDER)
    K, new_K, context = mul(k, G), mul(new_k, G), seeded("head") + b"\0" + ANNA.key
    cards = [card_point(card) for card in range(49, 52)]
    slots = mul_each(k, cards)

    def family(proof: str, title: str, good: Case, spoilt: dict[str, Case]) -> Iterator[Case]:
        last = list(good)[-1]
        spoilt = {
            "another seat's context": {"context": seeded("head") + b"\1" + ANNA.key},
            "a scalar too many": {last: [*good[last], bytes(32)]},
            "the last scalar changed": {last: bumped(good[last], len(good[last]) - 1)},
            **spoilt,
        }
        for name, change in {"honest": {}, **spoilt}.items():
            given = {"context": context} | good | change
            yield {"kind": proof, "name": title + name, "valid": not change, "given": given}

    def shuffles(
        kind: str, key: bytes, X: list[bytes], new: restock.ProvedShuffle
    ) -> Iterator[Case]:
        Y, commitments, responses = new
        other = "renew-deck" if kind == "renew-slots" else "renew-slots"
        spoilt: dict[str, Case] = {
            f"as {other}": {"kind": other},
            "a point replaced": {"Y": [G, *Y[1:]]},
            "a point too many": {"Y": [*Y, G]},
            "a point outside the subgroup": {"Y": [add(Y[0], ORDER_TWO), *Y[1:]]},
            "a commitment too many": {"commitments": [*commitments, G]},
            "the identity as key": {"K": IDENTITY},
        }
        good = {"K": key, "X": X, "Y": Y, "commitments": commitments, "responses": responses}
        yield from family("shuffled", f"{kind} of {len(X)}: ", {"kind": kind} | good, spoilt)

    T, proof, new_slots = restock.renew_key(context, k, new_k, slots, entropy)
    spoilt: dict[str, Case] = {
        "another new key": {"key": G},
        "the identity as ratio": {"ratio": IDENTITY},
    }
    yield from family("renew_key", "", {"K": K, "ratio": T, "key": new_K, "proof": proof}, spoilt)
    yield from shuffles("renew-slots", T, list(slots), new_slots)
    one_slot = restock.renew_key(context, k, new_k, slots[:1], entropy)[2]
    yield from shuffles("renew-slots", T, list(slots[:1]), one_slot)
    for X in (cards[:2], cards[:1]):
        yield from shuffles(
            "renew-deck", new_K, X, restock.shuffle_deck(context, new_k, X, entropy)
        )

    locked, proof = restock.lock(context, new_k, slots, entropy)
    spoilt = {
        "the old key": {"K": K},
        "two points exchanged": {"points": [locked[1], locked[0], locked[2]]},
        "a point too few": {"points": locked[:-1]},
    }
    good: Case = {"K": new_K, "copies": slots, "points": locked, "proof": proof}
    yield from family("lock", "", good, spoilt)
