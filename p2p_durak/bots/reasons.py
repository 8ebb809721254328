"""One sentence on why a move is good, for a hint or for the review.

The search gives a move and no explanation. So a reason is a fact about the move that a player can
check, picked afterwards, and it may not be what decided the search. Where no such fact holds, the
sentence says only that the move did best.

A hint gives the first of the move's `_merits`. A review must also tell two moves apart, so it
compares them directly, or gives a merit that the move played lacks.
"""

import random
from collections.abc import Callable, Iterator, Sequence

from p2p_durak.bots.endgame import DRAW, WIN
from p2p_durak.bots.hard import Choice, guesser_for, is_forced
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import STOP, Card, Move, Suit, Verb, View, fits
from p2p_durak.words import Text

_GUESSES = 300  # so that `_CLEARLY_MORE` is about five standard errors, and is not met by luck
_PROBABLY, _CLEARLY_MORE = 0.75, 0.2  # shares of the guesses

_Claim = Callable[[Twin, Card], bool]  # about a card, in one guess


def reason(view: View, choice: Choice) -> Text:
    """Why a hint advises `choice`. Out of turn, a pass stands for waiting."""
    move = choice.move
    if move.verb is Verb.SWAP:
        card = view.state.turned
        return Text("{card} is a higher trump than the one you give for it.", card=card)
    if is_forced(view):
        why = next(_merits(view, move), None) if move.verb in (Verb.TAKE, Verb.PASS) else None
        return why or Text("It is your only move.")
    return (
        _proof(choice)
        or next(_merits(view, move), None)
        or _from_other_hands(view, move)
        or Text("It looks best when the game is played on from here.")
    )


def reason_instead(view: View, played: Move, better: Choice) -> Text:
    """Why `better` is better than the move that was played."""
    return (
        _proof(better)
        or _comparison(view, played, better.move)
        or _merit_lacking(view, played, better.move)
        or Text("That does better than your move when the game is played on.")
    )


def _proof(choice: Choice) -> Text | None:
    if choice.forces == WIN:
        return Text("Count the cards: from here you can force a win.")
    if choice.forces == DRAW:
        return Text("Count the cards: you can't force a win, but this holds the draw.")
    return None


def _comparison(view: View, played: Move, better: Move) -> Text | None:
    """A sentence about both moves, if one holds."""
    trump, bout = view.state.trump, view.state.bout
    spent = [card for card in played.played if card.suit == trump]
    if spent and all(card.suit != trump for card in better.played):
        # The other attack cards may need that trump, and then only the order has changed.
        is_kept = better.verb is not Verb.BEAT or _beats_the_rest(view, better, sparing=spent)
        if is_kept:
            return Text("That keeps {card}, and a trump is worth more later.", card=spent[0])
    match played.verb, better.verb:
        case Verb.TAKE, Verb.BEAT:
            if len(view.hand) > len(bout.unbeaten) and _beats_the_rest(view, better):
                return Text("Taking swells your hand, and costs you your turn to attack.")
        case Verb.BEAT, Verb.BEAT if bout.room:
            card, other = played.cards[1], better.cards[1]
            if _is_likelier(view, _invites_attack, card, other):
                return Text(
                    "{card} is more likely than {other} to invite another attack.",
                    card=card,
                    other=other,
                )
        case Verb.ATTACK, Verb.ATTACK if len(better.cards) == len(played.cards) == 1:
            card, other = better.cards[0], played.cards[0]
            is_plain_attack = card.suit != trump and not bout.taken
            if is_plain_attack and _is_likelier(view, _needs_trump, card, other):
                return Text(
                    "The defender is less likely to beat {card} than {other} without a trump.",
                    card=card,
                    other=other,
                )
        case Verb.STOP, Verb.PASS:
            return _lets_helpers_in()
    return None


def _merit_lacking(view: View, played: Move, better: Move) -> Text | None:
    """The first merit of `better` that `played` does not share."""
    # The merits of a beat say which card to beat with, and those of a take say why not to beat.
    # Neither says anything against a move of another kind.
    if better.verb in (Verb.BEAT, Verb.TAKE) and played.verb is not Verb.BEAT:
        return None
    shared = {merit.template for merit in _merits(view, played)}
    return next((merit for merit in _merits(view, better) if merit.template not in shared), None)


