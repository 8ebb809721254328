"""Bots at a table where some discards were never seen."""

import random

import pytest

from p2p_durak.bots import choose
from p2p_durak.bots.guess import Guesser
from p2p_durak.bots.hard import decide
from p2p_durak.bots.twin import Twin
from p2p_durak.levels import LEVELS
from p2p_durak.rules import View, parse_position, preset, step, study
from p2p_durak.rules.withdrawal import withdraw
from tests.bots.tables import random_table
from tests.bots.test_twin import facts


def without_one(rng, seats):
    state = random_table(rng, seats, preset("perevodnoy"))
    for _ in range(rng.randrange(12)):
        state = step(state, choose(View.of(state, state.turn), "normal", rng))
    return withdraw(state, [rng.randrange(seats)])


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [3, 5])
def test_guesses_fit_the_table_and_the_twin_keeps_step(level, seats, hasty):
    rng = random.Random(seats)
    state = without_one(rng, seats)
    twin = Twin(state)
    while state.turn is not None:
        view = View.of(state, state.turn)
        guess = Guesser(view.state, rng).guess()
        assert len(guess.stock) == len(state.stock)
        assert [hand.bit_count() for hand in guess.hands] == [hand.size for hand in state.hands]
        move = choose(view, level, rng)
        twin.step(next(play for play in twin.plays() if twin.move(play) == move))
        state = study(state, [move])
        assert facts(twin) == facts(Twin(state))


def test_no_win_is_claimed_from_counting_cards_that_were_discarded_unseen():
    state = parse_position("hands=AH,AS/6C,7C/8D,9D trump=H lead=0", preset("podkidnoy"))
    state = state._replace(seen=state.seen - state.hands[1].known - state.hands[2].known)
    view = View.of(withdraw(state, [2]), 0)
    assert view.state.unseen_discards == 2
    assert decide(view, random.Random(0)).forces is None
