"""Rounds of games, each played and judged by the weights that the round before has left."""

import random
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

import numpy as np

from p2p_durak.bots.search.chances import Chances
from p2p_durak.bots.weights import Networks, PointsTable
from scripts.fit.games import Choices, Players, Positions, Simulation, some_deal, some_table
from scripts.fit.networks import Learners
from scripts.fit.points import PointsLearner

JOBS = 8  # in a round
GAMES_AT_A_TABLE = 5
PASSES = 3  # over the positions of a round
FIRST_RATE, LAST_RATE = 3e-3, 2e-4

Samples = TypeVar("Samples", Positions, Choices)


class Fit:
    def __init__(self, seed: int, workers: Executor) -> None:
        self._seed, self._workers = seed, workers
        self._learners, self._points_learner = Learners(seed), PointsLearner()
        self.points, self.networks = self._points_learner.rounded(), self._learners.rounded()

    def rounds(self, count: int, games: int, look_ahead: bool) -> Iterator[list[float]]:
        """Yields each network's error on games that it had not seen.

        The points are fitted only to the games of players who go by them alone.
        """
        for number, rate in enumerate(np.geomspace(FIRST_RATE, LAST_RATE, count)):
            job = partial(_simulate, self.points, self.networks, look_ahead, games // JOBS)
            seeds = [f"{self._seed}/{look_ahead}/{number}/{each}" for each in range(JOBS)]
            done = list(self._workers.map(job, seeds))
            positions = _joined([positions for positions, _ in done])
            errors, *_ = [self._learners.learn(positions, rate / 2**n) for n in range(PASSES)]
            self.networks = self._learners.rounded()
            choices = [choices for _, choices in done if choices]
            if choices and number >= count // 5:  # until then the networks know too little
                self._points_learner.learn(_joined(choices))
                self.points = self._points_learner.rounded()
            yield errors


def _simulate(
    points: PointsTable, networks: Networks, look_ahead: bool, games: int, seed: str
) -> tuple[Positions, Choices | None]:
    rng = random.Random(seed)
    simulation = Simulation(Players(points, Chances(networks), look_ahead), rng)
    for game in range(games):
        if game % GAMES_AT_A_TABLE == 0:
            options, seats = some_table(rng)
        simulation.play(some_deal(options, seats, rng))
    return simulation.positions(), simulation.choices()


def _joined(parts: list[Samples]) -> Samples:
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    return type(parts[0])(*map(np.concatenate, columns))
