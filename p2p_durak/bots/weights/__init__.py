"""The numbers that the bots play by. `scripts/fit` makes them all from simulated games."""

from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

FOLDER = Path(__file__).parent
LOW_STOCK = 8


class GameKind(IntEnum):
    """The kinds of game, each of which has weights of its own."""

    DUEL = 0  # two players hold cards
    CROWD = 1  # more do, each for themselves
    TEAMS = 2
    AT_LEAST = 3  # `throw_in=at-least`, however many play: nearly every card fits


# What a card is played for. Plain numbers, as an enum is slow in the search's inner loop.
LEAD, THROW_IN, PILE_ON, BEAT = USES = range(4)
STAGES = range(3)


def stage_of(stock: int) -> int:
    """Whether a stock of this many cards is gone, low or deep."""
    return 2 if stock > LOW_STOCK else 1 if stock else 0


class Points(NamedTuple):
    """What a card is worth playing, at a glance. Taking or passing scores 0."""

    card: int  # for playing any card
    last: int  # if the bout has room for no attack after this one
    pile: int  # for each card on the table beyond two
    spent: int  # for each trump on the table
    held: int  # for each card in the hand beyond four, up to eight
    match: int  # if a defender's card lets no new rank be thrown in
    mates: int  # for each other card of its rank in the hand
    known: int  # counting cards: if the defender can't beat it, or the attacker holds its rank
    transfer: int  # if it passes the attack on
    # A plain card:
    rank: int  # for each rank above the ten
    suit: int  # for each card of its suit in the hand beyond two
    # A trump:
    trump: int  # for being one
    height: int  # for each rank above the ten
    trumps: int  # for each trump in the hand beyond two
    plain: int  # for each plain card in the hand beyond three
    stock: int  # for each card in a low stock beyond four


class Skips(NamedTuple):
    """How often a player who could play a card plays a dearer one, or none."""

    low: float  # a plain card up to the ten
    high: float
    trump: float


class NeuralNet(NamedTuple):
    """One hidden layer of rectified units, in whole numbers. The output is a log of odds."""

    inputs: list[list[int]]  # by fact and unit; empty for a fact that this kind of game never has
    outputs: list[int]  # by unit
    bias: int
    scale: int  # what the output is divided by


PointsTable = list[list[list[Points]]]  # by kind, stage and use
SkipsTable = list[list[Skips]]  # by stage and use
Networks = list[list[NeuralNet]]  # by kind, and by whether there is a stock


@cache
def points() -> PointsTable:
    return msgspec.json.decode((FOLDER / "points.json").read_bytes(), type=PointsTable)


@cache
def skips() -> SkipsTable:
    return msgspec.json.decode((FOLDER / "skips.json").read_bytes(), type=SkipsTable)


@cache
def networks() -> Networks:
    return msgspec.msgpack.decode((FOLDER / "networks.msgpack").read_bytes(), type=Networks)
