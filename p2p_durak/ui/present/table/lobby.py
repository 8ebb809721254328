"""The lobby's scene: who will play the next game, in which seats, and how others can join."""

from collections.abc import Sequence

from p2p_durak.table.api.views import LobbyView, Person, TableView
from p2p_durak.ui.present.offers import Line, Tone
from p2p_durak.ui.present.scenes import Banner, LobbyScene, LobbySeat
from p2p_durak.ui.present.table.between_games import proposal_of, seat_id
from p2p_durak.ui.text import evening, labels
from p2p_durak.ui.text.i18n import listed, plural, tr
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.ui.text.teams import in_next_game
from p2p_durak.words import Text


def lobby_scene(
    view: TableView, lobby: LobbyView, addresses: Sequence[str], log: tuple[Line, ...], now: float
) -> LobbyScene:
    is_outside, (status, tone) = evening.is_outside(view), _status(view, lobby)
    ends = lobby.patience_ends
    left = "" if ends is None else "  " + labels.minutes(ends - now)
    return LobbyScene(
        labels.terms_line(view.terms),
        labels.terms_line(view.terms, short=True),
        labels.address_line(labels.easiest(addresses)) if addresses and not is_outside else "",
        tuple(_seat(view, lobby, seat) for seat in range(len(lobby.seats))),
        0 if is_outside else max(view.next_terms.capacity, len(lobby.seats)),
        tuple(_footnotes(view)),
        proposal_of(view),
        Banner(Line(status + left, tone), (status, ends is None)),
        log,
    )


def _seat(view: TableView, lobby: LobbyView, seat: int) -> LobbySeat:
    person, game = lobby.seats[seat], view.game
    losers = [game.players[s].key for s in game.outcome.durak] if game and game.outcome else []
    # A key that is new stands out only among others that are known.
    knows_some = any(not (p.me or p.level or p.new_key) for p in lobby.seats)
    cautions = ", ".join(evening.cautions(person, with_key=knows_some))
    notes = Line(cautions, "bad" if person.walk_outs_ever else "accent")
    return LobbySeat(
        person.name,
        seat_id(person),
        labels.team_letter(view.next_terms.options, seat, len(lobby.seats)),
        person.key in losers,
        labels.losses(person) if person.played else "",
        Line(labels.bot_tag(person), "faint") if person.level else notes,
        level_name(person.level) if person.level else "",
        _readiness(person),
        person.me,
        person.ready,
        person.present,
    )


def _readiness(person: Person) -> Line:
    if not person.present:
        return Line(tr(Text("offline")), "bad")
    return Line(tr(Text("ready")), "good") if person.ready else Line(tr(Text("not ready")))


def _footnotes(view: TableView) -> list[Line]:
    notes = list(map(Line, evening.queue(view)))
    if line_up := in_next_game(view):
        notes.insert(0, Line(line_up, "accent"))
    if view.knocking:
        names = "; ".join(map(evening.introduction, view.knocking))
        notes.insert(0, Line(tr(Text("At the door: {names}", names=names)), "accent"))
    return notes + [Line(line, "faint") for line in evening.counted_from(view)]


def _status(view: TableView, lobby: LobbyView) -> tuple[str, Tone]:
    awaited = [person.name for person in lobby.seats if not person.ready]
    missing = view.terms.players - len(lobby.seats)
    if lobby.starting:
        return tr(lobby.obstacle or Text("Starting…")), ""
    if lobby.gatherer is None:
        return tr(lobby.obstacle or Text("Looking for the other players…")), ""
    if not lobby.seated:
        own = tr(Text("Waiting for a seat…") if lobby.wants_seat else Text("You are watching."))
        return f"{own} {tr(lobby.obstacle)}" if lobby.obstacle else own, ""
    if view.game is None and missing > 0:
        return plural("Waiting for {n} more player…", "Waiting for {n} more players…", missing), ""
    if lobby.obstacle:
        return tr(lobby.obstacle), ""
    if awaited:
        return tr(Text("Not ready yet: {names}", names=listed(awaited))), ""
    if lobby.gathering:
        return tr(Text("Start when everyone is here.")), "result"
    return tr(Text("{name} will start the game.", name=lobby.seats[lobby.gatherer].name)), ""
