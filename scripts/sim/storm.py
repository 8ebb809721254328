"""An evening of bad luck from one seed: faults, then calm, then everything that must still hold."""

import random
from collections import defaultdict
from dataclasses import replace

from p2p_durak.rules import CHOICES, Options
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Resign, SayText
from p2p_durak.table.api.views import Reason, Terms
from p2p_durak.table.game.replay import replay
from p2p_durak.table.log.record import Content, read_record
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import unframed, unpack_any
from p2p_durak.table.wire.entries import Clash, read_signed
from p2p_durak.table.wire.frames import read_frame
from p2p_durak.table.wire.signing import Purpose, Signed
from scripts.sim.world import World

STORM = 12.0  # seconds of faults
GRACE = 40  # longer than any fault, so that only a real absence is given up on


def require(condition, world, what):
    """Not an assert, so that a soak under `python -O` still checks."""
    if not condition:
        raise AssertionError(f"seed {world.seed}: {what}")


def last_chain(record):
    frames = (unpack_any(frame, Content) for frame in unframed(record.frames))
    ids = [frame.continuation.agreement.id for frame in frames if isinstance(frame, WentOn)]
    return ids[-1] if ids else record.roster.id


def check_hands_kept(node):
    """The hidden cards that a player held at an early end are the ones that they play on with."""
    held = None
    for update in node.updates:
        game = update.view.game
        for event in update.events:
            if isinstance(event, events.Started):
                held = None
            elif isinstance(event, events.Ended) and game.state and game.seat in game.own:
                held = set(game.views[game.seat].hand)
            elif isinstance(event, events.Restocked) and held and event.hand is not None:
                same = held - game.state.seen == set(event.hand) - game.state.seen
                require(same, node.world, f"{node} plays on with another hand")
                node.world.tally["hands compared after a restock"] += 1


def check_turns(node):
    """Every move follows its own seat's turn, and no bot is ever refused one."""
    turn = None
    for update in node.updates:
        game = update.view.game
        for event in update.events:
            if isinstance(event, events.Started | events.Continued):
                turn = None  # what is retold after a restart has no turns
            elif isinstance(event, events.Turn):
                turn = event.seat
            elif isinstance(event, events.Moved) and turn is not None and not game.catching_up:
                is_ours = event.seat in game.own or game.players[event.seat].level
                require(turn == event.seat or is_ours, node.world, f"{node} missed a turn")
            elif isinstance(event, events.Noted):
                require("fault in" not in str(event.text), node.world, f"{node}: {event.text}")


