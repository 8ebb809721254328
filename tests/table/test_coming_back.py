"""Honest players who stay away for longer than the grace time, and get back to one table."""

import pytest

from p2p_durak.rules import Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import (
    AddBot,
    Dismiss,
    Habits,
    Play,
    Ready,
    Resign,
    Sit,
    Start,
    VoteToStop,
)
from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.peer.io import Listening, Tick
from p2p_durak.table.wire.frames import Address
from scripts.sim import lies
from tests.table.steps import due, move, names, next_game, others, play_out, scores, seat_of

GRACE = 20


def stop_waiting(world, *nodes):
    for node in nodes:
        world.run_until(
            lambda n=node: n.view.game.waiting and n.view.game.waiting.may_abandon, 3 * GRACE
        )
        node.do(VoteToStop())
    world.run_until(lambda: all(node.view.lobby for node in nodes), 2)


def begin(world, *nodes):
    """`nodes` get ready, and are all dealt into one new game."""
    before = {node.game.id for node in nodes if node.game}
    for node in nodes:
        node.do(Ready())
    world.run_until(
        lambda: all(
            n.game and n.game.id not in before and n.view.game.stage is Stage.PLAY for n in nodes
        ),
        15,
    )
    assert len({node.game.id for node in nodes}) == 1
    assert all(node.game.seat is not None for node in nodes)


def finish(world, *nodes):
    due_node = next(node for node in nodes if node.view.game.my_turn)
    due_node.do(Resign())
    world.run_until(lambda: all(node.view.lobby for node in nodes), 5)


@pytest.mark.parametrize("games_since", [1, 4])
def test_one_who_was_killed_is_told_what_happened_and_has_a_seat_in_the_next_game(
    seated, games_since
):
    world = seated(3, grace=GRACE)
    away = due(world)
    seat, stayers = seat_of(away), others(world, away)
    away.crash()
    stop_waiting(world, *stayers)
    for _ in range(games_since - 1):
        begin(world, *stayers)
        finish(world, *stayers)
    begin(world, *stayers)
    away.resume()
    world.run_until(lambda: away.events(events.Ended), 5)
    assert away.events(events.Ended)[0].outcome.walked_out == (seat,)
    world.run_until(lambda: away.game.id == stayers[0].game.id, 2)
    finish(world, *stayers)
    world.run_until(lambda: away.view.lobby, 2)
    begin(world, *stayers)
    assert away.game.seat is not None
    assert {node.view.game.players[seat_of(away)].walked_out for node in world.nodes} == {1}


def test_a_newcomer_who_meets_the_returner_first_does_not_stay_in_the_dead_game(seated):
    world = seated(3, grace=GRACE)
    away = due(world)
    stayers = others(world, away)
    away.crash()
    stop_waiting(world, *stayers)
    begin(world, *stayers)
    away.resume()
    newcomer = world.join("Di", wait=True)
    world.isolate(away, newcomer)
    world.run_until(lambda: newcomer.game and newcomer.game.id == away.game.id, 5)
    world.cut = set()
    world.run_until(lambda: {n.game.id for n in world.nodes} == {stayers[0].game.id}, 8)


@pytest.mark.parametrize("noticed", [True, False])
def test_a_closed_lid_at_a_table_of_two(seated, noticed):
    world = seated(2, grace=GRACE)
    away = due(world)
    (stayer,) = others(world, away)
    away.sleep(3 * GRACE, noticed)
    stop_waiting(world, stayer)
    world.run_until(lambda: not away.asleep)
    world.run_until(lambda: away.view.lobby, 5)
    # Only a machine that knows that it was away takes the other's word.
    assert away.view.game.outcome.walked_out == (seat_of(away if noticed else stayer),)
    begin(world, away, stayer)


def test_someone_with_no_network_blames_nobody_and_takes_the_others_word(seated):
    world = seated(2, grace=GRACE)
    stayer = due(world)
    (away,) = others(world, stayer)
    away.do(Listening((), online=False))
    world.isolate(away)
    stayer.do(Play(stayer.view.game.my_turn.legal[0]))
    stop_waiting(world, stayer)
    world.run_for(GRACE)
    assert not (away.view.game.waiting and away.view.game.waiting.may_abandon)
    world.cut = set()
    away.do(Listening(()))
    world.run_until(lambda: away.view.lobby, 5)
    assert away.view.game.outcome.walked_out == (seat_of(away),)


