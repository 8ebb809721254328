"""The middle of the table once a game is over."""

from collections.abc import Iterable, Iterator, Sequence

from p2p_durak.ui.present.scenes import Ending
from p2p_durak.ui.screen.game import fool
from p2p_durak.ui.screen.game.blocks import Block, beside, stacked, words
from p2p_durak.ui.screen.game.cards import LARGE, MEDIUM, SMALL
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, cells, clip
from p2p_durak.ui.screen.kit.chrome import CAP

_NAME = 14  # columns at most


def draw_list(canvas: Canvas, box: Box, rows: Sequence[tuple[str, Span]]) -> None:
    names = min(16, max(cells(name) for name, _ in rows))
    width = names + 2 + max(cells(text) for _, (text, _) in rows)
    block = box.middle(width, len(rows))
    for index, (name, span) in enumerate(rows[: block.height]):
        canvas.put(block.x, block.y + index, clip(name, names), "strong")
        start = block.x + names + 2
        canvas.line(Box(start, block.y + index, box.right - start), [span])


def draw_ending(canvas: Canvas, box: Box, ending: Ending) -> None:
    """The grandest picture that fits."""
    parts = _Parts(ending)
    picture = (
        _first(parts.upright(box.width), box)
        or _first(parts.in_a_row(box.width), box)
        or parts.order
    )
    for line in ending.footnotes:
        picture = _first([stacked([picture, words(line, "faint")])], box) or picture
    picture.centre(canvas, box)


def _first(pictures: Iterable[Block], box: Box) -> Block | None:
    return next((picture for picture in pictures if picture.fits(box)), None)


class _Parts:
    """What the ending shows, and ways to arrange it, each from the grandest down."""

    def __init__(self, ending: Ending) -> None:
        self.order = self._titled = _order(ending)
        if ending.order_title:
            self._titled = stacked([words(ending.order_title, "faint"), self.order])
        self._has_durak, self._left, self._excuse = ending.has_durak, ending.left, ending.excuse
        self._caption = words(ending.left.caption, "strong") if ending.left else None
        self._ending = ending

    def upright(self, width: int) -> Iterator[Block]:
        if not self._has_durak:
            yield self._titled
        for large, gap in ((True, 1), (False, 1), (False, 0)):
            durak, order = self._durak(large=large), self._titled if gap else self.order
            for held in self.held(width):
                yield stacked([durak, held, order], gap)
                yield stacked([beside([durak, order], 3), held], gap)

    def held(self, width: int) -> Iterator[Block]:
        return (stacked([self._caption, hand]) for hand in self._hands(width))

    def in_a_row(self, width: int) -> Iterator[Block]:
        face, caption = self._face(large=False), self._caption
        said = fool.speech(self._excuse, framed=False) if self._excuse else None
        for portrait, above, below in (
            (face, caption, said), (face, None, said), (None, caption, None), (None, None, None),
        ):  # fmt: skip
            room = width - beside([portrait, self.order], 2).width - 2
            for hand in self._hands(room):
                yield beside([portrait, stacked([above, hand, below]), self.order], 2)

    def _face(self, *, large: bool) -> Block | None:
        running, worn = self._ending.running, self._ending.epaulettes
        return fool.portrait(running, worn, large=large) if self._has_durak else None

    def _durak(self, *, large: bool) -> Block:
        aside = [
            *(words(taunt, "bad") for taunt in self._ending.taunts),
            fool.speech(self._excuse, framed=True) if self._excuse else None,
        ]
        return beside([self._face(large=large), stacked(aside)], 1, at_foot=True)

    def _hands(self, room: int) -> list[Block | None]:
        if self._left is None:
            return [None]
        spreads = (fool.spread(self._left, size, room) for size in (LARGE, MEDIUM, SMALL))
        return [*spreads, fool.by_suit(self._left)]


def _order(ending: Ending) -> Block:
    names = min(_NAME, max(cells(each.name.text) for each in ending.order))
    rows = []
    for place, (name, style), score, has_cap in ending.order:
        mark = f"{place}." if place else CAP if has_cap else ""
        name = clip(name, names)
        name += " " * (names - cells(name))
        tally = "  " + score if score else ""
        rows.append([(f"{mark:3}", style), (name, f"strong,{style}".rstrip(",")), (tally, style)])

    def draw(canvas: Canvas, box: Box) -> None:
        for index, row in enumerate(rows[: box.height]):
            canvas.line(box.row(index), row)

    return Block(max(sum(cells(text) for text, _ in row) for row in rows), len(rows), draw)
