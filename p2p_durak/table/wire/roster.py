"""A table's charter, and a game's first entry, which every seat signs."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from p2p_durak.rules import BadRules, Options
from p2p_durak.table.api.views import MAX_CAPS, Terms, fingerprint
from p2p_durak.table.wire.encoding import (
    Bytes32,
    Count,
    Garbled,
    Message,
    SeatNumber,
    Signature,
    TooNew,
    pack,
    replace,
    unpack,
)
from p2p_durak.table.wire.signing import Purpose, digest, is_signed
from p2p_durak.version import VERSION
from p2p_durak.words import MAX_NAME, printable, skeleton

MAX_SCORES = 64
MAX_SECONDS = 3600
_PRIVATE = "private=on"
_CAPS = {f"caps={caps}": caps for caps in range(1, MAX_CAPS + 1)}

Name = Annotated[str, Meta(max_length=MAX_NAME)]


class Charter(Message, frozen=True):
    """A table's terms. Only the rules and the clock can change, and only between games."""

    name: Name
    rules: Annotated[tuple[Annotated[str, Meta(max_length=32)], ...], Meta(max_length=32)]
    players: Annotated[int, Meta(ge=0, le=6)]
    games: Count
    grace: Annotated[int, Meta(ge=1, le=MAX_SECONDS)]
    clock: Annotated[int, Meta(ge=0, le=MAX_SECONDS)]
    opener: Bytes32
    nonce: Bytes32

    @staticmethod
    def of(terms: Terms, opener: bytes, nonce: bytes) -> "Charter":
        lasting = [_PRIVATE] * terms.private + [f"caps={terms.caps}"] * bool(terms.caps)
        name, rules = printable(terms.name, MAX_NAME), (*_rules(terms.options), *lasting)
        return Charter(
            name, rules, terms.players, terms.games, terms.grace, terms.clock, opener, nonce
        )

    @property
    def id(self) -> bytes:
        """Names these very terms."""
        return digest("table", pack(self))

    @property
    def series(self) -> bytes:
        """Names the table, whatever its rules and clock."""
        return replace(self, rules=self._lasting(), clock=0).id

    def amended(self, options: Options, clock: int) -> "Charter":
        return replace(self, rules=(*_rules(options), *self._lasting()), clock=clock)

    def terms(self) -> Terms:
        """Raises BadRules for rules that this version does not know, or that cannot be dealt."""
        lasting = self._lasting()
        options = Options().changed(rule for rule in self.rules if rule not in lasting)
        if self.players:
            options.check_seats(self.players)
        name = printable(self.name) or "?"
        private, caps = _PRIVATE in lasting, sum(_CAPS.get(item, 0) for item in lasting)
        return Terms(name, options, self.players, self.games, self.grace, self.clock, private, caps)

    def _lasting(self) -> tuple[str, ...]:
        """The items that are about the table. A second, different `caps` is an unknown rule."""
        caps = [rule for rule in self.rules if rule in _CAPS]
        return (_PRIVATE,) * (_PRIVATE in self.rules) + tuple(caps[:1])


def _rules(options: Options) -> tuple[str, ...]:
    """Only what differs from classic, so that a new option breaks no table that is not using it."""
    classic = Options().by_name()
    return tuple(f"{k}={v}" for k, v in options.by_name().items() if v != classic[k])


class Player(Message, frozen=True):
    key: Bytes32
    name: Name
    nonce: Bytes32  # fresh for each game; also the X25519 key for taking over a partner's seat
    host: Bytes32  # whose machine runs the seat: for a person, their own key
    level: Annotated[str, Meta(max_length=16)]  # empty for a person


Players = Annotated[tuple[Player, ...], Meta(max_length=6)]


class Score(Message, frozen=True):
    key: Bytes32
    played: Count
    duraks: Count


