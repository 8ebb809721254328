"""Judges a move that a player made, from the view that they had.

In an endgame that can be solved, a move is a fault if it forces less than another would have.
Anywhere else the verdict is an opinion: the hard bot chooses its own move, and the two are compared
by the chance of escaping that each leaves. No clock is read, so a game always gets the same review.
"""

import math
import random
from typing import NamedTuple

from p2p_durak.bots import hard
from p2p_durak.bots.endgame import DRAW, LOSS, WIN, Budget, Solver, TooHard
from p2p_durak.bots.guess import is_open
from p2p_durak.bots.hard import Choice
from p2p_durak.bots.reasons import reason_instead
from p2p_durak.bots.search.judge import Judge
from p2p_durak.bots.search.race import advantage
from p2p_durak.bots.search.tree import explore
from p2p_durak.bots.twin import Play, Twin
from p2p_durak.rules import Move, Verb, View
from p2p_durak.words import Text

PROOF_WORK = 600_000
GUESSES = 300
_SLIP, _MISTAKE = 0.02, 0.1  # in the chance of escaping
_PROVED = {
    (WIN, LOSS): Text("Proved: against best play, this lost a won game."),
    (WIN, DRAW): Text("Proved: against best play, this turned a won game into a draw."),
    (DRAW, LOSS): Text("Proved: against best play, this lost a drawn game."),
}


class Fault(NamedTuple):
    is_proved: bool
    cost: float  # in the chance of escaping, where a draw counts as a half
    better: Move
    verdict: Text
    why: Text


def fault_in(view: View, move: Move) -> Fault | None:
    """What was wrong with `move`, or None unless another was clearly better.

    It judges the moves of a bout, and not the six swap. It may take seconds.
    """
    lets_helpers_in = view.state.bout.lent_by is not None and move.verb is Verb.PASS
    if hard.is_forced(view) or lets_helpers_in:
        return None
    rng = random.Random(0)
    try:
        if hard.can_be_proved(view):
            return _proved(view, move, hard.guesser_for(view, rng).guess())
    except TooHard:
        pass
    better = hard.decide(view, rng, math.inf).move
    cost = 0 if _comes_to(view, move, better) else _cost(view, move, better, rng)
    if cost < _SLIP:
        return None
    verdict = Text("An opinion: this was a small slip.")
    if cost >= _MISTAKE:
        verdict = Text("An opinion: this was a serious mistake.")
    return Fault(False, cost, better, verdict, reason_instead(view, move, Choice(better)))


def _proved(view: View, move: Move, game: Twin) -> Fault | None:
    """The fault, if `move` turned a forced win or draw into something worse. Raises TooHard."""
    solver = Solver(game.house, view.seat, Budget(PROOF_WORK))
    left = solver.value(game.after(game.play(move)))
    found = solver.best(game, game.plays()) if left != WIN else None
    if found is None or found[1] == left:
        return None
    better = Choice(game.move(found[0]), found[1])
    verdict, why = _PROVED[found[1], left], reason_instead(view, move, better)
    return Fault(True, (found[1] - left) / 2, better.move, verdict, why)


def _comes_to(view: View, move: Move, better: Move) -> bool:
    """Whether `move` is `better`, or some of its cards when the others can still follow."""
    if move.verb is better.verb is Verb.ATTACK and not Twin(view.state).house.needs_sets:
        return set(move.cards) <= set(better.cards)
    return move == better


def _cost(view: View, move: Move, better: Move, rng: random.Random) -> float:
    """How much lower the chance of escaping is after `move` than after `better`.

    The guesses are new ones, since those on which `better` was chosen are biased in its favour. Two
    standard errors are taken off, so that luck in the guesses is not blamed on the player.
    """
    guesser = hard.guesser_for(view, rng)
    game = guesser.guess()

    def judge() -> Judge:
        return Judge(game.house, view.seat, Budget(hard.SEARCH_WORK))

    if is_open(view.state):
        one, other = (explore(game.after(game.play(m)), judge()).worth for m in (better, move))
        return one - other
    guesses, one_judge = [guesser.guess() for _ in range(GUESSES)], judge()

    def worths(play: Play) -> list[float]:
        return [one_judge.worth(guess.after(play)) for guess in guesses]

    mean, error = advantage(worths(game.play(better)), worths(game.play(move)))
    return mean - 2 * error
