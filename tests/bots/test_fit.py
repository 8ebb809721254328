"""The program that makes the weights."""

import random

import msgspec
import numpy as np

from p2p_durak.bots import weights
from p2p_durak.bots.search.chances import Chances
from p2p_durak.bots.search.facts import FACTS, facts
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import Phase, preset
from scripts.fit.__main__ import main
from scripts.fit.networks import Learner
from tests.bots.tables import played

FILES = ("points.json", "skips.json", "networks.msgpack")


def test_one_seed_makes_one_set_of_files_that_the_bots_can_read(tmp_path):
    for folder in "ab":
        main(["--rounds", "1", "--games", "16", "--to", str(tmp_path / folder)])
    made = [[(tmp_path / folder / name).read_bytes() for name in FILES] for folder in "ab"]
    assert made[0] == made[1]
    points, skips, networks = made[0]
    assert len(msgspec.json.decode(points, type=weights.PointsTable)) == len(weights.points())
    assert len(msgspec.json.decode(skips, type=weights.SkipsTable)) == len(weights.skips())
    assert len(msgspec.msgpack.decode(networks, type=weights.Networks)) == len(weights.networks())


def test_a_network_learns_and_the_game_runs_it_as_it_was_learnt():
    rng = random.Random(0)
    states = [state for _ in range(8) for state, _ in played(rng, 2, preset("podkidnoy"))]
    games = [Twin(state) for state in states if state.phase is Phase.LEAD and state.stock]
    found = np.array([np.bincount(facts(game, 0), minlength=FACTS) for game in games])
    targets = np.array([0.8 if game.hands[0] & game.house.trumps else 0.2 for game in games])
    learner = Learner(np.random.default_rng(0))
    for _ in range(200):
        learner.learn(found, targets, 0.01)
    chances = Chances([[learner.rounded()] * 2])
    run = np.array([chances.of(game, 0) for game in games])
    assert np.abs(run - learner.chances(found)).max() < 0.03
    assert np.abs(run - targets).mean() < 0.05
