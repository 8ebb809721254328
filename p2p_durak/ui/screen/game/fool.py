"""The durak at the end of a game: the portrait, the excuse, and the cards that are left."""

from collections.abc import Sequence
from functools import partial

from p2p_durak.rules import Card, Suit
from p2p_durak.ui.present.scenes import LeftOver
from p2p_durak.ui.screen.game.blocks import Block, beside
from p2p_durak.ui.screen.game.cards import Size, draw_back, draw_card
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, cells
from p2p_durak.ui.text.i18n import card_name, plural, rank_name, suit_mark

_SMALL_CAP = ("o", "/ \\", "/ * \\", "/_____\\")
_SMALL_FACE = ("( o_O )",)
_FACE = ("(| o   O |)", "|   ^   |", "\\ ~~~ /")
_TALLEST = 6  # rows of the large cap between its tip and its brim
_CORNER = 3  # columns that show a card's edge, rank and suit


def portrait(running: int, epaulettes: Sequence[Card], *, large: bool) -> Block:
    """The large cap grows with each game in a row that it is worn."""
    cap, face = list(_SMALL_CAP), _FACE if large else _SMALL_FACE
    if large:
        rows = min(_TALLEST, 2 + max(1, running))
        insides = [(" *" * row + " ") if row % 2 else " " * (2 * row + 1) for row in range(rows)]
        cap = ["o", *(f"/{inside}\\" for inside in insides), f"({'_' * (2 * rows + 1)})"]
    lines = [*((line, "accent") for line in cap), *((line, "strong") for line in face)]

    def draw(canvas: Canvas, box: Box) -> None:
        for index, (line, style) in enumerate(lines):
            canvas.centre(box.row(index), line, style)

    head = Block(max(len(line) for line, _ in lines), len(lines), draw)
    left, right = _shoulder(epaulettes[::2]), _shoulder(epaulettes[1::2])
    return beside([left, head, right], 0, at_foot=True)


def _shoulder(cards: Sequence[Card]) -> Block | None:
    rows = [(card_name(card), "card", f"ink.{card.suit.name.lower()}") for card in cards]
    return Block(cells(rows[0][0]) + 2, len(rows), partial(_draw_rows, rows)) if rows else None


def speech(text: str, *, framed: bool) -> Block:
    """To go at the right of the portrait, which its tail points to."""

    def draw(canvas: Canvas, box: Box) -> None:
        bubble = Box(box.x + 1, box.y, box.width - 1, box.height)
        canvas.fill(bubble, "card" if framed else "plate,accent")
        if framed:
            canvas.frame(bubble, "edge")
        canvas.centre(bubble.row(box.height // 2), text)
        canvas.put(box.x, box.y + box.height // 2, "◄", "strong")

    return Block(cells(text) + (5 if framed else 3), 3 if framed else 1, draw)


def spread(left: LeftOver, size: Size, room: int) -> Block:
    """The cards side by side, as close as `room` needs. Wider than that if they can't be read."""
    count = len(left.cards) + left.hidden
    step = max(_CORNER, min(size.width + 1, (room - size.width) // max(1, count - 1)))

    def draw(canvas: Canvas, box: Box) -> None:
        for index, card in enumerate([*[None] * left.hidden, *left.cards]):
            place = size.at(box.x + index * step, box.y)
            if card is None:
                draw_back(canvas, place)
            else:
                draw_card(
                    canvas, place, card, left.trump, showing=step if index < count - 1 else None
                )

    return Block(step * (count - 1) + size.width, size.height, draw)


def by_suit(left: LeftOver) -> Block:
    """A row for each suit, for a hand that is too large to spread."""
    rows: list[tuple[str, str, str]] = []
    for suit in sorted(Suit, key=lambda suit: suit == left.trump):
        if ranks := [rank_name(card.rank) for card in left.cards if card.suit == suit]:
            ground = "card,card.trump" if suit == left.trump else "card"
            rows.append((" ".join([suit_mark(suit), *ranks]), ground, f"ink.{suit.name.lower()}"))
    if left.hidden:
        rows.append((plural("{n} unseen", "{n} unseen", left.hidden), "back", ""))
    return Block(max(cells(text) for text, _, _ in rows) + 2, len(rows), partial(_draw_rows, rows))


def _draw_rows(rows: list[tuple[str, str, str]], canvas: Canvas, box: Box) -> None:
    for index, (text, ground, ink) in enumerate(rows):
        canvas.fill(box.row(index), ground)
        canvas.put(box.x + 1, box.y + index, text, ink)
