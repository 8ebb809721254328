"""What a player can do, and the sheets on which menus, forms and questions are described."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypeVar

from p2p_durak.rules.moves import Move
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.results.columns import Grid
from p2p_durak.words import MAX_CHAT, Text

T = TypeVar("T")

# Seconds. Nobody reacts this fast, so a choice that comes sooner was meant for something else.
SETTLE = 0.3

# What a line is for. Each interface has its own look for these.
Tone = Literal[
    "", "faint", "strong", "accent", "good", "bad", "talk", "attack", "defence",
    "call",  # the table is waiting for this player
    "result", "alarm", "note", "quiet",  # for a banner or a notice
    "routine",  # kept in the whole log, and left out of a short one
    "break",  # an empty line before each bout
]  # fmt: skip


class Line(NamedTuple):
    text: str
    tone: Tone = ""


class Kind(StrEnum):
    """Where an offer is found. Any but a card, a play or an answer is in the menu too."""

    CARD = "card"  # a card of the hand, which stands for the plays that it can make
    PLAY = "play"  # one move with cards
    ANSWER = "answer"  # a button that answers what the table is asking
    BUTTON = "button"
    ITEM = "item"  # belongs to a seat or a table that the scene lists
    MENU = "menu"


class Field(NamedTuple):
    """A line to type."""

    text: str = ""
    limit: int = MAX_CHAT
    is_inline: bool = False  # the table stays in sight while it is typed


@dataclass(frozen=True, slots=True)
class Offer:
    """One thing that the player can do. With `choices` or a `field`, `do` takes the value."""

    id: str
    label: str
    do: Callable[..., object]
    kind: Kind = Kind.MENU
    note: str = ""
    why_not: str = ""  # it is greyed, and choosing it says this
    confirm: str = ""  # it is done only once the player has read this and said yes
    value: str = ""
    choices: tuple[str, ...] = ()
    field: Field | None = None
    group: str = ""  # a heading, above the first of the rows that share it
    is_idle: bool = False  # it has no effect just now, and its note says why
    stays: bool = False  # its sheet is not closed by choosing it
    move: Move | None = None
    stands_for: tuple[str, ...] = ()  # for a card, the ids of its plays
    # It is refused until it has been on offer, with the same `meaning`, for `settle` seconds.
    meaning: Hashable = None
    settle: float = 0.0


class Plot(NamedTuple):
    """A share that changes from game to game, for an interface that can draw one."""

    title: str
    percents: tuple[int, ...]
    marked: tuple[int, ...]  # the places of the points that `mark` names
    mark: str


@dataclass(frozen=True, slots=True)
class Sheet:
    """Something to read, rows to choose from, buttons or a line to type, in that order."""

    id: str
    title: str
    lines: tuple[Line, ...] = ()
    grids: tuple[Grid, ...] = ()
    plot: Plot | None = None
    rows: tuple[Offer, ...] = ()
    buttons: tuple[Offer, ...] = ()
    typing: Offer | None = None
    is_inline: bool = False  # the table stays in sight
    from_end: bool = False  # the last lines matter most
    on_back: Callable[[], object] | None = None

    @property
    def offers(self) -> tuple[Offer, ...]:
        return (*self.rows, *self.buttons, *filter(None, [self.typing]))


def nothing() -> None:
    """For an offer or a callback that has nothing to do."""


def worded(label: Text | str) -> str:
    return tr(label) if isinstance(label, Text) else label


def offer(
    id: str, label: Text | str, do: Callable[..., object], kind: Kind = Kind.MENU, **more: Any
) -> Offer:
    return Offer(id, worded(label), do, kind, **more)


def timely(
    id: str, label: Text | str, do: Callable[[], object], meaning: Hashable, **more: Any
) -> Offer:
    """An offer that is refused until it has had this `meaning` for a moment. See `settling.py`."""
    defaults: dict[str, Any] = {"kind": Kind.ANSWER, "settle": SETTLE}
    return offer(id, label, do, meaning=meaning, **defaults | more)


def choice(
    id: str,
    label: Text,
    values: Sequence[T],
    current: T,
    change: Callable[[T], object],
    name: Callable[[T], Text | str] = str,
    note: Text | str = "",
) -> Offer:
    """A row that is set to one of `values`."""
    return offer(
        id,
        label,
        lambda index: change(values[index]),
        value=worded(name(current)),
        choices=tuple(worded(name(value)) for value in values),
        note=worded(note),
        stays=True,
    )


def switch(
    id: str, label: Text, is_on: bool, change: Callable[[bool], object], note: Text | str = ""
) -> Offer:
    words = {False: Text("no"), True: Text("yes")}
    return choice(id, label, (False, True), is_on, change, words.__getitem__, note)


def closing(label: Text, id: str = "close") -> Offer:
    return offer(id, label, nothing)


def reading(id: str, title: Text | str, lines: Sequence[Line], **more: Any) -> Sheet:
    return Sheet(id, worded(title), tuple(lines), buttons=(closing(Text("Close")),), **more)


def confirmation(chosen: Offer, offers: Callable[[], Sequence[Offer]]) -> Sheet | None:
    """It closes if what it asks about is no longer on offer, or has come to mean something else."""
    if not any((each.id, each.meaning) == (chosen.id, chosen.meaning) for each in offers()):
        return None
    title = chosen.label[:1].upper() + chosen.label[1:]
    buttons = (closing(Text("Keep playing"), "no"), Offer("yes", title, chosen.do))
    return Sheet("confirm", title, (Line(chosen.confirm),), buttons=buttons)


def spaced(paragraphs: Sequence[str]) -> list[Line]:
    """With a blank line between each and the next."""
    return [Line(text) for paragraph in paragraphs for text in ("", paragraph)][1:]
