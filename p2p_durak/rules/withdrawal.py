"""Going on with a game when some seats have left it."""

from collections.abc import Collection

from p2p_durak.rules.bout import ask_swappers, begin_bout, end_bout
from p2p_durak.rules.engine import carry_on
from p2p_durak.rules.raising import unlent
from p2p_durak.rules.state import Hand, Phase, State


def withdraw(state: State, seats: Collection[int]) -> State | None:
    """The game without `seats`, or None if that leaves nothing to play for.

    Their cards go to the discards, and those that have never been face up stay unknown.
    """
    if state.phase is Phase.OVER:
        return None
    state = unlent(state)
    leavers = tuple(seat for seat in sorted(seats) if state.is_in_play(seat))
    for seat in leavers:
        discard = state.discard | (state.hands[seat].known & state.seen)
        state = state.with_hand(seat, Hand())._replace(discard=discard)
    state = state._replace(withdrawn=(*state.withdrawn, *leavers))
    bout = state.bout
    if not bout.table:
        state = begin_bout(state, bout.attacker)
    elif bout.defender in leavers:  # nobody is left to take the table, so it is discarded
        state = end_bout(state._replace(bout=bout._replace(taken=False)))
    elif state.turn in leavers:
        state = carry_on(state, state.turn, passed=True)
    sides = {state.side(seat) for seat in range(state.seats) if state.is_in_play(seat)}
    if state.phase is Phase.OVER or len(sides) < 2:
        return None
    # Once the stock has been made again, nobody can prove which card they have just drawn.
    return state if state.bout.table else ask_swappers(state, ())
