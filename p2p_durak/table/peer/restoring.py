"""Building a game again from its file and its journal. Each raises Garbled on a misfit."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from p2p_durak.table.api.events import Event
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.log.record import Content, Record
from p2p_durak.table.log.tally import Result
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.entries import Clash
from p2p_durak.table.wire.signing import Signed
from p2p_durak.table.wire.statements import GaveUp, Reply, Statement


def merged(record: Record | None, notes: Sequence[Content]) -> list[Content]:
    """What the saved game holds, then whatever else the journal does.

    Either may be the later. Beginning with the file means that no save can lose a message of it.
    """
    saved = list(record.contents()) if record else []
    held = Counter(map(_identity, saved))
    for note in notes:
        held[_identity(note)] -= 1
        if held[_identity(note)] < 0:
            saved.append(note)
    return saved


def _identity(note: Content) -> object:
    return note.continuation if isinstance(note, WentOn) else note


def latest_chain(
    game: LocalGame, notes: Sequence[Content]
) -> tuple[LocalGame, list[Event], list[Signed | Clash]]:
    """The chain that `notes` end in, what happened as it began, and the notes that follow.

    The keys of the chains before it are gone, so those are run as a spectator would.
    """
    begun: list[Event] = []
    pending: list[Signed | Clash] = []
    for note in notes:
        if isinstance(note, WentOn):
            take_in(game, pending, game.hear)
            game.give_up(note.walked_out)
            (game, begun), pending = game.continued(note.continuation), []
        else:
            pending.append(note)
    return game, begun, pending


def take_in(
    game: LocalGame, notes: Iterable[Signed | Clash], hear: Callable[[Signed | Clash], object]
) -> None:
    """`hear` returns None or False for a note that changed nothing."""
    for note in notes:
        # Skipping a note could lose an entry of ours, and make us sign its place again.
        logs = game.log.chains
        if hear(note) in (None, False) and not any(
            log.charges or note in log.notices.values() for log in logs
        ):
            raise Garbled("a note that has no place in the game")


def recall_statements(game: LocalGame, result: Result | None, replies: Iterable[Statement]) -> None:
    """Puts back what we had said of the game, so that we pass it on and say nothing against it."""
    if result and result.gave_up and isinstance(said := result.gave_up.read(), GaveUp):
        game.chains[0].asides.hear_gave_up(result.gave_up, said)
    for statement in replies:
        if isinstance(reply := statement.read(), Reply):
            game.asides.replies.hear(statement, reply)
