"""The hard bot: it counts cards, reads the others' play, and looks ahead.

Budgets are counted in work, not in seconds, so that one seed gives one move. The clock only
cuts in on a machine too slow or too busy to do that work within a second.
"""

import random
import time
from typing import NamedTuple

from p2p_durak.bots import weights
from p2p_durak.bots.endgame import Budget, Solver, TooHard
from p2p_durak.bots.guess import Guesser, is_open
from p2p_durak.bots.inference import infer
from p2p_durak.bots.normal import sensible
from p2p_durak.bots.search.judge import Judge
from p2p_durak.bots.search.race import race, surest
from p2p_durak.bots.search.tree import explore
from p2p_durak.bots.twin import Play, Twin
from p2p_durak.rules import Move, View

SEARCH_WORK = 200_000
SOLVER_WORK = 200_000
MOST_SECONDS = 0.9
_SMALL_ENDING = 14  # cards in all the hands


class Decision(NamedTuple):
    move: Move
    forces: int | None = None  # the endgame's WIN or DRAW, where that is proved


def decide(view: View, rng: random.Random, deadline: float | None = None) -> Decision:
    """`deadline` is on the monotonic clock."""
    deadline = deadline or time.monotonic() + MOST_SECONDS
    guesser = guesser_for(view, rng)
    game = guesser.guess()
    judge = Judge(game.house, view.seat, Budget(SEARCH_WORK, deadline))
    if is_open(view.state):
        return _with_open_hands(game, judge)
    usual = sensible(game, weights.points())
    plays = sorted(game.plays(), key=usual.__ne__)
    if not game.stock and game.count() <= _SMALL_ENDING:
        judge.budget.work += SOLVER_WORK // 2
        plays = surest(plays, guesser, judge, SOLVER_WORK)
    return Decision(game.move(race(plays, guesser, judge)))


def guesser_for(view: View, rng: random.Random) -> Guesser:
    odds = () if is_open(view.state) else infer(view, weights.skips())
    return Guesser(view.state, rng, odds)


def plays_alone(game: Twin, seat: int) -> bool:
    """Whether what the solver finds for the side of `seat` needs nothing of a partner."""
    return sum(bool(game.hands[member]) for member in game.house.side[seat]) == 1


def _with_open_hands(game: Twin, judge: Judge) -> Decision:
    def worth(play: Play) -> float:
        return judge.worth(game.after(play), solving=False)

    # The solver may take only half of the time, so that some is left if it fails.
    halfway = (time.monotonic() + judge.budget.deadline) / 2
    solver = Solver(game.house, judge.seat, Budget(SOLVER_WORK, halfway))
    try:
        found = solver.best(game, sorted(game.plays(), key=worth, reverse=True))
    except TooHard:
        found = None
    if found:
        return Decision(game.move(found[0]), found[1] if plays_alone(game, judge.seat) else None)
    # A lost endgame comes here too: the other side has yet to find the win.
    return Decision(game.move(explore(game, judge).best()))
