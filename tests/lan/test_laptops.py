"""The adapters and socket rules of real laptops."""

from pathlib import Path

import pytest

from scripts.real_games import pause_after, play_on, played_out

ONE_GAME = ("--players", "2", "--games", "1", "--set", "deck=24")
MACOS = ["env", f"PYTHONPATH={Path(__file__).parent / 'macos'}"]


def test_laptops_with_many_link_local_addresses_move_to_another_network(lan, table):
    hosts = [lan.add_host(), lan.add_host()]
    for host in hosts:
        host.add_mac_adapters()
    players = table(hosts, "--set", "deck=24", playing=False)
    pause_after(players, 4)
    for host in hosts:
        host.change_network()
    play_on(players)
    played_out(players)


def test_a_chosen_interface_is_followed_to_its_new_address(lan, party):
    one, two = lan.add_host(), lan.add_host()
    players = [
        party.start(name, *command, "--interface", host.address, prefix=host.prefix, playing=False)
        for name, command, host in (("One", ["host", *ONE_GAME], one), ("Two", ["join"], two))
    ]
    pause_after(players, 4)
    one.change_network()
    two.change_network()
    play_on(players)
    played_out(players)


@pytest.mark.parametrize("mac", [0, 1], ids=["opener", "joiner"])
def test_a_mac_and_a_laptop_without_ipv6_find_each_other(lan, party, mac):
    hosts = [lan.add_host(), lan.add_host()]
    other = hosts[1 - mac]
    other.ip(f"address del fe80::77:{other.number}/64 dev eth0")
    prefixes = [[*host.prefix, *MACOS * (host is not other)] for host in hosts]
    party.start("One", "host", *ONE_GAME, prefix=prefixes[0]).wait("table")
    party.start("Two", "join", prefix=prefixes[1]).wait("start")


@pytest.mark.parametrize("gateway", [False, True])
def test_the_address_on_the_screen_is_the_wi_fi_s(lan, party, gateway):
    host = lan.add_host()
    host.move_to("192.168.1.57")
    host.add_adapter("podman0", "10.88.0.1/16")
    host.add_adapter("utun3", "10.2.0.2/32")
    if gateway:
        host.add_adapter("office", "10.8.0.6/24")
        host.ip("route add default via 192.168.1.1")
    opener = party.start("Opener", "host", prefix=host.prefix)
    assert opener.wait("listening")["addresses"][0] == "192.168.1.57:38725"


def test_an_unplugged_adapter_is_no_problem_to_the_doctor(lan, party):
    one, two = lan.add_host(), lan.add_host()
    two.add_adapter("enp3s0", "192.168.7.20/24")
    two.ip("link set enp3s0 down")
    party.start("Opener", "host", prefix=one.prefix).wait("table")
    doctor = party.start("Doctor", "doctor", prefix=two.prefix)
    assert doctor.finish() == 0
    assert any("answers at" in finding["message"] for finding in doctor.all("finding"))


def test_the_doctor_minds_when_no_adapter_can_send(lan, party):
    host = lan.add_host()
    host.ip("link set eth0 down")
    doctor = party.start("Doctor", "doctor", "--wait", "0.1", prefix=host.prefix)
    assert doctor.finish() == 1
    assert any("Multicast" in f["message"] and not f["fine"] for f in doctor.all("finding"))
