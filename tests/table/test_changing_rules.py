"""Other rules, or a clock, between games."""

from dataclasses import replace

import pytest

from p2p_durak.rules import Options, preset
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import (
    AnswerKnock,
    Habits,
    KeepRules,
    Leave,
    Propose,
    Ready,
    Start,
)
from p2p_durak.table.api.views import Terms
from p2p_durak.table.wire.frames import Gathering
from scripts.sim import lies
from scripts.sim.world import World
from tests.table.steps import names, next_game, play_out, refusal, scores

SMALL = Options(deck=24, cut_trick="off")
OTHER = replace(preset("perevodnoy"), deck=24)


def gathered(*others, seed=0, options=SMALL, **terms):
    world = World(seed)
    nodes = [world.open("Ann", Terms("Kitchen", options, **terms)), *map(world.join, others)]
    for node in nodes:
        node.set_habits(Habits())
    return world, nodes


def after_a_game(*others, **choices):
    world, nodes = gathered(*others, **choices)
    world.run_for(3)
    for person in nodes[0].view.knocking:
        nodes[0].do(AnswerKnock(person.key))
    world.run_until(lambda: len(names(nodes[0])) == len(nodes))
    nodes[0].do(Start())
    world.run_until(lambda: all(node.events(events.Dealt) for node in nodes))
    outcome = play_out(world)
    world.run_until(lambda: all(len(names(node)) == len(nodes) for node in nodes))
    return world, nodes, outcome


def propose(world, nodes, options=OTHER, clock=0):
    nodes[0].do(Propose(options, clock))
    terms = replace(nodes[0].view.terms, options=options, clock=clock)
    world.run_until(lambda: all(node.view.next_terms == terms for node in nodes))
    return terms


def agree(world, nodes):
    dealt = [len(node.events(events.Dealt)) for node in nodes]
    for node in nodes[1:]:
        node.do(Ready(node.view.lobby.proposal))
    world.run_until(
        lambda: all(len(n.events(events.Dealt)) > k for n, k in zip(nodes, dealt, strict=True))
    )


def test_seats_cap_and_score_carry_on_under_the_new_rules():
    world, nodes, outcome = after_a_game("Bob", "Cat")
    before, seats, tally = nodes[1].view.terms, names(nodes[1]), scores(nodes[1])
    terms = propose(world, nodes, clock=30)
    assert nodes[1].events(events.Proposed) == [events.Proposed(terms)]
    agree(world, nodes)
    for node in nodes:
        game = node.view.game
        assert (node.view.terms, game.options, game.number) == (terms, OTHER, 2)
        assert ([person.name for person in game.players], scores(node)) == (seats, tally)
        assert game.cap == outcome.durak != ()
        assert game.deadline is not None
        assert node.events(events.Amended) == [events.Amended(before)]
    play_out(world)
    assert next_game(world).options == OTHER
    assert not [line for node in nodes for line in node.trace if "garbled" in line]


def test_being_ready_for_other_rules_is_no_agreement():
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat")
    bob.do(Ready())
    first = propose(world, [ann, bob, cat])
    cat.do(Ready(first))
    world.run_for(5)
    assert [person.ready for person in ann.view.lobby.seats] == [True, False, True]
    propose(world, [ann, bob, cat], clock=20)
    assert "just changed" in refusal(bob, Ready(first))
    world.run_for(5)
    assert [person.ready for person in ann.view.lobby.seats] == [True, False, False]


def test_nobody_signs_for_rules_that_they_have_not_agreed_to():
    world, (ann, bob), _ = after_a_game("Bob")
    bob.do(Ready())
    world.run_for(1)
    ann.lobby._gatherer._to_sign = lambda _: tuple(ann.lobby._gatherer._places)
    ann.do(Propose(OTHER, 0))
    world.run_for(20)
    assert ann.view.game.number == bob.view.game.number == 1


def test_a_proposal_is_withdrawn_by_proposing_the_rules_in_force():
    world, nodes, _ = after_a_game("Bob")
    assert "already" in refusal(nodes[0], Propose(SMALL, 0))
    propose(world, nodes)
    propose(world, nodes, SMALL)
    assert nodes[1].events(events.Proposed)[-1] == events.Proposed(None)
    agree(world, nodes)
    assert nodes[1].view.game.options == SMALL


