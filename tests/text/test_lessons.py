"""The lessons' positions, and the lessons in plain text."""

import pytest

from p2p_durak.rules import PASS, STOP, Phase, parse_card, parse_move, step
from p2p_durak.rules.deal import dealt_to, open_game
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Play
from p2p_durak.ui.learn.lesson_table import LessonTable
from p2p_durak.ui.learn.lessons import LESSONS, heading
from p2p_durak.ui.plain import numbers
from p2p_durak.ui.present.game.window import is_among_own_bots
from p2p_durak.ui.present.start import at_lessons
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text
from tests.text.terminal import read_out

BY_TITLE = {str(lesson.title): lesson for lesson in LESSONS}
# Fourteen bouts of one card each, which the pupil and the coach lead in turn.
BEFORE_THE_END = (
    "6H 7H, 6S 7S, 8S 9S, 10S AS, 6C 8C, 10C JC, QC KC, 6D 8D, 9D JD, QD KD, AD 8H, AC 9H, "
    "10H JH, QH KH"
)


def test_every_lesson_but_the_last_begins_with_a_whole_deal():
    for lesson in LESSONS[:-1]:
        state = lesson.start
        held = [card for hand in state.hands for card in hand.known]
        assert (state.bouts, state.discard) == (0, frozenset())
        assert {hand.size for hand in state.hands} == {6}
        assert len({*held, *state.stock}) == len(held) + len(state.stock) == 36
        trumps = [card for card in held if card.suit == state.trump]
        assert not trumps or min(trumps) in state.hands[state.turn].known


def test_a_real_game_reaches_the_last_lesson():
    goal = LESSONS[-1].start
    bouts = [pair.split() for pair in BEFORE_THE_END.split(", ")]
    needs = [[pair[(seat + n) % 2] for n, pair in enumerate(bouts)] for seat in (0, 1)]
    # The pupil then leads J♠, which the coach takes. The last card drawn, A♥, was turned up.
    needs[0] += ["JS", "7C", "7D", "AH"]
    needs[1] += ["9C", "10D", "QS", "KS"]
    cards = [iter(map(parse_card, hand)) for hand in needs]
    draws = [(n + turn) % 2 for n in range(12) for turn in (0, 1)]
    deck = [next(cards[seat]) for seat in dealt_to(2, 0) + draws]
    state = open_game(goal.options, 2, 0, [*deck[:12], deck[-1], *deck[12:-1]])
    for attack, defence in bouts:
        for move in (f"attack {attack}", f"beat {attack} {defence}", "pass"):
            state = step(state, parse_move(move))
    for move in ("attack JS", "take", "pass"):
        state = step(state, parse_move(move))
    assert [hand.known for hand in state.hands] == [hand.known for hand in goal.hands]
    for part in ("stock", "discard", "trump", "turn", "phase"):
        assert getattr(state, part) == getattr(goal, part)


def endings(lesson, moves=()):
    """Every way in which the pupil can play `lesson` out."""
    practice = LessonTable(lesson, "")
    for move in moves:
        practice.send(Play(move))
    assert not is_among_own_bots(practice.view)
    if lesson.done(practice.state):
        told = [event for update in practice.take_updates() for event in update.events]
        yield [event for event in told if isinstance(event, events.Moved)]
    else:
        for move in practice.view.game.my_turn.legal:
            yield from endings(lesson, (*moves, move))


def test_the_neighbour_throws_in_after_any_lead_if_the_pupil_consents_and_never_otherwise():
    ways = [way for way in endings(BY_TITLE["Consent"]) if way[2].move in (PASS, STOP)]
    assert len({way[0].move for way in ways}) == 6
    for way in ways:
        has_helped = any(event.seat == 2 and event.move.cards for event in way)
        assert has_helped == (way[2].move == PASS)


def test_the_pupil_is_a_third_player_who_can_throw_in():
    state = LessonTable(BY_TITLE["Throwing in"], "").state
    assert (state.phase, state.turn, state.bout.helpers) == (Phase.DEFEND, 2, (0,))


def learn(*typed):
    return "\n".join(read_out(at_lessons, "1", *typed))


@pytest.mark.parametrize(
    ("lang", "ask", "done", "eight", "nine", "sevens"),
    [
        ("en", "ask", "done", "8d", "9s", "7c 7d"),
        ("fr", "demander", "fini", "8k", "9p", "7t 7k"),
        ("ru", "спросить", "бито", "8б", "9п", "7т 7б"),
    ],
)
def test_every_lesson_in_plain_text(monkeypatch, lang, ask, done, eight, nine, sevens):
    monkeypatch.setattr(numbers, "SETTLE", 0)
    i18n.use(lang)
    said = learn(
        *("1", done, ""),
        *("1", "") * 3,
        *(eight, done, ""),
        *("1", ask, done, done, done, ""),
        *(nine, done, ""),
        *(sevens, done, "1"),
    )
    for number, lesson in enumerate(LESSONS):
        assert heading(number) in said
        assert lesson.opening.worded(typed=True) in said
        assert lesson.closing.worded(typed=True) in said
    pupil, neighbour, card = Text("Pupil"), Text("Neighbour"), parse_card
    assert tr(Text("{name} throws in {cards}.", name=pupil, cards=card("8D"))) in said
    assert tr(Text("{name} suggests {card}.", name=neighbour, card=card("10D"))) in said
    assert tr(Text("{name} transfers with {cards}.", name=pupil, cards=card("9S"))) in said
    assert tr(Text("{name} is the durak.", name=Text("Coach"))) in said
    assert not set("←→↑") & set(said)


def test_a_lesson_can_be_looked_at_skipped_restarted_and_left():
    said = learn("hint", "table", "As", "resign", "next", "again", "quit", "next")
    assert "Hint: attack" in said
    assert "YOUR MOVE" in said
    assert "ace of spades is not in your hand." in said
    assert [said.count(heading(number)) for number in range(3)] == [1, 2, 0]
