"""Past each stated limit comes a refusal, at little cost. Cost is counted in bytes, not timed."""

import contextlib
import tracemalloc
from types import SimpleNamespace

import msgpack
import pytest
from msgspec.structs import replace

from p2p_durak import cli
from p2p_durak.net.tls_link import TlsLink
from p2p_durak.store import journal
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import SayText
from p2p_durak.table.links import relay
from p2p_durak.table.links.presences import MAX_GUESTS
from p2p_durak.table.log.record import MAX_RECORD
from p2p_durak.table.peer import chat
from p2p_durak.table.peer.io import Received, Tick
from p2p_durak.table.wire import frames
from p2p_durak.table.wire.encoding import (
    MAX_ARRAY,
    MAX_FRAME,
    MAX_PAYLOAD,
    Garbled,
    framed,
    pack,
    parse,
    unframed,
    unpack,
)
from p2p_durak.table.wire.entries import DeckOffer
from p2p_durak.table.wire.frames import (
    MAX_ADDRESSES,
    MAX_HEARD,
    MAX_NEIGHBOURS,
    MAX_REFUSED,
    Address,
    Farewell,
    Gathering,
    Wish,
    read_frame,
)
from p2p_durak.table.wire.roster import MAX_SCORES, First, Score
from p2p_durak.table.wire.signing import Identity, Purpose
from p2p_durak.words import MAX_CHAT, MAX_NAME, Problem
from tests.cheats.bench import Bench, moments, signed_bytes
from tests.hostile.guest import Guest, lobby

MB = 1024 * 1024


@contextlib.contextmanager
def within(limit):
    tracemalloc.start()
    try:
        yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < limit


