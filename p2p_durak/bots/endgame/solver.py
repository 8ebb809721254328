"""What one side can force against all the others together, with open hands.

The search runs on the twin, and hands over to a faster one when two hands are left. Takes can
pass cards round three hands for ever, so it looks a few bouts ahead, and then further if it must.
"""

from p2p_durak.bots.endgame.budget import DRAW, LOSS, WIN, Budget, TooHard
from p2p_durak.bots.endgame.two_hands import TwoHands, is_duel
from p2p_durak.bots.masks import House
from p2p_durak.bots.twin import OVER, Play, Twin
from p2p_durak.rules.bout import STALEMATE

_WORK = 4  # a move on the twin, against one in the search for two hands
_BOUTS = (5, 12)  # a quick win is found first, so that playing it makes progress


class Solver:
    """Remembers what it has solved, so one solver serves many guesses. Raises TooHard."""

    def __init__(self, house: House, seat: int, budget: Budget) -> None:
        self._side, self._budget = house.side[seat], budget
        self._two_hands = TwoHands(house, budget)
        self._solved: dict[tuple[int, ...], bool] = {}
        self._unsolved: dict[tuple[int, ...], int] = {}  # within so many bouts

    def value(self, game: Twin) -> int:
        """WIN, DRAW or LOSS."""
        return next((goal for goal in (WIN, DRAW) if self._first([game], goal)), LOSS)

    def best(self, game: Twin, plays: list[Play]) -> tuple[Play, int] | None:
        """One of `plays` that forces a WIN, or failing that a DRAW, and which it is."""
        afters = [game.after(play) for play in plays]
        for goal in (WIN, DRAW):
            if after := self._first(afters, goal):
                return plays[afters.index(after)], goal
        return None

    def _first(self, games: list[Twin], goal: int) -> Twin | None:
        """The first that is found to secure `goal`; None if it is certain that none does."""
        for bouts in _BOUTS:
            is_certain = True
            for game in games:
                if secured := self._secures(game, goal, bouts):
                    return game
                is_certain &= secured is not None
            if is_certain:
                return None
        raise TooHard

    def _secures(self, game: Twin, goal: int, bouts: int) -> bool | None:
        """Whether the side can force `goal` or better; None if `bouts` more do not settle it."""
        if game.turn == OVER:
            return game.durak != self._side if game.durak else goal == DRAW
        if not (game.table or any(game.hands[seat] for seat in self._side)):
            return True  # the others may yet draw, but this side can no longer be the durak
        if is_duel(game):
            seat = game.attacker if game.attacker in self._side else game.defender
            if seat in self._side:
                return self._two_hands.secures(game, seat, goal)
        return self._choose(game, goal, bouts) if game.table else self._lead(game, goal, bouts)

    def _lead(self, game: Twin, goal: int, bouts: int) -> bool | None:
        """`_secures` at the start of a bout, the only place where answers are remembered."""
        key: tuple[int, ...] = (goal, game.attacker, game.shown, game.most, game.may_transfer)
        key += (*game.hands, *game.stock)
        # The key leaves out the count of takes, after too many of which the game is a draw.
        if game.idle_takes + _BOUTS[-1] >= STALEMATE or self._budget.is_late():
            raise TooHard
        if key in self._solved or bouts <= self._unsolved.get(key, 0):
            return self._solved.get(key)
        secured = self._choose(game, goal, bouts - 1)
        if secured is None:
            self._unsolved[key] = bouts
        else:
            self._solved[key] = secured
        return secured

    def _choose(self, game: Twin, goal: int, bouts: int) -> bool | None:
        """Tries each move. We need one that secures `goal`, and the others one that foils it."""
        is_ours, is_certain = game.turn in self._side, True
        for play in game.plays():
            self._budget.work -= _WORK
            if self._budget.work < 0:
                raise TooHard
            secured = self._secures(game.after(play), goal, bouts)
            if secured == is_ours:
                return is_ours
            is_certain &= secured is not None
        return not is_ours if is_certain else None
