"""Integers under addition in place of the curve, for tests of the rules that need many games.

It hides nothing, but every proof is still made and checked, and a mistaken one still fails.
"""

from nacl import bindings

from p2p_durak.deck.group import IDENTITY, ORDER, G, hash_to_point
from p2p_durak.table.wire.signing import is_signed
from tests.protocol.second import deck, first, log, record


def use_toy_group(monkeypatch):
    # These are cached, so they must be made on the real curve.
    names = [("card", n) for n in range(52)] + [("generator", n) for n in range(1, 53)]
    fixed = {make(*name) for name in names for make in (hash_to_point, deck.point)}
    spellings = {deck.number(point) % ORDER: point for point in (G, *fixed)} | {0: IDENTITY}

    def point(value):
        return spellings.get(value % ORDER) or (value % ORDER).to_bytes(32, "little")

    def value(data):
        return 0 if data == IDENTITY else deck.number(data)

    def times(scalar, data=G):
        return point(deck.number(scalar) * value(data))

    for name, toy in {
        "crypto_scalarmult_ed25519_noclamp": times,
        "crypto_scalarmult_ed25519_base_noclamp": times,
        "crypto_core_ed25519_add": lambda one, other: point(value(one) + value(other)),
        "crypto_core_ed25519_is_valid_point": lambda data: data != IDENTITY,
    }.items():
        monkeypatch.setattr(bindings, name, toy)
    # The second verifier checks signatures with the arithmetic that has just been replaced.
    for module in (first, log, record):
        monkeypatch.setattr(module, "is_signed", is_signed)
