"""The deal spares the network and the disk, and still gets round a link that fails."""

from itertools import combinations, pairwise, permutations

import pytest

from p2p_durak.store.journal import read_journal
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import ArmTrick, Habits, Resign
from p2p_durak.table.api.views import Stage
from p2p_durak.table.links.presences import HEARTBEAT, SILENCE
from p2p_durak.table.wire.encoding import pack
from tests.table.steps import due, move, next_game, play_out


def begun(world):
    """Runs until everyone has the first entry. Frames are quick, so few heartbeats can help."""
    world.delay = 0.001
    world.run_until(lambda: all(node.game for node in world.nodes))
    return world


def finish_dealing(world, limit):
    world.run_until(lambda: all(n.view.game.stage is Stage.PLAY for n in world.nodes), limit)


def senders(world, item):
    return [sender for sender, _, frame in world.sent if frame == pack(item)]


def test_a_shuffle_is_passed_on_at_once_only_to_the_next_player(seated):
    world = begun(seated(6, dealt=False))
    world.run_until(lambda: all(node.game.log.length == 2 for node in world.nodes))
    log = world.nodes[0].game.log
    echoes = [
        receiver.key
        for sender, receiver, frame in world.sent
        if frame == pack(log.items[0]) and sender.key != log.items[0].key
    ]
    assert set(echoes) == {log.machine_of(log.due)}


def test_a_move_is_passed_on_at_once_by_everyone(seated):
    world = seated(4)
    move(world)
    due(world)
    assert set(senders(world, world.nodes[0].game.log.items[-1])) == set(world.nodes)


def test_an_offer_to_cut_is_passed_on_at_once_since_it_waits_for_a_person(seated):
    world = seated(4, "teams=off")
    dealer, _, cutter, _ = world.nodes
    dealer.do(Resign())
    play_out(world)
    dealer.do(ArmTrick(cutter.key))
    cutter.do(Habits(ask=True))
    world.delay = 0.001
    next_game(world, events.DeckOffered)
    assert set(senders(world, dealer.game.log.items[-1])) == set(world.nodes)


@pytest.mark.parametrize("pair", list(combinations(range(4), 2)), ids=str)
def test_a_link_that_has_just_gone_silent_holds_up_no_step(seated, pair):
    world = begun(seated(4, dealt=False))
    world.cut.add(frozenset(world.nodes[seat] for seat in pair))
    finish_dealing(world, HEARTBEAT / 2)


@pytest.mark.parametrize("order", list(permutations(range(4), 3))[::3], ids=str)
def test_nor_does_one_that_leads_to_the_only_neighbour_of_another_player(seated, order):
    world = seated(4)
    far, relay, author = (world.nodes[seat] for seat in order)
    world.cut = {frozenset((far, node)) for node in world.nodes if node not in (far, relay)}
    play_out(world)
    world.run_for(2 * SILENCE)
    world.delay = 0.001
    next_game(world, until=events.Started)
    world.cut.add(frozenset((relay, author)))
    finish_dealing(world, HEARTBEAT / 2)


def test_players_linked_only_in_a_line_deal_without_waiting(seated):
    world = seated(4)
    line = set(map(frozenset, pairwise(world.nodes)))
    world.cut = set(map(frozenset, combinations(world.nodes, 2))) - line
    play_out(world)
    world.run_for(2 * SILENCE)
    world.delay, began = 0.001, world.now
    next_game(world)
    assert world.now - began < HEARTBEAT / 2


def test_heartbeats_bring_the_deal_round_several_links_that_go_silent_together(seated):
    world = begun(seated(4, dealt=False))
    line = set(map(frozenset, pairwise(world.nodes)))
    world.cut = set(map(frozenset, combinations(world.nodes, 2))) - line
    finish_dealing(world, SILENCE + HEARTBEAT)


def test_the_others_entries_reach_the_journal_with_our_own_and_in_order(seated):
    world = begun(seated(4, dealt=False))

    def is_in_order(node):
        items = node.game.log.items
        kept = [note for note in read_journal(node.disk) if note in map(pack, items)]
        own = [place for place, item in enumerate(items, 1) if item.key == node.key]
        needed = max(own, default=0) if node.game.log.replica.is_dealing else len(items)
        return kept == list(map(pack, items[:needed]))

    def is_dealt():
        assert all(map(is_in_order, world.nodes))
        return all(node.view.game.stage is Stage.PLAY for node in world.nodes)

    world.run_until(is_dealt)