def _merits(view: View, move: Move) -> Iterator[Text]:
    """All that can be said for `move`, the most telling first.

    None may be left out because an earlier one holds: the review takes a sentence that is missing
    here to be false of the move.
    """
    bout = view.state.bout
    match move.verb:
        case Verb.ATTACK if not bout.table:
            yield from _of_lead(view, move.cards)
        case Verb.ATTACK:
            card = move.cards[0]
            if bout.taken:
                yield Text("The defender is taking, so you are rid of {card} for free.", card=card)
            else:
                yield Text("The defender must beat {card} too, or take everything.", card=card)
            if len(move.cards) == bout.room:
                yield from _of_shutting_helpers_out(view)
        case Verb.BEAT:
            yield from _of_beat(view, *move.cards)
        case Verb.TRANSFER | Verb.SHOW:
            if move.verb is Verb.SHOW:
                card = move.cards[0]
                yield Text("Showing {card} passes the attack on, and you keep it.", card=card)
            yield Text("That makes the next opponent defend instead of you.")
        case Verb.TAKE:
            yield from _of_take(view)
        case Verb.STOP:
            yield from _of_shutting_helpers_out(view)
            yield from _of_not_throwing(view)
        case Verb.PASS:
            if STOP in view.legal and not _throwable(view):
                yield _lets_helpers_in()
            yield from _of_not_throwing(view)


def _of_lead(view: View, cards: tuple[Card, ...]) -> Iterator[Text]:
    state, card = view.state, cards[0]
    has_room = state.bout.room > len(cards)
    partners = [seat for seat in state.bout.helpers if seat in state.side(view.seat)]
    prices = [_price(other, state.trump) for other in view.hand]
    if len(cards) > 1:
        yield Text("Cards of one rank go together: you shed several at once.")
    if has_room and _holds_rank(view, partners, card):
        yield Text("Your partner holds the same rank as {card}, and can throw in.", card=card)
    for low in cards:
        if _price(low, state.trump) == min(prices) < max(prices):
            yield Text("{card} is as cheap as any card you hold: keep the better ones.", card=low)
    if has_room and sum(other.rank == card.rank for other in view.hand) > len(cards):
        yield Text("You hold another card of the same rank as {card} to follow it.", card=card)


def _of_beat(view: View, attack: Card, card: Card) -> Iterator[Text]:
    state, beaters = view.state, _beaters(view, attack)
    if beaters == [card]:
        yield Text("{card} is your only card that beats {other}.", card=card, other=attack)
    if card == beaters[0]:
        yield Text("{card} is your cheapest card that beats {other}.", card=card, other=attack)
    if _ranks_matter(view) and fits(state, card):
        yield Text("{card} adds no new rank for the attackers to throw in.", card=card)


def _of_take(view: View) -> Iterator[Text]:
    state = view.state
    beaters = {attack: _beaters(view, attack) for attack in state.bout.unbeaten}
    for attack, cards in beaters.items():
        if not cards:
            yield Text("You have no card that beats {card}.", card=attack)
    for attack, cards in beaters.items():
        if cards and cards[0].suit == state.trump:
            yield Text("Only a trump beats {card}, and taking saves your trumps.", card=attack)
    if state.bout.room and all(beaters.values()):
        guesses = _guesses(view)
        shares = (_share(guesses, _invites_attack, c) for cards in beaters.values() for c in cards)
        if min(shares) >= _CLEARLY_MORE:
            yield Text("Beating may invite more cards, and you could have to take them all.")


def _of_not_throwing(view: View) -> Iterator[Text]:
    cards = _throwable(view)
    if not cards:
        yield Text("You have no card to throw in.")
        return
    if all(card.suit == view.state.trump for card in cards):
        yield Text("Only trumps fit, and they are worth keeping.")
    yield Text("What you could throw in looks more useful in your hand.")


