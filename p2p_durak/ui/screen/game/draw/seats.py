"""A plate for each player round the table: name, cards held, and part in the bout."""

from p2p_durak.rules import Card, Phase
from p2p_durak.table.api.views import GameView, Stage
from p2p_durak.ui.screen.common.labels import CAP, bot_tag, team_letter
from p2p_durak.ui.screen.game.draw.faces import ink
from p2p_durak.ui.screen.kit.canvas import HEAVY, THIN, Box, Canvas, Span, cells, clip
from p2p_durak.ui.text.i18n import card_name, tr
from p2p_durak.words import Text

PLATE_HEIGHT = 4
_UNASKED = (Stage.DEAL, Stage.CLAIM, Stage.CALL, Stage.SWAP, Stage.REDEAL)


def role(game: GameView, seat: int) -> Span:
    person, state, outcome = game.players[seat], game.state, game.outcome
    if outcome and game.question:
        if seat in game.question.gone:
            return tr(Text("resigned") if person.resigned else Text("has left")), "bad"
        outcome = None  # it may not be the result
    if outcome and seat in outcome.walked_out and (person.gone or not person.resigned):
        return tr(Text("walked out")), "bad"
    if person.gone and person.played_by is None and not (outcome and seat in outcome.durak):
        return tr(Text("has left")), "bad"
    if outcome and seat in (*outcome.durak, *outcome.lost):
        return tr(Text("durak")), "bad"
    if outcome and seat in game.winners:
        return tr(Text("winner")), "good"
    if state and seat in state.out:
        return tr(Text("out")), "good"
    if outcome:
        return "", ""
    if person.resigned:
        return tr(Text("resigned")), "bad"
    if state is None:
        deals = seat == game.dealer and game.stage is not Stage.CHOOSE
        return tr(Text("deals")) if deals else "", ""
    if seat == state.bout.defender:
        return tr(Text("takes") if state.bout.taken else Text("defends")), "defence"
    if seat in game.done:
        return tr(Text("no more") if state.bout.taken else Text("done")), "strong"
    if seat == state.bout.attacker:
        return tr(Text("attacks")), "attack"
    if seat in state.bout.helpers and state.phase is not Phase.OVER:
        return tr(Text("may throw in")), "faint"
    return "", ""


def _standing(game: GameView, seat: int) -> Span:
    person = game.players[seat]
    if person.played_by is not None:
        return "→ " + game.players[person.played_by].name, "accent"
    if not person.present:
        return tr(Text("offline")), "bad"
    if seat == game.seat:
        return tr(Text("you")), "faint"
    if person.level:
        return bot_tag(person), "faint"
    if game.seat in game.options.side_of(seat, len(game.players)):
        return tr(Text("partner")), "good"
    return "", ""


def _is_due(game: GameView, seat: int) -> bool:
    # A refill or a swap passes round the table in a blink, and asks nothing of anyone.
    return seat == game.due and game.stage not in _UNASKED


def draw_plate(
    canvas: Canvas, box: Box, game: GameView, seat: int, word: str = "", shown: Card | None = None
) -> None:
    """`word`, what the seat has just done, stands in for its role. `shown` is held face up."""
    due = _is_due(game, seat)
    team = team_letter(game.options, seat, len(game.players))
    friend = game.seat in game.options.side_of(seat, len(game.players))
    name = game.players[seat].name
    count = game.state.hands[seat].size if game.state else 0
    part, style = role(game, seat)
    if game.players[seat].resigned:
        word = ""
    doing = (word, "strong" if style in ("", "faint") else style) if word else (part, style)
    standing, standing_style = _standing(game, seat)
    face = "" if shown is None else f" {card_name(shown)} "
    face_up = face, "" if shown is None else f"card,card.trump,{ink(shown.suit)}"
    canvas.fill(box, "plate")
    if box.height < PLATE_HEIGHT:
        marks = f"{CAP if seat in game.cap else ''}{team} {count} "
        state = doing if game.players[seat].present else (standing, standing_style)
        short = clip(name, max(4, box.width - cells(marks + face) - 7))
        label = ("►" + short, "turn") if due else (short, "strong")
        canvas.line(box, [label, (" " + marks.lstrip(), ""), face_up, state])
        return
    canvas.frame(box, "accent" if due else "faint", HEAVY if due else THIN)
    name = clip(name, box.width - 4 - (3 if team else 0))
    canvas.put(box.x + 1, box.y, f" {name} ", "turn" if due else "strong")
    if team:
        canvas.put(box.right - 4, box.y, f" {team} ", "good,strong" if friend else "attack")
    inside = box.inset(2 if box.width > 16 else 1, 1)
    cap = CAP + ("" if face else tr(Text("cap"))) if seat in game.cap else ""
    room = canvas.flush_right(inside.row(0), cap, "bad") - inside.x - cells(face)
    if count:
        backs = "░" * min(count, max(1, room - 4))
        canvas.line(inside.row(0), [(backs, "back"), (f" {count}", "strong")])
        canvas.line(inside.row(0)._replace(x=inside.x + room, width=cells(face)), [face_up])
    canvas.line(inside.row(1), [doing])
    if standing:
        canvas.centre(box.row(-1), f" {clip(standing, box.width - 4)} ", standing_style)
