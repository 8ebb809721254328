from functools import partial

import pytest

from tests.present.player import Player
from tests.text.conftest import english  # noqa: F401


@pytest.fixture
def player(tmp_path):
    return partial(Player, tmp_path / "home")
