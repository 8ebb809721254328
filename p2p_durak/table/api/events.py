"""What a peer tells its player. Names and chat in here are already safe to print."""

from dataclasses import dataclass

from p2p_durak.rules import Card, Move, Pair
from p2p_durak.table.api.views import Outcome, TableView, Terms
from p2p_durak.words import Text


@dataclass(frozen=True, slots=True)
class Started:
    """The roster is signed. The game is in the view that comes with this event."""


@dataclass(frozen=True, slots=True)
class DealerChosen:
    seat: int


@dataclass(frozen=True, slots=True)
class Shuffled:
    seat: int


@dataclass(frozen=True, slots=True)
class DeckOffered:
    dealer: int
    seat: int


@dataclass(frozen=True, slots=True)
class CutAnswered:
    seat: int
    accepted: bool  # if so, `seat` is now the dealer and wears the cap


@dataclass(frozen=True, slots=True)
class Claimed:
    """`seat` has shown five of a suit, so the same dealer deals again."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Dealt:
    dealer: int
    turned: Card
    leader: int
    shown: Card | None  # the lowest trump, if it decided the lead
    hand: tuple[Card, ...] | None = None  # the player's own, as dealt


@dataclass(frozen=True, slots=True)
class Turn:
    """Comes before each move of a bout. If the seat yields, another comes when it is due again."""

    seat: int
    legal: tuple[Move, ...] | None = None  # for an own seat whose move is yet to be chosen


@dataclass(frozen=True, slots=True)
class Moved:
    seat: int
    move: Move


@dataclass(frozen=True, slots=True)
class Swapped:
    seat: int
    six: Card
    taken: Card


@dataclass(frozen=True, slots=True)
class BoutEnded:
    """The view that comes with this has moved on, so here is the table as it lay."""

    attacker: int
    defender: int
    taken: bool
    table: tuple[Pair, ...]


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    count: int
    cards: tuple[Card, ...] | None = None  # for an own seat


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int


@dataclass(frozen=True, slots=True)
class Resigned:
    """Told when the notice arrives. The game goes on until the seat is next due."""

    seat: int


@dataclass(frozen=True, slots=True)
class TakenOver:
    seat: int
    partner: int


@dataclass(frozen=True, slots=True)
class Caught:
    """Evidence against a seat. If it comes after the end, the view has the corrected outcome."""

    seat: int
    key: bytes
    what: Text  # a whole sentence, with the name


@dataclass(frozen=True, slots=True)
class Ended:
    """If the view has a `question`, the game may yet go on, and will then end again."""

    outcome: Outcome
    record: str | None = None  # the saved game's path


@dataclass(frozen=True, slots=True)
class Continued:
    """Those who stay have agreed to finish the game that had ended."""

    withdrawn: tuple[int, ...]  # seats whose cards now go to the discards, unseen
    heirs: tuple[tuple[int, int], ...]  # a seat that is dealt afresh, and the partner who plays it
    table: tuple[Pair, ...]  # discarded too, since its defender was withdrawn


@dataclass(frozen=True, slots=True)
class Restocked:
    """After `Continued`, play is about to go on. Any `TakenOver` and any refill follow."""

    gone: tuple[int, ...]  # every seat that has left this game so far
    hand: tuple[Card, ...] | None = None  # the player's own, before that refill


@dataclass(frozen=True, slots=True)
class Rewound:
    """The game is back at an earlier moment, which the view shows. Nothing is told again."""


@dataclass(frozen=True, slots=True)
class Proposed:
    """Between games. Those who are ready for other rules must say so again."""

    terms: Terms | None  # None when a proposal is withdrawn or lapses


@dataclass(frozen=True, slots=True)
class Amended:
    """Follows `Started`, if the game is played by other rules or another clock than the last."""

    before: Terms


@dataclass(frozen=True, slots=True)
class Said:
    seat: int | None  # None for someone without a seat
    name: str
    text: str
    phrase: Text | None = None  # for a ready-made one, whose English words are `text`


@dataclass(frozen=True, slots=True)
class Asked:
    """The attacker asks the helpers what they have."""

    seat: int


@dataclass(frozen=True, slots=True)
class Suggested:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Nudged:
    seat: int  # the one that is due
    by: int


@dataclass(frozen=True, slots=True)
class Knocked:
    """Someone asks to be let in to a private table."""

    key: bytes
    name: str
    wants_seat: bool


@dataclass(frozen=True, slots=True)
class Noted:
    """Worth telling: a known cheat or a familiar name on a new key, a move made by the clock."""

    text: Text


@dataclass(frozen=True, slots=True)
class Refused:
    """The player's last command changed nothing, and this is why."""

    why: Text


@dataclass(frozen=True, slots=True)
class Closed:
    """The last event: this player is no longer at the table."""

    why: Text | None = None  # None if they left by choice, or played the games agreed
    failed: bool = False


Event = (
    Started | DealerChosen | Shuffled | DeckOffered | CutAnswered | Claimed | Dealt | Turn | Moved
    | Swapped | BoutEnded | Drew | WentOut | Resigned | TakenOver | Caught | Ended | Continued
    | Restocked | Rewound | Proposed | Amended | Said | Asked | Suggested | Nudged | Knocked | Noted
    | Refused | Closed
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Update:
    """What just happened, perhaps nothing, and the table after it. No two moves share one."""

    events: tuple[Event, ...]
    view: TableView
