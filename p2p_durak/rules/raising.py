"""Throwing in out of turn.

One seat is due at every moment, so that the log of a game can't fork. A thrower who is not due
raises a hand, and the seat due yields to it. The turn is then lent to the raiser for one move,
after which it goes back.
"""

from p2p_durak.rules.cards import pack
from p2p_durak.rules.engine import carry_on, fits, legal_moves, may_transfer
from p2p_durak.rules.moves import Move, Verb
from p2p_durak.rules.state import Phase, State


def may_throw_in(state: State, seat: int) -> bool:
    """Whether `seat` could yet add a card to the attack on the table, in its turn or out of it."""
    bout = state.bout
    in_play = state.turn is not None and bool(bout.table and bout.room)
    return in_play and seat in bout.throwers and state.hands[seat].size > 0


def may_raise(state: State, seat: int) -> bool:
    """Whether `seat` may ask to throw in out of turn.

    Every machine must reach the same answer from the public game, so it does not matter whether the
    seat holds a card that fits.
    """
    bout = state.bout
    if not may_throw_in(state, seat) or seat == state.turn or bout.lent_by is not None:
        return False
    # A card thrown early would rob the defender of the transfer.
    if may_transfer(state):
        return False
    return seat == bout.attacker or not state.awaits_consent


def lend(state: State, seat: int) -> State:
    """The state once the seat due has yielded to `seat`, which `may_raise`."""
    return as_if_due(state, seat)._replace(bout=state.bout._replace(lent_by=state.turn))


def unlent(state: State) -> State:
    """The state with the turn given back to the seat that yielded it, if one has."""
    if state.bout.lent_by is None:
        return state
    return carry_on(state._replace(bout=state.bout._replace(lent_by=None)), state.bout.lent_by)


def as_if_due(state: State, seat: int) -> State:
    """The state as it would be if it were the turn of `seat` to throw in."""
    return state._replace(phase=Phase.THROW_IN, turn=seat)


def throws(state: State, seat: int) -> tuple[Move, ...]:
    """The attacks that `seat` may make out of turn, once any other raiser has had its go."""
    state = unlent(state)
    moves = legal_moves(lend(state, seat)) if may_raise(state, seat) else ()
    return tuple(move for move in moves if move.verb is Verb.ATTACK)


def is_yet_to_answer(state: State, seat: int) -> bool:
    """Whether the throwers are being asked in turn, and `seat` is due or still to come."""
    state, throwers = unlent(state), state.bout.throwers
    if state.phase is not Phase.THROW_IN or state.turn is None or not may_throw_in(state, seat):
        return False
    return throwers.index(seat) >= throwers.index(state.turn)


def is_same_defence(then: State, now: State) -> bool:
    """Whether the bout has neither ended nor been transferred."""
    return (then.bouts, then.bout.defender) == (now.bouts, now.bout.defender)


def is_same_table(then: State, now: State) -> bool:
    """Whether it is the same defence, with no card laid and no take in between."""
    before, after = then.bout, now.bout
    return is_same_defence(then, now) and (before.table, before.taken) == (after.table, after.taken)


def has_nothing_new(then: State, now: State) -> bool:
    """Whether a thrower who said "done" at `then` need not be asked again `now`.

    They are asked again if another rank fits, or the defender has taken since.
    """
    if not is_same_defence(then, now) or then.bout.taken != now.bout.taken or not then.bout.table:
        return False
    one_of_each_rank = pack(now.options.deck)[::4]
    return all(fits(then, card) for card in one_of_each_rank if fits(now, card))
