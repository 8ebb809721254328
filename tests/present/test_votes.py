"""A player who holds the game up or has gone: nudging, stopping, and playing on without them."""

from dataclasses import replace

import pytest

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.views import Delay, Outcome, Question, Reason, Stage, Waiting
from p2p_durak.ui.present.offers import Kind
from tests.present.staged import Staged, lobby, person, texts

MINE = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=0"
THEIRS = "hands=7S,9C,10D/6S,6D,7D/6C,8C,8S trump=H stock=10C,QH lead=1"
RESIGNED = Outcome(Reason.RESIGNED, (1,), (), b"", lost=(1,))


@pytest.fixture
def anna(player):
    return player()


@pytest.fixture
def table(anna):
    return Staged(anna, THEIRS)


def idle(anna, **changes):
    waiting = Waiting(1, Delay.IDLE, anna.now + 600, False, (), anna.now + 1200)
    return {"waiting": replace(waiting, **changes), "due_since": anna.now - 65}


def overdue(anna, **changes):
    waiting = Waiting(1, Delay.UNREACHABLE, anna.now, True, (), anna.now + 600)
    return {"waiting": waiting, "question": replace(Question((1,), (), True), **changes)}


def stopped(anna, table, outcome=RESIGNED, **changes):
    """Boris has gone, and the table has yet to say whether it plays on."""
    question = replace(Question((1,), (), True, (0, 2), anna.now + 600), **changes)
    game = table.view(outcome=outcome, stage=Stage.OVER, due=None, question=question).game
    return lobby(person(0, ready=False), person(2, ready=False), game=game)


def headline(anna):
    return f"{anna.notice} {anna.body.banner.line.text}"


def test_an_idle_players_time_ticks_and_they_can_be_nudged(anna, table):
    table.tell(**idle(anna))
    assert "Boris has not moved for 1:05" in headline(anna)
    assert anna.now < anna.presenter.wake_at() <= anna.now + 1
    anna.wait(1)
    assert "Boris has not moved for 1:06" in headline(anna)
    assert anna.choose("nudge") == [commands.NudgeIdle()]


def test_the_idle_player_sees_the_time_and_hears_the_nudge(anna):
    table = Staged(anna, MINE)
    table.tell(due_since=anna.now - 65)
    assert "YOUR MOVE" in headline(anna) and "awaited for 1:05" in headline(anna)
    bells = anna.bells
    table.tell(events.Nudged(0, by=2))
    assert "Chloé nudges: Anna" in anna.notice and "Chloé nudges: Anna" in texts(anna.body.log)
    assert anna.bells == bells + 1


def test_the_vote_names_who_has_stopped_and_in_the_end_needs_nobody_else(anna, table):
    table.tell(**idle(anna, may_abandon=True, stopped=(2,)))
    assert "stopped waiting: Chloé" in headline(anna)
    assert anna.scene.offer("vote").label == "stop waiting"
    table.tell(**idle(anna, stopped=(0,)))
    assert "stop alone in" in headline(anna)
    table.tell(**idle(anna, stopped=(0,), may_abandon=True, alone=True), seat=None, own=())
    assert anna.scene.offer("vote").label == "stop alone"
    assert anna.choose("vote") == []
    assert anna.choose("yes") == [commands.VoteToStop()]


def test_a_vote_lapses_when_the_player_moves(anna, table):
    table.tell(**idle(anna, may_abandon=True))
    anna.choose("vote")
    assert "loss for: Boris" in texts(anna.sheet.lines)
    table.move("attack 6S")
    assert texts(anna.sheet.lines) == "The wait is over."
    assert anna.choose("yes") == anna.choose("no") == []
    assert anna.sheet is None


def test_the_question_is_asked_at_the_table_and_the_game_goes_on(anna, table):
    table.tell(events.Ended(RESIGNED), view=stopped(anna, table))
    assert "Play on without Boris?" in headline(anna) and "Yet to answer: Chloé." in headline(anna)
    assert anna.body.piles.stock == 2 and anna.body.ending is None
    assert anna.choose("play-on") == [commands.PlayOn()]
    table.tell(view=stopped(anna, table, asked=False, awaited=(2,)))
    assert "The table is deciding" in headline(anna) and anna.body.ending is None
    players = (person(0), person(1, gone=True), person(2))
    table.tell(
        events.Continued((1,), (), ()), stage=Stage.RESTOCK, players=players, continuations=1
    )
    assert "discarded unseen" in anna.notice and "Making the stock again" in headline(anna)
    boris = anna.body.seats[1]
    assert "has left" in texts([boris.role, boris.standing])
    assert "durak" not in " ".join(anna.said)


def test_the_result_comes_when_the_question_lapses(anna, table):
    view = stopped(anna, table, asked=False)
    table.tell(events.Ended(RESIGNED), view=view)
    assert "The table is deciding" in headline(anna) and not anna.ids(Kind.ANSWER)
    table.tell(view=replace(view, game=replace(view.game, question=None)))
    assert "Boris is the durak" in headline(anna)
    assert texts(anna.body.log).count("Boris is the durak") == 1
    assert anna.ids(Kind.ANSWER) == ["seats"], "the next game is without Boris"


def test_a_vote_for_a_new_game_is_not_asked_for_again(anna, table):
    table.tell(**overdue(anna))
    assert anna.choose("new-game") == [commands.PlayOn(False)]
    outcome = Outcome(Reason.ABANDONED, (), (), b"", (1,), (1,))
    table.tell(events.Ended(outcome), view=stopped(anna, table, outcome, asked=False))
    assert anna.sent[1:] == [commands.Ready()]


def test_one_who_has_no_say_in_playing_on_has_the_plain_vote(anna, table):
    table.tell(**overdue(anna, asked=False))
    assert anna.ids(Kind.ANSWER) == ["vote"]
