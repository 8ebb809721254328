"""Short ways to a position that chance would take a long game to reach.

Proofs are slow, so the way is found on the bare rules, with every card face up. Only the
shortest line found is then played and proved.
"""

import math
import random
from collections.abc import Callable

from p2p_durak.deck.group import ORDER, inverse, mul
from p2p_durak.rules import Move, State, legal_moves, open_game, step
from p2p_durak.table.api.views import Stage
from p2p_durak.table.wire.encoding import pack
from scripts.vectors.cast import number
from scripts.vectors.table import Table, is_dealt

Goal = Callable[[State], object]

PLAYOUTS = 1000
LONGEST = 150


def shortest_line(start: State, goal: Goal, rng: random.Random) -> list[Move]:
    best: list[Move] = []
    for _ in range(PLAYOUTS):
        state, line = start, list[Move]()
        while state.turn is not None and len(line) < (len(best) or LONGEST):
            legal = legal_moves(state)
            # Moves that shed more cards empty the hands sooner.
            line += rng.choices(legal, [8 ** len(move.played) for move in legal])
            state = step(state, line[-1])
            if goal(state):
                best = line
    if not best:
        raise RuntimeError("no line from this deal reaches the goal")
    return best


def played_to(goal: Goal, table: Table) -> Table:
    """For a first game that has yet to be dealt, with `swap=off`."""
    replica = table.run(lambda log: log.replica.stage is Stage.DEAL).log.replica
    key = inverse(math.prod(number(secrets[:32]) for secrets in table.secrets) % ORDER)
    faces = [replica.deck.cards[mul(key, point)] for point in replica.deck.points]
    state = open_game(replica.options, replica.seats, replica.dealer, faces)
    for move in shortest_line(state, goal, table.rng):
        table.run(is_dealt)
        table.hear(table.sign(pack(table.proved(move))))
    return table.run(is_dealt)
