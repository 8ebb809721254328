"""Strategies: a seat's view in, a move out."""

import random

from p2p_durak.bots.easy import cheapest
from p2p_durak.rules import PASS, Move, Verb, View
from p2p_durak.words import Text

LEVELS = ("easy", "normal", "hard")


def choose(view: View, level: str, rng: random.Random) -> Move:
    """The move of a bot of this level, for a seat that is due."""
    if level not in LEVELS:
        raise ValueError(f"no such level: {level}")
    move, state = cheapest(view), view.state
    throws_in = move.verb is Verb.ATTACK and state.bout.table
    if level != "easy" and throws_in and state.stock and move.cards[0].suit == state.trump:
        return PASS
    return move


def hint(view: View, rng: random.Random) -> tuple[Move, Text]:
    """A good move, and why."""
    move = choose(view, "hard", rng)
    if move.played:
        return move, Text("{card} is your cheapest card that will do.", card=move.played[0])
    return move, Text("You have no card worth playing here.")
