"""What is offered only to a player who is alone with bots: practice, and skipping to the end."""

from collections.abc import Callable, Sequence
from functools import partial

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import TableView
from p2p_durak.ui.present.game.throwing import moves_for
from p2p_durak.ui.present.offers import Kind, Offer, offer, timely
from p2p_durak.ui.present.table.part import Part, Send
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Solo(Part):
    def __init__(self, send: Send, skip: Callable[[bytes], None]) -> None:
        self._send, self._skip = send, skip
        self._skipped: bytes | None = None  # the game that the player does not care to watch
        self._choices: list[int] = []  # the game's length before each move that the player chose

    @property
    def is_skipping(self) -> bool:
        game = self.view.game if self.view else None
        return game is not None and game.id == self._skipped

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        before, self.view, game = self.live_game, view, view.game
        for event in happened:
            if isinstance(event, events.Started):
                self._choices = []
            elif isinstance(event, events.Rewound) and game:
                self._choices = [length for length in self._choices if length < game.length]
                self._skipped = None
                self._skip(b"")
            elif isinstance(event, events.Moved) and before and event.seat in before.own:
                # To go back to a move that had no alternative would be no use.
                had_choice = any(m.cards for m in moves_for(before, before.views[event.seat]))
                self._choices += [before.length] * had_choice

    def offers(self) -> list[Offer]:
        game, live, offers = self.view.game if self.view else None, self.live_game, []
        if live and live.due is not None and not (live.is_at_stake or self.is_skipping):
            skip = partial(self._skip_to_end, live.id)
            offers.append(offer("skip", Text("skip to the end"), skip, Kind.ANSWER))
        if game is None or not game.may_rewind:
            return offers
        cost = Text("This game becomes practice, and will not count in your statistics.")
        confirm = tr(cost) if live and not game.practice else ""
        if live and self._choices:
            back = partial(self._send, commands.Rewind(self._choices[-1]))
            label = Text("take a move back")
            offers.append(offer("undo", label, back, confirm=confirm, meaning=game.id))
        again, kind = partial(self._send, commands.Rewind()), Kind.MENU if live else Kind.BUTTON
        meaning = (game.id, live is None)
        same = timely(
            "same-deal", Text("same deal again"), again, meaning, kind=kind, confirm=confirm
        )
        return [*offers, same]

    def _skip_to_end(self, game: bytes) -> None:
        self._skipped = game
        self._skip(game)