class First(Message, frozen=True):
    version: Count
    charter: Charter
    number: Count
    previous: Bytes32  # the last game's id, or for the first game the series id
    players: Players
    score: Annotated[tuple[Score, ...], Meta(max_length=MAX_SCORES)]
    dealer: SeatNumber | None  # None only in version 1, where the game's id then decides
    duraks: Annotated[tuple[SeatNumber, ...], Meta(max_length=3)]  # who lost the last game

    @property
    def id(self) -> bytes:
        return digest("game", pack(self))

    @property
    def has_live_throws(self) -> bool:
        """A game of version 1 has no yields, so that the release that began it can check it."""
        return self.version > 1


class Opening(Message, frozen=True, tag="opening"):
    """A first entry with the signature of each seat, in order."""

    first: bytes
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=6)]


@dataclass(frozen=True, slots=True)
class Roster:
    """A first entry that has been checked."""

    first: First
    opening: Opening
    id: bytes
    terms: Terms
    keys: tuple[bytes, ...]
    names: tuple[str, ...]

    @property
    def hosts(self) -> list[bytes]:
        """The keys of the machines at the table, in seat order."""
        return [player.key for player in self.first.players if player.host == player.key]

    def host_of(self, key: bytes) -> bytes:
        return self.first.players[self.keys.index(key)].host

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.terms.options.side_of(seat, len(self.keys))

    def host_seat(self, seat: int) -> int:
        """The seat of the person whose machine runs `seat`."""
        return self.keys.index(self.first.players[seat].host)


def check_players(players: tuple[Player, ...], terms: Terms) -> None:
    keys = [player.key for player in players]
    if not 2 <= len(keys) <= terms.capacity:
        raise Garbled("a roster of the wrong size")
    if len(set(keys)) < len(keys):
        raise Garbled("one key in two seats")
    people = {player.key for player in players if not player.level}
    if any(p.host not in people or (not p.level and p.host != p.key) for p in players):
        raise Garbled("a seat whose host is not at the table")


def check_first(first: First) -> Terms:
    """Checks a first entry's form. Games of version 1 are still read from files and finished."""
    if not 1 <= first.version <= VERSION:
        raise TooNew("another protocol version")
    if first.charter.players == 1:
        raise Garbled("a table for one")
    try:
        terms = first.charter.terms()
    except BadRules as error:
        raise TooNew("unknown rules") from error
    check_players(first.players, terms)
    seats = len(first.players)
    if first.dealer is None and first.version > 1:
        raise Garbled("a first entry with no dealer")
    if first.dealer is not None and first.dealer >= seats:
        raise Garbled("a dealer who is not at the table")
    if first.duraks and (
        first.dealer is None
        or first.dealer not in first.duraks
        or first.duraks
        != tuple(s for s in terms.options.side_of(first.dealer, seats) if s in first.duraks)
    ):
        raise Garbled("duraks who are not the dealer's side")
    if not all(line.duraks <= line.played < first.number for line in first.score):
        raise Garbled("a score of more games than there have been")
    return terms


def read_roster(opening: Opening) -> Roster:
    """Checks the first entry's form, but not its signatures."""
    first = unpack(opening.first, First)
    terms, keys = check_first(first), tuple(player.key for player in first.players)
    return Roster(first, opening, first.id, terms, keys, display_names(first.players))


def check_roster(opening: Opening) -> Roster:
    roster = read_roster(opening)
    if len(opening.signatures) != len(roster.keys):
        raise Garbled("a first entry that not every seat has signed")
    for key, signature in zip(roster.keys, opening.signatures, strict=False):
        if not is_signed(key, Purpose.FIRST, opening.first, signature):
            raise Garbled("a bad signature on the first entry")
    return roster


def display_names(players: tuple[Player, ...]) -> tuple[str, ...]:
    """Safe to print, and all different: names that look alike get some of their fingerprint."""
    given = [printable(player.name) or "?" for player in players]
    names = list(given)
    for digits in (4, None):  # four digits can be matched on purpose
        looks = [skeleton(name) for name in names]
        for seat, player in enumerate(players):
            if looks.count(looks[seat]) > 1:
                names[seat] = f"{given[seat]} {fingerprint(player.key)[:digits]}"
    return tuple(names)
