"""The public part of a game's scene, which is the same in play and in a replay."""

from collections.abc import Mapping

from p2p_durak.rules import Phase
from p2p_durak.rules.state import clockwise
from p2p_durak.table.api.views import GameView, Stage, TableView
from p2p_durak.ui.present.game.remarks import Remarks
from p2p_durak.ui.present.offers import Line, Tone
from p2p_durak.ui.present.scenes import (
    Banner,
    Ending,
    GameScene,
    Laid,
    LeftOver,
    Piles,
    Placing,
    SeatScene,
)
from p2p_durak.ui.text import evening
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.ui.text.labels import bot_tag, score, team_letter
from p2p_durak.ui.text.playing_on import is_over
from p2p_durak.ui.text.results import ending
from p2p_durak.words import Text

# A refill or a swap passes round the table in a blink, and asks nothing of anyone.
_UNASKED = (Stage.DEAL, Stage.CLAIM, Stage.CALL, Stage.SWAP, Stage.RESTOCK)


def picture(
    view: TableView,
    game: GameView,
    near: int,
    remarks: Remarks,
    banner: Banner,
    speech: Mapping[int, str],
) -> GameScene:
    state = game.state
    seats = (_seat(game, s, remarks, speech.get(s, "")) for s in clockwise(near, len(game.players)))
    discards = len(state.discard) + state.unseen_discards if state else 0
    table = state.bout.table if state else ()
    is_shuffling = not (state or remarks.claim or game.outcome) and game.stage is not Stage.CHOOSE
    return GameScene(
        tuple(seats),
        banner,
        piles=Piles(state.trump, state.turned, len(state.stock), discards) if state else None,
        bout=tuple(Laid(*pair, remarks.throwers.get(pair.attack)) for pair in table),
        shuffles=_shuffles(game) if is_shuffling else (),
        claim=remarks.claim.cards if remarks.claim else (),
        ending=_ending(view, game) if is_over(game) else None,
        deal=(game.id, game.continuations) if game.stage is not Stage.RESTOCK else None,
        is_checked=game.proofs > 0,
    )


def _seat(game: GameView, seat: int, remarks: Remarks, speech: str) -> SeatScene:
    person, seats = game.players[seat], len(game.players)
    role = _role(game, seat)
    if seat in remarks.words and not person.resigned:
        role = Line(remarks.words[seat], "strong" if role.tone in ("", "faint") else role.tone)
    return SeatScene(
        seat,
        person.name,
        game.state.hands[seat].size if game.state else 0,
        role,
        _standing(game, seat),
        team_letter(game.options, seat, seats),
        is_friend=game.seat in game.options.side_of(seat, seats),
        is_due=seat == game.due and game.stage not in _UNASKED,
        defends=game.state is not None and seat == game.state.bout.defender,
        is_present=person.present,
        has_cap=seat in game.cap,
        speech=speech,
        shown=remarks.shown.get(seat),
    )


def _said(text: Text, tone: Tone = "") -> Line:
    return Line(tr(text), tone)


def _role(game: GameView, seat: int) -> Line:
    person, state, outcome = game.players[seat], game.state, game.outcome
    if outcome and game.question:
        if seat in game.question.gone:
            return _said(Text("resigned") if person.resigned else Text("has left"), "bad")
        outcome = None  # it may not be the result
    if outcome and seat in outcome.walked_out and (person.gone or not person.resigned):
        return _said(Text("walked out"), "bad")
    if person.gone and person.played_by is None and not (outcome and seat in outcome.durak):
        return _said(Text("has left"), "bad")
    if outcome and seat in (*outcome.durak, *outcome.lost):
        return _said(Text("durak"), "bad")
    if outcome and seat in game.winners:
        return _said(Text("winner"), "good")
    if state and seat in state.out:
        return _said(Text("out"), "good")
    if outcome:
        return Line("")
    if person.resigned:
        return _said(Text("resigned"), "bad")
    if state is None:
        deals = seat == game.dealer and game.stage is not Stage.CHOOSE
        return _said(Text("deals")) if deals else Line("")
    if seat == state.bout.defender:
        return _said(Text("takes") if state.bout.taken else Text("defends"), "defence")
    if seat in game.done:
        return _said(Text("no more") if state.bout.taken else Text("done"), "strong")
    if seat == state.bout.attacker:
        return _said(Text("attacks"), "attack")
    if seat in state.bout.helpers and state.phase is not Phase.OVER:
        return _said(Text("may throw in"), "faint")
    return Line("")


def _standing(game: GameView, seat: int) -> Line:
    person = game.players[seat]
    if person.played_by is not None:
        return Line("→ " + game.players[person.played_by].name, "accent")
    if not person.present:
        return _said(Text("offline"), "bad")
    if seat == game.seat:
        return _said(Text("you"), "faint")
    if person.level:
        return Line(bot_tag(person), "faint")
    if game.seat in game.options.side_of(seat, len(game.players)):
        return _said(Text("partner"), "good")
    return Line("")


def _shuffles(game: GameView) -> tuple[tuple[str, Line], ...]:
    def progress(seat: int) -> Line:
        if seat in game.shuffled:
            return Line("✓ " + tr(Text("shuffled, proof checked")), "good")
        if seat == game.due and game.stage is Stage.SHUFFLE:
            return Line("► " + tr(Text("shuffling and proving…")), "accent")
        return Line("·", "faint")

    return tuple((person.name, progress(seat)) for seat, person in enumerate(game.players))


def _ending(view: TableView, game: GameView) -> Ending:
    left, excuse, running = ending.left_over(game), ending.excuse(game), ending.running(game)
    worn = game.epaulettes.cards if game.epaulettes else ()
    taunts = [tr(Text("Epaulettes!"))] if worn else []
    if running > 1:
        taunts.append(plural("{n} game running!", "{n} games running!", running))
    return Ending(
        order=_order(game),
        order_title=tr(Text("Order of going out")) if game.outcome and game.outcome.out else "",
        has_durak=bool(game.outcome and game.outcome.durak),
        left=left and LeftOver(ending.caption(left, game), left.cards, left.hidden, left.trump),
        excuse=tr(excuse) if excuse else "",
        running=running,
        epaulettes=worn,
        taunts=tuple(taunts),
        footnotes=tuple(evening.counted_from(view)),
    )


def _order(game: GameView) -> tuple[Placing, ...]:
    """Those who went out, by place, then any who never did, and last the duraks."""
    outcome = game.outcome
    out, losers = (outcome.out, (*outcome.durak, *outcome.lost)) if outcome else ((), ())
    rest = sorted(set(range(len(game.players))) - set(out), key=lambda seat: (seat in losers, seat))

    def placing(place: int, seat: int) -> Placing:
        person = game.players[seat]
        tone: Tone = "bad" if seat in losers else "good" if seat in game.winners else ""
        tally = score(person) if person.played else ""
        return Placing(
            place if seat in out else None, Line(person.name, tone), tally, seat in losers
        )

    return tuple(placing(*both) for both in enumerate((*out, *rest), 1))
