"""Tells the end of a game apart from a stop after which the others may play on.

The peer sends `Ended` for both, and says no more if the question of playing on then lapses. In the
updates that come out of here, an `Ended` whose view has no question is always the real end.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from p2p_durak.table.api.events import Continued, Ended, Update
from p2p_durak.table.api.views import Question
from p2p_durak.ui.present.game.throwing import without_yield
from p2p_durak.ui.text.bot_names import with_bots_named


class Endings:
    def __init__(self) -> None:
        self._held: Update | None = None  # an early `Ended`, in the latest view with its question

    def follow(self, update: Update) -> Iterator[Update]:
        """Repeats an early `Ended` once it is settled that the game does not go on."""
        update, held = without_yield(with_bots_named(update)), self._held
        game, end = update.view.game, _end_in(update)
        if held and game and held.view.game and game.id != held.view.game.id:
            yield _with_question(held, None)
        elif held and game and game.outcome and not end:
            end = _end_in(held)
            if end and not game.question:
                again = replace(end, outcome=game.outcome)
                update = replace(update, events=(*update.events, again))
        self._held = Update((end,), update.view) if end and game and game.question else None
        yield update


def as_saved(updates: Iterable[Update]) -> Iterator[Update]:
    """Gives each end that a continuation follows the question that the players were asked."""
    held: Update | None = None
    for update in map(with_bots_named, updates):
        if held:
            went_on = next((e for e in update.events if isinstance(e, Continued)), None)
            yield _with_question(held, _question(went_on) if went_on else None)
        held = update if _end_in(update) else None
        if held is None:
            yield update
    if held:
        yield held


def _end_in(update: Update) -> Ended | None:
    return next((event for event in update.events if isinstance(event, Ended)), None)


def _question(went_on: Continued) -> Question:
    gone = sorted((*went_on.withdrawn, *(seat for seat, _ in went_on.heirs)))
    return Question(tuple(gone), went_on.heirs, asked=False)


def _with_question(update: Update, question: Question | None) -> Update:
    game = update.view.game
    return replace(
        update, view=replace(update.view, game=game and replace(game, question=question))
    )