def _of_shutting_helpers_out(view: View) -> Iterator[Text]:
    state = view.state
    helpers = [seat for seat in state.bout.helpers if state.hands[seat].size]
    if view.seat != state.bout.attacker or not helpers:
        return
    if len(helpers) == 1 and helpers[0] in state.side(view.seat):
        yield Text("That ends the throwing in, so your partner keeps their cards.")
    yield Text("That ends the throwing in, so the helpers can shed no more cards.")


def _lets_helpers_in() -> Text:
    return Text("That lets the helpers throw in.")


def _from_other_hands(view: View, move: Move) -> Text | None:
    """For a hint only. A review weighs both cards on the same guesses, in `_comparison`."""
    state = view.state
    if move.verb is Verb.ATTACK and (card := move.cards[0]).suit != state.trump:
        if _share(_guesses(view), _needs_trump, card) >= _PROBABLY:
            return Text("The defender is unlikely to beat {card} without a trump.", card=card)
    elif move.verb is Verb.BEAT and _ranks_matter(view):
        attack, card = move.cards
        cheapest, throwers = _beaters(view, attack)[0], state.bout.throwers
        lets_in = _holds_rank(view, throwers, cheapest) and not fits(state, cheapest)
        if lets_in and not _holds_rank(view, throwers, card):
            return Text("An attacker is known to hold the same rank as {card}.", card=cheapest)
    return None


def _price(card: Card, trump: Suit) -> tuple[bool, int]:
    return card.suit == trump, card.rank


def _beaters(view: View, attack: Card) -> list[Card]:
    """The cards in the hand that beat `attack`, the cheapest first."""
    trump = view.state.trump
    cards = (card for card in view.hand if card.beats(attack, trump))
    return sorted(cards, key=lambda card: _price(card, trump))


def _beats_the_rest(view: View, beat: Move, sparing: Sequence[Card] = ()) -> bool:
    """Whether, after `beat`, the hand can beat every other attack card without `sparing`."""
    trump, used = view.state.trump, {*beat.played, *sparing}
    rest = (attack for attack in view.state.bout.unbeaten if attack != beat.cards[0])
    # The dearest attack card has the fewest answers, so it chooses first.
    for attack in sorted(rest, key=lambda card: _price(card, trump), reverse=True):
        card = next((card for card in _beaters(view, attack) if card not in used), None)
        if card is None:
            return False
        used.add(card)
    return True


def _throwable(view: View) -> list[Card]:
    return [card for card in view.hand if fits(view.state, card)]


def _ranks_matter(view: View) -> bool:
    """Whether a new rank on the table could let another card be thrown in."""
    state = view.state
    may_throw = state.bout.room > 0 and any(state.hands[s].size for s in state.bout.throwers)
    return may_throw and state.options.throw_in == "same-rank"


def _holds_rank(view: View, seats: Sequence[int], card: Card) -> bool:
    """Whether one of `seats` has been seen to pick up a card of that rank, and still has it."""
    return any(other.rank == card.rank for seat in seats for other in view.state.hands[seat].known)


def _guesses(view: View) -> list[Twin]:
    """Deals of the unseen cards. The seed is fixed, so that a position always gets one reason."""
    guesser = guesser_for(view, random.Random(0))
    return [guesser.guess() for _ in range(_GUESSES)]


def _share(guesses: list[Twin], claim: _Claim, card: Card) -> float:
    return sum(claim(game, card) for game in guesses) / len(guesses)


def _is_likelier(view: View, claim: _Claim, card: Card, other: Card) -> bool:
    guesses = _guesses(view)
    return _share(guesses, claim, card) - _share(guesses, claim, other) >= _CLEARLY_MORE


def _invites_attack(game: Twin, card: Card) -> bool:
    """Whether some thrower has a card that fits once the defender has beaten with `card`."""
    fitting = game.by_attack | game.by_defence & game.house.lasting | game.house.invites[card + 1]
    return any(game.hands[seat] & fitting for seat in game.throwers)


def _needs_trump(game: Twin, card: Card) -> bool:
    """Whether the defender has no plain card that beats `card`."""
    return not game.hands[game.defender] & game.house.plain & game.house.beaters[card + 1]
