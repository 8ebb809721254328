"""Whom a peer will dial. Nothing here opens a socket: only the choice of addresses is looked at."""

from dataclasses import replace
from ipaddress import ip_address
from types import SimpleNamespace

import ifaddr
import pytest
from zeroconf import DNSCache, RecordUpdate, ServiceInfo, current_time_millis

from p2p_durak.net import mdns
from p2p_durak.net.adapters import Adapters
from p2p_durak.net.interfaces import Local, ranked
from p2p_durak.net.txt_record import SERVICE, Advert, write_txt
from p2p_durak.rules import Options
from p2p_durak.table.api.views import Listing, Terms
from p2p_durak.table.peer.io import LinkUp, Listening
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Charter
from scripts.sim.world import Node, World

# A campus that hands out public addresses.
CAMPUS = [
    ifaddr.IP("128.30.2.7", 24, "wifi"),
    ifaddr.IP(("2603:400a:0:1::7", 0, 0), 64, "wifi"),
    ifaddr.IP(("fe80::7", 0, 2), 64, "wifi"),
]
FAR = [
    "128.30.3.9",
    "172.32.0.9",
    "::ffff:128.30.3.9",
    "2603:400a:0:2::9",
    # These lead to the internet through gateways, though Python may call them private.
    "64:ff9b::801e:309",
    "2002:801e:309::1",
    "2001:0:801e:309::1",
]
LOOPBACKS = ["127.0.0.1", "127.8.9.10", "::1", "::ffff:127.0.0.1"]
TERMS = Terms("Kitchen", Options(), players=2)


@pytest.fixture
def on_campus(monkeypatch):
    ours = ranked([ifaddr.Adapter("wifi", "wifi", CAMPUS, 2)], None)
    monkeypatch.setattr(Adapters, "locals", lambda _: ours)
    return Adapters()


@pytest.mark.parametrize(
    "host",
    [
        *("10.1.2.3", "172.31.0.9", "192.168.1.5", "100.64.0.5", "fd00::5"),
        *("169.254.7.7", "fe80::5%2"),
        *("128.30.2.9", "::ffff:128.30.2.9", "2603:400a:0:1::9"),
    ],
)
def test_private_and_link_local_addresses_and_our_own_networks_are_dialled(on_campus, host):
    assert on_campus.dialable([Address(host, 1)]) == [Address(host, 1)]


@pytest.mark.parametrize("host", FAR)
def test_no_other_address_is(on_campus, host):
    assert on_campus.dialable([Address(host, 1)]) == []


@pytest.mark.parametrize("host", FAR)
def test_unless_the_player_typed_it_and_then_on_any_port(on_campus, host):
    offered = [Address(far, 2) for far in FAR]
    assert on_campus.dialable(offered, [Address(host, 1)]) == [Address(host, 2)]


def sighted(hosts, interface):
    """The addresses kept of an advert that names `hosts`, by mDNS that runs on `interface`."""
    charter, name = Charter.of(TERMS, bytes(32), bytes(32)), f"other.{SERVICE}"
    advert = Advert(bytes(32), charter, Listing(charter.series, TERMS, (), False), True)
    info = ServiceInfo(
        SERVICE, name, 1, properties=write_txt(advert), server="x.local.", parsed_addresses=hosts
    )
    records = [info.dns_service(), info.dns_text(), *info.dns_addresses()]
    zc = SimpleNamespace(cache=DNSCache())
    zc.cache.async_add_records(records)
    browser = mdns.Mdns()
    browser._locals = [Local(ip_address(interface), 1, "")]
    browser.async_update_records(zc, current_time_millis(), [RecordUpdate(r) for r in records])
    browser.async_update_records_complete()
    return [address.host for address in browser.adverts[0].addresses]


@pytest.mark.parametrize("host", LOOPBACKS)
def test_an_advert_from_the_network_cannot_name_loopback(host):
    assert sighted([host, "10.0.0.2"], "10.0.0.1") == ["10.0.0.2"]


def test_an_advert_on_loopback_can():
    assert sighted(["127.0.0.1"], "127.0.0.1") == ["127.0.0.1"]


def to_dial(origin, hosts):
    """Where Ann would dial Bob, who called from `origin` and named `hosts`; and after a restart."""

    class Placed(Node):
        def do(self, given):
            super().do(replace(given, origin=origin) if isinstance(given, LinkUp) else given)

    world = World()
    ann = world.open("Ann", TERMS, kind=Placed)
    bob = world.join("Bob")
    ann.auto = bob.auto = False
    bob.do(Listening(tuple(Address(host, 1) for host in hosts), True))
    world.run_until(lambda: ann.updates and ann.view.game)
    bob.crash()
    world.run_until(lambda: bob.key in ann.last.wanted)
    wanted = ann.last.wanted[bob.key]
    ann.crash()
    ann.resume()
    assert ann.last.wanted[bob.key] == wanted
    return [address.host for address in wanted]


@pytest.mark.parametrize("host", LOOPBACKS)
def test_a_presence_from_the_network_cannot_name_loopback(host):
    assert to_dial("10.0.0.2", [host, "10.0.0.2"]) == ["10.0.0.2"]


@pytest.mark.parametrize("origin", ["127.0.0.1", "::1"])
def test_a_presence_over_loopback_can(origin):
    assert to_dial(origin, ["127.0.0.1"]) == ["127.0.0.1"]


def test_a_presence_cannot_name_loopback_through_a_relay_on_this_machine():
    class Placed(Node):
        def do(self, given):
            if isinstance(given, LinkUp):
                is_far = "Far" in (self.name, given.origin)
                given = replace(given, origin="10.0.0.9" if is_far else "127.0.0.1")
            super().do(given)

    world = World()
    world.open("Ann", replace(TERMS, players=3), kind=Placed)
    bob, far = (world.join(name, kind=Placed) for name in ("Bob", "Far"))
    world.cut.add(frozenset((bob, far)))
    far.do(Listening((Address("127.0.0.1", 631), Address("10.0.0.9", 1)), True))
    world.run_until(lambda: bob.last and bob.last.wanted.get(far.key), 5)
    assert bob.last.wanted[far.key] == (Address("10.0.0.9", 1),)
