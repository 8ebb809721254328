"""What is dialled, and what the doctor advises."""

import asyncio
from ipaddress import ip_address

import pytest

from p2p_durak.net.addresses import Local, check_interface, dialable, parse_address, spelled
from p2p_durak.net.doctor import FIREWALL, _reach
from p2p_durak.net.txt_record import Advert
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
    ours = [Local(ip_address("fe80::1"), 2, "wlan0"), Local(ip_address("fe80::2"), 3, "eth0")]
    hosts = [address.host for address in dialable(OFFERED, ours, pinned=False)]
    assert hosts == ["192.168.1.5", "127.0.0.1", "fe80::5%2", "fe80::5%3"]


def test_pinned_to_loopback_nothing_else_is_dialled():
    ours = [Local(ip_address("127.0.0.1"), 1, "lo")]
    assert dialable(OFFERED, ours, pinned=True) == [Address("127.0.0.1", 1)]


@pytest.mark.parametrize("interface", ["eth0", "0.0.0.0", ""])
def test_an_interface_must_be_one_of_our_addresses(interface):
    with pytest.raises(Problem, match="has no address"):
        check_interface(interface)


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("linux", "ufw"), ("darwin", "Local Network"), ("win32", "private network")],
)
def test_the_doctor_advises_for_each_system(platform, advice):
    terms = Terms("T", Options())
    nowhere = Advert(
        bytes(32), Charter.of(terms, bytes(32), bytes(32)), Listing(b"", terms, (), False), True
    )
    finding = asyncio.run(_reach(nowhere, [], None, FIREWALL[platform]))
    assert not finding.fine and advice in " ".join(map(str, finding.advice))
