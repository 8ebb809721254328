"""The private file beside a saved game, which holds the player's cards, and in solo the bots'."""

from contextlib import suppress
from pathlib import Path

from p2p_durak.store.files import read_limited, write_atomic
from p2p_durak.store.games import load
from p2p_durak.table.recall.hands import MAX_HANDS, Hands, read_hands, write_hands
from p2p_durak.table.recall.replay import Recalled, recall
from p2p_durak.words import Problem, Text

SUFFIX = ".hand"


def save_hands(game: Path, hands: Hands) -> None:
    with suppress(Problem):  # there is none yet, or none worth keeping
        hands = hands.with_earlier(_load(game))
    write_atomic(game.with_suffix(SUFFIX), write_hands(hands))


def recalled(game: Path) -> Recalled:
    """Raises Problem if the saved game is not sound, but never for the file beside it."""
    record = load(game)
    hands: Hands | Text
    try:
        hands = _load(game)
    except Problem as problem:
        hands = problem.text
    return recall(record, hands)


def _load(game: Path) -> Hands:
    try:
        return read_hands(read_limited(game.with_suffix(SUFFIX), MAX_HANDS))
    except Problem as problem:
        if isinstance(problem.__cause__, FileNotFoundError):
            raise Problem(Text("There is no .hand file beside this game.")) from None
        raise
