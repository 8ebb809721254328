"""Real peers on a pretend network, with a pretend clock and disks. A seed decides everything.

world = World(seed)
ann = world.open("Ann", Terms("Kitchen", Options(), players=2, games=1))
bob = world.join("Bob")
world.run_until(world.is_over)
"""

import heapq
import itertools
import random
from collections import Counter, deque
from dataclasses import dataclass

from p2p_durak import bots
from p2p_durak.app.unasked import TICK, bot_level, unasked_commands
from p2p_durak.net.dial_plan import DialPlan, is_seated
from p2p_durak.rules import PASS, Verb, legal_moves
from p2p_durak.rules.raising import as_if_due
from p2p_durak.store.journal import batch, new_journal, read_journal
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Play, SayDone, TakeBack
from p2p_durak.table.api.prompts import Answer, Standing
from p2p_durak.table.journal import Journalled, SavedState, read_notes
from p2p_durak.table.keys import Bot
from p2p_durak.table.log.record import read_record
from p2p_durak.table.peer.io import LinkDown, LinkUp, Received, Slept, Tick
from p2p_durak.table.peer.peer import Peer
from p2p_durak.table.wire.frames import read_frame
from p2p_durak.table.wire.roster import Charter
from p2p_durak.table.wire.signing import Identity, Purpose

EPOCH = 1_800_000_000


