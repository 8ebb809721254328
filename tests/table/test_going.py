"""Resigning, leaving, staying away and coming back."""

from types import SimpleNamespace

import pytest

from p2p_durak.app.unasked import unasked_commands
from p2p_durak.rules import TAKE
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import KeepWaiting, Leave, Play, Resign, VoteToStop
from p2p_durak.table.api.views import Delay, Reason, Waiting
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from p2p_durak.words import Text
from tests.table.steps import due, move, next_game, others, play_out, refusal, stop_waiting
from tests.text.tables import in_game


def test_a_resignation_is_announced_at_once_and_counts_at_the_seats_next_turn(seated):
    world = seated(3)
    leader = due(world)
    loser = world.nodes[(leader.view.game.seat + 1) % 3]
    loser.do(Resign())
    world.run_for(2)
    assert leader.events(events.Resigned) == [events.Resigned(loser.view.game.seat)]
    assert leader.view.game.outcome is None
    assert "no hand" in refusal(loser, Resign())
    move(world)
    outcome = play_out(world)
    assert (outcome.reason, outcome.durak) == (Reason.RESIGNED, (loser.view.game.seat,))


def test_resigning_in_the_shuffle(seated):
    world = seated(3, dealt=False)
    world.run_until(lambda: world.nodes[1].view.game)
    world.nodes[1].do(Resign())
    world.run_until(world.all_ended)
    assert {node.view.game.outcome.durak for node in world.nodes} == {(1,)}


def test_leaving_without_a_partner_is_resigning_though_the_leaver_is_gone(seated):
    world = seated(3)
    leaver = others(world, due(world))[0]
    leaver.do(Leave())
    world.run_until(lambda: leaver.closed, 1)
    assert play_out(world).durak == (leaver.view.game.seat,)
    assert not any(u.view.game and u.view.game.waiting for n in world.nodes for u in n.updates)
    assert len(leaver.records) == 1


def test_a_leavers_bots_do_not_lose_in_their_place(seated):
    for seed in range(4):
        world = seated(1, "teams=off", levels=["easy"] * 3, seed=seed)
        (ann,) = world.nodes
        ann.do(Leave())
        world.run_until(world.is_over)
        assert ann.events(events.Ended)[0].outcome.durak == (0,)


def test_a_partner_takes_over_and_nobody_else_sees_the_hand(seated):
    world = seated(4)
    move(world, 2)
    leaver = due(world)
    seat = leaver.view.game.seat
    partner, view = world.nodes[(seat + 2) % 4], leaver.view.game.my_turn
    leaver.do(Leave())
    world.run_until(lambda: leaver.closed, 1)
    assert due(world) is partner and partner.view.game.my_turn == view
    assert partner.events(events.Turn)[-1] == events.Turn(seat, view.legal)
    assert all(seat not in node.view.game.views for node in others(world, leaver, partner))
    partner.crash()
    partner.resume()
    assert play_out(world).reason is Reason.CARDS


def test_three_against_three_passes_two_hands_on(seated):
    world = seated(6, "teams=threes")
    for leaver in (world.nodes[0], world.nodes[2]):
        leaver.do(Leave())
        world.run_until(lambda n=leaver: n.closed, 2)
    assert world.nodes[4].view.game.own == (0, 2, 4)
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)
    (record,) = world.nodes[1].records.values()
    told = [
        e for u in replay(read_record(record)) for e in u.events if isinstance(e, events.TakenOver)
    ]
    assert told == world.nodes[1].events(events.TakenOver)


def test_leaving_becomes_resigning_if_the_partner_does_not_answer(seated):
    world = seated(4)
    ann, _, cy, _ = world.nodes
    cy.crash()
    ann.do(Leave())
    world.run_until(lambda: ann.closed, 12)
    cy.resume()
    assert play_out(world).durak == (0, 2)


def test_a_seat_that_is_out_just_leaves(seated):
    world = seated(3, auto=True)
    ann = world.nodes[0]
    world.run_until(lambda: ann.events(events.WentOut))
    out = world.nodes[ann.events(events.WentOut)[0].seat]
    assert ann.view.game.outcome is None
    out.do(Leave())
    world.run_until(lambda: out.closed)
    assert play_out(world).reason is not Reason.RESIGNED
    assert not ann.events(events.Resigned)


def test_everyone_sees_who_is_awaited_and_all_must_stop_waiting(seated):
    world = seated(3, grace=30)
    away = due(world)
    seat, (one, two) = away.view.game.seat, others(world, away)
    watcher = world.join("Watcher", sit=False)
    assert "Nobody is away" in refusal(one, VoteToStop())
    away.crash()
    world.run_for(6)
    for node in (one, two, watcher):
        waiting = node.view.game.waiting
        assert (waiting.seat, waiting.why, waiting.may_abandon) == (seat, Delay.UNREACHABLE, False)
    assert "not over yet" in refusal(one, VoteToStop())
    world.run_for(26)
    one.do(VoteToStop())
    two.do(KeepWaiting())
    world.run_for(20)
    assert two.view.game.waiting.stopped == (one.view.game.seat,)
    assert not two.view.game.waiting.may_abandon and one.view.game.outcome is None
    two.do(VoteToStop())
    world.run_until(world.all_ended, 1)
    for node in (one, two, watcher):
        outcome = node.view.game.outcome
        assert (outcome.reason, outcome.durak, outcome.walked_out) == (
            Reason.ABANDONED,
            (),
            (seat,),
        )
    assert one.view.game.players[seat].walked_out == 1
    game = next_game(world)
    assert [(person.played, person.duraks) for person in game.players] == [(1, 0), (1, 0)]
    assert one.game.roster.first.score == ()


