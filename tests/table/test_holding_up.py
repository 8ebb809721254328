"""Bad luck and ill will that could hold a table up, split it, or misplace the blame."""

import pytest
from msgspec.structs import replace

from p2p_durak.rules import Options
from p2p_durak.table.api.commands import (
    Habits,
    KeepRules,
    Leave,
    PlayOn,
    Propose,
    Ready,
    Resign,
    Sit,
    Start,
)
from p2p_durak.table.log.series import next_first
from p2p_durak.table.peer.io import Received
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Consent, Gathering
from p2p_durak.table.wire.roster import check_roster
from p2p_durak.table.wire.signing import Purpose
from scripts.sim import lies
from tests.table.steps import asked, due, names, others, resign, seat_of, stop_waiting


def number(node):
    return node.game.roster.first.number if node.game else 0


def are_playing(*nodes):
    return all(n.peer and n.game and n.game.live and n.game.takes_part for n in nodes)


def end_game(world):
    resign(world, due(world))
    world.run_for(1)
    for node in world.nodes:
        if node.view.game.question and node.view.game.question.asked:
            node.do(PlayOn(False))
    world.run_for(1)


def person(world, name, **how):
    node = world.join(name, **how)
    node.auto = False
    node.set_habits(Habits())
    return node


def stays_put(node):
    """From now on `node` gathers, signs and follows nothing."""
    node.peer._settle_lobby = lambda lobby: node.presences.set_mine(node.peer._presence())


def slip(node, sender, frame):
    link = next(n for n, link in node.relay.links.items() if link.key == sender.key)
    node.do(Received(link, pack(frame)))


def walkers(node):
    return [node.game.roster.names[seat] for seat in node.game.outcome.walked_out]


# Honest players


@pytest.mark.parametrize("grace", [5, 90])
def test_two_who_were_left_out_do_not_each_wait_for_the_other_to_gather(seated, grace):
    world = seated(3, grace=grace)
    ann, bob, cy = world.nodes
    end_game(world)
    di = person(world, "Di", wait=True)
    world.run_for(2)
    cy.do(Ready())
    bob.sleep(2 * grace + 2)  # and Ann has left the keyboard
    world.run_for(2 * grace + 4)
    assert are_playing(cy, di)
    for node in (ann, bob):
        node.do(Ready())
    # They may play each other, or follow Cy.
    world.run_until(lambda: number(ann) == number(bob) == 2, 100 + 2 * grace)


def test_two_restarts_in_one_wait_do_not_blame_the_one_who_waited(seated):
    world = seated(2)
    unlucky = due(world)
    (patient,) = others(world, unlucky)
    unlucky.crash()
    world.run_for(60)
    unlucky.resume()
    world.run_for(2)
    unlucky.crash()
    stop_waiting(world, patient)
    world.run_for(5)
    unlucky.resume()
    world.run_until(lambda: unlucky.game.outcome, 20)
    assert walkers(patient) == [unlucky.name]
    assert patient.name not in walkers(unlucky)


@pytest.mark.parametrize("played", [False, True])
def test_withdrawing_a_bigger_deck_leaves_a_list_that_can_be_signed(seated, played):
    world = seated(3, players=0, dealt=False)  # 24 cards seat four
    ann = world.nodes[0]
    if played:
        ann.do(Start())
        world.run_until(lambda: are_playing(*world.nodes), 5)
        end_game(world)
    before, in_force = number(ann), ann.view.terms.options
    ann.do(Propose(Options(deck=36), 0))
    for name in ("Di", "Ed"):
        person(world, name, wait=True)
    world.run_until(lambda: len(names(ann)) == 5, 9)
    ann.do(Propose(in_force, 0))
    world.run_for(1)
    for node in world.nodes:
        node.do(Ready(node.view.lobby.proposal))
    world.run_for(1)
    if ann.lobby:
        ann.do(Start())
    world.run_until(lambda: number(ann) > before, 300)


