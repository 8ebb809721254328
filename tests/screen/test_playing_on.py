"""The keys and the buttons that answer the question of playing on."""

import time

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Delay, Outcome, Question, Reason, Waiting
from p2p_durak.table.api.views import Stage as GameStage
from p2p_durak.ui.text import i18n
from tests.present.staged import lobby, person
from tests.screen.staged import Stage, button, say, seated
from tests.screen.terminal import DOWN, ENTER, RIGHT

THEIRS = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=1"
RESIGNED = Outcome(Reason.RESIGNED, (1,), (), b"", lost=(1,))


def stopped(stage):
    """Boris has gone, and the table has yet to say whether it plays on."""
    question = Question((1,), (), True, (0, 2), time.monotonic() + 600)
    game = stage.view(outcome=RESIGNED, stage=GameStage.OVER, due=None, question=question).game
    return lobby(person(0, ready=False), person(2, ready=False), game=game)


def overdue():
    now = time.monotonic()
    waiting = Waiting(1, Delay.UNREACHABLE, now, True, (), now + 600)
    return {"waiting": waiting, "question": Question((1,), (), True)}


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
            term.press("n")
            assert await stage.command() == commands.PlayOn(False)