def test_a_late_entry_cancels_a_vote_to_stop_waiting(seated):
    world = seated(3, grace=10)
    away = due(world)
    one, _ = others(world, away)
    away.crash()
    world.run_for(15)
    one.do(VoteToStop())
    away.resume()
    move(world)
    world.run_for(1)
    assert not one.game.asides and one.view.game.waiting is None
    assert play_out(world).reason is not Reason.ABANDONED


def test_one_who_comes_back_too_late_is_told_and_plays_the_next_game(seated):
    world = seated(2, grace=10)
    away = due(world)
    (stayer,) = others(world, away)
    away.crash()
    world.run_for(15)
    stayer.do(VoteToStop())
    away.resume()
    world.run_until(world.all_ended, 3)
    assert away.view.game.outcome.reason is Reason.ABANDONED
    world.run_for(2)
    assert next_game(world).number == 2


def test_without_its_journal_a_peer_signs_nothing_in_that_game(seated):
    world = seated(2, grace=10)
    lost = due(world)
    (stayer,) = others(world, lost)
    length = stayer.view.game.length
    lost.crash()
    again = world.join(lost.name, wait=True)
    stop_waiting(world, stayer)
    assert stayer.view.game.outcome.walked_out == (stayer.game.roster.keys.index(lost.key),)
    assert again.key == lost.key and again.view.game.seat is None
    assert stayer.view.game.length == length


def test_the_clock_makes_the_mildest_move(seated):
    world = seated(2, clock=10)
    attacker = due(world)
    view = attacker.view.game.my_turn
    cheapest = min(view.hand, key=lambda card: (card.suit == view.state.trump, card))
    world.run_for(9)
    assert not attacker.events(events.Moved)
    world.run_for(23)
    moves = [str(moved.move) for moved in attacker.events(events.Moved)]
    assert moves == [f"attack {cheapest}", str(TAKE), "pass"]
    assert "Time ran out" in str(attacker.events(events.Noted)[0].text)


@pytest.mark.parametrize(("clock", "why"), [(10, Delay.OVERTIME), (0, Delay.IDLE)])
def test_a_client_that_ignores_the_clock_is_away(seated, clock, why):
    world = seated(2, clock=clock, grace=20)
    slow = due(world)
    (other,) = others(world, slow)
    slow.peer._author.write_unasked = lambda *_: False
    world.run_for(35)
    waiting = other.view.game.waiting
    assert (waiting.why, waiting.may_abandon) == (why, True)


def test_a_client_that_will_not_shuffle_is_stalled(seated):
    world = seated(1, players=2, dealt=False)
    world.join("Bob").peer._author.write_unasked = lambda *_: False
    world.run_for(20)
    assert world.nodes[0].view.game.waiting.why is Delay.STALLED


def test_resume_tells_the_game_again_and_then_only_the_open_turn(seated):
    world = seated(2)
    move(world, 9)
    node = due(world)
    before, node.updates = node.events(), []
    node.crash()
    node.resume()
    story = [event for event in before if not isinstance(event, events.Turn)]
    assert node.events() == [*story, before[-1]] and before[-1].legal
    node.do(Play(before[-1].legal[0]))
    assert play_out(world).reason is not Reason.CHEATED


def test_a_peer_that_restarts_with_its_clock_set_back_is_heard_through_relays(seated):
    world = seated(4)
    ann, bob, cy, di = world.nodes
    world.cut = {frozenset(pair) for pair in [(ann, cy), (ann, di), (bob, di)]}
    world.run_for(10)
    assert ann.presences.here(di.key)
    for node in (cy, di):  # so that no neighbour remembers where Di's serials had got to
        node.crash()
    world.run_for(10)
    cy.resume()
    di.resume(clock_error=-3600)
    world.run_until(lambda: ann.presences.here(di.key), 10)


def test_a_bot_s_vote_that_is_refused_is_not_cast_again_in_answer_to_the_refusal():
    away = Waiting(0, Delay.UNREACHABLE, 0, True, ())
    view = in_game("hands=7S/8S trump=H lead=0", seat=1, waiting=away)

    def after(*happened):
        return unasked_commands(SimpleNamespace(updates=[events.Update(happened, view)]), True)

    assert (after(), after(events.Refused(Text("Leaving.")))) == ([VoteToStop()], [])