def test_a_proposal_goes_with_its_author():
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat")
    propose(world, [ann, bob, cat])
    ann.do(Leave())
    world.run_until(lambda: ann.peer is None and names(bob) == names(cat) == ["Bob", "Cat"])
    assert next_game(world).options == SMALL


def test_only_the_gatherer_proposes():
    world, (ann, bob), _ = after_a_game("Bob")
    assert "gathering" in refusal(bob, Propose(OTHER, 0))
    listed = Gathering(world.charter.amended(OTHER, 0), (), (), None)
    lies.in_presences(bob, lambda presence: lies.replace(presence, gathering=listed))
    world.run_for(2)
    assert not ann.events(events.Proposed)


def test_the_deck_must_seat_those_who_are_here():
    world, nodes = gathered("Bob", "Cat", "Dan", "Eve", options=Options())
    world.run_until(lambda: nodes[0].updates and len(names(nodes[0])) == 5)
    assert "too small" in refusal(nodes[0], Propose(SMALL, 0))
    assert "hour" in refusal(nodes[0], Propose(Options(), 4000))


def test_the_rules_can_change_before_the_first_game_and_a_newcomer_must_agree():
    world, (ann,) = gathered()
    world.run_for(1)
    terms = propose(world, [ann])
    bob, watcher = world.join("Bob"), world.join("Cat", sit=False)
    bob.set_habits(Habits())
    world.run_for(3)
    assert "two players who are ready" in refusal(ann, Start())
    bob.do(Ready(terms))
    world.run_for(1)
    ann.do(Start())
    world.run_until(lambda: all(node.events(events.Dealt) for node in world.nodes))
    assert watcher.view.terms == terms


def test_new_teams_leave_the_cap_with_one_of_the_losers():
    world, nodes, outcome = after_a_game("Bob", "Cat", "Dan")
    propose(world, nodes)
    agree(world, nodes)
    (cap,) = nodes[0].view.game.cap
    assert len(outcome.durak) == 2 and cap in outcome.durak


@pytest.mark.parametrize("private", [False, True])
def test_one_who_was_away_and_a_newcomer_come_to_the_changed_table(private):
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat", grace=5, private=private)
    cat.crash()
    world.run_until(lambda: names(ann) == ["Ann", "Bob"])
    terms = propose(world, [ann, bob])
    agree(world, [ann, bob])
    bob.crash()
    bob.resume()
    cat.resume()
    world.charter = ann.presences.charter
    dan = world.join("Dan", wait=True)
    if private:
        world.run_until(lambda: ann.view.knocking)
        ann.do(AnswerKnock(dan.key))
    world.run_until(lambda: all(node.updates and node.view.game for node in world.nodes))
    world.run_until(lambda: all(node.view.game.number == 2 for node in world.nodes))
    play_out(world)
    world.run_until(lambda: len(names(ann)) == 4)
    assert len(next_game(world).players) == 4
    assert {node.view.terms for node in world.nodes} == {terms}
    assert scores(cat)["Cat"][0] == 1


def test_one_who_missed_the_proposal_is_not_dealt_in_unasked():
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat", grace=5)
    cat.do(Ready())
    world.isolate(cat)
    world.run_until(lambda: names(ann) == ["Ann", "Bob"])
    terms = propose(world, [ann, bob])
    agree(world, [ann, bob])
    world.cut.clear()
    world.run_until(lambda: cat.view.terms == terms)
    play_out(world)
    world.run_until(lambda: len(names(ann)) == 3)
    for node in (ann, bob):
        node.do(Ready())
    world.run_for(3)
    assert ann.view.game.number == 2
    assert len(next_game(world).players) == 3


