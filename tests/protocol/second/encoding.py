"""protocol/encoding.md, and the shapes of the messages."""

import hashlib

import msgpack

from tests.protocol.second.deck import G, L, number, total, valid_points


class Garbled(Exception):
    pass


def require(condition):
    if not condition:
        raise Garbled


def label(name):
    return b"p2p-durak/1/" + name.encode() + b"\0"


def hash_(name, data):
    return hashlib.sha256(label(name) + data).digest()


def digest(signed):
    _, purpose, key, payload, _ = signed
    return hash_("signed/" + purpose, key + payload)


def fingerprint(key):
    return f"{int.from_bytes(hash_('fingerprint', key), 'big') % 10**16:016}"


def is_signed(key, purpose, payload, signature):
    R, S = signature[:32], number(signature[32:])
    h = number(hashlib.sha512(R + key + label(purpose) + payload).digest())
    return valid_points([key], 1) and S < L and total((S, G), (-h, key)) == R


# A type is a test of a value. In a message, a plain string stands for itself.


def message(*fields):
    return lambda v: (
        type(v) is list
        and len(v) == len(fields)
        and all(x == f if type(f) is str else f(x) for f, x in zip(fields, v, strict=True))
    )


def array(item, most=256):
    return lambda v: type(v) is list and len(v) <= most and all(map(item, v))


def binary(least=0, most=65536):
    return lambda v: type(v) is bytes and least <= len(v) <= most


def integer(least, most):
    return lambda v: type(v) is int and least <= v <= most


def text(most):
    return lambda v: type(v) is str and len(v) <= most


def word(words):
    return lambda v: v in words.split()


def either(*types):
    return lambda v: any(t(v) for t in types)


def maybe(kind):
    return lambda v: v is None or kind(v)


def boolean(value):
    return type(value) is bool


b16, b32, b64, items = binary(16, 16), binary(32, 32), binary(64, 64), array(binary())
length = integer(1, 2**53 - 1)
count, seat, card = integer(0, 2**53 - 1), integer(0, 5), integer(0, 51)
purpose = word("link lobby chat first entry notice aside record")
verb = word("attack beat transfer show take pass stop swap keep")
reason = word("cards draw resigned cheated abandoned")

Signed = message("signed", purpose, b32, binary(0, 16384), b64)
Charter = message(
    text(24), array(text(32), 32), integer(0, 6), count, integer(1, 3600), integer(0, 3600),
    b32, b32,
)  # fmt: skip
Players = array(message(b32, text(24), b32, b32, text(16)), 6)
Scores = array(message(b32, count, count), 64)
Agreement = message(b32, length, b32, array(seat, 6), array(message(seat, b32, b32), 6))
Continuation = message("continuation", Agreement, array(b64, 6))
Shuffled = message(items, items, items)
First = message(count, Charter, count, b32, Players, Scores, maybe(seat), array(seat, 3))
Opening = message("opening", binary(), array(b64, 6))
Statement = message("statement", b32, binary(), b64)
Presence = message(
    b32, count, b16, array(b16, 24), word("sit watch gone"), Players,
    array(message(text(64), integer(1, 65535)), 8), array(b32, 16),
    maybe(message(b32, count, b32, length, b32, boolean, boolean)),
    maybe(b32), maybe(message(count, seat)),
    maybe(message(Charter, Players, array(b32, 64), maybe(First))),
    maybe(message(b32, array(b64, 6))),
)  # fmt: skip
TYPES = {
    "Continuation": Continuation,
    "Signed": Signed,
    "Charter": Charter,
    "First": First,
    "Players": Players,
    "Presence": Presence,
    "Opening": Opening,
    "Entry": message(b32, count, b32, seat, b32, binary()),
    "Notice": message(b32, seat, b32, maybe(message(b32, b64))),
    "Losses": message(array(seat), array(seat)),
    "Cover": message(b32, count, reason, array(seat), array(seat), b32, maybe(seat)),
    "Message": either(
        Signed, message("clash", Signed, Signed), message("went-on", array(seat, 6), Continuation)
    ),
    "Aside": either(
        message("handover", b32, seat, b32, b32, binary()),
        message("acceptance", b32, seat, b32),
        message("stop-waiting", b32, b32),
        message("raise", b32, b32, seat),
        message("done", b32, length, seat),
    ),
    "Talk": either(
        message("say", b32, count, text(300)),
        message("phrase", b32, count, count),
        message("ask", b32, count),
        message("suggest", b32, count, card),
    ),
    "Frame": either(
        Signed,
        message("clash", Signed, Signed),
        Opening,
        Statement,
        Continuation,
        message("bye"),
        message("farewell"),
        message("line", array(Opening, 32)),
        message("shut", boolean),
    ),
    "Said": either(
        message("let-in", b32, b32),
        message("gave-up", b32, length, b32, array(seat, 6), maybe(Statement)),
        message("nudge", b32, b32, count),
        message("stay", count, Agreement),
        message("agree", b32, b32, array(b64, 6)),
        message("decline", b32),
        message("lapse", b32),
    ),
    "Body": either(
        message("choose", seat),
        message("shuffle", binary(), items, items, items),
        message("offer", maybe(seat)),
        message("cut", count),
        message("unlock", items, items),
        message("claim", array(card), array(items)),
        message("call", maybe(message(items, items)), binary(), items),
        message("renew", binary(), maybe(message(binary(), items, Shuffled)), Shuffled),
        message("lock", items, items),
        message("move", verb, array(card), array(items)),
        message("yield", seat, b64),
    ),
}


def unpack(data, name):
    try:
        value = msgpack.unpackb(data)
    except ValueError as error:
        raise Garbled from error
    if not TYPES[name](value) or msgpack.packb(value) != data:
        raise Garbled
    return value
