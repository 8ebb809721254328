"""A table of another protocol version is listed and never joined, and says who must update."""

import asyncio
import json
import sys
from dataclasses import replace

import pytest

from p2p_durak.app.client import Client
from p2p_durak.cli import main
from p2p_durak.net import doctor, find_table
from p2p_durak.net.adapters import Adapters
from p2p_durak.net.mdns import Mdns
from p2p_durak.net.txt_record import Advert, read_txt, write_txt
from p2p_durak.rules import Options
from p2p_durak.store.home import Home
from p2p_durak.store.settings import Settings
from p2p_durak.table.api.views import Listing, Terms
from p2p_durak.table.wire.encoding import replace as amended
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Charter
from p2p_durak.ui import plain
from p2p_durak.version import VERSION
from p2p_durak.words import Problem
from tests.text.terminal import Terminal

OURS, THEIRS = "Update p2p-durak on this laptop", "needs an update"
LOOPBACK = Adapters("127.0.0.1")


def heard(name, version=VERSION, seated=True, key=1, rules=()):
    terms = Terms(name, Options())
    charter = amended(Charter.of(terms, bytes(32), bytes(32)), rules=rules)
    advert = Advert(bytes([key]) * 32, charter, Listing(b"", terms, ("Anna",), False), True)
    txt = write_txt(replace(advert, seated=seated)) | {b"v": b"%d" % version}
    return read_txt(txt, (Address("127.0.0.1", 9),))


@pytest.fixture
def on_air(monkeypatch):
    """Adverts that every Mdns hears with no socket, each so many seconds after it starts."""
    adverts = []

    async def start_on(mdns, ours):
        def hear(number, advert):
            mdns._sightings.note(str(number), advert, loop.time())
            mdns.on_change()

        loop, mdns._locals = asyncio.get_running_loop(), ours
        for number, (delay, advert) in enumerate(adverts):
            loop.call_later(delay, hear, number, advert)

    monkeypatch.setattr(Mdns, "start_on", start_on)
    return lambda *more, after=0: adverts.extend((after, advert) for advert in more)


def find(target):
    return asyncio.run(find_table.find(Mdns(), LOOPBACK, target))


@pytest.mark.parametrize("target", ["anna's TABLE", None])
@pytest.mark.parametrize(
    ("how", "advice"),
    [
        ({"version": VERSION - 1}, f"Anna's table {THEIRS}"),
        ({"version": VERSION + 1}, OURS),
        ({"version": 10 * (VERSION - 1)}, OURS),  # which is less, as text
        ({"rules": ("jokers=on",)}, OURS),
        ({"version": VERSION - 1, "rules": ("jokers=on",)}, f"Anna's table {THEIRS}"),
    ],
)
def test_the_lower_version_is_the_one_to_update(on_air, monkeypatch, target, how, advice):
    monkeypatch.setattr(find_table, "SEARCH", 0.1)
    on_air(heard("Anna's table", **how))
    with pytest.raises(Problem, match=advice):
        find(target)


@pytest.mark.parametrize("target", ["Kitchen", None])
def test_a_table_that_can_be_joined_is_preferred_though_it_answers_later(on_air, target):
    on_air(heard("Kitchen", VERSION - 1))
    on_air(ours := heard("Kitchen"), after=0.5)
    assert find(target) == [ours]


def test_a_guest_of_another_version_is_no_table(on_air, monkeypatch):
    monkeypatch.setattr(find_table, "SEARCH", 0.1)
    on_air(heard("Kitchen", VERSION - 1, seated=False))
    with pytest.raises(Problem, match="No such table"):
        find(None)


@pytest.fixture
def crowd(on_air):
    on_air(*(heard("Attic", VERSION - 1, key=key) for key in (1, 2, 3)))
    on_air(heard("Train", VERSION + 1), heard("Gone", VERSION - 1, seated=False))


def test_the_doctor_says_so_once_for_each_table(crowd):
    async def examine():
        return [finding async for finding in doctor.examine(LOOPBACK, 0.1)]

    findings = asyncio.run(examine())
    attic, train = (str(finding.what) for finding in findings if not finding.fine)
    assert f"Attic {THEIRS}" in attic and OURS in train and "Train" in train
    assert not any("No table" in str(finding.what) for finding in findings)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_each_is_listed_once_and_never_as_a_table_event(crowd, capsys, options):
    assert main(["tables", "--wait", "0.1", "--interface", "127.0.0.1", *options]) == 0
    attic, train = lines = capsys.readouterr().out.splitlines()
    assert f"Attic {THEIRS}" in attic and OURS in train and "Train" in train
    assert not options or {json.loads(line)["event"] for line in lines} == {"note"}


def test_plain_text_reads_them_out_and_does_not_join(crowd, monkeypatch):
    monkeypatch.setattr(find_table, "SEARCH", 0.1)

    async def scene():
        term, client = Terminal(), Client(Home.find(), "Bob", interface="127.0.0.1")
        running = asyncio.create_task(plain.run(client, Settings(), console=term.console))
        await term.shows(OURS)
        await term.answers("tables", f"Attic: This table {THEIRS}")
        await term.answers("join attic", f"Attic {THEIRS}")
        term.type("quit")
        await running
        return "\n".join(term.lines)

    said = asyncio.run(asyncio.wait_for(scene(), 20))
    assert (said.count(THEIRS), said.count(OURS)) == (4, 3)  # again on coming home
    assert "Type join" not in said and "No tables" not in said


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("p2p_durak.version.VERSION -= 1", "{address} " + THEIRS),
        ("p2p_durak.version.VERSION += 1", OURS),
    ],
)
def test_by_address_the_greeting_tells(party, local, opened, change, advice):
    # It announces nothing, for other tests share this loopback.
    party.command = [
        sys.executable,
        "-c",
        f"import sys, p2p_durak.version; {change}; from p2p_durak.net.mdns import Mdns; "
        "Mdns.advertise = lambda *_: None; from p2p_durak.cli import main; main(sys.argv[1:])",
    ]
    address = f"127.0.0.1:{opened()[1]}"
    party.command = ()
    for player in [local(command, command, address) for command in ("join", "watch")]:
        assert player.finish() == 1
        assert advice.format(address=address) in player.wait("error")["message"]
