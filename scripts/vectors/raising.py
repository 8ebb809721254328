"""Vectors for throwing in out of turn: its messages, and games that each turn on one rule."""

from collections.abc import Iterator

import msgpack

from p2p_durak.rules import PASS, TAKE, Move, Verb
from p2p_durak.table.wire.encoding import pack, replace
from p2p_durak.table.wire.entries import Done, Raise, Yield
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.version import VERSION
from scripts.vectors.cast import BORIS, Case, seeded
from scripts.vectors.records import described
from scripts.vectors.table import Table, is_dealt


def raising_encodings() -> Iterator[Case]:
    game = seeded("game")
    hand = Raise(game, seeded("head"), 1)
    signature = BORIS.signature(Purpose.ASIDE, pack(hand))
    for kind, name, valid, message in [
        ("Aside", "raise", True, hand),
        ("Aside", "done", True, Done(game, 12, 1)),
        ("Body", "yield", True, Yield(1, signature)),
        ("Aside", "a raise that names a card", False, ["raise", game, hand.head, 1, 40]),
        ("Aside", "a raise for seat 6", False, replace(hand, seat=6)),
        ("Aside", "done at length 0", False, Done(game, 0, 1)),
        ("Body", "a yield with 63 bytes", False, Yield(1, signature[:63])),
        ("Body", "a raise for a body", False, hand),
    ]:
        case = {"type": kind, "name": name, "valid": valid, "bytes": pack(message)}
        yield case | ({"value": msgpack.unpackb(pack(message))} if valid else {})


class Bout(Table):
    """A game that has been led to. Nobody is called for trumps, and most cards fit."""

    def __init__(self, seats: int, rules: str = "", version: int = VERSION) -> None:
        rules = f"cut_trick=off swap=off throw_in=at-least first_bout=5 {rules}"
        last = Table(200, seats, rules, version=version).resign().log
        super().__init__(201, seats, rules, last, version=version)
        self.attacker = self.run(is_dealt).due
        self.helper = (self.attacker + 2) % seats
        self.throw()

    def play(self, *moves: Move) -> "Bout":
        for move in moves:
            self.write(self.proved(move))
        return self

    def throw(self) -> "Bout":
        view = self.game.seat_view(self.due)
        return self.play(min(m for m in (view.legal if view else ()) if m.verb is Verb.ATTACK))

    def yield_to(self, seat: int) -> "Bout":
        return self.write(self.yielding(seat))


def games() -> Iterator[tuple[str, Table]]:
    t = Bout(3)
    t.yield_to(t.attacker).throw().yield_to(t.attacker).play(PASS).yield_to(t.helper).throw()
    yield "throws", t.play(TAKE).yield_to(t.helper).throw().play(PASS, PASS).run(is_dealt)
    t = Bout(3)
    yield "before-consent", t.yield_to(t.helper)

    t = Bout(2)
    yield "forged-hand", t.write(t.yielding(t.attacker, by=t.due))
    t = Bout(2)
    stale = t.yielding(t.attacker)
    yield "stale-hand", t.write(stale).throw().write(stale)
    t = Bout(2)
    for _ in range(4):
        t.yield_to(t.attacker).throw()
    yield "no-room", t.yield_to(t.attacker)
    t = Bout(2)
    yield "raiser-passes", t.yield_to(t.attacker).play(PASS)
    t = Bout(2, "transfer=on")
    yield "before-transfer", t.yield_to(t.attacker)
    t = Bout(2, version=1)
    yield "version-1", t.yield_to(t.attacker)

    t = Bout(4)
    t.yield_to(t.attacker).hear(t.notice(t.attacker, heir=t.helper))
    yield "handed-over", t.play(TAKE)
    t = Bout(4)
    yield "played-on", t.yield_to(t.attacker).without(t.helper).play(TAKE)


def raising_games() -> Iterator[tuple[bytes, Case]]:
    """Each file, with its line of the index."""
    for name, table in games():
        data = table.file()
        yield data, {"file": f"raising-{name}.durak", **described(data)}
