"""Finding a table on networks that make it hard."""

import shutil
import subprocess
import sys

from scripts.lan import Namespace
from scripts.real_games import pause_after, played_out

ONE_GAME = ("--players", "2", "--games", "1", "--set", "deck=24")
HOLD_5353 = """
import socket, sys
held = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
held.bind(("", 5353))
print(flush=True)
sys.stdin.read()
"""
AVAHI = """
mount -t tmpfs none /run && mkdir /run/dbus
dbus-daemon --system --fork --nopidfile
avahi-daemon --daemonize --no-drop-root --no-chroot --no-rlimits
timeout 60 avahi-browse --resolve --parsable _p2p-durak._tcp | grep --line-buffered '^=.*IPv4'
"""


def findings(party, host):
    doctor = party.start("Doctor", "doctor", prefix=host.prefix)
    return doctor.finish(), " ".join(f["message"] for f in doctor.all("finding") if not f["fine"])


def test_with_multicast_blocked_the_address_on_the_screen_works(lan, party):
    one, two, three = (lan.add_host() for _ in range(3))
    lan.block_multicast()
    opener = party.start("Opener", "host", "--players", "3", "--games", "1", prefix=one.prefix)
    assert opener.wait("listening")["addresses"][0] == "10.77.0.1:38725"
    browser = party.start("Browser", "tables", prefix=two.prefix)
    assert (browser.finish(), browser.events) == (0, [])
    by_port = party.start("Two", "join", "10.77.0.1:38725", prefix=two.prefix)
    played_out([opener, by_port, party.start("Three", "join", "10.77.0.1", prefix=three.prefix)])


def test_with_the_mdns_port_taken(lan, party):
    one, two = lan.add_host(), lan.add_host()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*one.prefix, sys.executable, "-c", HOLD_5353], **pipes) as holder:
        holder.stdout.readline()
        code, problems = findings(party, one)
        assert code == 1 and "can't be announced" in problems
        opener = party.start("Opener", "host", *ONE_GAME, prefix=one.prefix)
        assert "Joining by address still works" in opener.wait("note")["message"]
        played_out([opener, party.start("Two", "join", one.address, prefix=two.prefix)])


def test_ipv6_link_local_alone(lan, table):
    played_out(table([lan.add_host(ipv4=False), lan.add_host(ipv4=False)], "--set", "deck=24"))


def test_a_container_address_that_leads_to_someone_else(lan, party):
    """Both laptops have the same bridge address, and on the joiner's it is another table."""
    one, two = lan.add_host(), lan.add_host()
    for host in (one, two):
        host.ip("link add lan0 type bridge", "address add 10.1.0.1/24 dev lan0", "link set lan0 up")
    decoy = party.start("Decoy", "host", "--table", "Decoy", prefix=two.prefix)
    opener = party.start("Opener", "host", "--table", "Real", *ONE_GAME, prefix=one.prefix)
    assert opener.wait("listening")["addresses"][0] == "10.1.0.1:38725"
    assert decoy.wait("listening")["port"] == 38725
    joiner = party.start("Two", "join", "Real", prefix=two.prefix)
    played_out([opener, joiner])
    assert joiner.wait("listening")["port"] != 38725
    assert [event["players"] for event in decoy.all("table")] == [["Decoy"]]


def test_two_tables_of_one_name(lan, party):
    hosts = [lan.add_host() for _ in range(3)]
    for name, host in zip(("Ann", "Bob"), hosts, strict=False):
        party.start(name, "host", "--table", "Twin", prefix=host.prefix).wait("table")
    joiner = party.start("Cy", "join", "Twin", prefix=hosts[2].prefix)
    assert joiner.finish() == 1
    assert "Twin (Ann) 10.77.0.1:38725" in joiner.stderr
    assert "Twin (Bob) 10.77.0.2:38725" in joiner.stderr


def test_no_network_at_all(lan, party):
    alone = Namespace()
    try:
        alone.ip("link set lo down", "address flush dev lo")
        assert "on no network" in findings(party, alone)[1]
        played_out(
            [party.start("Solo", "solo", "--games", "1", "--level", "easy", prefix=alone.prefix)]
        )
        opener = party.start("Opener", "host", prefix=alone.prefix)
        assert "can't be announced" in opener.wait("note")["message"]
        joiner = party.start("Joiner", "join", prefix=alone.prefix)
        assert joiner.finish() == 1 and "No such table" in joiner.stderr
    finally:
        alone.close()


def test_doctor_tells_a_firewall_from_a_sound_network(lan, party):
    one, two = lan.add_host(), lan.add_host()
    party.start("Opener", "host", "--table", "Walled", prefix=one.prefix).wait("table")
    assert findings(party, two) == (0, "")
    one.refuse_incoming()
    code, problems = findings(party, two)
    assert code == 1 and "'Walled' does not answer at 10.77.0.1:38725" in problems


def test_avahi_resolves_our_table(lan, party, lacking):
    if not all(map(shutil.which, ["avahi-daemon", "avahi-browse", "dbus-daemon"])):
        lacking("needs avahi-daemon, avahi-utils and dbus")
    one, two = lan.add_host(), lan.add_host()
    party.start("Opener", "host", "--table", "v1.2 table", prefix=one.prefix).wait("table")
    # Its own /run, and its own process namespace, which takes the daemons with it.
    private = ["unshare", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc"]
    with subprocess.Popen(
        [*two.prefix, *private, "sh", "-c", AVAHI], stdout=subprocess.PIPE
    ) as avahi:
        line = avahi.stdout.readline().decode(errors="replace")
        avahi.kill()
    assert ";38725;" in line and '"name=v1.2 table"' in line


def test_on_loopback_nothing_is_heard_from_the_network(lan, party):
    """Or another machine could name a loopback address, and have it dialled."""
    one, two = lan.add_host(), lan.add_host()
    loopback = ("--interface", "127.0.0.1")
    party.start("Near", "host", *loopback, prefix=two.prefix).wait("table")
    pinned = party.start("Pinned", "tables", "--wait", "60", *loopback, prefix=two.prefix)
    pinned.wait("table", name="Near")
    # Once any program listens to the network, Linux hands its multicast to all on that port.
    other = party.start("Other", "tables", "--wait", "60", prefix=two.prefix)
    party.start("Far", "host", prefix=one.prefix).wait("table")
    other.wait("table", name="Far")
    party.start("Last", "host", *loopback, prefix=two.prefix)
    pinned.wait("table", name="Last")
    assert [table["name"] for table in pinned.all("table")] == ["Near", "Last"]


def test_a_far_address_is_dialled_only_by_one_who_typed_it_and_again_after_resume(lan, party):
    """The two laptops have public addresses in different networks, all inside the test LAN."""
    one, two = lan.add_host(), lan.add_host()
    for host, address in ((one, "128.30.1.1"), (two, "128.30.2.2")):
        host.ip(f"address del fe80::77:{host.number}/64 dev eth0")
        host.move_to(address)
        host.ip("route add default dev eth0")
    opener = party.start("Opener", "host", *ONE_GAME, prefix=one.prefix, playing=False)
    opener.wait("table")
    assert "'Opener' does not answer at 128.30.1.1" in findings(party, two)[1]
    guest = party.start("Two", "join", one.address, prefix=two.prefix, playing=False)
    pause_after([opener, guest], 2)
    guest.kill()
    opener.play_on()
    played_out([opener, party.start("Two", "resume", prefix=two.prefix)])
