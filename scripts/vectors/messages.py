"""Vectors for encodings, signatures, secrets, charters, the handshake and TXT records."""

import hashlib
import hmac
from collections.abc import Iterator

import msgpack
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from msgspec.structs import replace

from p2p_durak.deck.group import (
    IDENTITY,
    G,
    add,
    mul,
    scalar_bytes,
)
from p2p_durak.net.txt_record import Advert, write_txt
from p2p_durak.rules import Options, Verb
from p2p_durak.table.api.views import Listing, Terms, fingerprint
from p2p_durak.table.keys import keys_for_deal, nonce_for, secrets_for
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire import entries, frames, handshake
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Acceptance, Cut, Entry, Heir, Notice
from p2p_durak.table.wire.roster import Charter, Opening, Player
from p2p_durak.table.wire.signing import Purpose, Signed, labelled
from scripts.vectors.cast import (
    ANNA,
    BORIS,
    CHARTER,
    NAMES,
    ORDER_TWO,
    PEOPLE,
    WHEN,
    Case,
    number,
    seeded,
    unreduced,
)


def encodings() -> Iterator[Case]:
    game, table = seeded("game"), CHARTER.series
    anna = Player(ANNA.key, "Anna", seeded("nonce"), ANNA.key, "")
    bot = Player(ANNA.bot(0).key, "Mishka", seeded("bot"), ANNA.key, "easy")
    first = next_first(CHARTER, None, (anna, bot))
    consent = tuple(who.signature(Purpose.FIRST, pack(first)) for who in (ANNA, ANNA.bot(0)))
    opening = Opening(pack(first), consent)
    presence = frames.Presence(
        table=table,
        serial=WHEN * 1000,
        run=(WHEN * 1000).to_bytes(8) + seeded("run")[:8],
        heard=((WHEN * 1000 - 1).to_bytes(8) + seeded("heard")[:8],),
        wish=frames.Wish.SIT,
        party=(anna, bot),
        addresses=(frames.Address("192.0.2.1", 38725),),
        neighbours=(BORIS.key,),
        progress=entries.Progress(game, 1, seeded("chain"), 70, seeded("head"), True, False),
        ready=CHARTER.id,
        reseat=(7, 1),
        gathering=frames.Gathering(CHARTER, (anna, bot), (BORIS.key,), first),
        consent=frames.Consent(first.id, consent),
    )
    # A proposal is a list under another charter of the series.
    amended = CHARTER.amended(Options(deck=32, transfer="show"), 30)
    gathering = frames.Gathering(amended, (anna, bot), (), None)
    proposal = replace(presence, ready=amended.id, gathering=gathering, consent=None)
    entry = Entry(game, 1, game, 0, game, pack(entries.Choose(2)))
    valid: dict[str, list[object]] = {
        "Charter": [CHARTER],
        "First": [first],
        "Opening": [opening],
        "Presence": [presence, proposal],
        "Signed": [ANNA.sign(Purpose.ENTRY, entry)],
        "Entry": [entry],
        "Body": [
            entries.DeckOffer(None),
            Cut(0),
            Cut(200),
            Cut(2**53 - 1),
            entries.MoveBody(Verb.BEAT, (20, 28), ()),
        ],
        "Notice": [Notice(game, 1, game, None), Notice(game, 1, game, Heir(ANNA.key, bytes(64)))],
        "Aside": [Acceptance(game, 1, game), entries.StopWaiting(game, seeded("head"))],
        "Talk": [
            frames.Say(table, 1, "бито ♠"),
            frames.Ask(table, 2),
            frames.Suggest(table, 3, 51),
            frames.Phrase(table, 4, 7),
            frames.Phrase(table, 5, 200),  # unknown, which is not garbled
        ],
        "Frame": [
            frames.Bye(),
            frames.Farewell(),
            frames.LineOfGames((opening,)),
            frames.Shut(True),
        ],
    }
    for kind, messages in valid.items():
        for data in map(pack, messages):
            yield {"type": kind, "valid": True, "bytes": data, "value": msgpack.unpackb(data)}
    cut = b"\x92\xa3cut"
    for kind, name, data in [
        ("Body", "nothing", b""),
        ("Body", "a padded integer", cut + b"\xcc\x01"),
        ("Body", "a signed integer", cut + b"\xd1\x01\x00"),
        ("Body", "a padded string", b"\x92\xd9\x03cut\x01"),
        ("Body", "a padded array", b"\xdc\x00\x02\xa3cut\x01"),
        ("Body", "true for 1", cut + b"\xc3"),
        ("Body", "a float", pack(["cut", 1.0])),
        ("Body", "a negative count", pack(["cut", -1])),
        ("Body", "a count of 2^53", pack(["cut", 2**53])),
        ("Body", "a field too many", pack(["cut", 1, 1])),
        ("Body", "a field too few", pack(["offer"])),
        ("Body", "a byte after the end", cut + b"\x01\x00"),
        ("Body", "a map", pack({"cut": 1})),
        ("Body", "seat 6", pack(["choose", 6])),
        ("Body", "card 52", pack(["move", "attack", [52], []])),
        ("Body", "257 items", pack(["move", "attack", [0] * 257, []])),
        ("Body", "a string for bytes", pack(["call", "AAAA", []])),
        ("Body", "a tag that is not UTF-8", b"\x92\xa1\xff\x01"),
        ("Notice", "31 bytes for 32", pack([game[:31], 1, game, None])),
        ("Signed", "an unknown purpose", pack(["signed", "other", ANNA.key, b"", bytes(64)])),
        ("Charter", "a name of 25 code points", pack(replace(CHARTER, name="я" * 25))),
        ("Presence", "true for a charter's id", pack(replace(presence, ready=True))),
        ("Presence", "a run of 8 bytes", pack(replace(presence, run=bytes(8)))),
        ("Presence", "25 runs heard", pack(replace(presence, heard=presence.heard * 25))),
    ]:
        yield {"type": kind, "name": name, "valid": False, "bytes": data}


