"""`--log FILE`, from real processes."""

import re

from p2p_durak.cli import main
from p2p_durak.store.home import Home
from p2p_durak.store.identity import load_identity
from p2p_durak.table.api.views import fingerprint
from scripts.real_games import pause_after, play_on, played_out
from tests.hostile.guest import Guest, lobby


def test_it_tells_links_phases_and_the_lobby_but_no_card(local, opened, tmp_path):
    path = tmp_path / "журнал.log"
    opener, port = opened("--log", str(path), playing=False)
    two = local("Two", "join", f"127.0.0.1:{port}", playing=False)
    pause_after([opener, two], 3)
    two.kill()
    players = [opener, local("Two", "resume", playing=False)]
    play_on(players)
    played_out(players)
    text, key = path.read_text("utf-8"), fingerprint(load_identity(Home(two.home)).key)[:9]
    for line in (
        rf"listening at 127\.0\.0\.1:{port}",
        rf"link \d+ (from|to) {key} at 127\.0\.0\.1:\d+ made",
        rf"link \d+ (from|to) {key} at 127\.0\.0\.1:\d+ lost: \w",
        rf"list: .*{key}; signed as game [0-9a-f]{{8}} here",
        "phase: playing game 1",
        "phase: game 1 is over: (cards|draw)",
        "phase: closed",
    ):
        assert re.search(line, text), line
    assert not re.search(r"\b(\d+|[JQKA])[SHDC♠♥♦♣]\b|[0-9a-f]{16}", text)


def test_the_reason_for_a_garbled_frame_is_kept():
    ann = lobby()
    Guest(ann).announce(table=bytes(32))
    assert "dropped a link: it sent a garbled frame: a presence for another table" in ann.trace


def test_a_file_that_cannot_be_written_is_named(tmp_path, capsys):
    assert main(["solo", "--log", str(tmp_path / "missing" / "x.log")]) == 1
    assert "x.log" in capsys.readouterr().err
