"""Cards: one, a hand, the stock and the discard pile."""

from dataclasses import dataclass
from typing import NamedTuple

from p2p_durak.rules import Card, Suit
from p2p_durak.ui.present.scenes import Piles
from p2p_durak.ui.screen.game.faces import draw_corner, draw_face, ink
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import HEAVY, THIN, Box, Canvas
from p2p_durak.ui.text.i18n import card_name, suit_mark, tr
from p2p_durak.words import Text


class Size(NamedTuple):
    width: int
    height: int

    def at(self, x: int, y: int) -> Box:
        return Box(x, y, self.width, self.height)


SMALL, MEDIUM, LARGE, HUGE = Size(5, 4), Size(7, 5), Size(9, 7), Size(13, 9)
_NARROWEST = 4  # columns that hold a ten between two edges
TRUMP_SIGN = Size(5, 3)


class Mark(NamedTuple):
    """The place under a card, where a click marks it."""

    card: Card


@dataclass(frozen=True, slots=True)
class Fan:
    """A hand as it is held."""

    cards: tuple[Card, ...] = ()
    lit: tuple[Card, ...] = ()  # can be played
    marked: frozenset[Card] = frozenset()
    cursor: Card | None = None
    dimmed: bool = False  # whether the cards that are not lit are greyed
    transfers: frozenset[Card] = frozenset()  # those that could pass the attack on
    shows: frozenset[Card] = frozenset()  # the trump that could do so by being shown
    numbered: bool = True  # a hand that is only on show has no keys


def draw_blank(canvas: Canvas, box: Box, is_trump: bool, shade: str = "") -> None:
    canvas.fill(box, f"card,{shade or ('card.trump' if is_trump else 'card')}")
    canvas.frame(box, "edge")


def draw_card(
    canvas: Canvas,
    box: Box,
    card: Card,
    trump: Suit | None,
    *,
    shade: str = "",
    picked: bool = False,
    showing: int | None = None,
) -> None:
    """`showing` is how many columns the next card will leave uncovered."""
    draw_blank(canvas, box, card.suit == trump, shade)
    if picked:
        canvas.frame(box, "edge.picked", HEAVY)
    if card.suit == trump:
        canvas.put(box.x + 1, box.bottom - 1, "*", "star")
    is_covered = showing is not None and showing < box.width - 1
    (draw_corner if is_covered else draw_face)(canvas, box.inset(1, 1), card)


def draw_back(canvas: Canvas, box: Box) -> None:
    canvas.fill(box, "back")
    canvas.frame(box)
    for y in range(box.y + 1, box.bottom - 1):
        canvas.put(box.x + 1, y, "░" * (box.width - 2))


def hand_fits(cards: int, width: int) -> bool:
    """Whether they can lie side by side, with felt between them."""
    return cards * (_NARROWEST + 1) - 1 <= width


