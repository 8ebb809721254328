"""Dialogs to read: the help, the rules, the players, and what has been proved."""

from collections.abc import Callable, Sequence

from p2p_durak.rules import Options
from p2p_durak.table.api.views import GameView, Person, TableView, fingerprint
from p2p_durak.ui.input import typed
from p2p_durak.ui.screen.common.labels import CAP, address_line, bot_tag, losses, score
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.screen.kit.dialogs import TextDialog, spaced
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text import evening, proposals
from p2p_durak.ui.text.explain import brief, explain
from p2p_durak.ui.text.i18n import listed, plural, tr
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import Text

_BLANK = ("", "")
_MARKS = (
    ("*", Text("On a card: a trump")),
    ("1 2 3", Text("Under a card: the key that plays it. A raised card can be played")),
    ("→", Text("Under a card: it can transfer the attack")),
    ("!", Text("Under a card: a trump that can transfer by being shown")),
    ("✓", Text("Under a card: marked, or waiting to be thrown in")),
    ("╔═╗", Text("The card under the cursor, and the player whose move it is")),
    ("A B C", Text("On a player's plate: the team")),
    (CAP, Text("On a player's plate: the durak's cap")),
    ("✓", Text("In the title: every proof so far has been checked")),
)


def help_action(shell: Shell) -> Action:
    return Action(
        keys.HELP, tr(Text("help")), lambda: shell.push(TextDialog(shell, Text("Help"), _help))
    )


def _help() -> list[Span]:
    return [
        (
            tr(Text("The arrows and Enter are enough to play. The other keys are shortcuts.")),
            "accent",
        ),
        *((f"{key.cap:<10}{tr(key.help)}", "") for key in keys.KEYS),
        _BLANK,
        (tr(Text("Marks on the table")), "accent"),
        *((f"{mark:<10}{tr(meaning)}", "") for mark, meaning in _MARKS),
        _BLANK,
        (tr(Text("Typed moves")), "accent"),
        *((tr(line), "") for line in typed.HELP),
    ]


def rules_dialog(shell: Shell, options: Options) -> TextDialog:
    return TextDialog(
        shell, Text("Rules"), lambda: [(brief(options), "accent"), *spaced(explain(options))]
    )


def table_rules_dialog(shell: Shell, view: Callable[[], TableView]) -> TextDialog:
    """The rules in force, or else those that are proposed, under all that would change."""

    def text() -> list[Span]:
        now, terms = view().terms, view().next_terms
        rules = [(brief(terms.options), "accent"), *spaced(explain(terms.options))]
        if terms == now:
            return rules
        changes = [(line, "strong") for line in proposals.changes(now, terms)]
        return [(proposals.heading(view(), terms), "accent"), *changes, _BLANK, *rules]

    return TextDialog(shell, Text("Rules"), text)


def players_dialog(
    shell: Shell, view: Callable[[], TableView], addresses: Sequence[str]
) -> TextDialog:
    def text() -> list[Span]:
        advice = Text(
            "Anyone can take any name. To be sure who is who, have them read out their "
            "fingerprint: it is the same on every screen."
        )
        lines = [line for person in view().people for line in _about(person)]
        lines += [(line, "faint") for line in evening.counted_from(view())]
        if queue := view().queue:
            lines += [_BLANK, (tr(Text("Waiting for a seat")), "accent")]
            lines += [(evening.introduction(person), "") for person in queue]
        where = [_BLANK, (address_line(addresses), "faint")] if addresses else []
        return [*lines, _BLANK, (tr(advice), "faint"), *where]

    return TextDialog(shell, Text("Players and score"), text)


def _about(person: Person) -> list[Span]:
    notes = [score(person) if person.me else losses(person), *evening.cautions(person)]
    if person.me:
        notes.append(tr(Text("you")))
    if person.level:
        notes += [bot_tag(person), level_name(person.level)]
    if not person.present:
        notes.append(tr(Text("offline")))
    return [(person.name, "strong"), (f"  {fingerprint(person.key)}  {' · '.join(notes)}", "")]


def proofs_dialog(shell: Shell, game: Callable[[], GameView | None]) -> TextDialog:
    return TextDialog(shell, Text("What has been proved"), lambda: _proved(game()))


def _proved(game: GameView | None) -> list[Span]:
    so_far: list[Span] = []
    if game and game.proofs:
        count = plural(
            "This computer has checked {n} proof in this game.",
            "This computer has checked {n} proofs in this game.",
            game.proofs,
        )
        names = listed(game.players[seat].name for seat in game.shuffled)
        shuffles = tr(Text("Shuffles checked: {names}.", names=names))
        so_far = [("✓ " + count, "good"), ("✓ " + shuffles, "good"), _BLANK]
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
            "advice, or a bot's owner looking at its hand. The proofs have not been audited."
        ),
    ]
    if game and game.options.redeal != "off":
        afresh = Text(
            "For a redeal the whole deck is shuffled again, under new locks, so the five cards "
            "that were shown tell nothing of the next hand."
        )
        paragraphs.insert(-1, afresh)
    return [*so_far, *spaced([tr(paragraph) for paragraph in paragraphs])]