class Node:
    """One laptop. With `auto`, a bot makes its player's moves and it stops waiting when it may."""

    def __init__(self, world, name):
        self.world = world
        self.name = name
        self.rng = random.Random(f"{world.seed}/{name}")
        self.identity = Identity(self.rng.randbytes(32))
        # The peer's own randomness, kept apart so that a seed's deals don't depend on the timing.
        self.entropy = random.Random(f"{world.seed}/{name}/secrets").randbytes
        self.key = self.identity.key
        self.peer = None
        self.auto = True
        self.habits = Habits(always_ready=True)
        self.disk = b""
        self.written_at = 0.0
        self.records = {}
        self.hands = []
        self.practised = {}  # by attempt
        self.updates = []
        self.earlier_updates = []  # from before the player left and joined again
        self.trace = []
        self.last = None  # the peer's latest output
        self.closed = None
        self.links = {}
        self.prompt = None  # for the seat that is due here
        self._offered = set()  # the chances to throw out of turn that it has had
        self._whims = random.Random(f"{world.seed}/{name}/throwing")
        self.dying = False  # crash during the next journal write
        self.asleep = False
        self.lag = 0.0  # how far its steady clock has fallen behind, by sleeping
        self.life = 0
        self._mark = b""

    # Tests look inside a peer, and cheats rewrite it. The product does neither.
    game = property(lambda self: self.peer._phases.game)
    participant = property(lambda self: self.peer._phases.participant)
    lobby = property(lambda self: self.peer._phases.lobby)
    leaving = property(lambda self: self.peer._phases.leaving)
    presences = property(lambda self: self.peer._presences)
    relay = property(lambda self: self.peer._network.relay)
    saved = property(lambda self: self.peer._journal.saved)
    party = property(lambda self: self.peer._presence().party)

    def __repr__(self):
        return self.name

    @property
    def view(self):
        return self.updates[-1].view

    @property
    def is_seated(self):
        return bool(self.updates) and is_seated(self.view, self.last.leaving)

    def events(self, kind=object):
        return [e for update in self.updates for e in update.events if isinstance(e, kind)]

    def set_habits(self, habits):
        self.habits = self.peer._habits = habits

    def boot(self, peer):
        self.peer, self.closed, self.prompt = peer, None, None
        self.plan, self.table = DialPlan(self.key), self.presences.table
        self.life += 1
        self._beat(self.life)

    def resume(self, clock_error=0.0):
        now, away = self.world.now - self.lag, self.world.now - self.written_at
        kept, wall = read_notes(read_journal(self.disk)), EPOCH + self.world.now + clock_error
        self.boot(
            Peer.resume(
                self.identity,
                kept,
                self.entropy,
                now,
                wall,
                habits=self.habits,
                records=self.saved_games(),
                away_for=away,
            )
        )

    def saved_games(self):
        return [read_record(data) for data in self.records.values()]

    def crash(self):
        self.peer, self.dying = None, False
        for wire in list(self.links.values()):
            self.world.hang_up(wire, self)

    def sleep(self, seconds, noticed=True):
        """Closes the lid. The steady clock stands still, which the driver may fail to notice."""

        def wake():
            self.asleep, self.prompt, self.lag = False, None, self.lag + seconds
            self.do(Slept(seconds) if noticed else Tick())

        self.asleep = True
        self.world.after(seconds, wake)

    def do(self, given):
        """Hands the peer a command or any other input, and carries out what it says."""
        if self.peer is None or self.asleep:
            return
        self.last = out = self.peer.handle(given, self.world.now - self.lag)
        self.trace += [*out.trace, *(f"dropped a link: {why}" for _, why in out.drops)]
        for game, data in out.records:
            self._save(game, data)
        self.hands += out.hands
        self.practised |= {each.attempt: each for each in out.practised}
        if out.journal and not self._write(out):
            return
        for number, frame in out.frames:
            if number in self.links:
                self.send(self.links[number], frame)
        for number, _ in out.drops:
            if number in self.links:
                self.world.hang_up(self.links[number], self)
        self.updates += out.updates
        if out.closed:
            self.closed = out.updates[-1].events[-1]
            self.crash()
            return
        if out.busy:
            self.later(self.rng.uniform(0.001, 0.03), Tick())
        if out.alarm is not None:
            self.later(out.alarm, Tick())
        self._answer(out)

    def send(self, wire, frame):
        self.world.transmit(wire, self, frame)

    def later(self, delay, given):
        life = self.life
        self.world.after(delay, lambda: self.life == life and self.do(given))

    def _save(self, game, data):
        """A saved game only grows, though one piece of evidence may give way to an earlier one."""
        if game in self.records:
            old, new = (list(read_record(each).contents()) for each in (self.records[game], data))
            has_evidence = any(log.charges for g in self.peer._phases.games for log in g.log.chains)
            if len(new) < len(old) or not (set(old) <= set(new) or has_evidence):
                raise AssertionError(f"seed {self.world.seed}: a saved game of {self} has shrunk")
        self.records[game] = data

    def _write(self, out):
        self.written_at = self.world.now
        if out.rewrite:
            self._mark = self.rng.randbytes(16)
            written = new_journal(out.journal, self._mark)
        else:
            written = self.disk + batch(out.journal) + self._mark
        if not self.dying or not self.disk:
            self.disk = written
            return True
        if out.rewrite:  # a rename either happens or does not
            self.disk = self.rng.choice([self.disk, written])
        else:
            cut = self.rng.randint(len(self.disk), len(written))
            holes = (
                bytes(self.rng.randint(0, len(written) - cut)) if self.rng.random() < 0.3 else b""
            )
            self.disk = written[:cut] + holes
        self.world.tally["torn writes"] += 1
        self.crash()
        return False

    def _answer(self, out):
        before = self.prompt
        prompt = next((p for p in out.prompts if p.standing is Standing.DUE), None)
        self.prompt = prompt
        is_new = prompt and (not before or before[:3] != prompt[:3])
        if is_new and bot_level(prompt, "easy" if self.auto else None):
            self.later(
                self.rng.uniform(0, self.world.thinking),
                Answer(prompt.seat, prompt.moment, self.choose(prompt.view)),
            )
        offered, self._offered = self._offered, {p[:2] for p in out.prompts}
        for other in out.prompts if self.world.throwing else ():
            is_played = bot_level(other, "easy" if self.auto else None)
            if is_played and other.standing is not Standing.DUE and other[:2] not in offered:
                self._throw_in(other)
        for command in unasked_commands(out, self.auto):
            self.later(0, command)

    def _throw_in(self, prompt):
        """Perhaps throws out of turn, says "done" or thinks again, as a bot or a person does."""
        rng, seat, at = self._whims, prompt.seat, self.game.length
        if rng.random() >= self.world.throwing:
            return
        delay, state = rng.uniform(0, self.world.thinking), as_if_due(prompt.view.state, seat)
        throws = [move for move in legal_moves(state) if move.verb is Verb.ATTACK]
        move = rng.choice(throws) if throws and rng.random() < 0.8 else PASS
        if not prompt.level:
            self.later(delay, SayDone(seat, at) if move == PASS else Play(move, at, ahead=True))
            if rng.random() < 0.1:
                self.later(delay + rng.uniform(0, 2 * self.world.delay), TakeBack())
        elif not prompt.is_early or (move := bots.volunteer(prompt.view, "easy", rng)):
            self.later(delay, Answer(seat, prompt.moment, move))

    def choose(self, view):
        rng = random.Random(f"{self.world.seed}/{self.name}/{self.game.log.length}/{self.life}")
        if rng.random() < 0.1:
            return rng.choice(view.legal)
        return bots.choose(view, "easy", rng)

    def _beat(self, life):
        if self.peer and self.life == life:
            self.do(Tick())
            self.world.dial_from(self)
            self.world.after(TICK, lambda: self._beat(life))


