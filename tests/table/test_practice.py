"""Rewinding a solo game, and the bots' hands after one."""

import json

import pytest

from p2p_durak.rules import Options
from p2p_durak.store.hands import recalled
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Resign, Rewind
from p2p_durak.table.api.views import Reason, Stage, Terms
from p2p_durak.table.game.replay import replay
from p2p_durak.table.game.rewinding import _is_yield
from p2p_durak.table.log.record import read_record
from scripts.sim.world import World
from tests.table.steps import due, move, next_game, play_out, refusal, resign, scores
from tests.table.test_recall import check, stored


def alone(bots=1, solo=True, **terms):
    """At the first lead."""
    world = World(0)
    terms = Terms("Alone", Options(deck=24), players=1 + bots, **terms)
    ann = world.open("Ann", terms, ["easy"] * bots, solo=solo)
    ann.auto = False
    ann.set_habits(Habits())
    world.run_until(lambda: ann.view.game and ann.view.game.stage is Stage.PLAY)
    return world, ann


def moment(game):
    return game.length, game.state, game.views


def test_a_rewind_is_one_update_and_the_game_stays_practice_over_a_crash():
    world, ann = alone()
    first = ann.view.game
    assert not first.may_rewind and "no move" in refusal(ann, Rewind())
    move(world, 2)
    then = due(world).view.game
    move(world, 4)
    assert "not got that far" in refusal(ann, Rewind(10**6))
    assert "no move" in refusal(ann, Rewind(ann.view.game.length))
    assert ann.view.game.may_rewind and not ann.view.game.practice
    ann.updates.clear()
    ann.do(Rewind(then.length))
    assert ann.events() == [events.Rewound(), events.Turn(then.seat, then.my_turn.legal)]
    assert moment(ann.view.game) == moment(then)
    ann.crash()
    ann.resume()
    assert moment(ann.view.game) == moment(then)
    assert all(update.view.game.practice for update in ann.updates)
    ann.do(Rewind(-5))
    assert moment(ann.view.game) == moment(first)
    outcome = play_out(world)
    (kept,) = ann.practised.values()
    *_, last = replay(read_record(kept.record))
    assert last.events == (events.Ended(outcome),)
    assert not ann.records and scores(ann)["Ann"] == (0, 0)
    assert not next_game(world).practice
    assert not ann.records and len(ann.practised) == 1


def test_the_same_deal_again_leaves_the_first_play_saved_and_counted():
    world, ann = alone(games=2)
    first = ann.view.game
    move(world, 6)
    resign(world, ann)
    records, counted = dict(ann.records), scores(ann)
    assert ann.saved.seed is None and ann.view.game.may_rewind
    for attempts in (1, 2):
        ann.do(Rewind())
        ann.crash()
        ann.resume()  # the longer saved game must not be merged in
        assert moment(ann.view.game) == moment(first) and ann.view.lobby is None
        assert play_out(world).reason is not Reason.RESIGNED
        assert (len(ann.practised), ann.records, scores(ann)) == (attempts, records, counted)
    ann.crash()
    ann.resume()
    assert not ann.view.game.may_rewind and "are gone" in refusal(ann, Rewind())
    assert (len(ann.practised), ann.records, scores(ann)) == (2, records, counted)
    assert next_game(world).number == 2
    ann.updates.clear()
    ann.do(Resign())
    world.run_until(world.is_over, 5)
    assert not any(update.view.game.may_rewind for update in ann.updates if update.view.lobby)
    assert scores(ann)["Ann"] == (2, 2)


def test_a_yield_at_the_end_is_stripped_and_a_game_that_is_left_is_kept_as_practice():
    world, ann = alone(bots=2)
    world.throwing = 1.0
    play_out(world)
    at = next(n for n, item in enumerate(ann.game.log.items, 2) if _is_yield(item))
    ann.do(Rewind(at))
    assert ann.view.game.length == at - 1 and ann.view.game.state.bout.lent_by is None
    records = dict(ann.records)
    ann.do(Leave())
    world.run_until(world.is_over, 10)
    assert len(ann.practised) == 1 and ann.records == records


@pytest.mark.parametrize(("how", "why"), [({"solo": False}, "solo game"), ({"caps": 2}, "match")])
def test_it_is_refused_at_a_table_and_in_a_match(how, why):
    world, ann = alone(**how)
    move(world, 2)
    assert why in refusal(ann, Rewind())
    assert not any(update.view.game.may_rewind for update in ann.updates if update.view.game)


def test_the_replay_of_a_solo_game_has_the_hands_that_the_bots_had(tmp_path):
    world, ann = alone(bots=2)
    ann.auto, had = True, {}

    def has_ended():
        had[ann.game.length] = {seat: ann.game.seat_view(seat).hand for seat in (1, 2)}
        return ann.view.lobby

    world.run_until(has_ended)
    shown = {u.view.game.length: u.view.game.open_hands for u in check(ann, tmp_path).updates}
    assert len(had) > 20 and all(shown[length] == hands for length, hands in had.items())
    assert not any(update.view.game.open_hands for update in ann.updates if update.view.game)
    path = stored(ann, tmp_path)
    file = json.loads(path.with_suffix(".hand").read_bytes())
    file["drawn"][1]["cards"] = file["drawn"][2]["cards"]
    path.with_suffix(".hand").write_text(json.dumps(file))
    game = recalled(path)
    assert "does not fit" in str(game.why_no_hand)
    assert not any(update.view.game.open_hands for update in game.updates)


def test_a_network_table_keeps_no_bots_hand_though_one_person_is_at_it():
    world, ann = alone(solo=False)
    resign(world, ann)
    assert {seat for hands in ann.hands for _, seat in hands.drawn} == {0}
