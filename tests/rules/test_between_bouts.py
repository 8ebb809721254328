"""The refill, the six swap, who attacks next, teams, and the end of the game."""

from itertools import product

import pytest

from p2p_durak.rules import KEEP, PASS, SWAP, TAKE, Phase, legal_moves, parse_card, step
from tests.rules.notation import case, facts, moves, play, table

# fmt: off
test_next_attacker = table(
    case("beaten: the cards are gone and the defender attacks",
         "hands=7S,KD/9S,6D/AC trump=H lead=0", "attack 7S, beat 7S 9S, pass, pass",
         hands="KD/6D/AC", bout="1 attacks 2", turn=1),
    case("taken: the seat to the defender's left attacks",
         "hands=7S,KD/9S,6D/AC trump=H lead=0", "attack 7S, take, pass, pass",
         bout="2 attacks 0"),
    case("taken, between two: the attacker again",
         "hands=7S,KD/9S,6D trump=H lead=0", "attack 7S, take, pass", bout="0 attacks 1"),
    case("the defender went out: the next in play attacks",
         "hands=7S,KD/9S/-/AC/AD trump=H lead=0", "attack 7S, beat 7S 9S",
         bout="3 attacks 4", out=[2, 1]),
    case("the seat after the taker is out",
         "hands=7S,KD/9S/-/AC/AD trump=H lead=0", "attack 7S, take", bout="3 attacks 4"),
)

FIVE_EACH = "hands=6S,6D,6C,8S,8D/7S,9D,9C,10S,10D/9S,JS,JD,JC,QS trump=H"
test_refill = table(
    case("the attacker first, then clockwise, the defender last",
         f"{FIVE_EACH} stock=KS,KD,KC,AS,AD,AC,AH lead=1", "attack 7S, beat 7S 9S, stop",
         drew="1:KS,KD 0:KC 2:AS,AD", stock="AC,AH"),
    case("while the stock lasts, the turned card last",
         f"{FIVE_EACH} stock=KS,KD,AH lead=1", "attack 7S, beat 7S 9S, stop",
         drew="1:KS,KD 0:AH", stock="-"),
    case("a hand of more than six draws nothing",
         "hands=7S,6D,6C,8S,8D,8C/9S,9D,9C,10S,10D,10C trump=H stock=KS,KD,AH lead=0",
         "attack 7S, take, pass", drew="0:KS", stock="KD,AH"),
    case("an empty hand is not out while there is a stock",
         "hands=7S/9S trump=H stock=6S,6D,6C,8S,8D,8C,AH lead=0", "attack 7S, beat 7S 9S",
         hands="6S,6D,6C,8S,8D,8C/AH", out=[], turn=1),
    case("but is if the stock runs out before it",
         "hands=7S/9S trump=H stock=6S,AH lead=0", "attack 7S, beat 7S 9S", out=[1], durak=[0]),
)

FULL = "hands=7S,8S,8D,8C,10S,10D/9S,JS,JD,JC,QS,QD trump=H"
BEATEN = "attack 7S, beat 7S 9S, pass"
test_six_swap = table(
    case("the six just drawn is exchanged for the turned card",
         f"{FULL} stock=6H,KS,KD,AH lead=0", BEATEN,
         hands="8S,8D,8C,10S,10D,AH/JS,JD,JC,QS,QD,KS", stock="KD,6H", turn=1),
    case("by the defender too",
         f"{FULL} stock=KS,6H,AH lead=0", BEATEN,
         hands="8S,8D,8C,10S,10D,KS/JS,JD,JC,QS,QD,AH", stock="6H"),
    case("not if the same refill took the turned card",
         f"{FULL} stock=6H,AH lead=0", BEATEN, hands="6H,8S,8D,8C,10S,10D/JS,JD,JC,QS,QD,AH"),
    case("not another suit's six", f"{FULL} stock=6S,KS,AH lead=0", BEATEN, stock="AH"),
    case("not with swap=off", f"{FULL} stock=6H,KS,AH lead=0", BEATEN, "podkidnoy", stock="AH"),
    case("swap=held includes a six that is drawn",
         f"{FULL} stock=6H,KS,AH lead=0", BEATEN, "classic swap=held", stock="6H"),
    case("not a six that was already in the hand",
         "hands=7S,6H,8D,8C,10S,10D/9S,JS,JD,JC,QS,QD trump=H stock=KS,KD,AH lead=0", BEATEN,
         stock="AH"),
    case("with 52 cards it is the two",
         f"{FULL} stock=6H,2H,AH lead=0", BEATEN, "classic deck=52", stock="2H"),
    case("with 24 it is the nine",
         "hands=10S/JS,JD,JC,QS,QD,QC trump=H stock=9H,9S,9D,9C,KS,KD,AH lead=0",
         "attack 10S, take", "classic deck=24", stock="9H"),
)

