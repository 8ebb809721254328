"""A review claims a proof only where there is one, and judges by what the seat could see."""

import random

import pytest

from p2p_durak.bots import fault_in, hard, review
from p2p_durak.rules import View, pack, parse_move, preset
from tests.bots.tables import face_up, played, seen_from
from tests.bots.test_endgame import VARIANTS, outcomes, random_endgame, worth
from tests.bots.test_fair_play import rearranged

STOCK = "stock=8C,9C,10C,JC,QC,KC,AC,JD,QD,KD,AD,7H,8H,10H,JH,QH,10S,8S,6D,6H"


def fault(position, *moves, **rules):
    return fault_in(seen_from(position, *moves[:-1], **rules), parse_move(moves[-1]))


def test_a_won_game_that_was_thrown_away():
    found = fault("hands=6S,AH/7S trump=H lead=0", "attack 6S")
    assert (str(found.verdict), str(found.better)) == (
        "Proved: against best play, this lost a won game.",
        "attack AH",
    )
    assert fault("hands=6S,AH/7S trump=H lead=0", "attack AH") is None


def test_in_a_lost_game_no_move_is_blamed():
    for card in ("6S", "7D", "8C"):
        assert fault("hands=6S,7D,8C/AH trump=H lead=0", f"attack {card}") is None


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_proof_agrees_with_the_engines_whole_graph(variant):
    graph, losers = outcomes(random_endgame(random.Random(variant), variant, 5))
    words = {(1, -1): "lost a won", (1, 0): "into a draw", (0, -1): "lost a drawn"}
    for state in (state for state in graph if len(graph[state]) > 1):
        view = View(state.turn, state._replace(seen=frozenset(pack(36))))
        values = {
            move: worth(losers.get(after), state.turn) for move, after in graph[state].items()
        }
        best = max(values.values())
        for move, value in values.items():
            found = fault_in(view, move)
            assert (found is None) == (value == best)
            if found:
                assert words[best, value] in str(found.verdict) and values[found.better] == best


def test_wasting_the_ace_of_trumps_is_called_an_opinion():
    position = f"hands=6S,9D,10D,7C,KS,9H/7S,AH,AS,QS,8D,JS trump=H {STOCK} lead=0"
    found = fault(position, "attack 6S", "beat 6S AH")
    assert not found.is_proved and str(found.verdict).startswith("An opinion")
    assert str(found.why) == "That keeps AH, and a trump is worth more later."


@pytest.mark.parametrize(("rules", "is_blamed"), [("podkidnoy", False), ("perevodnoy", True)])
def test_part_of_the_best_set_is_blamed_only_if_the_rest_might_not_follow(
    rules, is_blamed, monkeypatch
):
    monkeypatch.setattr(hard, "decide", lambda *_: hard.Choice(parse_move("attack 9H 9D")))
    monkeypatch.setattr(review, "_cost", lambda *_: 0.5)
    position = f"hands=6S,9D,10D,7C,KS,9H/7S,AH,AS,QS,8D,JS trump=H {STOCK} lead=0"
    assert bool(fault(position, "attack 9D", rules=rules)) is is_blamed
    assert fault(position, "attack 6S", rules=rules)


@pytest.mark.parametrize(
    ("position", "seen", "rules"),
    [
        ("hands=6S,AH/7S trump=H stock=6H lead=0", (), "podkidnoy"),
        ("hands=6S,AH/7S/KH trump=H lead=0", (1, 2), "podkidnoy"),
        ("hands=6S,AH/7S/6D/- trump=H lead=0", (1, 2), "classic"),
    ],
    ids=["a stock", "a third side", "a partner"],
)
def test_no_proof_is_claimed_with(position, seen, rules):
    view = face_up(seen_from(position, rules=rules), position, *seen)
    faults = [fault_in(view, move) for move in view.legal]
    assert not any(found.is_proved or "Proved" in str(found.verdict) for found in faults if found)


def test_nor_is_one_when_the_solver_gives_up(monkeypatch):
    monkeypatch.setattr(review, "PROOF_WORK", 1)
    found = fault("hands=6S,AH/7S trump=H lead=0", "attack 6S")
    assert str(found.verdict) == "An opinion: this was a serious mistake."


def test_the_cards_that_the_seat_could_not_see_change_nothing(hasty, monkeypatch):
    monkeypatch.setattr(review, "GUESSES", 30)
    rng, faults = random.Random(3), []
    for state, past in list(played(rng, 3, preset("podkidnoy")))[:30:2]:
        views = [View.of(each, each.turn, past) for each in (state, rearranged(state, rng))]
        faults.append(fault_in(views[0], views[0].legal[-1]))
        assert faults[-1] == fault_in(views[1], views[0].legal[-1])
    assert any(faults)
