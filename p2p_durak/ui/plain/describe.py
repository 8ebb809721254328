"""The table in sentences: what the full screen would draw."""

import math
import time
from collections.abc import Sequence
from typing import assert_never

from p2p_durak.rules import Phase, State, View
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import (
    Delay,
    GameView,
    Listing,
    LobbyView,
    Person,
    Question,
    Stage,
    TableView,
    Terms,
    fingerprint,
)
from p2p_durak.ui.input.typed import PLAY_ON_OR_NOT
from p2p_durak.ui.plain import numbers
from p2p_durak.ui.text import evening, playing_on, proposals, teams
from p2p_durak.ui.text.explain import brief
from p2p_durak.ui.text.i18n import card_name, card_names, labelled, listed, plural, tr
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import Text

# What a player types to look around, at a real table and in a lesson.
LOOKING = {
    "help": "? aide помощь справка",
    "hand": "cards main рука карты",
    "table": "look стол",
    "rules": "règles правила",
    "hint": "conseil совет подсказка",
}


def terms(terms: Terms) -> str:
    line = tr(Text("Table {name}. Rules: {rules}.", name=terms.name, rules=brief(terms.options)))
    if terms.clock:
        line += " " + plural("{n} second a move.", "{n} seconds a move.", terms.clock)
    if terms.private:
        line += " " + tr(Text("Private: newcomers must be let in."))
    return line


def listing(table: Listing) -> str:
    if table.terms.private:  # its advert names nobody
        return terms(table.terms)
    names = listed(table.players)
    if table.playing:
        seats = Text("Playing now: {names}.", names=names)
    else:
        seats = Text(
            "Seats taken: {taken} of {all} ({names}).",
            taken=len(table.players),
            all=table.terms.capacity,
            names=names,
        )
    return f"{terms(table.terms)} {tr(seats)}"


def hand(own: View) -> str:
    trump = own.state.trump
    plain = sorted((card for card in own.hand if card.suit != trump), key=lambda c: (c.suit, c))
    trumps = [card for card in own.hand if card.suit == trump]
    if not own.hand:
        return tr(Text("You have no cards."))
    parts = [Text("Your hand: {cards}.", cards=card_names(plain))] if plain else []
    parts += [Text("Your trumps: {cards}.", cards=card_names(trumps))] if trumps else []
    return " ".join(map(tr, parts))


def hands(game: GameView) -> list[str]:
    """One line for each seat that is played from here."""
    if playing_on.sits_out(game):
        return [tr(Text("The others are finishing this game. You are watching."))]
    return [_whose(game, seat) + hand(own) for seat, own in game.views.items()]


def stock(state: State) -> str:
    if state.turned is None:
        return tr(Text("Trumps: {suit}. The stock is gone.", suit=state.trump))
    return plural(
        "Trumps: {suit}. {n} card in the stock, ending with {card}.",
        "Trumps: {suit}. {n} cards in the stock, ending with {card}.",
        len(state.stock),
        suit=state.trump,
        card=state.turned,
    )


def bout(state: State) -> str:
    pairs = [
        tr(Text("{attack} beaten by {card}", attack=attack, card=card))
        if card
        else card_name(attack)
        for attack, card in state.bout.table
    ]
    return tr(Text("On the table: {cards}.", cards="; ".join(pairs) or Text("nothing")))


def table(view: TableView) -> list[str]:
    """Everything public about the game, or else the lobby."""
    game = view.game
    if game is None or (view.lobby and not game.question):
        lines = [*lobby(view.lobby), teams.in_next_game(view)] if view.lobby else []
        return [line for line in lines if line] + proposal(view)
    lines = [_person(seat, person, _roles(game, seat)) for seat, person in enumerate(game.players)]
    if game.state:
        lines += [stock(game.state), bout(game.state)]
    if game.due is not None:
        lines.append(tr(Text("To move: {name}.", name=game.players[game.due].name)))
    return lines


def lobby(lobby: LobbyView) -> list[str]:
    return [
        _person(seat, person, evening.cautions(person) + ([] if ready else [tr(Text("not ready"))]))
        for seat, person in enumerate(lobby.seats)
        for ready in [person.ready or person.level]
    ]


def proposal(view: TableView) -> list[str]:
    return [proposals.proposed(view, view.next_terms)] if view.next_terms != view.terms else []


def queue(view: TableView) -> list[str]:
    mine = [tr(Text("You have a seat in the next game."))] if evening.has_next_seat(view) else []
    return evening.queue(view) + mine


