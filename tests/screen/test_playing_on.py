"""The question of playing on, and the rest of the game."""

import time
from dataclasses import replace

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Delay, Outcome, Question, Reason, Waiting
from p2p_durak.table.api.views import Stage as GameStage
from p2p_durak.ui.text import i18n
from tests.screen.staged import Stage, button, lobby, person, say, seated
from tests.screen.terminal import DOWN, ENTER, RIGHT

THEIRS = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=1"
RESIGNED = Outcome(Reason.RESIGNED, (1,), (), b"", lost=(1,))


def stopped(stage, outcome=RESIGNED, **changes):
    """Boris has gone, and the table has yet to say whether it plays on."""
    question = replace(Question((1,), (), True, (0, 2), time.monotonic() + 600), **changes)
    game = stage.view(outcome=outcome, stage=GameStage.OVER, due=None, question=question).game
    return lobby(person(0, ready=False), person(2, ready=False), game=game)


def overdue(**changes):
    now = time.monotonic()
    waiting = Waiting(1, Delay.UNREACHABLE, now, True, (), now + 600)
    return {"waiting": waiting, "question": replace(Question((1,), (), True), **changes)}


async def nothing_sent(term, stage):
    term.press(":", "say marker", ENTER)
    return await stage.command() == commands.SayText("marker")


async def test_the_question_is_asked_at_the_table_and_enter_does_not_answer_it(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        await term.changes(DOWN)
        stage.tell(events.Ended(RESIGNED), view=stopped(stage))
        await term.sees("Play on without Boris?", "Yet to answer: Chloé.", "stock 2", "[Play on]")
        term.press(ENTER, RIGHT, ENTER)
        assert await nothing_sent(term, stage)
        term.press("y")
        assert await stage.command() == commands.PlayOn()
        stage.tell(view=stopped(stage, asked=False, awaited=(2,)))
        await term.sees("The table is deciding")
        players = (person(0), person(1, gone=True), person(2))
        went_on = events.Continued((1,), (), ())
        stage.tell(went_on, stage=GameStage.RESTOCK, players=players, continuations=1)
        await term.sees("discarded unseen", "Making the stock again", "has left")
        assert "durak" not in term.raw


async def test_the_result_comes_when_the_question_lapses(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        view = stopped(stage, asked=False)
        stage.tell(events.Ended(RESIGNED), view=view)
        await term.sees("The table is deciding")
        stage.tell(view=replace(view, game=replace(view.game, question=None)))
        await term.sees("Next game")
        assert term.text.count("Boris is the durak") == 2  # the banner and the log


async def test_the_vote_has_three_answers_in_each_language(home):
    for language in i18n.LANGUAGES:
        i18n.use(language)
        stage = Stage(THEIRS)
        async with seated(home, stage) as term:
            stage.tell(**overdue())
            await term.sees(*map(button, ("keep waiting", "play on", "new game")))
            assert say("Play on without {names}?", names="Boris") in term.text.replace("\xa0", " ")
            term.press(ENTER, "w")
            assert await stage.command() == commands.KeepWaiting()
            term.click(*term.find(button("play on")))
            assert await stage.command() == commands.PlayOn()


async def test_a_vote_for_a_new_game_is_not_asked_for_again(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        stage.tell(**overdue())
        await term.sees("[New game]")
        term.press("n")
        assert await stage.command() == commands.PlayOn(False)
        outcome = Outcome(Reason.ABANDONED, (), (), b"", (1,), (1,))
        stage.tell(events.Ended(outcome), view=stopped(stage, outcome, asked=False))
        assert await stage.command() == commands.Ready()


async def test_one_who_has_no_say_in_playing_on_has_the_plain_vote(home):
    stage = Stage(THEIRS)
    async with seated(home, stage) as term:
        stage.tell(**overdue(asked=False))
        await term.sees("[Stop waiting]")
        assert "[Play on]" not in term.text
