"""Writes protocol/vectors/ from fixed seeds.

The vectors are frozen: the tests read them, and never run this. If running it changes a file
that was there, the protocol has changed and needs a new version.
"""

import argparse
import hashlib
import hmac
import json
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import msgpack
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from msgspec.structs import replace

from p2p_durak.deck import holding, layers, shuffle
from p2p_durak.deck.group import (
    IDENTITY,
    ORDER,
    G,
    add,
    card_point,
    hash_to_point,
    mul,
    mul_each,
    scalar_bytes,
)
from p2p_durak.deck.transcript import Transcript
from p2p_durak.net.advert import Advert, write_txt
from p2p_durak.rules import PASS, TAKE, Options, Verb
from p2p_durak.table import entries, frames, handshake, play
from p2p_durak.table.commands import Habits
from p2p_durak.table.entries import Acceptance, Act, Body, Cut, Entry, Heir, Notice, Shuffle
from p2p_durak.table.game import Game
from p2p_durak.table.log import Clash, Log
from p2p_durak.table.record import sealed, write_record
from p2p_durak.table.roster import Charter, Opening, Player, check_roster
from p2p_durak.table.seat import Seat, nonce_for, secrets_for
from p2p_durak.table.series import next_first
from p2p_durak.table.signing import Identity, Purpose, Signed, labelled
from p2p_durak.table.views import Glance, Stage, Terms, fingerprint
from p2p_durak.table.wire import pack, unframed

Case = dict[str, Any]

FOLDER = Path(__file__).resolve().parent.parent / "protocol" / "vectors"
WHEN = 1_800_000_000
NAMES = ("Anna", "Борис", "Chloé", "Dmitri")
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def seeded(name: str) -> bytes:
    return hashlib.sha256(name.encode()).digest()


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def unreduced(scalar: bytes) -> bytes:
    return (number(scalar) + ORDER).to_bytes(32, "little")


def bumped(scalars: Sequence[bytes], at: int) -> list[bytes]:
    return [scalar_bytes(number(s) + (i == at)) for i, s in enumerate(scalars)]


PEOPLE = [Identity(seeded(name)) for name in NAMES]
ANNA, BORIS = PEOPLE[:2]
CHARTER = Charter.of(Terms("Кухня", Options(deck=24), players=2), ANNA.key, seeded("charter"))


def points() -> Case:
    invalid = {
        "the identity": IDENTITY,
        "order 2": ORDER_TWO,
        "order 4": bytes(32),
        "G plus a point of order 2": add(G, ORDER_TWO),
        "not on the curve": (2).to_bytes(32, "little"),
        "the identity, with y not reduced": (2**255 - 18).to_bytes(32, "little"),
        "the identity, with the sign bit set": (2**255 + 1).to_bytes(32, "little"),
        "31 bytes": G[:31],
        "33 bytes": G + b"\0",
    }
    return {
        "cards": [card_point(card) for card in range(52)],
        "generators": [hash_to_point("generator", i) for i in range(1, 53)],
        "invalid": invalid,
    }


def transcripts() -> Iterator[Case]:
    for kind, context, lists in [
        ("shuffle", b"", []),
        ("unlock", seeded("context"), [[b"ab", b"c"]]),
        ("unlock", seeded("context"), [[b"a", b"bc"]]),
        ("unlock", seeded("context"), [[b"a"], [], [b"bc", b""]]),
    ]:
        transcript = Transcript(kind, context)
        transcript.say(*lists)
        challenges = [[name, scalar_bytes(transcript.challenge(name))] for name in "zze"]
        yield {"kind": kind, "context": context, "say": lists, "challenges": challenges}


