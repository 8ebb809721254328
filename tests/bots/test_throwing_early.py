"""Bots at a table where cards are thrown out of turn."""

import asyncio
import random
from itertools import permutations
from types import SimpleNamespace

import pytest

from p2p_durak import bots
from p2p_durak.app import bot_players
from p2p_durak.bots.masks import cards_of
from p2p_durak.bots.normal import _hardest
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import PASS, Pair, View, legal_moves, open_game, pack, parse_move, step
from p2p_durak.rules.raising import as_if_due, lend, throws
from p2p_durak.table.api.prompts import Prompt, Standing
from tests.bots.tables import random_options
from tests.rules.notation import play

THREE = "hands=7S,KC,AC/8S,9D,6H,KS/7C,QD,AD trump=H stock=9C,10C,JC,AH lead=0"


def can_beat_all(attacks, hand, trump):
    return any(
        all(card.beats(attack, trump) for attack, card in zip(attacks, cards, strict=True))
        for cards in permutations(hand, len(attacks))
    )


def test_a_defender_begins_on_mixed_cards_only_in_a_way_that_can_beat_them_all():
    rng, able = random.Random(1), 0
    state = play(THREE, "attack 7S", "podkidnoy")
    for _ in range(500):
        cards = rng.sample(pack(36), 9)
        attacks, hand = cards[: rng.randint(2, 3)], cards[3:]
        game = Twin(state._replace(bout=state.bout._replace(table=tuple(map(Pair, attacks)))))
        first, choices = map(cards_of, _hardest(game, sum(1 << card for card in hand)))
        assert bool(choices) == can_beat_all(attacks, hand, state.trump)
        for card in choices:
            assert card.beats(first[0], state.trump)
            assert can_beat_all(
                [a for a in attacks if a != first[0]], set(hand) - {card}, state.trump
            )
        able += bool(choices)
    assert 50 < able < 450


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_the_twin_follows_a_throw_out_of_turn(seats):
    rng, thrown = random.Random(seats), 0
    for _ in range(5):
        options = random_options(rng, seats).changed(["swap=off"])
        state = open_game(options, seats, 0, rng.sample(pack(options.deck), options.deck))
        while state.turn is not None:
            if moves := throws(state, raiser := rng.randrange(seats)):
                state, thrown = lend(state, raiser), thrown + 1
            move, game = rng.choice(moves or legal_moves(state)), Twin(state)
            game.step(game.play(move))
            after = Twin(state := step(state, move))
            assert (game.turn, game.hands, game.unbeaten) == (
                after.turn,
                after.hands,
                after.unbeaten,
            )
    assert thrown


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_throws_early_or_else_lets_the_helpers_in(level):
    state, rng = play(THREE, "attack 7S", "classic"), random.Random(1)
    assert bots.volunteer(View.of(state, 0), level, rng) == PASS
    state = step(lend(state, 0), PASS)
    assert bots.volunteer(View.of(state, 0), level, rng) is None
    assert bots.volunteer(View.of(state, 2), level, rng) == parse_move("attack 7C")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_bot_that_has_been_yielded_to_throws_even_a_dear_card(level, hasty):
    state = play(THREE.replace("7C", "7H"), "attack 7S", "podkidnoy")
    assert bots.choose(View.of(lend(state, 2), 2), level, random.Random(1)) == parse_move(
        "attack 7H"
    )


@pytest.mark.parametrize("standing", [Standing.DUE, Standing.MAY_RAISE])
@pytest.mark.parametrize("helper", ["7C,QD,AD", "10D,QD,AD"])
def test_a_bot_answers_when_its_pause_is_over_whatever_it_holds(monkeypatch, helper, standing):
    clock, answers, deadlines = SimpleNamespace(now=100.0, pace=1.0), [], []
    monkeypatch.setattr(bot_players, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(bot_players, "_OUT_OF_TURN", (2, 2))
    choose = bots.choose
    monkeypatch.setattr(bots, "choose", lambda *a: deadlines.append(a[3]) or choose(*a[:3]))
    state = play(THREE.replace("7C,QD,AD", helper), "attack 7S, beat 7S 8S", "podkidnoy")
    prompt = Prompt(2, "moment", "normal", View.of(as_if_due(state, 2), 2), standing)
    pause = 1 if standing is Standing.DUE else 2

    async def run():
        players = bot_players.BotPlayers(None, lambda: clock.pace, answers.append)
        players.follow([prompt])
        (thought,) = players._thoughts.values()
        assert players._attend(thought) == pause
        await thought.thinking
        clock.now += pause - 0.01
        assert players._attend(thought) < 0.02 and not answers
        clock.pace = 0.9
        players._attend(thought)

    asyncio.run(run())
    assert len(answers) == 1 and deadlines[0] < 100 + pause
