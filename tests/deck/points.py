"""Encodings that are not members of the group."""

from p2p_durak.deck.group import IDENTITY, G, add

FIELD = 2**255 - 19
ORDER_2 = (FIELD - 1).to_bytes(32, "little")
ORDER_8 = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")

BAD_POINTS = {
    "identity": IDENTITY,
    "order 2": ORDER_2,
    "order 4": bytes(32),
    "order 8": ORDER_8,
    "G plus order 2": add(G, ORDER_2),
    "G plus order 8": add(G, ORDER_8),
    "identity with y = p + 1": (FIELD + 1).to_bytes(32, "little"),
    "identity with x = -0": (1 + 2**255).to_bytes(32, "little"),
    "y = p + 3": (FIELD + 3).to_bytes(32, "little"),
    "off the curve": (2).to_bytes(32, "little"),
    "short": G[:31],
    "long": G + b"\0",
    "empty": b"",
}
