"""What can be read from overheard points by whoever holds some of the keys."""

import itertools
import math

from p2p_durak.deck.group import ORDER, card_point, mul
from p2p_durak.rules import pack
from p2p_durak.table.wire.encoding import Garbled, parse, unpack_any
from p2p_durak.table.wire.entries import Body, Call, Shuffle, Unlock, read_signed
from p2p_durak.table.wire.frames import read_frame
from p2p_durak.table.wire.signing import Purpose, Signed

FACES = {card_point(card): card for card in pack(36)}


def overheard(world, senders, game):
    """Every entry of `game` that any of `senders` wrote and sent, in order."""
    keys = {node.key for node in senders}
    frames = map(read_frame, {data for _, _, data in world.sent})
    signed = [f for f in frames if isinstance(f, Signed) and f.purpose is Purpose.ENTRY]
    entries = [read_signed(item) for item in signed if item.key in keys]
    return sorted((entry for entry in entries if entry.game == game), key=lambda e: e.index)


def points_in(entry):
    """The points of `entry` that stand for cards."""
    match unpack_any(entry.body, Body):
        case Shuffle(deck=points) | Unlock(points):
            return points
        case Call(blinding, answer):
            return (answer, *(blinding.points if blinding else ()))
    return ()


def products(scalars):
    """Every combination of the layers that `scalars` can put on, the empty one too."""
    choices = itertools.product(*((1, scalar) for scalar in scalars))
    return [math.prod(choice) % ORDER for choice in choices]


def readable(points, scalars):
    """The card that each of `points` turns into when some of `scalars` are taken off it."""
    faces = {mul(key, face): card for key in products(scalars) for face, card in FACES.items()}
    return {point: faces[point] for point in points if point in faces}


def words_in(data):
    """Every 32-byte string anywhere in a frame, however deeply it is wrapped."""
    if isinstance(data, tuple):
        return [word for item in data for word in words_in(item)]
    if not isinstance(data, bytes):
        return []
    try:
        return [data] if len(data) == 32 else words_in(parse(data))
    except Garbled:
        return []
