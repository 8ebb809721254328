"""The lobby: who will play the next game, in which seats, and how others can join."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from p2p_durak.ui.present.scenes import LobbyScene, LobbySeat, Scene
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, cells
from p2p_durak.ui.screen.kit.chrome import (
    CAP,
    draw_banner,
    draw_buttons,
    draw_text,
    draw_title,
    wrapped,
)
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.log import draw_log
from p2p_durak.ui.screen.page import Chooser, Page
from p2p_durak.ui.screen.proposal import draw_proposal, proposal_lines
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.words import Text

_NAME_WIDTH = 16
_ABOUT_ROWS = 3
_Column = tuple[int, list[Span]]  # its width, and a cell for each seat


class LobbyPage(Page):
    def __init__(self, choose: Chooser, touch: Callable[[], None]) -> None:
        super().__init__(choose, touch)
        self._cursor = ""  # the id of a seat's or a button's offer, since people come and go

    def follow(self, scene: Scene) -> None:
        if isinstance(lobby := scene.place.body, LobbyScene):
            self.scene, self._lobby = scene, lobby

    def draw(self, canvas: Canvas, box: Box) -> None:
        buttons = self.buttons(self.button_offers())
        _draw_lobby(canvas, box, self.scene, self._lobby, buttons, self._focus, self._seat)

    def actions(self) -> list[Action]:
        row, seat, focus = self.button_offers(), self._seat, self._focus

        def move_between_seats(by: int) -> None:
            stops = [*(each.offer for each in self._lobby.seats), ""]
            self._cursor = stops[((len(stops) - 1 if seat is None else seat) + by) % len(stops)]

        def move(by: int) -> None:
            self._cursor = row[((focus or 0) + by) % len(row)].id

        enter = Action(keys.ENTER, tr(Text("move or remove")), partial(self.click, seat))
        if focus is not None:
            enter = Action(keys.ENTER, row[focus].label, partial(self.choose, row[focus].id))
        return [
            *keys.each(keys.ACROSS, tr(Text("choose")), move, -1, 1),
            enter,
            *keys.each(keys.UPDOWN, tr(Text("seats and partners")), move_between_seats, -1, 1),
            Action(keys.BACK, "", partial(self.choose, "menu")),
            *self.shortcuts(),
        ]

    def click(self, thing: object) -> None:
        if isinstance(thing, int) and thing < len(self._lobby.seats):
            self.choose(self._lobby.seats[thing].offer)

    @property
    def _seat(self) -> int | None:
        return next(
            (s for s, each in enumerate(self._lobby.seats) if each.offer == self._cursor), None
        )

    @property
    def _focus(self) -> int | None:
        ids = [each.id for each in self.button_offers()]
        if self._seat is not None:
            return None
        return ids.index(self._cursor) if self._cursor in ids else 0


def _draw_lobby(
    canvas: Canvas,
    box: Box,
    scene: Scene,
    lobby: LobbyScene,
    buttons: Sequence[Action],
    focus: int | None,
    seat: int | None,
) -> None:
    box, notice = draw_title(canvas, box, scene.place.title, scene.place.aside), scene.notice
    about = _about(lobby, min(96, box.width - 2))
    where = _lay_out(box, lobby, about)
    felt, inside, seats, banner = where.felt, where.inside, where.seats, where.banner
    canvas.fill(felt, "felt")
    draw_text(canvas, where.about, about)
    canvas.fill(seats, "plate")
    columns = _columns(lobby, seats.width - 3)
    for index in range(seats.height):
        row = seats.row(index)
        if index == seat:
            canvas.fill(row, "focus")
        canvas.put(row.x, row.y, f"{'►' if index == seat else ' '}{index + 1}")
        if index < len(lobby.seats):
            _draw_seat(canvas, row, columns, index, plain=index == seat)
            canvas.spot(row, index)
        else:
            left = lobby.capacity - index if index == seats.height - 1 else 1
            empty = plural("{n} empty seat", "{n} empty seats", left)
            canvas.put(row.x + 5, row.y, empty if left > 1 else tr(Text("empty seat")), "faint")
    below = Box(inside.x, seats.bottom, inside.width, banner.y - seats.bottom)
    draw_text(canvas, below, [*lobby.footnotes, *_cut_cautions(lobby, columns)])
    if lobby.proposal:
        room = below._replace(height=below.height - bool(notice))
        draw_proposal(canvas, room, lobby.proposal)
    draw_banner(canvas, banner, lobby.banner.line, notice)
    draw_buttons(canvas, where.buttons, buttons, focus)
    draw_log(canvas, Box(inside.x, felt.bottom, inside.width, box.bottom - felt.bottom), lobby.log)


class _Places(NamedTuple):
    felt: Box
    inside: Box
    about: Box
    seats: Box
    banner: Box
    buttons: Box


def _lay_out(box: Box, lobby: LobbyScene, about: Sequence[Span]) -> _Places:
    """Long notes take their room from the log; a proposal, from the gaps and empty seats too."""
    gap = 1 if box.height >= 19 else 0
    height = min(box.height, max(17, box.height * 2 // 3)) - 2 * (1 - gap)
    width, rows, heading = min(96, box.width - 2), 13 + 4 * gap, _ABOUT_ROWS
    seats, notes = lobby.capacity, wrapped(lobby.footnotes, width)
    if lobby.proposal:
        gap, heading, seats = 0, len(about), min(seats, len(lobby.seats) + 1)
        proposal = proposal_lines(lobby.proposal, box._replace(width=width))
        rows = max(rows, heading + seats + len(notes) + len(proposal) + 3)
    rows = max(rows, heading + seats + len(notes) + 2 + 3 * gap)
    felt = box._replace(height=min(box.height, max(height, rows)))
    inside = felt.middle(width, rows)
    top = inside._replace(y=inside.y + gap, height=heading)
    return _Places(
        felt,
        inside,
        top,
        inside._replace(y=top.bottom, height=seats),
        felt._replace(y=inside.bottom - 2 - 2 * gap, height=1),
        inside.row(-1 - gap),
    )


def _about(lobby: LobbyScene, width: int) -> list[Span]:
    """Many house rules are only counted, so that the address stays in sight."""
    where = [(lobby.address, "")] if lobby.address else []
    lines = wrapped([(lobby.terms, "strong"), *where], width)
    if len(lines) > _ABOUT_ROWS:
        lines = wrapped([(lobby.short_terms, "strong"), *where], width)
    return lines[:_ABOUT_ROWS]


def _cut_cautions(lobby: LobbyScene, columns: Sequence[_Column]) -> list[Span]:
    """In full, those that their column is too narrow for."""
    return [
        (f"{seat.name}: {text}", style)
        for width, spans in columns
        for seat, (text, style) in zip(lobby.seats, spans, strict=True)
        if cells(text) >= width and text and text == seat.notes.text and not seat.level
    ]


def _columns(lobby: LobbyScene, room: int) -> list[_Column]:
    """The score is never cut. Readiness shrinks to a mark, and then the notes, which `i` has."""
    seats = lobby.seats

    def column(texts: Iterable[Span], most: int = room) -> _Column:
        spans = list(texts)
        widest = min(most, max((cells(text) for text, _ in spans), default=0))
        return widest + 2 if widest else 0, spans

    teams: list[Span] = [(each.team, "accent") for each in seats]
    names = column(((CAP * p.has_cap + p.name, "strong") for p in seats), _NAME_WIDTH)
    scores = column((each.score, "") for each in seats)
    left = room - names[0] - scores[0]
    choices = [
        (column(_notes(p, level) for p in seats), column(_readiness(p, words) for p in seats))
        for level, words in ((True, True), (False, True), (False, False))
    ]
    notes, ready = next((c for c in choices if c[0][0] + c[1][0] <= left), choices[-1])
    middle = [(max(0, min(notes[0], left - ready[0])), notes[1]), scores]
    left = room - names[0] - ready[0]
    spread = max(0, min(4, (left - sum(width for width, _ in middle)) // 4))
    wider = [(width + spread, spans) for width, spans in (names, *middle) if width]
    return [(2, teams), *wider, ready]


def _draw_seat(
    canvas: Canvas, row: Box, columns: Sequence[_Column], index: int, plain: bool
) -> None:
    x = row.x + 3
    for width, spans in columns:
        text, style = spans[index]
        canvas.line(
            Box(x, row.y, min(width, row.right - x + 1) - 1), [(text, "" if plain else style)]
        )
        x += width


def _notes(seat: LobbySeat, with_level: bool) -> Span:
    text, style = seat.notes
    return f"{text}, {seat.level}" if seat.level and with_level else text, style


def _readiness(seat: LobbySeat, in_words: bool) -> Span:
    text, style = seat.readiness
    if not seat.is_present:
        return text, style
    marks = ["✓" if seat.is_ready else "" if in_words else "…", text * in_words]
    return " ".join(filter(None, [*marks, f"({tr(Text('you'))})" * seat.is_me])), style
