"""A player who holds the game up, and what it costs to leave."""

import pytest

from p2p_durak.rules import Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Leave, NudgeIdle, Play, Ready, Resign, Start, VoteToStop
from p2p_durak.table.api.views import Delay, Parting
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from tests.table.steps import due, move, others, play_out, refusal, seat_of

GRACE = 30


def saved(node):
    (data,) = node.records.values()
    record = read_record(data)
    *_, last = replay(record)
    assert last.view.game.outcome == record.outcome
    return record.outcome


def test_an_idle_player_is_shown_then_nudged_then_voted_out(seated):
    world = seated(3, grace=GRACE)
    idle = due(world)
    one, two = others(world, idle)
    world.run_for(14)
    assert one.view.game.waiting is None and "long enough" in refusal(one, NudgeIdle())
    world.run_for(2)
    assert (one.view.game.waiting.why, one.view.game.waiting.may_abandon) == (Delay.IDLE, False)
    one.do(NudgeIdle())
    assert "too fast" in refusal(one, NudgeIdle())
    world.run_for(15)
    assert idle.events(events.Nudged) == [events.Nudged(seat_of(idle), seat_of(one))]
    one.do(VoteToStop())
    world.run_for(1)
    assert "votes to stop waiting for you" in str(idle.events(events.Noted)[-1].text)
    two.do(VoteToStop())
    world.run_until(world.all_ended, 5)
    assert {saved(node).walked_out for node in world.nodes} == {(seat_of(idle),)}


def test_a_bot_does_not_vote_against_someone_who_is_here_but_a_person_can_stop_alone(seated):
    world = seated(3, grace=GRACE)
    idle = due(world)
    person, bot = others(world, idle)
    bot.auto = True
    world.run_for(GRACE + 1)
    person.do(VoteToStop())
    world.run_for(GRACE - 3)
    assert person.view.game.waiting.stopped == (seat_of(person),)
    assert "already" in refusal(person, VoteToStop())
    world.run_until(lambda: person.view.game.waiting.may_abandon, 4)
    person.do(VoteToStop())
    world.run_until(world.all_ended, 1)
    assert {saved(node).lost for node in world.nodes} == {(seat_of(idle),)}


def test_the_next_game_starts_although_the_one_who_walked_out_would_have_gathered_it(seated):
    world = seated(3, grace=GRACE)
    idle, one, two = world.nodes
    while due(world) is not idle:
        move(world)
    world.run_for(GRACE + 1)
    for node in (one, two):
        node.do(VoteToStop())
    world.run_until(world.all_ended, 5)
    for node in (one, two):
        node.do(Ready())
    world.run_for(1)
    assert "Ann" in str(two.view.lobby.obstacle) and two.view.lobby.patience_ends
    one.do(Start())
    world.run_until(lambda: idle.game.roster.first.number == 2, 1)
    assert seat_of(idle) is None


def test_nobody_waits_for_ever_for_a_player_who_is_never_ready(seated):
    world = seated(3, grace=GRACE)
    play_out(world)
    for node in world.nodes[1:]:
        node.do(Ready())
    world.run_for(2 * GRACE - 1)
    assert world.nodes[1].view.lobby
    world.run_until(lambda: all(n.game.roster.first.number == 2 for n in world.nodes), 3)
    assert seat_of(world.nodes[0]) is None


def test_one_who_has_voted_may_leave_and_a_late_return_shifts_no_blame(seated):
    world = seated(3, grace=GRACE)
    away = due(world)
    seat, (voter, dozing) = seat_of(away), others(world, away)
    assert voter.view.game.parting is Parting.RESIGNS
    away.crash()
    world.run_for(GRACE + 1)
    voter.do(VoteToStop())
    assert voter.view.game.parting is Parting.GIVES_UP
    voter.do(Leave())
    world.run_until(lambda: voter.closed, 3)
    away.resume()
    away.do(Play(away.view.game.my_turn.legal[0]))
    world.run_until(world.all_ended, 5)
    assert {saved(node).lost for node in (away, voter, dozing)} == {(seat,)}


def test_a_move_released_as_the_others_give_up_shifts_no_blame(seated):
    world = seated(3, grace=GRACE)
    slow = due(world)
    one, two = others(world, slow)
    world.run_for(2 * GRACE + 1)
    world.isolate(one)
    one.do(VoteToStop())
    slow.do(Play(slow.view.game.my_turn.legal[0]))
    world.run_for(1)
    assert two.events(events.Moved)
    world.cut = set()
    world.run_until(world.all_ended, 2)
    assert {saved(node).walked_out for node in world.nodes} == {(seat_of(slow),)}


def test_a_resignation_is_saved_before_its_turn_comes(seated):
    world = seated(3)
    loser = others(world, due(world))[0]
    loser.do(Resign())
    assert saved(loser).lost == (seat_of(loser),)


def test_leaving_after_going_out_keeps_the_win(seated):
    world = seated(3, auto=True)
    world.run_until(lambda: world.nodes[0].events(events.WentOut))
    first = world.nodes[world.nodes[0].events(events.WentOut)[0].seat]
    world.run_until(lambda: first.events(events.WentOut))
    for node in world.nodes:
        node.auto = False
    first.do(Leave())
    world.run_until(lambda: first.closed)
    assert (saved(first).winners(Options(), 3), saved(first).lost) == ((seat_of(first),), ())


def test_handing_over_is_no_loss(seated):
    world = seated(4)
    leaver = world.nodes[0]
    assert leaver.view.game.parting is Parting.HANDS_OVER
    leaver.do(Leave())
    world.run_until(lambda: leaver.closed, 2)
    assert saved(leaver).lost == ()


def test_two_who_vanish_together_have_both_walked_out(seated):
    world = seated(3, grace=GRACE)
    gone = [due(world)]
    gone.append(others(world, *gone)[0])
    seats, (stayer,) = tuple(sorted(map(seat_of, gone))), others(world, *gone)
    for node in gone:
        node.crash()
    world.run_for(GRACE + 1)
    stayer.do(VoteToStop())
    assert saved(stayer).walked_out == seats


@pytest.mark.parametrize("trust", [False, True])
def test_a_hand_goes_to_an_opponents_bot_only_if_its_player_says_so(seated, trust):
    world = seated(2, players=4, dealt=False)
    ann, bob = world.nodes
    cy = world.join("Cy", levels=["easy"])
    world.run_until(lambda: all(node.view.game and node.view.game.state for node in world.nodes))
    assert bob.view.game.players[3].host == "Cy" and bob.view.game.parting is Parting.MAY_TRUST
    bob.do(Leave(trust))
    world.run_until(lambda: bob.closed, 2)
    assert bool(cy.saved.inherited) is trust
    assert bool(ann.events(events.Resigned)) is not trust
