"""When mDNS asks, and what it believes."""

import asyncio
import os
from dataclasses import replace

from p2p_durak.net.adapters import Adapters
from p2p_durak.net.mdns import Mdns
from p2p_durak.net.mdns_sockets import Sockets
from p2p_durak.net.sightings import Sightings
from p2p_durak.net.txt_record import Advert
from p2p_durak.rules import Options
from p2p_durak.table.api.views import Foreign, Listing, Terms
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Charter


def test_questions_back_off_while_nobody_answers():
    sightings = Sightings()
    assert [now for now in range(1, 40) if sightings.question(now) is not None] == [
        1, 3, 7, 15, 23, 31, 39,
    ]  # fmt: skip


def test_only_those_in_doubt_are_asked_and_a_silent_one_is_forgotten():
    sightings = Sightings()
    for now in (1, 3, 7):
        sightings.question(now)
    sightings.note("killed", Foreign("Killed"), 7)
    asked = {}
    for now in range(8, 16):
        sightings.note("alive", Foreign("Alive"), now - 1)  # it answers somebody else
        sightings.forget_silent(now)
        asked[now] = sightings.question(now)
    assert [now for now, known in asked.items() if known is not None] == [11, 12, 13, 14]
    assert asked[11] == ["alive"]
    assert sightings.adverts == [Foreign("Alive")]


def advert(*players):
    terms, key = Terms("Sighted", Options()), os.urandom(32)
    charter = Charter.of(terms, key, key)
    listing = Listing(charter.series, terms, players, False)
    return Advert(key, charter, listing, True, (Address("127.0.0.1", 9),))


async def on_loopback(scene):
    announcer, browser = Mdns(), Mdns()
    try:
        for mdns in (announcer, browser):
            await mdns.start_on(Adapters("127.0.0.1").locals())
        await asyncio.wait_for(scene(announcer, browser), 60)
    finally:
        await announcer.close()
        await browser.close()


def test_an_advert_that_returns_to_an_earlier_value_is_heard_without_asking():
    async def scene(announcer, browser):
        changed, first = asyncio.Event(), advert("Ann")
        browser.on_change = changed.set
        second = replace(first, listing=replace(first.listing, players=("Ann", "Bob")))
        for each in (first, second, first):
            announcer.advertise(each)
            while each not in browser.adverts:
                changed.clear()
                await changed.wait()

    asyncio.run(on_loopback(scene))


def test_only_the_latest_advert_is_announced_a_second_time(monkeypatch):
    said = asyncio.Queue()
    monkeypatch.setattr(Sockets, "announce", lambda _, name, port, txt: said.put_nowait(txt[b"p0"]))

    async def scene(announcer, _):
        announcer.advertise(advert("Ann"))
        announcer.advertise(advert("Bob"))
        assert [await said.get() for _ in range(3)] == [b"Ann", b"Bob", b"Bob"]

    asyncio.run(on_loopback(scene))
