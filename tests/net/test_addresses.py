"""What is dialled, and what the doctor advises."""

import asyncio
from ipaddress import ip_address

import ifaddr
import pytest

from p2p_durak.net.adapters import Adapters
from p2p_durak.net.addresses import dialable, parse_address, spelled
from p2p_durak.net.dial_plan import share_of
from p2p_durak.net.doctor import FIREWALL, _reach
from p2p_durak.net.interfaces import ranked
from p2p_durak.net.txt_record import Advert, read_txt, write_txt
from p2p_durak.rules import Options
from p2p_durak.table.api.views import Listing, Terms
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Charter
from p2p_durak.words import Problem


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.5", "192.168.1.5:38725"),
        ("192.168.1.5:4000", "192.168.1.5:4000"),
        ("anna.local", "anna.local:38725"),
        ("anna:4000", "anna:4000"),
        ("fe80::1%3", "[fe80::1%3]:38725"),
        ("[fe80::1]:4000", "[fe80::1]:4000"),
        ("Kitchen", None),
        ("Кухня.2", None),
        ("table: 5", None),
        ("anna:99999", None),
    ],
)
def test_an_address_is_told_from_a_tables_name(typed, address):
    parsed = parse_address(typed)
    assert (parsed and spelled(parsed)) == address


OFFERED = [
    Address(host, 1)
    for host in ("192.168.1.5", "127.0.0.1", "fe80::5", "224.0.0.251", "0.0.0.0", "example.org")
]


def test_only_plain_unicast_addresses_are_dialled_and_link_local_on_each_link():
    hosts = [address.host for address in dialable(OFFERED, [2, 3], None)]
    assert hosts == ["192.168.1.5", "127.0.0.1", "fe80::5%2", "fe80::5%3"]


def test_pinned_to_loopback_nothing_else_is_dialled():
    assert Adapters("127.0.0.1").dialable(OFFERED) == [Address("127.0.0.1", 1)]


@pytest.mark.parametrize("count", [3, 16, 17, 72])
def test_however_many_addresses_are_stale_each_has_its_turn(count):
    addresses = [Address("192.0.2.1", port) for port in range(1, count + 1)]
    shares = [share_of(addresses, attempt) for attempt in range(1, 9)]
    assert {address for share in shares for address in share} == set(addresses)
    assert all(len(share) <= 16 and share[0] == addresses[0] for share in shares)


def adapter(name, *addresses):
    pairs = (address.split("/") for address in addresses)
    ips = [ifaddr.IP((ip, 0, 1) if ":" in ip else ip, int(prefix), name) for ip, prefix in pairs]
    return ifaddr.Adapter(name, name, ips, 1)


OTHERS = [
    adapter("lo0", "127.0.0.1/8", "::1/128", "fe80::1/64"),
    adapter("awdl0", "fe80::2/64"),
    adapter("utun3", "100.64.0.5/32", "fe80::3/64"),
    adapter("bridge100", "192.168.64.1/24"),
    adapter("podman0", "10.88.0.1/16"),
    adapter("WireGuard Tunnel", "10.2.0.2/32"),
    adapter("Ethernet", "169.254.7.7/16"),
]


@pytest.mark.parametrize("routed", [None, "172.20.10.3", "10.2.0.2"])
def test_the_wi_fi_is_told_from_the_rest_whatever_they_are_called(routed):
    wi_fi = adapter("vpn-tun-docker", "fe80::9/64", "172.20.10.3/28")
    found = ranked([*OTHERS, wi_fi], routed and ip_address(routed))
    assert str(found[0].ip) == "172.20.10.3"
    assert {local.adapter for local in found if local.is_joined} == {wi_fi.name}
    assert next(local for local in found if local.ip.is_link_local).adapter == wi_fi.name


def test_a_mac_s_loopback_is_no_network(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: OTHERS[:1])
    monkeypatch.setattr("p2p_durak.net.adapters._default_source", lambda: None)
    assert [str(local.ip) for local in Adapters().locals()] == ["127.0.0.1"]


@pytest.mark.parametrize("prefix", [255, 0])
def test_an_address_with_a_senseless_prefix_stands_alone(prefix):
    found = ranked([adapter("odd", f"128.30.2.9/{prefix}", f"fd00::5/{prefix}")], None)
    assert [str(local.network) for local in found] == ["128.30.2.9/32", "fd00::5/128"]


@pytest.mark.parametrize("error", [OSError(13, "Permission denied"), ValueError("netmask")])
def test_when_adapters_cannot_be_listed_the_last_list_serves(monkeypatch, error):
    def refuse():
        raise error

    monkeypatch.setattr("p2p_durak.net.adapters._default_source", lambda: None)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter("lo", "127.0.0.1/8")])
    adapters = Adapters()
    before = adapters.locals()
    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert adapters.locals() == before
    assert Adapters("127.0.0.1").source() == "127.0.0.1"


@pytest.mark.parametrize("interface", ["eth0", "0.0.0.0", ""])
def test_an_interface_must_be_one_of_our_addresses(interface):
    with pytest.raises(Problem, match="has no address"):
        Adapters(interface)


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("linux", "ufw"), ("darwin", "Local Network"), ("win32", "private network")],
)
def test_the_doctor_advises_for_each_system(platform, advice):
    terms = Terms("T", Options())
    nowhere = Advert(
        bytes(32), Charter.of(terms, bytes(32), bytes(32)), Listing(b"", terms, (), False), True
    )
    finding = asyncio.run(_reach(nowhere, Adapters("127.0.0.1"), FIREWALL[platform]))
    assert not finding.fine and advice in " ".join(map(str, finding.advice))


def test_an_advert_says_which_of_its_players_are_bots():
    charter = Charter.of(Terms("Ours", Options(), caps=3), bytes(32), bytes(32))
    listing = Listing(
        charter.series, charter.terms(), ("Ann", "Lisa", "Bob", "Volk"), False, (1, 3)
    )
    txt = write_txt(Advert(bytes(32), charter, listing, True))
    assert read_txt(txt, ()).listing == listing
    assert read_txt(txt | {b"bots": b"\xff3359"}, ()).listing.bots == (3,)
    del txt[b"p0"]
    assert read_txt(txt, ()).listing.bots == (0, 2)
