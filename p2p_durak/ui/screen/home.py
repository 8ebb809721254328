"""The home page: what there is to do, and the tables nearby."""

from collections.abc import Callable, Sequence
from functools import partial

from p2p_durak.rules import Suit, parse_card
from p2p_durak.ui.present.offers import Kind, Line
from p2p_durak.ui.present.scenes import HomeScene, NearbyTable, Scene
from p2p_durak.ui.screen.game.cards import MEDIUM, SMALL, draw_card
from p2p_durak.ui.screen.kit import chrome, keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.page import Chooser, Page
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text

_SHOW_CARDS = tuple(map(parse_card, ("6C", "10D", "QS", "AH")))


class HomePage(Page):
    def __init__(self, choose: Chooser, touch: Callable[[], None]) -> None:
        super().__init__(choose, touch)
        self._entry = 0
        self._table = ""  # by id, so that the cursor stays put as tables come and go

    def follow(self, scene: Scene) -> None:
        if isinstance(home := scene.place.body, HomeScene):
            self.scene, self._home = scene, home
            self._entries = self.buttons(o for o in scene.offers if o.kind is Kind.BUTTON)
            self._entry = min(self._entry, len(self._entries) - 1)

    def draw(self, canvas: Canvas, box: Box) -> None:
        _draw_home(canvas, box, self._home, self._entries, self._chosen or self._entry)
        if self.scene.notice:
            chrome.draw_banner(canvas, box.row(-1), self.scene.notice, None)

    def actions(self) -> list[Action]:
        tables, table = self._home.tables, self._chosen

        def move(by: int) -> None:
            if table:
                self._table = tables[max(0, min(tables.index(table) + by, len(tables) - 1))].offer
            else:
                self._entry = (self._entry + by) % len(self._entries)

        def switch_column(_by: int) -> None:
            self._table = tables[0].offer if tables and not table else ""

        enter = partial(self.click, table) if table else self._entries[self._entry].do
        across = Text("menu") if table else Text("tables")
        return [
            *keys.each(keys.UPDOWN, tr(Text("choose")), move, -1, 1),
            *keys.each(keys.ACROSS, tr(across) if tables else "", switch_column, -1, 1),
            *(keys.each(keys.PAGE, "", move, -5, 5, -len(tables), len(tables)) if table else []),
            Action(keys.ENTER, tr(Text("select")), enter),
            *self.shortcuts(),
        ]

    def click(self, thing: object) -> None:
        if isinstance(thing, NearbyTable):
            self._table = thing.offer
            self.choose(thing.offer)

    @property
    def _chosen(self) -> NearbyTable | None:
        return next((table for table in self._home.tables if table.offer == self._table), None)


def _draw_home(
    canvas: Canvas, box: Box, home: HomeScene, entries: Sequence[Action], focus: int | NearbyTable
) -> None:
    box, tables = chrome.draw_title(canvas, box, home.name), home.tables
    top = box._replace(height=0 if box.height < 18 else 6 if box.height < 28 else 11)
    canvas.fill(top, "felt")
    if top.height:
        _draw_heading(canvas, top)
    body = Box(box.x, top.bottom, box.width, box.height - top.height)
    body = body.middle(104, body.height).inset(1, 1 if body.height > 18 else 0)
    menu = body._replace(width=min(32, body.width * 2 // 5))
    gap = 2 if menu.height >= 2 * len(entries) + 1 else 1
    for index, entry in enumerate(entries):
        row = menu.row(1 + index * gap)
        if index == focus:
            canvas.fill(row, "focus")
        canvas.line(row, [(f"{'►' if index == focus else ' '} {entry.label}", "")])
        canvas.spot(row, entry)
    panel = Box(menu.right + 1, body.y, body.right - menu.right - 1, body.height)
    title = tr(Text("Tables nearby"))
    if tables:
        title += f" ({len(tables)})"
    _draw_tables(canvas, chrome.draw_panel(canvas, panel, title), tables, focus, home.no_tables)


def _draw_heading(canvas: Canvas, box: Box) -> None:
    size = SMALL if box.height < 8 else MEDIUM
    block = box.middle(70, size.height + 1)
    step = size.width - 1
    for index, card in enumerate(_SHOW_CARDS):
        place = size.at(block.x + 1 + index * step, block.y + 1 if index in (0, 3) else block.y)
        draw_card(canvas, place, card, Suit.HEARTS)
    x = block.x + 4 * step + 5
    lines = [
        (" ".join(tr(Text("Durak")).upper()), "accent"),
        (tr(Text("Get rid of your cards, or wear the cap.")), ""),
        (tr(Text("No server, and nobody can peek.")), "faint"),
    ]
    chrome.draw_text(canvas, Box(x, block.y + 1, box.right - x - 1, size.height), lines)


def _draw_tables(
    canvas: Canvas, box: Box, tables: Sequence[NearbyTable], focus: int | NearbyTable, none: Line
) -> None:
    if not tables:
        chrome.draw_text(canvas, box.inset(0, 1), [none])
        return
    place = 0 if isinstance(focus, int) else tables.index(focus)
    shown = chrome.window(len(tables), box.height // 3, place)
    for line, index in enumerate(shown):
        table = tables[index]
        entry = Box(box.x, box.y + 3 * line, box.width, 3)
        name, (state, style) = table.name, table.state
        if table.advice:
            below = Box(entry.x + 2, entry.y + 1, entry.width - 2, 2)
            chrome.draw_text(canvas, below, [(table.advice, "bad")])
        else:
            canvas.line(entry.row(1), [("  " + table.players, "")])
            canvas.line(entry.row(2), [("  " + table.terms, "faint")])
        chosen = table == focus
        if chosen:
            canvas.fill(entry.row(0), "focus")
        end = canvas.flush_right(entry.row(0), state + " ", "" if chosen else style)
        name = f"{'►' if chosen else ' '} {name}"
        canvas.line(entry._replace(width=end - entry.x - 1), [(name, "strong")])
        canvas.spot(entry, table)
    chrome.draw_more(canvas, box, shown, len(tables))
