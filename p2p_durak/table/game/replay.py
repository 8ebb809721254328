"""Running a saved game again from its first entry, which is how a file is verified."""

from collections.abc import Iterator
from dataclasses import replace

from p2p_durak.table.api import events
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import Outcome, Reason, TableView
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.view import game_view
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import Damaged, Record, awaited
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.roster import check_roster
from p2p_durak.words import Text


def replay(record: Record) -> Iterator[Update]:
    """The game as a spectator saw it, with every signature and proof checked on the way."""
    return (update for _, update in steps(record))


def steps(record: Record) -> Iterator[tuple[LocalGame, Update]]:
    """`replay`, with the chain that each update is about. It changes with the next step."""
    try:
        game = LocalGame(check_roster(record.roster.opening), record.cover.saver)

        def update(*happened: events.Event) -> tuple[LocalGame, Update]:
            return game, Update(happened, TableView(game.roster.terms, game_view(game), None))

        yield update(events.Started())
        is_true = True
        for content in record.contents():
            if isinstance(content, WentOn):
                outcome = _end(game, content.walked_out)
                is_true &= outcome.walked_out == content.walked_out
                yield update(events.Ended(outcome))
                game, begun = game.continued(content.continuation)
                yield update(*begun, *game.open_turn())
                continue
            happened = game.hear(content)
            if happened is None and not any(chain.charges for chain in game.log.chains):
                raise Garbled("it holds a message that has no place in the game")
            yield update(*game.tell(happened or []), *game.open_turn())
        outcome = _end(game, record.outcome.walked_out)
        # Evidence stands by itself, whatever the saver wrote on the cover.
        has_evidence = any(chain.charges for chain in game.log.chains)
        if not has_evidence and not (is_true and _is_as_stated(outcome, record)):
            raise Garbled("its result is not the one that its entries give")
        yield update(events.Ended(outcome))
    except Garbled as error:
        why = Text("This saved game is damaged: its entries do not make the game that it claims.")
        raise Damaged(why) from error


def _end(game: LocalGame, walked_out: tuple[int, ...]) -> Outcome:
    people = map(game.roster.keys.index, game.roster.hosts)
    if not set(walked_out) <= set(people):
        raise Garbled("a seat that is no person's has walked out")
    game.give_up(walked_out)
    return outcome_so_far(game.log, walked_out)


def _is_as_stated(outcome: Outcome, record: Record) -> bool:
    if record.version > 1:
        return outcome == record.outcome and awaited(outcome) == record.cover.awaited
    # Format 1 states no losses. A list of games guesses them from notices that it has not checked.
    awaits_in_vain = record.cover.awaited is not None and outcome.reason is not Reason.ABANDONED
    return replace(outcome, lost=()) == replace(record.outcome, lost=()) and not awaits_in_vain