def test_one_who_restarts_with_a_slow_clock_is_heard_at_the_changed_table():
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat", grace=5)
    cat.crash()
    world.run_until(lambda: names(ann) == ["Ann", "Bob"])
    propose(world, [ann, bob])
    agree(world, [ann, bob])
    cat.resume(clock_error=-3600)
    world.run_until(lambda: ann.presences.here(cat.key) and cat.view.game.number == 2, 20)
    play_out(world)
    world.run_until(lambda: len(names(ann)) == 3, 20)
    assert len(next_game(world).players) == 3


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("victim", [0, 1])
def test_a_crash_while_the_new_rules_are_journalled_loses_nothing(victim, seed):
    world, nodes, _ = after_a_game("Bob", seed=seed)
    tally, terms = scores(nodes[0]), propose(world, nodes)
    for node in nodes:
        node.auto = False
    nodes[victim].dying = True
    nodes[1].do(Ready(terms))
    world.run_until(lambda: nodes[victim].peer is None)
    nodes[victim].resume()
    world.run_for(6)
    if nodes[0].lobby:  # the crash came first, and the proposal has gone with it
        world.run_until(lambda: len(names(nodes[0])) == 2)
        propose(world, nodes)
        agree(world, nodes)
    world.run_until(lambda: all(node.view.game.number == 2 for node in nodes))
    assert [(node.view.terms, scores(node)) for node in nodes] == [(terms, tally)] * 2
    assert not [line for node in nodes for line in node.trace if "garbled" in line]


def test_those_who_decline_a_proposal_play_by_the_old_rules_and_its_author_can_join_them():
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat", grace=20)
    assert "Nobody else" in refusal(bob, KeepRules())
    propose(world, [ann, bob, cat])
    for node in (bob, cat):
        node.do(KeepRules())
    world.run_for(19)
    assert bob.view.lobby.declined and bob.view.lobby.proposal
    world.run_until(lambda: not (ann.view.lobby.proposal or bob.view.lobby.proposal), 3)
    ann.do(Ready())
    world.run_until(lambda: bob.view.game.number == 2, 2)
    assert (bob.view.game.options, len(bob.view.game.players)) == (SMALL, 3)


def test_withdrawing_a_proposal_leaves_those_ready_who_were_before():
    world, (ann, bob), _ = after_a_game("Bob")
    bob.do(Ready())
    propose(world, [ann, bob])
    ann.do(Propose(SMALL, 0))
    world.run_until(lambda: bob.view.game.number == 2, 1)


def test_a_proposal_waits_for_the_first_game_however_long():
    world, nodes = gathered("Bob", grace=5)
    world.run_for(2)
    terms = propose(world, nodes)
    world.run_for(120)
    assert nodes[1].view.lobby.proposal == terms


def test_a_gatherer_who_proposes_and_starts_no_game_is_passed_over():
    world, (ann, bob, cat), _ = after_a_game("Bob", "Cat", grace=5)
    ann.lobby._gatherer.complete = lambda _: None
    for node in (bob, cat):
        node.set_habits(Habits(always_ready=True))
    ann.do(Propose(OTHER, 0))
    world.run_until(lambda: bob.view.game.number == 2, 120)
    assert [person.name for person in bob.view.game.players] == ["Bob", "Cat"]


def test_two_halves_that_changed_the_rules_apart_come_back_to_one_table():
    world, nodes, _ = after_a_game("Bob", "Cat", "Dan", grace=5)
    nodes.sort(key=lambda node: node.view.game.seat)
    halves = nodes[:2], nodes[2:]
    world.isolate(*halves[0])
    world.run_until(lambda: all(len(names(node)) == 2 for node in nodes))
    for half, clock in zip(halves, (20, 30), strict=True):
        propose(world, half, clock=clock)
        agree(world, half)
    world.cut.clear()
    world.run_until(lambda: all(n.view.lobby and len(names(n)) == 4 for n in nodes), 200)
    assert len({node.view.terms for node in nodes}) == 1
    assert not any(person.ready for person in nodes[0].view.lobby.seats)
    assert len(next_game(world).players) == 4
    assert all(scores(node)[node.name][0] >= 2 for node in nodes)
    assert not [line for node in nodes for line in node.trace if "garbled" in line]


def test_it_works_through_a_relay():
    world, nodes, _ = after_a_game("Bob", "Cat")
    world.cut.add(frozenset((nodes[0], nodes[2])))
    world.run_for(6)
    propose(world, nodes)
    agree(world, nodes)
    play_out(world)
    assert not [line for node in nodes for line in node.trace if "garbled" in line]


def test_another_table_s_charter_costs_the_link():
    world, (ann, bob) = gathered("Bob")
    world.run_for(1)
    other = World(1)
    other.open("Zed", Terms("Kitchen", SMALL))
    lies.blip(bob, lambda p: lies.replace(p, gathering=Gathering(other.charter, (), (), None)))
    bob.do(Habits())
    world.run_for(0.1)
    assert any("another table" in line for line in ann.trace)
