"""Wording for the evening: who is who, who is next, and what going costs."""

from collections.abc import Iterable
from typing import assert_never

from p2p_durak.table.api.views import GameView, Parting, Person, TableView, fingerprint
from p2p_durak.ui.text.i18n import listed, plural, tr
from p2p_durak.words import Text

CATCHING_UP = Text("Waiting to hear from the others…")


def names(people: Iterable[Person]) -> str:
    return listed(person.name for person in people)


def cautions(person: Person, with_key: bool = True) -> list[str]:
    """What to know of someone before playing with them."""
    if person.me or person.level:
        return []
    count = max(person.walk_outs_ever, person.walked_out)
    notes = [plural("{n} walk-out", "{n} walk-outs", count)] if count else []
    return [*notes, tr(Text("new key"))] if person.new_key and with_key else notes


def introduction(person: Person) -> str:
    return f"{person.name} ({', '.join([fingerprint(person.key), *cautions(person)])})"


def counted_from(view: TableView) -> list[str]:
    if view.counted_from <= 1:
        return []
    return [tr(Text("The score counts from game {number}.", number=view.counted_from))]


def is_outside(view: TableView) -> bool:
    """Whether this player has yet to be let in, and so knows nothing of who is there."""
    return view.terms.private and view.game is None and not view.people


def queue(view: TableView) -> list[str]:
    if is_outside(view):
        keys = (fingerprint(person.key) for person in view.queue if person.me)
        return [tr(Text("They see your fingerprint: {key}.", key=key)) for key in keys]
    return [tr(Text("Waiting for a seat: {names}.", names=names(view.queue)))] if view.queue else []


def has_next_seat(view: TableView) -> bool:
    """Whether this player is waiting a game out, and there is room for all who are."""
    room = 0 if view.lobby else view.terms.capacity - len(view.people)
    return any(person.me for person in view.queue) and len(view.queue) <= room


def cost_of_leaving(game: GameView, trust: bool = False) -> Text:
    match game.parting:
        case Parting.FREE:
            return Text("The game no longer needs you, so leaving costs you nothing.")
        case Parting.GIVES_UP:
            return Text(
                "You have waited long enough: leaving abandons this game, and costs you nothing."
            )
        case _ if not game.is_at_stake:
            return Text(
                "You are out, but the game still needs this computer. "
                "If you leave now, any bot of yours gives up its hand."
            )
        case Parting.HANDS_OVER:
            return Text(
                "If you leave now, your partner plays your hand, or else your team resigns."
            )
        case Parting.MAY_TRUST if trust:
            return Text(
                "Your hand will go to a bot on an opponent's computer, "
                "whose owner could look at it."
            )
        case Parting.MAY_TRUST:
            return Text(
                "Your partner is a bot on an opponent's computer. It can play your hand, "
                "but its owner could look at it. Otherwise your team resigns."
            )
        case Parting.RESIGNS:
            return Text("If you leave now, you resign and are the durak.")
        case _:
            assert_never(game.parting)