def proofs() -> Iterator[Case]:
    rng = random.Random("proofs")
    entropy, k, b = rng.randbytes, rng.randrange(1, ORDER), rng.randrange(1, ORDER)
    K, context = mul(k, G), seeded("head") + b"\0" + ANNA.key
    cards = [card_point(card) for card in range(48, 52)]
    slots = mul_each(k, cards[:3])

    def family(kind: str, good: Case, last: str, spoilt: dict[str, Case]) -> Iterator[Case]:
        """A valid proof, then that proof spoilt in every way. `last` names its scalars."""
        good, scalars = {"context": context, **good}, good[last]
        spoilt = {
            "another seat's context": {"context": seeded("head") + b"\1" + ANNA.key},
            "a scalar too many": {last: [*scalars, bytes(32)]},
            "a scalar too few": {last: scalars[:-1]},
            "a scalar not reduced": {last: [*scalars[:-1], unreduced(scalars[-1])]},
            "all scalars zero": {last: [bytes(32)] * len(scalars)},
            "the last scalar changed": {last: bumped(scalars, len(scalars) - 1)},
            **spoilt,
        }
        yield {"kind": kind, "name": "honest", "valid": True, "given": good}
        for name, change in spoilt.items():
            yield {"kind": kind, "name": name, "valid": False, "given": good | change}

    V, proof = layers.unlock(context, k, slots, entropy)
    false = layers.unlock(context, k + 1, slots, entropy)
    spoilt: dict[str, Case] = {
        "another key": {"points": false[0], "proof": false[1]},
        "two points exchanged": {"points": [V[1], V[0], V[2]]},
        "a point too many": {"points": [*V, G]},
        "a point outside the subgroup": {"points": [add(V[0], ORDER_TWO), *V[1:]]},
    }
    yield from family(
        "unlock", {"K": K, "locked": slots, "points": V, "proof": proof}, "proof", spoilt
    )

    blinded, proof = layers.blind(context, b, K, slots, entropy)
    spoilt = {
        "a slot left out": {"points": blinded[:-1]},
        "a slot replaced": {"points": [*blinded[:-1], G]},
        "blinded with zero": {"points": [IDENTITY] * len(blinded)},
    }
    good: Case = {"K": K, "slots": slots, "points": blinded, "proof": proof}
    yield from family("blind", good, "proof", spoilt)

    answer, proof = layers.call(context, b * k, cards[0], entropy)
    false_answer, false_proof = layers.call(context, b * k + 1, cards[0], entropy)
    spoilt = {
        "hiding the card": {"answer": false_answer, "proof": false_proof},
        "claiming a card not held": {"card": 51},
    }
    good = {"blinded": blinded, "card": 48, "answer": answer, "proof": proof}
    yield from family("call", good, "proof", spoilt)

    proof = holding.prove(context, k, cards[1], slots, entropy)
    spoilt = {
        "a card not held": {"card": 51},
        "another seat's key": {"K": mul(b, G)},
        "no slots": {"slots": [], "proof": []},
    }
    yield from family(
        "holding", {"K": K, "card": 49, "slots": slots, "proof": proof}, "proof", spoilt
    )

    def shuffled(Y: Sequence[bytes], order: Sequence[int]) -> Case:
        return {"Y": Y, **shuffle.prove(context, k, cards, Y, order, entropy)._asdict()}

    order = [2, 0, 3, 1]
    Y = mul_each(k, [cards[j] for j in order])
    good = {"K": K, "X": cards, **shuffled(Y, order)}
    spoilt = {
        "a card twice": shuffled([Y[0], Y[0], *Y[2:]], [2, 2, 3, 1]),
        "a card replaced": shuffled([G, *Y[1:]], order),
        "two cards added together": shuffled([add(Y[0], Y[1]), *Y[1:]], order),
        "encrypted with another key": shuffled(mul_each(2, Y), order),
        "a card too many": {"Y": [*Y, G]},
        "a commitment too many": {"commitments": [*good["commitments"], G]},
        "the identity as key": {"K": IDENTITY},
    }
    for i in (1, 2, 3):  # each spoils equation (i) and no other
        spoilt[f"r_{i} changed"] = {"responses": bumped(good["responses"], 9 + i)}
    yield from family("shuffle", good, "responses", spoilt)


