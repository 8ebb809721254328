"""How a bot is asked for a move, and answers."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from p2p_durak.rules import Move, View


class Standing(Enum):
    """Whether the others would see an answer now. It depends on public facts alone."""

    DUE = auto()
    MAY_RAISE = auto()
    WAITS = auto()  # for the round to come, or for the attacker's consent


class Prompt(NamedTuple):
    """A seat on this machine has a move of a bout to decide.

    All the throwers of a round are asked at once, each with a view in which it is due.
    """

    seat: int
    moment: Hashable  # stays the same for as long as an answer would be taken
    level: str  # empty for the player's own seats
    view: View
    standing: Standing

    @property
    def is_early(self) -> bool:
        """Whether the defender is still thinking, so that the seat need not answer at all."""
        return self.view.state.turn != self.seat


@dataclass(frozen=True, slots=True)
class Answer:
    """A bot's move. It is dropped if the game has moved on from `moment`."""

    seat: int
    moment: Hashable
    move: Move