def draw_hand(canvas: Canvas, box: Box, fan: Fan, trump: Suit, size: Size) -> None:
    """Lit cards stand a row higher. Many cards are drawn narrower, and then overlap."""
    apart = hand_fits(len(fan.cards), box.width)
    share = (box.width + 1) // max(1, len(fan.cards)) - 1
    width = min(size.width, share) if apart else SMALL.width
    # A narrow card is shorter too, or it would be a stick.
    height = min(size.height, max(MEDIUM.height, width - 1 + width % 2))
    box = box._replace(y=box.y + size.height - height)
    size = Size(width, height)
    cards, steps = _spread(fan, box.width, size)
    x = box.x + max(0, box.width - sum(steps)) // 2
    if cards and cards[0] != fan.cards[0]:
        canvas.put(x - 1, box.y + 2, "‹", "accent")
    for card, step in zip(cards, steps, strict=True):
        lit = card in fan.lit
        place = size.at(x, box.y if lit else box.y + 1)
        shade = "card.idle" if fan.dimmed and not lit else ""
        draw_card(canvas, place, card, trump, shade=shade, picked=card == fan.cursor, showing=step)
        if not apart and card != fan.cursor:
            _draw_seam(canvas, place)
        canvas.spot(place, card)
        canvas.spot(Box(x, box.y + size.height + 1, min(step, size.width)), Mark(card))
        _draw_marks(canvas, x + min(step, size.width) // 2, box.y + size.height, fan, card)
        x += step
    if cards and cards[-1] != fan.cards[-1]:
        canvas.put(x, box.y + 2, "›", "accent")


def _draw_seam(canvas: Canvas, card: Box) -> None:
    """Darkens a card's left edge, or white on white would be one slab."""
    canvas.fill(card._replace(width=1), "seam")
    for y, edge in enumerate(THIN[0] + THIN[5] * (card.height - 2) + THIN[2], card.y):
        canvas.put(card.x, y, edge)


def _draw_marks(canvas: Canvas, x: int, y: int, fan: Fan, card: Card) -> None:
    """Under a card: whether it is marked or could transfer, and lower, its digit and the cursor."""
    if card in fan.transfers:
        canvas.put(x, y, "→", "transfer")
    if card in fan.shows:
        canvas.put(x + (card in fan.transfers), y, "!", "transfer")
    if card in fan.marked:
        canvas.put(x - (card in fan.transfers | fan.shows), y, "✓", "turn")
    place = fan.cards.index(card)
    digit = "".join(keys.NUMBER.names[place : place + 1]) * fan.numbered
    canvas.put(x, y + 1, digit, "accent" if card in fan.lit else "faint")
    if card == fan.cursor:
        canvas.put(x - len(digit), y + 1, "▲", "accent")


def _spread(fan: Fan, width: int, size: Size) -> tuple[list[Card], list[int]]:
    """The cards that fit, which is nearly always all, and the columns that each one gets."""
    cards = list(fan.cards)
    if not cards:
        return [], []
    even = min(size.width + 1, (width - size.width) // max(1, len(cards) - 1))
    while True:
        # Only a ten needs a third column.
        steps = [max(even, len(card_name(card))) for card in cards[:-1]] + [size.width]
        if sum(steps) <= width or len(cards) == 1:
            if fan.cursor in cards and steps[at := cards.index(fan.cursor)] < size.width:
                steps[at] = max(steps[at], min(size.width, steps[at] + width - sum(steps)))
            return cards, steps
        near_start = fan.cursor not in cards or cards.index(fan.cursor) < len(cards) // 2
        cards.pop(-1 if near_start else 0)


def draw_hidden_hand(canvas: Canvas, box: Box, count: int, size: Size) -> None:
    count = min(count, (box.width - size.width) // 2 + 1)
    x = box.middle(2 * (count - 1) + size.width, 1).x
    for index in range(count):
        draw_back(canvas, size.at(x + 2 * index, box.y + 1))


def stock_width(size: Size) -> int:
    return size.width + 6


def draw_stock(canvas: Canvas, box: Box, piles: Piles, size: Size) -> None:
    """The turned card lies crosswise, and sticks out from under the rest."""
    pile = size.at(box.x, box.y)
    crosswise = Box(box.x + 1, box.y + (size.height - 2) // 2, stock_width(size) - 1, 3)
    if piles.turned is None:
        _draw_trump_sign(canvas, box.x + 1, crosswise.y, piles.trump)
        return
    if size.height >= LARGE.height:
        crosswise = crosswise.inset(0, -1)
    draw_blank(canvas, crosswise, is_trump=True)
    name = crosswise.inset(2).row(crosswise.height // 2)
    canvas.flush_right(name, card_name(piles.turned), ink(piles.trump))
    if piles.stock > 1:
        draw_back(canvas, pile)
    canvas.put(box.x, pile.bottom, tr(Text("stock {count}", count=piles.stock)), "strong")


def _draw_trump_sign(canvas: Canvas, x: int, y: int, trump: Suit) -> None:
    sign = TRUMP_SIGN.at(x, y)
    draw_blank(canvas, sign, is_trump=True)
    canvas.centre(sign.row(1), suit_mark(trump), ink(trump))
    canvas.centre(sign.inset(-1)._replace(y=sign.bottom), tr(Text("trumps")), "faint")


def draw_slim_stock(canvas: Canvas, box: Box, piles: Piles) -> None:
    """Only the trump and the count, when a long bout needs the room."""
    sign = TRUMP_SIGN.at(box.x, box.y + 1)
    draw_blank(canvas, sign, is_trump=True)
    name = suit_mark(piles.trump) if piles.turned is None else card_name(piles.turned)
    canvas.centre(sign.row(1), name, ink(piles.trump))
    if piles.stock:
        canvas.line(Box(sign.x, sign.bottom, 5), [("░", "back"), (f" {piles.stock}", "strong")])


def draw_discard(canvas: Canvas, box: Box, count: int, size: Size) -> None:
    if count:
        draw_back(canvas, size.at(box.right - size.width - 1, box.y))
        draw_back(canvas, size.at(box.right - size.width, box.y))
        label = tr(Text("discard {count}", count=count))
        canvas.flush_right(Box(box.right - 14, box.y + size.height, 14), label, "faint")
