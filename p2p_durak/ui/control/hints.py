"""The hard bot's advice to a person who plays alone."""

import random
from dataclasses import dataclass

from p2p_durak import bots
from p2p_durak.rules import PASS, Move, View
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text


@dataclass(frozen=True, slots=True)
class Hint:
    position: View
    move: Move | None  # None is to wait
    text: Text


def find_hint(position: View) -> Hint:
    """This may take a second, so an interface runs it on another thread."""
    move, why = bots.hint(position, random.Random())
    is_early = move == PASS and position.state.turn != position.seat
    name = tr(Text("wait")) if is_early else move_name(move, position.state.bout.taken)
    return Hint(
        position, None if is_early else move, Text("Hint: {move}. {why}", move=name, why=why)
    )
