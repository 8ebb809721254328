"""Choosing among moves while some cards are hidden.

Each move is tried on the same guesses, so that a lucky guess helps them all alike and few are
needed to tell them apart. Moves that fall clearly behind are dropped along the way, which leaves
the work for the close ones.
"""

from p2p_durak.bots.guess import Guesser
from p2p_durak.bots.search.judge import Judge
from p2p_durak.bots.twin import Play

_FIRST_HEAT, _MOST_GUESSES = 12, 768
_SLIGHT = 0.0005  # a gain in chance that is not worth another guess
_HEAD_START = 0.001  # for the usual move, so that among equals it is the one played
_FEWEST_SOLVED, _MOST_SOLVED = 8, 40  # guesses
_NEAR = 0.05  # a move this close to the best, over so few guesses, may be as good


def race(plays: list[Play], guesser: Guesser, judge: Judge) -> Play:
    """The best of `plays`, of which the first is preferred among equals.

    Moves are dropped after `_FIRST_HEAT` guesses, and again each time that the count has doubled.
    """
    worths: dict[Play, list[float]] = {play: [] for play in plays}
    guesses, heat = 0, _FIRST_HEAT
    while len(worths) > 1 and guesses < _MOST_GUESSES and not judge.budget.is_spent():
        game = guesser.guess(judge.budget)
        guesses += 1
        for play, tried in worths.items():
            tried.append(judge.worth(game.after(play)) + _HEAD_START * (play == plays[0]))
        if guesses == heat:
            heat *= 2
            best = max(worths.values(), key=sum)
            worths = {p: tried for p, tried in worths.items() if _may_catch_up(tried, best)}
    return max(worths, key=lambda play: sum(worths[play]))


def _may_catch_up(worths: list[float], best: list[float]) -> bool:
    """Whether a move could still be ahead of the best, within two standard errors."""
    mean, error = advantage(worths, best)
    return worths is best or mean + 2 * error >= _SLIGHT


def advantage(worths: list[float], others: list[float]) -> tuple[float, float]:
    """The mean advantage of one move over another on the same guesses, and its standard error."""
    gains = [one - other for one, other in zip(worths, others, strict=True)]
    count = len(gains)
    mean = sum(gains) / count
    return mean, (sum((each - mean) ** 2 for each in gains) / count / (count - 1)) ** 0.5


def surest(plays: list[Play], guesser: Guesser, judge: Judge, work: int) -> list[Play]:
    """Those of `plays` that do about best when each guess is solved; all, if too few could be."""
    solved: list[list[float]] = []
    least = judge.budget.work - work
    while len(solved) < _MOST_SOLVED:
        game = guesser.guess(judge.budget)
        tried = (judge.solved(game.after(play), judge.budget.work - least) for play in plays)
        worths = [worth for worth in tried if worth is not None]
        if len(worths) < len(plays):
            break
        solved.append(worths)
    if len(solved) < _FEWEST_SOLVED:
        return plays
    means = [sum(worths) / len(solved) for worths in zip(*solved, strict=True)]
    return [play for play, mean in zip(plays, means, strict=True) if mean >= max(means) - _NEAR]
