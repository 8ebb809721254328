"""All that an interface may show. Every word is already in the player's language.

Nothing here holds an instant of a clock, or a card that this player may not know.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from p2p_durak.rules.cards import Card, Suit
from p2p_durak.rules.options import Options
from p2p_durak.ui.present.offers import Line, Offer, Sheet

Asking = Literal["", "lead", "defend", "throw"]


class Banner(NamedTuple):
    """The line that says whose move it is, or what is being waited for."""

    line: Line
    topic: Hashable = None  # changes with what it says, and not with its seconds; None is routine
    left: float | None = None  # the share of a countdown that is left


class Proposal(NamedTuple):
    heading: str
    changes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SeatScene:
    seat: int
    name: str
    cards: int
    role: Line  # its part in the bout, or what it has just said
    standing: Line  # you, partner, offline, whose bot it is or who plays it
    team: str  # a letter, or empty where each plays alone
    is_friend: bool
    is_due: bool
    defends: bool
    is_present: bool
    has_cap: bool
    speech: str = ""
    shown: Card | None = None  # a trump that it holds face up
    open_hand: tuple[Card, ...] = ()  # a bot's, in the replay of a solo game


class HandCard(NamedTuple):
    card: Card
    offer: str = ""  # the id of the offer that plays it
    is_lit: bool = False  # it can be played now
    is_waiting: bool = False  # it has been thrown, and is not on the table yet
    transfers: bool = False
    shows: bool = False  # it can transfer by being shown


class Laid(NamedTuple):
    attack: Card
    defence: Card | None
    thrower: int | None  # None if it was laid before this player came


class Piles(NamedTuple):
    trump: Suit
    turned: Card | None
    stock: int
    discards: int


class LeftOver(NamedTuple):
    """What the durak holds at the end, or a losing team between them."""

    caption: str
    cards: tuple[Card, ...]  # by rank, with the trumps last
    hidden: int  # the rest, which the public cards do not give away
    trump: Suit


class Placing(NamedTuple):
    place: int | None  # in the order of going out
    name: Line
    score: str
    has_cap: bool


@dataclass(frozen=True, slots=True)
class Ending:
    order: tuple[Placing, ...]
    order_title: str
    has_durak: bool
    left: LeftOver | None
    excuse: str
    running: int  # for how many games in a row the cap has stayed where it is
    epaulettes: tuple[Card, ...]
    taunts: tuple[str, ...]
    footnotes: tuple[str, ...]


class Timeline(NamedTuple):
    at: int
    steps: int
    bouts: tuple[int, ...]  # the steps at which one begins
    remarks: tuple[int, ...]  # and those of which the review has something to say


@dataclass(frozen=True, slots=True)
class GameScene:
    seats: tuple[SeatScene, ...]  # the one nearest to the player first, then clockwise
    banner: Banner
    piles: Piles | None = None  # once the cards are dealt
    bout: tuple[Laid, ...] = ()
    hand: tuple[HandCard, ...] | None = None  # of the nearest seat, if it may be seen
    hand_of: str = ""  # whose that is, if the player has two
    asking: Asking = ""  # what the table awaits of that hand
    deal: Hashable = None  # changes whenever the cards have been dealt afresh
    throws_now: bool = False  # its lit cards would go to the table at once, out of turn
    is_deciding: bool = False  # the bout can't end until that hand has answered
    first: str = ""  # the offer on which a cursor should start
    turn: Hashable = None  # changes when a choice that is half made no longer makes sense
    hinted: tuple[Card, ...] = ()
    shuffles: tuple[tuple[str, Line], ...] = ()  # before the deal, how far each seat has got
    claim: tuple[Card, ...] = ()  # the five of a suit for which the cards are dealt again
    ending: Ending | None = None
    proposal: Proposal | None = None
    coach: str = ""  # a lesson or a review, in place of the log
    log: tuple[Line, ...] = ()
    is_checked: bool = False  # a proof has been checked, and none has failed
    timeline: Timeline | None = None


class LobbySeat(NamedTuple):
    name: str
    offer: str
    team: str
    has_cap: bool
    score: str
    notes: Line  # whose bot it is, or what to know before playing with this person
    level: str
    readiness: Line
    is_me: bool
    is_ready: bool
    is_present: bool


@dataclass(frozen=True, slots=True)
class LobbyScene:
    terms: str
    short_terms: str  # with the house rules only counted
    address: str
    seats: tuple[LobbySeat, ...]
    capacity: int  # 0 for someone who has yet to be let in
    footnotes: tuple[Line, ...]
    proposal: Proposal | None
    banner: Banner
    log: tuple[Line, ...]


class NearbyTable(NamedTuple):
    offer: str
    number: int  # for typing; it stays the same as others come and go
    name: str
    state: Line
    players: str
    terms: str
    is_playing: bool
    advice: str  # if it can't be joined


@dataclass(frozen=True, slots=True)
class HomeScene:
    name: str
    tables: tuple[NearbyTable, ...]
    no_tables: Line  # what to say while there are none


@dataclass(frozen=True, slots=True)
class WaitScene:
    text: str


Body = HomeScene | LobbyScene | GameScene | WaitScene


@dataclass(frozen=True, slots=True)
class PlaceScene:
    title: str
    body: Body
    aside: str = ""  # beside the title
    notice: Line | None = None
    topic: Hashable = None  # as for a banner, for the notice
    alert: str = ""  # must be seen even under a sheet, or from another window
    needs_player: bool = False  # somebody is, or soon may be, waiting for this player
    runs_unattended: bool = False  # it is a table that can go on with no input from here
    options: Options | None = None  # the rules of its next game


@dataclass(frozen=True, slots=True)
class Scene:
    place: PlaceScene
    offers: tuple[Offer, ...]
    sheets: tuple[Sheet, ...]  # the one on top is last, and only it can be answered
    notice: Line | None
    moment: int  # to be given back to `choose`
    unsettled: frozenset[str] = frozenset()  # the offers that are too new to be chosen yet

    def offer(self, id: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.id == id), None)


class Cue(NamedTuple):
    """Something that has just happened: a line to read out, or with none, a bell."""

    line: Line | None = None
