"""What the hard bot concludes from the cards that were not played."""

import random

import pytest

from p2p_durak.bots.guess import Guesser, is_open
from p2p_durak.bots.hard import guesser_for
from p2p_durak.bots.inference import Skipping
from p2p_durak.bots.masks import cards_of, mask_of
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import View, parse_card, preset
from tests.bots.tables import played, seen_from

STOCK = "trump=H stock=7C,8C,10C,QS,KS,AS,JD,QD,KD,AD,7H,6H lead=0"


def share(view, seat, card):
    """Of guesses, those that put `card` in the hand of `seat`."""
    guesser, wanted = guesser_for(view, random.Random(0)), 1 << parse_card(card)
    return sum(bool(guesser.guess().hands[seat] & wanted) for _ in range(1500)) / 1500


@pytest.mark.parametrize(
    ("moves", "seat", "unlikely", "as_before"),
    [
        ("attack 7S, take", 1, "QS", "JD"),
        ("attack 7S, beat 7S 9H", 1, "QS", "JD"),
        ("attack 7S, take, pass", 0, "7C", "AD"),
        ("attack 9D", 0, "7C", "JD"),
    ],
    ids=["a take", "a trump", "a pass", "a lead"],
)
def test_a_card_that_would_have_been_played_is_guessed_less(moves, seat, unlikely, as_before):
    position = f"hands=7S,9D,KC,AC/9H,6C,6D,8D/JC,QC,10D {STOCK}"
    view = seen_from(position, *moves.split(", "))
    blind = view._replace(past=())
    assert share(view, seat, unlikely) < 0.8 * share(blind, seat, unlikely)
    assert share(view, seat, as_before) > 0.9 * share(blind, seat, as_before)


def test_a_player_who_does_not_transfer_is_guessed_not_to_hold_the_rank():
    position = f"hands=7S,9D,KC,AC/9H,6C,6D,8D/JC,QC,10D {STOCK}"
    view = seen_from(position, "attack 7S", "take", rules="perevodnoy")
    assert share(view, 1, "7C") < 0.8 * share(view._replace(past=()), 1, "7C")


def test_a_second_pass_in_one_bout_tells_only_of_the_ranks_that_are_new():
    position = f"hands=7S,9D,KC/8S,9S,10D,6D/7D,QC {STOCK}"
    moves = ["attack 7S", "beat 7S 8S", "pass", "attack 7D", "beat 7D 10D", "pass"]
    past, skipping = seen_from(position, *moves).past, Skipping()
    skipped = [skipping.by(game := Twin(state), game.play(move)) for state, move in past]
    assert [{card.rank for card in cards_of(skipped[at])} for at in (2, 5)] == [{7, 8}, {10}]


def test_guesses_come_as_often_as_their_odds_say():
    view = seen_from("hands=7S/8S/9S trump=H stock=10S,6H lead=0")
    eight = 1 << parse_card("8S")
    guesser = Guesser(view.state, random.Random(0), [[], [{eight: 4.0}], [{}]])
    # Two of the six deals have it there, and each of those counts for four.
    held = sum(guesser.guess().hands[1] == eight for _ in range(6000)) / 6000
    assert held == pytest.approx(8 / 12, abs=0.03)


@pytest.mark.parametrize("seats", [2, 4])
def test_over_whole_games_inference_guesses_more_cards_right_than_chance(seats):
    rng, right = random.Random(seats), {True: 0, False: 0}
    for _ in range(6):
        for state, past in list(played(rng, seats, preset("classic")))[::4]:
            truth = Twin(state).hands
            for infers in right:
                view = View.of(state, state.turn, past if infers else ())
                guesser = guesser_for(view, rng)
                hidden = mask_of(view.state.unknown)
                for _ in range(10):
                    pairs = zip(guesser.guess().hands, truth, strict=True)
                    right[infers] += sum((one & other & hidden).bit_count() for one, other in pairs)
    assert right[True] > 1.05 * right[False]


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("hands=6S/7S,8S trump=H lead=0", True),
        ("hands=6S/7S,8S trump=H stock=6H lead=0", True),
        ("hands=6S/7S,8S trump=H stock=9S,6H lead=0", False),
        ("hands=6S/7S/8S trump=H lead=0", False),
    ],
)
def test_counting_gives_every_card_only_if_there_is_one_place_to_hide(position, expected):
    assert is_open(seen_from(position).state) is expected
