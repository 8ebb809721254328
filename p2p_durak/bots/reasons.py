"""One line on why a move is good. Each claim is checked against the view before it is made."""

import random
from collections.abc import Callable

from p2p_durak.bots.endgame import DRAW, WIN
from p2p_durak.bots.hard import Choice, guesser_for, is_forced
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import Card, Move, Verb, View
from p2p_durak.words import Text

_GUESSES = 100
_PROBABLY, _CLEARLY_MORE = 0.75, 0.2  # shares of the guesses

_Claim = Callable[[Twin, Card], bool]  # about a card, in one guess


def reason(view: View, choice: Choice) -> Text:
    move, state = choice.move, view.state
    if move.verb is Verb.SWAP:
        return Text("{card} is a higher trump than the one you give for it.", card=state.turned)
    if is_forced(view):
        return _forced(move)
    if choice.forces == WIN:
        return Text("Count the cards: from here you can force a win.")
    if choice.forces == DRAW:
        return Text("Count the cards: you can't force a win, but this holds the draw.")
    match move.verb:
        case Verb.ATTACK if state.bout.table:
            return _throw_in(view, move.cards)
        case Verb.ATTACK:
            return _lead(view, move.cards)
        case Verb.BEAT:
            return _beat(view, *move.cards)
        case Verb.TRANSFER:
            return Text("A transfer makes the next player defend instead of you.")
        case Verb.SHOW:
            return Text("Showing {card} passes the attack on, and you keep it.", card=move.cards[0])
        case Verb.TAKE:
            return _take(view)
        case Verb.STOP if _helpers_are_partners(view):
            return Text("Stopping ends the bout, so your partner keeps their cards.")
        case Verb.STOP:
            return Text("Stopping ends the bout before the helpers can shed any cards.")
        case _:
            return _pass(view)


def reason_instead(view: View, played: Move, better: Choice) -> Text:
    """Why `better` is better than the move that was played."""
    contrast = _contrast(view, played, better.move) if better.forces is None else None
    return contrast or reason(view, better)


def _contrast(view: View, played: Move, better: Move) -> Text | None:
    trump = view.state.trump
    spent = [card for card in played.played if card.suit == trump]
    if spent and all(card.suit != trump for card in better.played):
        return Text("That keeps {card}, and a trump is worth more later.", card=spent[0])
    match played.verb, better.verb:
        case Verb.TAKE, Verb.BEAT:
            return Text("Taking swells your hand, and costs you your turn to attack.")
        case Verb.BEAT, Verb.BEAT if view.state.bout.room:
            card, other = played.cards[1], better.cards[1]
            if _is_likelier(view, _invites_attack, card, other):
                return Text(
                    "{card} is more likely than {other} to invite another attack.",
                    card=card,
                    other=other,
                )
        case Verb.ATTACK, Verb.ATTACK if len(better.cards) == 1 and not view.state.bout.taken:
            card, other = better.cards[0], played.cards[0]
            if _is_likelier(view, _costs_trump_or_take, card, other):
                return Text(
                    "{card} is more likely than {other} to cost the defender a trump or a take.",
                    card=card,
                    other=other,
                )
    return None


def _guesses(view: View) -> list[Twin]:
    """By the cards that have been seen, and those that the others have not played."""
    guesser = guesser_for(view, random.Random(0))
    return [guesser.guess() for _ in range(_GUESSES)]


def _share(guesses: list[Twin], claim: _Claim, card: Card) -> float:
    return sum(claim(game, card) for game in guesses) / len(guesses)


def _is_likelier(view: View, claim: _Claim, card: Card, other: Card) -> bool:
    guesses = _guesses(view)
    return _share(guesses, claim, card) - _share(guesses, claim, other) >= _CLEARLY_MORE


def _invites_attack(game: Twin, card: Card) -> bool:
    """Whether beating with `card` lets in a card that could not be thrown in before."""
    fitting = game.house.invites[card + 1] & ~(game.by_attack | game.by_defence)
    return any(game.hands[seat] & fitting for seat in game.throwers)


def _costs_trump_or_take(game: Twin, card: Card) -> bool:
    return not game.hands[game.defender] & game.house.plain & game.house.beaters[card + 1]


