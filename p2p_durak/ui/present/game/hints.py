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
    """This may take a second, so it is run on another thread."""
    move, why = bots.hint(position, random.Random())
    text = Text("Hint: {move}. {why}", move=advised(move, position), why=why)
    return Hint(position, None if _is_to_wait(move, position) else move, text)


def advised(move: Move, position: View) -> str:
    is_taken = position.state.bout.taken
    return tr(Text("wait")) if _is_to_wait(move, position) else move_name(move, is_taken)


def _is_to_wait(move: Move, position: View) -> bool:
    """Out of turn, a bot's pass only holds a card back."""
    state = position.state
    return move == PASS and (state.turn != position.seat or state.bout.lent_by is not None)
