"""Where everything on the table goes, for a window of any size."""

from dataclasses import dataclass

from p2p_durak.ui.screen.game.bout import Rooms
from p2p_durak.ui.screen.game.cards import (
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    TRUMP_SIGN,
    Size,
    stock_width,
)
from p2p_durak.ui.screen.game.seats import PLATE_HEIGHT
from p2p_durak.ui.screen.kit.canvas import Box

_SIDE_LOG_FROM = 112  # columns
_SIDE = 20  # columns of a plate at the side of the table


@dataclass(frozen=True, slots=True)
class Layout:
    size: Size
    felt: Box
    plates: tuple[Box, ...]  # clockwise from the player's left
    speech: tuple[Box, ...]  # under each of them
    piles: Box  # the stock at its left, the discard at its right
    pile_size: Size
    bout: Rooms
    middle: Box  # the piles and the bout, for when there are no cards to show
    banner: Box
    hand: Box
    buttons: Box
    log: Box


def lay_out(box: Box, others: int, lesson: int = 0) -> Layout:
    """`lesson` is the rows that a coach's words need, under the hand and in place of the log."""
    felt, log = _split_off_log(box, lesson)
    ring = felt.height >= 35 and felt.width >= 80
    if ring:
        size = HUGE if felt.height >= 45 and felt.width >= 110 else LARGE
    else:
        size = MEDIUM if felt.height >= 21 and felt.width >= 78 else SMALL
    gap = 1 if felt.height >= 24 else 0
    buttons = felt.row(-1)
    hand = Box(felt.x + 1, buttons.y - size.height - 2, felt.width - 2, size.height + 2)
    banner = Box(felt.x, hand.y - 1 - gap, felt.width)
    top = Box(felt.x, felt.y + gap, felt.width, banner.y - felt.y - gap)
    plates = _ring(top, others) if ring else _row(top, others, size)
    below = plates[others // 2].bottom if ring else max(plate.bottom for plate in plates)
    middle = Box(felt.x + 1, below, felt.width - 2, banner.y - below)
    if ring:
        # The piles lie in the near corners, where the eye finds them from the hand.
        pile_size = LARGE
        piles = Box(middle.x + 2, middle.bottom - LARGE.height - 2, middle.width - 4, LARGE.height)
        middle = middle.inset(_SIDE + 1)
        between = middle._replace(y=middle.y + 1, height=middle.height - 1)
        bout = Rooms(between, between, between)
    else:
        pile_size, piles = size, middle.middle(middle.width, size.height + 1)
        bout = _beside_piles(middle, size)
    row = Box(felt.x + 1, below, felt.width - 2, 2 if ring else 1)
    speech = tuple(
        Box(plate.x, plate.bottom, plate.width, 4) if plate.y > below else row for plate in plates
    )
    return Layout(
        size, felt, plates, speech, piles, pile_size, bout, middle, banner, hand, buttons, log
    )


def _beside_piles(middle: Box, size: Size) -> Rooms:
    def after(left: int) -> Box:
        return middle._replace(x=middle.x + left, width=middle.width - left)

    wide = after(stock_width(size) + 1)
    usual = middle.inset(stock_width(size) + 1) if wide.width >= 60 else wide
    return Rooms(usual, wide, after(TRUMP_SIGN.width + 1))


def _split_off_log(box: Box, lesson: int) -> tuple[Box, Box]:
    if box.width >= _SIDE_LOG_FROM and not lesson:
        felt = box._replace(width=box.width - min(48, box.width * 4 // 15))
        return felt, Box(felt.right + 1, box.y, box.right - felt.right - 2, box.height)
    rows = 3 if box.height >= 21 else max(0, box.height - 18)
    rows = min(lesson, box.height - 14) if lesson else max(rows, min(8, (box.height - 15) // 3))
    felt = box._replace(height=box.height - rows)
    return felt, Box(box.x + 1, felt.bottom, box.width - 2, rows)


def _across(row: Box, count: int, width: int) -> list[Box]:
    share = row.width // count
    start = row.x + row.width % count // 2
    return [
        Box(start + index * share, row.y, share, row.height).middle(width, row.height)
        for index in range(count)
    ]


def _row(box: Box, count: int, size: Size) -> tuple[Box, ...]:
    if box.height >= PLATE_HEIGHT + size.height + 1 and box.width // count >= 13:
        return tuple(_across(box._replace(height=PLATE_HEIGHT), count, 22))
    first = count if count < 3 or box.height < size.height + 3 else (count + 1) // 2
    width = min(26, box.width // first - 1)
    second = _across(box.row(1), count - first, width) if count > first else []
    return (*_across(box.row(0), first, width), *second)


def _ring(box: Box, count: int) -> tuple[Box, ...]:
    """From three others on, the first sits at the left and the last at the right."""
    row = box._replace(height=PLATE_HEIGHT)
    if count < 3:
        return tuple(_across(row, count, 22))
    y = row.bottom + 2
    left, right = (Box(x, y, _SIDE, PLATE_HEIGHT) for x in (box.x + 1, box.right - _SIDE - 1))
    return (left, *_across(row.inset(8), count - 2, _SIDE), right)
