"""Every reason is true of its position, and in a review it tells the two moves apart.

Each sentence has a predicate here, which uses the engine and exact odds and not the bots' guesses.
"""

import ast
import inspect
import random
from functools import lru_cache
from itertools import permutations, product
from math import comb
from typing import NamedTuple

from p2p_durak.bots import reasons
from p2p_durak.bots.endgame import DRAW, WIN, Budget, Solver
from p2p_durak.bots.hard import Choice, can_be_proved, guesser_for
from p2p_durak.rules import PASS, STOP, SWAP, TAKE, Card, Draw, Move, Verb, View, fits, preset, step
from p2p_durak.rules.deal import first_lead
from p2p_durak.rules.raising import lend, may_raise
from tests.bots.tables import played, seen_from

TABLES = [
    (2, "podkidnoy", ["deck=24"]),
    (4, "classic", []),
    (3, "classic", ["deck=24", "throw_in=at-least"]),
    (2, "perevodnoy", ["deck=24", "transfer=show"]),
    (4, "classic", ["deck=32", "transfer=show", "after_take=off"]),
    (6, "classic", ["teams=threes", "transfer=on", "helpers=neighbours"]),
    (3, "perevodnoy", ["deck=24", "swap=drawn", "consent=on"]),
]
GAMES = 14


class Said(NamedTuple):
    """A sentence said of `move`, with the cards that it names. `rival` is the move played."""

    view: View
    move: Move
    rival: Move | None
    card: Card | None = None
    other: Card | None = None

    @property
    def state(self):
        return self.view.state

    @property
    def bout(self):
        return self.view.state.bout

    @property
    def is_lead(self):
        return self.move.verb is Verb.ATTACK and not self.bout.table

    @property
    def is_throw(self):
        return self.move.verb is Verb.ATTACK and bool(self.bout.table)

    @property
    def throwable(self):
        return [card for card in self.view.hand if fits(self.state, card)]

    @property
    def helpers(self):
        return [seat for seat in self.bout.helpers if self.state.hands[seat].size]

    def is_trump(self, card):
        return card.suit == self.state.trump

    def price(self, card):
        return self.is_trump(card), card.rank

    def beaters(self, attack):
        return [card for card in self.view.hand if card.beats(attack, self.state.trump)]

    def rival_is(self, *verbs):
        return self.rival is None or self.rival.verb in verbs

    def knows_rank(self, seats, card):
        return any(c.rank == card.rank for seat in seats for c in self.state.hands[seat].known)

    def can_beat_off(self, move, sparing=None):
        """Whether, after the `move` that beats one card, the hand can beat all the others."""
        rest = [attack for attack in self.bout.unbeaten if attack != move.cards[0]]
        hand = [card for card in self.view.hand if card not in (move.cards[1], sparing)]
        useful = [card for card in hand if any(card in self.beaters(attack) for attack in rest)]
        return any(
            all(
                card.beats(attack, self.state.trump) for card, attack in zip(way, rest, strict=True)
            )
            for way in permutations(useful, len(rest))
        )

    def chance(self, seats, is_wanted):
        """That one of `seats` holds such a card, with every deal of the unseen cards alike."""
        hands, unknown = [self.state.hands[seat] for seat in seats], self.state.unknown
        if any(is_wanted(card) for hand in hands for card in hand.known):
            return 1
        hidden, blanks = sum(h.hidden for h in hands), sum(not is_wanted(c) for c in unknown)
        return 1 - comb(blanks, hidden) / comb(len(unknown), hidden)

    def beaten_plainly(self, attack):
        return self.chance(
            [self.bout.defender],
            lambda c: not self.is_trump(c) and c.beats(attack, self.state.trump),
        )

    def attacked_again(self, beat):
        after = step(self.state, beat)
        if after.bouts > self.state.bouts or not self.bout.room:
            return 0
        return self.chance(self.bout.throwers, lambda card: fits(after, card))


def outcome(view, move):
    """What the move forces, in an ending that is small enough to solve at once."""
    cards = len(view.state.bout.cards) + sum(hand.size for hand in view.state.hands)
    if cards > 6 or not can_be_proved(view):
        return None
    game = guesser_for(view, random.Random(0)).guess()
    return Solver(game.house, view.seat, Budget(10**6)).value(game.after(game.play(move)))


def passes_the_attack_on(s):
    if s.move.verb not in (Verb.TRANSFER, Verb.SHOW):
        return False
    return step(s.state, s.move).bout.defender not in s.state.side(s.view.seat)


def ends_the_throwing(s):
    fills_the_table = s.is_throw and len(s.move.cards) == s.bout.room
    return bool(s.helpers) and (s.move == STOP or fills_the_table)


def keeps_a_trump(s):
    if not (s.is_trump(s.card) and s.card in s.rival.played):
        return False
    is_needed = s.move.verb is Verb.BEAT and not s.can_beat_off(s.move, sparing=s.card)
    return not is_needed and not any(map(s.is_trump, s.move.played))


