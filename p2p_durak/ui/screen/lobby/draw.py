"""Draws the lobby: who will play the next game, in which seats, and how others can join."""

from collections.abc import Sequence

from p2p_durak.table.api.views import LobbyView, Person, TableView, fingerprint
from p2p_durak.ui.screen.common.labels import (
    CAP,
    address_line,
    bot_tag,
    score,
    team_letter,
    terms_line,
)
from p2p_durak.ui.screen.common.log import draw_log
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span
from p2p_durak.ui.screen.kit.chrome import draw_banner, draw_buttons, draw_text, draw_title
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import Text


def draw_lobby(
    canvas: Canvas,
    box: Box,
    view: TableView,
    lobby: LobbyView,
    *,
    addresses: Sequence[str],
    buttons: Sequence[Action],
    focus: int | None,
    seat: int | None,
    notice: Span | None,
    log: Sequence[Span],
) -> None:
    watching = plural("{n} watching", "{n} watching", view.watchers) if view.watchers else ""
    box = draw_title(canvas, box, view.terms.name, watching)
    gap = 1 if box.height >= 19 else 0
    felt = box._replace(height=min(box.height, max(17, box.height * 2 // 3)) - 2 * (1 - gap))
    canvas.fill(felt, "felt")
    inside = felt.middle(min(96, felt.width - 2), min(felt.height, 13 + 4 * gap))
    about: list[Span] = [(terms_line(view.terms), "strong")]
    if addresses:
        about.append((address_line(addresses[:3]), ""))
    draw_text(canvas, inside._replace(y=inside.y + gap, height=3), about)
    seats = Box(inside.x, inside.y + 3 + gap, inside.width, view.terms.capacity)
    canvas.fill(seats, "plate")
    for index in range(seats.height):
        row = seats.row(index)
        if index == seat:
            canvas.fill(row, "focus")
        canvas.put(row.x, row.y, f"{'►' if index == seat else ' '}{index + 1}")
        if index < len(lobby.seats):
            _draw_seat(canvas, row, view, lobby, index, plain=index == seat)
            canvas.spot(row, index)
        else:
            canvas.put(row.x + 5, row.y, tr(Text("empty seat")), "faint")
    draw_banner(
        canvas, felt._replace(y=inside.bottom - 2 - 2 * gap, height=1), _status(view, lobby), notice
    )
    draw_buttons(canvas, inside.row(-1 - gap), buttons, focus)
    draw_log(canvas, Box(inside.x, felt.bottom, inside.width, box.bottom - felt.bottom), log)


def _draw_seat(
    canvas: Canvas, row: Box, view: TableView, lobby: LobbyView, index: int, plain: bool
) -> None:
    person = lobby.seats[index]
    game = view.game
    losers = (
        [game.players[seat].key for seat in game.outcome.durak] if game and game.outcome else []
    )
    wide = row.width >= 74
    name = CAP + person.name if person.key in losers else person.name
    tag = "" if wide else bot_tag(person)  # when wide, it has a column of its own
    columns = [
        (2, (team_letter(view.terms.options, index, len(lobby.seats)), "accent")),
        (row.width // 5, (name, "strong")),
        (22 if wide else 0, (_who(person), "faint")),
        (row.width // 5 + (0 if wide else 4), (score(person) if person.played else tag, "")),
        (row.width, _readiness(person)),
    ]
    x = row.x + 3
    for width, (text, style) in columns:
        canvas.line(
            Box(x, row.y, min(width, row.right - x + 1) - 1), [(text, "" if plain else style)]
        )
        x += width


def _who(person: Person) -> str:
    return (
        f"{bot_tag(person)}, {level_name(person.level)}"
        if person.level
        else fingerprint(person.key)
    )


def _readiness(person: Person) -> Span:
    you = f" ({tr(Text('you'))})" if person.me else ""
    if not person.present:
        return tr(Text("offline")), "bad"
    return (
        ("✓ " + tr(Text("ready")) + you, "good")
        if person.ready
        else (tr(Text("not ready")) + you, "")
    )


def _status(view: TableView, lobby: LobbyView) -> Span:
    awaited = [person.name for person in lobby.seats if not person.ready]
    missing = view.terms.players - len(lobby.seats)
    if lobby.starting:
        return tr(Text("Starting…")), ""
    if lobby.gatherer is None:
        return tr(Text("Looking for the other players…")), ""
    if not lobby.seated:
        return tr(
            Text("Waiting for a seat…") if lobby.wants_seat else Text("You are watching.")
        ), ""
    if view.game is None and missing > 0:
        return plural("Waiting for {n} more player…", "Waiting for {n} more players…", missing), ""
    if lobby.obstacle:
        return tr(lobby.obstacle), ""
    if awaited:
        return tr(Text("Not ready yet: {names}", names=", ".join(awaited))), ""
    if lobby.gathering:
        return tr(Text("Start when everyone is here.")), "turn"
    return tr(Text("{name} will start the game.", name=lobby.seats[lobby.gatherer].name)), ""
