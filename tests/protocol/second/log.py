"""The chain, notices, evidence and result of protocol/log.md."""

from copy import deepcopy
from math import inf

import msgpack

from tests.protocol.second import continuation
from tests.protocol.second.encoding import Garbled, digest, hash_, is_signed, require, unpack
from tests.protocol.second.first import read_opening
from tests.protocol.second.stages import UNDO, Game, Invalid, need


def read(signed):
    require(signed[1] in ("entry", "notice"))
    return unpack(signed[3], signed[1].title())


def claims(signed):
    key, said = signed[2], read(signed)
    if signed[1] == "notice":
        return {(key, said[1], said[2])}
    return {(key, said[3], said[4]), (key, said[1])}


def authentic(signed):
    return is_signed(signed[2], signed[1], signed[3], signed[4])


class Log:
    def __init__(self, opening):
        self.first = read_opening(opening)
        self.keys = [player[0] for player in self.first[4]]
        self.earlier = []
        self.begin(hash_("game", opening[1]), dict(enumerate(self.keys)))

    def begin(self, chain, signers):
        self.heads, self.signers = [chain], signers
        self.holders = [(signers.get(seat), chain) for seat in range(len(self.keys))]
        self.waiting = [[] for _ in self.keys]  # (notice, the holder after it or None)
        self.leavers = [set() for _ in self.keys]
        self.held, self.bodies, self.places, self.evidence = [], [], {}, []
        self.resigned = None
        self.rewind()
        self.outs = [list(self.game.out)]
        self.written = [0]  # how many bodies there were at each length

    def start(self):
        game = Game(self.first, self.heads[0])
        return game, game.run()

    def position(self, length):
        """A copy of the game as it stood at `length`."""
        if self.written[length - 1] == len(self.bodies):
            return deepcopy(self.game)
        game, stages = self.start()
        next(stages)
        for body in self.bodies[: self.written[length - 1]]:
            stages.send(body)
        return game

    def rewind(self):
        """A generator that has raised is spent, so the game is run again from the start."""
        self.game, self.stages = self.start()
        self.due = next(self.stages)
        for body in self.bodies:
            self.step(body)

    def step(self, body):
        try:
            self.due = self.stages.send(body)
        except StopIteration:
            self.due = None

    def append(self, signed, seat, holder):
        self.places[seat, self.holders[seat][1]] = len(self.heads)
        self.heads.append(hash_("head", self.heads[-1] + digest(signed)))
        self.outs.append(list(self.game.out))
        self.written.append(len(self.bodies))
        if holder is None:
            self.resigned, self.due = seat, None
        else:
            self.holders[seat] = holder

    def is_ours(self, signed):
        return read(signed)[0] == self.heads[0] and signed[2] in self.signers.values()

    def take_in(self, message):
        """Whether it changed anything."""
        if message[0] == "clash":
            _, one, other = message
            if not all([self.is_ours(one), self.is_ours(other)]):
                return False
            require(digest(one) != digest(other) and claims(one) & claims(other))
            require(authentic(one) and authentic(other))
            self.evidence.append([one, other])
            return True
        if not self.is_ours(message):
            return False
        sharers = [signed for signed, claimed in self.held if claimed & claims(message)]
        if digest(message) in map(digest, sharers):
            return self.log_notice(message)
        require(authentic(message))
        if sharers:
            self.evidence.append([sharers[0], message])
            return True
        taken = self.notice(message) if message[1] == "notice" else self.entry(message)
        if taken:
            self.held.append((message, claims(message)))
        return taken

    def entry(self, signed):
        _, index, previous, seat, after, body = read(signed)
        if not 0 < index <= len(self.heads) or previous != self.heads[index - 1]:
            return False
        key = signed[2]
        if index < len(self.heads) or seat != self.due or (key, after) != self.holders[seat]:
            self.evidence.append([signed])
            return True
        try:
            given = (previous + bytes([seat]) + key, unpack(body, "Body"))
            need(given[1][0] != "yield" or self.was_raised(*given[1][1:]))
            self.step(given)
        except (Garbled, Invalid):
            self.evidence.append([signed])
            self.rewind()
            return True
        self.bodies.append(given)
        self.append(signed, seat, (key, digest(signed)))
        return True

    def was_raised(self, seat, signature):
        raised = msgpack.packb(["raise", self.heads[0], self.heads[-1], seat])
        return seat in self.signers and is_signed(self.holders[seat][0], "aside", raised, signature)

    def notice(self, signed):
        game, seat, after, heir = read(signed)
        if seat not in self.signers:
            return False
        waiting = self.waiting[seat]
        if (signed[2], after) != (waiting[-1][1] if waiting else self.holders[seat]):
            return False
        self.leavers[seat].add(signed[2])
        partners = {self.keys[s] for s in self.game.side(seat)} - self.leavers[seat]
        partners &= set(self.signers.values())
        acceptance = msgpack.packb(["acceptance", game, seat, after])
        handed = heir and heir[0] in partners and is_signed(heir[0], "aside", acceptance, heir[1])
        waiting.append((signed, (heir[0], digest(signed)) if handed else None))
        self.log_notice(signed)
        return True

    def log_notice(self, signed):
        waiting = [] if self.due is None else self.waiting[self.due]
        if not waiting or digest(waiting[0][0]) != digest(signed):
            return False
        seat, holder = self.due, waiting.pop(0)[1]
        if holder and self.game.table and self.game.table.raiser is not None:
            self.bodies.append(UNDO)
            self.step(UNDO)
        self.append(signed, seat, holder)
        return True

    def index(self, evidence):
        halves = [
            said[1] if signed[1] == "entry" else self.places.get((said[1], said[2]), inf)
            for signed in evidence
            for said in [read(signed)]
        ]
        return max(1, min(halves))

    @property
    def is_played_out(self):
        """Whether there is a result by the cards, a draw too, or by a logged resignation."""
        return self.by_play()[0] != "abandoned"

    def pinned(self):
        """The reason, durak, out and head. The reason is "abandoned" if there is no result."""
        if self.evidence:
            clashes = [self.index(e) for e in self.evidence if len(e) == 2]
            counted = [
                e for e in self.evidence if len(e) == 2 or all(self.index(e) <= c for c in clashes)
            ]
            durak = sorted({self.keys.index(e[0][2]) for e in counted})
            before = min(len(self.heads), *map(self.index, self.evidence)) - 1
            return ["cheated", durak, self.outs[before], self.heads[before]]
        return self.by_play()

    def by_play(self):
        if self.resigned is not None:
            reason, durak = "resigned", sorted(self.game.side(self.resigned))
        elif self.game.durak is None:
            reason, durak = "abandoned", []
        else:
            reason, durak = "cards" if self.game.durak else "draw", self.game.durak
        return [reason, durak, self.outs[-1], self.heads[-1]]


class Continuation(Log):
    def __init__(self, earlier, first):
        """Raises Garbled unless `first` fits the earlier chain."""
        _, agreement, signatures = first
        chain, length, head, gone, stayers = agreement
        self.first, self.keys, self.earlier = (
            earlier.first,
            earlier.keys,
            [*earlier.earlier, earlier],
        )
        require(chain == earlier.heads[0] and earlier.heads[length - 1 : length] == [head])
        require(len(self.earlier) < len(self.keys))
        self.withdrawn = game = earlier.position(length)
        try:
            continuation.withdraw(game, gone, [seat for seat, _, _ in stayers])
        except Invalid as error:
            raise Garbled from error
        packed = msgpack.packb(agreement)
        require(len(signatures) == len(stayers))
        for (seat, key, _), signature in zip(stayers, signatures, strict=True):
            require(key in [self.keys[s] for s in game.side(seat)])
            require(is_signed(key, "continuation", packed, signature))
        self.begin(hash_("continuation", packed), {seat: key for seat, key, _ in stayers})

    def start(self):
        game = deepcopy(self.withdrawn)
        return game, continuation.run(game)
