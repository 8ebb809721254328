"""Fits the networks by temporal differences: a position is worth what came of it."""

import numpy as np

from p2p_durak.bots.search.facts import FACTS
from p2p_durak.bots.weights import GameKind, Networks, NeuralNet
from scripts.fit.adam import Adam
from scripts.fit.games import Positions

UNITS = 48
BATCH = 512
LAMBDA = 0.7  # how much of a position's target comes from beyond the next bout
DECAY = 0.03
PRECISION = 128  # of the whole numbers that the game reads


class Learner:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._inputs = Adam(rng.normal(0, 0.03, (FACTS, UNITS)).astype(np.float32))
        self._outputs = Adam(rng.normal(0, 0.1, UNITS).astype(np.float32))
        self._bias = Adam(np.zeros(1, np.float32))
        self._met = np.zeros(FACTS, bool)

    def _forward(self, facts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        units = np.maximum(facts @ self._inputs.weights, 0)
        return units, 0.5 + 0.5 * np.tanh((units @ self._outputs.weights + self._bias.weights) / 2)

    def chances(self, facts: np.ndarray) -> np.ndarray:
        parts = np.array_split(facts, len(facts) // BATCH + 1)
        return np.concatenate([self._forward(part.astype(np.float32))[1] for part in parts])

    def learn(self, facts: np.ndarray, targets: np.ndarray, rate: float) -> None:
        """One pass of descent on the cross-entropy."""
        self._met |= facts.any(axis=0)
        order = self._rng.permutation(len(facts))
        for first in range(0, len(order), BATCH):
            chosen = order[first : first + BATCH]
            batch = facts[chosen].astype(np.float32)
            units, chances = self._forward(batch)
            error = (chances - targets[chosen]).astype(np.float32) / BATCH
            by_unit = np.outer(error, self._outputs.weights) * (units > 0)
            self._inputs.weights *= 1 - rate * DECAY
            self._inputs.descend(batch.T @ by_unit, rate)
            self._outputs.descend(error @ units, rate)
            self._bias.descend(error.sum(keepdims=True), rate)

    def rounded(self) -> NeuralNet:
        inputs = np.rint(self._inputs.weights * PRECISION).astype(int).tolist()
        return NeuralNet(
            [row if met else [] for row, met in zip(inputs, self._met, strict=True)],
            np.rint(self._outputs.weights * PRECISION).astype(int).tolist(),
            round(float(self._bias.weights[0]) * PRECISION**2),
            PRECISION**2,
        )


class Learners:
    def __init__(self, seed: int) -> None:
        self._all = [Learner(np.random.default_rng([seed, n])) for n in range(2 * len(GameKind))]

    def learn(self, positions: Positions, rate: float) -> list[float]:
        """Returns each network's root mean square error, from before it learnt."""
        chances = np.zeros(len(positions.network))
        for number, learner in enumerate(self._all):
            own = positions.network == number
            chances[own] = learner.chances(positions.facts[own])
        targets, errors = _targets(positions, chances), []
        for number, learner in enumerate(self._all):
            own = (positions.network == number) & ~positions.wild
            errors.append(float(np.sqrt(np.sum((chances - targets)[own] ** 2) / max(own.sum(), 1))))
            learner.learn(positions.facts[own], targets[own], rate)
        return errors

    def rounded(self) -> Networks:
        networks = [learner.rounded() for learner in self._all]
        return [networks[2 * kind : 2 * kind + 2] for kind in GameKind]


def _targets(positions: Positions, chances: np.ndarray) -> np.ndarray:
    """target = (1 − λ)·next chance + λ·next target, worked back from the known values."""
    is_known, targets = ~np.isnan(positions.known), chances
    for _ in range(16):
        worth = np.where(positions.wild, chances, (1 - LAMBDA) * chances + LAMBDA * targets)
        targets = np.where(is_known, positions.known, np.roll(worth, -1))
    return targets
