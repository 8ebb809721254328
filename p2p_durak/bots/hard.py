"""The hard bot: it counts cards, reads the others' play, and looks ahead.

While some cards are hidden, it guesses where they are (`guess`), leaning towards deals that explain
how the others have played (`inference`). It tries every move on the same guesses, and plays the one
that does best on average (`search.race`). Near the end it first solves each guess, and keeps only
the moves that do well.

Once every card is known there is nothing to guess. It looks for a forced win or draw (`endgame`),
and failing that searches a tree of moves (`search.tree`).

Budgets are counted in work, not in seconds, so that one seed gives one move. The clock only cuts in
on a machine too slow or too busy to do that work within a second.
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


class Choice(NamedTuple):
    move: Move
    forces: int | None = None  # the endgame's WIN or DRAW, where that is proved


def decide(view: View, rng: random.Random, deadline: float | None = None) -> Choice:
    """The best move that is found before the work runs out, or the monotonic `deadline`."""
    deadline = deadline or time.monotonic() + MOST_SECONDS
    guesser = guesser_for(view, rng)
    game = guesser.guess()
    judge = Judge(game.house, view.seat, Budget(SEARCH_WORK, deadline))
    if is_open(view.state):
        choice = _with_open_hands(game, judge)
        return choice if can_be_proved(view) else Choice(choice.move)
    usual = sensible(game, weights.points())
    plays = sorted(game.plays(), key=usual.__ne__)  # the normal bot's move first, to win ties
    if not game.stock and game.count() <= _SMALL_ENDING:
        judge.budget.work += SOLVER_WORK // 2
        plays = surest(plays, guesser, judge, SOLVER_WORK)
    return Choice(game.move(race(plays, guesser, judge)))


def is_forced(view: View) -> bool:
    """Whether the player has no choice.

    One who throws in out of turn always has a choice, since they could have held the card back.
    """
    return len(view.legal) == 1 and view.state.bout.lent_by is None


def guesser_for(view: View, rng: random.Random) -> Guesser:
    """Deals the cards that `view` does not show, by what the others' moves suggest."""
    odds = () if is_open(view.state) else infer(view, weights.skips())
    return Guesser(view.state, rng, odds)


def can_be_proved(view: View) -> bool:
    """Whether a result from the solver may be told to the player as certain.

    The solver needs the stock to be gone and every card to be known. It also assumes that a partner
    plays perfectly and that all the opponents work together, which real players need not do. So the
    player must have no partner with cards, and only one side against them.
    """
    state = view.state
    holders = [state.side(seat) for seat, hand in enumerate(state.hands) if hand.size]
    is_alone = holders.count(state.side(view.seat)) == 1
    return not state.stock and is_open(state) and is_alone and len(set(holders)) <= 2


def _with_open_hands(game: Twin, judge: Judge) -> Choice:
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
        return Choice(game.move(found[0]), found[1])
    # A lost endgame comes here too: the other side has yet to find the win.
    return Choice(game.move(explore(game, judge).best()))
