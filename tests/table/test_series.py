"""An evening of games: who deals, who is attacked, the cap and the score."""

import pytest

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import (
    AnswerCut,
    ArmTrick,
    ChooseDealer,
    Habits,
    Leave,
    Resign,
    Sit,
    Start,
)
from p2p_durak.table.api.views import Reason, Stage
from tests.table.steps import due, next_game, play_out, refusal


def lose(world, node):
    node.do(Resign())
    outcome = play_out(world)
    assert outcome.reason is Reason.RESIGNED
    return outcome


@pytest.mark.parametrize("loser", range(3))
def test_the_durak_deals_wears_the_cap_and_is_attacked(seated, loser):
    world = seated(3)
    lose(world, world.nodes[loser])
    game = next_game(world)
    assert (game.dealer, game.cap, game.state.bout.defender) == (loser, (loser,), loser)
    assert game.state.bout.attacker == (loser - 1) % 3
    assert [(p.played, p.duraks) for p in game.players] == [(1, int(s == loser)) for s in range(3)]
    pinned = world.nodes[0].game.roster.first.score
    assert [line.duraks for line in pinned] == [int(seat == loser) for seat in range(3)]


def test_with_later_lead_lowest_trump_the_durak_only_deals(seated):
    world = seated(3, "later_lead=lowest-trump")
    lose(world, world.nodes[1])
    game = next_game(world)
    dealt = [node.events(events.Dealt)[-1] for node in world.nodes]
    trumps = [
        (card, seat)
        for seat, d in enumerate(dealt)
        for card in d.hand
        if card.suit == game.state.trump
    ]
    assert game.dealer == 1 and (dealt[0].shown, dealt[0].leader) == min(trumps)


def test_after_a_draw_the_same_player_deals_and_the_lowest_trump_leads(seated):
    world = seated(2, seed=8)
    play_out(world)
    before = world.nodes[0].view.game
    assert before.outcome.reason is Reason.DRAW
    game = next_game(world)
    assert (game.dealer, game.cap) == (before.dealer, ())
    assert world.nodes[0].events(events.Dealt)[-1].shown is not None


def test_when_the_durak_has_gone_it_is_as_a_first_game(seated):
    world = seated(3)
    lose(world, world.nodes[2])
    world.nodes[2].do(Leave())
    world.run_until(lambda: world.nodes[2].closed)
    game = next_game(world)
    assert (game.dealer, game.cap) == ((int.from_bytes(world.charter.series) + 2) % 2, ())


def test_the_losing_team_chooses_its_dealer_whose_partner_is_attacked(seated):
    world = seated(4)
    _, bob, _, di = world.nodes
    assert lose(world, di).durak == (1, 3)
    bob.do(Habits(ask=True))
    next_game(world, events.Started)
    world.run_for(5)
    assert (bob.view.game.stage, bob.view.game.due, bob.view.game.cap) == (Stage.CHOOSE, 1, (1, 3))
    assert "losing team" in refusal(bob, ChooseDealer(2))
    assert "not your turn" in refusal(di, ChooseDealer(3))
    bob.do(ChooseDealer(3))
    game = due(world).view.game
    assert (game.dealer, game.state.bout.attacker, game.state.bout.defender) == (3, 0, 1)


def test_the_partner_of_one_who_left_takes_the_next_deal(seated):
    world = seated(4)
    ann, _, cy, _ = world.nodes
    ann.do(Leave())
    world.run_until(lambda: ann.closed)
    lose(world, cy)
    game = next_game(world)
    assert [person.name for person in game.players] == ["Bob", "Cy", "Di"]
    assert game.teams == ((0,), (1,), (2,))
    assert (game.dealer, game.cap, game.state.bout.defender) == (1, (1,), 1)


@pytest.mark.parametrize("accept", [True, False])
def test_the_cut_trick(seated, accept):
    world = seated(3)
    ann, bob, cy = world.nodes
    lose(world, ann)
    ann.do(ArmTrick(cy.key))
    cy.do(Habits(ask=True))
    next_game(world, events.DeckOffered)
    cy.do(AnswerCut(accept))
    due(world)
    game, wearer = bob.view.game, 2 if accept else 0
    assert (game.dealer, game.cap, game.state.bout.defender) == (wearer, (wearer,), wearer)
    assert [person.duraks for person in game.players] == [1, 0, 0]
    lose(world, ann)
    next_game(world)
    assert len(bob.events(events.DeckOffered)) == 1  # armed once, played once


def test_a_standing_preference_declines_the_cut(seated):
    world = seated(2)
    ann, bob = world.nodes
    lose(world, ann)
    ann.do(ArmTrick(bob.key))
    assert next_game(world).dealer == 0
    assert bob.events(events.CutAnswered) == [events.CutAnswered(1, False)]


def test_no_trick_where_the_rules_have_none(seated):
    ann, bob = seated(2, "cut_trick=off").nodes
    assert "without the cut trick" in refusal(ann, ArmTrick(bob.key))


def test_everyone_goes_after_the_games_agreed(seated):
    world = seated(2, games=1, auto=True)
    world.run_until(world.is_over)
    assert [node.closed for node in world.nodes] == [events.Closed()] * 2


def test_a_trick_stays_armed_until_its_victim_is_in_the_game(seated):
    world = seated(2, players=0, dealt=False)
    cy = world.join("Cy", sit=False)
    for node in world.nodes[:2]:
        node.do(ArmTrick(cy.key))
    world.nodes[0].do(Start())
    world.run_until(lambda: all(node.events(events.Dealt) for node in world.nodes))
    dealer = world.nodes[cy.view.game.dealer]
    dealer.do(Resign())  # the durak deals the next game too
    play_out(world)
    cy.do(Sit())
    world.run_for(1)
    next_game(world)
    assert cy.events(events.DeckOffered) == [events.DeckOffered(dealer.view.game.seat, 2)]
