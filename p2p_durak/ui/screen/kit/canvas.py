"""A grid of styled cells to draw on. Whatever falls outside it is cut off, never an error."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from p2p_durak.ui.text.glyphs import ASCII, DRAWING, can_show, steady
from p2p_durak.ui.text.glyphs import cells as cells

THIN = "╭╮╰╯─│"
HEAVY = "╔╗╚╝═║"

# prompt_toolkit would underline a no-break space.
_SPACES = str.maketrans("\u00a0\u202f", "  ")
_ASCII = _SPACES | ASCII

Span = tuple[str, str]  # text, and its style classes separated by commas


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, across: int, down: int = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def row(self, index: int) -> "Box":
        """One line of the box; from its foot if `index` is negative."""
        return Box(self.x, (self.bottom if index < 0 else self.y) + index, self.width)

    def meets(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def middle(self, width: int, height: int) -> "Box":
        width, height = min(width, self.width), min(height, self.height)
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)


def head(text: str, width: int) -> str:
    """As much of the start of `text` as fits in `width` columns."""
    used = 0
    for index, char in enumerate(text):
        used += cells(char)
        if used > width:
            return text[:index]
    return text


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return head(text, width - 1) + "…" if width > 0 else ""


def wrap(text: str, width: int) -> list[str]:
    """Breaks at spaces, by columns: `textwrap` counts characters, and names may be wide."""
    width = max(width, 2)
    if cells(text) <= width:
        return [text]
    lines = []
    while cells(text) > width:
        cut = head(text, width + 1).rfind(" ")
        line = text[:cut] if cut > 0 else head(text, width) or text[0]
        lines.append(line)
        text = text[len(line) :].lstrip(" ")
    return [*lines, text] if text else lines


class Canvas:
    def __init__(self, width: int, height: int, *, ascii_only: bool = False) -> None:
        self.box = Box(0, 0, width, height)
        self.field: Box | None = None  # where a line is being typed
        self.buttons: Box | None = None  # the row of them, if the page has one
        self._glyphs = _ASCII if ascii_only or not can_show(DRAWING) else _SPACES
        self._chars = [[" "] * width for _ in range(height)]
        self._styles = [["page"] * width for _ in range(height)]
        self._grounds = [["page"] * width for _ in range(height)]
        self._spots: list[tuple[Box, object]] = []

    def fill(self, box: Box, ground: str) -> None:
        """Blanks `box`. What is written there later has `ground` under its own style."""
        left, right = max(box.x, 0), min(box.right, self.box.width)
        if left >= right:
            return
        for y in range(max(box.y, 0), min(box.bottom, self.box.height)):
            self._split(left, y)
            self._split(right, y)
            self._chars[y][left:right] = [" "] * (right - left)
            self._styles[y][left:right] = self._grounds[y][left:right] = [ground] * (right - left)

    def fade(self) -> None:
        """Greys all that has been drawn, to set off what comes next."""
        for rows in (self._styles, self._grounds):
            rows[:] = [["page,faded"] * self.box.width for _ in rows]

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Writes `text`, and returns the column after it."""
        if not 0 <= y < self.box.height:
            return x + cells(text)
        chars, styles, grounds = self._chars[y], self._styles[y], self._grounds[y]
        last = None
        for char in steady(text.translate(self._glyphs)):
            width = get_cwidth(char)
            if not width:
                if last is not None:
                    chars[last] += char
            elif x >= 0 and x + width <= self.box.width:
                self._split(x, y)
                self._split(x + width, y)
                chars[x : x + width] = [char, ""][:width]
                styles[x : x + width] = [f"{grounds[x]},{style}" if style else grounds[x]] * width
                last = x
            x += width
        return x

    def line(self, box: Box, spans: Iterable[Span]) -> int:
        """Writes `spans` from the left of `box`, as far as they fit."""
        x = box.x
        for text, style in spans:
            x = self.put(x, box.y, clip(text, box.right - x), style)
        return x

    def centre(self, box: Box, text: str, style: str = "") -> None:
        text = clip(text, box.width)
        self.put(box.x + (box.width - cells(text)) // 2, box.y, text, style)

    def flush_right(self, box: Box, text: str, style: str = "") -> int:
        """Writes `text` against the right of `box`, and returns the column where it starts."""
        text = clip(text, box.width)
        x = box.right - cells(text)
        self.put(x, box.y, text, style)
        return x

    def frame(self, box: Box, style: str = "", edges: str = THIN) -> None:
        across = edges[4] * (box.width - 2)
        self.put(box.x, box.y, edges[0] + across + edges[1], style)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, edges[5], style)
            self.put(box.right - 1, y, edges[5], style)
        self.put(box.x, box.bottom - 1, edges[2] + across + edges[3], style)

    def spot(self, box: Box, thing: object) -> None:
        """A click in `box` means `thing`, unless a later spot lies over it."""
        self._spots.append((box, thing))

    def thing_at(self, x: int, y: int) -> object:
        hits = (t for b, t in reversed(self._spots) if b.x <= x < b.right and b.y <= y < b.bottom)
        return next(hits, None)

    def column(self, index: int, y: int) -> int:
        """The column of a row's character: prompt_toolkit reports a click by the latter."""
        if y >= self.box.height:
            return index
        return sum(map(get_cwidth, "".join(self._chars[y])[:index]))

    def fragments(self, y: int) -> StyleAndTextTuples:
        runs = groupby(zip(self._styles[y], self._chars[y], strict=True), lambda cell: cell[0])
        return [(f"class:{style}", "".join(char for _, char in run)) for style, run in runs]

    def _split(self, x: int, y: int) -> None:
        """Blanks a wide character that straddles the left edge of column `x`."""
        if 0 < x < self.box.width and not self._chars[y][x]:
            self._chars[y][x - 1] = self._chars[y][x] = " "
