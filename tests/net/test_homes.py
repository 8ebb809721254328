"""Real processes that come back to a table: restarted, joining again, copied or restored."""

import shutil
from pathlib import Path

from p2p_durak.cli import main
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.journal import read_notes
from scripts.real_games import pause_after, play_on, played_out, same_end


def paused(local, opened, moves):
    """The player who is due after that many moves, and the other."""
    opener, port = opened(playing=False)
    guest = local("Two", "join", f"127.0.0.1:{port}", playing=False)
    due = pause_after([opener, guest], moves)
    return due, guest if due is opener else opener


def heard(home):
    (journal,) = Journal.all(Home(home))
    return read_notes(journal.read()).heard


def test_resume_retells_the_moves_without_waiting_for_an_opponent_who_is_there(local, opened):
    due, other = paused(local, opened, 6)
    due.kill()
    back = local(due.home.name, "resume")
    other.play_on()
    played_out([back, other])
    assert [e["move"] for e in back.all("move")] == [e["move"] for e in other.all("move")]
    assert back.all("waiting") == []


def test_losses_are_not_shed_by_leaving_and_joining_again(local, table_name):
    terms = ("--table", table_name, "--players", "2", "--set", "deck=24", "--port", "0")
    opener = local("Opener", "host", *terms)
    address = f"127.0.0.1:{opener.wait('listening')['port']}"
    bob = local("Bob", "join", address, "--games", "2", playing=False)
    for game in (1, 2):
        bob.wait("deal", game)
        bob.say("resign")
        assert same_end([opener, bob], game)["durak"] == [bob.wait("start", game)["seat"]]
    assert bob.finish() == 0 and not Journal.all(Home(bob.home))
    start = local("Bob", "join", address, playing=False).wait("start")
    assert start["tally"] == opener.wait("start", game=start["game"])["tally"]
    assert dict(zip(start["players"], start["tally"], strict=True)) == {"Opener": 0, "Bob": 2}


def test_a_copy_of_a_home_signs_nothing_while_its_owner_plays(local, opened, tmp_path):
    due, other = paused(local, opened, 4)
    shutil.copytree(due.home, tmp_path / "Copy", ignore=shutil.ignore_patterns("lock"))
    before = heard(tmp_path / "Copy")
    copy = local("Copy", "resume", "--auto", "easy")
    assert copy.finish() == 1 and "same identity.pem" in copy.all("error")[-1]["message"]
    assert heard(copy.home) == before
    assert len(due.all("turn")) == len(other.all("turn")) == 5
    play_on([due, other])
    played_out([due, other])


def test_a_journal_from_a_backup_does_not_shrink_the_saved_game(local, opened, tmp_path):
    due, other = paused(local, opened, 4)
    shutil.copytree(due.home / "journals", tmp_path / "backup")
    play_on([due, other])
    played_out([due, other])
    end = due.wait("end")
    record, size = Path(end["record"]), Path(end["record"]).stat().st_size
    shutil.copytree(tmp_path / "backup", due.home / "journals", dirs_exist_ok=True)
    back = local(due.home.name, "resume")
    assert back.wait("end")["head"] == end["head"] and back.finish() == 0
    assert list(record.parent.glob("*.durak")) == [record] and record.stat().st_size == size
    assert main(["verify", str(record)]) == 0
