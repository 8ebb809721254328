"""A bot's choice depends on what its seat has seen, and on nothing else."""

import random

import pytest

from p2p_durak.bots import choose
from p2p_durak.bots.hard import guesser_for
from p2p_durak.bots.masks import mask_of
from p2p_durak.bots.twin import Twin
from p2p_durak.levels import LEVELS
from p2p_durak.rules import Draw, Hand, View, legal_moves, preset
from tests.bots.tables import played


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
    return [(s, past) for s, past in played(rng, seats, options) if len(legal_moves(s)) > 1]


def assert_blind(state, past, level, rng):
    other = rearranged(state, rng)
    views = (View.of(each, each.turn, past) for each in (state, other))
    first, second = (choose(view, level, random.Random(7)) for view in views)
    assert first == second
    return other.hands != state.hands


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", range(2, 7))
def test_rearranging_the_unseen_cards_changes_no_choice(level, seats, hasty):
    rng = random.Random(seats)
    changed = [assert_blind(*at, level, rng) for at in choices(rng, seats)[::3]]
    assert any(changed)


def test_nor_does_it_on_the_hard_bots_full_budget():
    rng = random.Random(1)
    for state, past in choices(rng, 2, preset("podkidnoy"))[:12:4]:
        assert assert_blind(state, past, "hard", rng)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_lower_levels_do_not_look_at_their_guess(level):
    for state, _ in choices(random.Random(2), 3, preset("perevodnoy")):
        view = View.of(state, state.turn)
        assert len({choose(view, level, random.Random(seed)) for seed in range(4)}) == 1


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_guess_agrees_with_all_that_the_seat_has_seen(seats):
    rng = random.Random(seats)
    for state, past in played(rng, seats):
        view = View.of(state, state.turn, past)
        guess, truth = guesser_for(view, rng).guess(), Twin(state)
        for guessed, hand in zip(guess.hands, view.state.hands, strict=True):
            assert guessed.bit_count() == hand.size
            assert not mask_of(hand.known) & ~guessed
        assert (len(guess.stock), guess.stock[:1]) == (len(truth.stock), truth.stock[:1])
        assert sum(guess.hands + guess.stock) == sum(truth.hands + truth.stock)
