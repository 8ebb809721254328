"""Who deals the next game and wears the cap, and that a loser can't be rid of it."""

import pytest

from p2p_durak.table.api.commands import Reseat, Start
from p2p_durak.table.wire.entries import Clash
from scripts.sim import lies
from tests.table.steps import (
    due,
    next_game,
    others,
    play_on,
    play_out,
    resign,
    seat_of,
    stop_waiting,
)

GRACE = 20


def capped(game):
    return [game.players[seat].name for seat in game.cap]


def test_after_playing_on_the_one_left_with_the_cards_deals(seated):
    world = seated(3, "deck=36", "draw=off", grace=GRACE)
    ann, bob, cy = world.nodes
    resign(world, cy)
    play_on(world, [ann, bob])
    (durak,) = play_out(world).durak
    game = next_game(world)
    assert durak != 2 and (game.dealer, game.cap) == (durak, (durak,))
    assert game.pinned == tuple(seat == durak for seat in range(3))


def test_after_a_walk_out_the_walker_s_side_takes_the_cap(seated):
    world = seated(4, grace=GRACE)
    idle = due(world)
    side = sorted({seat_of(idle), (seat_of(idle) + 2) % 4})
    stop_waiting(world, *others(world, idle))
    world.run_for(1)
    assert list(next_game(world).cap) == side


def test_a_game_that_nobody_lost_keeps_the_cap(seated):
    world = seated(3, grace=GRACE)
    bob = world.nodes[1]
    resign(world, bob)
    next_game(world)
    for node in world.nodes:
        node.participant.record_giving_up(())
    world.run_for(1)
    assert capped(next_game(world)) == ["Bob"]


def test_new_seats_do_not_shed_a_team_s_cap(seated):
    world = seated(4, grace=GRACE)
    ann = world.nodes[0]
    resign(world, ann)
    world.run_for(1)
    ann.do(Reseat(1, 2))
    world.run_for(1)
    assert capped(next_game(world)) == ["Ann"]


def test_evidence_against_one_s_own_bot_does_not_shed_the_cap(seated):
    world = seated(2, "teams=off", levels=["easy"], players=0, dealt=False, grace=GRACE)
    ann, bob = world.nodes
    ann.do(Start())
    world.run_until(lambda: bob.game)
    resign(world, ann)
    bot = next(player.key for player in ann.game.roster.first.players if player.level)
    lies.tell(ann, Clash(*lies.junk(ann, ann.game, bot)))
    world.run_for(1)
    assert capped(next_game(world)) == ["Ann"]


@pytest.mark.parametrize("seed", range(3))
def test_no_player_s_nonce_picks_the_first_dealer(seated, seed):
    world = seated(3, seed=seed, dealt=False)
    world.run_until(lambda: world.nodes[0].game)
    first = world.nodes[0].game.roster.first
    assert first.dealer == (int.from_bytes(world.charter.series) + 1) % 3