@pytest.mark.parametrize("fault", ["crash", "cut"])
def test_two_who_dropped_out_and_the_one_who_played_on_with_a_newcomer_come_together(seated, fault):
    world = seated(3, grace=GRACE, players=0, dealt=False)
    world.nodes[0].do(Start())
    world.run_until(lambda: all(node.events(events.Dealt) for node in world.nodes))
    pair = [due(world)]
    pair.append(others(world, *pair)[0])
    (stayer,) = others(world, *pair)
    for node in pair:
        node.crash() if fault == "crash" else world.isolate(*pair)
    stop_waiting(world, stayer)
    newcomer = world.join("Di", wait=True)
    world.isolate(*pair)
    world.run_for(2)
    begin(world, stayer, newcomer)
    world.cut = set()
    for node in pair if fault == "crash" else ():
        node.resume()
    # One player's game does not draw two others, until they have one of their own to weigh it by.
    world.run_until(lambda: all(node.view.lobby for node in pair), 8)
    for node in pair:
        node.do(Ready())
    world.run_until(lambda: all(n.view.game.stage is Stage.PLAY for n in pair), GRACE + 2)
    next(node for node in (stayer, newcomer) if node.view.game.my_turn).do(Resign())
    world.run_until(lambda: {n.game.id for n in world.nodes} == {pair[0].game.id}, 2)
    finish(world, *pair)
    world.run_for(1)
    begin(world, *world.nodes)


@pytest.mark.parametrize("games", [(1, 1), (1, 3), (3, 2)])
def test_two_halves_that_played_on_apart_come_together(seated, games):
    world = seated(4, grace=GRACE)
    halves = world.nodes[:2], world.nodes[2:]
    world.isolate(*halves[0])
    for node in world.nodes:
        node.auto, node.prompt = True, None
    world.run_until(world.all_ended, 3 * GRACE)
    for node in world.nodes:
        node.auto = False
    for half, count in zip(halves, games, strict=True):
        for number in range(count):
            if number:
                finish(world, *half)
            begin(world, *half)
    world.cut = set()
    world.run_for(3)
    for half in halves:
        next(node for node in half if node.view.game.my_turn).do(Resign())
    world.run_for(3)
    assert len({node.game.id for node in world.nodes}) == 1
    begin(world, *world.nodes)


def test_whom_one_half_turned_away_is_welcome_in_the_other(seated):
    world = seated(4, grace=GRACE)
    ann, bob, cy, di = world.nodes
    finish(world, *world.nodes)
    world.isolate(ann, bob)
    world.run_for(GRACE + 2)
    ann.peer._journal.refuse(di.key)
    begin(world, ann, bob)
    for _ in range(2):
        begin(world, cy, di)
        finish(world, cy, di)
    finish(world, ann, bob)
    world.cut = set()
    world.run_for(5)
    begin(world, *world.nodes)


def test_clearing_the_seat_of_someone_who_is_away_does_not_ban_them(seated):
    world = seated(3, grace=GRACE)
    ann, bob, cy = world.nodes
    finish(world, *world.nodes)
    cy.crash()
    world.run_for(5)
    ann.do(Dismiss(2))
    assert names(ann) == ["Ann", "Bob"]
    cy.resume()
    world.run_for(2)
    begin(world, ann, bob, cy)


def test_those_who_wait_play_when_both_players_stand_up(seated):
    world = seated(2)
    players = list(world.nodes)
    for name in ("Cy", "Di"):
        world.join(name, wait=True)
        world.run_for(1)
    assert [person.name for person in players[0].view.queue] == ["Cy", "Di"]
    for node in players:
        node.do(Sit(False))
    finish(world, *players)
    world.run_until(lambda: all(node.game.roster.first.number > 1 for node in world.nodes), 8)
    assert [seat_of(node) is None for node in world.nodes] == [True, True, False, False]
    assert not any(node.closed for node in world.nodes)


def test_the_tally_survives_a_crash_and_a_latecomers_starts_at_their_arrival(seated):
    world = seated(2, players=3, levels=["easy"])
    ann, bob = world.nodes
    for _ in range(3):
        play_out(world)
        next_game(world)
    before = scores(bob)
    bob.crash()
    bob.resume()
    assert scores(bob) == before and sum(played for played, _ in before.values()) == 9
    late = world.join("Cy", sit=False)
    world.run_for(2)
    play_out(world)
    assert (late.view.counted_from, ann.view.counted_from) == (4, 1)
    assert {played for played, _ in scores(late).values()} == {1}


def lose_tail(node):
    node.crash()
    node.disk = node.disk[:-4096]


@pytest.mark.parametrize("moves", [12, 13, 14, 15])
def test_a_journal_that_has_lost_its_end_convicts_nobody(seated, moves):
    world = seated(2)
    move(world, moves)
    due(world)
    node, other = world.nodes
    length = node.game.log.length
    lose_tail(node)
    world.isolate(node)
    node.resume()
    assert node.game.log.length < length
    node.do(Tick())
    if turn := node.view.game.my_turn:
        node.do(Play(turn.legal[-1]))
    world.run_for(6)
    world.cut = set()
    world.run_until(lambda: not node.view.game.catching_up, 2)
    assert node.game.log.head == other.game.log.head
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)


def test_a_move_made_just_after_resuming_is_held_and_then_played(seated):
    world = seated(2)
    node = due(world)
    node.crash()
    node.resume()
    node.do(Play(node.events(events.Turn)[-1].legal[0]))
    assert node.view.game.catching_up and not node.events(events.Moved)
    world.run_until(lambda: all(n.events(events.Moved) for n in world.nodes), 1)
    assert not node.events(events.Refused)


