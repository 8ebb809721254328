"""The seeded players and values that the vectors share."""

import hashlib
from collections.abc import Sequence
from typing import Any

from p2p_durak.deck.group import (
    ORDER,
    scalar_bytes,
)
from p2p_durak.rules import Options
from p2p_durak.table.api.views import Terms
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity

Case = dict[str, Any]

WHEN = 1_800_000_000
NAMES = ("Anna", "Борис", "Chloé", "Dmitri", "Елена", "Farid")
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def seeded(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def unreduced(scalar: bytes) -> bytes:
    return (number(scalar) + ORDER).to_bytes(32, "little")


def bumped(scalars: Sequence[bytes], at: int) -> list[bytes]:
    return [scalar_bytes(number(s) + (i == at)) for i, s in enumerate(scalars)]


PEOPLE = [Identity(seeded(name)) for name in NAMES]
ANNA, BORIS = PEOPLE[:2]
CHARTER = Charter.of(Terms("Кухня", Options(deck=24), players=2), ANNA.key, seeded("charter"))
