"""Draws what the gatherer's proposal would change."""

from p2p_durak.ui.present.scenes import Proposal
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, cells
from p2p_durak.ui.screen.kit.chrome import draw_text, wrapped
from p2p_durak.ui.text import proposals
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


def proposal_lines(proposal: Proposal, room: Box) -> list[Span]:
    """A line for each change; or run together; or as many as fit, and where to find the rest."""
    heading, changes = proposal.heading, list(proposal.changes)
    ways = [changes, [proposals.in_a_line(changes)]]
    for shown in reversed(range(len(changes))):
        more = Text("{count} more: press {key}", count=len(changes) - shown, key=keys.RULES.cap)
        ways.append([proposals.in_a_line([*changes[:shown], tr(more)])])
    texts = [
        wrapped([(heading, "accent"), *((line, "strong") for line in way)], room.width - 2)
        for way in ways
    ]
    return next((lines for lines in texts if len(lines) <= room.height), texts[-1])


def draw_proposal(canvas: Canvas, room: Box, proposal: Proposal) -> None:
    """Across the foot of `room`."""
    lines = proposal_lines(proposal, room)[: max(0, room.height)]
    panel = room._replace(y=room.bottom - len(lines), height=len(lines))
    canvas.fill(panel, "panel")
    width = max((cells(line) for line, _ in lines), default=0)
    draw_text(canvas, panel.middle(width, panel.height), lines)
