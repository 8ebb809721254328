"""The home page: a menu, and the tables nearby."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing
from functools import partial

from p2p_durak.app.client import Client
from p2p_durak.table.api.views import Foreign, Listing, Terms
from p2p_durak.ui.screen.common.reference import help_action
from p2p_durak.ui.screen.common.settings import settings_menu
from p2p_durak.ui.screen.history.evening import show_evening
from p2p_durak.ui.screen.history.saved_games import show_saved_games, show_stats
from p2p_durak.ui.screen.home.draw import draw_home
from p2p_durak.ui.screen.home.new_table import NewTable
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.dialogs import Prompt, tell
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Page, Shell
from p2p_durak.ui.screen.table.joining import JoiningPage, Opening
from p2p_durak.ui.screen.table.preview import Preview
from p2p_durak.ui.screen.tutorial.page import LessonPage
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import MAX_NAME, Problem, Text, printable


class HomePage(Page):
    def __init__(self, shell: Shell, client: Client) -> None:
        self._shell, self._client = shell, client
        self._tables: Sequence[Listing | Foreign] = ()
        self._unfinished: Listing | None = None
        self._problem: Text | None = None
        self._browsing: asyncio.Task[None] | None = None
        self._entry = 0
        # By id, so that the cursor stays put as tables come and go.
        self._table: bytes | None = None

    def begin(self) -> None:
        self._entry, self._table, self._tables = 0, None, ()
        self._unfinished = self._client.unfinished()
        self._browsing = self._shell.spawn(self._browse())

    def draw(self, canvas: Canvas, box: Box) -> None:
        focus = self._chosen_table() or self._entry
        draw_home(
            canvas, box, self._client.name, self._entries(), self._tables, focus, self._problem
        )

    def actions(self) -> list[Action]:
        entries, tables, table = self._entries(), self._tables, self._chosen_table()

        def move(by: int) -> None:
            if table:
                self._table = tables[max(0, min(tables.index(table) + by, len(tables) - 1))].id
            else:
                self._entry = (self._entry + by) % len(entries)

        def switch_column(_by: int) -> None:
            self._table = tables[0].id if tables and not table else None

        enter = partial(self.click, table) if table else entries[self._entry].do
        across = Text("menu") if table else Text("tables")
        return [
            *keys.each(keys.UPDOWN, tr(Text("choose")), move, -1, 1),
            *keys.each(keys.ACROSS, tr(across) if tables else "", switch_column, -1, 1),
            *(keys.each(keys.PAGE, "", move, -5, 5, -len(tables), len(tables)) if table else []),
            Action(keys.ENTER, tr(Text("select")), enter),
            Action(keys.QUIT, tr(Text("quit")), self._shell.exit),
            help_action(self._shell),
        ]

    def click(self, thing: object) -> None:
        if isinstance(thing, Foreign):
            self._table = thing.id
            tell(self._shell, thing.advice)
        if not isinstance(thing, Listing):
            return
        self._table, join = thing.id, self._client.join
        sit = partial(self._go_to_table, partial(join, thing, queue=True))
        watch = partial(self._go_to_table, partial(join, thing, sit=False))
        self._shell.push(Preview(self._shell, thing, sit, watch, lambda: None))

    def _entries(self) -> list[Action]:
        shell, client = self._shell, self._client
        entries: list[tuple[Text, Callable[[], object]]] = [
            (Text("Play against bots"), partial(self._new_table, alone=True)),
            (Text("Open a table"), partial(self._new_table, alone=False)),
            (Text("Join by address"), self._ask_address),
            (Text("Learn to play"), lambda: LessonPage(shell).open()),
            (Text("Statistics"), lambda: shell.spawn(show_stats(shell, client.home))),
            (Text("Replay a game"), lambda: shell.spawn(show_saved_games(shell, client.home))),
            (Text("Settings"), self._settings),
            (Text("Quit"), shell.exit),
        ]
        if self._unfinished:
            resume = Text("Resume: {table}", table=self._unfinished.terms.name)
            entries.insert(0, (resume, partial(self._go_to_table, client.resume)))
        return [Action(None, tr(label), do) for label, do in entries]

    def _chosen_table(self) -> Listing | Foreign | None:
        return next((table for table in self._tables if table.id == self._table), None)

    async def _browse(self) -> None:
        await self._shell.first_frame()
        try:
            async with aclosing(self._client.browse()) as changes:
                async for tables in changes:
                    self._tables = sorted(tables, key=_place)
                    self._problem = None
                    self._shell.refresh()
        except Problem as problem:
            self._problem = problem.text
            self._shell.refresh()

    def _new_table(self, *, alone: bool) -> None:
        client = self._client

        def done(terms: Terms, bots: Sequence[str]) -> None:
            self._go_to_table(partial(client.solo if alone else client.host, terms, bots))

        name = printable(tr(Text("{name}'s table", name=client.name)), MAX_NAME)
        self._shell.push(NewTable(self._shell, name, done, alone=alone))

    def _ask_address(self) -> None:
        def join(address: str) -> None:
            if address:
                self._go_to_table(partial(self._client.join, address, queue=True))

        note = tr(Text("It is shown on the screen of whoever opened the table."))
        self._shell.push(Prompt(self._shell, Text("Join by address"), join, note=note))

    def _settings(self) -> None:
        shell, client = self._shell, self._client

        shell.push(settings_menu(shell, shell.preferences.change, lambda: client.name))

    def _go_to_table(self, opening: Opening) -> None:
        joining = JoiningPage(self._shell, self._client, opening)
        self._shell.push(joining)
        if self._browsing:
            self._browsing.cancel()

        async def play_and_return() -> None:
            closed = await joining.run()
            self._shell.close(joining)
            self.begin()
            show_evening(self._shell, joining.farewell)
            if closed.why:
                tell(self._shell, closed.why)

        self._shell.spawn(play_and_return())


def _place(table: Listing | Foreign) -> tuple[int, str, bytes]:
    if isinstance(table, Foreign):
        return 2, table.name, table.id
    return 0 if table.has_room else 1, table.terms.name, table.id
