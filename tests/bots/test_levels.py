"""How each level plays."""

import random

import pytest

from p2p_durak.bots import choose, hint
from p2p_durak.bots.search.judge import Judge
from p2p_durak.levels import LEVELS
from p2p_durak.rules import KEEP, SWAP, Phase, View, parse_move, parse_position, preset, step
from tests.bots.tables import face_up, random_table, seen_from

DEEP = "trump=H stock=8C,9C,10C,JC,QC,KC,AC,JD,QD,6H lead=0"


def choice(level, position, *moves, **rules):
    return str(choose(seen_from(position, *moves, **rules), level, random.Random(0)))


@pytest.mark.parametrize("seats", range(2, 7))
def test_mixed_tables_finish_games_under_random_rules(seats, hasty):
    rng = random.Random(seats)
    for game in range(6):
        state = random_table(rng, seats)
        while state.turn is not None:
            view = View.of(state, state.turn)
            move = choose(view, LEVELS[(view.seat + game) % 3], rng)
            assert move in view.legal
            state = step(state, move)


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        ("7H,9S,9D,KS/10S,AS", [], "attack 9S"),
        ("9S,KS/7H,10S,AS", ["attack 9S"], "beat 9S 10S"),
        ("9S,KS/AH,7S", ["attack 9S"], "beat 9S AH"),
        ("9S,KS/7S,AD", ["attack 9S"], "take"),
        ("9S,9H/10S,AS", ["attack 9S", "beat 9S 10S"], "attack 9H"),
    ],
)
def test_easy_plays_its_cheapest_single_card(hands, moves, expected):
    assert choice("easy", f"hands={hands} {DEEP}", *moves) == expected


def test_normal_sheds_a_pair_but_keeps_the_trump_of_that_rank():
    assert choice("normal", f"hands=7S,7D,7H,KS/8S,9S,10S {DEEP}") == "attack 7S 7D"


def test_normal_leads_no_more_than_the_defender_holds():
    assert choice("normal", f"hands=7S,7D,7C,KS/8S,9S {DEEP}").count("7") == 2


def test_normal_saves_a_trump_that_it_could_throw_in():
    position = f"hands=9S,9H,KS,KD,7D,8D/10S,AS {DEEP}"
    assert choice("normal", position, "attack 9S", "beat 9S 10S") == "pass"


def test_normal_takes_a_low_card_rather_than_spend_the_ace_of_trumps():
    assert choice("normal", f"hands=6S,KS/AH,7D,8D,9D,7C,6C {DEEP}", "attack 6S") == "take"


@pytest.mark.parametrize("defence", ["8S,6C", "7H,6C", "8S,9S"])
def test_normal_takes_at_once_when_it_cannot_beat_everything(defence):
    assert choice("normal", f"hands=7S,7D,KS/{defence} {DEEP}", "attack 7S 7D") == "take"


def test_normal_transfers_with_a_plain_card():
    position = f"hands=7S,KS,KD/7D,8S {DEEP}"
    assert choice("normal", position, "attack 7S", rules="perevodnoy") == "transfer 7D"


def test_normal_lets_its_partner_help_and_helps_in_turn():
    position, bout = f"hands=7S,AS/8S,9D,10D/7D,KS/KD {DEEP}", ["attack 7S", "beat 7S 8S"]
    assert choice("normal", position, *bout, rules="classic") == "pass"
    assert choice("normal", position, *bout, "pass", rules="classic") == "attack 7D"


def test_hard_stops_a_bout_that_would_let_its_rival_go_out():
    # The defender is left with one card that nothing can match; the helper holds the other 7.
    position = "hands=7S,6C/8S,AH/7D trump=H lead=0"
    view = seen_from(position, "attack 7S", "beat 7S 8S", rules="classic")
    assert str(choose(face_up(view, position, 2), "hard", random.Random(0))) == "stop"


def test_hard_leads_what_lets_its_partner_go_out():
    # Either lead is beaten, but only after the 9 can the partner shed its last card.
    position = "hands=7S,9D/8S,10D,6C/9C/7H trump=H lead=0"
    view = face_up(seen_from(position, rules="classic"), position, 1, 2, 3)
    moves = hint(view, random.Random(0))
    assert str(moves[0]) == "attack 9D"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_swaps_the_six_when_it_has_drawn_it(level):
    position = "hands=7S,6C,7C,8C,9C,10C/8S,6D,7D,8D,9D,10D trump=H stock=JS,6H,AH lead=0"
    state = parse_position(position, preset("classic"))
    for move in ("attack 7S", "beat 7S 8S", "pass"):
        state = step(state, parse_move(move))
    answers = []
    while state.phase is Phase.SWAP:
        answers.append(choose(View.of(state, state.turn), level, random.Random(0)))
        state = step(state, answers[-1])
    assert answers == [KEEP, SWAP]


def test_an_unknown_level_and_a_seat_that_is_not_due_are_refused():
    view = seen_from(f"hands=7S/8S {DEEP}")
    with pytest.raises(ValueError, match="no such level"):
        choose(view, "expert", random.Random(0))
    with pytest.raises(ValueError, match="not due"):
        choose(view._replace(seat=1), "easy", random.Random(0))


def test_hard_answers_without_searching_once_its_time_is_up(monkeypatch):
    monkeypatch.setattr("p2p_durak.bots.hard.MOST_SECONDS", -1)
    tried, worth = [], Judge.worth
    monkeypatch.setattr(Judge, "worth", lambda *a, **k: tried.append(a) or worth(*a, **k))
    for position in ("hands=6S,AH/7S trump=H lead=0", f"hands=6S,AH/7S {DEEP}"):
        view = seen_from(position)
        move, why = hint(view, random.Random(0))
        assert move in view.legal and "force a win" not in str(why)
    assert len(tried) <= 3
