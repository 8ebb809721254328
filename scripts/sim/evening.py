"""A whole evening from one seed: long absences, splits, newcomers and a liar, and then calm.

A storm asks only that peers agree within a game. An evening asks that people get back to one table,
that no loss leaves a tally, that nobody who stayed is blamed, and that each machine's tally, its
statistics and `verify` all tell one story.
"""

import random
from collections import Counter

from p2p_durak.rules import CHOICES, Options
from p2p_durak.store.games import summary_of
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, Leave, Play, Propose, Resign, Start, VoteToStop
from p2p_durak.table.api.views import Reason, Terms
from p2p_durak.table.game.replay import replay
from p2p_durak.table.peer.io import Listening, Tick
from p2p_durak.table.wire.entries import Clash
from p2p_durak.ui.text.results.stats import by_player
from scripts.sim import lies
from scripts.sim.storm import check_hands_kept, require
from scripts.sim.world import World

GRACE = 10
TROUBLE = 15.0  # seconds in which a fault may begin; it may last for three grace times more
TO_ONE_TABLE = 12 * GRACE  # from the end of the last fault


def amends(update):
    return any(isinstance(event, events.Amended) for event in update.events)


def move_at_once(node):
    """As a program would on `resume`, and not as it did before."""
    node.do(Tick())
    if turn := node.peer and node.view.game and node.view.game.my_turn:
        node.do(Play(turn.legal[-1]))


