"""The player's own key, and the keys that they have met."""

import json
import sys

import pytest

from p2p_durak.app.storage import Storage
from p2p_durak.rules import Options
from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.events import Caught, Noted, Update
from p2p_durak.table.api.views import (
    LobbyView,
    Outcome,
    Person,
    Reason,
    TableView,
    Terms,
    fingerprint,
)
from p2p_durak.table.peer.io import Output
from p2p_durak.words import Problem, Text
from tests.text.tables import in_game

ANN, OTHER = bytes([1]) * 32, bytes([2]) * 32


@pytest.fixture
def home():
    return Home.find()


def person(key, name):
    return Person(key, name, given=name)


def test_the_identity_lasts_and_a_profile_has_its_own(home):
    key = load_identity(home).key
    assert load_identity(Home.find()).key == key
    assert load_identity(Home.find("Боря")).key == load_identity(Home.find("боря")).key != key


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_its_owner_can_read_it_even_after_a_careless_copy(home):
    load_identity(home)
    assert home.identity_file.stat().st_mode & 0o777 == 0o600
    home.identity_file.chmod(0o644)
    load_identity(home)
    assert home.identity_file.stat().st_mode & 0o777 == 0o600


def test_it_survives_windows_line_ends(home):
    key = load_identity(home).key
    home.identity_file.write_bytes(home.identity_file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_identity(home).key == key


@pytest.mark.parametrize(
    "spoil", [lambda d: b"", lambda d: d[:70], lambda d: d.replace(b"y 1", b"y 2", 1)]
)
def test_a_damaged_identity_is_never_replaced(home, spoil):
    load_identity(home)
    home.identity_file.write_bytes(data := spoil(home.identity_file.read_bytes()))
    with pytest.raises(Problem, match="Restore it"):
        load_identity(home)
    assert home.identity_file.read_bytes() == data


@pytest.mark.parametrize("profile", ["../up", "a/b", "", "x" * 25, "a\n"])
def test_a_profile_is_a_name_and_not_a_path(profile):
    with pytest.raises(Problem, match="letters"):
        Home.find(profile)


def test_a_second_copy_is_told_about_profiles(home):
    release = home.lock()
    with pytest.raises(Problem, match="--profile"):
        home.lock()
    release()
    home.lock()()


def test_a_familiar_name_on_a_new_key_is_pointed_out(home):
    Acquaintances(home).meet([person(ANN, "Ann")])
    known = Acquaintances(home)
    assert known.warning(person(ANN, "Ann")) is None
    assert known.warning(person(OTHER, "Bob")) is None
    assert fingerprint(OTHER) in str(known.warning(person(OTHER, "ANN")))


def notes(storage, *events, seats=()):
    lobby = LobbyView(seats, 0, False, True, True, False, None)
    out = Output(updates=[Update(events, TableView(Terms("T", Options()), None, lobby))])
    storage.write(out)
    return [str(event.text) for event in out.updates[0].events if isinstance(event, Noted)]


def test_a_cheat_is_flagged_once_in_the_next_lobby_under_any_name(home):
    Storage(home, Journal.of(home, ANN)).write(Output(cheats=[ANN]))
    later, seats = (
        Storage(home, Journal.of(home, OTHER)),
        (person(ANN, "Angel"), person(OTHER, "Bob")),
    )
    (warning,) = notes(later, seats=seats)
    assert "Angel" in warning and "cheated" in warning
    assert notes(later, seats=seats) == []


def test_a_damaged_list_of_acquaintances_is_reported_and_kept(home):
    home.path.mkdir()
    home.acquaintances_file.write_text("{oops")
    (note,) = notes(Storage(home, Journal.of(home, ANN)), Caught(0, ANN, Text("x")))
    assert "damaged" in note and home.acquaintances_file.read_text() == "{oops"


def game_of(*players, **changes):
    return in_game("hands=7S/8S trump=H lead=0", players=players, **changes)


def test_a_walk_out_is_counted_once_and_taken_back_by_a_late_result(home):
    ann, bob = person(ANN, "Ann"), person(OTHER, "Bob")
    storage = Storage(home, Journal.of(home, ANN))

    def after(outcome):
        storage.write(Output(updates=[Update((), game_of(ann, bob, outcome=outcome))]))
        version = json.loads(home.acquaintances_file.read_bytes())["version"]
        return Acquaintances(home).walk_outs(OTHER), version

    abandoned = Outcome(Reason.ABANDONED, (), (), b"", (1,), (1,))
    assert after(abandoned) == after(abandoned) == (1, 2)
    assert after(Outcome(Reason.CARDS, (0,), (1,), b"", (), (0,))) == (0, 1)
    assert "walk_outs" not in home.acquaintances_file.read_text()


def test_a_later_lobby_shows_walk_outs_and_new_keys(home):
    seats, known = (person(ANN, "Ann"), person(OTHER, "Bob")), Acquaintances(home)
    known.meet(seats[:1])
    for game in (b"one", b"two"):
        known.record_walk_outs(game, [ANN])
    lobby = LobbyView(seats, 0, False, True, True, False, None)
    out = Output(updates=[Update((), TableView(Terms("T", Options()), None, lobby))])
    Storage(home, Journal.of(home, ANN)).write(out)
    shown = [(p.walk_outs_ever, p.new_key) for p in out.updates[0].view.people]
    assert shown == [(2, False), (0, True)]


def test_evidence_alone_marks_nobody_since_a_clash_may_be_an_accident(home):
    ann = person(ANN, "Ann")
    update = Update((Caught(0, ANN, Text("x")),), game_of(ann, person(OTHER, "Bob")))
    Storage(home, Journal.of(home, ANN)).write(Output(updates=[update]))
    assert Acquaintances(home).warning(ann) is None
