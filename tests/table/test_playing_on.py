"""Finishing a game without those who left it."""

import pytest

from p2p_durak.rules import TAKE
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Play, PlayOn, Ready, Resign, Start
from p2p_durak.table.api.views import Reason, Stage
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import read_record
from p2p_durak.table.peer.io import Tick
from p2p_durak.table.wire.entries import Clash
from scripts.sim import lies
from tests.table.steps import (
    asked,
    due,
    move,
    next_game,
    others,
    play_on,
    play_out,
    playing_on,
    refusal,
    saved,
    scores,
    seat_of,
    until_due,
)

GRACE = 10


def alive(world):
    return [node for node in world.nodes if node.peer]


def hands(nodes):
    return {node: set(node.view.game.views[seat_of(node)].hand) for node in nodes}


def finish(world):
    """Plays to the end, and checks that each saved game tells it as it was seen."""
    outcome = play_out(world)
    for node in alive(world):
        *_, last = replay(read_record(node.records[node.view.game.id]))
        assert last.events == (events.Ended(outcome),)
        assert last.view.game.state == node.view.game.state
    return outcome


@pytest.mark.parametrize("how", ["resigns", "leaves", "crashes", "cheats"])
def test_those_who_stay_keep_their_hands_and_finish(seated, how):
    world = seated(4, "teams=off", grace=GRACE)
    move(world, 9)
    while due(world).view.game.state.bout.taken:  # or the defender would pick the table up
        move(world)
    leaver = due(world)
    stayers, seat = others(world, leaver), seat_of(leaver)
    before = hands(stayers)
    if how == "cheats":
        lies.tell(leaver, Clash(*lies.junk(leaver, leaver.game, leaver.key)))
    if how in ("crashes", "cheats"):
        world.run_for(0.5)
        leaver.crash()
    else:
        leaver.do(Resign() if how == "resigns" else Leave())
    play_on(world, stayers)
    for node in stayers:
        assert node.events(events.Restocked) == [
            events.Restocked((seat,), tuple(sorted(before[node])))
        ]
        assert node.events(events.Continued)[0].withdrawn == (seat,)
    outcome = finish(world)
    assert outcome.reason in (Reason.CARDS, Reason.DRAW)
    assert set(outcome.lost) == {seat, *outcome.durak} and seat not in outcome.out
    assert outcome.walked_out == ((seat,) if how == "crashes" else ())
    for node in stayers:
        assert scores(node) == {n.name: (1, int(seat_of(n) in outcome.lost)) for n in world.nodes}
        assert (node.saved.seed, node.saved.inherited) == (None, ())


def test_it_is_one_question_after_a_walk_out(seated):
    world = seated(3, grace=GRACE)
    leaver = due(world)
    leaver.crash()
    ann, bob = others(world, leaver)
    asked(world, [ann, bob])
    assert ann.view.game.outcome is None and ann.view.game.question.gone == (seat_of(leaver),)
    seen = len(ann.updates)
    play_on(world, [ann, bob])
    assert not any(u.view.game.question.asked for u in ann.updates[seen:] if u.view.game.question)


def test_an_answer_lapses_if_the_player_comes_back_in_time(seated):
    world = seated(3, grace=GRACE)
    slow = due(world)
    ann, bob = others(world, slow)
    asked(world, [ann, bob])
    ann.do(PlayOn(False))
    move(world)
    until_due(world, slow)
    slow.do(Resign())
    play_on(world, [ann, bob])


@pytest.mark.parametrize("answer", [PlayOn(False), Ready(), None])
def test_without_everyones_yes_the_keys_are_erased_and_a_new_game_follows(seated, answer):
    world = seated(3, grace=GRACE)
    loser = due(world)
    ann, bob = others(world, loser)
    loser.do(Resign())
    asked(world, [ann, bob])
    assert ann.saved.seed and loser.saved.seed is None
    assert "for the others to say" in refusal(loser, PlayOn())
    ann.do(PlayOn())
    if answer:
        bob.do(answer)
    world.run_until(lambda: not any(n.view.game.question for n in world.nodes), GRACE + 1)
    assert [node.saved.seed for node in world.nodes] == [None] * 3
    why = f"{bob.name} would rather" if answer else "Not everyone has agreed"
    assert why in str(ann.events(events.Noted)[-1].text)
    assert "no game that could go on" in refusal(ann, PlayOn())
    assert next_game(world).number == 2


