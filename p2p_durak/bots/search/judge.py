"""What a move is worth on one guess: the bout is played to its end, and what is left is valued."""

from functools import cache

from p2p_durak.bots import weights
from p2p_durak.bots.endgame import Budget, Solver, TooHard, is_duel
from p2p_durak.bots.masks import House
from p2p_durak.bots.normal import finish_bout
from p2p_durak.bots.search.chances import Chances
from p2p_durak.bots.twin import OVER, Twin

_SOLVED_CARDS, _SOLVER_WORK = 14, 3000  # two hands this small are usually quick to solve
_WORK, _WORK_FOR_A_HAND = 20, 8  # what one valuing takes from the budget


@cache
def _chances() -> Chances:
    return Chances(weights.networks())


class Judge:
    """For the side of `seat`: 1 if it escapes, 0 if it is the durak, and a half for a draw."""

    def __init__(self, house: House, seat: int, budget: Budget) -> None:
        self.seat, self.budget = seat, budget
        self._solving = Budget(0, budget.deadline)
        self._solver = Solver(house, seat, self._solving)

    def worth(self, game: Twin, solving: bool = True) -> float:
        """The side's chance of escaping. It finishes the bout in `game` itself, so pass a copy."""
        finish_bout(game, weights.points())
        self.budget.work -= _WORK + _WORK_FOR_A_HAND * len(game.hands)
        if solving and game.turn != OVER and is_duel(game) and game.count() <= _SOLVED_CARDS:
            solved = self.solved(game, _SOLVER_WORK)
            if solved is not None:
                return solved
        return _chances().of(game, self.seat)

    def solved(self, game: Twin, work: int) -> float | None:
        """What the side can force with open hands, if that is found within `work`."""
        self._solving.work = work
        try:
            return (self._solver.value(game) + 1) / 2
        except TooHard:
            return None
        finally:
            self.budget.work -= work - self._solving.work
