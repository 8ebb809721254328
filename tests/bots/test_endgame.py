"""The endgame solver against the engine's whole graph of positions."""

import random
from collections import Counter

import pytest

from p2p_durak.bots import choose
from p2p_durak.bots.endgame import DRAW, LOSS, WIN, Budget, Solver, TooHard, is_duel
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import View, legal_moves, pack, parse_position, preset, step
from tests.bots.tables import seen_from

VARIANTS = [
    "",
    "draw=off",
    "throw_in=at-least",
    "transfer=on",
    "transfer=on throw_in=at-least draw=off",
]


def solve(game, plays, work):
    return Solver(game.house, game.turn, Budget(work)).best(game, plays)


def bare(state):
    """`state` without its history, so that a position reached twice is one position."""
    return state._replace(
        bout=state.bout._replace(opened=False),
        bouts=1,
        last_bout=None,
        idle_takes=0,
        discard=frozenset(),
        seen=frozenset(),
        out=(),
    )


def graph_of(start):
    """Each reachable position's successors."""
    graph, waiting = {}, [bare(start)]
    while waiting:
        state = waiting.pop()
        if state not in graph:
            graph[state] = {move: bare(step(state, move)) for move in legal_moves(state)}
            waiting += graph[state].values()
    return graph


def outcomes(start):
    """The graph for two seats, and each position's loser under best play if it has one."""
    graph = graph_of(start)
    losers, before = {state: state.durak[0] for state in graph if state.durak}, None
    while len(losers) != before:
        before = len(losers)
        for state in reversed(graph):
            if state.turn is not None and state not in losers:
                results = {losers.get(after) for after in graph[state].values()}
                if 1 - state.turn in results:
                    losers[state] = 1 - state.turn
                elif results == {state.turn}:
                    losers[state] = state.turn
    return graph, losers


def random_endgame(rng, variant, count):
    # Few ranks, so that throw-ins and transfers abound.
    cards = [str(card) for card in rng.sample(pack(36)[:12], count)]
    cut = rng.randint(2, count - 2)
    line = f"hands={','.join(cards[:cut])}/{','.join(cards[cut:])} trump=H lead=0"
    return parse_position(line, preset("podkidnoy").changed(variant.split()))


def worth(loser, seat):
    return DRAW if loser is None else LOSS if loser == seat else WIN


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_position_gets_its_true_value_and_a_move_that_keeps_it(variant):
    rng = random.Random(variant)
    for count in (4, 5, 5, 6):
        graph, losers = outcomes(random_endgame(rng, variant, count))
        for state in (state for state in graph if state.turn is not None):
            game = Twin(state)
            play, value = solve(game, game.plays(), 10**6) or (None, LOSS)
            assert value == worth(losers.get(state), state.turn)
            if play:
                assert value == worth(losers.get(graph[state][game.move(play)]), state.turn)


def forced(graph, side, ends, by_the_side):
    """The positions from which the side, or else the others together, can force one of `ends`."""
    reached, before = set(ends), None
    while len(reached) != before:
        before = len(reached)
        for state in reversed(graph):
            if state.turn is not None:
                enough = any if (state.turn in side) == by_the_side else all
                if enough(after in reached for after in graph[state].values()):
                    reached.add(state)
    return reached


@pytest.mark.parametrize("variant", ["", "draw=off consent=off", "transfer=on helpers=neighbours"])
@pytest.mark.parametrize("seats", [3, 4])
def test_with_more_hands_a_side_gets_what_it_can_force_against_all_the_others(seats, variant):
    rng, values = random.Random(f"{seats}{variant}"), Counter()
    for _ in range(2):
        cards = list(map(str, rng.sample(pack(36)[:12], 6)))
        hands = "/".join(",".join(cards[seat::seats]) for seat in range(seats))
        options = preset("classic").changed(variant.split())
        graph = graph_of(parse_position(f"hands={hands} trump=H lead=0", options))
        for side in options.sides(seats):
            # Between bouts, a side with no cards has escaped even if the others go on to draw.
            out = [
                state
                for state in graph
                if state.turn is not None
                and not (state.bout.table or any(state.hands[seat].size for seat in side))
            ]
            won = [state for state in graph if state.durak and state.durak != side]
            wins = forced(graph, side, won + out, True)
            losses = forced(graph, side, [state for state in graph if state.durak == side], False)
            solver = Solver(Twin(next(iter(graph))).house, side[0], Budget(10**7))
            for state in (state for state in graph if state.turn is not None):
                true = WIN if state in wins else LOSS if state in losses else DRAW
                try:
                    assert solver.value(Twin(state)) == true
                    values[true] += 1
                except TooHard:  # the cards can go round for ever
                    values[None] += 1
    assert values[WIN] and values[LOSS] and values[None] < 0.1 * values.total()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_hard_bot_converts_won_endgames(variant, monkeypatch):
    monkeypatch.setattr("p2p_durak.bots.hard.SEARCH_WORK", 100)
    rng = random.Random(variant)
    won = 0
    for _ in range(10):
        state = random_endgame(rng, variant, 8)
        game = Twin(state)
        if (proved := solve(game, game.plays(), 10**5)) and proved[1] == WIN:
            won += 1
            while state.turn is not None:
                state = step(state, choose(View.of(state, state.turn), "hard", rng))
            assert state.durak == (1,)
    assert won


def test_it_gives_up_when_the_work_runs_out():
    line = "hands=6S,7C,9D,JS,QH,AH/6D,8C,10S,JD,KC,7H trump=H lead=0"
    game = Twin(parse_position(line, preset("podkidnoy")))
    with pytest.raises(TooHard):
        solve(game, game.plays(), 20)
    assert solve(game, game.plays(), 10**6) is not None


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("hands=6S/7S trump=H lead=0", True),
        ("hands=6S/-/7S trump=H lead=0", True),
        ("hands=6S/7S/8S trump=H lead=0", False),
        ("hands=6S/7S trump=H stock=6H lead=0", False),
    ],
)
def test_a_duel_is_two_hands_and_no_stock(position, expected):
    assert is_duel(Twin(parse_position(position, preset("classic")))) is expected


def test_the_trump_goes_first_when_the_cheap_card_would_lose():
    view = seen_from("hands=6S,AH/7S trump=H lead=0")
    assert str(choose(view, "hard", random.Random(0))) == "attack AH"
