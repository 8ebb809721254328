"""A plate for each player round the table: name, cards held, and part in the bout."""

from p2p_durak.ui.present.scenes import SeatScene
from p2p_durak.ui.screen.game.faces import ink
from p2p_durak.ui.screen.kit.canvas import HEAVY, THIN, Box, Canvas, cells, clip
from p2p_durak.ui.screen.kit.chrome import CAP
from p2p_durak.ui.text.i18n import card_name, tr
from p2p_durak.words import Text

PLATE_HEIGHT = 4


def draw_plate(canvas: Canvas, box: Box, seat: SeatScene) -> None:
    due, team, name, count, shown = seat.is_due, seat.team, seat.name, seat.cards, seat.shown
    doing, (standing, standing_style) = seat.role, seat.standing
    face = "" if shown is None else f" {card_name(shown)} "
    face_up = face, "" if shown is None else f"card,card.trump,{ink(shown.suit)}"
    canvas.fill(box, "plate")
    if box.height < PLATE_HEIGHT:
        marks = f"{CAP if seat.has_cap else ''}{team} {count} "
        state = doing if seat.is_present else seat.standing
        short = clip(name, max(4, box.width - cells(marks + face) - 7))
        label = ("►" + short, "turn") if due else (short, "strong")
        canvas.line(box, [label, (" " + marks.lstrip(), ""), face_up, state])
        return
    canvas.frame(box, "accent" if due else "faint", HEAVY if due else THIN)
    name = clip(name, box.width - 4 - (3 if team else 0))
    canvas.put(box.x + 1, box.y, f" {name} ", "turn" if due else "strong")
    if team:
        canvas.put(box.right - 4, box.y, f" {team} ", "good,strong" if seat.is_friend else "attack")
    inside = box.inset(2 if box.width > 16 else 1, 1)
    cap = CAP + ("" if face else tr(Text("cap"))) if seat.has_cap else ""
    room = canvas.flush_right(inside.row(0), cap, "bad") - inside.x - cells(face)
    if count:
        backs = "░" * min(count, max(1, room - 4))
        canvas.line(inside.row(0), [(backs, "back"), (f" {count}", "strong")])
        canvas.line(inside.row(0)._replace(x=inside.x + room, width=cells(face)), [face_up])
    canvas.line(inside.row(1), [doing])
    if standing:
        canvas.centre(box.row(-1), f" {clip(standing, box.width - 4)} ", standing_style)