class Storm:
    seat_counts = (2, 2, 3, 3, 4, 4, 4, 5, 6, 6)
    plays_on = False

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.world = world = World(seed)
        self.tally = world.tally
        self.absent = set()  # nodes that left or never came back
        options = Options(**{name: rng.choice(values) for name, values in CHOICES.items()})
        seats = rng.choice([n for n in self.seat_counts if n <= options.most_seats])
        if rng.random() < 0.25:  # more teams than chance would give, for the hand-overs
            options, seats = replace(options, teams="pairs"), 4
        levels = ["easy"] * (rng.randrange(seats - 1) if rng.random() < 0.2 else 0)
        self.games = rng.choice([1, 1, 2])
        terms = Terms("Storm", options, seats, 0, GRACE, rng.choice([0, 0, 30]))
        world.delay = rng.choice([0.005, 0.05, 0.3])
        world.thinking = rng.choice([0.02, 0.2])
        world.duplication = rng.choice([0, 0.02, 0.2])
        world.throwing = 0.8 if seed % 4 else 0.2
        world.open("P0", terms, levels)
        for number in range(1, seats - len(levels)):
            world.join(f"P{number}")
        self.players = list(world.nodes)
        if rng.random() < 0.2:
            world.after(rng.uniform(0, STORM), lambda: world.join("Watcher", sit=False))
        self.firewalls = set()
        faults = [
            self.crash,
            self.crash,
            self.tear,
            self.tear,
            self.partition,
            self.partition,
            self.chat,
        ]
        if len(self.players) > 2 and rng.random() < 0.25:
            # A chain: each reaches only its neighbours, all evening.
            chain = rng.sample(self.players, len(self.players))
            self.firewalls = {
                frozenset((a, b)) for i, a in enumerate(chain) for b in chain[i + 2 :]
            }
            world.cut |= self.firewalls
            self.tally["evenings over a chain of relays"] += 1
        else:
            faults += [self.leave, self.leave] * (2 if len(options.sides(seats)) < seats else 1)
            faults += [self.vanish] * (rng.random() < 0.3)
        faults += [self.resign] * (rng.random() < 0.5)
        for _ in range(rng.randint(1, 6)):
            fault, node = rng.choice(faults), rng.choice(self.players)
            world.after(
                rng.uniform(0, STORM),
                lambda f=fault, n=node: n.peer and n not in self.absent and f(n),
            )

    def crash(self, node):
        self.tally["crashes"] += 1
        node.crash()
        self.world.after(self.rng.uniform(0, 6), lambda: self.revive(node))

    def tear(self, node):
        node.dying = True
        self.world.after(self.rng.uniform(1, 6), lambda: self.revive(node))

    def revive(self, node):
        node.dying = False
        if node.peer is None and node.closed is None and node not in self.absent:
            node.resume(clock_error=self.rng.choice([0, 0, -3600]))

    def partition(self, node):
        self.tally["partitions"] += 1
        self.world.isolate(node, *(n for n in self.world.nodes if self.rng.random() < 0.3))
        self.world.after(self.rng.uniform(0.5, 10), self.heal)

    def heal(self):
        self.world.cut = set(self.firewalls)

    def chat(self, node):
        node.do(SayText("still here?"))

    def resign(self, node):
        node.do(Resign())

    def leave(self, node):
        if node.game:
            self.absent.add(node)
            node.do(Leave())

    def vanish(self, node):
        if node.game:
            self.absent.add(node)
            node.crash()

    def is_settled(self):
        """Everyone still there has seen the games out, or has nobody left to play with."""
        alive = [node for node in self.world.nodes if node.peer]
        seats = sum(len(n.party) for n in alive if n in self.players)
        for node in alive:
            game = node.game
            if game and game.roster.first.number >= self.games:
                node.set_habits(Habits(play_on=self.plays_on))
        games = {node.game and node.game.roster.id for node in alive}
        return len(games) <= 1 and all(
            node.lobby
            and node.game
            and not node.leaving
            and not node.view.game.question
            and (node.game.roster.first.number >= self.games or seats < 2)
            for node in alive
        )

    def run(self):
        world = self.world
        for _ in range(int(4 * (STORM + 11))):
            world.run_for(0.25)
            self.is_settled()
        self.heal()
        for _ in range(2400):
            if self.is_settled():
                break
            world.run_for(0.25)
        require(self.is_settled(), world, "the game did not end")
        world.run_for(3)
        self.check()
        return self.tally

    def check(self):
        world = self.world
        signed = self.check_wiretap()
        self.tally["yields"] += world.yields()
        accounts = defaultdict(dict)
        for node in world.nodes:
            require(not node.events(events.Caught), world, f"{node} convicted somebody")
            check_hands_kept(node)
            check_turns(node)
            refusals = node.closed and node.closed.failed
            require(not refusals or self.absent, world, f"{node} was sent away: {node.closed}")
            for game, data in node.records.items():
                if node not in self.absent:
                    accounts[game][node] = read_record(data)
        for records in accounts.values():
            longest = max(records.values(), key=lambda record: len(record.frames))
            # Someone who was away for the whole of a continuation may never see it.
            chain = last_chain(longest)
            seen = (record for record in records.values() if last_chain(record) == chain)
            outcomes = {record.outcome for record in seen}
            if chain != longest.roster.id:  # who walked out before it is each machine's own record
                outcomes = {replace(o, walked_out=(), lost=()) for o in outcomes}
            results = {o for o in outcomes if o.reason is not Reason.ABANDONED}
            require(len(results) <= 1, world, f"peers disagree: {results}")
            require(results == outcomes or self.absent, world, "abandoned though all came back")
            told = [event for update in replay(longest) for event in update.events]
            if results:
                frames = [unpack_any(frame, Content) for frame in unframed(longest.frames)]
                kept = {frame.digest for frame in frames if isinstance(frame, Signed)}
                sent = signed[last_chain(longest)]
                require(sent <= kept, world, "an entry that was sent is not in the log")
            self.tally["continuations"] += sum(isinstance(e, events.Continued) for e in told)
            self.tally["games"] += 1
            self.tally[f"ended: {(results or outcomes).pop().reason}"] += 1
            self.tally["hand-overs"] += sum(isinstance(event, events.TakenOver) for event in told)

    def check_wiretap(self):
        """No key signed two things for one place. Returns the entries sent, by game."""
        places, entries = {}, defaultdict(set)
        for data in {frame for _, _, frame in self.world.sent}:
            frame = read_frame(data)
            require(not isinstance(frame, Clash), self.world, "evidence was sent")
            if isinstance(frame, Signed) and frame.purpose in (Purpose.ENTRY, Purpose.NOTICE):
                said = read_signed(frame)
                spots = [(said.seat, said.after)]
                if frame.purpose is Purpose.ENTRY:
                    spots.append(said.index)
                    entries[said.game].add(frame.digest)
                for spot in spots:
                    earlier = places.setdefault((said.game, frame.key, spot), frame.digest)
                    require(earlier == frame.digest, self.world, "a key signed twice")
        return entries


class Departures(Storm):
    """Players go at any entry of a game, and the rest play on, with bad luck in the restock."""

    seat_counts = (3, 3, 4, 4, 5, 6)
    plays_on = True

    def __init__(self, seed):
        super().__init__(seed)
        self.games = 1
        self.struck = set()
        self.goes_at = self.rng.randint(15, 70)
        for node in self.players:
            node.set_habits(Habits(always_ready=True, play_on=True))
        self.world.after(0, self.watch)

    def watch(self):
        rng, present = self.rng, [n for n in self.players if n.peer and n not in self.absent]
        games = [node.game for node in present if node.game and node.game.live]
        game = max(games, key=lambda game: game.length, default=None)
        if game and game.id not in self.struck and game.length >= self.goes_at:
            self.struck.add(game.id)
            self.goes_at = game.length + rng.choice([1, 2, 4, 7, 10, 20, 40])
            faults = [self.resign] + [self.vanish, self.vanish, self.leave] * (not self.firewalls)
            if game.earlier:
                faults += [self.crash, self.tear] * 2
            for node in rng.sample(present, min(len(present), rng.choice([1, 1, 1, 2]))):
                rng.choice(faults)(node)
        if self.world.now < 8 * GRACE:
            self.world.after(0.02, self.watch)
