"""What players have just said, beside their plates."""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_durak.ui.screen.kit.canvas import Box, Canvas, cells, clip, wrap


class Bubble(NamedTuple):
    name: str
    text: str
    plate: Box
    room: Box  # where it may go without hiding a card

    @property
    def has_tail(self) -> bool:
        return self.plate.height > 1


def draw_bubbles(canvas: Canvas, bubbles: Sequence[Bubble]) -> None:
    for bubble in bubbles:
        box, lines = _laid_out(bubble, bubbles)
        canvas.fill(box, "speech")
        for y, line in enumerate(lines, box.y):
            canvas.put(box.x + 1, y, line)
        if bubble.has_tail:
            # A long line reaches past other plates, so a tail on the speaker's says whose it is.
            canvas.put(max(box.x, bubble.plate.x) + 1, box.y - 1, "▲", "talk")


def covered_by(bubbles: Sequence[Bubble]) -> list[Box]:
    return [_laid_out(bubble, bubbles)[0] for bubble in bubbles]


def _laid_out(bubble: Bubble, bubbles: Sequence[Bubble]) -> tuple[Box, list[str]]:
    room = _own_share(bubble, bubbles)
    text = bubble.text if bubble.has_tail else f"{bubble.name}: {bubble.text}"
    lines = wrap(text, room.width - 2)
    if len(lines) > room.height:
        rest = " ".join(lines[room.height - 1 :])
        lines[room.height - 1 :] = [clip(rest, room.width - 2)]
    width = max(map(cells, lines)) + 2
    x = max(room.x, min(bubble.plate.x, room.right - width))
    return Box(x, room.y, width, len(lines)), lines


def _own_share(bubble: Bubble, bubbles: Sequence[Bubble]) -> Box:
    """Neighbours who speak at once share their row."""
    room, plate = bubble.room, bubble.plate
    others = [each.plate for each in bubbles if each.room == room]
    left = max([room.x, *(plate.x for other in others if other.x < plate.x)])
    right = min([room.right, *(other.x - 1 for other in others if other.x > plate.x)])
    return Box(left, room.y, right - left, room.height)
