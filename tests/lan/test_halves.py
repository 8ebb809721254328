"""Firewalls and adapters that work by halves."""

import sys
from pathlib import Path


def run(party, name, command, *arguments, host):
    party.command = [sys.executable, *command]
    player = party.start(name, *arguments, prefix=host.prefix)
    party.command = ()
    return player


def overhear(party, host):
    ear = run(party, "Ear", [str(Path(__file__).parent / "overhear.py")], "tables", host=host)
    ear.wait("ready")
    return ear


def test_an_opener_who_hears_no_multicast_is_found_later(lan, party):
    one, two = lan.add_host(), lan.add_host()
    one.drop_multicast()
    ear = overhear(party, two)
    party.start("Opener", "host", prefix=one.prefix)
    ear.wait("multicast", count=2)  # those that any new advert gets
    party.start("Seeker", "tables", "--wait", "12", prefix=two.prefix).wait("table")


def test_a_seeker_who_hears_no_multicast_finds_a_later_table(lan, party):
    one, two = lan.add_host(), lan.add_host()
    two.drop_multicast()
    party.start("Early", "host", prefix=one.prefix).wait("table")
    seeker = party.start("Seeker", "tables", "--wait", "20", prefix=two.prefix)
    seeker.wait("table", name="Early")
    party.start("Late", "host", prefix=one.prefix)
    seeker.wait("table", name="Late")


def test_a_table_appears_when_a_tentative_address_becomes_usable(lan, party):
    one, two = lan.add_host(ipv4=False), lan.add_host(ipv4=False)
    lan.unplug(one)
    party.start("Opener", "host", prefix=one.prefix).wait("table")
    lan.plug_in(one)
    party.start("Seeker", "tables", "--wait", "12", prefix=two.prefix).wait("table")


def test_a_table_appears_when_the_mdns_port_is_given_up(lan, party):
    one, two = lan.add_host(), lan.add_host()
    one.ip("address del fe80::77:1/64 dev eth0")
    hold = "import socket; s = socket.socket(type=socket.SOCK_DGRAM); s.bind(('', 5353)); "
    hold += """print('{"event": "held"}', flush=True); input()"""
    holder = run(party, "Holder", ["-c", hold], "tables", host=one)
    holder.wait("held")
    party.start("Opener", "host", prefix=one.prefix).wait("note")
    holder.kill()
    overhear(party, two).wait("multicast", timeout=12)