def test_a_refusal_given_with_the_vote_is_not_asked_again(seated):
    world = seated(3, grace=GRACE)
    leaver = due(world)
    leaver.crash()
    ann, bob = others(world, leaver)
    asked(world, [ann, bob])
    ann.do(PlayOn())
    bob.do(PlayOn(False))
    world.run_until(lambda: ann.view.lobby and not ann.view.game.question, 2)


@pytest.mark.parametrize("seats", [2, 4])
def test_nothing_is_asked_when_one_side_is_left(seated, seats):
    world = seated(seats)
    due(world).do(Resign())
    world.run_until(world.all_ended)
    assert not any(u.view.game and u.view.game.question for n in world.nodes for u in n.updates)


def test_a_player_who_resigns_among_bots_is_not_kept_waiting(seated):
    world = seated(1, "teams=off", levels=["easy"] * 3)
    due(world).do(Resign())
    world.run_until(world.all_ended)
    assert world.nodes[0].view.game.question is None


def test_a_program_that_has_not_asked_gets_the_next_game_as_before(seated):
    world = seated(3)
    for node in world.nodes:
        node.set_habits(Habits(always_ready=True))
    due(world).do(Resign())
    world.run_until(lambda: all(node.view.game.number == 2 for node in world.nodes), 1.5)


def test_the_partner_plays_the_seat_with_its_public_cards_and_new_hidden_ones(seated):
    world = seated(4, grace=GRACE)
    move(world)
    leaver = due(world)
    leaver.do(Play(TAKE))
    until_due(world, leaver)
    seat, public = seat_of(leaver), leaver.view.game.state.hands[seat_of(leaver)]
    assert public.known and public.hidden
    leaver.crash()
    stayers, heir = others(world, leaver), world.nodes[(seat + 2) % 4]
    play_on(world, stayers)
    hand = set(heir.view.game.views[seat].hand)
    assert len(hand) == public.size and public.known <= hand
    assert not any(hand & theirs for theirs in hands(stayers).values())
    assert [seat in node.view.game.views for node in stayers] == [n is heir for n in stayers]
    assert heir.events(events.TakenOver) == [events.TakenOver(seat, seat_of(heir))]
    assert seat in finish(world).lost


def test_a_team_that_resigns_goes_as_a_whole(seated):
    world = seated(6)
    loser = due(world)
    side = loser.view.game.state.side(seat_of(loser))
    loser.do(Resign())
    play_on(world, [node for node in world.nodes if seat_of(node) not in side])
    assert set(finish(world).lost) >= set(side)
    assert loser.view.game.state.withdrawn == side


def test_a_host_takes_its_bots_along(seated):
    world = seated(3, "teams=off", levels=["easy"] * 2)
    ann, bob, cy = world.nodes
    until_due(world, ann)
    ann.do(Leave())
    play_on(world, [bob, cy])
    assert {seat_of(bob), seat_of(cy)} == set(range(5)) - set(bob.view.game.state.withdrawn)
    outcome = finish(world)
    assert set(outcome.lost) == {seat_of(ann), *outcome.durak}


def test_the_bots_of_a_host_who_only_resigns_play_on_unasked(seated):
    world = seated(2, "teams=off", levels=["easy"] * 2)
    ann, bob = world.nodes
    until_due(world, ann)
    ann.do(Resign())
    play_on(world, [bob])
    assert finish(world).reason in (Reason.CARDS, Reason.DRAW)


@pytest.mark.parametrize("later", [0, 0.6 * GRACE])
def test_two_go_at_once_or_nearly(seated, later):
    world = seated(4, "teams=off", grace=GRACE)
    first = due(world)
    second, *stayers = others(world, first)
    first.crash()
    world.run_for(later)
    second.crash()
    play_on(world, stayers)
    assert set(stayers[0].view.game.state.withdrawn) == {seat_of(first), seat_of(second)}
    finish(world)