def avoids_a_known_rank(s):
    throwers, (attack, card) = s.bout.throwers, s.move.cards
    return (
        s.card in s.beaters(attack)
        and (s.rival is None or s.rival.cards == (attack, s.card))
        and s.bout.room > 0
        and s.knows_rank(throwers, s.card)
        and not fits(s.state, s.card)
        and not s.knows_rank(throwers, card)
    )


def beats_with(s):
    return s.move == Move(Verb.BEAT, (s.other, s.card)) and s.rival_is(Verb.BEAT)


def takes(s):
    """A transfer spares the cards as well as a take does, so these answer only a beat."""
    return s.move == TAKE and s.rival_is(Verb.BEAT)


def keeps_what_fits(s):
    return s.move in (PASS, STOP) and bool(s.throwable)


CLAIMS = {
    "It is your only move.": lambda s: s.view.legal == (s.move,) and s.bout.lent_by is None,
    "It looks best when the game is played on from here.": lambda s: s.rival is None,
    "That does better than your move when the game is played on.": lambda s: s.rival is not None,
    "Count the cards: from here you can force a win.": lambda s: outcome(s.view, s.move) == WIN,
    "Count the cards: you can't force a win, but this holds the draw.": lambda s: (
        outcome(s.view, s.move) == DRAW == max(outcome(s.view, move) for move in s.view.legal)
    ),
    "{card} is a higher trump than the one you give for it.": lambda s: (
        s.move == SWAP
        and s.card in step(s.state, SWAP).hands[s.view.seat].known
        and s.card.beats(step(s.state, SWAP).turned, s.state.trump)
    ),
    "That keeps {card}, and a trump is worth more later.": keeps_a_trump,
    # Leading
    "Cards of one rank go together: you shed several at once.": lambda s: (
        s.is_lead and len(s.move.cards) > 1
    ),
    "Your partner holds the same rank as {card}, and can throw in.": lambda s: (
        s.is_lead
        and s.card in s.move.cards
        and s.bout.room > len(s.move.cards)
        and s.knows_rank(set(s.helpers) & set(s.state.side(s.view.seat)), s.card)
    ),
    "{card} is as cheap as any card you hold: keep the better ones.": lambda s: (
        s.is_lead
        and s.card in s.move.cards
        and s.price(s.card) == min(map(s.price, s.view.hand))
        and any(s.price(card) > s.price(s.card) for card in s.view.hand)
    ),
    "You hold another card of the same rank as {card} to follow it.": lambda s: (
        s.is_lead
        and s.card in s.move.cards
        and s.bout.room > len(s.move.cards)
        and any(c.rank == s.card.rank and c not in s.move.cards for c in s.view.hand)
    ),
    "The defender is unlikely to beat {card} without a trump.": lambda s: (
        s.move.verb is Verb.ATTACK
        and s.card in s.move.cards
        and not s.bout.taken
        and s.beaten_plainly(s.card) < 0.5
    ),
    "The defender is less likely to beat {card} than {other} without a trump.": lambda s: (
        (s.move, s.rival) == (Move(Verb.ATTACK, (s.card,)), Move(Verb.ATTACK, (s.other,)))
        and not (s.bout.taken or s.is_trump(s.card))
        and s.beaten_plainly(s.card) < s.beaten_plainly(s.other)
    ),
    # Throwing in, or not
    "The defender is taking, so you are rid of {card} for free.": lambda s: (
        s.is_throw and s.bout.taken and s.card in s.move.cards
    ),
    "The defender must beat {card} too, or take everything.": lambda s: (
        s.is_throw
        and s.card in s.move.cards
        and not s.bout.taken
        and s.card in step(s.state, s.move).bout.unbeaten
    ),
    "You have no card to throw in.": lambda s: s.move in (PASS, STOP) and not s.throwable,
    "Only trumps fit, and they are worth keeping.": lambda s: (
        keeps_what_fits(s) and all(map(s.is_trump, s.throwable))
    ),
    "What you could throw in looks more useful in your hand.": keeps_what_fits,
    "That lets the helpers throw in.": lambda s: (
        s.move == PASS and s.rival_is(Verb.STOP) and step(s.state, PASS).turn in s.helpers
    ),
    "That ends the throwing in, so your partner keeps their cards.": lambda s: (
        ends_the_throwing(s) and [s.state.side(h) for h in s.helpers] == [s.state.side(s.view.seat)]
    ),
    "That ends the throwing in, so the helpers can shed no more cards.": ends_the_throwing,
    # Defending
    "{card} is your only card that beats {other}.": lambda s: (
        beats_with(s) and s.beaters(s.other) == [s.card]
    ),
    "{card} is your cheapest card that beats {other}.": lambda s: (
        beats_with(s) and s.price(s.card) == min(map(s.price, s.beaters(s.other)))
    ),
    "{card} adds no new rank for the attackers to throw in.": lambda s: (
        s.move.verb is Verb.BEAT
        and s.move.cards[1] == s.card
        and s.rival_is(Verb.BEAT)
        and s.bout.room > 0
        and any(s.state.hands[seat].size for seat in s.bout.throwers)
        and s.state.options.throw_in == "same-rank"
        and fits(s.state, s.card)
    ),
    "An attacker is known to hold the same rank as {card}.": lambda s: (
        s.move.verb is Verb.BEAT and avoids_a_known_rank(s)
    ),
    "{card} is more likely than {other} to invite another attack.": lambda s: (
        s.move.verb is s.rival.verb is Verb.BEAT
        and (s.rival.cards[1], s.move.cards[1]) == (s.card, s.other)
        and s.attacked_again(s.rival) > s.attacked_again(s.move)
    ),
    "That makes the next opponent defend instead of you.": passes_the_attack_on,
    "Showing {card} passes the attack on, and you keep it.": lambda s: (
        passes_the_attack_on(s)
        and s.card in s.move.cards
        and s.card in step(s.state, s.move).hands[s.view.seat].known
    ),
    "You have no card that beats {card}.": lambda s: (
        takes(s) and s.card in s.bout.unbeaten and not s.beaters(s.card)
    ),
    "Only a trump beats {card}, and taking saves your trumps.": lambda s: (
        takes(s) and s.card in s.bout.unbeaten and set(map(s.is_trump, s.beaters(s.card))) == {True}
    ),
    "Beating may invite more cards, and you could have to take them all.": lambda s: (
        takes(s) and all(s.attacked_again(m) for m in s.view.legal if m.verb is Verb.BEAT)
    ),
    "Taking swells your hand, and costs you your turn to attack.": lambda s: (
        (s.rival, s.move.verb) == (TAKE, Verb.BEAT)
        and s.can_beat_off(s.move)
        and len(s.view.hand) > len(s.bout.unbeaten)
    ),
}
# It rests on the search alone, so there is nothing in the position to hold it against.
OF_THE_SEARCH = "That does better than your move when the game is played on."


