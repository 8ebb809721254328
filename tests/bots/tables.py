"""Seeded games for the bots' tests."""

from p2p_durak.bots import choose
from p2p_durak.rules import (
    CHOICES,
    Hand,
    Options,
    View,
    open_game,
    pack,
    parse_move,
    parse_position,
    preset,
    step,
    study,
)


def random_options(rng, seats):
    while True:
        options = Options(**{name: rng.choice(values) for name, values in CHOICES.items()})
        if seats <= options.most_seats:
            return options


def random_table(rng, seats, options=None):
    options = options or random_options(rng, seats)
    deck = rng.sample(pack(options.deck), options.deck)
    return open_game(options, seats, rng.randrange(seats), deck)


def seen_from(position, *moves, rules="podkidnoy", settings=()):
    """The view of the seat due, after `moves` in an open position."""
    state, past = parse_position(position, preset(rules).changed(settings)), ()
    for move in map(parse_move, moves):
        state, past = study(state, [move]), (*past, (state.public(), move))
    return View.of(state, state.turn, past)


def face_up(view, position, *seats):
    """`view` of `position`, as if these seats had picked up all that they hold."""
    state, hands = view.state, parse_position(position, view.state.options).hands
    for seat in seats:
        held = hands[seat].known - state.seen | state.hands[seat].known
        state = state.with_hand(seat, Hand(held))._replace(seen=state.seen | held)
    return view._replace(state=state)


def played(rng, seats, options=None):
    """Each state of one game and its past, mostly well played and now and then at random."""
    state, past = random_table(rng, seats, options), ()
    while state.turn is not None:
        yield state, past
        view = View.of(state, state.turn)
        move = rng.choice(view.legal) if rng.random() < 0.15 else choose(view, "normal", rng)
        state, past = step(state, move), (*past, (state.public(), move))