def signatures() -> Iterator[Case]:
    payload = b"payload"
    good = ANNA.sign(Purpose.ENTRY, Cut(1))
    good = replace(good, payload=payload, signature=ANNA.signature(Purpose.ENTRY, payload))
    a = number(hashlib.sha512(seeded("Anna")).digest()[:32]) & (2**254 - 8) | 2**254

    def with_nonce(r: int, R: bytes) -> Signed:
        h = hashlib.sha512(R + ANNA.key + labelled(Purpose.ENTRY, payload)).digest()
        return replace(good, signature=R + scalar_bytes(r + number(h) * a))

    R, S = good.signature[:32], good.signature[32:]
    for name, valid, signed in [
        ("honest", True, good),
        ("another nonce, and the same digest", True, with_nonce(5, mul(5, G))),
        ("R is the identity", True, with_nonce(0, IDENTITY)),
        ("R holds only with the cofactor", False, with_nonce(5, add(mul(5, G), ORDER_TWO))),
        ("R not canonical", False, with_nonce(0, (2**255 - 18).to_bytes(32, "little"))),
        ("S not reduced", False, replace(good, signature=R + unreduced(S))),
        ("another purpose", False, replace(good, purpose=Purpose.NOTICE)),
        ("another payload", False, replace(good, payload=b"Payload")),
        ("another key", False, replace(good, key=BORIS.key)),
        ("a key of small order", False, replace(good, key=IDENTITY, signature=G + scalar_bytes(1))),
    ]:
        yield {"name": name, "valid": valid, "signed": pack(signed), "digest": signed.digest}


def later_deals() -> Case:
    secrets = secrets_for(seeded("seed"), ANNA.key, seeded("game"))
    deals = {n: map(scalar_bytes, keys_for_deal(secrets, n)) for n in (1, 2, 3, 256)}
    return {
        "k_and_b": secrets,
        "deals": [{"number": n, "k": k, "b": b} for n, (k, b) in deals.items()],
    }


def hpke_seal(plain: bytes, recipient: bytes, info: bytes, ephemeral: bytes) -> bytes:
    """HPKE with a chosen ephemeral key, which the library rightly does not offer."""
    kem, suite = b"HPKE-v1KEM\0\x20", b"HPKE-v1HPKE\0\x20\0\1\0\3"

    def extract(salt: bytes, data: bytes) -> bytes:
        return hmac.digest(salt, data, "sha256")

    def expand(key: bytes, data: bytes, size: int) -> bytes:
        return hmac.digest(key, size.to_bytes(2) + data + b"\1", "sha256")[:size]

    private = X25519PrivateKey.from_private_bytes(ephemeral)
    enc = private.public_key().public_bytes_raw()
    agreed = private.exchange(X25519PublicKey.from_public_bytes(recipient))
    shared = expand(
        extract(b"", kem + b"eae_prk" + agreed), kem + b"shared_secret" + enc + recipient, 32
    )
    context = (
        b"\0" + extract(b"", suite + b"psk_id_hash") + extract(b"", suite + b"info_hash" + info)
    )
    secret = extract(shared, suite + b"secret")
    cipher = ChaCha20Poly1305(expand(secret, suite + b"key" + context, 32))
    return enc + cipher.encrypt(expand(secret, suite + b"base_nonce" + context, 12), plain, None)


