"""Who is blamed for a game that ends early, and that every account of it says the same."""

import pytest

from p2p_durak.store.games import Summary
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Leave, Play, PlayOn, Ready, Resign, VoteToStop
from p2p_durak.table.api.views import Reason
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.ui.text.results.stats import as_text, counted
from scripts.sim import lies
from tests.table.steps import (
    due,
    move,
    others,
    play_on,
    resign,
    saved,
    seat_of,
    stop_waiting,
    until_due,
)

GRACE = 20


def go_home(world, *nodes):
    for node in nodes:
        node.do(Leave())
    world.run_until(lambda: all(node.closed for node in nodes), 15)


def verified(node):
    *_, last = replay(read_record(node.records[node.view.game.id]))
    return last.view.game.outcome


def notes(node):
    return [str(note.text) for note in node.events(events.Noted)]


@pytest.mark.parametrize("was_due", [True, False])
@pytest.mark.parametrize("how", ["killed", "asleep"])
def test_one_who_comes_back_to_an_empty_room_blames_nobody(seated, was_due, how):
    world = seated(3, grace=5)
    first = due(world)
    away = first if was_due else others(world, first)[0]
    stayers = others(world, away)
    away.crash() if how == "killed" else away.sleep(60)
    for node in stayers:
        node.auto, node.prompt = True, None
    stop_waiting(world, *stayers)
    go_home(world, *stayers)
    world.run_for(60)
    if how == "killed":
        away.resume()
    if was_due and how == "asleep":
        away.do(Play(away.view.game.my_turn.legal[0]))
    stop_waiting(world, away)
    assert (saved(away).walked_out, saved(away).lost) == ((), ())


def test_two_who_come_back_together_do_not_blame_the_one_who_waited_for_them(seated):
    world = seated(3, grace=5)
    stayer = due(world)
    pair = others(world, stayer)
    for node in pair:
        node.crash()
    stayer.do(Play(stayer.view.game.my_turn.legal[0]))
    stop_waiting(world, stayer)
    go_home(world, stayer)
    for node in pair:
        node.resume()
    stop_waiting(world, *pair)
    assert [saved(node).walked_out for node in pair] == [(), ()]


def test_a_moment_s_restart_does_not_excuse_one_who_has_gone(seated):
    world = seated(2, grace=GRACE)
    gone = due(world)
    (stayer,) = others(world, gone)
    gone.crash()
    stayer.crash()
    world.run_for(2)
    stayer.resume()
    stop_waiting(world, stayer)
    assert saved(stayer).walked_out == (seat_of(gone),)


def test_a_resumed_game_is_retold_without_calling_anyone_unreachable(seated):
    world = seated(2, grace=GRACE)
    move(world, 12)
    ann = due(world)
    ann.crash()
    ann.updates.clear()
    ann.resume()
    world.run_for(3)
    games = [update.view.game for update in ann.updates]
    assert len(games) > 12 and not any(game.waiting for game in games)
    assert all(person.present for game in games for person in game.players)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_move_in_the_last_seconds_of_the_grace_time_is_no_walk_out(seated, seats):
    world = seated(seats, grace=GRACE)
    slow = due(world)
    cheat = others(world, slow)[0]
    world.run_for(GRACE - 2)
    lies.stall(cheat)
    lies.tell(cheat, lies.gave_up(cheat, blame=[seat_of(slow)]))
    world.run_for(1)
    honest = others(world, cheat)
    assert [saved(node).walked_out for node in honest] == [(seat_of(cheat),)] * len(honest)


def test_nobody_gives_up_on_a_player_who_is_here_until_every_clock_must_agree(seated):
    world = seated(2, grace=GRACE)
    slow = due(world)
    (other,) = others(world, slow)
    world.run_until(lambda: other.view.game.waiting and other.view.game.waiting.may_abandon, 30)
    other.do(VoteToStop())
    world.run_for(4)
    assert not other.view.game.outcome
    world.run_for(2)
    assert saved(other).walked_out == saved(slow).walked_out == (seat_of(slow),)


def test_those_who_hear_that_a_game_is_given_up_sign_nothing(seated):
    world = seated(3, grace=GRACE)
    cheat, *honest = world.nodes
    lies.stall(cheat)
    lies.tell(cheat, lies.gave_up(cheat))
    world.run_until(lambda: all(node.view.lobby for node in honest), 1)
    world.run_for(2)
    assert {s.key for node in honest for s, _ in node.game.asides.gave_up()} <= {cheat.key}
    assert [saved(node).walked_out for node in honest] == [(0,), (0,)]


