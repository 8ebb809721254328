"""A table at which each newcomer is let in by someone seated."""

import pytest

from p2p_durak.rules import Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import AnswerKnock, Leave, SayText, Start
from p2p_durak.table.api.views import Terms
from p2p_durak.table.wire import statements
from p2p_durak.table.wire.encoding import parse
from p2p_durak.table.wire.statements import state
from scripts.sim.world import World
from tests.hostile.guest import Guest
from tests.table.steps import names, refusal


@pytest.fixture
def world():
    """Ann has let Bob in."""
    world = World()
    ann = world.open("Ann", Terms("Ours", Options(deck=24), grace=5, private=True))
    bob = world.join("Bob")
    ann.auto = bob.auto = False
    world.run_until(lambda: ann.view.knocking, 2)
    ann.do(AnswerKnock(bob.key))
    world.run_until(lambda: bob.view.lobby.seated, 3)
    return world


def start(world):
    world.nodes[0].do(Start())
    world.run_until(lambda: world.nodes[1].events(events.Dealt))


@pytest.mark.parametrize("sit", [True, False])
def test_someone_outside_sees_and_says_nothing_for_as_long_as_they_wait(world, sit):
    ann, bob = world.nodes
    start(world)
    cy = world.join("Cy", sit=sit)
    ann.do(SayText("a secret"))
    world.run_for(12)
    assert {parse(frame)[0] for _, receiver, frame in world.sent if receiver is cy} == {"shut"}
    assert not cy.closed and "let you in" in str(cy.view.lobby.obstacle)
    assert "let in" in refusal(cy, SayText("hello"))
    for node in (ann, bob):
        assert node.events(events.Knocked)[-1] == events.Knocked(cy.key, "Cy", sit)
        assert (node.view.watchers, node.view.queue) == (0, ())


def test_a_rewritten_client_outside_is_neither_heard_nor_listed(world):
    ann = world.nodes[0]
    guest = Guest(ann, 999)
    guest.sit(ready=True)
    guest.say("psst")
    assert names(ann) == ["Ann", "Bob"] and not ann.events(events.Said)


def test_any_player_can_let_a_watcher_in_and_that_outlasts_their_crash(world):
    ann, bob = world.nodes
    start(world)
    cy = world.join("Cy", sit=False)
    world.run_until(lambda: bob.view.knocking, 2)
    bob.do(AnswerKnock(cy.key))
    world.run_until(lambda: cy.events(events.Dealt) and not ann.view.knocking, 4)
    for node in (ann, bob):
        node.crash()
        node.resume()
    world.run_for(5)
    cy.do(SayText("hello"))
    world.run_until(lambda: ann.events(events.Said), 1)
    di = world.join("Di", sit=False)
    world.run_for(4)
    assert not cy.view.knocking and "no seat" in refusal(cy, AnswerKnock(di.key))


def test_someone_who_is_turned_away_is_told(world):
    ann, cy = world.nodes[0], world.join("Cy")
    world.run_until(lambda: ann.view.knocking, 2)
    ann.do(AnswerKnock(cy.key, False))
    world.run_until(lambda: cy.closed, 3)
    assert "turned away" in str(cy.closed.why) and not ann.view.knocking
    assert "not at the door" in refusal(ann, AnswerKnock(cy.key))


def test_someone_who_was_let_in_can_leave_and_come_back(world):
    bob = world.nodes[1]
    bob.do(Leave())
    world.run_until(lambda: bob.closed, 3)
    again = world.join("Bob")
    world.run_until(lambda: again.view.lobby.seated, 3)
    assert names(again) == ["Ann", "Bob"]


@pytest.mark.parametrize("rewritten", [False, True])
def test_an_outsider_whom_a_newcomer_joined_through_stays_outside(rewritten):
    world = World()
    ann = world.open("Ann", Terms("Ours", Options(deck=24), grace=5, private=True))
    eve = world.join("Eve")
    cy = world.join("Cy")
    ann.auto = eve.auto = cy.auto = False
    if rewritten:
        eve.peer._network.door._admissions = {
            node.key: state(eve.identity, statements.LetIn(world.charter.id, node.key))
            for node in (eve, cy)
        }
        world.connect(eve, cy)
    world.run_for(3)
    ann.do(AnswerKnock(cy.key))
    world.run_for(3)
    ann.do(SayText("a secret"))
    world.run_for(1)
    overheard = any(to is eve and b"a secret" in frame for _, to, frame in world.sent)
    assert cy.events(events.Said) and not overheard


def test_a_stranger_cannot_reach_a_guest_who_is_waiting_at_the_door(world):
    cy = world.join("Cy")
    world.run_for(1)
    stranger = Guest(cy, number=999)
    stranger.sit()
    stranger.say("The table has moved. Join mine.")
    assert not cy.events(events.Said) and "Guest" not in [person.name for person in cy.view.queue]
