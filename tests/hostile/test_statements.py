"""Statements and lines that are forged, misplaced or of a later release."""

import pytest
from msgspec.structs import replace

from p2p_durak.table.api import events
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire.encoding import Garbled, pack
from p2p_durak.table.wire.frames import Gathering, LineOfGames
from p2p_durak.table.wire.signing import digest
from p2p_durak.table.wire.statements import GaveUp, LetIn, Nudge, Statement, state
from scripts.sim import lies
from tests.cheats.bench import STRANGER, Bench
from tests.hostile.guest import Guest, lobby
from tests.table.steps import due, move, others


def gave_up(bench, by, **changes):
    said = replace(GaveUp(bench.log.id, 1, bench.log.id, (), None), **changes)
    return state(by, said)


def hear(bench, statement):
    return bench.game.asides.hear_gave_up(statement, statement.read())


def test_only_a_machine_of_this_game_can_give_it_up_and_only_once():
    bench = Bench(3)
    ann, bob, _ = bench.identities
    assert not hear(bench, gave_up(bench, STRANGER))
    assert not hear(bench, gave_up(bench, ann, game=bytes(32)))
    with pytest.raises(Garbled):
        hear(bench, replace(gave_up(bench, ann), key=bob.key))
    assert hear(bench, gave_up(bench, ann))
    assert not hear(bench, gave_up(bench, ann, length=2))
    assert [statement.key for statement in bench.game.asides] == [ann.key]


def test_a_later_releases_statement_is_skipped_but_a_bad_one_of_ours_costs_the_link():
    ann = lobby()
    guest = Guest(ann)
    guest.send(pack(Statement(guest.identity.key, pack(["from the future", 1]), bytes(64))))
    assert guest.is_linked
    for number, bad in enumerate(
        (
            Statement(guest.identity.key, pack(["nudge", 1]), bytes(64)),
            state(STRANGER, LetIn(bytes(32), ann.key)),
        ),
        1,
    ):
        guest = Guest(ann, number)
        guest.send(pack(bad))
        assert not guest.is_linked


def test_a_nudge_counts_once_from_a_player_and_only_for_its_moment(seated):
    world = seated(2)
    idle = due(world)
    (other,) = others(world, idle)
    nudge = Nudge(idle.game.id, idle.game.log.head, 5)
    for statement in (state(STRANGER, nudge), *[state(other.identity, nudge)] * 2):
        lies.tell(other, statement)
        world.run_for(3)
    move(world)
    lies.tell(other, state(other.identity, replace(nudge, serial=6)))
    world.run_for(1)
    assert len(idle.events(events.Nudged)) == 1


def test_openings_that_nobody_is_in_are_not_kept(seated):
    world = seated(2)
    ann, bob = world.nodes
    real = bob.game.roster
    first = pack(replace(real.first, number=2, previous=real.id))
    lies.tell(bob, LineOfGames((replace(real.opening, first=first),)))
    world.run_for(1)
    assert ann.relay.links and not ann.peer._phases._lineage.get(digest("game", first))


def test_a_proposal_of_unknown_rules_is_neither_shown_nor_signed(seated):
    world = seated(2, players=0, dealt=False)
    ann, bob = world.nodes
    charter = replace(world.charter, rules=("jokers=on",))
    players = ann.lobby.candidates.listed()
    first = replace(next_first(world.charter, None, players), charter=charter)
    lies.in_presences(ann, lambda p: replace(p, gathering=Gathering(charter, players, (), first)))
    world.run_for(3)
    assert bob.relay.links and not (bob.view.lobby.proposal or bob.presences.mine.consent)
