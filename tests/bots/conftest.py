import pytest

from p2p_durak.bots import hard


@pytest.fixture
def hasty(monkeypatch):
    """The hard bot on a small budget, for tests that need many of its moves."""
    monkeypatch.setattr(hard, "PLAYOUT_MOVES", 600)
    monkeypatch.setattr(hard, "ENDGAME_POSITIONS", 1000)
