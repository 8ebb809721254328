"""The twin is the engine, move for move."""

import random

import pytest

from p2p_durak.bots.twin import DECLINE, Twin
from p2p_durak.rules import Phase, legal_moves, parse_position, preset, study
from tests.bots.tables import random_table


def facts(twin):
    if twin.turn < 0:
        return twin.hands, twin.durak
    return {name: getattr(twin, name) for name in Twin.__slots__}


@pytest.mark.parametrize("seats", range(2, 7))
def test_random_games_under_random_rules(seats):
    rng = random.Random(seats)
    for _ in range(25):
        state = random_table(rng, seats)
        while state.phase is Phase.SWAP:
            state = study(state, legal_moves(state)[:1])
        twin = Twin(state)
        while state.turn is not None:
            plays = twin.plays()
            assert sorted(map(twin.move, plays)) == sorted(legal_moves(state))
            assert [twin.play(twin.move(play)) for play in plays] == plays
            # Mostly cards, or the hands only grow.
            play = rng.choice(plays[:-1] if plays[1:] and rng.random() < 0.6 else plays)
            state = study(state, [twin.move(play)])
            twin = twin.copy()
            twin.step(play)
            assert facts(twin) == facts(Twin(state))


def test_the_fiftieth_idle_take_is_a_draw():
    state = parse_position("hands=6S,7S/8C/9D trump=H lead=0", preset("podkidnoy"))
    state = state._replace(idle_takes=49)
    twin = Twin(state)
    for play in (twin.plays()[0], DECLINE):
        state = study(state, [twin.move(play)])
        twin.step(play)
    assert (state.phase, state.durak) == (Phase.OVER, ())
    assert facts(twin) == facts(Twin(state))


def test_a_copy_is_played_apart():
    state = random_table(random.Random(1), 2, preset("podkidnoy"))
    twin = Twin(state)
    copy = twin.copy()
    while copy.turn >= 0:
        copy.step(copy.plays()[0])
    assert facts(twin) == facts(Twin(state))
