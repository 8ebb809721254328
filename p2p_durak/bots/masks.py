"""Sets of cards as integers, and a table's rules as look-ups on them.

In a mask, bit n stands for card n, so each rank has four adjacent bits and higher bits are higher
ranks. One card is a mask with one bit. `mask & -mask` is the lowest card of a mask, and `mask &
(mask - 1)` is the rest.

Look-up tables are indexed by `mask.bit_length()`, which is one more than the number of the mask's
highest card. Their entry 0 is for the empty mask.
"""

from collections.abc import Iterable
from functools import lru_cache

from p2p_durak.rules import Card, Options, Suit, pack
from p2p_durak.rules.bout import later_limit
from p2p_durak.rules.state import clockwise

_CARDS = pack(52)


def mask_of(cards: Iterable[Card | None]) -> int:
    return sum(1 << card for card in cards if card is not None)


def singles(mask: int) -> list[int]:
    """Each card of `mask` on its own, lowest rank first."""
    cards = []
    while mask:
        cards.append(card := mask & -mask)
        mask ^= card
    return cards


def cards_of(mask: int) -> tuple[Card, ...]:
    return tuple(_CARDS[card.bit_length() - 1] for card in singles(mask))


def sets_of(mask: int, most: int) -> list[int]:
    """Every way to play up to `most` cards of one rank from `mask`."""
    sets = []
    while mask:
        chosen = same = mask & SAME_RANK[(mask & -mask).bit_length()]
        mask ^= same
        while chosen:
            if chosen.bit_count() <= most:
                sets.append(chosen)
            chosen = (chosen - 1) & same  # the next smaller subset
    return sets


def lowest(mask: int, count: int) -> int:
    """The `count` lowest cards of `mask`."""
    while mask.bit_count() > count:
        mask ^= 1 << (mask.bit_length() - 1)
    return mask


RANK = (0, *(card.rank for card in _CARDS))
SAME_RANK = (0, *(0b1111 << (card - card.suit) for card in _CARDS))
SAME_SUIT = (0, *(mask_of(_CARDS[card.suit :: 4]) for card in _CARDS))
SPADES = SAME_SUIT[1]  # any suit shifts down onto these bits, one for each rank
UP_TO = tuple(mask_of(card for card in _CARDS if card.rank <= rank) for rank in range(15))
EVERY_CARD = UP_TO[-1]


class House:
    """The house rules, seating and trumps of one game, as look-ups that are worked out once."""

    def __init__(self, options: Options, seats: int, trump: Suit) -> None:
        self.options = options
        self.transfer = options.transfer != "off"
        self.after_take = options.after_take == "on"
        # The rest of a set can always follow its first card, unless the defender can prevent it.
        self.needs_sets = self.transfer or not self.after_take
        self.most = later_limit(options)
        self.five_until_beaten = options.first_bout == "5-until-beaten"
        self.trumps = mask_of(card for card in _CARDS if card.suit == trump)
        self.trump, self.plain_suits = int(trump), [int(suit) for suit in Suit if suit != trump]
        self.plain = EVERY_CARD ^ self.trumps
        self.showable = self.trumps if options.transfer == "show" else 0
        self.beaters = (0, *(mask_of(c for c in _CARDS if c.beats(a, trump)) for a in _CARDS))
        swaps = options.swap != "off"
        self.six = 1 << Card.of(pack(options.deck)[0].rank, trump) if swaps else 0

        # `invites` gives the cards that may be thrown in on a card. What earlier cards allowed is
        # masked with `lasting`: under `at-least`, only the latest attack and defence count.
        self.at_least = options.throw_in == "at-least"
        upwards = (0, *(EVERY_CARD ^ UP_TO[card.rank - 1] for card in _CARDS))
        self.invites = upwards if self.at_least else SAME_RANK
        self.lasting = 0 if self.at_least else EVERY_CARD

        everyone = range(seats)
        side = self.side = [options.side_of(seat, seats) for seat in everyone]
        self.has_teams = len(side[0]) > 1
        self.opponents = [
            tuple(other for other in clockwise(seat, seats) if other not in side[seat])
            for seat in everyone
        ]
        # By attacker and defender.
        self.throwers = [
            [tuple(s for s in clockwise(a, seats) if s not in side[d]) for d in everyone]
            for a in everyone
        ]
        self.drawers = [
            [(*(s for s in clockwise(a, seats) if s != d), d) for d in everyone] for a in everyone
        ]
        # By defender: who leads next, in order of precedence.
        teams = [[s for s in clockwise(seat, seats) if s in side[seat]] for seat in everyone]
        self.after_beating = [[s for t in clockwise(d, seats) for s in teams[t]] for d in everyone]
        self.after_taking = [[s for t in self.opponents[d] for s in teams[t]] for d in everyone]


house_of = lru_cache(maxsize=32)(House)
