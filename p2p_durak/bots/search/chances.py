"""How likely a seat is to escape being the durak, judged between two bouts with all hands open.

A small network, fitted to simulated games, turns the facts of a position into a chance.
"""

import math
import struct

from p2p_durak.bots.normal import kind_of
from p2p_durak.bots.search.facts import facts
from p2p_durak.bots.twin import OVER, Twin
from p2p_durak.bots.weights import Networks, NeuralNet


def result(game: Twin, seat: int) -> float | None:
    """Once it is settled: 1 if the side of `seat` escapes, 0 if not, and a half for a draw."""
    if game.turn == OVER:
        return seat not in game.durak if game.durak else 0.5
    return None if any(game.hands[member] for member in game.house.side[seat]) else 1


class Chances:
    def __init__(self, networks: Networks) -> None:
        self._runners = [[_Runner(network) for network in kind] for kind in networks]

    def of(self, game: Twin, seat: int) -> float:
        """For a game between two bouts, or over. A draw counts as half an escape."""
        settled = result(game, seat)
        if settled is not None:
            return settled
        return self._runners[kind_of(game)][bool(game.stock)].chance(facts(game, seat))


class _Runner:
    """Runs a network without numpy.

    The weights from one fact to all the hidden units are packed into one big integer, 32 bits to a
    unit. Adding those integers then sums every unit at once.
    """

    _ZERO = 1 << 31  # keeps a lane from borrowing from the next

    def __init__(self, network: NeuralNet) -> None:
        self._network, units = network, len(network.outputs)
        self._rows = [self._packed(row) for row in network.inputs]
        self._zeros, self._lanes = self._packed([self._ZERO] * units), struct.Struct(f"<{units}I")

    @staticmethod
    def _packed(row: list[int]) -> int:
        return sum(weight << 32 * lane for lane, weight in enumerate(row))

    def chance(self, found: list[int]) -> float:
        network, zero = self._network, self._ZERO
        lanes = sum(map(self._rows.__getitem__, found), self._zeros)
        units = self._lanes.unpack(lanes.to_bytes(self._lanes.size, "little"))
        pairs = zip(units, network.outputs, strict=True)
        total = sum([(unit - zero) * weight for unit, weight in pairs if unit > zero])
        return 0.5 + 0.5 * math.tanh((total + network.bias) / network.scale / 2)
