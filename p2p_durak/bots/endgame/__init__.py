"""Exact play with open hands, for any number of hands.

The search does not score positions. It asks whether one side can make sure of a goal whatever the
others do: first WIN, and failing that DRAW. A question of yes or no lets it stop at the first move
that settles it. `solver` does that for any table, and `two_hands` does it faster for the last two
players. Both raise TooHard when their `Budget` runs out, and never give an answer that is a guess.
"""

from p2p_durak.bots.endgame.budget import DRAW, LOSS, WIN, Budget, TooHard
from p2p_durak.bots.endgame.solver import Solver
from p2p_durak.bots.endgame.two_hands import is_duel

__all__ = ["DRAW", "LOSS", "WIN", "Budget", "Solver", "TooHard", "is_duel"]
