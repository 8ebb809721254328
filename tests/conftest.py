import gc

import pytest

from p2p_durak.deck import cores
from p2p_durak.rules import preset
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Stage, Terms
from scripts.players import Party
from scripts.sim.arithmetic import remembered
from scripts.sim.world import World

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


def pytest_collection_finish():
    """The collector would spend a tenth of the run on modules and tests that stay to the end."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the real player's files, or depend on their language."""
    monkeypatch.setenv("P2P_DURAK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def remembered_arithmetic():
    cores.use(1)  # the other tests have the other cores, whatever an earlier session asked for
    with remembered():
        yield


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party


@pytest.fixture
def seated():
    """A world whose players have sat down in order. By default they wait to be told what to do."""

    def seat(count, *changes, seed=0, auto=False, dealt=True, levels=(), **terms):
        world = World(seed)
        options = preset("classic").changed(
            ["deck=24" if count + len(levels) <= 3 else "deck=36", *changes]
        )
        terms = Terms("Kitchen", options, **{"players": count + len(levels)} | terms)
        for name in NAMES[:count]:
            node = world.join(name) if world.nodes else world.open(name, terms, levels)
            node.auto = auto
            node.set_habits(Habits())
            world.run_until(lambda n=node: n.updates and (n.view.game or n.view.lobby.seated))
        if dealt:
            world.run_until(
                lambda: all(n.view.game and n.view.game.stage is Stage.PLAY for n in world.nodes)
            )
        return world

    return seat
