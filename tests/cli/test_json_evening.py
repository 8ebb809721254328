"""What `--json` says of a private table and of a player who never moves."""

import json

from p2p_durak.cli import main

LOOPBACK = ("--interface", "127.0.0.1")


def test_a_guest_is_let_in_and_an_idle_player_is_nudged_and_walks_out(party, capsys):
    terms = ("--private", "--players", "2", "--grace", "3", "--set", "deck=24", "--port", "0")
    host = party.start("Anna", "host", *terms, *LOOPBACK, playing=False)
    address = f"127.0.0.1:{host.wait('listening')['port']}"
    guest = party.start("Boris", "join", address, *LOOPBACK, playing=False)
    knock = host.wait("knock", name="Boris", wants_seat=True)
    guest.until(lambda: any("private" in note["message"] for note in guest.all("note")))
    host.say(f"admit {knock['fingerprint']}")

    seat = host.wait("turn")["seat"]
    idler, other = (host, guest) if host.wait("start")["seat"] == seat else (guest, host)
    other.wait("idle", seat=seat, may_abandon=True)
    other.say("nudge")
    idler.wait("nudge", seat=seat, by=1 - seat)
    other.say("abandon")
    for end in (other.wait("end"), idler.wait("end")):
        assert (end["reason"], end["durak"], end["walked_out"]) == ("abandoned", [], [seat])
    assert not other.all("waiting")
    start, name = other.wait("start", 2), host.wait("start")["players"][seat]
    assert start["score"] == [0, 0]
    assert start["tally"] == [int(player == name) for player in start["players"]]

    record = other.wait("end")["record"]
    assert main(["verify", record, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["walked_out"] == [seat]
    assert main(["verify", record]) == 0
    assert f"by the saver's record alone: {name}." in capsys.readouterr().out