BOMBS = {
    "a frame too long": msgpack.packb(["later", bytes(MAX_FRAME)]),
    "deep nesting": b"\x91" * (MAX_FRAME - 1) + b"\0",
    "deep nesting of wide arrays": b"\xdc\x01\x00" * (MAX_FRAME // 3),
    "an array that claims 2³² items": b"\xdd\xff\xff\xff\xff",
    "an array one too long": msgpack.packb(["later", *[0] * MAX_ARRAY]),
    "a map that claims 2³² items": b"\xdf\xff\xff\xff\xff",
    "bytes that claim 4 GB": b"\xc6\xff\xff\xff\xff",
    "text that claims 4 GB": b"\xdb\xff\xff\xff\xff",
    "a map": msgpack.packb(["later", {"a": 1}]),
    "an extension": msgpack.packb(["later", msgpack.ExtType(1, b"x")]),
    "text that is not UTF-8": b"\x91\xa3\xed\xa0\x80",
    "bytes after the end": pack(Farewell()) + b"\0",
    "a known frame with a field too many": msgpack.packb(["farewell", 0]),
    "a known frame spelled at length": b"\xdc\x00\x01\xa8farewell",
    "nothing": b"",
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_bad_frame_costs_its_sender_the_link_and_us_little_memory(name):
    guest = Guest(lobby())
    with within(4 * MB):
        guest.send(BOMBS[name])
    assert not guest.is_linked


def test_a_frame_of_a_later_release_is_skipped_up_to_the_limit():
    data = msgpack.packb(["later", bytes(MAX_FRAME - 10)])
    assert len(data) == MAX_FRAME
    assert read_frame(data) is None
    assert len(parse(msgpack.packb([0] * MAX_ARRAY))) == MAX_ARRAY


def test_a_value_has_one_spelling():
    assert unpack(b"\x92\xa5offer\x01", DeckOffer) == DeckOffer(1)
    for value in b"\xcc\x01", b"\xd0\x01", b"\xc3", b"\xca\x3f\x80\x00\x00", b"\x06", b"\xff":
        with pytest.raises(Garbled):
            unpack(b"\x92\xa5offer" + value, DeckOffer)


def test_a_length_that_runs_past_the_end_is_refused():
    for tail in b"\0", b"\0\0\0\2x", b"\xff\xff\xff\xff":
        with within(MB), pytest.raises(Garbled):
            list(unframed(framed(b"whole") + tail))


def test_a_link_refuses_a_long_frame_before_reading_it():
    asked = []

    async def readexactly(count):
        asked.append(count)
        return (MAX_FRAME + 1).to_bytes(4)

    writer = SimpleNamespace(get_extra_info=lambda _: ("127.0.0.1", 1))
    with pytest.raises(Garbled):
        TlsLink(SimpleNamespace(readexactly=readexactly), writer).read().send(None)
    assert asked == [4]


def test_a_signed_payload_has_a_limit():
    identity = Identity(bytes(32))
    assert read_frame(pack(signed_bytes(identity, Purpose.ENTRY, bytes(MAX_PAYLOAD))))
    with pytest.raises(Garbled):
        read_frame(pack(signed_bytes(identity, Purpose.ENTRY, bytes(MAX_PAYLOAD + 1))))


def test_the_limits_are_well_above_real_use():
    biggest = Bench(2, deck=52).step()
    assert 2 * len(biggest.payload) < MAX_PAYLOAD
    assert 100 * len(moments(2)[-1].saved()) < MAX_RECORD


def named(guest, count):
    return {"party": (replace(guest.player, name="я" * count),)}


def with_bots(guest, count):
    bots = (replace(guest.player, key=bytes([n]) * 32, level="easy") for n in range(count - 1))
    return {"party": (guest.player, *bots)}


PRESENCE_LIMITS = {
    "name": (MAX_NAME, named),
    "party": (6, with_bots),
    "addresses": (MAX_ADDRESSES, lambda _, n: {"addresses": (Address("127.0.0.1", 1),) * n}),
    "host name": (64, lambda _, n: {"addresses": (Address("h" * n, 1),)}),
    "neighbours": (MAX_NEIGHBOURS, lambda _, n: {"neighbours": (bytes(32),) * n}),
    "refused": (
        MAX_REFUSED,
        lambda guest, n: {
            "gathering": Gathering(guest.host.world.charter, (), (bytes(32),) * n, None)
        },
    ),
    "heard": (MAX_HEARD, lambda _, n: {"heard": (bytes(16),) * n}),
}


@pytest.mark.parametrize("name", PRESENCE_LIMITS)
def test_a_presence_may_reach_each_limit_and_not_pass_it(name):
    guest, (limit, fields) = Guest(lobby()), PRESENCE_LIMITS[name]
    guest.announce(**fields(guest, limit))
    assert guest.is_linked
    guest.announce(**fields(guest, limit + 1))
    assert not guest.is_linked


def test_a_first_entry_has_limits():
    first = Bench().first
    for changes in (
        {"score": (Score(bytes(32), 0, 0),) * (MAX_SCORES + 1)},
        {"charter": replace(first.charter, name="n" * (MAX_NAME + 1))},
        {"charter": replace(first.charter, rules=("deck=24",) * 33)},
        {"charter": replace(first.charter, grace=0)},
        {"players": first.players * 4},
    ):
        with pytest.raises(Garbled):
            unpack(pack(replace(first, **changes)), First)


def test_chat_has_a_length():
    guest = Guest(lobby())
    guest.announce()
    guest.say("я" * MAX_CHAT)
    guest.say("я" * (MAX_CHAT + 1))
    assert [len(said.text) for said in guest.host.events(events.Said)] == [MAX_CHAT]
    assert not guest.is_linked
    guest.host.do(SayText("x" * 10**6))
    assert len(guest.host.events(events.Refused)) == 1


def test_guests_share_one_allowance_of_chat_and_cannot_silence_a_player():
    host = lobby()
    for number in range(5):
        guest = Guest(host, number)
        guest.announce()
        for line in range(chat.BURST):
            guest.say(f"spam {line}")
    assert len(host.events(events.Said)) == 2 * chat.BURST
    host.do(SayText("hello"))
    assert host.events(events.Said)[-1].text == "hello"


def test_chat_cannot_be_replayed():
    guest = Guest(lobby())
    guest.announce()
    for table in [guest.table] * 3 + [bytes(32)]:
        guest.send(pack(guest.identity.sign(Purpose.CHAT, frames.Say(table, 5, "once"))))
    assert len(guest.host.events(events.Said)) == 1


@pytest.mark.parametrize("seated", [False, True])
def test_a_flood_of_frames_costs_the_link(seated):
    guest = Guest(lobby())
    if seated:
        guest.sit()
    allowed = relay.FRAME_BURST // (1 if seated else relay.GUEST_COST)
    for _ in range(allowed - 5):
        guest.send(b"\x91\xa5later")
    assert guest.is_linked
    for _ in range(6):
        guest.send(b"\x91\xa5later")
    assert not guest.is_linked


def test_repeats_that_the_driver_left_out_count_towards_a_flood():
    guest = Guest(lobby())
    guest.sit()
    guest.host.do(Received(guest.link, b"\x91\xa5later", repeats=relay.FRAME_BURST - 10))
    assert guest.is_linked
    guest.host.do(Received(guest.link, b"\x91\xa5later", repeats=10))
    assert not guest.is_linked


def test_a_noisy_peer_cannot_make_us_flood_our_neighbours():
    host = lobby()
    noisy, quiet = Guest(host, 1), Guest(host, 2)
    noisy.sit()
    passed_on = 0
    for serial in range(2, 200):
        frames = host.peer.handle(
            Received(noisy.link, noisy.presence(serial=serial, wish=Wish.SIT)), 0
        ).frames
        passed_on += sum(
            to == quiet.link and read_frame(f).key == noisy.identity.key for to, f in frames
        )
    assert 50 < passed_on <= 60


def test_a_crowd_of_guests_pushes_out_only_its_own():
    host = lobby()
    player, visitor = Guest(host, 1000, origin="crowd"), Guest(host, 1001, origin="elsewhere")
    player.sit()
    for number in range(3 * MAX_GUESTS):
        Guest(host, number, origin="crowd").announce()
    assert player.is_linked
    assert visitor.is_linked
    assert len(host.relay.links) == MAX_GUESTS + 1
    assert len(host.presences.heard) <= 2 * MAX_GUESTS + 1


def test_a_silent_link_is_dropped():
    guest = Guest(lobby())
    guest.host.world.run_for(5)
    guest.host.do(Tick())
    assert not guest.is_linked


def huge(path):
    with path.open("wb") as file:
        file.write(b"p2p-durak game 1\n")
        file.truncate(2**28)
    return path


def test_a_huge_saved_game_is_refused_without_being_read(tmp_path, capsys):
    with within(MAX_RECORD + 8 * MB):
        assert cli.main(["verify", str(huge(tmp_path / "huge.durak"))]) == 2
    assert "too large" in capsys.readouterr().err


def test_a_huge_journal_is_refused_without_being_read(tmp_path):
    with within(journal.MAX_JOURNAL + MB), pytest.raises(Problem, match="too large"):
        journal.Journal(huge(tmp_path / "huge.journal")).read()
