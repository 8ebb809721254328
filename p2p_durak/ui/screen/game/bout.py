"""The cards of a bout, as large as their number allows, under the names of who threw them."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from p2p_durak.rules import Card, Suit
from p2p_durak.ui.present.scenes import Laid
from p2p_durak.ui.screen.game.cards import (
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    Size,
    draw_blank,
    draw_card,
)
from p2p_durak.ui.screen.game.faces import ink
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, cells, head
from p2p_durak.ui.text.i18n import card_name

_CORNER = 3  # columns that show an edge, a rank and a suit


class Rooms(NamedTuple):
    """Where a bout may lie. The longer it is, the more it takes from the piles."""

    usual: Box
    wide: Box  # over the discard pile
    widest: Box  # and over most of the stock


class _Shape(NamedTuple):
    """How one pair lies."""

    width: int
    height: int
    gap: int  # the least felt between two pairs
    card: Size | None = None  # without one, the defence lies straight below the attack


_ASLANT = [_Shape(s.width + _CORNER, s.height + 1, 2, s) for s in (HUGE, LARGE, MEDIUM, SMALL)]
_UPRIGHT = [_Shape(5, 5, 1), _Shape(4, 5, 1), _Shape(3, 5, 1), _Shape(3, 2, 1)]


class Spread(NamedTuple):
    room: Box
    shape: _Shape

    @property
    def named(self) -> bool:
        return self.room.height > SMALL.height + 1

    @property
    def pitch(self) -> int:
        return self.shape.height + self.named

    @property
    def across(self) -> int:
        return (self.room.width + self.shape.gap) // (self.shape.width + self.shape.gap)

    @property
    def capacity(self) -> int:
        return self.across * (self.room.height // self.pitch)


def spread(pairs: int, rooms: Rooms, size: Size) -> Spread:
    """The best way to lay out so many pairs, with cards no larger than `size`."""
    aslant = [shape for shape in _ASLANT if shape.card and shape.card <= size]
    ways = [Spread(room, shape) for shape in aslant for room in (rooms.usual, rooms.wide)]
    ways += [Spread(room, shape) for shape in _UPRIGHT for room in (rooms.wide, rooms.widest)]
    return next((way for way in ways if way.capacity >= pairs), ways[-1])


def draw_bout(
    canvas: Canvas,
    way: Spread,
    table: Sequence[Laid],
    trump: Suit,
    names: Mapping[Card, Span],
    covered: Sequence[Box],
) -> None:
    """`names` says who threw each attack, where that is known. None is left half `covered`."""
    if not table or way.capacity < 1:
        return
    room, shape = way
    # In a window too small for them all, those that have long been beaten matter least.
    spare = [pair for pair in table if pair.defence is not None][
        : max(0, len(table) - way.capacity)
    ]
    table = [pair for pair in table if pair not in spare][: way.capacity]
    rows = ceil(len(table) / way.across)
    across = ceil(len(table) / rows)
    step = min(shape.width + shape.gap + 1, (room.width - shape.width) // max(1, across - 1))
    step = max(step, shape.width + shape.gap)
    pitch = way.pitch + (rows * (way.pitch + 1) <= room.height)
    block = room.middle(step * (across - 1) + shape.width, pitch * (rows - 1) + way.pitch)
    everyone = {name for name, _ in names.values()}
    for index, pair in enumerate(table):
        x, y = block.x + index % across * step, block.y + index // across * pitch
        if way.named and pair.attack in names:
            name, style = names[pair.attack]
            name = _short(name, shape.width, everyone)
            if not any(Box(x, y, cells(name)).meets(box) for box in covered):
                canvas.put(x, y, name, style)
        place = Box(x, y + way.named, shape.width, shape.height)
        if shape.card:
            _draw_aslant(canvas, place, pair, trump, shape.card)
        else:
            _draw_upright(canvas, place, pair, trump)


def _short(name: str, width: int, everyone: set[str]) -> str:
    """Names that start alike keep their last letter."""
    alike = sum(head(other, width) == head(name, width) for other in everyone) > 1
    if alike and cells(name) > width:
        return head(name, width - cells(name[-1])) + name[-1]
    return head(name, width)


def _draw_aslant(canvas: Canvas, box: Box, pair: Laid, trump: Suit, size: Size) -> None:
    """The defence lies over its attack, a little lower, leaving the corner to be read."""
    under = size.at(box.x, box.y)
    if pair.defence is None:
        draw_card(canvas, under, pair.attack, trump)
    else:
        draw_card(canvas, under, pair.attack, trump, shade="card.under", showing=_CORNER)
        draw_card(canvas, size.at(box.x + _CORNER, box.y + 1), pair.defence, trump)


def _draw_upright(canvas: Canvas, box: Box, pair: Laid, trump: Suit) -> None:
    framed = box.height > 2
    for index, card in enumerate((pair.attack, pair.defence)):
        if card is None:
            continue
        is_beaten = index == 0 and pair.defence is not None
        shade = "card.idle" if is_beaten else "card.trump" if card.suit == trump else "card"
        line = box.row(2 * index + 1 if framed else index)
        if framed:
            draw_blank(canvas, line.inset(0, -1), card.suit == trump, shade)
            if card.suit == trump:
                canvas.put(line.x + 1, line.y + 1, "*", "star")
        name = card_name(card)
        if box.width < max(4, len(name) + 2):
            canvas.fill(line, f"card,{shade}")  # the name needs the edges' columns
        canvas.centre(line, name, ink(card.suit))
