"""Draws the card table."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from p2p_durak.rules import Card
from p2p_durak.ui.present.offers import Line
from p2p_durak.ui.present.scenes import Banner, GameScene, Piles, Scene
from p2p_durak.ui.screen.game import cards
from p2p_durak.ui.screen.game.bout import draw_bout, spread
from p2p_durak.ui.screen.game.bubbles import Bubble, covered_by, draw_bubbles
from p2p_durak.ui.screen.game.cards import Fan
from p2p_durak.ui.screen.game.ending import draw_ending, draw_list
from p2p_durak.ui.screen.game.layout import Layout, lay_out
from p2p_durak.ui.screen.game.seats import PLATE_HEIGHT, draw_plate
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, cells, wrap
from p2p_durak.ui.screen.kit.chrome import draw_banner, draw_buttons, draw_text, draw_title
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.log import draw_log
from p2p_durak.ui.screen.proposal import draw_proposal
from p2p_durak.ui.text.i18n import card_names, labelled

_PLATE_WIDTH = 16
_BAR = 8  # cells of a countdown


class Controls(NamedTuple):
    """The hand and the buttons, with the cursor on one or the other."""

    fan: Fan
    buttons: Sequence[Action]
    focus: int | None


def draw_table(canvas: Canvas, box: Box, scene: Scene, game: GameScene, controls: Controls) -> None:
    box = draw_title(canvas, box, scene.place.title, "✓" if game.is_checked else "")
    # A plate has no room for a hand, so the bots' hands go under the table, where a coach would.
    hands = (
        labelled(seat.name, card_names(seat.open_hand)) for seat in game.seats if seat.open_hand
    )
    below = [Line(game.coach, "accent")] if game.coach else list(map(Line, hands))
    rows = sum(len(wrap(line.text, box.width - 2)) for line in below)
    where = lay_out(box, len(game.seats) - 1, max(2, rows) if below else 0)
    canvas.fill(where.felt, "felt")
    bubbles = []
    for seat, plate, room in zip(game.seats[1:], where.plates, where.speech, strict=True):
        draw_plate(canvas, plate, seat)
        if seat.speech:
            bubbles.append(Bubble(seat.name, seat.speech, plate, room))
    if game.ending:
        draw_ending(canvas, where.middle, game.ending)
    elif game.piles:
        _draw_play(canvas, where, game, game.piles, covered_by(bubbles))
    elif game.claim:
        _draw_claim(canvas, where.middle, game.claim, where.size)
    elif game.shuffles:
        _draw_shuffles(canvas, where.middle, game.shuffles)
    draw_bubbles(canvas, bubbles)
    _draw_near_seat(canvas, where, game, controls)
    headline, notice = _headline(game.banner), scene.notice
    if game.proposal:
        told = sum(
            len(wrap(line[0], where.banner.width - 2)) for line in (headline, notice) if line
        )
        room = where.felt._replace(height=where.banner.bottom - told - where.felt.y)
        draw_proposal(canvas, room, game.proposal)
    draw_banner(canvas, where.banner, headline, notice)
    if below:
        draw_text(canvas, where.log, below)
    else:
        draw_log(canvas, where.log, game.log)


def _headline(banner: Banner) -> Line:
    text, tone = banner.line
    if banner.left is not None:
        full = ceil(_BAR * banner.left)
        text += f" {'═' * full}{'·' * (_BAR - full)}"
    return Line(f"► {text} ◄" if tone == "call" else text, tone)


def _draw_play(
    canvas: Canvas, where: Layout, game: GameScene, piles: Piles, covered: Sequence[Box]
) -> None:
    way = spread(len(game.bout), where.bout, where.size)
    if way.room.x < where.bout.wide.x:
        cards.draw_slim_stock(canvas, where.piles, piles)
    else:
        cards.draw_stock(canvas, where.piles, piles, where.pile_size)
    if way.room.right < where.piles.right:
        cards.draw_discard(canvas, where.piles, piles.discards, where.pile_size)
    near = game.seats[0] if game.hand is not None else None
    names = {
        laid.attack: (seat.name, "accent" if seat is near else "")
        for laid in game.bout
        for seat in game.seats
        if seat.seat == laid.thrower and len(game.seats) > 2  # between two there is no doubt
    }
    draw_bout(canvas, way, game.bout, piles.trump, names, covered)


def _draw_near_seat(canvas: Canvas, where: Layout, game: GameScene, controls: Controls) -> None:
    seat, hand, buttons, size = game.seats[0], where.hand, where.buttons, where.size
    held, side = len(controls.fan.cards), _PLATE_WIDTH + 2
    if cards.hand_fits(held, hand.width - side) and hand.width >= 64:
        plate = Box(hand.x, hand.y + size.height - 3, _PLATE_WIDTH, PLATE_HEIGHT)
        speech = Box(plate.x, plate.bottom, side, 2)
        # The hand stays under the middle of the table for as long as it has the room.
        wanted = held * (size.width + 1) - 1
        right = max(0, min(side, hand.width - side - wanted))
        hand = Box(hand.x + side, hand.y, hand.width - side - right, hand.height)
    else:
        plate = Box(hand.x, buttons.y, side)
        speech = Box(hand.x, where.banner.y - 1, hand.width)
        buttons = Box(plate.right, buttons.y, hand.width - _PLATE_WIDTH - 1)
    draw_plate(canvas, plate, seat)
    if seat.speech:
        draw_bubbles(canvas, [Bubble(seat.name, seat.speech, plate, speech)])
    if game.piles and game.hand is None:
        cards.draw_hidden_hand(canvas, hand, seat.cards, size)
    elif game.piles:
        cards.draw_hand(canvas, hand, controls.fan, game.piles.trump, size)
    draw_buttons(canvas, buttons, controls.buttons, controls.focus)
    canvas.buttons = buttons


def _draw_claim(canvas: Canvas, box: Box, claim: Sequence[Card], size: cards.Size) -> None:
    above_notice = box._replace(height=max(size.height, box.height - 2))
    row = above_notice.middle(len(claim) * (size.width + 1) - 1, size.height)
    for index, card in enumerate(claim):
        cards.draw_card(canvas, size.at(row.x + index * (size.width + 1), row.y), card, None)


def _draw_shuffles(canvas: Canvas, box: Box, shuffles: Sequence[tuple[str, Line]]) -> None:
    """Each row is padded, so that the list holds still as they change."""
    width = max(28, *(cells(line.text) for _, line in shuffles))
    draw_list(canvas, box, [(name, (text.ljust(width), tone)) for name, (text, tone) in shuffles])
