"""A hint is the hard bot's move, with a reason that is true."""

import random

import pytest

from p2p_durak.bots import choose, hint
from p2p_durak.bots.hard import Choice
from p2p_durak.bots.reasons import reason, reason_instead
from p2p_durak.rules import View, parse_move
from tests.bots.tables import face_up, played, seen_from


@pytest.mark.parametrize("seats", [2, 4])
def test_every_position_has_a_hint_of_one_line(seats, hasty):
    for state, past in played(random.Random(seats), seats):
        view = View.of(state, state.turn, past)
        move, why = hint(view, random.Random(0))
        assert move == choose(view, "hard", random.Random(0))
        assert str(why).endswith(".")
        assert len(str(why)) <= 76


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        ("6S,AH/7S", [], "you can force a win"),
        ("6S/7S", ["attack 6S"], "holds the draw"),
        ("6S,7D/7C", ["attack 6S"], "no card that beats"),
    ],
)
def test_endgames(hands, moves, expected):
    _, why = hint(seen_from(f"hands={hands} trump=H lead=0", *moves), random.Random(0))
    assert expected in str(why)


def test_a_lost_endgame_promises_nothing():
    _, why = hint(seen_from("hands=6S,7D,8C/AH trump=H lead=0"), random.Random(0))
    assert "Count the cards" not in str(why)


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        ("7S,9D,6H/8S", "attack 7S", "7S is as cheap as any"),
        ("7S,9D,9C/8S,6C", "attack 9D", "same rank as 9D"),
        ("7S,9H/8S", "attack 9H", "It looks best"),
        ("7S,7D/8S,9S", "attack 7S 7D", "several at once"),
        ("7S/8S,6D", "attack 7S, beat 7S 8S", "only card that beats 7S"),
        ("7S/8S,6H", "attack 7S, beat 7S 8S", "cheapest card that beats 7S"),
        ("7S,6C/8S,7H", "attack 7S, beat 7S 7H", "adds no new rank"),
        ("7S/8S,6H", "attack 7S, beat 7S 6H", "It looks best"),
        ("7S/6H", "attack 7S, take", "Only a trump beats 7S"),
        ("7S/8S", "attack 7S, take", "It looks best"),
        ("7S,8C/8S,6C", "attack 7S, take", "invite more cards"),
        ("7S,9D/8S,6C/9C/8C", "attack 7S, take, stop", "your partner keeps"),
        ("7S,7D/8S,6C", "attack 7S 7D, take", "no card that beats 7D"),
        ("7S,7D/8S,6C", "attack 7S, take, attack 7D", "rid of 7D"),
        ("7S,7D/8S,8D,9D", "attack 7S, beat 7S 8S, attack 7D", "must beat 7D"),
        ("7S,7H/8S,6C", "attack 7S, take, pass", "Only trumps fit"),
        ("7S,7D/8S,6C", "attack 7S, take, pass", "more useful in your hand"),
        ("7S,9D/8S,6C", "attack 7S, take, pass", "no card to throw in."),
        ("7S,9D/8S,6C/9C", "attack 7S, take, pass", "lets the helpers throw in"),
        ("7S,9D/8S,6C/9C", "attack 7S, take, stop", "helpers can shed no more"),
        ("7S,9D,9C/7D", "attack 7S, transfer 7D", "next opponent defend"),
    ],
)
def test_the_reason_for_the_last_move(hands, moves, expected):
    *before, last = moves.split(", ")
    position = f"hands={hands} trump=H stock=AC,AH lead=0"
    view = seen_from(position, *before, rules="classic", settings=["transfer=on"])
    assert expected in str(reason(view, Choice(parse_move(last))))


@pytest.mark.parametrize(
    ("hands", "moves", "seen", "expected"),
    [
        ("7S,9D/8S,6C/9C/8C", "attack 9D", 2, "Your partner holds the same rank as 9D"),
        ("7S,9D/8S,8D/9C/10D", "attack 9D", 1, "unlikely to beat 9D without a trump"),
        ("7S,8C/8S,9S/6C", "attack 7S, beat 7S 9S", 0, "known to hold the same rank as 8S"),
    ],
)
def test_a_reason_rests_on_a_hand_only_if_it_has_been_seen(hands, moves, seen, expected):
    *before, last = moves.split(", ")
    position = f"hands={hands} trump=H stock=AC,AH lead=0"
    view, choice = seen_from(position, *before, rules="classic"), Choice(parse_move(last))
    assert expected in str(reason(face_up(view, position, seen), choice))
    assert expected not in str(reason(view, choice))


@pytest.mark.parametrize(
    ("position", "moves", "seen", "rules"),
    [
        ("JD/AD,10D/9H,AH/10H trump=H stock=JH", ["attack JD", "beat JD AD"], 3, "classic"),
        ("7S,7C/8S,8C,9D/10D trump=H", [], 2, "podkidnoy"),
    ],
    ids=["a partner who will draw", "two others who can draw the game"],
)
def test_no_forced_win_is_claimed_that_depends_on(position, moves, seen, rules):
    position = f"hands={position} lead=0"
    view = face_up(seen_from(position, *moves, rules=rules), position, seen)
    assert "force a win" not in str(hint(view, random.Random(0))[1])


def test_a_partner_is_not_said_to_throw_in_where_there_is_no_room():
    position = "hands=7S,9C/6S/7D,KC/8D,10C trump=H lead=0"
    view = face_up(seen_from(position, rules="classic"), position, 2)
    assert "partner" not in str(reason(view, Choice(parse_move("attack 7S"))))


@pytest.mark.parametrize(
    ("hands", "moves", "better", "seen", "expected"),
    [
        (
            "7S,8C/8S,9S",
            "attack 7S, beat 7S 8S",
            "beat 7S 9S",
            0,
            "8S is more likely than 9S to invite",
        ),
        ("7S,9D/8S,8D", "attack 7S", "attack 9D", 1, "less likely to beat 9D than 7S"),
    ],
)
def test_a_review_compares_two_cards_only_where_they_differ(hands, moves, better, seen, expected):
    *before, made = moves.split(", ")
    position = f"hands={hands} trump=H stock=AC,AH lead=0"
    view = face_up(seen_from(position, *before), position, seen)
    made, better = parse_move(made), parse_move(better)
    assert expected in str(reason_instead(view, made, Choice(better)))
    assert "likely" not in str(reason_instead(view, better, Choice(made)))
