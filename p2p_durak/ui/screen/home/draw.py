"""Draws the home page: what there is to do, and the tables nearby."""

from collections.abc import Sequence

from p2p_durak.rules import Suit, parse_card
from p2p_durak.table.api.views import Foreign, Listing
from p2p_durak.ui.screen.common.labels import table_state, terms_line
from p2p_durak.ui.screen.game.draw.cards import MEDIUM, SMALL, draw_card
from p2p_durak.ui.screen.kit import chrome
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.text.i18n import listed, tr
from p2p_durak.words import Text

_SHOW_CARDS = tuple(map(parse_card, ("6C", "10D", "QS", "AH")))


def draw_home(
    canvas: Canvas,
    box: Box,
    name: str,
    entries: Sequence[Action],
    tables: Sequence[Listing | Foreign],
    focus: int | Listing | Foreign,
    problem: Text | None,
) -> None:
    box = chrome.draw_title(canvas, box, name)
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
    _draw_tables(canvas, chrome.draw_panel(canvas, panel, title), tables, focus, problem)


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
    canvas: Canvas,
    box: Box,
    tables: Sequence[Listing | Foreign],
    focus: int | Listing | Foreign,
    problem: Text | None,
) -> None:
    if not tables:
        advice = Text(
            "None yet. A table appears here as soon as someone on this network opens one."
        )
        chrome.draw_text(
            canvas, box.inset(0, 1), [(tr(problem or advice), "bad" if problem else "faint")]
        )
        return
    place = 0 if isinstance(focus, int) else tables.index(focus)
    shown = chrome.window(len(tables), box.height // 3, place)
    for line, index in enumerate(shown):
        table = tables[index]
        entry = Box(box.x, box.y + 3 * line, box.width, 3)
        if isinstance(table, Foreign):
            name, state, style = table.name, tr(Text("other version")), "faint"
            below = Box(entry.x + 2, entry.y + 1, entry.width - 2, 2)
            chrome.draw_text(canvas, below, [(tr(_who_must_update(table)), "bad")])
        else:
            name, (state, style) = table.terms.name, table_state(table)
            canvas.line(entry.row(1), [("  " + listed(table.players), "")])
            canvas.line(entry.row(2), [("  " + terms_line(table.terms), "faint")])
        chosen = table == focus
        if chosen:
            canvas.fill(entry.row(0), "focus")
        end = canvas.flush_right(entry.row(0), state + " ", "" if chosen else style)
        name = f"{'►' if chosen else ' '} {name}"
        canvas.line(entry._replace(width=end - entry.x - 1), [(name, "strong")])
        canvas.spot(entry, table)
    chrome.draw_more(canvas, box, shown, len(tables))


def _who_must_update(table: Foreign) -> Text:
    if table.is_older:
        return Text("This table needs an update.")
    return Text("Update p2p-durak on this laptop.")
