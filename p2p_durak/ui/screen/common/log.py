"""The log of moves and chat: its lines, and drawing the latest of them."""

from collections.abc import Iterable, Sequence

from p2p_durak.rules import PASS, Phase, Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.views import TableView
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, wrap
from p2p_durak.ui.screen.kit.chrome import draw_text
from p2p_durak.ui.text.narrate import narrate

_LOG_REACH = 120  # how many of the latest lines are looked at
_LINGERS = 12  # for how many more lines chat or a warning is kept in sight
# The style of a line kept for the full log only: the table shows passes, shuffles and proposals.
ROUTINE = "routine"
_BREAK = ("", "break")  # before each bout
_BREAKS_FROM = 8  # rows; a shorter log has none to spare
_LOG_STYLES: dict[type, str] = {
    events.Shuffled: ROUTINE,
    events.Said: "talk",
    events.Asked: "talk",
    events.Suggested: "talk",
    events.Nudged: "strong",
    events.Knocked: "talk",
    events.Noted: "bad",
    events.Caught: "bad",
    events.Resigned: "bad",
    events.Continued: "talk",
    events.Claimed: "talk",
    events.Amended: "talk",
    events.Started: "accent",
    events.Ended: "accent",
}


def _log_style(event: events.Event, view: TableView) -> str:
    is_defending = view.game and view.game.state and view.game.state.phase is Phase.DEFEND
    passed = isinstance(event, events.Moved) and event.move == PASS and not is_defending
    proposed = isinstance(event, events.Proposed) and event.terms is not None
    return ROUTINE if passed or proposed else _LOG_STYLES.get(type(event), "")


def log_lines(happened: Iterable[events.Event], view: TableView) -> list[Span]:
    lines = []
    for event in happened:
        if not isinstance(event, events.Refused) and (line := narrate(event, view)):
            lines += [_BREAK] if _is_lead(event, view) else []
            lines.append((line, _log_style(event, view)))
    return lines


def _is_lead(event: events.Event, view: TableView) -> bool:
    table = view.game.state.bout.table if view.game and view.game.state else ()
    if not table or not isinstance(event, events.Moved):
        return False
    return event.move.verb is Verb.ATTACK and table[0].attack in event.move.cards


def draw_log(canvas: Canvas, box: Box, log: Sequence[Span]) -> None:
    """The latest line is bright, and so is anything that is more than a move."""
    lines = [line for line in log[-_LOG_REACH:] if line[1] != ROUTINE]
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
