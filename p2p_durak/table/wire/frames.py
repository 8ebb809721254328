"""What peers send each other over a link, besides a game's log."""

from enum import StrEnum
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import Annotated

from msgspec import Meta

from p2p_durak.table.wire.continuation import Continuation
from p2p_durak.table.wire.encoding import (
    Bytes32,
    CardNumber,
    Count,
    Message,
    SeatNumber,
    Signature,
    unpack_known,
)
from p2p_durak.table.wire.entries import Clash, Progress
from p2p_durak.table.wire.roster import Charter, First, Opening, Players
from p2p_durak.table.wire.signing import Signed
from p2p_durak.table.wire.statements import Statement
from p2p_durak.words import MAX_CHAT

MAX_ADDRESSES = 8
MAX_REFUSED = 64
MAX_NEIGHBOURS = 16
MAX_LINE = 32
MAX_HEARD = 24

# Names one start of the program: its Unix time in milliseconds, then eight random bytes.
Run = Annotated[bytes, Meta(min_length=16, max_length=16)]


class Address(Message, frozen=True):
    host: Annotated[str, Meta(max_length=64)]
    port: Annotated[int, Meta(ge=1, le=65535)]


Addresses = Annotated[tuple[Address, ...], Meta(max_length=MAX_ADDRESSES)]


@lru_cache(maxsize=256)  # asked at every step
def is_loopback(host: str) -> bool:
    try:
        ip = ip_address(host)
    except ValueError:
        return False
    return ((ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip).is_loopback


class Wish(StrEnum):
    SIT = "sit"
    WATCH = "watch"
    GONE = "gone"


class Gathering(Message, frozen=True):
    """The gatherer's list for the next game."""

    charter: Charter  # a proposal, unless it is the one in force
    players: Players
    refused: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_REFUSED)]
    first: First | None  # for these players to sign, once all are ready


class Consent(Message, frozen=True):
    """Signatures on the gatherer's first entry, for the seats that one machine runs."""

    game: Bytes32
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=6)]


class Presence(Message, frozen=True):
    """All that a peer has to say of itself. Each replaces the last, and is its heartbeat."""

    table: Bytes32
    serial: Count
    run: Run
    heard: Annotated[tuple[Run, ...], Meta(max_length=MAX_HEARD)]  # the runs that it hears
    wish: Wish
    party: Annotated[Players, Meta(min_length=1)]  # the player, then their bots
    addresses: Addresses
    neighbours: Annotated[tuple[Bytes32, ...], Meta(max_length=MAX_NEIGHBOURS)]
    progress: Progress | None
    ready: Bytes32 | None  # the id of the charter under which it would start the next game
    reseat: tuple[Count, SeatNumber] | None  # a request's number, and the seat wanted
    gathering: Gathering | None
    consent: Consent | None

    @property
    def game(self) -> bytes | None:
        return self.progress.game if self.progress else None


class Say(Message, frozen=True, tag="say"):
    table: Bytes32
    serial: Count
    text: Annotated[str, Meta(max_length=MAX_CHAT)]


class Phrase(Message, frozen=True, tag="phrase"):
    table: Bytes32
    serial: Count
    number: Count  # a later release may know more of them


class Ask(Message, frozen=True, tag="ask"):
    table: Bytes32
    serial: Count


class Suggest(Message, frozen=True, tag="suggest"):
    table: Bytes32
    serial: Count
    card: CardNumber


Talk = Say | Phrase | Ask | Suggest


class Bye(Message, frozen=True, tag="bye"):
    """The sender is leaving, and has sent all that it holds."""


class Farewell(Message, frozen=True, tag="farewell"):
    """Answers `Bye`, once everything before it is in the journal."""


class LineOfGames(Message, frozen=True, tag="line"):
    """The sender's latest game, then the one before it, and so on."""

    openings: Annotated[tuple[Opening, ...], Meta(min_length=1, max_length=MAX_LINE)]


class Shut(Message, frozen=True, tag="shut"):
    """All that a private table sends to someone who has not been let in."""

    refused: bool


Frame = Signed | Opening | Clash | Bye | Farewell | Statement | LineOfGames | Shut | Continuation


def is_presence(data: bytes) -> bool:
    """Tells by the first bytes alone, which are the same in every such frame."""
    return data.startswith(b"\x95\xa6signed\xa5lobby")


def read_frame(data: bytes) -> Frame | None:
    """None for a kind of frame that a later release may have added."""
    frame: Frame | None = unpack_known(data, Frame)
    return frame
