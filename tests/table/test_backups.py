"""A home that is put back from a backup, copied to a second laptop, or left and come back to."""

import pytest

from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Play, Resign
from p2p_durak.table.api.views import Reason
from p2p_durak.table.log.record import read_record
from p2p_durak.table.peer.io import Tick
from p2p_durak.table.wire.entries import Clash
from scripts.sim import lies
from tests.table.steps import (
    due,
    move,
    next_game,
    others,
    play_on,
    play_out,
    resign,
    saved,
    scores,
    until_due,
)

GRACE = 40


def convictions(world):
    return [caught for node in world.nodes for caught in node.events(events.Caught)]


def restore(node, disk):
    node.crash()
    node.disk = disk
    node.resume()
    node.do(Tick())


def leave(world, node):
    node.do(Leave())
    world.run_until(lambda: node.closed, 30)


def test_a_restored_journal_waits_for_the_only_machine_that_has_its_last_entry(seated):
    world = seated(3, grace=GRACE)
    ann = due(world)
    bob, cy = others(world, ann)
    backup, (first, *_, other) = ann.disk, ann.view.game.my_turn.legal
    world.isolate(bob)
    ann.do(Play(first))
    world.run_for(5)
    world.cut = set()
    world.isolate(cy)
    restore(ann, backup)
    ann.do(Play(other))
    world.run_for(GRACE / 4)
    world.cut = set()
    world.run_for(3)
    assert not convictions(world)
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)


def test_a_restored_journal_does_not_trust_a_report_from_before_its_restart(seated):
    world = seated(2, grace=GRACE)
    ann = due(world)
    (bob,) = others(world, ann)
    world.run_for(2)
    stale = [f for sender, _, f in world.sent if sender is bob and b"lobby" in f[:16]][-1]
    backup, (first, *_, other) = ann.disk, ann.view.game.my_turn.legal
    ann.do(Play(first))
    world.run_for(0.5)
    send, bob.send = bob.send, lambda wire, _: send(wire, stale)
    restore(ann, backup)
    ann.do(Play(other))
    world.run_for(2)
    bob.send = send
    world.hang_up(next(iter(ann.links.values())), ann)
    world.run_for(3)
    assert not convictions(world) and ann.game.log.head == bob.game.log.head


def test_a_journal_restored_to_before_a_continuation_catches_up_in_it(seated):
    world = seated(3, "deck=36", grace=GRACE)
    ann, bob, cy = world.nodes
    resign(world, cy)
    disks, write = [], ann._write
    ann._write = lambda out: (write(out), ann.game.earlier or disks.append(ann.disk))[0]
    play_on(world, [ann, bob])
    until_due(world, ann)
    ann.do(Play(ann.view.game.my_turn.legal[-1]))
    world.run_for(1)
    ann._write = write
    world.delay = 0.5
    restore(ann, disks[-1])
    world.run_until(lambda: ann.game.earlier, 10)
    assert ann.game.takes_part and ann.view.game.catching_up
    world.run_for(10)
    assert not convictions(world) and ann.game.log.head == bob.game.log.head


def test_a_returner_who_is_kept_waiting_moves_when_the_others_vote_against_it(seated):
    world = seated(3, grace=GRACE)
    ann = due(world)
    bob, cy = others(world, ann)
    bob.auto = True
    ann.crash()
    world.run_for(0.8 * GRACE)
    cy.crash()
    ann.resume()
    ann.do(Play(ann.view.game.my_turn.legal[0]))
    bob.participant.absence._delay = lambda _: "unreachable"
    world.run_until(lambda: bob.events(events.Moved), 0.25 * GRACE)
    assert not bob.events(events.Ended)


def test_a_clash_costs_that_game_and_nothing_more(seated):
    world = seated(3, grace=GRACE)
    ann, bob, cy = world.nodes
    lies.tell(cy, Clash(*lies.junk(cy, cy.game, cy.key)))
    world.run_until(lambda: all(node.view.lobby for node in world.nodes), 2)
    assert saved(ann).lost == (2,) and "backup" in str(ann.events(events.Caught)[0].what)
    assert [person.name for person in next_game(world).players] == ["Ann", "Bob", "Cy"]
    assert not (ann.saved.refused or bob.saved.refused or cy.closed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("delay", [0.01, 0.6])
def test_a_copied_home_signs_nothing_while_the_first_laptop_is_there(seated, seed, delay):
    world = seated(2, seed=seed, grace=GRACE)
    ann = due(world)
    (bob,) = others(world, ann)
    world.delay = delay
    copy = world.copy(ann, "Copy")
    copy.do(Play(copy.view.game.my_turn.legal[-1]))
    world.run_until(lambda: copy.closed, GRACE / 2)
    assert not copy.events(events.Moved) and not bob.events(events.Moved)
    world.nodes.remove(copy)
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)


@pytest.mark.parametrize("seed", range(16, 20))
def test_a_twin_with_no_journal_cannot_end_the_first_laptop_s_game(seated, seed):
    world = seated(2, seed=seed)
    ann, bob = world.nodes
    twin = world.join("Twin", wait=True, twin_of=bob)
    world.isolate(bob)
    world.run_for(8)
    world.cut = set()
    world.run_until(lambda: twin.closed, 10)
    world.nodes.remove(twin)
    assert not ann.events(events.Ended)
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)


def test_a_restored_journal_does_not_overwrite_a_finished_game(seated):
    world = seated(2, grace=GRACE)
    ann, bob = world.nodes
    move(world, 2)
    due(world)
    backup, game = bob.disk, bob.view.game.id
    outcome = play_out(world)
    whole = read_record(bob.records[game]).frames
    leave(world, ann)
    restore(bob, backup)
    leave(world, bob)
    assert read_record(bob.records[game]).frames == whole and saved(bob) == outcome


def test_watching_one_s_own_finished_game_for_a_moment_leaves_its_file_whole(seated):
    world = seated(2, grace=GRACE)
    ann, bob = world.nodes
    outcome, game = play_out(world), bob.view.game.id
    whole = read_record(bob.records[game]).frames
    leave(world, bob)
    send, ann.send = ann.send, lambda wire, frame: b"entry" in frame[:16] or send(wire, frame)
    bob = world.join("Bob", sit=False)
    world.run_until(lambda: bob.game, 5)
    leave(world, bob)
    assert read_record(bob.records[game]).frames == whole and saved(bob) == outcome


def test_one_who_leaves_and_joins_again_has_the_same_tally_as_those_who_stayed(seated):
    world = seated(2, grace=GRACE)
    ann, bob = world.nodes
    for number in range(3):
        if number:
            next_game(world)
        resign(world, bob)
    leave(world, bob)
    bob = world.join("Bob")
    bob.auto = False
    bob.set_habits(Habits())
    world.run_until(lambda: bob.game and bob.view.lobby, 5)
    assert scores(bob) == scores(ann) == {"Ann": (3, 0), "Bob": (3, 3)}
    assert bob.view.counted_from == 1


def test_a_restored_journal_has_the_tally_of_the_games_saved_since(seated):
    world = seated(2, grace=GRACE)
    ann, bob = world.nodes
    backup = bob.disk
    for _ in range(3):
        resign(world, bob)
        next_game(world)
    ann.do(Resign())
    play_out(world)
    restore(bob, backup)
    world.run_until(lambda: bob.game.id == ann.game.id and bob.view.lobby, 15)
    assert scores(bob) == scores(ann) == {"Ann": (4, 1), "Bob": (4, 3)}
