import math

import pytest

from p2p_durak.bots import hard


@pytest.fixture(autouse=True)
def no_clock(monkeypatch):
    """However busy the machine is, only the work budgets end a search."""
    monkeypatch.setattr(hard, "MOST_SECONDS", math.inf)


@pytest.fixture
def hasty(monkeypatch):
    """The hard bot on a small budget, for tests that need many of its moves."""
    monkeypatch.setattr(hard, "SEARCH_WORK", 1500)
    monkeypatch.setattr(hard, "SOLVER_WORK", 1000)
