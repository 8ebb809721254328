"""What there is to read at a table: the rules, the players, the log, and what has been proved."""

from collections.abc import Callable, Sequence
from functools import partial

from p2p_durak.table.api.views import GameView, Person, TableView, fingerprint
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Line, Offer, Sheet, offer, reading, spaced
from p2p_durak.ui.text import evening, proposals
from p2p_durak.ui.text.explain import brief, explain
from p2p_durak.ui.text.i18n import listed, plural, tr
from p2p_durak.ui.text.labels import address_line, bot_tag, losses, score
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import Text

_BLANK = Line("")
PROOFS = Text("What has been proved")


def offers(
    context: Context,
    view: Callable[[], TableView],
    log: Callable[[], Sequence[Line]],
    addresses: Sequence[str],
) -> list[Offer]:
    """Each sheet follows the table for as long as it is open."""
    return [
        to_read(context, "rules", Text("Rules"), lambda: rules(view())),
        to_read(context, "players", Text("Players and score"), lambda: _players(view(), addresses)),
        to_read(context, "log", Text("Moves and chat"), log),
        to_read(context, "proofs", PROOFS, lambda: proved(view().game)),
    ]


def to_read(context: Context, id: str, title: Text, lines: Callable[[], Sequence[Line]]) -> Offer:
    def sheet() -> Sheet:
        return reading(id, title, lines(), from_end=id == "log")

    return offer(id, title, partial(context.stack.open, sheet))


def rules(view: TableView) -> list[Line]:
    """The rules in force, or else those that are proposed, under all that would change."""
    now, terms = view.terms, view.next_terms
    lines = [Line(brief(terms.options), "accent"), *spaced(explain(terms.options))]
    if terms == now:
        return lines
    changes = [Line(line, "strong") for line in proposals.changes(now, terms)]
    return [Line(proposals.heading(view, terms), "accent"), *changes, _BLANK, *lines]


def _players(view: TableView, addresses: Sequence[str]) -> list[Line]:
    advice = Text(
        "Anyone can take any name. To be sure who is who, have them read out their "
        "fingerprint: it is the same on every screen."
    )
    lines = [line for person in view.people for line in _about(person)]
    lines += [Line(line, "faint") for line in evening.counted_from(view)]
    for heading, people in (
        (Text("Waiting for a seat"), view.queue),
        (Text("At the door"), view.knocking),
    ):
        if people:
            lines += [_BLANK, Line(tr(heading), "accent")]
            lines += [Line(evening.introduction(person)) for person in people]
    where = [_BLANK, Line(address_line(addresses), "faint")] if addresses else []
    return [*lines, _BLANK, Line(tr(advice), "faint"), *where]


def _about(person: Person) -> list[Line]:
    notes = [score(person) if person.me else losses(person), *evening.cautions(person)]
    if person.me:
        notes.append(tr(Text("you")))
    if person.level:
        notes += [bot_tag(person), level_name(person.level)]
    if not person.present:
        notes.append(tr(Text("offline")))
    return [Line(person.name, "strong"), Line(f"  {fingerprint(person.key)}  {' · '.join(notes)}")]


def proved(game: GameView | None) -> list[Line]:
    so_far: list[Line] = []
    if game and game.proofs:
        count = plural(
            "This computer has checked {n} proof in this game.",
            "This computer has checked {n} proofs in this game.",
            game.proofs,
        )
        names = listed(game.players[seat].name for seat in game.shuffled)
        shuffles = tr(Text("Shuffles checked: {names}.", names=names))
        so_far = [Line("✓ " + count, "good"), Line("✓ " + shuffles, "good"), _BLANK]
    paragraphs = [
        Text(
            "Nobody knows the order of the deck. Every player shuffled it and put their own lock "
            "on each card, and proved that no card was added, lost or changed."
        ),
        Text(
            "Only you can read your hand. When you draw, the others take their locks off, "
            "and yours stays on. All of them together could not open it."
        ),
        Text(
            "Every card played or shown comes with a proof that its player holds it. Every move "
            "is signed and checked against the rules, so a false one never counts, and names its "
            "author."
        ),
        Text(
            "No proof can stop players showing each other their cards or getting a program's "
            "advice, or a bot's owner looking at its hand. A changed program can still count "
            "cards, whatever its log shows. The proofs have not been audited."
        ),
    ]
    if game and game.options.redeal != "off":
        afresh = Text(
            "For a redeal the whole deck is shuffled again, under new locks, so the five cards "
            "that were shown tell nothing of the next hand."
        )
        paragraphs.insert(-1, afresh)
    return [*so_far, *spaced([tr(paragraph) for paragraph in paragraphs])]
