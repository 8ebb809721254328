"""Throwing in out of turn, between real peers."""

from dataclasses import replace

import pytest

from p2p_durak.rules import PASS, TAKE, Move, Verb, fits, preset
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Play, Resign, SayDone, TakeBack
from p2p_durak.table.api.prompts import Standing
from p2p_durak.table.api.views import Terms
from scripts.sim.world import World
from tests.table.steps import due, play_on, play_out, refusal, stop_waiting


class Bout:
    """Three people, just after a lead to which the attacker and the helper can both add a card."""

    def __init__(self, rules="podkidnoy", seats=3):
        self.world = world = World(1)
        options = preset(rules).changed(["teams=off"])
        world.open("P0", Terms("K", options, players=seats, grace=10))
        for number in range(1, seats):
            world.join(f"P{number}")
        for node in world.nodes:
            node.auto = False
        world.run_until(
            lambda: all(node.view.game and node.view.game.state for node in world.nodes)
        )
        while not self._lead():
            node = due(world)
            view = node.view.game.my_turn
            node.do(Play(node.choose(view)))
        self.settle()

    def _lead(self):
        node = due(self.world)
        view = node.view.game.my_turn
        bout, by_seat = view.state.bout, {n.view.game.seat: n for n in self.world.nodes}
        if bout.table or not bout.helpers:
            return False
        self.attacker, self.defender = node, by_seat[bout.defender]
        self.helper = by_seat[bout.helpers[0]]
        for card in view.hand:
            mates = [c for c in view.hand if c.rank == card.rank]
            helps = any(c.rank == card.rank for c in self.hand(self.helper))
            beats = any(
                c.beats(card, view.state.trump) and c.rank != card.rank
                for c in self.hand(self.defender)
            )
            if len(mates) > 1 and helps and beats:
                node.do(Play(Move(Verb.ATTACK, (card,))))
                return True
        return False

    def hand(self, node):
        return node.view.game.views[node.view.game.seat].hand

    @property
    def state(self):
        (state,) = {node.view.game.state for node in self.world.nodes if node.peer}
        return state

    def settle(self):
        self.world.run_for(0.1)

    def throw_of(self, node):
        return Move(Verb.ATTACK, (next(c for c in self.hand(node) if fits(self.state, c)),))

    def beat(self):
        lead = self.state.bout.table[0].attack
        beats = (m for m in self.defender.view.game.my_turn.legal if m.verb is Verb.BEAT)
        return next(m for m in beats if m.cards[0] == lead and m.cards[1].rank != lead.rank)

    def done(self, node):
        node.do(SayDone(node.view.game.seat, node.view.game.length))
        self.settle()


def test_two_cards_thrown_at_once_reach_every_table_while_the_defender_thinks():
    bout = Bout()
    throws = {node: bout.throw_of(node) for node in (bout.attacker, bout.helper)}
    for node, move in throws.items():
        assert move in node.view.game.throws(node.view.game.seat)
        node.do(Play(move, node.view.game.length))
    bout.settle()
    assert set(bout.state.bout.unbeaten[1:]) == {move.cards[0] for move in throws.values()}
    assert bout.defender.view.game.my_turn
    told = [e for e in bout.helper.events((events.Turn, events.Moved)) if e.seat != bout.state.turn]
    seat = bout.helper.view.game.seat
    assert told[told.index(events.Moved(seat, throws[bout.helper])) - 1] == events.Turn(seat, None)
    play_out(bout.world)


def test_a_beat_chosen_as_a_card_lands_is_held_and_a_take_is_asked_again():
    for is_beat in (True, False):
        for waits_for_card in (True, False):
            bout = Bout()
            defender, at = bout.defender, bout.defender.view.game.length
            move = bout.beat() if is_beat else TAKE
            bout.helper.do(Play(bout.throw_of(bout.helper)))
            bout.world.run_until(lambda: defender.game.length == at + 1 + waits_for_card)  # noqa: B023
            defender.do(Play(move, at))
            bout.settle()
            table, refused = bout.state.bout, [str(e.why) for e in defender.events(events.Refused)]
            assert len(table.table) == 2 and not table.taken
            assert len(table.unbeaten) == (1 if is_beat else 2)
            assert ["before you take" in why for why in refused] == [True] * (not is_beat)
            assert defender.view.game.my_turn


def test_a_helper_s_card_waits_for_the_one_key_that_lets_the_helpers_in():
    bout = Bout("classic")
    helper, move = bout.helper, bout.throw_of(bout.helper)
    assert refusal(helper, Play(move)) == "It's not your turn."
    sent = len(bout.world.sent)
    helper.do(Play(move, ahead=True))
    assert len(bout.world.sent) == sent
    assert helper.view.game.intents == {helper.view.game.seat: (move,)}
    bout.done(bout.attacker)
    assert bout.state.bout.unbeaten[-1] == move.cards[0] and not helper.view.game.intents


