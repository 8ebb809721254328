"""A position between two bouts, with all hands open, as a list of numbered facts.

"Our defender holds the highest trump still in play" is one. The facts are the inputs of the network
in `chances`, which adds up a row of weights for each, so one that is listed twice counts twice. A
change to the numbering needs the networks to be fitted again.
"""

from functools import lru_cache

from p2p_durak.bots.masks import RANK, SAME_SUIT, SPADES, House, singles
from p2p_durak.bots.twin import Twin

# The facts about one hand, each the first of a run of numbers.
_PLAIN = 0  # for each plain card, its rank from 5 or less up to the ace
_TOP = _PLAIN + 10  # for each plain suit held, its highest card, in five bands
_TRUMP = _TOP + 5  # for each trump, how many higher ones are still in play
_MATE = _TRUMP + 10  # for each plain card with a lower mate: low, middle or high
_TRUMP_MATE = _MATE + 3  # the same, for each trump with a plain mate
_SIZE = _TRUMP_MATE + 3
_TRUMPS = _SIZE + 12
_RANKS = _TRUMPS + 5
# Against the hand of the next opponent, how many:
_DEAR = _RANKS + 10  # plain cards that they can't beat in their suit
_UNBEATABLE = _DEAR + 5  # cards that they can't beat at all
_WEAK = _UNBEATABLE + 4  # ranks with a plain card that they can beat in its suit
_SHARED = _WEAK + 7  # ranks that they hold too
_HAND = _SHARED + 5
# A hand is ours or an opponent's. It attacks, defends, sits after the defender, or none of these.
# Each of the eight roles has its own facts.
_STOCK = 8 * _HAND
_TURNED = _STOCK + 25
_HANDS = _TURNED + 10
_SIDES = _HANDS + 7
_RULES = _SIDES + 7
FACTS = _RULES + 8


def facts(game: Twin, seat: int) -> list[int]:
    """For a game in which the side of `seat` is still in play."""
    hands, house, stock = game.hands, game.house, game.stock
    side, after = house.side[seat], game.next_opponent(game.defender)
    playing = [holder for holder, hand in enumerate(hands) if hand]
    sides = len({house.side[holder] for holder in playing}) if house.has_teams else len(playing)
    found = [_STOCK + min(len(stock), 24), _HANDS + len(playing), _SIDES + sides]
    found += _of_rules(house)
    if stock:
        found.append(_TURNED + _height(stock[0]))
    trumps_in_play = (sum(hands) + sum(stock)) >> house.trump & SPADES
    for holder in playing:
        if holder == game.attacker:
            part = 0
        else:
            part = 1 if holder == game.defender else 2 if holder == after else 3
        first = (part if holder in side else 4 + part) * _HAND
        hand, theirs = hands[holder], hands[game.next_opponent(holder)]
        found += _of_hand(hand, house, first)
        found += _of_trumps(hand >> house.trump & SPADES, trumps_in_play, first)
        unbeaten = hand & _unbeaten_in_suit(theirs)
        dear = (unbeaten & house.plain).bit_count()
        unbeatable = (unbeaten & house.trumps if theirs & house.trumps else unbeaten).bit_count()
        weak = _ranks((hand ^ unbeaten) & house.plain).bit_count()
        shared = (_ranks(hand) & _ranks(theirs)).bit_count()
        found += (
            first + _DEAR + (dear if dear < 4 else 4),
            first + _UNBEATABLE + (unbeatable if unbeatable < 3 else 3),
            first + _WEAK + (weak if weak < 6 else 6),
            first + _SHARED + (shared if shared < 4 else 4),
        )
    return found


def _height(card: int) -> int:
    """The rank of `card`, from 0 for a five or less to 9 for an ace."""
    return max(RANK[card.bit_length()] - 5, 0)


def _ranks(cards: int) -> int:
    """The ranks among `cards`, each as the bit of its spade."""
    cards |= cards >> 2
    return (cards | cards >> 1) & SPADES


@lru_cache(maxsize=512)  # the moves tried on one guess leave most hands as they were
def _of_hand(hand: int, house: House, first: int) -> tuple[int, ...]:
    one, two, three = house.plain_suits
    a, b, c = hand >> one & SPADES, hand >> two & SPADES, hand >> three & SPADES
    trumps, plain = hand >> house.trump & SPADES, a | b | c
    return (
        first + _SIZE + min(hand.bit_count(), 12) - 1,
        first + _TRUMPS + min(trumps.bit_count(), 4),
        first + _RANKS + min((plain | trumps).bit_count(), 9),
        *_of_suit(a, first),
        *_of_suit(b, first),
        *_of_suit(c, first),
        *_in_bands(a & b | (a | b) & c, first + _MATE),
        *_in_bands(a & b & c, first + _MATE),
        *_in_bands(trumps & plain, first + _TRUMP_MATE),
    )


@lru_cache(maxsize=8192)
def _of_suit(cards: int, first: int) -> list[int]:
    heights = [_height(card) for card in singles(cards)]
    tops = [first + _TOP + height // 2 for height in heights[-1:]]
    return [first + _PLAIN + height for height in heights] + tops


@lru_cache(maxsize=4096)
def _in_bands(ranks: int, first: int) -> list[int]:
    return [first + max(_height(rank) - 1, 0) // 3 for rank in singles(ranks)]


@lru_cache(maxsize=4096)
def _of_trumps(trumps: int, in_play: int, first: int) -> list[int]:
    higher = ((in_play >> card.bit_length()).bit_count() for card in singles(trumps))
    return [first + _TRUMP + min(count, 9) for count in higher]


@lru_cache(maxsize=512)
def _unbeaten_in_suit(hand: int) -> int:
    """The cards that `hand` holds nothing higher than in their own suit."""
    cards = 0
    for suit in SAME_SUIT[1:5]:
        top = (hand & suit).bit_length()
        cards |= suit >> top << top
    return cards


@lru_cache(maxsize=32)
def _of_rules(house: House) -> list[int]:
    options = house.options
    holds = (
        house.transfer,
        options.helpers == "none",
        options.consent == "on",
        options.draw == "on",
        house.after_take,
        options.limit == "hand",
        options.deck < 36,
        options.deck > 36,
    )
    return [_RULES + number for number, is_so in enumerate(holds) if is_so]
