"""The hard bot's advice to a person who plays alone."""

import random
from dataclasses import dataclass

from p2p_durak import bots
from p2p_durak.rules import Move, View
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text


@dataclass(frozen=True, slots=True)
class Hint:
    position: View
    move: Move
    text: Text


def find_hint(position: View) -> Hint:
    """This may take a second, so an interface runs it on another thread."""
    move, why = bots.hint(position, random.Random())
    return Hint(position, move, Text("Hint: {move}. {why}", move=move_name(move), why=why))