def test_a_card_that_waits_can_be_taken_back():
    bout = Bout("classic")
    bout.helper.do(Play(bout.throw_of(bout.helper), ahead=True))
    bout.helper.do(TakeBack())
    bout.done(bout.attacker)
    assert bout.state.bout.opened and len(bout.state.bout.table) == 1


def test_a_raised_hand_is_honoured_even_if_its_card_was_taken_back():
    bout = Bout()
    bout.helper.do(Play(bout.throw_of(bout.helper)))
    bout.helper.do(TakeBack())
    bout.settle()
    assert len(bout.state.bout.table) == 2


def test_everyone_sees_who_is_done_until_a_new_rank_comes():
    bout = Bout()
    watcher = bout.world.join("Watcher", sit=False)
    bout.world.run_for(2)
    bout.done(bout.helper)
    assert {n.view.game.done for n in bout.world.nodes} == {(bout.helper.view.game.seat,)}
    late = SayDone(bout.attacker.view.game.seat, bout.attacker.view.game.length)
    bout.defender.do(Play(bout.beat()))
    bout.settle()
    bout.attacker.do(late)
    bout.settle()
    assert watcher.view.game.done == () and bout.attacker.view.game.my_turn


def test_the_attacker_s_done_ends_a_bout_in_which_the_helper_is_done():
    bout = Bout()
    bouts = bout.state.bouts
    bout.defender.do(Play(bout.beat()))
    bout.settle()
    bout.done(bout.helper)
    bout.world.run_for(5)
    assert bout.state.bouts == bouts
    bout.done(bout.attacker)
    bout.world.run_for(1)
    assert bout.state.bouts == bouts + 1


def test_a_throw_for_a_bout_that_is_over_is_refused_and_never_becomes_a_lead():
    bout = Bout()
    move, at = bout.throw_of(bout.helper), bout.helper.view.game.length
    bout.defender.do(Play(TAKE))
    bout.settle()
    bout.done(bout.attacker)
    bout.done(bout.helper)
    assert due(bout.world) is bout.helper and move in bout.helper.view.game.my_turn.legal
    assert "the bout is over" in refusal(bout.helper, Play(move, at))
    assert not bout.state.bout.table


def test_a_seat_that_is_not_live_neither_raises_nor_yields():
    bout = Bout()
    for node in (bout.defender, bout.attacker):
        node.set_habits(replace(node.habits, live=False))
    assert refusal(bout.attacker, Play(bout.throw_of(bout.attacker))) == "It's not your turn."
    move = bout.throw_of(bout.helper)
    bout.helper.do(Play(move))
    bout.settle()
    assert len(bout.state.bout.table) == 1
    bout.defender.do(Play(bout.beat()))
    bout.settle()
    bout.attacker.do(Play(PASS))
    bout.settle()
    assert bout.state.bout.unbeaten == move.cards


def test_a_raiser_who_restarts_is_asked_for_the_card():
    bout = Bout()
    helper, world = bout.helper, bout.world
    helper.do(Play(bout.throw_of(helper)))
    world.run_until(lambda: bout.defender.game.log.replica.state.bout.lent_by is not None)
    helper.crash()
    helper.resume()
    world.run_until(lambda: helper.view.game.my_turn and not helper.view.game.catching_up)
    assert {move.verb for move in helper.view.game.my_turn.legal} == {Verb.ATTACK}
    assert [prompt.standing for prompt in helper.last.prompts] == [Standing.DUE]
    play_out(world)


@pytest.mark.parametrize("resigns", [False, True])
def test_a_raiser_who_goes_loses_and_the_defender_plays_on(resigns):
    bout = Bout(seats=4)
    helper, world, seat = bout.helper, bout.world, bout.helper.view.game.seat
    helper.do(Play(bout.throw_of(helper)))
    if resigns:
        helper.do(Resign())
    world.run_until(lambda: bout.defender.game.log.replica.state.bout.lent_by is not None)
    stayers = [node for node in world.nodes if node is not helper]
    for node in stayers:
        node.set_habits(Habits())
    if not resigns:
        helper.crash()
        stop_waiting(world, *stayers)
    world.run_until(lambda: bout.defender.view.game.outcome)
    assert bout.defender.view.game.outcome.lost == (seat,)
    play_on(world, stayers)
    assert len(bout.defender.view.game.my_turn.state.bout.table) == 1
