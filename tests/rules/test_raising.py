"""Throwing in out of turn, on the rules alone."""

import pytest

from p2p_durak.rules import PASS, STOP, IllegalMove, Phase, parse_move, step
from p2p_durak.rules.raising import has_nothing_new, lend, may_raise, throws, unlent
from p2p_durak.rules.withdrawal import withdraw
from tests.rules.notation import play

THREE = "hands=7S,7D,KC/8S,9D,6H,7H/7C,8D,AC trump=H lead=0"


def raisers(state):
    return [seat for seat in range(state.seats) if may_raise(state, seat)]


def thrown(state, seat, move):
    assert may_raise(state, seat)
    return step(lend(state, seat), parse_move(move))


@pytest.mark.parametrize(
    ("under", "played", "expected"),
    [
        ("podkidnoy", "", []),
        ("podkidnoy", "attack 7S", [0, 2]),
        ("podkidnoy", "attack 7S, beat 7S 8S", [2]),
        ("podkidnoy", "attack 7S, take, pass", [0]),
        ("prostoy", "attack 7S", [0]),
        ("classic", "attack 7S", [0]),
        ("classic", "attack 7S, beat 7S 8S", []),
        ("classic", "attack 7S, beat 7S 8S, pass, attack 8D", [0, 2]),
        ("perevodnoy", "attack 7S 7D", []),
        ("perevodnoy", "attack 7S 7D, beat 7S 8S", [0, 2]),
    ],
)
def test_who_may_raise_a_hand(under, played, expected):
    assert raisers(play(THREE, played, under)) == expected


def test_no_hand_is_raised_before_the_first_beat_even_if_nobody_could_take_a_transfer():
    """Or a throw could empty the next hand, and so give the transfer back at a full table."""
    state = play("hands=7S,7D/7H,KS,KD/7C/8S,9S,10S trump=H lead=0", "attack 7S", "perevodnoy")
    assert raisers(state) == []


def test_the_turn_goes_back_to_the_defender_who_beats_in_any_order():
    state = thrown(play(THREE, "attack 7S", "podkidnoy"), 2, "attack 7C")
    assert (state.phase, state.turn) == (Phase.DEFEND, 1)
    state = step(state, parse_move("beat 7C 6H"))
    assert state.turn == 1 and list(map(str, state.bout.unbeaten)) == ["7S"]


def test_after_a_take_the_turn_goes_back_to_the_seat_that_yielded():
    assert thrown(play(THREE, "attack 7S, take", "podkidnoy"), 2, "attack 7C").turn == 0
    assert thrown(play(THREE, "attack 7S, take, pass", "podkidnoy"), 0, "attack 7D").turn == 2


def test_the_attacker_lets_the_helpers_in_once_while_the_defender_thinks():
    state = play(THREE, "attack 7S", "classic")
    assert throws(state, 2) == ()
    state = thrown(state, 0, "pass")
    assert state.turn == 1 and throws(state, 2) == (parse_move("attack 7C"),)
    for seat in (0, 2):
        for move in (PASS, STOP):
            with pytest.raises(IllegalMove, match="only throw"):
                step(lend(state, seat), move)


def test_a_yield_is_undone_for_whoever_withdraws():
    state = play("hands=7S,7D/8S,9D/7C,AC/6C trump=H lead=0", "attack 7S", "podkidnoy")
    assert unlent(lend(state, 2)) == state
    for leaver in (2, 3):
        assert withdraw(lend(state, 2), [leaver]) == withdraw(state, [leaver])


@pytest.mark.parametrize(
    ("since", "stands"),
    [("beat 7S 7H", True), ("beat 7S 8S", False), ("take", False), ("beat 7S 7H, attack 7D", True)],
)
def test_done_stands_until_a_new_rank_or_a_take(since, stands):
    then, now = (play(THREE, f"attack 7S{more}", "podkidnoy") for more in ("", f", {since}"))
    assert has_nothing_new(then, now) == stands