def test_a_neighbour_who_claims_entries_that_it_never_sends_cannot_make_a_returner_late(seated):
    world = seated(2, grace=GRACE)
    node = due(world)
    (liar,) = others(world, node)
    lies.in_presences(
        liar, lambda p: lies.replace(p, progress=lies.replace(p.progress, length=999))
    )
    node.crash()
    node.resume()
    node.do(Play(node.view.game.my_turn.legal[0]))
    world.run_until(lambda: node.events(events.Moved), GRACE / 2 + 2)
    assert node.events(events.Moved)[0].move.verb is Verb.ATTACK


def test_an_entry_that_leaves_no_choice_is_the_same_when_written_again(seated):
    world = seated(1, levels=["easy"], dealt=False)
    (ann,) = world.nodes
    world.run_until(lambda: ann.game)
    disk = ann.disk
    assert ann.game.log.length == 1
    world.run_until(lambda: ann.events(events.Dealt))
    first = list(ann.game.log.items)
    ann.crash()
    ann.disk = disk
    ann.resume()
    world.run_until(lambda: ann.game.log.length > len(first))
    assert ann.game.log.items[: len(first)] == first


@pytest.mark.parametrize("in_game", [True, False])
def test_a_second_laptop_with_the_same_key_is_turned_away_and_both_are_told(seated, in_game):
    world = seated(2)
    ann, bob = world.nodes
    if not in_game:
        finish(world, ann, bob)
    twin = world.join("Bob's other laptop", wait=True, twin_of=bob)
    world.run_until(lambda: twin.closed, 3)
    assert twin.closed.failed and "another laptop" in str(twin.closed.why)
    assert any("identity.pem" in str(note.text) for note in bob.events(events.Noted))
    world.nodes.remove(twin)
    world.run_for(6)
    if not in_game:
        begin(world, ann, bob)
    assert play_out(world).reason in (Reason.CARDS, Reason.DRAW)


@pytest.mark.parametrize("seed", range(5))
def test_the_first_laptop_is_told_though_the_second_one_s_last_frames_are_lost(seated, seed):
    world = seated(2, seed=seed)
    _, bob = world.nodes
    world.delay = 0.6
    world.run_for(seed / 20)
    twin = world.join("B2", wait=True, twin_of=bob)
    world.run_until(lambda: twin.closed, 30)
    assert any("identity.pem" in str(note.text) for note in bob.events(events.Noted))


def test_a_recording_of_an_earlier_run_does_not_pass_for_a_second_laptop(seated):
    world = seated(2)
    ann, bob = world.nodes
    for _ in range(2):
        bob.crash()
        bob.resume()
        world.run_for(12)
    recorded = [
        frame for sender, _, frame in world.sent if sender is bob and b"lobby" in frame[:16]
    ]
    bob.crash()
    bob.resume()
    bob.do(Habits())
    world.run_for(1)
    for frame in recorded:
        ann.send(next(iter(ann.links.values())), frame)
    world.run_for(5)
    assert len(recorded) > 3 and not bob.closed and not bob.events(events.Noted)


def test_the_others_addresses_outlast_a_restart(seated):
    world = seated(3)
    for number, node in enumerate(world.nodes):
        node.do(Listening((Address(f"10.0.0.{number}", 1),)))
    world.run_for(2)
    ann = world.nodes[0]
    ann.crash()
    world.isolate(ann)
    ann.resume()
    assert sorted(where[0].host for where in ann.last.wanted.values() if where) == [
        "10.0.0.1",
        "10.0.0.2",
    ]


def test_a_game_that_is_beginning_is_not_called_a_hold_up(seated):
    world = seated(3)
    play_out(world)
    next_game(world)
    lobbies = [update.view.lobby for node in world.nodes for update in node.updates]
    assert not [lobby.obstacle for lobby in lobbies if lobby and lobby.starting and lobby.obstacle]


@pytest.mark.parametrize("cat_returns", [True, False])
def test_two_who_are_parted_do_not_end_up_watching_a_third_play_its_bot(seated, cat_returns):
    world = seated(3, grace=GRACE)
    ann, bob, cat = world.nodes
    finish(world, ann, bob, cat)
    world.isolate(ann)
    world.isolate(bob)
    world.run_for(GRACE + 2)
    for command in (AddBot("easy"), Ready(), Start()):
        ann.do(command)
        world.run_for(1)
    assert ann.game.roster.hosts == [ann.key]
    world.cut = set()
    world.isolate(cat)
    world.run_for(2)
    if cat_returns:
        world.cut = set()
        world.run_for(2)
        assert bob.lobby and cat.lobby
        begin(world, bob, cat)
    else:
        world.run_until(lambda: bob.game.id == ann.game.id, 5)