def test_one_who_leaves_instead_of_answering_does_not_stop_the_others(seated):
    world = seated(4, "teams=off")
    first = due(world)
    second, *stayers = others(world, first)
    first.do(Resign())
    asked(world, [second, *stayers])
    for node in stayers:
        node.do(PlayOn())
    second.do(Leave())
    playing_on(world, stayers)
    assert seat_of(second) not in finish(world).lost


def stop_at(world, node, stage):
    """Crashes `node` as soon as it is due in `stage`, before it has written."""
    write = node.peer._write_unasked

    def crash_if_due():
        if node.game.log.replica.stage is stage and node.game.due_here() is not None:
            node.later(0, Tick())
            world.after(0, node.crash)
            return False
        return write()

    node.peer._write_unasked = crash_if_due


@pytest.mark.parametrize("teams", ["off", "pairs"])
def test_in_the_middle_of_a_refill(seated, teams):
    world = seated(4, f"teams={teams}", grace=GRACE)
    leaver, *stayers = world.nodes
    stop_at(world, leaver, Stage.DEAL)
    for node in world.nodes:
        node.auto, node.prompt = True, None
    world.run_until(lambda: not leaver.peer)
    for node in stayers:
        node.auto = False
    before = stayers[0].view.game.state
    play_on(world, stayers)
    for node in stayers:
        state = node.view.game.views[seat_of(node)].state
        assert len(state.stock) == len(before.stock)
        assert len(state.hands[seat_of(node)].known) == before.hands[seat_of(node)].size
    finish(world)


@pytest.mark.parametrize("second", [1, 2, 3])
@pytest.mark.parametrize("teams", ["off", "pairs"])
def test_another_goes_in_the_middle_of_the_restock(seated, teams, second):
    world = seated(4 if teams == "off" else 6, f"teams={teams}", grace=GRACE)
    first, second = world.nodes[0], world.nodes[second]
    stayers = others(world, first, second)
    until_due(world, first)
    before = hands(stayers)
    first.crash()
    stop_at(world, second, Stage.RESTOCK)
    asked(world, [second, *stayers])
    for node in (second, *stayers):
        node.do(PlayOn())
    world.run_until(lambda: not second.peer and all(n.view.game.continuations for n in stayers))
    play_on(world, stayers, times=2)
    assert {node: set(node.events(events.Restocked)[0].hand) for node in stayers} == before
    assert finish(world).walked_out == (0,)  # the second had written nothing in it


def test_one_who_goes_before_writing_in_a_continuation_is_left_out_but_not_blamed(seated):
    world = seated(4, "teams=off", "deck=24", grace=GRACE)
    first = due(world)
    first.do(Resign())
    play_on(world, others(world, first))
    world.run_for(0.4 * GRACE)
    second = next(node for node in others(world, first) if node.view.game.my_turn)
    second.crash()
    play_on(world, others(world, first, second), times=2)
    assert seat_of(second) not in finish(world).lost


def test_one_after_another(seated):
    world = seated(4, "teams=off", grace=GRACE)
    gone = []
    for times in (1, 2):
        move(world, 5)
        gone.append(due(world))
        gone[-1].do(Resign())
        play_on(world, others(world, *gone), times)
    assert others(world, *gone)[0].events(events.Restocked)[-1].gone == tuple(
        sorted(map(seat_of, gone))
    )
    assert set(map(seat_of, gone)) <= set(finish(world).lost)
    assert next_game(world).number == 2


@pytest.mark.parametrize("when", ["asked", "agreed", "renewed", "playing"])
def test_a_stayer_who_crashes_comes_back_to_it(seated, when):
    world = seated(3, grace=GRACE)
    loser = due(world)
    ann, bob = others(world, loser)
    before = hands([ann, bob])
    loser.do(Resign())
    asked(world, [ann, bob])
    if when != "asked":
        ann.do(PlayOn())
        world.run_for(1)
    if when in ("renewed", "playing"):
        bob.do(PlayOn())
        stage = Stage.PLAY if when == "playing" else Stage.RESTOCK
        world.run_until(lambda: ann.game.log.length > 1 and ann.view.game.stage is stage)
    ann.crash()
    world.run_for(2)
    ann.resume()
    if when == "asked":
        play_on(world, [ann, bob])
    elif when == "agreed":
        bob.do(PlayOn())
    world.run_for(1)
    playing_on(world, [ann, bob])
    assert hands([ann, bob]) == before
    finish(world)