def secrets() -> Case:
    seed, game, after = seeded("seed"), seeded("game"), seeded("after")
    nonce, given = nonce_for(seed, ANNA.key), secrets_for(seeded("other"), BORIS.key, game)
    box = hpke_seal(given, nonce, labelled("handover", game, b"\2", after), seeded("ephemeral"))
    return {
        "private_key": seeded("Anna"),
        "key": ANNA.key,
        "fingerprint": fingerprint(ANNA.key),
        "key_of_bot_0": ANNA.bot(0).key,
        "seed": seed,
        "game": game,
        "nonce": nonce,
        "k_and_b": secrets_for(seed, ANNA.key, game),
        "handover": pack(entries.Handover(game, 2, after, ANNA.key, box)),
        "handed_over": given,
    }


def changing_rules() -> Case:
    other = Options(deck=32, transfer="show")
    private = Charter.of(Terms("Кухня", other, clock=20, private=True), ANNA.key, CHARTER.nonce)
    match = Charter.of(Terms("Кухня", other, private=True, caps=3), ANNA.key, CHARTER.nonce)
    charters = {
        "as opened": CHARTER,
        "amended": CHARTER.amended(other, 30),
        "classic": CHARTER.amended(Options(), 0),
        "private": private,
        "a private match": match,
        "that match, amended": match.amended(Options(), 30),
    }
    return {
        "charters": [
            {"name": name, "bytes": pack(charter), "id": charter.id, "series": charter.series}
            for name, charter in charters.items()
        ],
    }


def handshakes() -> Case:
    nonce, table = seeded("link"), CHARTER.series
    answer = handshake.Hello(table, ANNA.key, nonce)
    return {
        "listener": ANNA.key,
        "dialler": BORIS.key,
        "nonce": nonce,
        "table": table,
        "greeting": handshake.greeting(nonce, CHARTER),
        "greetings_of_other_versions": [pack(["p2p-durak", v, b"anything"]) for v in (1, 3)],
        "hello": handshake.hello(BORIS, table, ANNA.key, nonce),
        "invalid_hellos": {
            "for another listener": handshake.hello(BORIS, table, PEOPLE[2].key, nonce),
            "for another nonce": handshake.hello(BORIS, table, ANNA.key, seeded("old")),
            "for another table": handshake.hello(BORIS, seeded("table"), ANNA.key, nonce),
            "with the charter's id": handshake.hello(BORIS, CHARTER.id, ANNA.key, nonce),
            "with another purpose": pack(BORIS.sign(Purpose.LOBBY, answer)),
            "under another's key": pack(
                replace(BORIS.sign(Purpose.LINK, answer), key=PEOPLE[2].key)
            ),
        },
    }


def txt_records() -> Iterator[Case]:
    def items(charter: Charter, bots: tuple[int, ...] = ()) -> dict[bytes, bytes]:
        listing = Listing(charter.series, charter.terms(), NAMES[:2], False, bots)
        return write_txt(Advert(ANNA.key, charter, listing, True))

    rules = Options(
        24, "off", "neighbours", "off", "at-least", "on", "held", 5, "off", "lowest-trump"
    )
    long = Charter.of(Terms("♠" * 24, rules), ANNA.key, seeded("charter"))
    good, match = items(CHARTER), replace(CHARTER, rules=("caps=99",))
    for name, txt, table in [
        ("an open table", good, CHARTER.series),
        ("a charter in two pieces", items(long), long.series),
        ("a bot in the second seat", items(CHARTER, (1,)), CHARTER.series),
        ("an unknown item", good | {b"colour": b"green"}, CHARTER.series),
        ("an older version", good | {b"v": b"1"}, "foreign"),
        ("a newer version", good | {b"v": b"3"}, "foreign"),
        (
            "an unknown rule",
            good | {b"c0": pack(replace(CHARTER, rules=("jokers=on",)))},
            "foreign",
        ),
        ("a match", items(match), match.series),
        *(
            (
                f"a match with {' and '.join(bad)}",
                good | {b"c0": pack(replace(CHARTER, rules=bad))},
                "foreign",
            )
            for bad in [("caps=0",), ("caps=03",), ("caps=100",), ("CAPS=3",), ("caps=2", "caps=3")]
        ),
        ("no version", good | {b"v": b""}, None),
        ("a short key", good | {b"key": b"abcd"}, None),
        ("a charter cut short", good | {b"c0": good[b"c0"][:-1]}, None),
    ]:
        yield {"name": name, "items": {k.decode(): v for k, v in txt.items()}, "table": table}
