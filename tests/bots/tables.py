"""Seeded games for the bots' tests."""

from p2p_durak.bots import choose
from p2p_durak.rules import (
    CHOICES,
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
    state = parse_position(position, preset(rules).changed(settings))
    state = study(state, map(parse_move, moves))
    return View.of(state, state.turn)


def positions(rng, seats, options=None):
    """Each state of one game, mostly well played and now and then at random."""
    state = random_table(rng, seats, options)
    while state.turn is not None:
        yield state
        view = View.of(state, state.turn)
        careless = rng.random() < 0.15
        state = step(state, rng.choice(view.legal) if careless else choose(view, "normal", rng))
