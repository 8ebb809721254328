"""Going back in a solo game, by building it again from the start of its log.

The seats then sign other entries for places that they have signed before. At a table that would
be evidence, so this is only for a game that no other machine has seen.
"""

from p2p_durak.rules import Phase
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.log.chain import Log
from p2p_durak.table.wire.encoding import unpack, unpack_any
from p2p_durak.table.wire.entries import Body, Entry, Yield
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.words import Problem, Text

NOTHING_TO_UNDO = Text("There is no move to take back.")


def can_go_back(game: LocalGame) -> bool:
    """A game that was played on has erased the keys of its deal."""
    return not game.earlier and _first_lead(game.log) < game.log.length


def rewound(game: LocalGame, length: int | None, attempt: bytes) -> LocalGame:
    """`game` as it was at `length`, with no seats yet. Raises Problem unless that is earlier."""
    log, first = game.log, _first_lead(game.log)
    if length is not None and length > log.length:
        raise Problem(Text("The game has not got that far."))
    length = max(first, length or 0)
    # A yield would bind its thrower to a card whose intent has been forgotten.
    while length > first and _is_yield(log.items[length - 2]):
        length -= 1
    if length == log.length:
        raise Problem(NOTHING_TO_UNDO)
    earlier = LocalGame(game.roster, game.me)
    earlier.attempt = attempt
    for item in log.items[: length - 1]:
        earlier.hear(item)
    return earlier


def _first_lead(log: Log) -> int:
    """The log's length when the first lead was due, or its present length if that is to come."""
    for length in range(1, log.length):
        if (state := log.state_at(length)) and state.phase is Phase.LEAD:
            return length
    return log.length


def _is_yield(item: Signed) -> bool:
    if item.purpose is not Purpose.ENTRY:
        return False
    return isinstance(unpack_any(unpack(item.payload, Entry).body, Body), Yield)
