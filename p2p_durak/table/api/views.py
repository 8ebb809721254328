"""What an interface may show: frozen pictures of the table, from what this player may know."""

import hashlib
import math
from dataclasses import dataclass, field
from enum import StrEnum

from p2p_durak.rules import Card, Move, Options, State, View
from p2p_durak.rules.epaulettes import Epaulettes, epaulettes
from p2p_durak.rules.raising import throws
from p2p_durak.version import label
from p2p_durak.words import Text

MAX_CAPS = 99


def fingerprint(key: bytes) -> str:
    """Sixteen digits in fours, which can be read aloud in any language."""
    number = int.from_bytes(hashlib.sha256(label("fingerprint\0") + key).digest())
    digits = f"{number % 10**16:016d}"
    return " ".join(digits[start : start + 4] for start in range(0, 16, 4))


@dataclass(frozen=True, slots=True)
class Terms:
    """What the opener chooses. Only `options` and `clock` can be changed, between games."""

    name: str
    options: Options
    players: int = 0  # starts by itself with this many; 0: when the opener says
    games: int = 0  # closes after this many; 0: never
    grace: int = 90  # seconds that the seat due is awaited
    clock: int = 0  # seconds for a move; 0: no clock
    private: bool = False  # each newcomer must be let in by someone seated
    caps: int = 0  # a match, which ends when someone has this many caps; 0: no match

    @property
    def capacity(self) -> int:
        return self.players or self.options.most_seats


@dataclass(frozen=True, slots=True)
class Streaks:
    """Games in a row, of those that a player has played this evening."""

    caps: int = 0  # lost, up to and with the latest
    clear: int = 0  # not lost, likewise
    most_caps: int = 0
    most_clear: int = 0

    def after(self, lost: bool) -> "Streaks":
        caps, clear = (self.caps + 1, 0) if lost else (0, self.clear + 1)
        return Streaks(caps, clear, max(caps, self.most_caps), max(clear, self.most_clear))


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
    played: int = 0  # this machine's own tally of the evening: games that counted,
    duraks: int = 0  # those lost,
    walked_out: int = 0  # and of those, the ones lost by walking out
    walk_outs_ever: int = 0  # on any evening with this player; filled in for the lobby
    new_key: bool = False  # we have never played with this key; filled in for the lobby
    resigned: bool = False  # in a game: has resigned, effective at the seat's next turn
    played_by: int | None = None  # in a game: has left, and this seat's player took over
    gone: bool = False  # in a game: the others are finishing it without this player
    given: str = ""  # the name as given, without the digits that tell namesakes apart
    streaks: Streaks = Streaks()  # from the tally
    epaulettes: int = 0  # likewise


class Stage(StrEnum):
    CHOOSE = "choose"  # the losing team picks its dealer
    SHUFFLE = "shuffle"
    OFFER = "offer"  # the dealer may offer the deck
    CUT = "cut"
    DEAL = "deal"  # layers come off, for the deal or a refill
    CLAIM = "claim"  # each seat says whether it claims a new deal, with five of a suit
    CALL = "call"  # the lowest trump is being found
    RESTOCK = "restock"  # the stock is being made again, without a seat that has gone
    SWAP = "swap"
    PLAY = "play"
    OVER = "over"

    @property
    def is_a_choice(self) -> bool:
        """Whether a person decides the entry. The rest are the program's own."""
        return self in (Stage.PLAY, Stage.CHOOSE, Stage.CUT)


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
    # The rest is this machine's own record. A bot's machine stands in its host's seat.
    walked_out: tuple[int, ...] = ()
    lost: tuple[int, ...] = ()  # the seats that have a loss in the tally

    def winners(self, options: Options, seats: int) -> tuple[int, ...]:
        """The first side to have gone out, less anyone who has a loss. A draw has none."""
        abandoned = self.reason is Reason.ABANDONED
        if not (self.durak or abandoned):
            return ()
        losers = {*self.durak, *self.lost}
        out = [seat for seat in self.out if seat not in losers]
        sides = [tuple(s for s in options.side_of(seat, seats) if s not in losers) for seat in out]
        for place, side in enumerate(sides, 1):
            if set(side) <= set(out[:place]):
                return side
        # The losers gave in before any side was out, so the one that was ahead wins.
        return sides[0] if sides and not abandoned else ()

    def counts_for(self, options: Options, seats: int) -> tuple[int, ...]:
        """The seats for which this is a game played, in the tally and in the statistics."""
        if self.lost or self.reason is not Reason.ABANDONED:
            return tuple(range(seats))
        return self.winners(options, seats)


class Delay(StrEnum):
    UNREACHABLE = "unreachable"
    STALLED = "stalled"  # reachable, but its program is not doing its part
    OVERTIME = "overtime"  # past the table's clock
    IDLE = "idle"  # here, and its player has not moved for a long time