def test_a_hand_over_to_a_partner_who_has_gone_is_the_giver_s_walk_out(seated):
    world = seated(4, grace=GRACE)
    giver = due(world)
    partner = world.nodes[(seat_of(giver) + 2) % 4]
    opponents = others(world, giver, partner)
    held, hear = [], giver.participant.hear

    def hold_back(message):
        is_notice = isinstance(message, Signed) and message.purpose is Purpose.NOTICE
        return held.append(message) if is_notice else hear(message)

    giver.participant.hear = hold_back
    giver.do(Leave())
    world.run_until(lambda: held, 2)
    giver.sleep(1000)
    partner.crash()
    world.run_for(6)
    for node in opponents:
        node.participant.hear(held[0])
    stop_waiting(world, *opponents)
    assert all(seat_of(giver) in saved(node).walked_out for node in opponents)


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_walk_out_is_the_side_s_loss_unless_the_partner_plays_on(seated, plays_on):
    world = seated(4, grace=GRACE)
    gone = due(world)
    seat, stayers = seat_of(gone), others(world, gone)
    gone.crash()
    if plays_on:
        play_on(world, stayers)
        opponent = world.nodes[(seat + 1) % 4]
        resign(world, opponent)
        lost = sorted({seat, (seat + 1) % 4, (seat + 3) % 4})
    else:
        stop_waiting(world, *stayers)
        lost = sorted({seat, (seat + 2) % 4})
    for node in stayers:
        assert saved(node) == verified(node)
        assert (list(saved(node).lost), saved(node).walked_out) == (lost, (seat,))
        assert [p.duraks for p in node.view.game.players] == [s in lost for s in range(4)]


def test_one_who_leaves_out_of_turn_has_resigned_in_their_own_file(seated):
    world = seated(3, grace=GRACE)
    leaver = others(world, due(world))[0]
    seat = seat_of(leaver)
    go_home(world, leaver)
    outcome = verified(leaver)
    assert (outcome.reason, outcome.durak, outcome.lost) == (Reason.RESIGNED, (seat,), (seat,))
    assert saved(leaver) == outcome


def test_one_who_leaves_while_the_others_play_on_has_resigned_in_their_own_file(seated):
    world = seated(3, "deck=36", grace=GRACE)
    ann, bob, cy = world.nodes
    resign(world, cy)
    play_on(world, [ann, bob])
    world.run_until(lambda: cy.game.earlier, 1)
    go_home(world, cy)
    outcome = verified(cy)
    assert (outcome.reason, outcome.durak, outcome.lost) == (Reason.RESIGNED, (2,), (2,))


@pytest.mark.parametrize("refuser", [None, "Bob"])
def test_a_returner_is_told_that_someone_said_no_only_if_they_did(seated, refuser):
    world = seated(4, "teams=off", grace=GRACE)
    ann, bob, cy, di = world.nodes
    until_due(world, di)
    di.do(Resign())
    world.run_until(lambda: all(n.view.game.question for n in (ann, bob, cy)), 2)
    cy.crash()
    ann.do(PlayOn())
    world.run_for(1)
    bob.do(PlayOn(refuser is None))
    world.run_until(lambda: not (ann.view.game.question or bob.view.game.question), 2 * GRACE)
    ann.do(Ready())
    cy.resume()
    world.run_until(lambda: notes(cy) and not cy.view.game.question, 5)
    said = [note for note in notes(cy) if "would rather" in note]
    assert said == (["Bob would rather have a new game."] if refuser else [])


def test_a_game_with_a_loss_counts_for_every_seat(seated):
    world = seated(3, grace=GRACE)
    gone = due(world)
    gone.crash()
    stayers = others(world, gone)
    stop_waiting(world, *stayers)
    game = stayers[0].view.game
    summary = Summary(game.id, "Kitchen", 0, game.options, game.players, saved(stayers[0]))
    rows = [line.split() for line in as_text(counted([summary]))]
    played = {row[0]: row[-6] for row in rows[3:6]}
    assert played == {person.name: str(person.played) for person in game.players}


def test_nobody_looks_offline_to_one_who_resumes_between_games(seated):
    world = seated(2, grace=GRACE)
    bob = world.nodes[1]
    resign(world, bob)
    bob.crash()
    world.run_for(5)
    bob.updates.clear()
    bob.resume()
    world.run_for(6)
    people = [p for update in bob.updates for p in (*update.view.people, *update.view.game.players)]
    assert bob.view.lobby.seated and all(person.present for person in people)
