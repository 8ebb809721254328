"""What the parts of a table have in common."""

from collections.abc import Callable, Sequence

from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import GameView, TableView

Send = Callable[[Command], None]


class Part:
    """Looks after one concern: follows each update that is shown, and makes its own offers."""

    view: TableView | None = None

    def follow(self, happened: Sequence[Event], view: TableView) -> None:
        self.view = view

    def obey(self, command: Command) -> bool:
        """Takes a typed command, if it is one that this part must look at before it is sent."""
        return False

    @property
    def live_game(self) -> GameView | None:
        game = self.view.game if self.view else None
        return game if game and not game.outcome else None