test_end = table(
    case("no stock, and the defender takes the attacker's last card",
         "hands=7S/9S,6D trump=H lead=0", "attack 7S, take", durak=[1], out=[0], legal=""),
    case("or beats it and has more",
         "hands=7S/9S,6D trump=H lead=0", "attack 7S, beat 7S 9S", durak=[1]),
    case("or takes the last cards of everyone else",
         "hands=7S/9S,6D,6C/7D trump=H lead=0", "attack 7S, take, attack 7D",
         durak=[1], out=[0, 2]),
    case("a last attack can still be answered",
         "hands=7S/9S trump=H lead=0", "attack 7S", durak="not over", legal="beat 7S 9S, take"),
    case("the defender's last card beats it: a draw",
         "hands=7S/9S trump=H lead=0", "attack 7S, beat 7S 9S", durak=[], out=[0, 1]),
    case("draw=off: the last defender loses",
         "hands=7S/9S trump=H lead=0", "attack 7S, beat 7S 9S", "classic draw=off",
         durak=[1], out=[0]),
    case("draw=off changes nothing while someone holds cards",
         "hands=7S,6D/9S trump=H lead=0", "attack 7S, beat 7S 9S", "classic draw=off", durak=[0]),
    case("seats go out in the order of their last cards",
         "hands=9S,9D,6C/7D/7S trump=H lead=2", "attack 7S, beat 7S 9S, attack 7D, beat 7D 9D",
         out=[2, 1], durak=[0]),
    case("that order is kept from bout to bout",
         "hands=9S,AD/8D,6C/7S trump=H lead=2", "attack 7S, beat 7S 9S, pass, attack AD, take",
         out=[2, 0], durak=[1]),
)

THREES = "classic teams=threes"
test_teams = table(
    case("a partner does not throw in on the defender",
         "hands=7S,KD/9S,6D/AC/7C trump=H lead=0", "attack 7S, take, pass, pass",
         table="-", bout="2 attacks 3"),
    case("at six, both other pairs help",
         "hands=7S,KD/9S,6D/AC/AD/7C/AS trump=H lead=0", "attack 7S, take, pass, pass, pass",
         turn=5),
    case("at five there are no pairs",
         "hands=7S,KD/9S,6D/AC/7C/AD trump=H lead=0", "attack 7S, take, pass, pass", turn=3),
    case("nobody attacks a partner", "hands=7S/-/8S/9S trump=H lead=0", bout="0 attacks 3"),
    case("nor transfers to one",
         "hands=7S,6S,6D/7D,6C/-/8S,8D trump=H lead=0", "attack 7S, transfer 7D",
         "classic transfer=on", bout="1 attacks 0"),
    case("the seat due to lead is out: its partner leads",
         "hands=7S,KD/9S/AC/AD trump=H lead=0", "attack 7S, beat 7S 9S",
         turn=3, bout="3 attacks 0"),
    case("after a take as well",
         "hands=7S,KD/9S/-/AD trump=H lead=0", "attack 7S, take", bout="0 attacks 1"),
    case("its whole team is out: the next seat",
         "hands=7S,KD/9S/AC/AD/-/AS trump=H lead=0", "attack 7S, beat 7S 9S", bout="2 attacks 3"),
    case("or by the same rule that seat's partner",
         "hands=7S,KD/9S/-/AD/-/AS trump=H lead=0", "attack 7S, beat 7S 9S", bout="5 attacks 0"),
    case("after a take the taker's team is passed over",
         "hands=7S/9S/-/-/AD/- trump=H lead=0", "attack 7S, take", durak=[1, 4]),
    case("in threes the next partner clockwise stands in",
         "hands=7S,KD/9S/AC/AD/AS/KS trump=H lead=0", "attack 7S, beat 7S 9S", THREES,
         bout="3 attacks 4"),
    case("in threes two partners help",
         "hands=7S,KD/9S,6D/AC/AD/AS/KS trump=H lead=0", "attack 7S, take, pass, pass", THREES,
         turn=4),
    case("the last team with cards loses, its member who is out included",
         "hands=7S/9S,6D/-/- trump=H lead=0", "attack 7S, take", durak=[1, 3]),
    case("two partners left do not play on",
         "hands=7S/9S,6D/-/AC trump=H lead=0", "attack 7S, beat 7S 9S", durak=[1, 3]),
    case("three lose together",
         "hands=7S/9S,6D/-/-/-/- trump=H lead=0", "attack 7S, take", THREES, durak=[1, 3, 5]),
    case("draw=off: the last defender's team loses",
         "hands=7S/9S/-/- trump=H lead=0", "attack 7S, beat 7S 9S", "classic draw=off",
         durak=[1, 3]),
)
# fmt: on


