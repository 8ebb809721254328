"""Cards, moves and positions as programs write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2p_durak.rules import (
    Malformed,
    Options,
    pack,
    parse_card,
    parse_move,
    parse_position,
    write_position,
)
from p2p_durak.words import Problem
from tests.rules.notation import case, listed, play, table

# fmt: off
test_positions = table(
    case("hands by seat, the stock top first",
         "hands=7S,7C/9S,10D/- trump=H stock=8C,6H lead=0",
         hands="7S,7C/9S,10D/-", stock="8C,6H", turn=0, out=[]),
    case("any order, spacing and case of card",
         " lead=1  trump=h hands=7s/10d stock=- ", hands="7S/10D", stock="-", turn=1),
    case("with no stock an empty hand is out, and does not lead",
         "hands=-/7S/9S trump=H lead=0", out=[0], turn=1),
    case("one hand left is a finished game", "hands=-/7S trump=H lead=0", durak=[1]),
    case("none is a draw", "hands=-/- trump=H lead=0", "", "classic draw=off", durak=[]),
)
# fmt: on


def test_every_card_has_one_spelling():
    assert [parse_card(str(card)) for card in pack(52)] == list(pack(52))
    assert listed(pack(52)[31:38]) == "9C,10S,10H,10D,10C,JS,JH"
    assert all(pack(52))


@pytest.mark.parametrize(
    ("text", "spelling"),
    [("ATTACK  7d 7s", "attack 7S 7D"), ("beat 9S 6H", "beat 9S 6H"), (" take\n", "take")],
)
def test_moves(text, spelling):
    assert str(parse_move(text)) == spelling


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not a move"),
        ("7S", "'7S' is not a move"),
        ("attack 1S", "'1S' is not a card"),
        ("attack S7", "not a card"),
        ("attack 7S,7D", "not a card"),
        ("\x1b[2Jtake", r"'\[2Jtake' is not a move"),
    ],
)
def test_malformed_moves(text, reason):
    with pytest.raises(Malformed, match=reason):
        parse_move(text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "hands= is missing"),
        ("hands=7S/9S lead=0", "trump= is missing"),
        ("hands=7S/9S trump=H", "lead= is missing"),
        ("hands=7S/9S trump=H lead=0 stock", "'stock' is out of place"),
        ("hands=7S/9S trump=H lead=0 table=6S", "'table=6S' is out of place"),
        ("hands=7S/9S trump=H lead=0 lead=1", "'lead=1' is out of place"),
        ("hands=7S/9X trump=H lead=0", "'9X' is not a card"),
        ("hands=7S//9S trump=H lead=0", "'' is not a card"),
        ("hands=7S trump=H lead=0", "two to six players, not 1"),
        ("hands=7S/9S/-/-/-/-/- trump=H lead=0", "two to six players, not 7"),
        ("hands=7S/9S trump=X lead=0", "trump must be"),
        ("hands=7S/9S trump=H lead=2", "seat from 0 to 1"),
        ("hands=7S/9S trump=H lead=-1", "seat from 0 to 1"),
        ("hands=7S/9S trump=H lead=²", "seat from 0 to 1"),
        ("hands=7S/9S trump=H stock=6H,8C lead=0", "8C is the turned card"),
        ("hands=7S/7S trump=H lead=0", "7S is named twice"),
        ("hands=7S,7S/9S trump=H lead=0", "7S is named twice"),
        ("hands=7H/9S trump=H stock=7H lead=0", "7H is named twice"),
        ("hands=5S/9S trump=H lead=0", "36 has no 5S"),
        ("hands=7S/- trump=H stock=6H lead=0", "two sides must hold cards"),
    ],
)
def test_malformed_positions(text, reason):
    with pytest.raises(Problem, match=reason):
        parse_position(text, Options())


def test_cards_not_named_are_discarded():
    state = play("hands=7S/9S trump=H stock=6H lead=0")
    assert listed(sorted(set(pack(36)) - state.discard)) == "6H,7S,9S"


@pytest.mark.parametrize(
    "text", ["hands=7S,7C/9S,10D/- trump=H stock=8C,6H lead=0", "hands=7S/9S trump=C lead=1"]
)
def test_a_position_is_written_as_it_is_read(text):
    assert write_position(play(text)) == text


CARDS = st.lists(st.sampled_from(["6H", "7S", "10D", "AC", "KH", "2S", "-", "x"]), max_size=2)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(CARDS, max_size=7), CARDS, st.sampled_from("0125x"), st.text(max_size=2))
def test_any_text_is_a_position_or_a_problem(hands, stock, lead, noise):
    text = f"hands={'/'.join(map(listed, hands))} trump=H stock={listed(stock)} lead={lead}{noise}"
    try:
        state = play(text)
    except Problem as problem:
        assert str(problem).isprintable()
    else:
        assert play(write_position(state)).hands == state.hands
