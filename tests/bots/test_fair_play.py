"""A bot's choice depends on what its seat has seen, and on nothing else."""

import random

import pytest

from p2p_durak.bots import choose
from p2p_durak.bots.guess import Guesser
from p2p_durak.bots.masks import mask_of
from p2p_durak.bots.twin import Twin
from p2p_durak.levels import LEVELS
from p2p_durak.rules import Draw, Hand, View, preset
from tests.bots.tables import positions


def rearranged(state, rng):
    """`state` with the cards that the seat due cannot see shuffled among their places."""
    hidden = sorted(View.of(state, state.turn).state.unknown)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def moved(cards):
        return tuple(swap.get(card, card) for card in cards)

    return state._replace(
        hands=tuple(Hand(frozenset(moved(hand.known))) for hand in state.hands),
        stock=moved(state.stock),
        draws=tuple(Draw(draw.seat, moved(draw.cards)) for draw in state.draws),
    )


def choices(rng, seats, options=None):
    return [s for s in positions(rng, seats, options) if len(View.of(s, s.turn).legal) > 1]


def assert_blind(state, level, rng):
    other = rearranged(state, rng)
    first, second = (choose(View.of(s, s.turn), level, random.Random(7)) for s in (state, other))
    assert first == second
    return other.hands != state.hands


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", range(2, 7))
def test_rearranging_the_unseen_cards_changes_no_choice(level, seats, hasty):
    rng = random.Random(seats)
    changed = [assert_blind(state, level, rng) for state in choices(rng, seats)[::3]]
    assert any(changed)


def test_nor_does_it_on_the_hard_bots_full_budget():
    rng = random.Random(1)
    for state in choices(rng, 2, preset("podkidnoy"))[:12:4]:
        assert assert_blind(state, "hard", rng)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_lower_levels_do_not_look_at_their_guess(level):
    for state in choices(random.Random(2), 3, preset("perevodnoy")):
        view = View.of(state, state.turn)
        assert len({choose(view, level, random.Random(seed)) for seed in range(4)}) == 1


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_guess_agrees_with_all_that_the_seat_has_seen(seats):
    rng = random.Random(seats)
    for state in positions(rng, seats):
        view = View.of(state, state.turn)
        guess, truth = Guesser(view).guess(rng), Twin(state)
        for guessed, hand in zip(guess.hands, view.state.hands, strict=True):
            assert guessed.bit_count() == hand.size
            assert not mask_of(hand.known) & ~guessed
        assert (len(guess.stock), guess.stock[:1]) == (len(truth.stock), truth.stock[:1])
        assert sum(guess.hands + guess.stock) == sum(truth.hands + truth.stock)
