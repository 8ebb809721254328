"""Exact play with open hands once the stock is gone, for any number of hands."""

from p2p_durak.bots.endgame.budget import DRAW, LOSS, WIN, Budget, TooHard
from p2p_durak.bots.endgame.solver import Solver
from p2p_durak.bots.endgame.two_hands import is_duel

__all__ = ["DRAW", "LOSS", "WIN", "Budget", "Solver", "TooHard", "is_duel"]
