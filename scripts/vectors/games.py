"""Whole saved games: sound, with evidence, and damaged."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from msgspec.structs import replace

from p2p_durak.rules import PASS, TAKE, Move, Options, Verb
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Stage, Terms
from p2p_durak.table.game import bodies
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.keys import nonce_for, secrets_for
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import sealed, write_record
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.encoding import pack, unframed
from p2p_durak.table.wire.entries import Acceptance, Body, Clash, Cut, Entry, Heir, Notice, Shuffle
from p2p_durak.table.wire.roster import Charter, Opening, Player, check_roster
from p2p_durak.table.wire.signing import Identity, Purpose, Signed
from scripts.vectors.cast import ANNA, BORIS, NAMES, PEOPLE, WHEN, Case, seeded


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
        self.game = game = LocalGame(check_roster(Opening(first, signed)), ANNA.key)
        self.log = game.log
        self.secrets = [secrets_for(secret, who.key, game.id) for who in people]
        for seat, who in enumerate(people):
            game.identities[who.key] = who
            game.seats[seat] = Seat(seat, self.secrets[seat], self.log.replica)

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
        body, view = bodies.unasked(game, seat, Habits(), victim, entropy), game.seat_view(seat)
        if body is None and view:
            bold = [move for move in view.legal if move not in (TAKE, PASS)]
            body = bodies.moved(game, seat, self.rng.choice(bold or view.legal), entropy)
        if body is None:
            raise RuntimeError("no entry is due")
        return body

    def proved(self, move: Move) -> Body:
        """`move` by the seat due, with true proofs of its cards, whether or not it is legal."""
        seat, state = self.due, self.log.replica.state
        if state is None:
            raise RuntimeError("the cards have not been dealt")
        return self.game.seats[seat].move(self.log.context(seat), state, move, self.rng.randbytes)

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
        outcome = outcome_so_far(self.log, () if self.log.outcome() else (self.due,))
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
    if view and isinstance(body := t.body(), entries.Move):
        stolen = entries.Move(Verb.ATTACK, (int(min(view.state.unknown)),), body.proofs[:1])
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


def save(folder: Path, name: str, table: Table) -> Case:
    """Writes the game's file, and gives its line of the index."""
    log = table.log
    outcome = outcome_so_far(log, ())
    (folder / f"{name}.durak").write_bytes(table.file())
    return {
        "file": f"{name}.durak",
        "exit": int(bool(log.charges)),
        "game": log.id,
        "length": log.length,
        "reason": outcome.reason,
        "durak": outcome.durak,
        "out": outcome.out,
        "head": outcome.head,
    }


def games(folder: Path) -> Iterator[Case]:
    for name, table in tables():
        yield save(folder, name, table)
    for name, data in damaged():
        (folder / f"damaged-{name}.durak").write_bytes(data)
        yield {"file": f"damaged-{name}.durak", "exit": 2}