def door(view: TableView) -> list[str]:
    if not view.knocking:
        return []
    names = "; ".join(map(evening.introduction, view.knocking))
    return [tr(Text("At the door: {names}. Type admit or refuse, and the name.", names=names))]


def patience(lobby: LobbyView) -> list[str]:
    if lobby.patience_ends is None:
        return []
    return [
        plural(
            "Those who are not ready have {n} more second.",
            "Those who are not ready have {n} more seconds.",
            _seconds_until(lobby.patience_ends),
        )
    ]


def score(view: TableView, people: Sequence[Person]) -> list[str]:
    lines = []
    for person in people:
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
    """The one that has changed, or else both."""
    swap = Text("You will swap the six.") if now.swap else Text("You will keep the six.")
    redeal = (
        Text("With five of a suit you will claim a new deal, where the rules allow it.")
        if now.redeal
        else Text("You will keep five of a suit.")
    )
    if now == before:
        return [swap, redeal]
    return [redeal if now.swap == before.swap else swap]


def keys(people: Sequence[Person]) -> list[str]:
    return [labelled(person.name, fingerprint(person.key)) for person in people]


def proofs(game: GameView | None) -> list[str]:
    count = game.proofs if game else 0
    why = Text(
        "Every player shuffles and locks the deck, so nobody knows its order. Proofs show that no "
        "shuffle changed a card, that only you can read your hand, and that every card played "
        "or shown was really held."
    )
    checked = plural(
        "Your computer has checked {n} proof in this game.",
        "Your computer has checked {n} proofs in this game.",
        count,
    )
    return [tr(why), checked]


def question(view: TableView) -> list[str]:
    """What the player is being asked to do now, if anything."""
    game = view.game
    if view.lobby or game is None:
        steps = _next_steps(view, view.lobby) if view.lobby else []
        return [tr(step) for step in steps if step]
    if game.catching_up and game.own:
        return [tr(evening.CATCHING_UP)]
    if own := game.my_turn:
        return _turn(game, own)
    if lines := throws(game):
        return lines
    if game.due in game.own and game.stage is Stage.CHOOSE:
        return [tr(Text("Your team lost, and chooses who deals. Type dealer and a name."))]
    if game.due in game.own and game.stage is Stage.CUT:
        return [tr(Text("The dealer offers you the deck. Type cut yes or cut no."))]
    return []


def throws(game: GameView) -> list[str]:
    """What the player may throw in without waiting for their turn."""
    lines = []
    for seat in game.own:
        if cards := sorted({card for move in game.throws(seat) for card in move.cards}):
            line = Text("You may throw in now: {cards}.", cards=card_names(cards))
            lines.append(_whose(game, seat) + tr(line))
    return lines


def whether_to_play_on(game: GameView, question: Question, asked: bool) -> list[str]:
    """After an early end."""
    if asked:
        lines = [playing_on.offer(question, game), tr(PLAY_ON_OR_NOT)]
    else:
        lines = [tr(playing_on.deciding(question, game))]
    rest = list(map(tr, playing_on.yet_to_answer(question, game)))
    if question.ends is not None:
        left = _seconds_until(question.ends)
        rest.append(plural("Waiting {n} more second.", "Waiting {n} more seconds.", left))
    return [*lines, " ".join(rest)] if rest else lines


def waiting(game: GameView) -> list[str]:
    wait = game.waiting
    if wait is None:
        return []
    name = game.players[wait.seat].name
    match wait.why:
        case Delay.UNREACHABLE:
            why = Text("{name} can't be reached.", name=name)
        case Delay.STALLED:
            why = Text("{name} is connected, but their program does not answer.", name=name)
        case Delay.OVERTIME:
            why = Text("{name} has run out of time.", name=name)
        case Delay.IDLE:
            why = Text("{name} has not moved for {time}.", name=name, time=_time_due(game))
        case _:
            assert_never(wait.why)
    lines = [tr(why)]
    if wait.why is Delay.IDLE and game.own:
        lines.append(tr(Text("Type nudge to remind them.")))
    if wait.may_abandon and game.question and game.question.asked:
        lines.append(playing_on.offer(game.question, game))
        lines.append(tr(Text("Type play-on, or wait to keep waiting, or new-game.")))
    elif wait.may_abandon and wait.alone:
        lines.append(tr(Text("Type wait to keep waiting, or abandon to stop without the others.")))
    elif wait.may_abandon:
        lines.append(tr(Text("Type wait to keep waiting, or abandon to give this game up.")))
    elif (game.own and game.seat not in wait.stopped) or wait.alone:
        left = _seconds_until(wait.grace_ends)
        lines.append(plural("Waiting {n} more second.", "Waiting {n} more seconds.", left))
    elif math.isfinite(wait.alone_at):
        time_left = _seconds(_seconds_until(wait.alone_at))
        lines.append(tr(Text("In {time} you may stop without the others.", time=time_left)))
    return lines + votes(game)


