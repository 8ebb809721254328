"""What real Wi-Fi and real people do to a game."""

import time

import pytest

from scripts.real_games import pause_after, play_on, played_out


@pytest.mark.parametrize("victim", [0, 1], ids=["opener", "joiner"])
def test_kill_and_resume(party, table, victim):
    players = table(3, playing=False)
    pause_after(players, 8)
    killed = players[victim]
    killed.kill()
    back = players[victim] = party.start(killed.home.name, "resume", prefix=killed.prefix)
    for kind, key in [("start", "seat"), ("start", "game"), ("deal", "hand")]:
        assert back.wait(kind)[key] == killed.wait(kind)[key]
    play_on(players)
    played_out(players)


def test_kill_during_the_shuffle(party, table):
    players = table(3)
    players[1].wait("start")
    players[1].kill()
    players[1] = party.start("P2", "resume", prefix=players[1].prefix)
    played_out(players)


def test_a_partition_of_twenty_seconds(lan, table):
    players = table(3, playing=False)
    due = pause_after(players, 4)
    lan.isolate(lan.hosts[players.index(due)])
    play_on(players)
    time.sleep(20)  # the length of the fault, not a wait for anything
    for player in players:
        assert player.wait("waiting")["why"] == "unreachable"
    lan.filter()
    played_out(players)
    # A reconnect repeats no turn.
    assert all(
        len(p.all("turn")) == sum(m["move"] != "swap" for m in p.all("move")) for p in players
    )


def test_a_fifth_of_all_packets_lost(lan, table):
    players = table(3, "--set", "deck=24", playing=False)
    players[0].wait("start")
    lan.lose(20)
    play_on(players)
    played_out(players)


def test_a_changed_address(lan, table):
    players = table(2, playing=False)
    pause_after(players, 4)
    for host in lan.hosts:
        host.ip(f"address del fe80::77:{host.number}/64 dev eth0")
    lan.hosts[0].move_to("10.77.0.200")
    play_on(players)
    played_out(players)


def test_everyone_moves_to_another_network(lan, table):
    players = table(2, playing=False)
    pause_after(players, 4)
    for host in lan.hosts:
        host.ip(f"address del fe80::77:{host.number}/64 dev eth0")
        host.move_to(f"10.77.1.{host.number}")
    play_on(players)
    played_out(players)


def test_two_hosts_that_cannot_reach_each_other(lan, party):
    opener, relay, far = (lan.add_host() for _ in range(3))
    lan.separate(opener, far)
    party.start("Opener", "host", "--players", "3", "--games", "1", prefix=opener.prefix)
    party.start("Relay", "join", prefix=relay.prefix).wait("table", players=["Opener", "Relay"])
    party.start("Far", "join", prefix=far.prefix, playing=False).wait("start")
    party.players[2].say("say can you hear me?")
    assert party.players[0].wait("chat")["text"] == "can you hear me?"
    play_on(party.players)
    played_out(party.players)


@pytest.mark.parametrize("walled", [0, 1], ids=["opener", "joiner"])
def test_a_laptop_that_accepts_no_connection(lan, table, walled):
    hosts = [lan.add_host(), lan.add_host()]
    hosts[walled].refuse_incoming()
    played_out(table(hosts))
