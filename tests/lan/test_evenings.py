"""Absences past the grace time, with real processes."""

import shutil
import signal
from pathlib import Path

from scripts.real_games import pause_after, play_on

GRACE = ("--grace", "4", "--set", "deck=24")
LID = ["env", f"PYTHONPATH={Path(__file__).parent / 'lid'}"]


def seat_of(player):
    return player.wait("start")["seat"]


def abandon(*players, why="waiting"):
    """They stop waiting as soon as they may. Returns the `end` that each is told."""
    for player in players:
        player.wait(why, may_abandon=True)
        player.say("abandon")
    return [player.wait("end") for player in players]


def all_play_one_game(players):
    """They play on until there is a game in which every one of them has a seat."""
    play_on(players)
    count = len(players)

    def games(player):
        starts = player.all("start")[1:]
        return [start["game"] for start in starts if len(start["players"]) == count]

    for player in players:
        player.until(lambda p=player: games(p), 120)
    assert len({games(player)[0] for player in players}) == 1
    assert not any(player.all("cheat") or player.all("error") for player in players)


def test_one_who_was_killed_is_told_and_has_a_seat_in_the_next_game(party, table):
    players = table(3, *GRACE, playing=False, games=99)
    killed = pause_after(players, 2)
    stayers = [player for player in players if player is not killed]
    killed.kill()
    assert [end["walked_out"] for end in abandon(*stayers)] == [[seat_of(killed)]] * 2
    stayers[0].wait("start", 2)
    back = party.start(killed.home.name, "resume", prefix=killed.prefix, playing=False)
    end = back.wait("end")
    assert end["walked_out"] == [seat_of(killed)]
    assert end["time"] - back.wait("listening")["time"] < 5
    all_play_one_game([*stayers, back])


def test_a_closed_lid_at_a_table_of_two(lan, table):
    hosts = [lan.add_host(), lan.add_host()]
    for host in hosts:
        host.prefix = [*host.prefix, *LID]
    players = table(hosts, *GRACE, playing=False, games=99)
    sleeper = pause_after(players, 2)
    (stayer,) = (player for player in players if player is not sleeper)
    sleeper.process.send_signal(signal.SIGSTOP)
    abandon(stayer)
    sleeper.process.send_signal(signal.SIGCONT)
    assert sleeper.wait("end")["walked_out"] == [seat_of(sleeper)]
    all_play_one_game(players)
    assert [player.wait("start", 2)["tally"][seat_of(sleeper)] for player in players] == [1, 1]


def test_two_who_dropped_out_rejoin_the_one_who_played_on_with_a_newcomer(lan, party):
    hosts = [lan.add_host() for _ in range(4)]
    players = [party.start("P1", "host", *GRACE, prefix=hosts[0].prefix, playing=False)]
    players[0].wait("table")
    players += [
        party.start(f"P{h.number}", "join", prefix=h.prefix, playing=False) for h in hosts[1:3]
    ]
    players[0].until(lambda: len(players[0].all("table")[-1]["players"]) == 3)
    players[0].say("start")
    due = pause_after(players, 2)
    stayer = next(player for player in players[::-1] if player is not due)
    dropped = [player for player in players if player is not stayer]
    for player in dropped:
        player.kill()
    abandon(stayer)
    newcomer = party.start("P4", "join", "--wait", prefix=hosts[3].prefix, playing=False)
    newcomer.wait("start")
    back = [party.start(p.home.name, "resume", prefix=p.prefix, playing=False) for p in dropped]
    for player in back:
        player.wait("end")
    all_play_one_game([stayer, newcomer, *back])


def test_two_halves_come_together_when_the_network_heals(lan, table):
    players = table(4, *GRACE, playing=False, games=99)
    pause_after(players, 2)
    lan.split(lan.hosts[:2], lan.hosts[2:])
    play_on(players)
    for player in players:
        player.wait("waiting", may_abandon=True)
        player.playing = False
    abandon(*players)
    assert [len(player.wait("start", 2)["players"]) for player in players] == [2] * 4
    lan.filter()
    all_play_one_game(players)


def test_a_player_who_never_moves_is_nudged_and_voted_out(table):
    players = table(3, *GRACE, playing=False, games=99)
    idle = pause_after(players, 2)
    others = [player for player in players if player is not idle]
    assert others[0].wait("idle")["seat"] == seat_of(idle)
    others[0].say("nudge")
    idle.wait("nudge")
    abandon(*others, why="idle")
    assert [player.wait("end")["walked_out"] for player in players] == [[seat_of(idle)]] * 3
    assert not any(player.all("waiting") for player in players)


def test_host_typed_again_goes_back_to_the_friends_who_wait(party, table):
    opener, friend = players = table(2, playing=False)
    pause_after(players, 2)
    opener.kill()
    again = party.start("P1", "host", "--table", "кухня", prefix=opener.prefix)
    assert "back at it" in again.wait("note")["message"]
    assert again.wait("start")["game"] == friend.wait("start")["game"]
    for player in (again, friend):
        player.kill()
    alone = party.start("P1", "host", "--table", "кухня", prefix=opener.prefix)
    assert "resume" in alone.wait("note")["message"]
    assert alone.wait("table")["players"] == ["P1"]


def test_one_identity_on_two_laptops(lan, party, table):
    players = table(2, playing=False)
    pause_after(players, 2)
    (party.folder / "Copy").mkdir()
    shutil.copy(players[1].home / "identity.pem", party.folder / "Copy")
    copy = party.start("Copy", "join", "--wait", prefix=lan.add_host().prefix)
    assert copy.finish() == 1 and "another laptop" in copy.wait("error")["message"]
    assert "identity.pem" in players[1].wait("note")["message"]
    play_on(players)
    assert players[0].wait("end")["reason"] in ("cards", "draw")
