"""Both verifiers read each saved game as its list says, and begin the next game alike."""

import pytest

from tests.protocol.frozen import FOLDER, GAMES, each, load, saved
from tests.protocol.readers import by_the_game, by_the_second, next_by_the_game, next_by_the_second
from tests.protocol.second.encoding import unpack


@pytest.mark.parametrize("read", [by_the_game, by_the_second])
@each(GAMES)
def test_saved_games(case, read):
    found = read(saved(case["file"])) | {"file": case["file"]}
    assert {name: found.get(name) for name in case} == case
    assert found.get("newer") == case.get("newer")


def test_every_saved_game_is_listed_once():
    listed = [case["file"] for name in GAMES.split() for case in load(name)]
    assert sorted(listed) == sorted(path.name for path in (FOLDER / "games").iterdir())


@pytest.mark.parametrize("follow", [next_by_the_game, next_by_the_second])
@each("next-first")
def test_the_next_first_entry(case, follow):
    first = follow(case["last"] and saved(case["last"]), case["charter"], case["players"])
    assert first == case["first"]
    assert unpack(first, "First")[-2:] == [case["dealer"], case["duraks"]]
