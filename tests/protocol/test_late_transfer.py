"""A throw out of turn can empty the next opponent's hand, and so give the transfer back."""

import pytest

from p2p_durak.rules import IllegalMove, Options, parse_move, parse_position, step
from p2p_durak.rules.engine import may_transfer
from p2p_durak.rules.raising import lend, may_raise


def raised(hands, throws, *rules):
    """Seat 0 leads 7S at seat 1, and `throws` follow out of turn. Seat 2 then holds nothing."""
    options = Options().changed(["teams=off", "transfer=on", *rules])
    state = parse_position(f"hands={hands} trump=H stock=- lead=0", options)
    state = step(state, parse_move("attack 7S"))
    for seat, move in throws:
        assert may_raise(state, seat)
        state = step(lend(state, seat), parse_move(move))
    return state


def let_in():
    return raised("7S,9D/7H,KS,KD,KC/7C/8S,9S,10S,JS", [(0, "pass"), (2, "attack 7C")])


def test_hands_go_down_once_the_defender_can_transfer_again():
    state = let_in()
    assert may_transfer(state)
    assert not any(may_raise(state, seat) for seat in range(4))


@pytest.mark.xfail(strict=True, reason="the engine forgets `opened` at a transfer")
def test_a_bout_stays_opened_after_a_transfer():
    state = step(step(let_in(), parse_move("transfer 7H")), parse_move("beat 7S 8S"))
    assert may_raise(state, 0)


@pytest.mark.xfail(strict=True, reason="nothing holds a transfer to the limit")
def test_a_transfer_cannot_pass_the_limit():
    hands = "7S,8S,8D,8C,9S,AS/7H,KS,KD,KC,KH,AD/9C/10S,10D,10C,JS,JD,JC,QS"
    throws = [(0, "attack 8S 8D 8C"), (0, "attack 9S"), (2, "attack 9C")]
    state = raised(hands, throws, "throw_in=at-least", "consent=off")
    assert state.bout.room == 0
    with pytest.raises(IllegalMove):
        step(state, parse_move("transfer 7H"))
