"""How a bot is asked for a move, and answers."""

from dataclasses import dataclass
from typing import NamedTuple

from p2p_durak.rules import Move, View


class Prompt(NamedTuple):
    """A seat on this machine must make a move of a bout."""

    head: bytes
    level: str  # empty for the player's own seats
    view: View


@dataclass(frozen=True, slots=True)
class Answer:
    """A bot's move. It is dropped if the game has moved on from `head`."""

    head: bytes
    move: Move
