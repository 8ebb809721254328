"""The gallery's catalogue, and the moments at which its tricks can be tried."""

from p2p_durak.table.api.views import Stage
from tests.cheats.rogue import Trick

TRICKS = {}


def trick(when, why):
    def enter(forge):
        TRICKS[forge.__name__.replace("_", " ")] = Trick(when, forge, why)
        return forge

    return enter


def due(stage, also=lambda rogue: True):
    return lambda r: r.log.due == r.seat and r.replica.stage is stage and bool(also(r))


def phase(which, also=lambda rogue: True):
    return due(Stage.PLAY, lambda r: r.state.phase is which and also(r))
