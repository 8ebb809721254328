"""What is printed on a card: its corners, and its pips or its figure."""

from p2p_durak.rules import Card, Suit
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.text.i18n import rank_name, suit_mark

_JACK, _QUEEN, _KING = 11, 12, 13

# By the rows between the corners, then by rank. An x is the suit's sign.
_PIPS: dict[int, dict[int, str]] = {
    3: {
        2: " x /   / x ", 3: " x / x / x ", 4: "x x/   /x x", 5: "x x/ x /x x", 6: "x x/x x/x x",
        7: "x x/xxx/x x", 8: "xxx/x x/xxx", 9: "xxx/xxx/xxx", 10: "x x/xxx/xxx/x x",
    },
    5: {
        2: " x /   /   /   / x ", 3: " x /   / x /   / x ", 4: "x x/   /   /   /x x",
        5: "x x/   / x /   /x x", 6: "x x/   /x x/   /x x", 7: "x x/ x /x x/   /x x",
        8: "x x/ x /x x/ x /x x", 9: "x x/x x/ x /x x/x x", 10: "x x/x x/x x/x x/x x",
    },
}  # fmt: skip
# By the rows that they need; 0 is for a narrowed card. The first row is a cap, a tiara or a crown.
_FIGURES: dict[int, dict[int, tuple[str, ...]]] = {
    0: {_JACK: ("▄▄/",), _QUEEN: ("oOo",), _KING: ("█▄█",)},
    1: {_JACK: (" ▄█▄/",), _QUEEN: ("o▄O▄o",), _KING: ("█▄█▄█",)},
    3: {
        _JACK: (" ▄█▄/", "(o.o)", "▄█x█▄"),
        _QUEEN: ("o▄O▄o", "{^.^}", "▄█x█▄"),
        _KING: ("█▄█▄█", "(o^o)", "▄█x█▄"),
    },
    5: {
        _JACK: ("  ▄███▄/ ", "  (o o) ▲", "   \\-/  │", " ▄██▄██▄│", " ██ x ██│"),
        _QUEEN: (" o▄O▄o ", "((^ ^))", "))\\o/((", " ▄█▄█▄ ", "██ x ██"),
        _KING: (" █▄█▄█ ", " (o o) ", " \\/^\\/ ", "▄██▄██▄", "██ x ██"),
    },
}


def ink(suit: Suit) -> str:
    return f"ink.{suit.name.lower()}"


def draw_corner(canvas: Canvas, face: Box, card: Card) -> None:
    """The rank above the suit, for a card of which only a strip is seen."""
    canvas.put(face.x, face.y, rank_name(card.rank), ink(card.suit))
    canvas.put(face.x, face.y + 1, suit_mark(card.suit), ink(card.suit))


def draw_face(canvas: Canvas, face: Box, card: Card) -> None:
    rank, sign, colour = rank_name(card.rank), suit_mark(card.suit), ink(card.suit)
    rows = face.height - 2
    if rows < 1 or face.width < 3:
        canvas.put(face.x, face.y, rank, colour)
        canvas.centre(face.row(1), sign, colour)
        return
    canvas.put(face.x, face.y, rank + sign, colour)
    picture = _picture(card.rank, rows, face.width) or [""] * (rows // 2) + ["x"]
    is_court = _JACK <= card.rank <= _KING and len(picture[0]) > 1
    for index, row in enumerate(picture):
        style = "gold" if is_court and index == 0 else colour
        canvas.centre(face.row(index + 1), row.replace("x", sign), style)
    if len(picture) <= rows:
        canvas.flush_right(face.row(-1), rank + sign if rows > 3 else rank, colour)


def _picture(rank: int, rows: int, width: int) -> list[str]:
    """Empty for an ace, and where there is no room."""
    if pips := _PIPS.get(rows, {}).get(rank):
        gap = " " if width >= 5 else ""
        return [gap.join(row) for row in pips.split("/")]
    figures = (_FIGURES[height].get(rank, ()) for height in (5, 3, 1, 0) if height <= rows)
    return next((list(each) for each in figures if each and len(each[0]) <= width), [])
