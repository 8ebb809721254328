"""What an interface may show: frozen pictures of the table, from what this player may know."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from p2p_durak.rules import Options, State, View
from p2p_durak.version import label
from p2p_durak.words import Text


def fingerprint(key: bytes) -> str:
    """Sixteen digits in fours, which can be read aloud in any language."""
    number = int.from_bytes(hashlib.sha256(label("fingerprint\0") + key).digest())
    digits = f"{number % 10**16:016d}"
    return " ".join(digits[start : start + 4] for start in range(0, 16, 4))


@dataclass(frozen=True, slots=True)
class Terms:
    """What the opener chooses for the whole life of a table."""

    name: str
    options: Options
    players: int = 0  # starts by itself with this many; 0: when the opener says
    games: int = 0  # closes after this many; 0: never
    grace: int = 90  # seconds that a silent seat is awaited
    clock: int = 0  # seconds for a move; 0: no clock

    @property
    def capacity(self) -> int:
        return self.players or self.options.most_seats


@dataclass(frozen=True, slots=True)
class Person:
    """Someone in a seat, in the lobby or in a game. The name is already safe to print."""

    key: bytes
    name: str
    level: str = ""  # a bot's level; empty for a person
    host: str = ""  # the name of the player whose machine runs this bot
    me: bool = False
    present: bool = True
    ready: bool = True  # in the lobby: wants the next game to start
    played: int = 0  # the score at this table: games that ended in the log,
    duraks: int = 0  # those lost,
    abandoned: int = 0  # and, by this peer's own count, games given up waiting for this player
    resigned: bool = False  # in a game: has resigned, effective at the seat's next turn
    played_by: int | None = None  # in a game: has left, and this seat's player took over
    given: str = ""  # the name as given, without the digits that tell namesakes apart


class Stage(StrEnum):
    CHOOSE = "choose"  # the losing team picks its dealer
    SHUFFLE = "shuffle"
    OFFER = "offer"  # the dealer may offer the deck
    CUT = "cut"
    DEAL = "deal"  # layers come off, for the deal or a refill
    CALL = "call"  # the lowest trump is being found
    SWAP = "swap"
    PLAY = "play"
    OVER = "over"


class Reason(StrEnum):
    CARDS = "cards"
    DRAW = "draw"
    RESIGNED = "resigned"
    CHEATED = "cheated"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Outcome:
    reason: Reason
    durak: tuple[int, ...]
    out: tuple[int, ...]
    head: bytes
    awaited: int | None = None  # in an abandoned game, if this peer knows who it was

    @property
    def winner(self) -> int | None:
        """The first out, of those who did not lose."""
        return next((seat for seat in self.out if seat not in self.durak), None)


class Delay(StrEnum):
    UNREACHABLE = "unreachable"
    STALLED = "stalled"  # reachable, but its program is not doing its part
    OVERTIME = "overtime"  # past the table's clock


@dataclass(frozen=True, slots=True)
class Waiting:
    """The seat due is away. Times are on the clock that drives the peer: `time.monotonic`."""

    seat: int
    why: Delay
    grace_ends: float
    may_abandon: bool
    stopped: tuple[int, ...]  # seats that have stopped waiting


@dataclass(frozen=True, slots=True)
class GameView:
    id: bytes
    number: int  # the table's first game is 1
    options: Options
    players: tuple[Person, ...]
    seat: int | None  # None for a spectator
    own: tuple[int, ...]  # `seat` and any taken over from a partner; never a bot's
    length: int  # entries in the log: names this very moment of the game
    stage: Stage
    due: int | None
    dealer: int
    cap: tuple[int, ...]  # who wears the durak's cap
    shuffled: tuple[int, ...]  # seats whose shuffle has been checked
    proofs: int  # how many have been checked
    state: State | None  # the public game, once the cards are dealt and the leader known
    views: dict[int, View]  # for `seat` and each own seat, whenever there is a state
    outcome: Outcome | None = None
    waiting: Waiting | None = None
    deadline: float | None = None  # when the clock runs out for the seat due

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return self.options.sides(len(self.players))

    @property
    def is_at_stake(self) -> bool:
        """Whether the game is in play, and an own seat is not yet out."""
        out = self.state.out if self.state else ()
        return self.outcome is None and any(seat not in out for seat in self.own)

    @property
    def my_turn(self) -> View | None:
        """The view of the own seat that must now make a move of a bout, if one must."""
        if self.stage is not Stage.PLAY or self.due is None or self.due not in self.own:
            return None
        return self.views[self.due]


@dataclass(frozen=True, slots=True)
class LobbyView:
    """Who will play the next game, in seat order."""

    seats: tuple[Person, ...]
    gatherer: int | None  # the seat that gathers the roster; None while it is not heard from
    gathering: bool  # this player does: may start, turn away and reseat anyone
    seated: bool  # this player is in `seats`
    wants_seat: bool
    starting: bool  # the roster is being signed
    obstacle: Text | None  # why the game cannot start yet


@dataclass(frozen=True, slots=True)
class TableView:
    terms: Terms
    game: GameView | None  # the game in play, or else the last one
    lobby: LobbyView | None  # None while a game is in play
    watchers: int = 0

    @property
    def people(self) -> tuple[Person, ...]:
        """Those seated for the next game, or else in the one in play."""
        return self.lobby.seats if self.lobby else self.game.players if self.game else ()


@dataclass(frozen=True, slots=True)
class Listing:
    """A table as it appears in the list of those nearby, before joining it."""

    id: bytes
    terms: Terms
    players: tuple[str, ...]
    playing: bool

    @property
    def has_room(self) -> bool:
        return not self.playing and len(self.players) < self.terms.capacity
