"""One game with every seat's keys to hand and no network, for forging exact messages."""

import copy
import random
from collections import Counter
from functools import cache

from msgspec.structs import replace

from p2p_durak import bots
from p2p_durak.rules import Options, parse_move
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Stage, Terms
from p2p_durak.table.game import bodies
from p2p_durak.table.game.asides import Asides
from p2p_durak.table.game.intents import Intents
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.game.throwers import Throwers
from p2p_durak.table.keys import nonce_for, secrets_for
from p2p_durak.table.log.chain import Before, Log
from p2p_durak.table.log.evidence import Evidence
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import write_record
from p2p_durak.table.log.replies import Replies
from p2p_durak.table.replica.calls import Calls
from p2p_durak.table.replica.deck import Deck
from p2p_durak.table.replica.replica import Replica
from p2p_durak.table.replica.restock import Restock
from p2p_durak.table.wire.continuation import PURPOSE, Agreement, Continuation, Stayer
from p2p_durak.table.wire.encoding import pack, unpack_any
from p2p_durak.table.wire.entries import (
    Acceptance,
    Body,
    Entry,
    Heir,
    Notice,
    Raise,
    Yield,
    read_signed,
)
from p2p_durak.table.wire.roster import Charter, First, Opening, Player, check_roster
from p2p_durak.table.wire.signing import Identity, Purpose, Signed
from p2p_durak.version import VERSION
from scripts.sim.world import EPOCH
from tests.cheats.stacking import SHOWN, THROWN, THROWN_IN_PAIRS, stacked

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
STRANGER = Identity(b"stranger".ljust(32))


def require(condition, what):
    """`python -O` strips an assert from any module that pytest does not rewrite."""
    if not condition:
        raise AssertionError(what)


def signed_bytes(identity, purpose, payload):
    return Signed(purpose, identity.key, payload, identity.signature(purpose, payload))


def opening(first, identities):
    payload = pack(first)
    return Opening(payload, tuple(i.signature(Purpose.FIRST, payload) for i in identities))


def next_entry(log, seat, body, /, **changes):
    """The entry that `seat` would write now, but for `changes`."""
    data = body if isinstance(body, bytes) else pack(body)
    entry = Entry(log.id, log.length, log.head, seat, log.holders[seat].after, data)
    return replace(entry, **changes)


def signed_by(agreement, identities):
    """`agreement` with the signature of each stayer, all of whom are among `identities`."""
    signers, payload = {identity.key: identity for identity in identities}, pack(agreement)
    signatures = (signers[stayer.key].signature(PURPOSE, payload) for stayer in agreement.stayers)
    return Continuation(agreement, tuple(signatures))


def agreement_on(log, gone, signers=None, length=None):
    """Play on without `gone`. `signers` gives each stayer, and the seat whose key signs for it."""
    length, keys = length or log.length, log.roster.keys
    signers = signers or {seat: seat for seat in log.seats if seat not in gone}
    stayers = tuple(Stayer(seat, keys[by], bytes(32)) for seat, by in signers.items())
    return Agreement(log.id, length, log.heads[length - 1], tuple(gone), stayers)


def snapshot(replica):
    """All that `replica` holds, in a form that can be compared."""
    held = vars(replica).items()
    return {name: vars(part) if isinstance(part, _REPLICA_PARTS) else part for name, part in held}


def scalars_of(seat):
    """A seat's k and b in the present deal."""
    return seat._k, seat._b


def bodies_in(log):
    written = (read_signed(item) for item in log.items if item.purpose is Purpose.ENTRY)
    return [unpack_any(entry.body, Body) for entry in written]


def hidden_cards(game, seat):
    """The cards of `seat` that only it knows."""
    public = game.log.replica.state
    return sorted(set(game.seat_view(seat).hand) - public.hands[seat].known)


