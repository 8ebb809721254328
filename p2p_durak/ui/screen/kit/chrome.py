"""What every page has: the title, buttons, panels, running text and the bar of keys."""

import re
from collections.abc import Iterable, Sequence

from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, cells, clip, wrap
from p2p_durak.ui.screen.kit.keys import HELP, MENU, Action, Key
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text

LEAST = Box(0, 0, 52, 18)
CAP = "▲"
_GAP = 2
_MOST_HINTS = 7  # a longer bar is not read
# A banner or a notice is a band across the table, so it has a ground of its own.
_BANDS = {"": "plate", "quiet": "plate", "note": "plate,accent", "call": "turn", "result": "turn"}


def fits(screen: Box) -> bool:
    return screen.width >= LEAST.width and screen.height >= LEAST.height


def draw_too_small(canvas: Canvas) -> None:
    text = Text(
        "Please make this window at least {columns} by {rows}.",
        columns=LEAST.width,
        rows=LEAST.height,
    )
    draw_text(canvas, canvas.box, [(tr(text), "")])


def room_above_keys(screen: Box) -> Box:
    return screen._replace(height=screen.height - 1)


def draw_title(canvas: Canvas, box: Box, title: str, aside: str = "") -> Box:
    """Returns the room that is left under it."""
    canvas.fill(box.row(0), "bar")
    row = box.row(0).inset(1)
    end = canvas.flush_right(row, aside, "good") if cells(aside) < box.width // 2 else row.right
    canvas.line(
        row._replace(width=end - row.x - 1), [(tr(Text("Durak")), "accent"), ("  " + title, "")]
    )
    return Box(box.x, box.y + 1, box.width, box.height - 1)


def draw_keys(canvas: Canvas, actions: Iterable[Action]) -> None:
    """As many as fit in the last row, and always the key that lists the rest."""
    row = canvas.box.row(-1)
    canvas.fill(row, "bar")
    shown: dict[Key, Action] = {}
    for action in actions:
        # A shortcut for what Enter would do needs no second mention.
        if action.key and action.label and all(action.label != a.label for a in shown.values()):
            shown.setdefault(action.key, action)

    def draw(x: int, y: int, key: Key, action: Action) -> int:
        end = canvas.put(canvas.put(x, y, key.cap, "accent") + 1, y, action.label)
        if action.name is None:
            canvas.spot(Box(x, y, end - x), action)
        return end + _GAP

    left = _MOST_HINTS
    for key in (HELP, MENU):
        if last := shown.pop(key, None):
            left -= 1
            room = row.width - cells(last.label) - 3
            draw(room, row.y, key, last)
            row = row._replace(width=room - 1)
    x = 1
    for key, action in shown.items():
        if left and x + cells(f"{key.cap} {action.label}") < row.width:
            x, left = draw(x, row.y, key, action), left - 1


def draw_buttons(canvas: Canvas, row: Box, buttons: Sequence[Action], focus: int | None) -> None:
    """Centred; if they are too many, those around the one in focus."""
    labels = (button.label[:1].upper() + button.label[1:] for button in buttons)
    faces = [f"►{label}◄" if index == focus else f"[{label}]" for index, label in enumerate(labels)]
    first, last = 0, len(faces)
    while last - first > 1 and cells(" ".join(faces[first:last])) > row.width - 2:
        if last - 1 > (focus or 0):
            last -= 1
        else:
            first += 1
    x = row.x + max(0, row.width - cells(" ".join(faces[first:last]))) // 2
    if first:
        canvas.put(x - 1, row.y, "‹")
    for index in range(first, last):
        end = canvas.put(x, row.y, faces[index], "focus" if index == focus else "button")
        canvas.spot(Box(x, row.y, end - x), buttons[index])
        x = end + 1
    if last < len(faces):
        canvas.put(x - 1, row.y, "›")


def draw_dialog(canvas: Canvas, box: Box, title: str) -> Box:
    canvas.fade()
    return draw_panel(canvas, box, title)


def draw_panel(canvas: Canvas, box: Box, title: str) -> Box:
    """Returns the room inside it."""
    canvas.fill(box, "panel")
    canvas.frame(box, "faint")
    if title:
        canvas.put(box.x + 2, box.y, f" {clip(title, box.width - 6)} ", "accent")
    return box.inset(2, 1)


def wrapped(paragraphs: Iterable[Span], width: int) -> list[Span]:
    return [(line, style) for text, style in paragraphs for line in wrap(text, width)]


def draw_text(canvas: Canvas, box: Box, paragraphs: Iterable[Span], *, tail: bool = False) -> int:
    """The first lines that fit, or the last. Returns how many were drawn."""
    lines = wrapped(paragraphs, box.width)
    spare = max(0, len(lines) - max(0, box.height))
    lines = lines[spare:] if tail else lines[: len(lines) - spare]
    for index, (line, style) in enumerate(lines):
        parts = re.split("([♥♦])", line)
        canvas.line(box.row(index), [(p, "red" if i % 2 else style) for i, p in enumerate(parts)])
    return len(lines)


def window(count: int, room: int, focus: int) -> range:
    """The rows of a long list to show, with `focus` near the middle."""
    room = max(room, 1)
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + room))


def draw_more(canvas: Canvas, box: Box, shown: range, count: int) -> None:
    """Arrows just right of `box`, where a list goes on beyond it."""
    if shown.start:
        canvas.put(box.right, box.y, "▲", "accent")
    if shown.stop < count:
        canvas.put(box.right, box.bottom - 1, "▼", "accent")


def draw_banner(canvas: Canvas, row: Box, headline: Span, notice: Span | None) -> None:
    """A line across `row`, with any notice above it. Long text grows upwards, and is not cut."""
    lines = [(line, headline[1]) for line in wrap(headline[0], row.width - 2)]
    if notice:
        lines[:0] = [(line, notice[1]) for line in wrap(notice[0], row.width - 2)]
    for up, (line, style) in enumerate(reversed(lines)):
        canvas.fill(row._replace(y=row.y - up), _BANDS.get(style, style))
        canvas.centre(row._replace(y=row.y - up), line)
