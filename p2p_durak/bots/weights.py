"""What the normal bot thinks a card is worth playing, in points. Taking or passing scores 0.

The numbers were fitted to the results of simulated games; docs/bots.md says how.
"""

from typing import NamedTuple

LOW_STOCK = 8


class Weights(NamedTuple):
    card: int  # for playing any card
    last: int  # if the bout has room for no attack after this one
    match: int  # if a defender's card lets no new rank be thrown in
    mates: int  # for each other card of its rank in the hand
    known: int  # counting cards: if the defender can't beat it, or the attacker holds its rank
    # A plain card:
    rank: int  # for each rank above the ten
    suit: int  # for each card of its suit in the hand beyond two
    # A trump:
    trump: int  # for being one
    height: int  # for each rank above the ten
    trumps: int  # for each trump in the hand beyond two
    plain: int  # for each plain card in the hand beyond three
    stock: int  # for each card in a low stock beyond four


# The rows of each stage of the game.
LEAD, THROW_IN, PILE_ON, BEAT = range(4)

# Each table has three stages: the stock is gone, low, or deep.
# fmt: off
DUEL = (  # Two players hold cards.
    #        card   last  match  mates  known   rank   suit  trump height trumps  plain  stock
    (
        Weights( 0,     0,     0,    20,    48,    -3,    12,   -67,    -3,    -5,    -9,     0),
        Weights(43,     0,     0,    -1,    28,     3,     3,   -10,    -3,     4,    -5,     0),
        Weights(38,     2,     0,     4,    -9,    -1,     7,   -59,    -2,    -2,     0,     0),
        Weights(86,    32,     7,    -5,   -41,    -4,    -3,   -39,    -4,     6,    -4,     0),
    ),
    (
        Weights( 0,     0,     0,     9,     0,   -10,     5,   -43,    -3,   -11,    -1,    -2),
        Weights(27,    18,     0,    13,     0,     1,    -1,   -34,     1,    -7,    -5,   -16),
        Weights(16,     0,     0,    13,     0,     0,    -4,   -39,    -1,    -3,     1,    -1),
        Weights(59,    14,    10,    -1,     0,    -4,    -2,   -41,    -5,    -2,    -1,    -7),
    ),
    (
        Weights( 0,     0,     0,     0,     0,   -13,     1,   -55,    -2,   -10,    -3,     0),
        Weights(22,    -5,     0,    17,     0,    -1,     4,   -46,    -1,    -7,    -1,     0),
        Weights(-1,    -2,     0,     3,     0,    -8,     2,   -29,    -1,    -1,     1,     0),
        Weights(31,     0,    15,     2,     0,    -4,    -3,   -48,    -4,    -6,    -5,     0),
    ),
)
CROWD = (  # Three or more do.
    #        card   last  match  mates  known   rank   suit  trump height trumps  plain  stock
    (
        Weights( 0,     0,     0,     1,     0,   -11,    18,   -73,    -1,     0,     8,     0),
        Weights(42,    10,     0,    -7,     0,    -1,    11,   -34,    -2,     8,    -4,     0),
        Weights(35,     3,     0,    -1,     0,    -4,     5,   -61,     0,    -1,     0,     0),
        Weights(50,    17,    34,    13,     0,    -2,   -22,   -44,    -2,     2,    -7,     0),
    ),
    (
        Weights( 0,     0,     0,     6,     0,   -10,    -1,   -38,     0,    -7,    -2,     0),
        Weights(33,     3,     0,    -7,     0,    -1,     5,   -38,    -2,     1,    -2,    -8),
        Weights(27,     2,     0,    -1,     0,    -3,     5,   -54,     0,    -1,     0,    -1),
        Weights(25,    32,    49,    21,     0,    -2,   -17,   -43,    -2,    -2,    -7,    -3),
    ),
    (
        Weights( 0,     0,     0,     1,     0,    -9,    -1,   -30,     0,    -4,    -3,     0),
        Weights(25,     6,     0,     0,     0,    -2,     5,   -51,     1,    -2,     1,     0),
        Weights( 7,     3,     0,     0,     0,    -7,     2,   -36,     0,    -1,     0,     0),
        Weights(24,    29,    17,    13,     0,    -2,    -2,   -53,    -3,    -6,    -6,     0),
    ),
)
AT_LEAST = (  # With `throw_in=at-least`, however many do: nearly every card fits.
    #        card   last  match  mates  known   rank   suit  trump height trumps  plain  stock
    (
        Weights( 0,     0,     0,    -1,    58,   -17,     4,    -4,   -12,     9,     0,     0),
        Weights(84,    25,     0,     1,   104,   -12,     8,   -36,    -9,     9,     4,     0),
        Weights(51,     1,     0,    -2,   -14,    -9,     5,   -50,   -10,    -3,     2,     0),
        Weights(71,    15,     8,     2,     3,    -6,    -3,   -45,    -3,    -1,     0,     0),
    ),
    (
        Weights( 0,     0,     0,    -1,     0,   -16,     1,     9,   -14,    -3,    -5,     0),
        Weights(92,    13,     0,     0,     0,   -15,     7,   -18,   -18,    -4,    -7,    -3),
        Weights(28,     6,     0,    -4,     0,    -7,     2,   -49,    -4,     0,     1,    -1),
        Weights(86,    10,     7,     2,     0,    -6,     0,   -50,    -4,    -1,     0,    -1),
    ),
    (
        Weights( 0,     0,     0,     1,     0,   -16,    -1,   -61,    -3,   -11,    -2,     0),
        Weights(69,    10,     0,    -1,     0,   -12,     3,   -65,    -2,     0,     7,     0),
        Weights(10,     2,     0,     6,     0,    -8,    -1,   -36,    -4,     1,     1,     0),
        Weights(47,    27,    11,     2,     0,    -4,    -6,   -36,    -6,     1,    -3,     0),
    ),
)
# fmt: on
