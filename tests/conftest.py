import pytest

from scripts.players import Party


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the real player's files, or depend on their language."""
    monkeypatch.setenv("P2P_DURAK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture
def party(tmp_path):
    with Party(tmp_path) as party:
        yield party
