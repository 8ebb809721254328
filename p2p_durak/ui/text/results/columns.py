"""A table of counts by name, and the same as lines of text."""

from collections.abc import Iterable
from typing import NamedTuple

from p2p_durak.ui.text.glyphs import bare, cells
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Grid(NamedTuple):
    title: str
    heads: tuple[str, ...]
    rows: tuple[tuple[str, tuple[int, ...]], ...]


def grid(title: Text, heads: Iterable[Text], rows: Iterable[tuple[str, Iterable[int]]]) -> Grid:
    counts = tuple((name, tuple(row)) for name, row in rows)
    return Grid(tr(title), tuple(map(tr, heads)), counts)


def columns(counts: Grid) -> list[str]:
    words = counts.heads
    rows = [(counts.title, words), *((name, tuple(map(str, row))) for name, row in counts.rows)]
    width = max(cells(name) for name, _ in rows)
    return [
        bare(name)
        + " " * (width - cells(name))
        + "".join(cell.rjust(len(head) + 2) for cell, head in zip(row, words, strict=True))
        for name, row in rows
    ]


def sentences(counts: Grid) -> list[str]:
    """The same, for reading aloud."""

    def read(row: Iterable[int]) -> str:
        return ", ".join(f"{head.lower()} {n}" for head, n in zip(counts.heads, row, strict=True))

    return [tr(Text("{name}: {counts}.", name=name, counts=read(row))) for name, row in counts.rows]