def votes(game: GameView) -> list[str]:
    names = playing_on.names_at(game.waiting.stopped, game) if game.waiting else ""
    return [tr(Text("No longer waiting: {names}.", names=names))] if names else []


def own_delay(game: GameView) -> str:
    return tr(Text("The others have been waiting for you for {time}.", time=_time_due(game)))


def clock(game: GameView) -> list[str]:
    if game.deadline is None or not game.my_turn:
        return []
    return [plural("You have {n} second.", "You have {n} seconds.", _seconds_until(game.deadline))]


def _seconds_until(moment: float) -> int:
    return max(0, math.ceil(moment - time.monotonic()))


def _time_due(game: GameView) -> str:
    return _seconds(0 if game.due_since is None else round(time.monotonic() - game.due_since))


def _seconds(count: int) -> str:
    return plural("{n} second", "{n} seconds", count)


def _whose(game: GameView, seat: int) -> str:
    return labelled(game.players[seat].name, "") if len(game.own) > 1 else ""


def _turn(game: GameView, own: View) -> list[str]:
    state = own.state
    defender = game.players[state.bout.defender].name
    cards = _whose(game, own.seat) + hand(own)
    choices = numbers.choices(own)
    if state.phase is Phase.LEAD:
        held = _cards(state.hands[state.bout.defender].size)
        lead = Text("Your lead. {name} defends with {cards}.", name=defender, cards=held)
        return [stock(state), cards, f"{tr(lead)} {choices}."]
    if state.phase is Phase.DEFEND:
        return [bout(state), cards, tr(Text("Your defence: {choices}.", choices=choices))]
    return [bout(state), cards, tr(Text("Your turn to throw in: {choices}.", choices=choices))]


def _cards(count: int) -> str:
    return plural("{n} card", "{n} cards", count)


def _next_steps(view: TableView, lobby: LobbyView) -> list[Text | None]:
    if lobby.starting:
        return [lobby.obstacle or Text("The game is starting.")]
    if not lobby.seated:
        if not lobby.wants_seat:
            return [Text("You are watching. Type sit to play in the next game."), lobby.obstacle]
        # If a seat is free it will be given in a moment, so there is nothing to say of it.
        is_full = len(lobby.seats) >= view.next_terms.capacity
        return [Text("You are waiting for a seat.") if is_full else None, lobby.obstacle]
    if not all(person.ready for person in lobby.seats if person.me):
        if lobby.declined:
            return [Text("You are ready for the old rules. Type ready to agree to the new ones.")]
        if lobby.proposal:
            return [Text("Type ready to agree and play by these rules, or decline.")]
        if view.game is None:
            return [Text("Type ready to play, or leave.")]
        other_rules = Text("For other rules, type propose and a preset. options lists the rest.")
        return [
            other_rules if lobby.gathering else None,
            Text("Type ready to play again, or leave."),
        ]
    if lobby.obstacle:
        return [lobby.obstacle]
    if lobby.gathering:
        return [Text("Type start to begin, or bot to add a bot.")]
    return [Text("Waiting for the game to start.")]


def _roles(game: GameView, seat: int) -> list[str]:
    state, person = game.state, game.players[seat]
    roles = {
        Text("attacks"): state and seat == state.bout.attacker,
        Text("defends"): state and seat == state.bout.defender,
        Text("is done"): seat in game.done,
        Text("deals"): seat == game.dealer,
        Text("wears the cap"): seat in game.cap,
        Text("resigns"): person.resigned and not person.gone,
        Text("has left the game"): person.gone,
    }
    notes = [_cards(state.hands[seat].size)] if state else []
    notes += [tr(role) for role, held in roles.items() if held]
    if state and (shown := sorted(state.shown & state.hands[seat].known)):
        notes.append(tr(Text("holds {cards}, shown once already", cards=card_names(shown))))
    if person.played_by is not None:
        notes.append(tr(Text("played by {name}", name=game.players[person.played_by].name)))
    return notes


def _person(seat: int, person: Person, notes: list[str]) -> str:
    about = [tr(Text("you"))] if person.me else []
    if person.level:
        level = level_name(person.level)
        about.append(tr(Text("{level} bot, run by {host}", level=level, host=person.host)))
    if not person.present:
        about.append(tr(Text("away")))
    return ", ".join([f"{seat + 1}. {person.name}", *about, *notes])
