"""The review in a replay. What it finds is staged here, and tested with the bots."""

import shutil
from pathlib import Path

import pytest

from p2p_durak import bots
from p2p_durak.store.hands import recalled
from p2p_durak.ui.present.replay.review import MOST_REMARKS, Review
from p2p_durak.ui.present.start import at_replay
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text

(GAME,) = (Path(__file__).parents[1] / "frozen" / "v4" / "nina" / "games").glob("*.durak")
PROVED, OPINION = (
    "Proved: against best play, this lost a won game.",
    "An opinion: this was a small slip.",
)


@pytest.fixture(scope="module")
def game():
    return recalled(GAME)


@pytest.fixture
def choices(game):
    return [made for made in game.decisions() if len(made.view.legal) > 1]


@pytest.fixture
def staged(monkeypatch):
    """Makes a fault of each decision given, at this cost; a cost of None is a proof."""

    def stage(costs):
        def fault_in(view, move):
            for made, cost in costs:
                if made.view == view:
                    better = next(other for other in view.legal if other != move)
                    verdict = Text(PROVED if cost is None else OPINION)
                    why = Text("It is your only move.")
                    return bots.Fault(cost is None, cost or 0, better, verdict, why)
            return None

        monkeypatch.setattr(bots, "fault_in", fault_in)

    return stage


def test_only_the_worst_few_are_kept_proofs_first_and_in_the_games_order(game, choices, staged):
    costs = [0.5, None, 0.1, 0.6, 0.7, 0.2, 0.8]
    staged(list(zip(choices[: len(costs)], costs, strict=True)))
    review = Review(game)
    while not review.is_done:
        review.judge_next()
    assert MOST_REMARKS == 5
    assert [remark.decision for remark in review.remarks] == [choices[n] for n in (0, 1, 3, 4, 6)]


def test_one_offer_goes_round_the_moves_that_mattered(player, choices, staged):
    staged([(choices[1], 0.05), (choices[-1], None)])
    nina = player().begin(at_replay(GAME))
    for made, verdict in [(choices[1], OPINION), (choices[-1], PROVED), (choices[1], OPINION)]:
        nina.choose("review")
        body = nina.body
        assert verdict in body.banner.line.text and move_name(made.move) in body.coach
        assert [laid[:2] for laid in body.bout] == list(made.view.state.bout.table)
        assert {each.card for each in body.hand} == set(made.view.hand)
    nina.choose("next-step")
    assert OPINION not in nina.body.banner.line.text and not nina.body.coach


def test_the_replay_goes_on_meanwhile_and_is_not_pulled_away(player, choices, staged):
    staged([(choices[-1], None)])
    nina, waiting = player().begin(at_replay(GAME)), []
    nina.work = lambda job, then, failed: waiting.append((job, then))
    nina.choose("review")
    assert "Looking through your moves" in nina.notice
    assert nina.scene.offer("review").label == f"reviewing: 1 of {len(choices)}"
    nina.choose("next-step")
    at = nina.body.timeline.at
    assert not nina.notice
    for job, then in waiting:
        then(job())
    assert nina.scene.offer("review").label == "next in the review"
    assert nina.body.timeline.at == at and not nina.body.coach
    nina.choose("review")
    assert nina.body.banner.line.text == "Review, 1 of 1. " + PROVED
    assert "You played: " in nina.body.coach and "Better: " in nina.body.coach


def test_a_game_with_no_fault_says_so(player, staged):
    staged([])
    nina = player().begin(at_replay(GAME))
    nina.choose("review")
    assert "The review found no move of yours" in nina.notice


def test_there_is_no_review_without_the_hand(player, tmp_path):
    nina = player().begin(at_replay(Path(shutil.copy(GAME, tmp_path))))
    assert "No hand is shown" in nina.notice and "review" not in nina.ids()