def test_two_halves_come_together_however_many_games_one_has_played(seated):
    world = seated(4, grace=2)
    ann, bob, cy, di = world.nodes
    end_game(world)
    world.isolate(ann, bob)

    def quick_game(*pair):
        for node in pair:
            node.do(Ready())
        world.run_until(lambda: are_playing(*pair), 30)
        pair[0].do(Resign())
        world.run_until(lambda: all(node.lobby for node in pair), 30)

    world.run_for(6)
    quick_game(cy, di)
    for _ in range(33):
        quick_game(ann, bob)
    game = ann.game.id
    world.cut.clear()
    world.run_for(60)
    assert game in cy.records and game in di.records


# One dishonest player


@pytest.mark.parametrize("grace", [5, 20])
def test_a_list_with_a_false_nonce_costs_its_gatherer_and_not_its_victim(seated, grace):
    world = seated(3, grace=grace)
    cheat, bob, cy = world.nodes
    end_game(world)
    players = tuple(
        replace(node.party[0], nonce=bytes(32)) if node is bob else node.party[0]
        for node in world.nodes
    )
    first = next_first(world.charter, cheat.game.log, players)
    listed = Gathering(world.charter, players, (), first)
    consent = consent_to(cheat, first)
    cheat.lobby.step = lambda presence, eager: cheat.presences.set_mine(
        replace(presence(), gathering=listed, consent=consent)
    )
    for node in world.nodes:
        node.do(Ready())
    world.run_until(lambda: are_playing(bob, cy), 20 * grace)


def consent_to(node, first):
    return Consent(first.id, (node.identity.signature(Purpose.FIRST, pack(first)),))


def test_a_gatherer_who_proposes_but_is_ready_for_the_old_rules_is_replaced(seated):
    world = seated(3, grace=5)
    cheat, bob, cy = world.nodes
    end_game(world)
    cheat.do(Propose(Options(deck=36), 0))
    cheat.peer._wishes.get_ready(world.charter)
    world.run_for(1)
    for node in (bob, cy):
        node.do(KeepRules())
    world.run_until(lambda: are_playing(bob, cy), 200)


def test_a_proposal_backed_by_fresh_keys_does_not_use_up_those_who_decline_it(seated):
    world = seated(3, grace=5)
    cheat, bob, cy = world.nodes
    end_game(world)
    other = world.charter.amended(Options(deck=36), 0)
    players = tuple(node.party[0] for node in world.nodes)
    listed = Gathering(other, players, (), None)
    cheat.lobby.step = lambda presence, eager: cheat.presences.set_mine(
        replace(presence(), gathering=listed)
    )
    for name in ("X", "Y"):
        puppet = person(world, name, wait=True)
        lies.in_presences(puppet, lambda p: replace(p, ready=other.id, gathering=None))
    world.run_for(1)
    cheat.peer._wishes.get_ready(world.charter)
    for node in (bob, cy):
        node.do(KeepRules())
    world.run_for(13)
    for puppet in world.nodes[3:]:  # they have done their work
        puppet.crash()
    listed = replace(listed, charter=world.charter)
    world.run_until(lambda: are_playing(bob, cy), 200)


@pytest.mark.parametrize("second_key", [False, True])
def test_walking_out_does_not_let_one_player_lead_two_others_away(seated, second_key):
    world = seated(3, grace=10)
    cheat, bob, cy = world.nodes
    lies.tell(cheat, lies.gave_up(cheat))
    asked(world, [bob, cy])
    assert walkers(bob) == walkers(cy) == ["Ann"]
    game = bob.game.id
    lies.make_up_game(cheat, second_key=second_key)
    world.run_for(2)
    for node in (bob, cy):
        node.do(PlayOn(False))
    world.run_for(3)
    assert {bob.game.id, cy.game.id} == {game}


def test_one_made_up_game_after_another_does_not_keep_two_others_watching(seated):
    world = seated(3, grace=5)
    cheat, bob, cy = world.nodes
    lies.tell(cheat, lies.gave_up(cheat))
    asked(world, [bob, cy])
    stays_put(cheat)
    for _ in range(40):
        lies.make_up_game(cheat)
        world.run_for(2)
        for node in (bob, cy):
            node.do(Ready())
        world.run_for(2)
        if are_playing(bob, cy):
            return
    pytest.fail(f"Bob has watched and saved {len(bob.records) - 1} games, and has played none")


