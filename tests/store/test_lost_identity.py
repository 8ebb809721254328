"""A home whose identity.pem has gone, or is somebody else's."""

import asyncio
import shutil
from pathlib import Path

import pytest

from p2p_durak.app.client import Client
from p2p_durak.cli import main
from p2p_durak.rules import Options
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.table.api.views import Terms
from p2p_durak.words import Problem

FROZEN = Path(__file__).parents[1] / "frozen" / "v1"
TERMS = Terms("Alone", Options(), players=2)


@pytest.fixture
def client():
    """Anna's, who is in the middle of a game with Boris."""
    home = Home.find()
    shutil.copytree(FROZEN / "anna", home.path)
    home.settings_file.unlink()
    return Client(home, "Anna", interface="127.0.0.1", port=0)


def files(home):
    paths = (path for path in home.path.rglob("*") if path.is_file() and path.name != "lock")
    return {path: path.read_bytes() for path in paths}


def warnings(opening):
    async def peek():
        session = await opening
        await session.close()
        return " ".join(map(str, session.warnings))

    return asyncio.run(peek())


@pytest.mark.parametrize(
    "go",
    [
        Client.resume,
        lambda client: client.solo(TERMS, ["easy"]),
        lambda client: client.host(TERMS),
        lambda client: client.join("No table is called this"),
    ],
    ids=["resume", "solo", "host", "join"],
)
def test_no_key_is_made_over_journals(client, go):
    client.home.identity_file.unlink()
    before = files(client.home)
    with pytest.raises(Problem, match=r"identity\.pem is missing.*Restore.*journals"):
        warnings(go(client))
    assert files(client.home) == before


def test_whatever_needs_no_key_still_works(client):
    client.home.identity_file.unlink()
    before = files(client.home)
    assert client.unfinished()
    for command in (["stats"], ["rules"], ["tables", "--wait", "0.1", "--interface", "127.0.0.1"]):
        assert main(command) == 0
    assert files(client.home) == before


@pytest.mark.parametrize("whose", ["a stranger's", "the opponent's"])
def test_another_key_is_named_as_the_cause_and_the_right_one_cures_it(client, tmp_path, whose):
    other = Home(tmp_path / "stranger")
    load_identity(other)
    folder = other.path if whose == "a stranger's" else FROZEN / "boris"
    shutil.copy(folder / "identity.pem", client.home.path)
    before = files(client.home)
    with pytest.raises(Problem, match=r"another key than the one in .*identity\.pem") as raised:
        warnings(client.resume())
    assert "damaged" not in str(raised.value) and files(client.home) == before
    shutil.copy(FROZEN / "anna" / "identity.pem", client.home.path)
    assert warnings(client.resume()) == ""


@pytest.mark.parametrize("left", ["games", "acquaintances.json"])
def test_a_new_key_in_a_used_home_is_told_once_even_if_the_first_command_fails(client, left):
    home = client.home
    for path in home.path.iterdir():
        if path.name != left:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    with pytest.raises(Problem, match="no game to go back to"):
        warnings(client.resume())
    assert "identity.pem was missing" in warnings(Client(home, "Anna").solo(TERMS, ["easy"]))
    assert warnings(Client(home, "Anna").solo(TERMS, ["easy"])) == ""


def test_a_first_key_is_no_news():
    assert warnings(Client(Home.find(), "Anna").solo(TERMS, ["easy"])) == ""
