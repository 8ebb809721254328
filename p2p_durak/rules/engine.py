"""The moves of a bout: which are legal, why the others are not, and what each does.

The attacker leads, and the defender is due for as long as a card is unbeaten. When all are beaten,
or the defender takes, there is a round of throw-ins: the attacker is asked, and then each helper. A
card that is thrown in must be beaten in its turn, after which the round starts again. After a take
it just goes on. The bout ends when the last thrower passes, the attacker stops it, or the table has
no more room. `carry_on` makes these decisions.

Only `_objection` decides what is legal. `step` raises its sentence, and `legal_moves` keeps the
candidates to which it has none, so the two can't disagree.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

from p2p_durak.rules.bout import ask_swappers, end_bout, face_off, next_opponent, opponents
from p2p_durak.rules.cards import Card
from p2p_durak.rules.moves import KEEP, PASS, STOP, SWAP, TAKE, Move, Verb
from p2p_durak.rules.state import Pair, Phase, State
from p2p_durak.words import Problem, Text

_VERBS = {
    Phase.SWAP: (Verb.SWAP, Verb.KEEP),
    Phase.LEAD: (Verb.ATTACK,),
    Phase.DEFEND: (Verb.BEAT, Verb.TRANSFER, Verb.SHOW, Verb.TAKE),
    Phase.THROW_IN: (Verb.ATTACK, Verb.PASS, Verb.STOP),
}
_EXPECTED = {
    Phase.SWAP: Text("The six swap comes first: swap or keep."),
    Phase.LEAD: Text("It's your lead: attack with a card."),
    Phase.DEFEND: Text("You are defending: beat a card or take."),
    Phase.THROW_IN: Text("You may throw in a card or pass."),
}


class IllegalMove(Problem):
    """A move that the rules do not allow here."""


def legal_moves(state: State) -> tuple[Move, ...]:
    """Every move that the seat due can make with its known cards."""
    if state.turn is None:
        return ()
    seat, cards = state.turn, sorted(state.hands[state.turn].known)
    candidates: list[Move]
    if state.phase is Phase.SWAP:
        candidates = [SWAP, KEEP] if state.lowest_trump in cards else [KEEP]
    elif state.phase is Phase.DEFEND:
        candidates = [
            Move(Verb.BEAT, (attack, card))
            for attack in state.bout.unbeaten
            for card in cards
            if card.beats(attack, state.trump)
        ]
        same = [card for card in cards if card.rank == state.bout.table[0].attack.rank]
        candidates += [*_sets(Verb.TRANSFER, same), *(Move(Verb.SHOW, (c,)) for c in same), TAKE]
    else:
        candidates = [*_sets(Verb.ATTACK, [c for c in cards if fits(state, c)]), PASS, STOP]
    return tuple(move for move in candidates if _objection(state, seat, move) is None)


def fits(state: State, card: Card) -> bool:
    """Whether the rank of `card` may be added to the attack."""
    bout = state.bout
    if not bout.table:
        return True
    if state.options.throw_in == "at-least":
        latest = (bout.table[-1].attack, bout.last_defence)
        return any(other is not None and card.rank >= other.rank for other in latest)
    return any(card.rank == other.rank for other in bout.cards)


def may_transfer(state: State) -> bool:
    """Whether it is not yet too late for the defender to pass the attack on."""
    return not state.bout.taken and _against_passing_on(state) is None


def step(state: State, move: Move) -> State:
    """The state after the seat due makes `move`.

    A hidden hand is taken at its word for any card that could be in it. Proving that it is
    there is the deck's job.
    """
    seat = state.turn
    if seat is None:
        raise IllegalMove(Text("The game is over."))
    if objection := _objection(state, seat, move):
        raise IllegalMove(objection)
    state = _lay_down(state, seat, move.played)
    bout, lent_by = state.bout, state.bout.lent_by
    match move.verb:
        case Verb.ATTACK:
            bout = bout._replace(table=bout.table + tuple(map(Pair, move.cards)), lent_by=None)
            return carry_on(state._replace(bout=bout), seat if lent_by is None else lent_by)
        case Verb.BEAT:
            attack, card = move.cards
            table = tuple(Pair(attack, card) if p.attack == attack else p for p in bout.table)
            bout = bout._replace(table=table, last_defence=card)
            return carry_on(state._replace(bout=bout), bout.attacker)
        case Verb.TRANSFER:
            return _transfer(state, seat, move.cards)
        case Verb.SHOW:
            state = state._replace(shown=state.shown.union(move.cards))
            return _transfer(state.with_public(seat, move.cards[0]), seat, ())
        case Verb.TAKE:
            state = state._replace(bout=bout._replace(taken=True))
            more = state.options.after_take == "on"
            return carry_on(state, bout.attacker) if more else end_bout(state)
        case Verb.PASS:
            state = state._replace(bout=bout._replace(opened=True, lent_by=None))
            return carry_on(state, seat, passed=True)
        case Verb.STOP:
            return end_bout(state)
        case Verb.SWAP:
            return _swap(state, seat)
        case Verb.KEEP:
            return ask_swappers(state, state.swappers[1:])


def _sets(verb: Verb, cards: Iterable[Card]) -> Iterator[Move]:
    """A move for every way to choose one or more cards of one rank."""
    by_rank: dict[int, list[Card]] = {}
    for card in cards:
        by_rank.setdefault(card.rank, []).append(card)
    for same in by_rank.values():
        for size in range(1, len(same) + 1):
            yield from (Move(verb, chosen) for chosen in combinations(same, size))


def _objection(state: State, seat: int, move: Move) -> Text | None:
    """Why `seat` may not make `move`, or None if it may."""
    if move.verb not in _VERBS[state.phase]:
        return _EXPECTED[state.phase]
    if state.bout.lent_by is not None and move.verb is not Verb.ATTACK:
        lets_helpers_in = move.verb is Verb.PASS and state.awaits_consent
        if not lets_helpers_in:
            return Text("Out of turn, you can only throw in a card.")
    match move.verb:
        case Verb.ATTACK:
            return _against_set(state, seat, move.cards) or _against_attack(state, move.cards)
        case Verb.TRANSFER:
            return _against_set(state, seat, move.cards) or _against_transfer(state, move)
        case Verb.SHOW:
            return _against_show(state, seat, move.cards) or _against_transfer(state, move)
        case Verb.BEAT:
            return _against_beat(state, seat, move.cards)
        case _ if move.cards:
            return Text("That move takes no cards.")
        case Verb.STOP:
            return _against_stop(state, seat)
        case Verb.SWAP:
            return _against_swap(state, seat)
        case _:
            return None


def _against_holding(state: State, seat: int, cards: tuple[Card, ...]) -> Text | None:
    hand = state.hands[seat]
    unshown = [card for card in cards if card not in hand.known]
    # A card not known to be in the hand needs a hidden place there, and no known place elsewhere.
    for count, card in enumerate(unshown):
        if count >= hand.hidden or card not in state.unknown:
            return Text("{card} is not in your hand.", card=card)
    return None


def _against_set(state: State, seat: int, cards: tuple[Card, ...]) -> Text | None:
    if not cards:
        return Text("Name at least one card.")
    if len(set(cards)) < len(cards):
        return Text("A card can be played only once.")
    if any(card.rank != cards[0].rank for card in cards):
        return Text("Cards played together must be of one rank.")
    return _against_holding(state, seat, cards)


def _against_attack(state: State, cards: tuple[Card, ...]) -> Text | None:
    if not fits(state, cards[0]):
        if state.options.throw_in == "at-least":
            return Text("{card} is lower than the latest cards on the table.", card=cards[0])
        return Text("{card} matches no rank on the table.", card=cards[0])
    if len(cards) > state.bout.room:
        return Text("Too many cards: this bout has room for {room} more.", room=state.bout.room)
    return None


def _against_beat(state: State, seat: int, cards: tuple[Card, ...]) -> Text | None:
    if len(cards) != 2:
        return Text("Name the card to beat, then your own: beat 7S 9S.")
    attack, card = cards
    if attack not in state.bout.unbeaten:
        return Text("{card} is not an unbeaten card on the table.", card=attack)
    if not card.beats(attack, state.trump):
        return Text("{card} can't beat {other}.", card=card, other=attack)
    return _against_holding(state, seat, (card,))


def _against_transfer(state: State, move: Move) -> Text | None:
    bout = state.bout
    if objection := _against_passing_on(state):
        return objection
    if move.cards[0].rank != bout.table[0].attack.rank:
        return Text("Only a card of the attack's rank can transfer it.")
    target = next_opponent(state, bout.defender)
    if target is None or state.hands[target].size < len(bout.table) + len(move.played):
        return Text("The next player holds too few cards to take over the defence.")
    return None


def _against_passing_on(state: State) -> Text | None:
    if state.options.transfer == "off":
        return Text("This table plays without transfers.")
    if state.options.first_transfer == "off" and not state.bouts:
        return Text("At this table the first bout can't be transferred.")
    if state.bout.last_defence is not None:
        return Text("You can't transfer once you have beaten a card.")
    return None


def _against_show(state: State, seat: int, cards: tuple[Card, ...]) -> Text | None:
    if state.options.transfer != "show":
        return Text("At this table you can't transfer by showing a trump.")
    if len(cards) != 1 or cards[0].suit != state.trump:
        return Text("Show one card: the trump of the attack's rank.")
    if cards[0] in state.shown:
        return Text("{card} has been shown once already in this game.", card=cards[0])
    return _against_holding(state, seat, cards)


def _against_stop(state: State, seat: int) -> Text | None:
    if state.options.consent == "off":
        return Text("At this table helpers need no consent, so there is no stop. Pass instead.")
    if seat != state.bout.attacker:
        return Text("Only the attacker can stop a bout.")
    if not any(state.hands[helper].size for helper in state.bout.helpers):
        return Text("There is no helper to stop. Pass instead.")
    return None


def _against_swap(state: State, seat: int) -> Text | None:
    six = state.lowest_trump
    drawn = [card for draw in state.draws if draw.seat == seat for card in draw.cards]
    if six not in drawn and None not in drawn:
        return Text("Only a player who has just drawn {card} may swap it.", card=six)
    return _against_holding(state, seat, (six,))


def _lay_down(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    if not cards:
        return state
    hand, bout = state.hands[seat].minus(cards), state.bout
    if not hand.size:
        bout = bout._replace(emptied=(*bout.emptied, seat))
    return state.with_hand(seat, hand)._replace(seen=state.seen.union(cards), bout=bout)


def carry_on(state: State, thrower: int, passed: bool = False) -> State:
    """Makes the next seat due, or ends the bout if nobody can add to it.

    If the defender has nothing to answer, the first to be asked is `thrower`, or the next one if
    `thrower` has just `passed`.
    """
    bout = state.bout
    if bout.unbeaten and not bout.taken:
        return state._replace(phase=Phase.DEFEND, turn=bout.defender)
    if bout.room:
        # A seat with cards is due even if none fits: skipping it would show what it holds.
        for seat in bout.throwers[bout.throwers.index(thrower) + passed :]:
            if state.hands[seat].size:
                return state._replace(phase=Phase.THROW_IN, turn=seat)
    return end_bout(state)


def _transfer(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    defender = next(opponents(state, seat))
    bout = face_off(state, seat, defender)._replace(
        table=state.bout.table + tuple(map(Pair, cards)), emptied=state.bout.emptied
    )
    return state._replace(bout=bout, turn=defender)


def _swap(state: State, seat: int) -> State:
    six = state.lowest_trump
    state = state.with_hand(seat, state.hands[seat].minus((six,)).plus((state.turned,)))
    return ask_swappers(state._replace(stock=(*state.stock[:-1], six), seen=state.seen | {six}), ())
