"""A quick set of storms. `scripts/soak.py` runs thousands."""

import pytest

from p2p_durak.table.wire.entries import Clash
from scripts.sim import lies
from scripts.sim.storm import Departures, Storm


@pytest.mark.parametrize("seed", range(11))
def test_after_the_storm_all_agree_and_nobody_is_blamed(seed):
    assert Storm(seed).run()["games"] >= 1


@pytest.mark.parametrize("seed", [22])
def test_those_who_stay_play_on_with_the_hands_that_they_had(seed):
    counts = Departures(seed).run()
    assert counts["continuations"] == 2 and counts["hands compared after a restock"]


def test_a_seed_replays_byte_for_byte():
    one, two = Storm(4), Storm(4)
    assert one.run() == two.run()
    assert [frame for *_, frame in one.world.sent] == [frame for *_, frame in two.world.sent]


def test_a_peer_that_signs_twice_is_noticed():
    """The storm's own checks can fail."""
    storm = Storm(5)
    world, node = storm.world, storm.players[0]
    world.run_until(lambda: node.peer and node.game and node.game.log.length > 1)
    lies.tell(node, Clash(*lies.junk(node, node.game, node.key)))
    with pytest.raises(AssertionError, match=r"signed twice|evidence was sent"):
        storm.run()