@dataclass(eq=False)
class Wire:
    """A TCP connection: ordered, and held up rather than lost while its ends are cut off."""

    number: int
    ends: tuple
    queues: dict

    def other(self, node):
        return self.ends[1] if node is self.ends[0] else self.ends[0]


class World:
    def __init__(self, seed=0):
        self.seed = seed
        self.rng = random.Random(f"{seed}/network")
        self.now = 0.0
        self.nodes = []
        self.charter = None
        self.delay = 0.01  # the longest that a frame takes
        self.thinking = 0.05
        self.duplication = 0.0
        self.throwing = 0.0  # how often a thrower who is not due acts without waiting
        self.cut = set()  # pairs of nodes that cannot reach each other
        self.sent = []  # (sender, receiver, frame), as a wiretap would have it
        self.tally = Counter()
        self._agenda = []
        self._order = itertools.count()

    def open(self, name, terms, levels=(), kind=Node, solo=False):
        node = kind(self, name)
        self.charter = Charter.of(terms, node.key, node.entropy(32))
        return self._arrive(node, solo=solo, bots=tuple(Bot(*bot) for bot in enumerate(levels)))

    def join(self, name, sit=True, wait=False, levels=(), kind=Node, twin_of=None):
        known = tuple(node.key for node in self.nodes if node.peer and node.saved.sitting)
        party = tuple(Bot(*bot) for bot in enumerate(levels))
        node = kind(self, name)
        if twin_of:
            node.identity, node.key = twin_of.identity, twin_of.key
        return self._arrive(node, wait, sitting=sit, introducers=known[:6], bots=party)

    def copy(self, original, name, disk=None):
        """A second laptop with a copy of `original`'s home, on which `resume` is run."""
        node = Node(self, name)
        node.identity, node.key, node.habits = original.identity, original.key, original.habits
        node.disk, node.records = disk or original.disk, dict(original.records)
        node.written_at, node.auto = self.now, original.auto
        self.nodes.append(node)
        node.resume()
        return node

    def _arrive(self, node, wait=False, **choices):
        for before in (other for other in self.nodes if other.name == node.name):
            # The same key and saved games, but none of the old secrets.
            node.entropy = random.Random(f"{self.seed}/{node.name}/{self.now}").randbytes
            node.records = before.records
            node.earlier_updates = before.earlier_updates + before.updates
        saved = SavedState(self.charter, node.name, node.entropy(32), **choices)
        self.nodes = [other for other in self.nodes if other.name != node.name] + [node]
        node.boot(
            Peer(
                node.identity,
                Journalled(saved),
                node.entropy,
                self.now,
                EPOCH + self.now,
                habits=node.habits,
                records=node.saved_games(),
                waits_for_seat=wait,
            )
        )
        return node

    def after(self, delay, action):
        heapq.heappush(self._agenda, (self.now + delay, next(self._order), action))

    def run_until(self, condition, limit=600):
        """Raises if `limit` pretend seconds pass first."""
        deadline = self.now + limit
        while not condition():
            if not self._agenda or self._agenda[0][0] > deadline:
                raise AssertionError(f"seed {self.seed}: still waiting at {self.now:.1f} s")
            self.now, _, action = heapq.heappop(self._agenda)
            action()

    def run_for(self, seconds):
        passed = []
        self.after(seconds, lambda: passed.append(True))
        self.run_until(lambda: passed, seconds + 1)

    def yields(self):
        """How many different yields have been sent."""
        frames = {frame for *_, frame in self.sent if b"\xa5yield" in frame}
        return sum(getattr(read_frame(f), "purpose", None) is Purpose.ENTRY for f in frames)

    def is_over(self):
        """Every peer has closed, or is down."""
        return not any(node.peer for node in self.nodes)

    def all_ended(self, games=1):
        return all(len(node.events(events.Ended)) >= games for node in self.nodes if node.peer)

    def reaches(self, one, other):
        return frozenset((one, other)) not in self.cut and not (one.asleep or other.asleep)

    def isolate(self, *group):
        self.cut |= {frozenset((a, b)) for a in group for b in self.nodes if b not in group}

    def dial_from(self, node):
        """Follows the product's plan. mDNS and TCP both get through unless the two are cut off."""
        if node.peer is None or node.asleep or node.last is None:
            return
        near = {
            other.key: other
            for other in self.nodes
            if other.peer and other.table == node.table and self.reaches(node, other)
        }
        due = node.plan.due(
            self.now,
            wanted=node.last.wanted,
            linked={wire.other(node).key for wire in node.links.values()},
            advertised={key: other.is_seated for key, other in near.items() if other.updates},
            introducers=node.saved.introducers,
            former=node.last.former,
            seated=node.is_seated,
            leaving=node.last.leaving,
        )
        for key in due:
            if key in near and node.peer:
                self.connect(node, near[key])

    def connect(self, node, other):
        wire = Wire(next(self._order), (node, other), {node: deque(), other: deque()})
        node.links[wire.number] = wire
        self._queue(wire, other, LinkUp(wire.number, node.key, node.name, False))
        node.do(LinkUp(wire.number, other.key, other.name, True))
        return wire

    def transmit(self, wire, sender, frame):
        receiver = wire.other(sender)
        self.sent.append((sender, receiver, frame))
        self._queue(wire, receiver, Received(wire.number, frame))
        if self.rng.random() < self.duplication:
            # Again later, out of its place.
            self.tally["duplicates"] += 1
            again = Received(wire.number, frame)
            self.after(self.rng.uniform(0, 2), lambda: self._queue(wire, receiver, again))

    def hang_up(self, wire, node):
        """What is still on its way may be lost, as after a TCP reset."""
        del node.links[wire.number]
        unread = wire.queues[wire.other(node)]
        for _ in range(self.rng.randint(0, len(unread))):
            unread.pop()
        self._queue(wire, wire.other(node), LinkDown(wire.number))

    def _queue(self, wire, receiver, given):
        queue = wire.queues[receiver]
        queue.append(given)
        if len(queue) == 1:
            self.after(self.rng.uniform(0, self.delay), lambda: self._deliver(wire, receiver))

    def _deliver(self, wire, receiver):
        queue = wire.queues[receiver]
        if not self.reaches(*wire.ends):
            if queue and any(wire.number in end.links for end in wire.ends):
                self.after(TICK, lambda: self._deliver(wire, receiver))
            return
        for _ in range(len(queue)):
            if not queue:
                break
            given = queue.popleft()
            if isinstance(given, LinkUp) and receiver.peer:
                receiver.links[wire.number] = wire
            if wire.number in receiver.links:
                if isinstance(given, LinkDown):
                    del receiver.links[wire.number]
                receiver.do(given)
