"""Signed messages about the table or a game that are in no log, and are tied to no seat."""

from typing import Annotated

from msgspec import Meta

from p2p_durak.table.wire.continuation import Agreement, Seats, Signatures
from p2p_durak.table.wire.encoding import (
    MAX_PAYLOAD,
    Bytes32,
    Count,
    Garbled,
    Length,
    Message,
    Signature,
    pack,
    unpack_known,
)
from p2p_durak.table.wire.signing import Identity, is_signed

_PURPOSE = "statement"


class Statement(Message, frozen=True, tag="statement"):
    key: Bytes32
    payload: Annotated[bytes, Meta(max_length=MAX_PAYLOAD)]
    signature: Signature

    def check(self) -> None:
        if not is_signed(self.key, _PURPOSE, self.payload, self.signature):
            raise Garbled("bad signature")

    def read(self) -> "Said | None":
        """None for a kind that a later release may have added. The signature is not checked."""
        said: Said | None = unpack_known(self.payload, Said)
        return said


class LetIn(Message, frozen=True, tag="let-in"):
    """Its author, who is inside a private table, lets `key` in."""

    table: Bytes32
    key: Bytes32


class GaveUp(Message, frozen=True, tag="gave-up"):
    """Its author will write no more in this game, whose log stood at `length` and `head`."""

    game: Bytes32
    length: Length
    head: Bytes32
    walked_out: Seats
    cause: Statement | None  # nil, except in a journal that was written under protocol 1


class Nudge(Message, frozen=True, tag="nudge"):
    game: Bytes32
    head: Bytes32
    serial: Count


class Stay(Message, frozen=True, tag="stay"):
    """Its author would play on. Each replaces the last, and binds nobody."""

    serial: Count
    offer: Agreement  # with only the stayers that its author's machine runs

    @property
    def game(self) -> bytes:
        return self.offer.game


class Agree(Message, frozen=True, tag="agree"):
    """Signatures on an agreement, for the stayers that one machine runs."""

    game: Bytes32
    agreement: Bytes32
    signatures: Signatures


class Decline(Message, frozen=True, tag="decline"):
    """Its author's player would rather have a new game. It has erased its keys."""

    game: Bytes32


class Lapse(Message, frozen=True, tag="lapse"):
    """Its author has erased its keys and can't play on, though its player did not say no."""

    game: Bytes32


Reply = Stay | Agree | Decline | Lapse
Said = LetIn | GaveUp | Nudge | Reply


def state(identity: Identity, said: Said) -> Statement:
    payload = pack(said)
    return Statement(identity.key, payload, identity.signature(_PURPOSE, payload))