@dataclass(frozen=True, slots=True)
class Waiting:
    """The game is held up. Times are on the clock that drives the peer: `time.monotonic`."""

    seat: int
    why: Delay
    grace_ends: float
    may_abandon: bool  # it is time to offer `StopWaiting`
    stopped: tuple[int, ...]  # seats that have voted to stop waiting
    alone_at: float = math.inf  # from then on, `StopWaiting` needs nobody else's vote
    alone: bool = False  # that time has come


@dataclass(frozen=True, slots=True)
class Question:
    """Whether to finish the game without those who have gone.

    While a seat is overdue, this says what `PlayOn` would lead to.
    """

    gone: tuple[int, ...]
    heirs: tuple[tuple[int, int], ...]  # a seat that has gone, and the partner who would play it
    asked: bool  # this player has a say, and has not answered
    awaited: tuple[int, ...] = ()  # after the end, the seats of those who have yet to answer
    ends: float | None = None  # after the end, when it lapses


class Parting(StrEnum):
    """What `Leave` would do to the game in play."""

    FREE = "free"  # nothing: no seat here is needed
    GIVES_UP = "gives-up"  # abandons it at no cost, since another seat is overdue
    HANDS_OVER = "hands-over"
    MAY_TRUST = "may-trust"  # resigns, unless the player trusts a bot on an opponent's machine
    RESIGNS = "resigns"


@dataclass(frozen=True, slots=True)
class GameView:
    id: bytes
    number: int  # the table's first game is 1
    options: Options
    players: tuple[Person, ...]
    seat: int | None  # None for a spectator
    own: tuple[int, ...]  # `seat` and any taken over from a partner; never a bot's
    length: int  # entries so far: names this very moment of the game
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
    due_since: float | None = None  # when the seat due became due
    catching_up: bool = False  # after a restart, a move is held until the others have been heard
    parting: Parting = Parting.FREE
    pinned: tuple[int, ...] = ()  # times durak by seat, as the first entry claims
    question: Question | None = None
    continuations: int = 0  # how often the game has gone on after an early end
    only_clashes: bool = False  # there is evidence, but a restored backup could explain it all
    has_live_throws: bool = True  # False in a game that was begun under protocol 1
    done: tuple[int, ...] = ()  # throwers who will add nothing to the table as it lies
    intents: dict[int, tuple[Move, ...]] = field(default_factory=dict)  # own moves that wait
    decided: bool = False  # the seat due is here, and its move has been chosen already
    practice: bool = False  # it has been rewound, and so counts for nothing
    may_rewind: bool = False
    # Each bot's hand, by seat. Only in the replay of a solo game, and never in play.
    open_hands: dict[int, tuple[Card, ...]] = field(default_factory=dict)

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        return self.options.sides(len(self.players))

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners(self.options, len(self.players)) if self.outcome else ()

    @property
    def epaulettes(self) -> Epaulettes | None:
        by_cards = self.outcome is not None and self.outcome.reason is Reason.CARDS
        return epaulettes(self.state) if by_cards and self.state else None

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
        return None if self.decided else self.views[self.due]

    def throws(self, seat: int) -> tuple[Move, ...]:
        """The attacks that the player may make for `seat` out of turn."""
        is_open = self.has_live_throws and self.stage is Stage.PLAY and seat in self.own
        return throws(self.views[seat].state, seat) if is_open else ()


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
    patience_ends: float | None = None  # when those who are not ready will be left behind
    proposal: Terms | None = None  # for the next game, in place of the table's own
    declined: bool = False  # this player is ready for the rules in force, and not for those


@dataclass(frozen=True, slots=True)
class TableView:
    terms: Terms
    game: GameView | None  # the game in play, or else the last one
    lobby: LobbyView | None  # None while a game is in play
    watchers: int = 0  # those who are here and want no seat
    queue: tuple[Person, ...] = ()  # those who are waiting for a seat
    knocking: tuple[Person, ...] = ()  # at a private table, those whom this player may let in
    counted_from: int = 1  # the number of the first game in the tally
    match_losers: tuple[Person, ...] = ()  # once a match is over: those of `game` with its caps

    @property
    def next_terms(self) -> Terms:
        return (self.lobby and self.lobby.proposal) or self.terms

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
    bots: tuple[int, ...] = ()  # the places in `players` that are bots

    @property
    def has_room(self) -> bool:
        return not self.playing and len(self.players) < self.terms.capacity


@dataclass(frozen=True, slots=True)
class Foreign:
    """A table of another protocol version, or with rules that this version lacks."""

    name: str  # or its address, if that is all that we know
    is_older: bool = False
    seated: bool = True  # the peer who told of it is

    @property
    def id(self) -> bytes:
        """Only a table's name and version can be read in every version."""
        return bytes([self.is_older]) + self.name.encode()

    @property
    def advice(self) -> Text:
        if self.is_older:
            return Text(
                "{table} needs an update: that table runs an older p2p-durak.", table=self.name
            )
        return Text("Update p2p-durak on this laptop: {table} needs a newer one.", table=self.name)