class Evening:
    def __init__(self, seed):
        self.rng = rng = random.Random(f"evening/{seed}")
        # A stream of its own, so that a seed's faults don't depend on what is proposed.
        self.whims = random.Random(f"proposals/{seed}") if seed % 3 == 1 else None
        self.world = world = World(seed)
        self.tally = world.tally
        self.disturbed = set()  # the names of those who were not there throughout
        self.restored = set()  # and of those who went on from an old journal
        self.twins = []
        self.absences = 0
        self.calm_at = TROUBLE
        self.cuts = []
        self.hurried = {}
        world.delay, world.thinking = rng.choice([0.005, 0.05, 0.2]), rng.choice([1.5, 3, 3])
        world.throwing = 0.8 if seed % 4 else 0.2
        count = rng.choice([2, 2, 3, 3, 3, 4, 4, 4, 5])
        options = Options(deck=24 if count < 4 or (rng.random() < 0.6 and count == 4) else 36)
        world.open("P0", Terms("Evening", options, grace=GRACE, clock=rng.choice([0, 0, 0, 5])))
        self.liar = None
        lies_at = rng.randrange(count) if rng.random() < 0.5 else None
        for number in range(1, count):
            bots = ["easy"] * (
                number == lies_at and count < options.most_seats and rng.random() < 0.4
            )
            world.join(f"P{number}", wait=True, levels=bots)
        for node in world.nodes:
            node.set_habits(Habits(always_ready=True, play_on=seed % 2 == 1))
        world.run_for(1.5)
        if self.whims:
            self.propose()
            world.run_for(1.5)
        world.nodes[0].do(Start())
        world.run_until(lambda: all(node.game for node in world.nodes), 30)
        if lies_at is not None:
            self.liar = world.nodes[lies_at]
            for _ in range(rng.randint(1, 2)):
                world.after(rng.uniform(0, TROUBLE), self.lie)
        faults = [self.crash, self.crash, self.sleep, self.go_offline, self.split, self.split]
        faults += [self.lose_tail, self.arrive, self.resign, self.think]
        faults += [
            self.back_up,
            self.back_up,
            self.copy_home,
            self.copy_key,
            self.leave,
            self.leave,
        ]
        for _ in range(rng.randint(0 if self.liar else 1, 3)):
            world.after(rng.uniform(0, TROUBLE), rng.choice(faults))
        self.calm_at += world.now

    @property
    def honest(self):
        return [node for node in self.world.nodes if node not in (self.liar, *self.twins)]

    def someone(self):
        awake = [n for n in self.honest if n.peer and n.disk and not (n.asleep or n.leaving)]
        return self.rng.choice(awake) if awake else None

    def absence(self, what, *nodes):
        """How long a fault lasts. Most outlast the grace time."""
        seconds = self.rng.uniform(0.3 * GRACE, 3 * GRACE)
        self.tally[what] += 1
        self.disturbed |= {node.name for node in nodes}
        self.absences += bool(nodes)
        self.calm_at = max(self.calm_at, self.world.now + seconds)
        return seconds

    def crash(self):
        if node := self.someone():
            node.crash()
            self.world.after(self.absence("crashes", node), node.resume)

    def lose_tail(self):
        # An entry that only an absent machine holds can't be had back, and the manual says so.
        nodes = self.world.nodes
        level = all(n.peer and n.game and not (n.asleep or n.leaving) for n in nodes)
        level = level and not (self.cuts or self.twins)
        if level and len({n.game.log.head for n in nodes}) == 1 and len(self.honest) > 1:
            node = self.someone()
            first_batch = 36 + 4 + int.from_bytes(node.disk[36:40]) + 32 + 16
            node.crash()
            node.disk = node.disk[: max(first_batch, len(node.disk) - 4096)]
            self.world.after(self.absence("lost journal tails", node), node.resume)

    def back_up(self):
        """The journal is copied now, and put back after some more play."""

        def restore():
            if node.peer and not (node.asleep or node.leaving):
                node.crash()
                node.disk, node.written_at = disk, self.rng.choice([then, self.world.now])
                self.restored.add(node.name)
                seconds = self.absence("restored backups", node) * self.rng.choice([0.1, 1])
                self.world.after(seconds, lambda: (node.resume(), move_at_once(node)))

        if node := self.someone():
            disk, then = node.disk, self.world.now
            self.world.after(self.absence("backups"), restore)

    def copy_home(self):
        if node := self.someone():
            self.restored.add(node.name)
            twin = self.world.copy(node, f"T{len(self.twins)}")
            self.run_twin("copied homes", node, twin)
            move_at_once(twin)

    def copy_key(self):
        if node := self.someone():
            twin = self.world.join(f"T{len(self.twins)}", wait=True, twin_of=node)
            self.run_twin("second laptops with one key", node, twin)

    def run_twin(self, what, node, twin):
        """If it is the first laptop that has stepped aside, its player goes back to it."""

        def switch_off():
            twin.crash()
            self.world.nodes.remove(twin)
            if node.closed and node.last.keeps_journal:
                self.tally["first laptops that stepped aside"] += 1
                node.resume()

        self.twins.append(twin)
        self.apply_cuts()
        self.world.after(self.absence(what, node), switch_off)

    def leave(self):
        def come_back():
            if node.peer:
                self.world.after(0.5, come_back)
            elif node in self.world.nodes:
                self.world.join(node.name, wait=True).set_habits(node.habits)
                self.apply_cuts()

        if node := self.someone():
            node.do(Leave())
            self.world.after(self.absence("players who left and joined again", node), come_back)

    def sleep(self):
        if node := self.someone():
            node.sleep(self.absence("suspends", node))

    def go_offline(self):
        if node := self.someone():
            node.do(Listening((), online=False))
            seconds = self.cut_off("lost networks", node)
            self.world.after(seconds, lambda: self.reconnect(node))

    def reconnect(self, node):
        if node.asleep:
            self.world.after(0.1, lambda: self.reconnect(node))
        node.do(Listening(()))

    def split(self):
        nodes = self.world.nodes
        self.cut_off("splits", *self.rng.sample(nodes, self.rng.randint(1, len(nodes) // 2)))

    def cut_off(self, what, *group):
        def heal():
            self.cuts.remove(group)
            self.apply_cuts()

        self.cuts.append(group)
        self.apply_cuts()
        self.world.after(seconds := self.absence(what, *group), heal)
        return seconds

    def apply_cuts(self):
        self.world.cut = set()
        for group in self.cuts:
            self.world.isolate(*group)

    def arrive(self):
        """A newcomer joins whichever part of the table is nearest."""
        self.tally["newcomers"] += 1
        node = self.world.join(f"N{self.tally['newcomers']}", wait=True)
        if self.cuts and self.rng.random() < 0.5:
            self.cut_off("newcomers to a split table", node, *self.cuts[0])
        self.apply_cuts()

    def resign(self):
        if node := self.someone():
            node.do(Resign())

    def think(self):
        """Someone leaves the keyboard."""

        def come_back():
            node.auto, node.prompt = True, None

        if node := self.someone():
            node.auto = False
            self.world.after(self.absence("players away from the keyboard", node), come_back)

    def propose(self):
        """Each honest gatherer may think of other rules. Some of them will be refused."""
        for node in self.honest if self.whims else ():
            lobby = node.lobby if node.peer and not node.asleep else None
            if lobby and lobby.candidates.gatherer() == node.key and self.whims.random() < 0.4:
                rules = {name: self.whims.choice(values) for name, values in CHOICES.items()}
                rules["deck"] = self.whims.choice([24, 32, 36])  # 52 cards are only slower
                node.do(Propose(Options(**rules), self.whims.choice([0, 0, 5])))

    def lie(self):
        liar, rng = self.liar, self.rng
        if liar.peer is None or liar.game.seat is None:
            return
        in_words = [lies.stall, lies.say_gone, lies.claim_given_up, lies.blame_the_others]
        in_deeds = [self.walk_away, self.make_up_game, self.make_up_game, self.sign_junk]
        lie = rng.choice([*in_words, lies.vote_at_once, *in_deeds])
        self.tally[f"lies: {lie.__name__.replace('_', ' ')}"] += 1
        lie(liar)

    def walk_away(self, liar):
        liar.crash()

    def make_up_game(self, liar):
        """It resigns the real game first, so that there is a loss to be rid of."""

        def when_over(tries):
            if liar.peer and liar.lobby:
                lies.make_up_game(liar, self.rng.random() < 0.4, self.rng.random() < 0.4)
            elif tries:
                self.world.after(0.05, lambda: when_over(tries - 1))

        liar.do(Resign())
        when_over(200)

    def sign_junk(self, liar):
        game = liar.peer._phases.games[-1]
        keys = [p.key for p in game.roster.first.players if p.host == liar.key]
        if keys:
            lies.tell(liar, Clash(*lies.junk(liar, game, keys[-1])))

    def act_as_people(self, calm):
        """They stop waiting when they may. Once all is calm, a game is cut short to save time."""
        world = self.world
        if not calm or world.now < self.calm_at + GRACE:
            self.propose()
        # If everyone has left and joined again, the next game is a first one, and must be started.
        if all(node.peer and node.lobby and not node.game for node in self.honest):
            for node in self.honest:
                node.do(Start())
        for node in self.honest:
            game = node.view.game if node.peer and node.updates and not node.asleep else None
            if game and game.waiting and game.waiting.may_abandon and node.auto:
                node.do(VoteToStop())
            elif calm and game and game.is_at_stake:
                if world.now > self.hurried.setdefault(node.game.id, world.now) + 3:
                    self.hurried[node.game.id] = float("inf")
                    node.do(Resign())
            elif (
                calm
                and node.closed
                and not any(u.view.game and u.view.game.seat is not None for u in node.updates)
            ):
                self.tally["newcomers who gave up, and joined again"] += 1
                world.join(node.name, wait=True)

    def is_at_one_table(self):
        """All are in one live game, and each has a seat in it unless it is full."""
        games = [node.game if node.peer else None for node in self.honest]
        if len(games) == 1:  # it has nobody to play with but the liar, and need only be free
            if not self.honest[0].peer:  # it left, and came back to find that the liar had gone
                return bool(self.honest[0].earlier_updates)
            return self.honest[0].lobby is not None or (
                games[0] and games[0].seat is not None and games[0].log.length < 3
            )
        if not all(games) or len({game.id for game in games}) > 1:
            return False
        full = len(games[0].roster.keys) == games[0].roster.terms.capacity
        return all(
            game.live and not game.earlier and (full or game.seat is not None) for game in games
        )

    def run(self):
        world = self.world
        while world.now < self.calm_at:
            world.run_for(0.5)
            self.act_as_people(calm=False)
        dealt = {node.game.id for node in world.nodes if node.peer and node.game}
        while not (self.is_at_one_table() and self.has_moved_on(dealt)):
            require(
                world.now < self.calm_at + TO_ONE_TABLE, world, f"not at one table: {self.where()}"
            )
            world.run_for(0.25)
            self.check_links()
            self.act_as_people(calm=True)
        self.check_links()
        self.took = world.now - self.calm_at
        for node in self.honest:
            self.check_tally(node)
            self.check_accounts(node)
            self.check_blame(node)
            check_hands_kept(node)
        self.tally["evenings"] += 1
        views = (update.view.game for node in self.honest for update in node.updates)
        self.tally["continuations"] += len(
            {(g.id, g.continuations) for g in views if g and g.continuations}
        )
        amended = (u.view.game.id for node in self.honest for u in node.updates if amends(u))
        self.tally["games under changed rules"] += len(set(amended))
        self.tally["games"] += len({game for node in self.honest for game in node.records})
        return self.tally

    def has_moved_on(self, dealt):
        """A game that was begun before the calm may be dead without anyone knowing yet."""
        node = self.honest[0]
        return not node.peer or node.lobby is not None or node.game.id not in dealt

    def where(self):
        return {
            node: (
                node.game.roster.first.number,
                node.game.id.hex()[:4],
                node.game.seat,
                node.game.live,
            )
            if node.peer and node.game
            else node.closed
            for node in self.world.nodes
        }

    def endings(self, node):
        """Each game that `node` saw end, as it first saw it and as it last did."""
        first, last = {}, {}
        for update in (*node.earlier_updates, *node.updates):
            if (game := update.view.game) and game.outcome:
                # What a leaver records of a game in play is only its story so far.
                if any(isinstance(event, events.Ended) for event in update.events):
                    first.setdefault(game.id, game)
                last[game.id] = game
        return list(first.values()), list(last.values())

    def check_tally(self, node):
        checked = Counter()
        for game in self.endings(node)[0]:
            # A bot's resignation is its host's loss, and not its own side's.
            by_bot = game.outcome.reason is Reason.RESIGNED and any(
                game.players[s].level for s in game.outcome.durak
            )
            is_logged = game.outcome.reason is Reason.CARDS or not game.continuations
            if game.outcome.reason in (Reason.CARDS, Reason.RESIGNED) and is_logged and not by_bot:
                checked.update(game.players[seat].key for seat in game.outcome.durak)
        for person in node.view.people:
            fits = checked[person.key] <= person.duraks <= len(node.records)
            require(
                fits,
                self.world,
                f"{node} has a wrong tally for {person.name}: {person.duraks}",
            )

    def check_accounts(self, node):
        records = node.saved_games()
        for record in records:
            *_, last = replay(record)
            require(last.view.game.outcome == record.outcome, self.world, "verify disagrees")
        self.tally["saved games verified"] += len(records)
        if not node.peer:
            return  # only a peer at a table has a tally
        counts, totals = by_player(map(summary_of, records)), node.peer._tally.totals
        players = {player for record in records for player in record.roster.first.players}
        # The statistics have bots by level, and a liar may use one key in both ways.
        for key in {p.key for p in players} - {p.key for p in players if p.level}:
            total, marks = totals.get(key), counts[key]
            tallied = (total.played, total.lost, total.walked_out) if total else (0, 0, 0)
            stated = (marks["games"], marks["durak"], marks["walked_out"])
            require(tallied == stated, self.world, f"{node}'s tally and statistics differ")

    def check_links(self):
        self.tally["yields"] += self.world.yields()
        for node in self.honest:
            dropped = [line for line in node.trace if "garbled" in line and "another table" in line]
            require(not dropped, self.world, f"{node} dropped an honest link: {dropped[:1]}")

    def check_blame(self, node):
        honest = {other.key for other in self.honest}
        for caught in node.events(events.Caught):
            # No wait helps an old journal if whoever has its last entry is away, or hides it.
            names = {other.name for other in self.honest if other.key == caught.key}
            is_unlucky = names & self.restored and (self.liar or self.absences > 1)
            is_fair = caught.key not in honest or (is_unlucky and "backup" in str(caught.what))
            require(is_fair, self.world, f"{node} convicted an honest player")
            self.tally["clashes seen after a restore"] += caught.key in honest
        refused = node.saved.refused if node.peer else ()
        require(honest.isdisjoint(refused), self.world, "an honest player is refused")
        stayed = {other.key for other in self.honest if other.name not in self.disturbed}
        for game in self.endings(node)[1]:
            blamed = {game.players[seat].key for seat in game.outcome.walked_out}
            self.tally["walk-outs recorded"] += len(blamed)
            wrongly = node.key in stayed and blamed & stayed
            require(
                not wrongly, self.world, f"{node} blames someone who stayed, in game {game.number}"
            )
