"""Every trick, played by a dishonest peer against real honest ones, from different seats."""

from collections import defaultdict
from functools import cache

import pytest

from p2p_durak.rules.deal import turned_position
from p2p_durak.table.api import events
from tests.cheats import (  # noqa: F401
    spy,
    with_raised_hands,
    with_signatures,
    with_the_cards,
    with_the_deck,
)
from tests.cheats.rogue import Rogue, convicted, table
from tests.cheats.stacking import cards, stacked
from tests.cheats.tricks import TRICKS
from tests.cheats.with_the_house_rules import HOUSE_TRICKS, Actor

SEATS = (3, 2, 3, 3, 2, 3, 4)
OTHER_TABLES = [(3, 0), (4, 0), *((2, seed) for seed in range(20))]


class Scout(Rogue):
    """Only notes which tricks it could have tried. The same seed then brings the same moments."""

    def consider(self):
        if self.struck_at != self.log.length:
            self.struck_at = self.log.length
            moments = {trick.when for trick in TRICKS.values()} - self.world.chances[self]
            self.world.chances[self] |= {when for when in moments if when(self)}


@cache
def chances(seats, seed):
    world = table(seats, seed, dict.fromkeys(range(seats), Scout))
    world.chances = defaultdict(set)
    world.run_until(world.all_ended)
    return [world.chances[node] for node in world.nodes]


def placing(name):
    """A table and a player with the chance. Successive tricks take the seats in turn."""
    when, turn = TRICKS[name].when, list(TRICKS).index(name)
    for seats, seed in [(SEATS[turn % len(SEATS)], 0), *OTHER_TABLES]:
        for who in ((turn + step) % seats for step in range(seats)):
            if when in chances(seats, seed)[who]:
                return seats, seed, who
    raise AssertionError("nobody gets the chance")


def tried(name, seats, seed, who):
    world = table(seats, seed, {who: Rogue})
    rogue = world.nodes[who]
    rogue.trick = TRICKS[name]
    world.run_until(lambda: rogue.struck_at)
    return rogue


def check_caught(rogue, folder, turned_before=()):
    game, why = rogue.known, rogue.trick.why
    convicted(rogue.others, game, [rogue.key], folder, why)
    for node in rogue.others:
        assert node.events(events.Ended)[0].outcome.durak == (game.seat,)

    written = spy.overheard(rogue.world, rogue.others, game.id)
    # Each half of a fork is valid, and a move out of turn does not hold up the seat due.
    if game.log.due == game.seat and "two different" not in why:
        assert all(entry.index < rogue.struck_at for entry in written)
    points = [point for entry in written for point in spy.points_in(entry)]
    read = spy.readable(points, rogue.scalars)
    allowed = spy.readable(its_due(rogue), rogue.scalars)
    assert {*read.values()} <= {*allowed.values(), *turned_before}


def its_due(rogue):
    """The points that the cheat may read: its slots, those being dealt to it, the turned card."""
    seat, replica = rogue.known.seat, rogue.others[0].game.log.replica
    others = [set(replica.deck.to_unlock(other)) for other in range(replica.seats) if other != seat]
    positions = {*set.intersection(*others), turned_position(replica.options, replica.seats)}
    return [*replica.deck.slots[seat], *(replica.deck.points[position] for position in positions)]


@pytest.mark.parametrize("name", [name for name in TRICKS if TRICKS[name].why is not None])
def test_cheat_is_convicted(name, tmp_path):
    check_caught(tried(name, *placing(name)), tmp_path)


@pytest.mark.parametrize("name", HOUSE_TRICKS)
def test_cheat_at_a_house_rule_is_convicted(name, tmp_path):
    scene, trick = HOUSE_TRICKS[name]
    with stacked(*scene.deals):
        world = table(scene.seats, 0, dict.fromkeys(range(scene.seats), Actor), **scene.rules)
        world.script = scene.script
        for node in world.nodes:
            node.trick = trick
        world.run_until(lambda: any(node.struck_at for node in world.nodes), 10)
        rogue = next(node for node in world.nodes if node.struck_at)
        for node in rogue.others:
            node.trick = None
        turned = [cards(deal.rpartition("/")[2])[0] for deal in scene.deals[:-1]]
        check_caught(rogue, tmp_path, turned)


@pytest.mark.parametrize("who", range(4))
@pytest.mark.parametrize("name", ["shuffle adds two cards together", "deal exchanges two cards"])
def test_no_seat_is_above_suspicion(name, who, tmp_path):
    check_caught(tried(name, 4, 0, who), tmp_path)


@pytest.mark.parametrize("name", [name for name in TRICKS if TRICKS[name].why is None])
def test_message_that_proves_nothing_is_dropped(name):
    rogue = tried(name, *placing(name))
    nodes, further = rogue.world.nodes, rogue.struck_at + 2
    rogue.world.run_until(lambda: all(n.game.log.length > further for n in nodes), 10)
    assert len({node.game.log.heads[further] for node in nodes}) == 1
    for node in nodes:
        assert not node.events(events.Caught | events.Resigned | events.Ended)
