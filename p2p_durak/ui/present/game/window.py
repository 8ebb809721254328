"""The window: a few seconds after which a helper's silence means "done".

It opens and runs out by public facts alone, so a silent pass says nothing of the hand.
"""

from typing import NamedTuple

from p2p_durak.rules import State
from p2p_durak.rules.raising import has_nothing_new
from p2p_durak.table.api.views import GameView, Stage, TableView

_FOR_ANOTHER_CARD = 2.0  # seconds


class Countdown(NamedTuple):
    left: float | None  # seconds; None while the window waits for the player
    whole: float


def is_among_own_bots(view: TableView) -> bool:
    """Whether nobody but this machine's bots could see how soon its player passes."""
    game = view.game
    if game is None or game.seat is None or view.watchers or view.queue:
        return False
    me = game.players[game.seat]
    return all(person.me or (person.level and person.host == me.name) for person in game.players)


class Window:
    def __init__(self) -> None:
        self._opened_in: tuple[bytes, State] | None = None
        self._opened_at = 0.0
        self._paused_at: float | None = None
        self._is_held = False

    def follow(self, game: GameView | None, now: float) -> None:
        """Opens afresh for a new rank or a take, and not for any other card."""
        is_live = game and game.stage is Stage.PLAY and not game.catching_up
        if not (game and game.state and game.state.bout.table and is_live):
            self._opened_in = None
            return
        which, then = self._opened_in or (None, game.state)
        if which != game.id or not has_nothing_new(then, game.state):
            self._opened_in = (game.id, game.state)
            self._opened_at, self._is_held = now, False
            self._paused_at = None if self._paused_at is None else now

    def let_go(self, seconds: float, now: float) -> None:
        """The player has thrown a card. The countdown goes on, with time to throw another."""
        now = now if self._paused_at is None else self._paused_at
        self._opened_at = max(self._opened_at, now + min(0, _FOR_ANOTHER_CARD - seconds))
        self._is_held = False

    def hold(self) -> None:
        """The player is choosing a card, and has all the time that they want."""
        self._is_held = True

    def pause(self, is_busy: bool, now: float) -> None:
        """Time does not count while the player is typing, or is in a dialog."""
        if self._paused_at is not None:
            self._opened_at += now - self._paused_at
        self._paused_at = now if is_busy else None

    def countdown(self, seconds: float, now: float) -> Countdown | None:
        if self._opened_in is None:
            return None
        waits = self._is_held or self._paused_at is not None
        return Countdown(None if waits else max(0.0, self._opened_at + seconds - now), seconds)
