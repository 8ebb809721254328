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


SHOW_FRAMES = """
import json, p2p_durak.net.mesh as mesh
def shown(*frame, received=mesh.Received):
    print(json.dumps({"event": "frame", "bytes": repr(frame)}), flush=True)
    return received(*frame)
mesh.Received = shown
"""


def patched(party, name, patch, *arguments, host):
    main = "import sys; from p2p_durak.cli import main; sys.exit(main(sys.argv[1:]))"
    return run(party, name, ["-c", f"{patch}\n{main}"], *arguments, host=host)


def test_a_network_is_told_only_the_addresses_that_are_on_it(lan, party):
    one, two = lan.add_host(), lan.add_host()
    one.add_adapter("docker0", "172.17.0.1/16")
    one.add_adapter("tun0", "10.8.0.6/24")
    one.ip("address add fe80::8:6/64 dev tun0 nodad", "route add default via 10.8.0.1")
    ear = overhear(party, two)
    opener = party.start("Opener", "host", "--players", "3", prefix=one.prefix)
    assert len(opener.wait("listening")["addresses"]) == 5  # its own player sees them all
    ear.wait("multicast")
    ear.say("ask")
    ear.wait("four"), ear.wait("six")
    joiner = patched(party, "Two", SHOW_FRAMES, "join", host=two)
    joiner.wait("table", players=["Opener", "Two"])
    told = {host for event in ear.events for host in event.get("told", ())}
    frames = " ".join(event["bytes"] for event in joiner.all("frame"))
    hosts = ("10.77.0.1", "fe80::77:1", "172.17.0.1", "10.8.0.6", "fe80::8:6")
    in_adverts, in_presences = ([h for h in hosts if h in said] for said in (told, frames))
    assert in_adverts == in_presences == ["10.77.0.1", "fe80::77:1"]


NO_ADAPTERS = """
import ifaddr
def refuse():
    raise OSError(13, "Permission denied")
ifaddr.get_adapters = refuse
"""


def test_laptops_that_cannot_list_their_adapters_still_meet(lan, party):
    one, two = lan.add_host(), lan.add_host()
    one.ip("route add default via 10.77.0.254")
    opener = patched(party, "Opener", NO_ADAPTERS, "host", "--players", "3", host=one)
    assert opener.wait("listening")["addresses"] == ["10.77.0.1:38725"]
    joiner = patched(party, "Two", NO_ADAPTERS, "join", one.address, host=two)
    joiner.wait("table", players=["Opener", "Two"])


def test_the_doctor_names_these_faults(lan, party):
    deaf, tentative, blind = lan.add_host(), lan.add_host(ipv4=False), lan.add_host()
    deaf.drop_multicast()
    lan.unplug(tentative)
    command = ("doctor", "--wait", "0.3")
    doctors = {
        "hears no multicast": party.start("Deaf", *command, prefix=deaf.prefix),
        "fe80::77:2 (eth0) can't be used": party.start("New", *command, prefix=tentative.prefix),
        "Permission denied": patched(party, "Blind", NO_ADAPTERS, *command, host=blind),
    }
    for fault, doctor in doctors.items():
        assert doctor.finish() == 1
        problems = [f["message"] for f in doctor.all("finding") if not f["fine"]]
        assert len(problems) == 1 and fault in problems[0]
