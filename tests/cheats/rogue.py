"""A player who has rewritten their client, at a table of honest ones."""

import contextlib
import io
import json
from collections.abc import Callable
from typing import NamedTuple

from p2p_durak import cli
from p2p_durak.rules import Options
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Reason, Terms
from p2p_durak.table.log.record import read_record
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Body
from p2p_durak.table.wire.signing import Purpose
from scripts.sim.world import Node, World
from tests.cheats.bench import NAMES, next_entry, require, scalars_of


class Trick(NamedTuple):
    when: Callable  # whether this is the moment for a Rogue to try it
    forge: Callable  # what the Rogue sends: a body, a message, or a list to share out
    why: str | None  # part of the charge, or None if the message proves nothing


class Rogue(Node):
    """Runs a real peer, and so plays honestly, until it is told to send something else."""

    trick = None
    struck_at = None

    log = property(lambda self: self.game.log)
    replica = property(lambda self: self.log.replica)
    state = property(lambda self: self.replica.state)
    seat = property(lambda self: self.game.seat)
    context = property(lambda self: self.log.context(self.seat))
    others = property(lambda self: [node for node in self.world.nodes if node is not self])
    k = property(lambda self: scalars_of(self.game.seats[self.seat])[0])
    b = property(lambda self: scalars_of(self.game.seats[self.seat])[1])

    def boot(self, peer):
        peer._author.write_the_deal = lambda *_: False  # or the moment for a trick would slip by
        # A forgery is sent past the feeds, and is ignored by anyone who lacks the entry before it.
        peer._network.feeds._may_wait = lambda *_: False
        super().boot(peer)

    def do(self, given):
        super().do(given)
        if self.peer and self.game and self.game.live:
            self.consider()

    def consider(self):
        if self.trick and self.struck_at is None and self.trick.when(self):
            self.struck_at, self.known = self.log.length, self.game
            self.scalars = (self.k, self.b)
            forged = self.trick.forge(self)
            messages = forged if isinstance(forged, list) else [forged]
            for number, node in enumerate(self.others):
                self.tell(node, messages[number % len(messages)])
            for spare in messages[len(self.others) :]:
                self.tell(self.others[0], spare)
            if self.trick.why:
                self.peer = None  # or its honest half would go on to sign the true entry

    def duty(self, context=None):
        return self.game.seats[self.seat].duty(context or self.context, self.rng.randbytes)

    def entry(self, body, **changes):
        return self.identity.sign(Purpose.ENTRY, next_entry(self.log, self.seat, body, **changes))

    def tell(self, node, message):
        if isinstance(message, Body):
            message = self.entry(message)
        for wire in self.links.values():
            if wire.other(self) is node:
                self.send(wire, pack(message))


def table(seats, seed=0, kinds=None, games=0, **rules):
    """A full table, at which `kinds` gives the class of each dishonest player by arrival."""
    world, kinds = World(seed), kinds or {}
    terms = Terms("Gallery", Options(**{"deck": 24, **rules}), seats, games)
    world.open(NAMES[0], terms, kind=kinds.get(0, Node))
    for number in range(1, seats):
        world.join(NAMES[number], kind=kinds.get(number, Node))
    for node, neighbour in zip(world.nodes, world.nodes[1:] + world.nodes[:1], strict=True):
        node.peer._author.arm_trick(neighbour.key)  # so that there is a cut
    return world


def verify(folder, data):
    """The exit code of `p2p-durak verify --json`, and what it printed."""
    path, printed = folder / "game.durak", io.StringIO()
    path.write_bytes(data)
    with contextlib.redirect_stdout(printed):
        code = cli.main(["verify", "--json", str(path)])
    return code, json.loads(printed.getvalue())


def convicted(honest, game, guilty, folder, why="", losers=()):
    """Waits until all of `honest` blame the keys `guilty`, and checks that they blame no other.

    `losers` are the seats that the cards or a resignation had already made duraks.
    """
    world, seats = honest[0].world, sorted(map(game.roster.keys.index, guilty))

    def blamed(node):
        return {caught.key for caught in node.events(events.Caught)}

    world.run_until(lambda: all(blamed(node) >= set(guilty) for node in honest), limit=30)
    world.run_for(0.05)
    for node in honest:
        require(blamed(node) == set(guilty), f"{node} blamed an honest player")
        for caught in node.events(events.Caught):
            what = str(caught.what)
            require(what.startswith(game.roster.names[caught.seat]), what)
            require(("cheated." in what) != ("two different" in what), what)
            require(why in what, what)
    records = [read_record(node.records[game.id]) for node in honest]
    require(len({record.outcome for record in records}) == 1, "the honest players disagree")
    # Files with the same contents differ only in who saved them.
    for node in {r.frames: node for r, node in zip(records, honest, strict=True)}.values():
        code, report = verify(folder, node.records[game.id])
        require(code == 1, f"verify exits {code} on {node}'s file: {report}")
        require(
            (report["reason"], report["durak"]) == (Reason.CHEATED, sorted({*seats, *losers})),
            report,
        )
        require(sorted(charge["seat"] for charge in report["evidence"]) == seats, report)
        require(report["head"] == records[0].cover.head.hex(), report)
