"""The review in a replay. What it finds is staged here, and tested with the bots."""

import shutil
import threading
from functools import partial
from pathlib import Path

import pytest

from p2p_durak import bots
from p2p_durak.store.hands import recalled
from p2p_durak.ui import screen
from p2p_durak.ui.present.replay.review import MOST_REMARKS, Review
from p2p_durak.ui.present.start import at_replay
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text
from tests.screen.staged import QUICK, say
from tests.screen.terminal import RIGHT, terminal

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

    def stage(costs, allowed=None):
        def fault_in(view, move):
            assert allowed is None or allowed.wait(60)
            for made, cost in costs:
                if made.view == view:
                    better = next(other for other in view.legal if other != move)
                    verdict = Text(PROVED if cost is None else OPINION)
                    why = Text("It is your only move.")
                    return bots.Fault(cost is None, cost or 0, better, verdict, why)
            return None

        monkeypatch.setattr(bots, "fault_in", fault_in)

    return stage


def replay(path=GAME):
    return terminal(partial(screen.run, None, QUICK, at_replay(path)))


def test_only_the_worst_few_are_kept_proofs_first_and_in_the_games_order(game, choices, staged):
    costs = [0.5, None, 0.1, 0.6, 0.7, 0.2, 0.8]
    staged(list(zip(choices[: len(costs)], costs, strict=True)))
    review = Review(game)
    while not review.is_done:
        review.judge_next()
    assert MOST_REMARKS == 5
    assert [remark.decision for remark in review.remarks] == [choices[n] for n in (0, 1, 3, 4, 6)]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_one_key_goes_round_the_moves_that_mattered(language, choices, staged):
    i18n.use(language)
    staged([(choices[1], 0.05), (choices[-1], None)])
    async with replay() as term:
        await term.sees("h " + say("review"))
        for made, verdict in [(choices[1], OPINION), (choices[-1], PROVED), (choices[1], OPINION)]:
            term.press("h")
            await term.sees(say(verdict), move_name(made.move))
            state = made.view.state
            table = "".join(term.lines[: term.find(say(verdict))[1]])
            face_up = sum(map(table.count, "♠♥♦♣"))
            assert face_up == len(state.bout.cards) + 1  # and the trump
        term.press(RIGHT)
        await term.loses(say(OPINION))


async def test_the_replay_goes_on_meanwhile_and_is_not_pulled_away(choices, staged):
    staged([(choices[-1], None)], allowed := threading.Event())
    try:
        async with replay() as term:
            await term.sees("h review")
            term.press("h")
            await term.sees("Looking through your moves", f"reviewing: 1 of {len(choices)}")
            term.press(RIGHT)
            await term.loses("Looking through")
            step = term.lines[0]
            allowed.set()
            await term.sees("next in the review")
            assert term.lines[0] == step and PROVED not in term.text
            term.press("h")
            await term.sees("Review, 1 of 1. " + PROVED, "You played: ", "Better: ")
    finally:
        allowed.set()


async def test_a_game_with_no_fault_says_so(staged):
    staged([])
    async with replay() as term:
        await term.sees("h review")
        term.press("h")
        await term.sees("The review found no move of yours")


async def test_there_is_no_review_without_the_hand(tmp_path):
    async with replay(Path(shutil.copy(GAME, tmp_path))) as term:
        await term.sees("No hand is shown")
        assert "review" not in term.text
