"""A lesson is passed only by doing what it teaches."""

import pytest

from p2p_durak.rules import PASS, Verb
from p2p_durak.table.api.commands import Play
from p2p_durak.ui.learn.lesson_table import LessonTable
from p2p_durak.ui.learn.lessons import LESSONS
from p2p_durak.ui.present.offers import Kind
from p2p_durak.ui.present.start import at_lessons

TEACHES = {
    "Attack": {Verb.ATTACK},
    "Defend": {Verb.BEAT},
    "Trumps": {Verb.BEAT},
    "Take": {Verb.TAKE},
    "Throwing in": {Verb.ATTACK},
    "Consent": {Verb.PASS, Verb.STOP},
    "Transfer": {Verb.TRANSFER},
    "The end": {Verb.ATTACK},
}


def ways_through(lesson, moves=()):
    """The pupil's moves and the table, for every way in which `lesson` can be played out."""
    table = LessonTable(lesson, "")
    for move in moves:
        table.send(Play(move))
    if lesson.done(table.state):
        yield moves, table
        return
    game = table.view.game
    for move in game.my_turn.legal if game.my_turn else (*game.throws(0), PASS):
        yield from ways_through(lesson, (*moves, move))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: str(lesson.title))
def test_no_way_through_a_lesson_is_praised_without_its_point(lesson):
    title = str(lesson.title)
    passed = [
        ({move.verb for move in moves}, table.state)
        for moves, table in ways_through(lesson)
        if lesson.advice(table.state, table.played) == lesson.closing
    ]
    assert passed
    for verbs, state in passed:
        assert verbs & TEACHES[title]
        assert title not in ("Defend", "Trumps") or Verb.TAKE not in verbs
        assert title != "The end" or state.durak == (1,)


def test_one_who_beats_instead_of_transferring_is_offered_the_lesson_again(player):
    pupil = player().begin(at_lessons)
    assert [row.label for row in pupil.sheet.rows] == list(TEACHES)
    pupil.choose("lesson 7")
    pupil.choose("take")
    assert "not what this lesson is about" in pupil.body.coach
    assert pupil.ids(Kind.ANSWER) == ["again"]
    pupil.choose("again")
    pupil.choose("transfer 9S")
    while "done" in pupil.ids():
        pupil.choose("done")
    assert pupil.ids(Kind.ANSWER) == ["next-lesson", "again"]