def test_the_old_key_leaves_the_journal_with_the_entry_that_renews_it(seated):
    world = seated(3)
    loser = due(world)
    ann, bob = others(world, loser)
    old = [ann.saved.seed, ann.game.seats[seat_of(ann)].secrets[:32]]
    assert old[0] in ann.disk
    loser.do(Resign())
    play_on(world, [ann, bob])
    assert not any(secret in ann.disk for secret in old)
    assert ann.game.seats[seat_of(ann)].secrets[:32] != old[1]


def test_spectators_and_the_one_who_left_watch_the_end_and_get_a_seat(seated):
    world = seated(3, "deck=36", grace=GRACE, players=0, dealt=False)
    early = world.join("Early", sit=False)
    world.nodes[0].do(Start())
    world.run_until(lambda: early.updates and early.view.game and early.view.game.state)
    leaver = due(world)
    stayers = others(world, leaver, early)
    leaver.crash()
    play_on(world, stayers)
    move(world, 3)
    leaver.resume()
    late = world.join("Late")
    world.run_until(lambda: late.updates and late.view.game)
    playing_on(world, [leaver, early, late])
    assert not any("Move, or you lose" in str(e.text) for e in leaver.events(events.Noted))
    views = (u.view for node in stayers for u in node.updates if u.view.game)
    assert not any(view.queue for view in views if view.game.question)
    assert leaver.view.game.own == () and leaver.view.game.players[seat_of(leaver)].gone
    for node in world.nodes:
        node.auto, node.prompt = True, None
    world.run_until(lambda: all(node.view.game.outcome for node in world.nodes))
    # The latecomer did not see the wait, and takes nobody's word for it.
    for node in world.nodes:
        assert saved(node).walked_out == (() if node is late else (seat_of(leaver),))
    assert len(next_game(world).players) == 4


def test_a_late_move_of_the_leaver_takes_nothing_back(seated):
    world = seated(3, grace=GRACE)
    leaver = due(world)
    stayers = others(world, leaver)
    world.isolate(leaver)
    leaver.do(Play(leaver.view.game.my_turn.legal[0]))
    play_on(world, stayers)
    world.cut = set()
    playing_on(world, [leaver])
    assert len({node.game.id for node in world.nodes}) == 1
    for node in world.nodes:
        node.auto, node.prompt = True, None
    world.run_until(lambda: all(node.view.lobby for node in world.nodes))
    assert all(scores(node)[leaver.name] == (1, 1) for node in stayers)
    for node in world.nodes:
        *_, last = replay(read_record(node.records[node.view.game.id]))
        assert last.view.game.outcome == node.view.game.outcome
    assert next_game(world).number == 2


def test_a_seat_can_be_handed_over_in_a_continuation(seated):
    world = seated(6)
    loser = due(world)
    side = loser.view.game.state.side(seat_of(loser))
    stayers = [node for node in world.nodes if seat_of(node) not in side]
    loser.do(Resign())
    play_on(world, stayers)
    leaver = due(world)
    hand, heir = leaver.view.game.my_turn.hand, world.nodes[(seat_of(leaver) + 3) % 6]
    leaver.do(Leave())
    world.run_until(lambda: leaver.closed and seat_of(leaver) in heir.view.game.own)
    heir.crash()
    heir.resume()
    world.run_for(1)
    assert heir.view.game.views[seat_of(leaver)].hand == hand
    assert finish(world).reason in (Reason.CARDS, Reason.DRAW)


def test_with_an_empty_stock_there_is_no_restock(seated):
    world = seated(4, "teams=off", "deck=24")
    loser = due(world)
    loser.do(Resign())
    play_on(world, others(world, loser))
    assert not any(u.view.game and u.view.game.stage is Stage.RESTOCK for u in loser.updates)
    assert world.nodes[0].game.log.length == 1
    finish(world)


def test_a_table_that_closes_after_this_game_lets_it_be_finished(seated):
    world = seated(3, games=1)
    loser = due(world)
    loser.do(Resign())
    play_on(world, others(world, loser))
    for node in world.nodes:
        node.auto, node.prompt = True, None
    world.run_until(world.is_over)
    assert {len(node.events(events.Ended)) for node in world.nodes} == {2}
