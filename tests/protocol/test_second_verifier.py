"""A verifier that knows only the specification reads the vectors as the game does."""

import hashlib
import itertools
import re
from pathlib import Path

import msgpack
import pytest
from nacl import bindings as sodium

from tests.protocol.frozen import each, each_statement, load, saved
from tests.protocol.second import deck, encoding
from tests.protocol.second.encoding import Garbled, hash_, is_signed, label, unpack
from tests.protocol.second.first import Newer, rules_of, series_id
from tests.protocol.second.log import authentic
from tests.protocol.second.record import verify
from tests.protocol.second.series import next_first


def test_it_shares_no_code_with_the_game():
    sources = [path.read_text("utf-8") for path in Path(deck.__file__).parent.glob("*.py")]
    assert len(sources) > 1
    assert not any(re.search(r"p2p_durak|import scripts|from scripts", text) for text in sources)


def test_points():
    points = load("points")
    assert points["cards"] == [deck.point("card", card) for card in range(52)]
    assert points["generators"] == [deck.point("generator", i) for i in range(1, 53)]


@each("transcripts")
def test_transcripts(case):
    transcript = deck.Transcript(case["kind"], case["context"])
    for items in case["say"]:
        transcript.say(items)
    for name, value in case["challenges"]:
        assert transcript.challenge(name) == deck.number(value)


@each("proofs redeal")
def test_proofs(case):
    assert getattr(deck, case["kind"])(**case["given"]) == case["valid"]


@each("encodings raising-encodings")
def test_encodings(case):
    if case["valid"]:
        assert unpack(case["bytes"], case["type"]) == case["value"]
    else:
        with pytest.raises(Garbled):
            unpack(case["bytes"], case["type"])


@each("signatures")
def test_signatures(case):
    signed = unpack(case["signed"], "Signed")
    assert (authentic(signed), encoding.digest(signed)) == (case["valid"], case["digest"])


def test_secrets():
    v = load("secrets")
    assert encoding.fingerprint(v["key"]) == v["fingerprint"].replace(" ", "")
    assert sodium.crypto_scalarmult_base(hash_("box", v["seed"] + v["key"])) == v["nonce"]
    bot, _ = sodium.crypto_sign_seed_keypair(hash_("bot", v["private_key"] + b"\0"))
    assert bot == v["key_of_bot_0"]
    for name, scalar in (("k", v["k_and_b"][:32]), ("b", v["k_and_b"][32:])):
        wide = hashlib.sha512(label(name) + v["seed"] + v["key"] + v["game"]).digest()
        assert deck.number(wide) % deck.L == deck.number(scalar)


def test_keys_for_later_deals():
    v = load("later-deals")
    first, *later = v["deals"]
    assert first["k"] + first["b"] == v["k_and_b"]
    for deal, name in itertools.product(later, "kb"):
        data = label(f"{name}-again") + deal["number"].to_bytes(4, "big") + v["k_and_b"]
        assert deck.number(hashlib.sha512(data).digest()) % deck.L == deck.number(deal[name])


def test_the_series_id():
    for case in load("changing-rules")["charters"]:
        assert hash_("table", case["bytes"]) == case["id"]
        assert series_id(unpack(case["bytes"], "Charter")) == case["series"]


def test_handshake():
    v = load("handshake")
    tag, version, welcome = msgpack.unpackb(v["greeting"])
    nonce, charter = msgpack.unpackb(welcome)
    assert (tag, version) == ("p2p-durak", 2)
    hello = msgpack.packb([series_id(charter), v["listener"], nonce])
    *signed, signature = unpack(v["hello"], "Signed")
    assert signed == ["signed", "link", v["dialler"], hello]
    assert is_signed(v["dialler"], "link", hello, signature)


def listed(items):
    if not items["v"].isdigit():
        return None
    try:
        if items["v"] != b"2":
            raise Newer
        charter = unpack(b"".join(items.get(f"c{i}", b"") for i in range(8)), "Charter")
        rules_of(charter)
    except Newer:
        return "foreign"
    except Garbled:
        return None
    return series_id(charter) if len(items["key"]) == 64 else None


@each("txt")
def test_txt_records(case):
    assert listed(case["items"]) == case["table"]


def test_a_game_of_version_1_follows_from_the_last_in_the_same_way():
    following = verify(saved("resigned-second-game.durak")).chains[0].first
    first = next_first(verify(saved("handed-over.durak")), following[1], following[4])
    assert first[1:] == following[1:]


def test_the_continuation_frame():
    v = load("agreeing")["continuation"]
    _, agreement, signatures = value = unpack(v["frame"], "Continuation")
    packed = msgpack.packb(agreement)
    assert (value, hash_("continuation", packed)) == (v["value"], v["id"])
    for (_, key, _), signature in zip(agreement[4], signatures, strict=True):
        assert is_signed(key, "continuation", packed, signature)


@each_statement
def test_statements(case):
    tag, key, payload, signature = msgpack.unpackb(case["frame"])
    assert (tag, unpack(payload, "Said")) == ("statement", case["payload"])
    assert is_signed(key, "statement", payload, signature)
