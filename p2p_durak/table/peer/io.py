"""What goes into a peer, besides its player's commands, and what comes out."""

from dataclasses import dataclass, field

from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.prompts import Answer, Prompt
from p2p_durak.table.recall.hands import Hands
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Charter


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed, or the peer said that it was busy."""


@dataclass(frozen=True, slots=True)
class LinkUp:
    """An ordered, reliable link to whoever has proved that they hold `key`."""

    link: int
    key: bytes
    origin: str
    dialled: bool


@dataclass(frozen=True, slots=True)
class LinkDown:
    link: int


@dataclass(frozen=True, slots=True)
class Received:
    link: int
    data: bytes
    repeats: int = 0  # frames just before it that the driver left out, by `Peer.is_repeat`


@dataclass(frozen=True, slots=True)
class Listening:
    addresses: tuple[Address, ...]
    online: bool = True  # False once this machine has lost the network that it was on


@dataclass(frozen=True, slots=True)
class Slept:
    """The machine has been suspended, and the steady clock stood still for this long."""

    seconds: float


@dataclass(frozen=True, slots=True)
class PutAway:
    """Save the game as it stands and close, with no word to anyone, so that the journal can go."""


Input = PutAway | Tick | LinkUp | LinkDown | Received | Listening | Slept | Answer | Command


@dataclass(frozen=True, slots=True)
class Practised:
    """A practice game that is over. It is kept apart from the games that count."""

    game: bytes
    attempt: bytes  # differs for each play of the deal
    record: bytes
    hands: Hands | None


@dataclass(slots=True)
class Output:
    """To be carried out in this order. No frame may leave until the journal is synced."""

    records: list[tuple[bytes, bytes]] = field(default_factory=list)  # a game's id, its file
    hands: list[Hands] = field(default_factory=list)  # the cards to keep beside those files
    cheats: list[bytes] = field(default_factory=list)  # of those games, with their bots' hosts
    practised: list[Practised] = field(default_factory=list)
    journal: list[bytes] = field(default_factory=list)
    rewrite: bool = False  # `journal` replaces the old one, whose secrets must go
    frames: list[tuple[int, bytes]] = field(default_factory=list)
    drops: list[tuple[int, str]] = field(default_factory=list)  # links to close, and why
    updates: list[Update] = field(default_factory=list)
    prompts: tuple[Prompt, ...] = ()
    busy: bool = False  # there is an entry to write: tick again at once
    alarm: float | None = None  # a tick after this many seconds would be welcome
    closed: bool = False
    keeps_journal: bool = False  # though it has closed, since its game is not saved
    trace: list[str] = field(default_factory=list)  # decisions, for whoever is looking for a fault
    # How the peer stands after this step.
    wanted: dict[bytes, tuple[Address, ...]] = field(default_factory=dict)  # whom to dial, where
    former: dict[bytes, tuple[Address, ...]] = field(
        default_factory=dict
    )  # worth an occasional try
    charter: Charter | None = None  # the one in force
    wants_seat: bool = False
    needed: bool = False  # a game in play needs a seat that is here
    awaits_whole_game: bool = True  # as in `Habits`
    leaving: bool = False