def _forced(move: Move) -> Text:
    match move.verb:
        case Verb.TAKE:
            return Text("You have no card that beats the attack.")
        case Verb.PASS:
            return Text("You have no card to throw in.")
        case Verb.KEEP:
            return Text("You have no card to swap.")
        case _:
            return Text("It is your only move.")


def _cheapest(view: View, cards: list[Card]) -> Card:
    return min(cards, key=lambda card: (card.suit == view.state.trump, card))


def _played_on(card: Card) -> Text:
    return Text("{card} looks best when the game is played on from here.", card=card)


def _helpers_are_partners(view: View) -> bool:
    state = view.state
    helpers = [seat for seat in state.bout.helpers if state.hands[seat].size]
    return len(helpers) == 1 and helpers[0] in state.side(view.seat)


def _hard_to_beat(view: View, card: Card) -> Text | None:
    if (
        card.suit == view.state.trump
        or _share(_guesses(view), _costs_trump_or_take, card) < _PROBABLY
    ):
        return None
    return Text("The defender is unlikely to beat {card} without a trump.", card=card)


def _holds_rank(view: View, seat: int, card: Card) -> bool:
    return any(other.rank == card.rank for other in view.state.hands[seat].known)


def _lead(view: View, cards: tuple[Card, ...]) -> Text:
    card, trump = cards[0], view.state.trump
    if len(cards) > 1:
        return Text("Cards of one rank go together: you shed several at once.")
    partners = set(view.state.side(view.seat)).intersection(view.state.bout.helpers)
    if view.state.bout.room > 1 and any(_holds_rank(view, partner, card) for partner in partners):
        return Text("Your partner holds the same rank as {card}, and can throw in.", card=card)
    if card.suit != trump and card.rank == _cheapest(view, list(view.hand)).rank:
        return Text("{card} is as cheap as any card you hold: keep the better ones.", card=card)
    if sum(other.rank == card.rank for other in view.hand) > 1:
        return Text("You hold another card of the same rank as {card} to follow it.", card=card)
    return _hard_to_beat(view, card) or _played_on(card)


def _throw_in(view: View, cards: tuple[Card, ...]) -> Text:
    state, card = view.state, cards[0]
    if state.bout.taken:
        return Text("The defender is taking, so you are rid of {card} for free.", card=card)
    usual = Text("The defender must beat {card} too, or take everything.", card=card)
    return _hard_to_beat(view, card) or usual


def _beat(view: View, attack: Card, card: Card) -> Text:
    state = view.state
    beaters = [other for other in view.hand if other.beats(attack, state.trump)]
    if beaters == [card]:
        return Text("{card} is your only card that beats {other}.", card=card, other=attack)
    if card == _cheapest(view, beaters):
        return Text("{card} is your cheapest card that beats {other}.", card=card, other=attack)
    on_table = any(other.rank == card.rank for other in state.bout.cards)
    if on_table and state.options.throw_in == "same-rank":
        return Text("{card} adds no new rank for the attackers to throw in.", card=card)
    cheapest = _cheapest(view, beaters)
    throwers = (state.bout.attacker, *state.bout.helpers) if state.bout.room else ()
    if cheapest.rank != card.rank and any(_holds_rank(view, s, cheapest) for s in throwers):
        return Text("An attacker is known to hold the same rank as {card}.", card=cheapest)
    return _played_on(card)


def _take(view: View) -> Text:
    trump = view.state.trump
    beaters = {
        attack: [card for card in view.hand if card.beats(attack, trump)]
        for attack in view.state.bout.unbeaten
    }
    for attack, cards in beaters.items():
        if not cards:
            return Text("You have no card that beats {card}.", card=attack)
    for attack, cards in beaters.items():
        if all(card.suit == trump for card in cards):
            return Text("Only a trump beats {card}, and taking saves your trumps.", card=attack)
    if view.state.bout.room:
        return Text("Beating would only invite more cards, and you may have to take them all.")
    return Text("Taking looks better than beating when the game is played on from here.")


def _pass(view: View) -> Text:
    state = view.state
    fitting = [card for move in view.legal for card in move.cards]
    if fitting and state.bout.lent_by is not None:
        return Text("Nothing is gained by throwing in before your turn.")
    if fitting and all(card.suit == state.trump for card in fitting):
        return Text("Only trumps fit, and passing saves them.")
    if fitting:
        return Text("What you could throw in looks more useful in your hand.")
    return Text("You have no card to throw in, and passing lets the helpers try.")
