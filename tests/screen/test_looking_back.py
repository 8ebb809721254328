"""The list of saved games, and a replay with the player's own hand and its review."""

import shutil
from functools import partial
from pathlib import Path

import pytest

from p2p_durak import bots
from p2p_durak.ui import screen
from p2p_durak.ui.present.start import at_replay
from p2p_durak.ui.text import i18n
from p2p_durak.words import Text
from tests.screen.staged import QUICK, Nearby, say
from tests.screen.terminal import ENTER, RIGHT, terminal

FROZEN = Path(__file__).parents[1] / "frozen" / "v4" / "nina" / "games"


def own_cards(term):
    """The suits that are face up under the banner."""
    return sum(line.count(suit) for line in term.lines[13:18] for suit in "♠♥♦♣")


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_the_list_gives_the_result_and_the_replay_the_hand(home, language):
    i18n.use(language)
    shutil.copytree(FROZEN, home.games_dir)
    async with terminal(partial(screen.run, Nearby(home), QUICK)) as term:
        await term.pick(say("Replay a game"))
        await term.sees(say("You lose.") + " " + say("Durak: {name}.", name="Nina"), "Nina, ")
        term.press(ENTER)
        await term.sees("Kitchen")
        assert own_cards(term) == 6 and say("YOUR MOVE") not in term.text
        await term.changes("q")
        next(home.games_dir.glob("*.hand")).write_bytes(b"{")
        term.press(ENTER)
        why = say("No hand is shown. {why}", why=say("The file with your hand is damaged."))
        await term.sees(why)
        assert own_cards(term) == 0
        term.press(RIGHT)
        await term.loses(why)


async def test_the_review_has_a_key_and_every_word_of_it_is_in_sight(size, monkeypatch):
    verdict, why = "An opinion: this was a small slip.", "It is your only move."

    def fault_in(view, move):
        better = next(other for other in view.legal if other != move)
        return bots.Fault(False, 0.1, better, Text(verdict), Text(why))

    monkeypatch.setattr(bots, "fault_in", fault_in)
    start = at_replay(*FROZEN.glob("*.durak"))
    async with terminal(partial(screen.run, None, QUICK, start), size) as term:
        await term.sees("h " + say("review"))
        term.press("h")
        await term.until(lambda: say(verdict) in term.prose and say(why) in term.prose)
        term.press(RIGHT)
        await term.until(lambda: say(verdict) not in term.prose)


async def test_any_step_is_chosen_from_a_list():
    async with terminal(
        partial(screen.run, None, QUICK, at_replay(*FROZEN.glob("*.durak")))
    ) as term:
        await term.sees("step 5 of")
        term.press("m")
        await term.pick("Go to step")
        await term.sees("─ Go to step ─")
        await term.pick("12")
        await term.sees("step 12 of")
