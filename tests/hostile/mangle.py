"""Seeded mutations of bytes, of msgpack trees, and of text."""

import unicodedata

import msgpack

from p2p_durak.deck.group import ORDER, G
from tests.deck.points import BAD_POINTS

NASTY = (
    "\x1b[2J\x1b[31mred",
    "\x1b]0;title\x07",
    "\x9b31m\x90",
    "one\ntwo\r\nthree",
    "a\u2028b\u2029c\x85d",
    "\u202egnp.exe\u2066\u200f",
    "\x00\x08\x7f",
    "../../../escaped",
    "..\\..\\CON",
    "/tmp/escaped",
    "{name}{0.__class__}%s",
    "<b>&lt;</b",
    "\u200b\ufeff",
)
_WORDS = ("", "sit", "gone", "attack", "swap", "keep", "easy", "deck=52", "cheated", "abandoned")
_WORDS += ("show", "transfer", "transfer=show", "redeal=five", "limit=7", "deck=32")
_TAGS = ("signed", "clash", "opening", "bye", "farewell", "shuffle", "move", "cut", "say", "ask")
_TAGS += ("claim", "raise", "done", "yield")
_NUMBERS = (-1, 0, 1, 2, 3, 5, 6, 23, 24, 51, 52, 255, 65536, 2**52, 2**53 - 1, 2**64 - 1)
_BLOBS = (*BAD_POINTS.values(), G, ORDER.to_bytes(32, "little"), b"\xff" * 32, bytes(64))
_ODDITIES = (None, True, False, 0.5, float("nan"), [], {}, {"a": 1}, msgpack.ExtType(1, b""))
_GLYPHS = "²٣७ßİſǆﬁ\ud800\u0301\u200d♠♥🂡𝟟 \t,=/-"


def is_text(text):
    """Whether `text` can only be read. Written apart from `printable`, which it judges."""
    return not any(
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(char) in ("LRE", "RLE", "LRO", "RLO", "PDF")
        or char in "\u2066\u2067\u2068\u2069\u200e\u200f\u061c"
        for char in text
    )


def raw(rng, data):
    at, span = rng.randrange(len(data) + 1), rng.choice([1, 1, 2, 4, 32])
    head, part, tail = data[:at], data[at : at + span], data[at + span :]
    flipped = bytes(byte ^ 1 << rng.randrange(8) for byte in part)
    middle = rng.choice([flipped, flipped, b"", part * 2, rng.randbytes(span), b"\xff" * span])
    return head if rng.random() < 0.1 else head + middle + tail


def packed(rng, data, pool=()):
    """Changes a value somewhere in msgpack `data`, looking inside nested encodings too.

    `pool` has byte strings that mean something in this game, such as keys and hashes.
    """
    tree = _tree(data)
    if tree is None or rng.random() < 0.05:
        return raw(rng, data)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        tree = _changed(rng, tree, pool)
    return msgpack.packb(tree)


def _tree(data):
    try:
        tree = msgpack.unpackb(data)
    except (ValueError, msgpack.UnpackException):
        return None
    return tree if isinstance(tree, list) else None


def _changed(rng, value, pool):
    if rng.random() < 0.03:
        return rng.choice([*_ODDITIES, *_NUMBERS[:3], "", b"", [value]])
    match value:
        case [_, *_]:
            at, items = rng.randrange(len(value)), list(value)
            if rng.random() < 0.85:
                items[at] = _changed(rng, items[at], pool)
            else:
                items[at : at + 1] = rng.choice(
                    [[], [items[at]] * 2, [items[at]] * 300, [rng.choice(items)]]
                )
            return items
        case bool():
            return not value
        case int():
            near = min(max(value + rng.choice([-4, -1, 1, 4]), -1), 2**64 - 1)
            return rng.choice([near, near, rng.choice(_NUMBERS)])
        case str():
            return rng.choice(rng.choice([NASTY, _WORDS, _TAGS, [value * 40]]))
        case bytes() if _tree(value) is not None:
            return packed(rng, value, pool)
        case bytes():
            return rng.choice([raw(rng, value), rng.choice(_BLOBS), rng.choice(pool or _BLOBS)])
    return rng.choice([0, 1, 5, [0], [1, 5], [rng.choice(pool or _BLOBS)]])


def text(rng, line, words):
    """Changes `line` by characters, or by putting in `words` that its parser knows."""
    for _ in range(rng.choice([0, 1, 1, 1, 2, 4])):
        at, span = rng.randrange(len(line) + 1), rng.choice([0, 0, 1, 2, 3, 8])
        part, word = line[at : at + span], rng.choice(words)
        choices = ["", word, f" {word}", f" {word} ", part.swapcase(), part * rng.choice([2, 200])]
        choices += [rng.choice(_GLYPHS), rng.choice(NASTY), chr(rng.randrange(0x3000))]
        choices += ["9" * rng.choice([1, 5000])]
        line = line[:at] + rng.choice(choices) + line[at + span :]
    return line
