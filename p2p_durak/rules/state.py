"""The state of a game, as much of it as its holder knows.

A hand is its known cards and a count of hidden ones, and an unknown card in the stock is None.
So the public game, one seat's view, an open position and a bot's guess all run on one engine.
"""

from enum import StrEnum
from typing import NamedTuple

from p2p_durak.rules.cards import Card, Suit, pack
from p2p_durak.rules.options import Options


class Hand(NamedTuple):
    known: frozenset[Card] = frozenset()
    hidden: int = 0

    @property
    def size(self) -> int:
        return len(self.known) + self.hidden

    def plus(self, cards: tuple[Card | None, ...]) -> "Hand":
        faces = [card for card in cards if card is not None]
        return Hand(self.known.union(faces), self.hidden + len(cards) - len(faces))

    def minus(self, cards: tuple[Card, ...]) -> "Hand":
        unknown = sum(card not in self.known for card in cards)
        return Hand(self.known.difference(cards), self.hidden - unknown)


class Pair(NamedTuple):
    attack: Card
    defence: Card | None = None


class Draw(NamedTuple):
    seat: int
    cards: tuple[Card | None, ...]


class Phase(StrEnum):
    SWAP = "swap"
    LEAD = "lead"
    DEFEND = "defend"
    THROW_IN = "throw-in"
    OVER = "over"


class Bout(NamedTuple):
    attacker: int
    defender: int
    helpers: tuple[int, ...]  # clockwise from the attacker
    limit: int
    table: tuple[Pair, ...] = ()
    taken: bool = False
    last_defence: Card | None = None
    emptied: tuple[int, ...] = ()  # seats that played their last card, in that order
    opened: bool = False  # the attacker has passed once, which lets the helpers in
    lent_by: int | None = None  # the seat that has yielded its turn to a raised hand

    @property
    def throwers(self) -> tuple[int, ...]:
        return (self.attacker, *self.helpers)

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for pair in self.table for card in pair if card is not None)

    @property
    def unbeaten(self) -> tuple[Card, ...]:
        return tuple(pair.attack for pair in self.table if pair.defence is None)

    @property
    def room(self) -> int:
        return self.limit - len(self.table)


class State(NamedTuple):
    options: Options
    trump: Suit
    hands: tuple[Hand, ...]
    stock: tuple[Card | None, ...]  # top first; the last is the turned card
    discard: frozenset[Card]
    seen: frozenset[Card]  # every card that has been face up, so that all know where it is
    bout: Bout
    phase: Phase
    turn: int | None
    bouts: int = 0  # how many have ended
    last_bout: Bout | None = None  # as it lay when it ended
    draws: tuple[Draw, ...] = ()  # the deal or refill before this bout
    swappers: tuple[int, ...] = ()  # seats still to answer the six swap
    idle_takes: int = 0  # bouts in a row taken with no card drawn
    out: tuple[int, ...] = ()
    durak: tuple[int, ...] = ()  # once over, empty for a draw
    withdrawn: tuple[int, ...] = ()  # seats that left in mid-game, and draw no more
    any_beaten: bool = False  # some bout has been beaten off
    shown: frozenset[Card] = frozenset()  # trumps that have transferred by being shown

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def turned(self) -> Card | None:
        return self.stock[-1] if self.stock else None

    @property
    def lowest_trump(self) -> Card:
        """The card of the six swap."""
        return Card.of(pack(self.options.deck)[0].rank, self.trump)

    @property
    def unknown(self) -> frozenset[Card]:
        """The cards whose place this state does not give."""
        return frozenset(pack(self.options.deck)).difference(
            self.seen, self.stock, *(hand.known for hand in self.hands)
        )

    @property
    def unseen_discards(self) -> int:
        """How many unknown cards are out of play: those that withdrawn seats never showed."""
        return len(self.unknown) - self.stock.count(None) - sum(h.hidden for h in self.hands)

    @property
    def awaits_consent(self) -> bool:
        """Whether a helper has cards, and the attacker has yet to let the helpers in."""
        bout = self.bout
        if self.options.consent == "off" or bout.opened or not self.hands[bout.attacker].size:
            return False
        return any(self.hands[helper].size for helper in bout.helpers)

    def is_in_play(self, seat: int) -> bool:
        """Whether `seat` holds a card or may yet draw one."""
        return bool(self.hands[seat].size or (self.stock and seat not in self.withdrawn))

    def side(self, seat: int) -> tuple[int, ...]:
        return self.options.side_of(seat, self.seats)

    def with_hand(self, seat: int, hand: Hand) -> "State":
        return self._replace(hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))

    def with_public(self, seat: int, card: Card) -> "State":
        """`seat` shows `card` to the table, and keeps it."""
        hand = self.hands[seat].minus((card,)).plus((card,))
        return self.with_hand(seat, hand)._replace(seen=self.seen | {card})

    def public(self) -> "State":
        """What a spectator knows of this state."""

        # With the stock gone, the last card of the deal or refill was the turned one.
        turned = self.draws[-1].cards[-1] if self.draws and not self.stock else None
        return self._replace(
            hands=tuple(
                Hand(hand.known & self.seen, hand.size - len(hand.known & self.seen))
                for hand in self.hands
            ),
            stock=tuple(card if card in self.seen else None for card in self.stock),
            draws=tuple(
                Draw(draw.seat, tuple(card if card == turned else None for card in draw.cards))
                for draw in self.draws
            ),
        )


def clockwise(first: int, seats: int) -> list[int]:
    """Every seat, starting at `first`."""
    return [(first + step) % seats for step in range(seats)]
