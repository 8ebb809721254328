"""A table that plays until someone has a number of caps."""

import pytest

from p2p_durak.rules import BadRules, Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, PlayOn
from p2p_durak.table.api.views import Terms
from p2p_durak.table.wire.encoding import replace
from p2p_durak.table.wire.roster import Charter
from tests.protocol.second import series
from tests.protocol.second.record import verify
from tests.table.steps import asked, next_game, others, play_on, play_out, resign, until_due


def losers(update):
    return [person.name for person in update.view.match_losers]


def test_everyone_closes_at_the_last_cap_though_they_came_late(seated):
    world = seated(2, "cut_trick=off", caps=2)
    ann, bob = world.nodes
    for loser in (ann, bob):
        resign(world, loser)
        next_game(world)
    late = [world.join("Cy", sit=False), world.join("Di", wait=True)]
    world.run_until(lambda: all(node.updates and node.view.game for node in late))
    assert not any(update.view.match_losers for node in world.nodes for update in node.updates)
    resign(world, bob)
    world.run_until(world.is_over, 10)
    for node in world.nodes:
        last = node.view.game.id
        since = [u for u in node.updates if u.view.lobby and u.view.game and u.view.game.id == last]
        assert node.closed == events.Closed() and node.view.game.number == 3
        assert since and all(losers(update) == ["Bob"] for update in since)
    assert series.match_losers(verify(ann.records[ann.view.game.id])) == [1]


@pytest.mark.parametrize("goes_on", [True, False])
def test_an_early_end_decides_nothing_while_the_game_may_go_on(seated, goes_on):
    world = seated(3, caps=1)
    ann, *stayers = world.nodes
    watcher = world.join("Di", sit=False)
    watcher.set_habits(Habits(always_ready=True))  # a program, to which an early end is the end
    world.run_until(lambda: watcher.updates and watcher.view.game)
    resign(world, ann)
    asked(world, stayers)
    world.run_for(2)
    assert not any(node.closed or node.view.match_losers for node in world.nodes)
    if goes_on:
        play_on(world, stayers)
        resign(world, stayers[0])
    else:
        stayers[0].do(PlayOn(False))
    world.run_until(world.is_over, 10)
    for node in world.nodes:
        assert losers(node.updates[-1]) == ["Ann", "Bob"][: 1 + goes_on]


def test_a_leaver_is_not_told_of_an_end_that_the_others_may_undo(seated):
    world = seated(3, caps=1)
    ann = world.nodes[0]
    until_due(world, ann)
    ann.do(Leave())
    world.run_until(lambda: ann.closed, 5)
    assert ann.view.game.outcome and not ann.view.match_losers
    play_on(world, others(world, ann))


def test_a_game_lost_by_the_cards_gives_the_whole_team_the_match(seated):
    world = seated(1, "deck=24", "draw=off", levels=["easy"] * 3, caps=1)
    (ann,) = world.nodes
    durak = play_out(world).durak
    world.run_until(world.is_over, 5)
    assert len(durak) == 2
    assert ann.view.match_losers == tuple(ann.view.game.players[seat] for seat in sorted(durak))


def test_the_caps_are_part_of_the_series_and_outlast_an_amendment():
    charter = Charter.of(Terms("Ours", Options(), private=True, caps=3), bytes(32), bytes(32))
    amended = charter.amended(Options(deck=24), 30)
    assert amended.rules == ("deck=24", "private=on", "caps=3") and amended.terms().caps == 3
    assert amended.series == charter.series
    assert replace(charter, rules=("private=on", "caps=4")).series != charter.series
    for bad in ("caps=0", "caps=100", "caps=03", "caps=-1", "caps=2 caps=3"):
        with pytest.raises(BadRules):
            replace(charter, rules=tuple(bad.split())).terms()
