"""Strategies: a seat's view in, a move out."""

import random

from p2p_durak.bots import weights
from p2p_durak.bots.easy import cheapest
from p2p_durak.bots.guess import Guesser
from p2p_durak.bots.hard import Choice, decide
from p2p_durak.bots.normal import sensible
from p2p_durak.bots.reasons import reason
from p2p_durak.bots.review import Fault, fault_in
from p2p_durak.levels import LEVELS
from p2p_durak.rules import SWAP, Move, View
from p2p_durak.words import Text

__all__ = ["Fault", "choose", "fault_in", "hint"]


def choose(view: View, level: str, rng: random.Random) -> Move:
    """The move of a bot of this level, for a seat that is due. It may take up to a second."""
    return _decide(view, level, rng).move


def hint(view: View, rng: random.Random) -> tuple[Move, Text]:
    """The hard bot's move, and why."""
    choice = _decide(view, "hard", rng)
    return choice.move, reason(view, choice)


def _decide(view: View, level: str, rng: random.Random) -> Choice:
    if level not in LEVELS:
        raise ValueError(f"no such level: {level}")
    legal = view.legal
    if not legal:
        raise ValueError(f"seat {view.seat} is not due")
    if SWAP in legal:
        return Choice(SWAP)
    if len(legal) == 1:
        return Choice(legal[0])
    if level == "hard":
        return decide(view, rng)
    # The guess only gives the other hands their sizes: neither level looks at their cards.
    game = Guesser(view.state, rng).guess()
    return Choice(
        game.move(cheapest(game) if level == "easy" else sensible(game, weights.points()))
    )
