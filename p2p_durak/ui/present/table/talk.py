"""Chat and the door of a private table, and the lines that only plain text prints."""

from collections.abc import Callable, Sequence
from functools import partial

from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.phrases import PHRASES
from p2p_durak.table.api.views import GameView, Person, TableView
from p2p_durak.ui.input.typed import MAX_LINE
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Field, Kind, Offer, Sheet, closing, offer
from p2p_durak.ui.present.table.part import Send
from p2p_durak.ui.text import evening
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.words import Text


def offers(context: Context, view: TableView, send: Send) -> list[Offer]:
    def say(text: str) -> None:
        if text:
            send(commands.SayText(text))

    phrases = Text("Say a ready-made phrase")
    rows = tuple(
        offer(f"phrase {number}", phrase, partial(send, commands.SayPhrase(number)))
        for number, phrase in enumerate(PHRASES)
    )
    sheet = Sheet("phrases", tr(phrases), rows=rows)
    door = partial(context.stack.open, partial(_door, view.knocking, send))
    return [
        *([offer("door", Text("door"), door, Kind.ANSWER)] if view.knocking else []),
        offer("say", Text("Chat"), say, field=Field(is_inline=True)),
        offer("phrases", phrases, partial(context.stack.open, lambda: sheet)),
    ]


def typed_move(read: Callable[[str], None]) -> Offer:
    return offer("type", Text("Type a move"), read, field=Field("", MAX_LINE, is_inline=True))


def _door(knocking: Sequence[Person], send: Send) -> Sheet:
    """The rows stay as they were, so that a new knock cannot slip under the cursor."""
    rows = [closing(Text("Not now"), "back")]
    for person in knocking:
        for id, label, welcome in (
            ("admit", Text("Let in: {name}", name=person.name), True),
            ("refuse", Text("Turn away: {name}", name=person.name), False),
        ):
            answer = partial(send, commands.AnswerKnock(person.key, welcome))
            note = evening.introduction(person)
            rows.append(offer(f"{id} {person.key.hex()}", label, answer, note=note))
    return Sheet("door", tr(Text("At the door")), rows=tuple(rows))


def greeting(view: TableView, terms: str, addresses: Sequence[str]) -> list[Text]:
    lines = [Text("Table {name}. Rules: {rules}.", name=view.terms.name, rules=terms)]
    if addresses:
        where = ", ".join(addresses)
        lines.append(Text("Others can also join by address: {addresses}", addresses=where))
    return lines


def score(view: TableView, game: GameView) -> list[str]:
    lines = []
    for person in game.players:
        line = plural(
            "{name}: durak in {lost} of {n} game.",
            "{name}: durak in {lost} of {n} games.",
            person.played,
            name=person.name,
            lost=person.duraks,
        )
        if person.walked_out:
            line += " " + tr(Text("By walking out: {count}.", count=person.walked_out))
        lines.append(line)
    return lines + evening.counted_from(view)


def habits(before: Habits, now: Habits) -> list[Text]:
    """What to say of the six swap and the redeal: the one that has changed, or else both."""
    swap = Text("You will swap the six.") if now.swap else Text("You will keep the six.")
    redeal = (
        Text("With five of a suit you will claim a new deal, where the rules allow it.")
        if now.redeal
        else Text("You will keep five of a suit.")
    )
    if now == before:
        return [swap, redeal]
    return [redeal if now.swap == before.swap else swap]
