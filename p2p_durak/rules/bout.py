"""How a bout begins and ends: who attacks whom, the refill, and the end of the game."""

from collections.abc import Iterator

from p2p_durak.rules.options import HAND, Options
from p2p_durak.rules.state import Bout, Draw, Phase, State, clockwise

STALEMATE = 50  # bouts in a row taken with no card drawn, after which the game is a draw


def opponents(state: State, seat: int) -> Iterator[int]:
    """The opponents who hold a card, nearest to the left first."""
    side = state.side(seat)
    others = clockwise(seat, state.seats)
    return (other for other in others if other not in side and state.hands[other].size)


def next_opponent(state: State, seat: int) -> int | None:
    return next(opponents(state, seat), None)


def face_off(state: State, attacker: int, defender: int) -> Bout:
    """An empty bout, with the helpers and the limit that the hands give at this moment."""
    defending = state.side(defender)
    helpers = [seat for seat in clockwise(attacker, state.seats)[1:] if seat not in defending]
    if state.options.helpers == "none":
        helpers = []
    elif state.options.helpers == "neighbours":
        helpers = [seat for seat in helpers if seat == next_opponent(state, defender)]
    limit = min(most_attacks(state), state.hands[defender].size)
    return Bout(attacker, defender, tuple(helpers), limit)


def most_attacks(state: State) -> int:
    """The cap on a bout that begins now, whatever the defender holds."""
    options = state.options
    if options.first_bout == 5 and not state.bouts:
        return 5
    if options.first_bout == "5-until-beaten" and not state.any_beaten:
        return 5
    return later_limit(options)


def later_limit(options: Options) -> int:
    """The most attack cards in a bout, once any lower limit for the first bout has lapsed."""
    return options.deck if options.limit == "hand" else options.limit


def begin_bout(state: State, first: int, passed_over: tuple[int, ...] = ()) -> State:
    """Starts the next bout, or ends the game if at most one side has cards.

    `first` leads. If it has no cards a partner does, and failing that the next seat or its partner.
    Seats that are `passed_over` have lost their turn by taking.
    """
    attackers = (
        partner
        for seat in clockwise(first, state.seats)
        if seat not in passed_over
        for partner in clockwise(seat, state.seats)
        if partner in state.side(seat) and state.hands[partner].size
    )
    attacker = next(attackers, None)
    defender = None if attacker is None else next_opponent(state, attacker)
    if attacker is None or defender is None:
        return _judge(state)
    if state.idle_takes >= STALEMATE:
        return state._replace(phase=Phase.OVER, turn=None)
    return state._replace(bout=face_off(state, attacker, defender), phase=Phase.LEAD, turn=attacker)


def ask_swappers(state: State, seats: tuple[int, ...]) -> State:
    """Makes the first of `seats` due to swap or keep; with none left, the attacker leads."""
    if seats:
        return state._replace(swappers=seats, phase=Phase.SWAP, turn=seats[0])
    return state._replace(swappers=(), phase=Phase.LEAD, turn=state.bout.attacker)


def end_bout(state: State) -> State:
    """Clears the table, refills the hands, notes who is out, and begins the next bout."""
    bout = state.bout
    if bout.taken:
        state = state.with_hand(bout.defender, state.hands[bout.defender].plus(bout.cards))
    else:
        state = state._replace(discard=state.discard.union(bout.cards))
    state = _refill(state)
    # Those who emptied their hands in this bout come first, to keep the order of going out.
    gone = (s for s in (*bout.emptied, *range(state.seats)) if s not in state.withdrawn)
    state = state._replace(
        bout=bout._replace(table=()),
        last_bout=bout,
        bouts=state.bouts + 1,
        any_beaten=state.any_beaten or not (bout.taken or bout.defender in state.withdrawn),
        idle_takes=state.idle_takes + 1 if bout.taken and not state.draws else 0,
        out=tuple(dict.fromkeys(s for s in (*state.out, *gone) if not state.hands[s].size)),
    )
    if bout.taken:
        state = begin_bout(state, bout.defender + 1, passed_over=state.side(bout.defender))
    else:
        state = begin_bout(state, bout.defender)
    # Everyone who drew is asked, for as long as anyone could have the card: asking only its
    # holder would show who has it.
    possible = state.draws and state.stock and state.lowest_trump not in state.seen
    if state.options.swap != "off" and possible:
        return ask_swappers(state, tuple(draw.seat for draw in state.draws))
    return state


def _refill(state: State) -> State:
    bout = state.bout
    order = [seat for seat in clockwise(bout.attacker, state.seats) if seat != bout.defender]
    draws = []
    for seat in (*order, bout.defender):
        cards = state.stock[: max(0, HAND - state.hands[seat].size)]
        if cards and seat not in state.withdrawn:
            draws.append(Draw(seat, cards))
            state = state.with_hand(seat, state.hands[seat].plus(cards))
            state = state._replace(stock=state.stock[len(cards) :])
    return state._replace(draws=tuple(draws))


def _judge(state: State) -> State:
    """Ends the game and names the durak, now that at most one side holds cards."""
    loser = next((seat for seat, hand in enumerate(state.hands) if hand.size), None)
    if loser is None and state.options.draw == "off" and state.last_bout:
        loser = state.last_bout.defender
    return state._replace(
        phase=Phase.OVER,
        turn=None,
        durak=() if loser is None else state.side(loser),
        out=tuple(seat for seat in state.out if seat != loser),
    )
