"""Draws the latest lines of the log."""

from collections.abc import Sequence

from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, wrap
from p2p_durak.ui.screen.kit.chrome import draw_text

_LOG_REACH = 120  # how many of the latest lines are looked at
_LINGERS = 12  # for how many more lines chat or a warning is kept in sight
_BREAK = ("", "break")
_BREAKS_FROM = 8  # rows; a shorter log has none to spare


def draw_log(canvas: Canvas, box: Box, log: Sequence[Span]) -> None:
    """The latest line is bright, and so is anything that is more than a move."""
    lines = [line for line in log[-_LOG_REACH:] if line[1] != "routine"]
    if box.height < _BREAKS_FROM:
        lines = [line for line in lines if line != _BREAK]
    recent = lines[-box.height :] if box.height > 0 else []
    # In a short log, the next few moves would push chat or a warning out before it was read.
    # What came before the last game's end is stale once the next has begun.
    bounds = [index for index, line in enumerate(lines) if line[1] == "accent"]
    fresh = lines[bounds[-2] if len(bounds) > 1 else 0 :]
    lasting = [line for line in fresh[-_LINGERS:] if line[1] in ("talk", "bad")]
    if len(recent) > 1 and lasting and lasting[-1] not in recent:
        recent[0] = lasting[-1]
    recent = [("─" * (box.width - 1), "faded") if line == _BREAK else line for line in recent]
    faded = [(text, style or "faint") for text, style in recent[:-1]]
    indented = [
        (" " + line if index else line, style)
        for text, style in (*faded, *recent[-1:])
        for index, line in enumerate(wrap(text, box.width - 1))
    ]
    draw_text(canvas, box, indented, tail=True)