def views():
    """Of the seat due, and of throwers out of turn. With no past, all deals are as likely."""
    yield seen_from("hands=6S/7S trump=H lead=0", "attack 6S")  # draws are rare in play
    before = seen_from("hands=6H,7S/8S trump=H stock=AC,AH lead=0", settings=["swap=held"])
    dealt = before.state._replace(draws=(Draw(0, before.hand),))
    yield before._replace(state=first_lead(dealt, 0))  # and so are swaps
    for seed in range(GAMES):
        seats, rules, changes = TABLES[seed % len(TABLES)]
        for state, _ in played(random.Random(seed), seats, preset(rules).changed(changes)):
            yield View.of(state, state.turn)
            for seat in range(seats):
                if may_raise(state, seat) and (early := View.of(lend(state, seat), seat)).legal:
                    yield early


def sayings(view, rng):
    """A few hints and reviews. Out of turn a pass means waiting, which is always possible."""
    moves = list(view.legal)
    if view.state.bout.lent_by is not None and PASS not in moves:
        moves.append(PASS)
    moves = rng.sample(moves, min(len(moves), 4))
    best = max(outcome(view, move) or 0 for move in view.legal)
    for move in moves:
        forces = best if outcome(view, move) == best else None
        yield move, None, reasons.reason(view, Choice(move, forces))
        for rival in moves if SWAP not in moves else ():
            if rival != move and rival in view.legal:
                proved = forces if outcome(view, rival) != forces else None
                yield move, rival, reasons.reason_instead(view, rival, Choice(move, proved))


def fault(view, move, rival, text):
    claim = CLAIMS.get(text.template)
    if claim is None:
        return "has no predicate"
    if not claim(Said(view, move, rival, **text.values)):
        return "is untrue"
    if rival is not None and text.template != OF_THE_SEARCH:
        cards = {*move.cards, *rival.cards, *view.state.bout.unbeaten}
        for named in product(cards, repeat=len(text.values)):
            if claim(Said(view, rival, move, *named)):
                return "is as true of the move played"
    return None


def sentences():
    calls = (n for n in ast.walk(ast.parse(inspect.getsource(reasons))) if isinstance(n, ast.Call))
    return {call.args[0].value for call in calls if getattr(call.func, "id", "") == "Text"}


def test_every_reason_fits_its_position(monkeypatch):
    monkeypatch.setattr(reasons, "_guesses", lru_cache(1)(reasons._guesses))
    rng, said, faults = random.Random(0), set(), {}
    for view in views():
        for move, rival, text in sayings(view, rng):
            said.add(text.template)
            if found := fault(view, move, rival, text):
                bout = view.state.bout
                faults.setdefault(
                    (text.template, found),
                    f"'{text}' {found}: {move} for {rival}, holding {view.hand}, trump "
                    f"{view.state.trump.letter}, table {bout.cards}, room {bout.room}",
                )
    assert not faults, "\n".join(faults.values())
    assert said == sentences() == set(CLAIMS)
