"""Names and chat stay text, wherever they turn up, and never become a path."""

import re
import sys

import pytest
from msgspec.structs import replace

from p2p_durak import cli
from p2p_durak.app.storage import Storage
from p2p_durak.net.txt_record import read_txt
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api import events
from p2p_durak.table.api.views import fingerprint
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.record import write_record
from p2p_durak.table.peer.io import Output
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.roster import Player, check_roster, display_names
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.words import MAX_NAME, printable
from scripts.sim.world import EPOCH
from tests.cheats.bench import Bench, opening
from tests.hostile.guest import Guest, lobby
from tests.hostile.mangle import NASTY, is_text

nasty = pytest.mark.parametrize("text", NASTY, ids=range(len(NASTY)))


def test_no_character_at_all_gets_through_to_act_on_a_terminal():
    for start in range(0, sys.maxunicode + 1, 4096):
        block = "".join(map(chr, range(start, start + 4096)))
        assert is_text(printable(block, 4096))


def test_the_judge_of_text_objects_to_each_kind():
    assert not any(map(is_text, "\x1b\n\r\x9b\u202e\u2066\u2028\ud800"))


@pytest.mark.parametrize("name", ["Борис", "Zoë", "李小龍", "علی\u200cرضا", "👩\u200d🚀", "O'Neil"])
def test_real_names_are_left_alone(name):
    assert printable(name, MAX_NAME) == name


@nasty
def test_a_name_a_bots_level_and_chat_reach_the_player_as_text(text):
    guest = Guest(lobby(), name=text)
    guest.announce()
    guest.say(text)
    guest.sit(party=(guest.player, replace(guest.player, key=bytes(32), level=text[:16])))
    guest.say(text)
    view, said = guest.host.view, guest.host.events(events.Said)
    assert (len(view.lobby.seats), len(said)) == (3, 2)
    shown = [narrate(event, view) for event in said] + [str(view.lobby.obstacle)]
    shown += [p.name + p.level + p.host + p.given for p in view.lobby.seats]
    assert all(map(is_text, shown))


@pytest.mark.parametrize("twin", ["ann", "Ann\u200d", "An\u200cn", "Ann\ufe0f", "Ann\u3164", "Аnn"])
def test_a_cheat_cannot_be_convicted_in_what_reads_as_an_honest_players_name(twin):
    bench = Bench(names=("Ann", twin))
    (caught,) = bench.log.hear(bench.entry(b"nonsense", by=1))
    assert fingerprint(bench.keys[1])[:4] in str(caught.what)


def test_namesakes_stay_apart_even_if_one_has_chosen_a_key_or_a_name_to_match():
    by_digits = {}
    for key in (number.to_bytes(32) for number in range(1000)):
        by_digits.setdefault(fingerprint(key)[:4], []).append(key)
    digits, (one, other, *_) = next(item for item in by_digits.items() if len(item[1]) > 1)
    third = b"\xff" * 32
    for seats in (
        [(one, "Ann"), (other, "Ann")],
        [(one, "Ann"), (third, "Ann"), (other, f"Ann {digits}")],
    ):
        names = display_names(tuple(Player(key, name, key, key, "") for key, name in seats))
        assert len(set(names)) == len(seats)


@nasty
def test_an_advert_is_text(text):
    charter = replace(Bench().first.charter, name=text)
    txt = {b"name": text.encode(), b"p0": text.encode(), b"key": b"00" * 32, b"c0": pack(charter)}
    listing = read_txt(txt | {b"v": b"2"}, ()).listing
    assert all(map(is_text, [listing.terms.name, *listing.players]))
    assert is_text(read_txt(txt | {b"v": b"3"}, ()).name)


def game_of(text):
    """A game with evidence in it, at which the table and both players are called `text`."""
    bench = Bench(names=(text, text))
    first = replace(bench.first, charter=replace(bench.first.charter, name=text))
    bench.game.log = log = Log(check_roster(opening(first, bench.identities)))
    log.hear(bench.entry(b"nonsense"))
    return log, write_record(log, log.outcome(), bench.identities[0], EPOCH)


@nasty
def test_a_saved_game_is_reported_as_text(text, tmp_path, capsys):
    log, record = game_of(text)
    path = games.save(Home.find(), log.id, record)
    assert cli.main(["verify", str(path)]) == 1
    printed = capsys.readouterr().out
    assert cli.main(["verify", str(games.save(Home(tmp_path), *plain()))]) == 1
    assert printed.count("\n") == capsys.readouterr().out.count("\n")
    assert cli.main(["stats"]) == 0
    assert is_text((printed + capsys.readouterr().out).replace("\n", ""))


def plain():
    log, record = game_of("Ann")
    return log.id, record


@nasty
def test_no_name_becomes_a_path(text, tmp_path):
    log, record = game_of(text)
    home = Home(tmp_path / "a" / "b" / "c" / "home")
    storage = Storage(home, Journal.of(home, log.roster.first.charter.id))
    storage.write(Output(records=[(log.id, record)], journal=[b"note"], rewrite=True))
    updates = list(replay(games.load(*games.saved_games(home))))
    storage.write(Output(updates=updates, cheats=log.cheats))
    storage.close()
    files = sorted(p.relative_to(home.path).as_posix() for p in tmp_path.rglob("*") if p.is_file())
    expected = r"acquaintances\.json games/[-0-9a-f]+\.durak journals/[0-9a-f]+\.journal"
    assert re.fullmatch(expected, " ".join(files))
