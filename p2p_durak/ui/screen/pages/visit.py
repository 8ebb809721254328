"""Going to a table and coming back from it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from p2p_durak.app.client import Client
from p2p_durak.app.session import Session
from p2p_durak.table.api.events import Closed
from p2p_durak.table.api.views import GameView, Listing
from p2p_durak.ui.screen import keys
from p2p_durak.ui.screen.canvas import Box, Canvas, Span
from p2p_durak.ui.screen.draw.chrome import draw_title
from p2p_durak.ui.screen.draw.home import table_state
from p2p_durak.ui.screen.draw.room import terms_line
from p2p_durak.ui.screen.keys import Action, Offer
from p2p_durak.ui.screen.pages.dialogs import Sheet, spaced
from p2p_durak.ui.screen.pages.sitting import Sitting
from p2p_durak.ui.screen.shell import Page, Shell
from p2p_durak.ui.text.explain import explain
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text

Opening = Callable[[], Awaitable[Session]]


class Invitation(Sheet):
    """A table's rules, to be read before sitting down."""

    def __init__(
        self, shell: Shell, table: Listing, sit: Action, watch: Action, back: Action
    ) -> None:
        self._back = back
        seat = Text("Sit down") if table.has_room else Text("Wait for a seat")
        choices = ((seat, sit), (Text("Watch"), watch), (Text("Back"), back))
        text: list[Span] = [
            (terms_line(table.terms), "accent"),
            ("", ""),
            *spaced(explain(table.terms.options)),
        ]
        if table.players:  # not known for a table found by its address
            text.insert(0, (f"{table_state(table)[0]}: {', '.join(table.players)}", "strong"))
        buttons = [Offer(None, tr(label), choice) for label, choice in choices]
        super().__init__(shell, table.terms.name, lambda: text, buttons, interrupt=back)

    def ways_out(self) -> list[Offer]:
        back = partial(self.after_closing, self._back)
        return [Offer(keys.BACK, tr(Text("back")), back), Offer(keys.QUIT, "", back)]


class Visit(Page):
    """Shown while the table is being reached, with the table's own page over it after that."""

    def __init__(self, shell: Shell, client: Client, opening: Opening) -> None:
        self._shell, self._client, self._opening = shell, client, opening
        self._reaching: asyncio.Future[Session] | None = None
        self._given_up = False
        self.last_game: GameView | None = None

    async def pay(self) -> Closed:
        client, settings = self._client, self._shell.settings
        client.habits = replace(client.habits, swap=settings.swap, ask=not client.auto)
        client.pace = settings.pace
        client.preview = None if client.auto else self._preview
        self._reaching = asyncio.ensure_future(self._opening())
        try:
            session = await self._reaching
        except Problem as problem:
            return Closed(problem.text, failed=True)
        except asyncio.CancelledError:
            if not self._given_up:
                raise
            return Closed()
        sitting = Sitting(self._shell, session, client.home, client.habits)
        try:
            self._shell.push(sitting)
            return await sitting.sit()
        finally:
            self.last_game = sitting.view.game if sitting.view else None
            await session.close()

    async def _preview(self, table: Listing) -> bool:
        sits: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        sit, watch = partial(sits.set_result, True), partial(sits.set_result, False)
        self._shell.push(Invitation(self._shell, table, sit, watch, self._give_up))
        return await sits

    def draw(self, canvas: Canvas, box: Box) -> None:
        draw_title(canvas, box, "")
        canvas.centre(box.middle(box.width, 1), tr(Text("Going to the table…")))

    def offers(self) -> list[Offer]:
        return [
            Offer(keys.BACK, tr(Text("cancel")), self._give_up),
            Offer(keys.QUIT, "", self._give_up),
        ]

    def _give_up(self) -> None:
        self._given_up = self._reaching is not None and self._reaching.cancel()
