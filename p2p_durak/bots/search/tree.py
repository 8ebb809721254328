"""Looking ahead when every card is known, but the solver has found no way to win.

This is UCT (Kocsis and Szepesvári, 2006): each visit goes down by the move with the highest
mean + c·√(ln visits / its visits), and has the judge value the first position that is new.
"""

import math
from dataclasses import dataclass, field

from p2p_durak.bots.search.judge import Judge
from p2p_durak.bots.twin import OVER, Play, Twin

_CURIOSITY = 0.3  # c
_MOST_VISITS = 4000
_WORK_FOR_A_STEP = 3


@dataclass(slots=True)
class Node:
    game: Twin
    visits: int = 0
    total: float = 0  # of the judge's values
    children: dict[Play, "Node"] = field(default_factory=dict)

    @property
    def worth(self) -> float:
        return self.total / self.visits

    def best(self) -> Play:
        return max(self.children, key=lambda play: self.children[play].visits)


def explore(game: Twin, judge: Judge) -> Node:
    """Searches from `game` until the budget is spent, and for one visit at least."""
    root, side = Node(game), game.house.side[judge.seat]
    while not root.visits or (root.visits < _MOST_VISITS and not judge.budget.is_spent()):
        line = [node := root]
        while node.game.turn != OVER and (node.visits or node is root):
            node.children = node.children or _children(node.game)
            line.append(node := _next(node, 1 if node.game.turn in side else -1))
        worth = judge.worth(node.game.copy(), solving=False)
        judge.budget.work -= _WORK_FOR_A_STEP * len(line)
        for node in line:
            node.visits += 1
            node.total += worth
    return root


def _children(game: Twin) -> dict[Play, Node]:
    # Where the rest of a set can follow its first card, single cards reach every position.
    plays = (play for play in game.plays() if game.house.needs_sets or play[0].bit_count() <= 1)
    return {play: Node(game.after(play)) for play in plays}


def _next(node: Node, sign: int) -> Node:
    """The child to visit. `sign` is -1 where an opponent chooses, who wants the lowest value."""
    chosen, most = node, -math.inf
    reach = _CURIOSITY * math.sqrt(math.log(node.visits + 1))
    for child in node.children.values():
        if not child.visits:
            return child
        promise = sign * child.total / child.visits + reach / math.sqrt(child.visits)
        if promise > most:
            chosen, most = child, promise
    return chosen
