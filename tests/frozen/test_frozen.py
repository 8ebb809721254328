"""Files as release 1.0 stored them. Every later release must open them: never regenerate these.

Two test players, with throwaway keys, were killed in the middle of their second game.
`v2` to `v5` hold the later formats, which are frozen in the same way. `v5` is of protocol 2.
"""

import json
import os
import shutil
from pathlib import Path

import pytest

from p2p_durak.cli import main
from p2p_durak.store import games, settings
from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.hands import recalled
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.views import Person, fingerprint
from p2p_durak.table.journal import read_notes
from p2p_durak.table.log.tally import Tally
from scripts.real_games import played_out


@pytest.fixture
def anna(tmp_path):
    shutil.copytree(Path(__file__).parent / "v1", tmp_path, dirs_exist_ok=True)
    return Home(tmp_path / "anna")


def test_the_identity(anna):
    assert fingerprint(load_identity(anna).key) == "9863 2724 1903 4559"


def test_the_settings(anna):
    stored = settings.load(anna)
    assert (stored.name, stored.lang, stored.theme, stored.pace) == ("Анна", "ru", "light", 0.5)
    assert (stored.four_colour, stored.level) == (True, "hard")
    assert (stored.options.transfer, stored.options.deck) == ("on", 52)


def test_the_acquaintances(anna):
    assert Acquaintances(anna).warning(Person(bytes(32), "Boris", given="Boris"))


def test_acquaintances_of_format_2_with_walk_outs():
    folder = Path(__file__).parent / "v2" / "anna"
    known = Acquaintances(Home(folder))
    keys = json.loads((folder / "acquaintances.json").read_bytes())["names"]
    assert {name: known.walk_outs(bytes.fromhex(key)) for key, name in keys.items()} == {
        "boris": 0,
        "chloe": 1,
    }


def test_the_saved_game(anna):
    (path,) = games.saved_games(anna)
    assert main(["verify", str(path)]) == 0
    outcome = games.summary(path).outcome
    assert (outcome.durak, outcome.out, outcome.head.hex()[:8]) == ((1, 3), (2, 1, 0), "dcd71bbf")


def test_the_journals_play_on_to_the_end(anna, party):
    players = [
        party.start(name, "resume", "--interface", "127.0.0.1") for name in ("anna", "boris")
    ]
    assert players[0].wait("start")["score"] == [0, 1, 0, 1]
    assert players[0].wait("deal")["hand"] == ["AC", "6D", "9C", "AH", "QH", "7C"]
    assert players[0].wait("turn")["legal"] == ["attack 8C", "attack 9C", "pass"]
    assert players[1].wait("deal")["hand"] == ["KD", "9D", "10C", "QS", "8H", "KS"]
    played_out(players)


@pytest.fixture
def vera(tmp_path):
    shutil.copytree(Path(__file__).parent / "v2", tmp_path, dirs_exist_ok=True)
    return Home(tmp_path / "vera")


def test_a_saved_game_of_format_2(vera):
    (path,) = games.saved_games(vera)
    assert path.read_bytes().startswith(b"p2p-durak game 2\n") and main(["verify", str(path)]) == 0
    outcome = games.summary(path).outcome
    assert (outcome.walked_out, outcome.lost, outcome.head.hex()[:8]) == (
        (1, 3),
        (1, 3),
        "ebfdbb8b",
    )


def test_journals_of_format_2_keep_the_tally_and_play_on(vera, party):
    kept = read_notes(Journal.all(vera)[0].read())
    totals = Tally(kept.tally).totals
    assert [totals[key].walked_out for key in kept.line[0].keys] == [0, 1, 0, 1]
    players = [party.start(name, "resume", "--interface", "127.0.0.1") for name in ("vera", "gleb")]
    assert players[0].wait("deal")["hand"] == ["AS", "QD", "10D", "KD", "9S", "9D"]
    played_out(players)


@pytest.fixture
def olga(tmp_path):
    shutil.copytree(Path(__file__).parent / "v3", tmp_path, dirs_exist_ok=True)
    return Home(tmp_path / "olga")


def test_a_saved_game_of_format_3(olga):
    (path,) = games.saved_games(olga)
    assert path.read_bytes().startswith(b"p2p-durak game 3\n") and main(["verify", str(path)]) == 0
    outcome = games.summary(path).outcome
    assert (outcome.durak, outcome.lost, outcome.head.hex()[:8]) == ((0,), (0, 2), "d5bfe760")


def test_journals_from_a_continuation_play_on(olga, party):
    options = ("--play-on", "--interface", "127.0.0.1")
    players = [party.start(name, "resume", *options) for name in ("olga", "petr")]
    assert players[0].wait("play_on")["hand"] == ["10D", "JH", "QH", "KS", "AD", "AC"]
    played_out(players)


def test_a_private_file_of_hands_over_two_chains():
    (path,) = games.saved_games(Home(Path(__file__).parent / "v4" / "nina"))
    assert main(["verify", str(path)]) == 0
    made = [
        (str(move), " ".join(map(str, view.hand))) for _, view, move in recalled(path).decisions()
    ]
    assert len(made) == 12 and made[0] == ("attack 9S", "9S 9H JH KS KD KC")
    assert made[3] == ("beat 9C 10C", "10C JH KS KD KC AH")


@pytest.fixture
def zoya(tmp_path):
    shutil.copytree(Path(__file__).parent / "v5", tmp_path, dirs_exist_ok=True)
    return Home(tmp_path / "zoya")


def test_a_saved_game_of_protocol_2(zoya):
    (path,) = games.saved_games(zoya)
    assert main(["verify", str(path)]) == 0
    outcome = games.summary(path).outcome
    assert (outcome.durak, outcome.out, outcome.head.hex()[:8]) == ((0,), (1, 2), "098c551f")


def test_settings_for_the_browser(zoya):
    stored = settings.load(zoya)
    assert (stored.name, stored.web, stored.full_log, stored.window) == ("Зоя", True, True, 2.5)


def test_the_order_of_journals_holds_against_their_dates(zoya):
    for written, journal in enumerate(sorted(zoya.journals_dir.glob("*.journal"), reverse=True)):
        os.utime(journal, (1_800_000_000 + written,) * 2)
    assert [journal.path.name[:4] for journal in Journal.all(zoya)] == ["f980", "cd45"]


def test_journals_of_format_3_keep_the_tally_and_play_on(zoya, party):
    assert Journal.all(zoya)[0].path.read_bytes().startswith(b"p2p-durak journal 3\n")
    players = [party.start(name, "resume", "--interface", "127.0.0.1") for name in ("zoya", "ilya")]
    assert players[0].wait("start")["tally"] == [1, 0, 0]
    assert players[1].wait("deal")["hand"] == ["10D", "JD", "9C", "JS", "QD", "9D"]
    played_out(players)
