"""The game still reads the frozen vectors as it did when they were made."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from p2p_durak.deck import holding, layers, restock, shuffle
from p2p_durak.deck.group import BadProof, card_point, hash_to_point, is_point, scalar_bytes
from p2p_durak.deck.transcript import Transcript
from p2p_durak.net.txt_record import Advert, read_txt
from p2p_durak.rules.cards import CARDS
from p2p_durak.table.api.views import Foreign, fingerprint
from p2p_durak.table.keys import keys_for_deal, nonce_for, secrets_for, unseal
from p2p_durak.table.wire import entries, frames, handshake, roster
from p2p_durak.table.wire.encoding import Garbled, pack, unpack, unpack_any
from p2p_durak.table.wire.frames import read_frame
from p2p_durak.table.wire.signing import Identity, Signed, labelled
from tests.protocol.frozen import each, each_statement, load

TYPES = vars(entries) | vars(frames) | vars(roster)
CHECKS = {
    "unlock": layers.check_unlock,
    "blind": layers.check_blind,
    "call": lambda c, blinded, card, *rest: layers.check_call(c, blinded, card_point(card), *rest),
    "holding": lambda c, K, card, *rest: holding.verify(c, K, card_point(card), *rest),
    "shuffle": lambda c, K, X, Y, *proof: shuffle.verify(c, K, X, Y, shuffle.Proof(*proof)),
}


def raises_unless(valid, error):
    return nullcontext() if valid else pytest.raises(error)


def test_points():
    points = load("points")
    assert points["cards"] == [card_point(card) for card in range(52)]
    assert points["generators"] == [hash_to_point("generator", i) for i in range(1, 53)]
    assert not any(map(is_point, points["invalid"].values()))


def test_a_card_and_its_number_have_one_point():
    hash_to_point.cache_clear()
    assert [card_point(card) for card in CARDS] == load("points")["cards"]


@each("transcripts")
def test_transcripts(case):
    transcript = Transcript(case["kind"], case["context"])
    transcript.say(*case["say"])
    for name, value in case["challenges"]:
        assert scalar_bytes(transcript.challenge(name)) == value


@each("proofs")
def test_proofs(case):
    with raises_unless(case["valid"], BadProof):
        CHECKS[case["kind"]](*case["given"].values())


@each("redeal")
def test_proofs_of_the_restock(case):
    given = SimpleNamespace(**case["given"])
    context, K = given.context, given.K
    with raises_unless(case["valid"], BadProof):
        if case["kind"] == "renew_key":
            restock.check_new_key(context, K, given.key, given.ratio, given.proof)
        elif case["kind"] == "lock":
            restock.check_lock(context, K, given.copies, given.points, given.proof)
        else:
            check = restock.check_deck if given.kind == "renew-deck" else restock.check_new_slots
            check(
                context,
                K,
                given.X,
                restock.ProvedShuffle(given.Y, given.commitments, given.responses),
            )


@each("encodings raising-encodings")
def test_encodings(case):
    with raises_unless(case["valid"], Garbled):
        value = unpack_any(case["bytes"], TYPES[case["type"]])
        assert pack(value) == pack(case["value"])


@each("signatures")
def test_signatures(case):
    signed = unpack(case["signed"], Signed)
    assert signed.digest == case["digest"]
    with raises_unless(case["valid"], Garbled):
        signed.check()


def test_secrets():
    v = load("secrets")
    identity = Identity(v["private_key"])
    assert (identity.key, identity.bot(0).key) == (v["key"], v["key_of_bot_0"])
    assert fingerprint(v["key"]) == v["fingerprint"]
    assert nonce_for(v["seed"], v["key"]) == v["nonce"]
    assert secrets_for(v["seed"], v["key"], v["game"]) == v["k_and_b"]
    offer = unpack(v["handover"], entries.Handover)
    info = labelled("handover", offer.game, bytes([offer.seat]), offer.after)
    assert unseal(offer.sealed, v["seed"], offer.to, info) == v["handed_over"]


def test_keys_for_later_deals():
    v = load("later-deals")
    for deal in v["deals"]:
        k, b = keys_for_deal(v["k_and_b"], deal["number"])
        assert (scalar_bytes(k), scalar_bytes(b)) == (deal["k"], deal["b"])


def test_the_series_id():
    for case in load("changing-rules")["charters"]:
        charter = unpack(case["bytes"], roster.Charter)
        assert (charter.id, charter.series) == (case["id"], case["series"])


def test_handshake():
    v = load("handshake")
    nonce, charter = handshake.read_greeting(v["greeting"])
    assert (nonce, charter.series) == (v["nonce"], v["table"])
    assert handshake.check_hello(v["hello"], v["table"], v["listener"], nonce) == v["dialler"]
    for hello in v["invalid_hellos"].values():
        with pytest.raises(Garbled):
            handshake.check_hello(hello, v["table"], v["listener"], nonce)
    for greeting in v["greetings_of_other_versions"]:
        with pytest.raises(handshake.OtherVersion):
            handshake.read_greeting(greeting)


@each("txt")
def test_txt_records(case):
    match read_txt({name.encode(): value for name, value in case["items"].items()}, ()):
        case Advert() as advert:
            assert advert.listing.id == case["table"]
        case Foreign():
            assert case["table"] == "foreign"
        case None:
            assert case["table"] is None


def test_the_continuation_frame():
    v = load("agreeing")["continuation"]
    continuation = read_frame(v["frame"])
    continuation.check()
    assert (pack(continuation), continuation.agreement.id) == (pack(v["value"]), v["id"])


@each_statement
def test_statements(case):
    statement = read_frame(case["frame"])
    statement.check()
    assert pack(statement.read()) == pack(case["payload"])