def encodings() -> Iterator[Case]:
    game, table = seeded("game"), CHARTER.id
    anna = Player(ANNA.key, "Anna", seeded("nonce"), ANNA.key, "")
    bot = Player(ANNA.bot(0).key, "Mishka", seeded("bot"), ANNA.key, "easy")
    first = next_first(CHARTER, None, (anna, bot))
    consent = tuple(who.signature(Purpose.FIRST, pack(first)) for who in (ANNA, ANNA.bot(0)))
    presence = frames.Presence(
        table=table,
        serial=WHEN * 1000,
        wish=frames.Wish.SIT,
        party=(anna, bot),
        addresses=(frames.Address("192.0.2.1", 38725),),
        neighbours=(BORIS.key,),
        progress=frames.Progress(game, 1, 70, seeded("head"), True, False),
        ready=True,
        reseat=(7, 1),
        gathering=frames.Gathering((anna, bot), True, (BORIS.key,)),
        consent=frames.Consent(first.id, consent),
    )
    entry = Entry(game, 1, game, 0, game, pack(entries.Choose(2)))
    valid: dict[str, list[object]] = {
        "Charter": [CHARTER],
        "First": [first],
        "Opening": [Opening(pack(first), consent)],
        "Presence": [presence],
        "Signed": [ANNA.sign(Purpose.ENTRY, entry)],
        "Entry": [entry],
        "Body": [
            entries.Offer(None),
            Cut(0),
            Cut(200),
            Cut(2**53 - 1),
            Act(Verb.BEAT, (20, 28), ()),
        ],
        "Notice": [Notice(game, 1, game, None), Notice(game, 1, game, Heir(ANNA.key, bytes(64)))],
        "Aside": [Acceptance(game, 1, game), entries.Impatience(game, seeded("head"))],
        "Talk": [
            frames.Chat(table, 1, "бито ♠"),
            frames.Question(table, 2),
            frames.Suggestion(table, 3, 51),
        ],
        "Frame": [frames.Bye(), frames.Farewell()],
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


def handshakes() -> Case:
    nonce, table = seeded("link"), CHARTER.id
    answer = handshake.Hello(table, ANNA.key, nonce)
    return {
        "listener": ANNA.key,
        "dialler": BORIS.key,
        "nonce": nonce,
        "table": table,
        "greeting": handshake.greeting(nonce, CHARTER),
        "greeting_of_version_2": pack(["p2p-durak", 2, b"anything"]),
        "hello": handshake.hello(BORIS, table, ANNA.key, nonce),
        "invalid_hellos": {
            "for another listener": handshake.hello(BORIS, table, PEOPLE[2].key, nonce),
            "for another nonce": handshake.hello(BORIS, table, ANNA.key, seeded("old")),
            "for another table": handshake.hello(BORIS, seeded("table"), ANNA.key, nonce),
            "with another purpose": pack(BORIS.sign(Purpose.LOBBY, answer)),
            "under another's key": pack(
                replace(BORIS.sign(Purpose.LINK, answer), key=PEOPLE[2].key)
            ),
        },
    }


def txt_records() -> Iterator[Case]:
    def items(charter: Charter) -> dict[bytes, bytes]:
        glance = Glance(charter.id, charter.terms(), NAMES[:2], False)
        return write_txt(Advert(ANNA.key, charter, glance, True))

    rules = Options(
        24, "off", "neighbours", "off", "at-least", "on", "held", 5, "off", "lowest-trump"
    )
    long = Charter.of(Terms("♠" * 24, rules), ANNA.key, seeded("charter"))
    good = items(CHARTER)
    for name, txt, table in [
        ("an open table", good, CHARTER.id),
        ("a charter in two pieces", items(long), long.id),
        ("an unknown item", good | {b"colour": b"green"}, CHARTER.id),
        ("another version", good | {b"v": b"2"}, "foreign"),
        (
            "an unknown rule",
            good | {b"c0": pack(replace(CHARTER, rules=("jokers=on",)))},
            "foreign",
        ),
        ("no version", good | {b"v": b""}, None),
        ("a short key", good | {b"key": b"abcd"}, None),
        ("a charter cut short", good | {b"c0": good[b"c0"][:-1]}, None),
    ]:
        yield {"name": name, "items": {k.decode(): v for k, v in txt.items()}, "table": table}


class Table:
    """Every seat of one game, played at random with no network."""

    def __init__(self, seed: int, seats: int, rules: str = "", last: Log | None = None) -> None:
        self.rng = random.Random(seed)
        terms = Terms("Кухня", Options(deck=24).changed(rules.split()))
        charter = (
            last.roster.first.charter if last else Charter.of(terms, ANNA.key, seeded("charter"))
        )
        people, secret = PEOPLE[:seats], self.rng.randbytes(32)
        players = tuple(
            Player(who.key, name, nonce_for(secret, who.key), who.key, "")
            for who, name in zip(people, NAMES, strict=False)
        )
        first = pack(next_first(charter, last, players))
        signed = tuple(who.signature(Purpose.FIRST, first) for who in people)
        self.game = game = Game(check_roster(Opening(first, signed)), ANNA.key)
        self.log = game.log
        for seat, who in enumerate(people):
            game.identities[who.key] = who
            game.seats[seat] = Seat(seat, secrets_for(secret, who.key, game.id), self.log.replica)

    @property
    def due(self) -> int:
        return self.log.due or 0

    def body(self) -> Body:
        game, seat, entropy = self.game, self.due, self.rng.randbytes
        if self.log.replica.stage is Stage.CUT:
            return Cut(7)
        if self.log.replica.stage is Stage.CHOOSE:
            return entries.Choose(self.log.replica.cap[-1])
        victim = BORIS.key if self.log.roster.first.number == 1 else None
        body, view = play.unasked(game, seat, Habits(), victim, entropy), game.seat_view(seat)
        if body is None and view:
            bold = [move for move in view.legal if move not in (TAKE, PASS)]
            body = play.moved(game, seat, self.rng.choice(bold or view.legal), entropy)
        if body is None:
            raise RuntimeError("no entry is due")
        return body

    def sign(self, body: bytes, seat: int | None = None) -> Signed:
        log, seat = self.log, self.due if seat is None else seat
        key, after = log.holders[seat]
        entry = Entry(log.id, log.length, log.head, seat, after, body)
        return self.game.identities[key].sign(Purpose.ENTRY, entry)

    def notice(self, seat: int, heir: Identity | None = None) -> Signed:
        after = self.log.holders[seat].after
        acceptance = pack(Acceptance(self.log.id, seat, after))
        to = Heir(heir.key, heir.signature(Purpose.ASIDE, acceptance)) if heir else None
        return PEOPLE[seat].sign(Purpose.NOTICE, Notice(self.log.id, seat, after, to))

    def run(self, until: Callable[[Log], object] = lambda log: False) -> "Table":
        while self.game.live and not until(self.log):
            self.log.hear(self.log.due_notice() or self.sign(pack(self.body())))
        return self

    def hear(self, *messages: Signed | Clash) -> "Table":
        for message in messages:
            self.log.hear(message)
        return self

    def file(self) -> bytes:
        outcome = self.log.outcome() or self.log.abandoned(self.due)
        return write_record(self.log, outcome, ANNA, WHEN)


def is_dealt(log: Log) -> bool:
    return log.replica.stage is Stage.PLAY


def played_with(verb: Verb, seats: int, rules: str) -> Table:
    """The first seed's game that has `verb` in it."""
    for seed in range(100):
        table = Table(seed, seats, rules).run()
        if any(pack(["move", verb, 0, 0])[:-2] in item.payload for item in table.log.items):
            return table
    raise RuntimeError(f"no game has a {verb}")


def tables() -> Iterator[tuple[str, Table]]:
    yield "sound-swap", played_with(Verb.SWAP, 2, "")
    yield "sound-transfer", played_with(Verb.TRANSFER, 3, "deck=36 transfer=on swap=held")

    teams = Table(1, 4).run(is_dealt)
    leaver = (teams.due + 1) % 4
    yield "handed-over", teams.hear(teams.notice(leaver, PEOPLE[(leaver + 2) % 4])).run()
    t = Table(2, 4, last=teams.log).run(is_dealt)
    yield "resigned-second-game", t.hear(t.notice((t.due + 1) % 4)).run()
    t = Table(3, 4)
    yield "resigned-heir-is-no-partner", t.hear(t.notice(t.due, PEOPLE[(t.due + 1) % 4]))
    yield "abandoned", Table(4, 2).run(is_dealt)

    t = Table(5, 2)
    if isinstance(body := t.body(), Shuffle):
        twice = replace(body, deck=(body.deck[1], *body.deck[1:]))
        yield "evidence-false-shuffle", t.hear(t.sign(pack(twice)))
    t = Table(6, 2).run(is_dealt)
    view = t.game.seat_view(t.due)
    if view and isinstance(body := t.body(), Act):
        stolen = Act(Verb.ATTACK, (int(min(view.state.unknown)),), body.proofs[:1])
        yield "evidence-card-not-held", t.hear(t.sign(pack(stolen)))
    t = Table(7, 2).run(lambda log: log.length == 2)
    yield "evidence-out-of-turn", t.hear(t.sign(pack(Cut(0)), 1 - t.due))
    t = Table(8, 2)
    yield "evidence-nonsense", t.hear(t.sign(b"\xc1"))
    t = Table(9, 2)
    yield "evidence-two-shuffles", t.hear(t.sign(pack(t.body())), t.sign(pack(t.body())))
    t = Table(10, 2)
    yield "evidence-entry-and-notice", t.hear(t.notice(t.due), t.sign(pack(t.body())))
    t = Table(11, 2)
    one, other = t.sign(pack(t.body())), t.sign(b"")
    t.hear(one)
    yield "evidence-invalid-after-a-fork", t.hear(t.sign(b""), other)


def damaged() -> Iterator[tuple[str, bytes]]:
    table = Table(12, 2).run(lambda log: log.length == 3)
    whole = table.file()
    cover, opening, one, two = unframed(whole[whole.index(b"\n") + 1 : -64])
    item = table.log.items[1]
    yield "one-bit", whole[:3000] + bytes([whole[3000] ^ 1]) + whole[3001:]
    yield "cut-short", whole[:1000]
    yield "version-2", whole[:1000].replace(b"game 1", b"game 2")
    # The rest are sealed again, as a forger would.
    forged = replace(item, payload=item.payload[:-1] + bytes([item.payload[-1] ^ 1]))
    yield "forged-entry", sealed([cover, opening, one, pack(forged)], ANNA)
    yield "missing-entry", sealed([cover, opening, two], ANNA)
    yield "false-clash", sealed([cover, opening, one, two, pack(Clash(item, item))], ANNA)
    lie = pack([ANNA.key, WHEN, "cards", [1], [], table.log.head, None])
    yield "false-cover", sealed([lie, opening, one, two], ANNA)
    signed = table.log.roster.opening
    unsigned = replace(signed, signatures=signed.signatures[:1] * 2)
    yield "unsigned-first-entry", sealed([cover, pack(unsigned), one, two], ANNA)


def games(folder: Path) -> Iterator[Case]:
    for name, table in tables():
        log = table.log
        outcome = log.outcome() or log.abandoned(None)
        (folder / f"{name}.durak").write_bytes(table.file())
        yield {
            "file": f"{name}.durak",
            "exit": int(bool(log.charges)),
            "game": log.id,
            "length": log.length,
            "reason": outcome.reason,
            "durak": outcome.durak,
            "out": outcome.out,
            "head": outcome.head,
        }
    for name, data in damaged():
        (folder / f"damaged-{name}.durak").write_bytes(data)
        yield {"file": f"damaged-{name}.durak", "exit": 2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=FOLDER)
    folder = parser.parse_args().folder
    (folder / "games").mkdir(parents=True, exist_ok=True)
    for name, content in {
        "points": points(),
        "transcripts": list(transcripts()),
        "proofs": list(proofs()),
        "encodings": list(encodings()),
        "signatures": list(signatures()),
        "secrets": secrets(),
        "handshake": handshakes(),
        "txt": list(txt_records()),
        "games": list(games(folder / "games")),
    }.items():
        text = json.dumps(content, indent=1, ensure_ascii=False, default=lambda b: "0x" + b.hex())
        (folder / f"{name}.json").write_bytes(text.encode() + b"\n")


if __name__ == "__main__":
    main()