@pytest.mark.parametrize(
    ("under", "seats", "sides"),
    [("classic", 4, 2), ("classic", 6, 3), (THREES, 6, 2), ("podkidnoy", 5, 5)],
)
@pytest.mark.parametrize("answer", ["take", "beat 6S 7S"])
def test_whoever_is_out_the_right_seat_leads(under, seats, sides, answer):
    for others in product([True, False], repeat=seats - 2):
        extra = [f"{rank}D" if held else "-" for rank, held in zip("JQKA", others, strict=False)]
        state = play(
            f"hands=6S,9C/7S/{'/'.join(extra)} trump=H lead=0", f"attack 6S, {answer}", under
        )
        holds = [True, answer == "take", *others]
        due = [s for s in range(1, seats + 1) if answer != "take" or s % sides != 1]
        queue = [(s + k) % seats for s in due for k in range(0, seats, sides)]
        if len({seat % sides for seat in range(seats) if holds[seat]}) > 1:
            assert state.turn == next(seat for seat in queue if holds[seat])
            assert legal_moves(state)
        else:
            assert state.durak == tuple(range(0, seats, sides))


def after_refill(stock, position=FULL):
    """Stops at the swap, which `study` would answer unasked."""
    return step(play(f"{position} stock={stock} lead=0", "attack 7S, beat 7S 9S"), PASS)


def test_every_seat_that_drew_is_asked_about_the_swap_so_that_no_pause_tells():
    state = after_refill("KS,6H,AH")
    assert facts(state, ["turn", "legal"]) == {"turn": 0, "legal": "keep"}
    state = step(state, KEEP)
    assert facts(state, ["turn", "legal"]) == {"turn": 1, "legal": "swap, keep"}
    state = step(state, KEEP)
    assert (state.phase, state.turn, str(state.turned)) == (Phase.LEAD, 1, "AH")


def test_everyone_sees_both_cards_of_a_swap_and_nobody_else_is_asked():
    public = step(after_refill("6H,KS,AH"), SWAP).public()
    assert public.hands[0].known == {parse_card("AH")}
    assert (str(public.turned), public.phase) == ("6H", Phase.LEAD)


@pytest.mark.parametrize("stock", ["KS,KD,6H", "KS,KD,AH"], ids=["turned", "discarded"])
def test_nobody_is_asked_once_all_know_where_the_six_is(stock):
    assert after_refill(stock).phase is Phase.LEAD


def test_a_seat_that_did_not_draw_is_not_asked():
    state = step(play(f"{FULL} stock=KS,6H,AH lead=0", "attack 7S, take"), PASS)
    assert state.swappers == (0,)


def taken_bout(state):
    state = step(step(state, legal_moves(state)[0]), TAKE)
    while state.phase is Phase.THROW_IN:
        state = step(state, PASS)
    return state


BIG_HANDS = "/".join(",".join(rank + suit for rank in "789JQKA") for suit in "SDC")


@pytest.mark.parametrize("cards", ["6S,6D/7S,7D/8S,8D", f"{BIG_HANDS} stock=6H,AH"])
def test_the_fiftieth_take_in_a_row_is_a_draw(cards):
    state = play(f"hands={cards} trump=H lead=0", under="classic draw=off")
    for _ in range(49):
        state = taken_bout(state)
    assert state.phase is Phase.LEAD
    assert facts(taken_bout(state), ["durak", "turn"]) == {"durak": [], "turn": None}


@pytest.mark.parametrize(
    ("position", "played", "durak"),
    [
        ("hands=7S,6D/9S,6C trump=H lead=0", BEATEN, "not over"),
        ("hands=7S,6D/9S,6C trump=H stock=AH lead=0", "attack 7S, take, pass", "not over"),
        ("hands=7S/9S,6C trump=H lead=0", "attack 7S, take", [1]),
    ],
    ids=["beaten", "a card drawn", "the game is lost anyway"],
)
def test_what_is_not_a_stalemate(position, played, durak):
    state = play(position)._replace(idle_takes=49)
    for move in moves(played):
        state = step(state, move)
    assert facts(state, ["durak"]) == {"durak": durak}
    assert state.turn is None or state.idle_takes == 0
