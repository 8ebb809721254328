"""Fits the points, so that the card that scores best leaves the best chance."""

import numpy as np

from p2p_durak.bots.weights import BEAT, PILE_ON, STAGES, USES, GameKind, Points, PointsTable
from scripts.fit.adam import Adam
from scripts.fit.games import Choices

POINTS = 10  # to one unit of a softmax
PULL = 1.5  # towards the first points, which matters only where there are few choices
STEPS = 120
# The best reply to the last round's players would overshoot, and end with everyone taking.
SHARE = 0.2
# To beat with a higher card than is needed looks foolish, and gains too little to be worth that.
_MOST_TO_BEAT = np.array(
    [-0.2 if name in ("rank", "height") else np.inf for name in Points._fields]
)


def _first(stage: int, use: int) -> Points:
    """Plain cards before trumps, and low before high."""
    card = 70 if use == BEAT else 10 if use == PILE_ON and stage else 30
    return Points(*[0] * len(Points._fields))._replace(card=card, rank=-4, trump=-50, height=-3)


class PointsLearner:
    def __init__(self) -> None:
        first = [[[_first(stage, use) for use in USES] for stage in STAGES] for _ in GameKind]
        self._first = np.array(first, np.float32) / POINTS
        self._table = self._first.copy()

    def learn(self, choices: Choices) -> None:
        for cell in np.ndindex(self._table.shape[:-1]):
            own = (choices.cell == cell).all(axis=1)
            if own.any():
                most = _MOST_TO_BEAT if cell[-1] == BEAT else np.inf
                best = _fit(choices.facts[own], choices.chance[own], self._first[cell], most)
                self._table[cell] += SHARE * (best - self._table[cell])

    def rounded(self) -> PointsTable:
        table = np.rint(self._table * POINTS).astype(int).tolist()
        return [[[Points(*row) for row in stage] for stage in kind] for kind in table]


def _fit(
    facts: np.ndarray, chances: np.ndarray, first: np.ndarray, most: np.ndarray | float
) -> np.ndarray:
    """Maximises the mean chance of a player who chooses by a softmax of the scores."""
    barred = np.where(np.isnan(chances), -np.inf, 0).astype(np.float32)
    gains = np.nan_to_num(chances - np.nanmean(chances, axis=1, keepdims=True))
    gains = (gains / (np.abs(gains).max(axis=1).mean() + 1e-9)).astype(np.float32)
    flat = facts.reshape(-1, len(first)).astype(np.float32)
    adam = Adam(first.copy())
    for step in range(STEPS):
        scores = (flat @ adam.weights).reshape(gains.shape) + barred
        shares = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        pulls = shares * (gains - (shares * gains).sum(axis=1, keepdims=True))
        gradient = PULL * (adam.weights - first) - pulls.ravel() @ flat
        adam.descend(gradient / len(gains), 0.2 * (1 - step / STEPS))
        np.minimum(adam.weights, most, out=adam.weights)
    return adam.weights