def test_one_who_has_stood_up_cannot_lead_the_table_away_with_a_rival(seated):
    world = seated(2, players=0, grace=10, dealt=False)
    cheat, bob = world.nodes
    cheat.do(Start())
    world.run_until(lambda: are_playing(cheat, bob), 5)
    end_game(world)
    cheat.do(Sit(False))
    honest = [bob, person(world, "Cy"), person(world, "Di")]
    world.run_for(3)
    bob.do(Ready())
    world.run_until(lambda: are_playing(*honest) and number(cheat) == 2, 15)
    end_game(world)
    game = bob.game.id
    cheat.peer._journal.set_sitting(True)
    stays_put(cheat)
    lies.make_up_game(cheat, rival=True)
    world.run_for(3)
    assert {node.game.id for node in honest} == {game}


def test_a_refusal_slipped_in_after_signing_does_not_part_two_players(seated):
    world = seated(3, grace=10)
    cheat, bob, cy = world.nodes
    end_game(world)
    complete, held = cheat.lobby._gatherer.complete, []
    cheat.lobby._gatherer.complete = lambda first: held.append(complete(first))
    for node in world.nodes:
        node.do(Ready())
    world.run_until(lambda: held and held[-1], 5)
    mine, heartbeat = cheat.presences.mine, cheat.peer._network.heartbeat
    false = replace(mine.gathering, refused=(cy.key,))
    false = replace(mine, serial=heartbeat.next_serial(), gathering=false)
    slip(bob, cheat, cheat.identity.sign(Purpose.LOBBY, false))
    cheat.peer._phases.begin_game(cheat.lobby, check_roster(held[-1]))
    world.run_until(lambda: are_playing(*world.nodes), 5)
    end_game(world)
    cheat.do(Leave())
    world.run_for(5)
    assert cy.closed is None


def test_a_standing_list_does_not_unseat_a_gatherer_who_restarts(seated):
    world = seated(3)  # the grace time is 90 s
    ann, cheat, cy = world.nodes
    end_game(world)
    listed = Gathering(world.charter, (), (cy.key,), None)
    lies.in_presences(cheat, lambda presence: replace(presence, gathering=listed))
    ann.crash()
    world.run_for(5)
    ann.resume()
    world.run_for(5)
    assert cy.closed is None


def test_a_short_sleep_late_in_a_wait_does_not_make_one_take_the_word_of_the_seat_due(seated):
    world = seated(2)
    cheat = due(world)
    (honest,) = others(world, cheat)
    lies.stall(cheat)
    world.run_for(80)
    honest.sleep(6)
    world.run_for(8)
    lies.tell(cheat, lies.gave_up(cheat, blame=[seat_of(honest)]))
    world.run_until(lambda: honest.game.outcome, 5)
    assert walkers(honest) == [cheat.name]


def test_one_who_was_away_within_the_clock_does_not_take_the_blame(seated):
    world = seated(2, grace=10, clock=120)
    honest = due(world)
    (cheat,) = others(world, honest)
    lies.stall(cheat)
    honest.sleep(7)
    world.run_for(9)  # nobody can be overdue for two minutes yet
    lies.tell(cheat, lies.gave_up(cheat, blame=[seat_of(honest)]))
    world.run_until(lambda: honest.game.outcome, 5)
    assert walkers(honest) == [cheat.name]


def test_a_false_later_game_does_not_get_a_returner_blamed(seated):
    world = seated(3, grace=30)
    thinker = due(world)
    cheat, returner = others(world, thinker)
    world.run_for(19)
    returner.sleep(6)
    world.run_for(6)

    def later(presence):
        progress = replace(presence.progress, game=bytes(32), chain=bytes(32), number=2)
        return replace(presence, progress=progress)

    lies.in_presences(cheat, later)
    world.run_for(4.9)
    assert thinker.game.live or returner.name not in walkers(thinker)
