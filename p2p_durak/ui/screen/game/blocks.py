"""Pictures that are measured before they are drawn, so that the one that fits can be chosen."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from p2p_durak.ui.screen.kit.canvas import Box, Canvas, cells


class Block(NamedTuple):
    width: int
    height: int
    draw: Callable[[Canvas, Box], None]

    def fits(self, box: Box) -> bool:
        return self.width <= box.width and self.height <= box.height

    def centre(self, canvas: Canvas, box: Box) -> None:
        self.draw(canvas, box.middle(self.width, self.height))


def words(text: str, style: str) -> Block:
    return Block(cells(text), 1, lambda canvas, box: canvas.centre(box, text, style))


def stacked(parts: Iterable[Block | None], gap: int = 0) -> Block:
    blocks = [part for part in parts if part and part.height]

    def draw(canvas: Canvas, box: Box) -> None:
        y = box.y
        for block in blocks:
            row = Box(box.x, y, box.width, block.height)
            block.centre(canvas, row)
            y = row.bottom + gap

    height = max(0, sum(block.height + gap for block in blocks) - gap)
    return Block(max((block.width for block in blocks), default=0), height, draw)


def beside(parts: Iterable[Block | None], gap: int, *, at_foot: bool = False) -> Block:
    blocks = [part for part in parts if part and part.width]

    def draw(canvas: Canvas, box: Box) -> None:
        x = box.x
        for block in blocks:
            place = Box(x, box.y, block.width, box.height).middle(block.width, block.height)
            block.draw(canvas, place._replace(y=box.bottom - block.height) if at_foot else place)
            x = place.right + gap

    width = max(0, sum(block.width + gap for block in blocks) - gap)
    return Block(width, max((block.height for block in blocks), default=0), draw)
