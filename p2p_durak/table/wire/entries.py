"""What goes into a game's log after the first entry, and what is signed beside it."""

from p2p_durak.rules import Verb
from p2p_durak.table.wire.encoding import (
    Bytes32,
    CardNumber,
    Count,
    Garbled,
    Length,
    Message,
    SeatNumber,
    Signature,
    unpack,
)
from p2p_durak.table.wire.signing import Purpose, Signed

# Lengths inside proofs are for the verifiers to check, which know what to expect.
Items = tuple[bytes, ...]


class Entry(Message, frozen=True):
    game: Bytes32
    index: Count
    previous: Bytes32  # the log's head before this entry
    seat: SeatNumber
    after: Bytes32  # the digest of the seat's latest entry or notice, or else the game's id
    body: bytes  # encoded apart, so that a signed entry with a nonsense body is still evidence


class Choose(Message, frozen=True, tag="choose"):
    dealer: SeatNumber


class Shuffle(Message, frozen=True, tag="shuffle"):
    key: bytes
    deck: Items
    commitments: Items
    responses: Items


class DeckOffer(Message, frozen=True, tag="offer"):
    to: SeatNumber | None


class Cut(Message, frozen=True, tag="cut"):
    at: Count  # cards moved from the top to the bottom; 0 declines


class Unlock(Message, frozen=True, tag="unlock"):
    points: Items
    proof: Items


class Claim(Message, frozen=True, tag="claim"):
    """Five of a suit, for a new deal; or no cards, to play the hand that was dealt."""

    cards: tuple[CardNumber, ...]
    proofs: tuple[Items, ...]


class Blinding(Message, frozen=True):
    points: Items
    proof: Items


class Call(Message, frozen=True, tag="call"):
    blinding: Blinding | None  # in the seat's first call, and no other
    answer: bytes
    proof: Items


class MoveBody(Message, frozen=True, tag="move"):
    verb: Verb
    cards: tuple[CardNumber, ...]
    proofs: tuple[Items, ...]  # one for each card that was not publicly in the hand


class Yield(Message, frozen=True, tag="yield"):
    """The seat due lends its turn to `seat`, whose signature is on a `Raise` for this head."""

    seat: SeatNumber
    signature: Signature


class SentShuffle(Message, frozen=True):
    points: Items
    commitments: Items
    responses: Items


class Rekeying(Message, frozen=True):
    ratio: bytes  # T
    proof: Items
    slots: SentShuffle


class Renew(Message, frozen=True, tag="renew"):
    """A stayer's entry in the first round of a restock."""

    key: bytes
    hand: Rekeying | None  # None for a seat that has no slots
    deck: SentShuffle


class Lock(Message, frozen=True, tag="lock"):
    """A stayer's entry in the second round."""

    points: Items
    proof: Items


Body = Choose | Shuffle | DeckOffer | Cut | Unlock | Claim | Call | MoveBody | Yield | Renew | Lock


class Heir(Message, frozen=True):
    """The partner who takes a seat over, and their signature on the `Acceptance`."""

    key: Bytes32
    signature: Signature


class Notice(Message, frozen=True):
    """Stands as the seat's entry the next time it is due. Without an heir, it resigns."""

    game: Bytes32
    seat: SeatNumber
    after: Bytes32
    heir: Heir | None


class Clash(Message, frozen=True, tag="clash"):
    """Two things that one key signed, where an honest player signs one."""

    one: Signed
    other: Signed


def read_signed(signed: Signed) -> Entry | Notice:
    if signed.purpose is Purpose.ENTRY:
        return unpack(signed.payload, Entry)
    if signed.purpose is Purpose.NOTICE:
        return unpack(signed.payload, Notice)
    raise Garbled("neither an entry nor a notice")


class Progress(Message, frozen=True):
    """How far a peer has got with a game. All after `chain` is about that chain."""

    game: Bytes32
    number: Count
    chain: Bytes32  # the game's id again, or its latest continuation's
    length: Length
    head: Bytes32
    over: bool
    given_up: bool  # it will sign nothing more in a game that has no result


class Handover(Message, frozen=True, tag="handover"):
    game: Bytes32
    seat: SeatNumber
    after: Bytes32
    to: Bytes32
    sealed: bytes


class Acceptance(Message, frozen=True, tag="acceptance"):
    game: Bytes32
    seat: SeatNumber
    after: Bytes32


class StopWaiting(Message, frozen=True, tag="stop-waiting"):
    """Its author has stopped waiting for the entry after `head`."""

    game: Bytes32
    head: Bytes32


class Raise(Message, frozen=True, tag="raise"):
    """A thrower who is not due asks for the turn after `head`. It names no card."""

    game: Bytes32
    head: Bytes32
    seat: SeatNumber


class Done(Message, frozen=True, tag="done"):
    """A thrower will add nothing to the table as it lay when the log had this `length`."""

    game: Bytes32
    length: Length
    seat: SeatNumber


Aside = Handover | Acceptance | StopWaiting | Raise | Done