class Bench:
    def __init__(self, seats=2, seed=0, names=NAMES, duraks=(), version=VERSION, **rules):
        self.rng = rng = random.Random(f"bench/{seed}")
        self.identities = [Identity(rng.randbytes(32)) for _ in range(seats)]
        self.keys = [identity.key for identity in self.identities]
        self.seeds = [rng.randbytes(32) for _ in range(seats)]
        players = tuple(
            Player(key, names[seat], nonce_for(self.seeds[seat], key), key, "")
            for seat, key in enumerate(self.keys)
        )
        terms = Terms(names[-1], Options(**{"deck": 24, **rules}))
        charter = Charter.of(terms, self.keys[0], rng.randbytes(32))
        self.first = First(version, charter, 1, charter.series, players, (), 0, duraks)
        self.game = game = LocalGame(
            check_roster(opening(self.first, self.identities)), self.keys[0]
        )
        game.identities = dict(zip(self.keys, self.identities, strict=True))
        for seat, key in enumerate(self.keys):
            game.seats[seat] = Seat(seat, secrets_for(self.seeds[seat], key, game.id), self.replica)

    @property
    def log(self):
        return self.game.log

    @property
    def replica(self):
        return self.game.log.replica

    def honest(self):
        """The body that the seat due would write. The dealer offers the cut to the next seat."""
        seat, entropy = self.log.due, self.rng.randbytes
        if self.replica.stage is Stage.PLAY:
            move = bots.choose(self.game.seat_view(seat), "easy", self.rng)
            return bodies.moved(self.game, seat, move, entropy)
        victim = self.keys[(seat + 1) % len(self.keys)]
        return bodies.unasked(self.game, seat, Habits(), victim, entropy)

    def step(self, body=None):
        seat = self.log.due
        identity = self.game.identities[self.game.log.key_for(seat)]
        signed = self.log.write(identity, seat, body or self.honest())[0]
        self.game.seats[seat].follow_renewal()
        return signed

    def play(self, move):
        seat = self.until(lambda b: b.replica.stage is Stage.PLAY).log.due
        return self.step(bodies.moved(self.game, seat, parse_move(move), self.rng.randbytes))

    def yielding(self, seat):
        hand = pack(Raise(self.log.id, self.log.head, seat))
        return Yield(seat, self.identities[seat].signature(Purpose.ASIDE, hand))

    def yield_to(self, seat):
        self.step(self.yielding(seat))
        return self

    def play_on(self, gone, signers=None):
        """Begins a continuation, with the arguments of `agreement_on`."""
        agreement, held = agreement_on(self.log, gone, signers), self.game.seats
        self.game, _ = self.game.continued(signed_by(agreement, self.identities))
        self.seeds = [self.rng.randbytes(32) for _ in self.seeds]
        for seat in self.log.seats:
            secrets = b"" if seat in gone else held[seat].secrets
            self.game.hold(self.game.new_seat(seat, secrets, self.seeds[seat]))
        return self

    def until(self, condition):
        while not condition(self):
            self.step()
        return self

    def entry(self, body, by=None, **changes):
        """Signed by the seat due, or else by seat `by`, but not heard."""
        seat = self.log.due if by is None else by
        if by is None:
            by = self.keys.index(self.log.holders[seat].key)
        return self.identities[by].sign(Purpose.ENTRY, next_entry(self.log, seat, body, **changes))

    def acceptance(self, of, by, **changes):
        acceptance = Acceptance(self.log.id, of, self.log.holder(of).after)
        return self.identities[by].sign(Purpose.ASIDE, replace(acceptance, **changes))

    def notice(self, of, accepted=None, by=None, **changes):
        heir = accepted and Heir(accepted.key, accepted.signature)
        notice = Notice(self.log.id, of, self.log.holder(of).after, heir)
        signer = self.identities[of if by is None else by]
        return signer.sign(Purpose.NOTICE, replace(notice, **changes))

    def saved(self):
        outcome = outcome_so_far(self.log, () if self.log.outcome() else (self.log.due,))
        return write_record(self.log, outcome, self.identities[0], EPOCH)

    def fork(self):
        return _copied(self, {})


_GAME_PARTS = (LocalGame, Asides, Replies, Throwers, Intents, Log, Evidence, Seat)
_REPLICA_PARTS = (Replica, Deck, Calls, Restock)


def _copied(value, done):
    """A deep copy that shares whatever is frozen, which is most of a game."""
    kind = type(value)
    if kind is list:
        return [_copied(item, done) for item in value]
    if kind is dict:
        return {key: _copied(item, done) for key, item in value.items()}
    if kind is random.Random:
        return copy.copy(value)
    if kind is Counter:
        return value.copy()
    if kind is Before:
        return value._replace(log=_copied(value.log, done))
    if kind not in (Bench, *_GAME_PARTS, *_REPLICA_PARTS):
        return value
    if id(value) not in done:
        done[id(value)] = twin = copy.copy(value)
        twin.__dict__ = _copied(vars(value), done)
    return done[id(value)]


@cache
def moments(seats=2, seed=0, **choices):
    """An honest game as it stood before each entry, and at the end. Fork one to change it."""
    bench = Bench(seats, seed, **choices)
    history = [bench.fork()]
    while bench.log.due is not None:
        bench.step()
        history.append(bench.fork())
    return history


@cache
def restock_moments(heir=False):
    """A continuation as it stood before each entry, as far as its first move.

    Seat 1 goes once some cards have been played: from a table of three, or leaving a partner.
    """
    bench = Bench(4 if heir else 3, duraks=(0,))
    bench.until(lambda b: b.replica.stage is Stage.PLAY and len(b.replica.state.bout.table) > 1)
    bench.play_on((1,), {0: 0, 1: 3, 2: 2, 3: 3} if heir else None)
    history = [bench.fork()]
    while bench.replica.stage is not Stage.PLAY:
        bench.step()
        history.append(bench.fork())
    return history


@cache
def house_moments():
    """A game as it stood before each entry, through a claim and as far as a shown trump."""
    bench = Bench(redeal="five", transfer="show", swap="off", cut_trick="off")
    history = [bench.fork()]
    with stacked("9H 10H 9D 10D 9C 10C / 9S 10S JS QS KS JD / AH", SHOWN):
        while bench.replica.stage is not Stage.PLAY:
            bench.step()
            history.append(bench.fork())
    for move in ("attack 10S", "show 10H"):
        bench.play(move)
        history.append(bench.fork())
    return history


@cache
def raised_moments():
    """A bout as it stood before each entry, through a let-in and two throws out of turn."""
    with stacked(THROWN):
        bench = Bench(3, swap="off", cut_trick="off")
        bench.play("attack QS")
    history = [bench.fork()]
    for seat, move in ((1, "pass"), (0, "attack QD"), (0, "attack QC")):
        history.append(bench.yield_to(seat).fork())
        bench.play(move)
        history.append(bench.fork())
    return history


@cache
def dealt_in_pairs(**choices):
    with stacked(THROWN_IN_PAIRS):
        return Bench(4, **choices).until(lambda b: b.replica.stage is Stage.PLAY)


def moment(stage, seats=2, **choices):
    """The first time that an honest game is at `stage`."""
    return next(b for b in moments(seats, **choices) if b.replica.stage is stage).fork()
