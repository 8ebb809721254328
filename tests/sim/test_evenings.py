"""A quick set of evenings. `scripts/soak.py` runs thousands."""

import pytest

from p2p_durak.table.api.views import Outcome
from p2p_durak.table.game.giving_up import GivingUp
from p2p_durak.table.lobby.following import Following
from p2p_durak.table.peer.results import Results
from p2p_durak.ui.text.results import stats
from scripts.sim.evening import Evening


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 56, 98, 649, 726, 762, 1771])
def test_everyone_gets_back_to_one_table_with_their_tally(seed):
    assert Evening(seed).run()["evenings"] == 1


@pytest.mark.parametrize(
    ("part", "method", "broken", "complaint"),
    [
        (Following, "choose", lambda *_: None, "not at one table"),
        (Outcome, "counts_for", lambda *_: (), "wrong tally"),
        (GivingUp, "_seats", lambda self, _: (0, 1), "blames someone who stayed"),
        (Results, "saved", lambda *_: None, "has shrunk"),
        (stats, "_marks", lambda *_: {"games"}, "tally and statistics differ"),
    ],
)
def test_each_of_the_checks_can_fail(monkeypatch, part, method, broken, complaint):
    monkeypatch.setattr(part, method, broken)
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(20):
            Evening(seed).run()
