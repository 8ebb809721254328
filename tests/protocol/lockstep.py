"""The game and the second verifier, given one log entry by entry.

After each entry they must agree on who is due, who may raise, and many moves that are not made.
"""

import itertools
import pickle
import random
from collections import Counter
from contextlib import suppress

import pytest
from msgpack import unpackb

from p2p_durak.rules import CHOICES, Card, IllegalMove, Move, Verb, legal_moves, step
from p2p_durak.rules.raising import lend, may_raise
from p2p_durak.table.api.views import Stage
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.wire.encoding import Garbled, pack
from scripts.vectors.table import Table, signed
from tests.protocol.second import encoding
from tests.protocol.second.log import Continuation, Log
from tests.protocol.second.record import account_of
from tests.protocol.second.stages import Invalid
from tests.protocol.stacked import Stacked

FACTORS = CHOICES | {"seats": (2, 3, 4, 5, 6), "after_a_loss": (False, True)}
# Shows are rare unless preferred, and only takes make the hands for a bout of more than six.
WEIGHTS = {Verb.SHOW: 30, Verb.ATTACK: 5, Verb.TRANSFER: 3, Verb.BEAT: 2}


def is_possible(values):
    return values.get("seats", 2) * 6 <= values.get("deck", 52)


def pairs_in(row):
    return set(itertools.combinations(row.items(), 2))


def every_pair(seed):
    """Tables at which each value meets each value of every other factor."""
    rng, values = random.Random(seed), [(name, v) for name in FACTORS for v in FACTORS[name]]
    pairs = itertools.combinations(values, 2)
    unmet = {(a, b) for a, b in pairs if a[0] != b[0] and is_possible(dict([a, b]))}
    while unmet:
        rows = ({name: rng.choice(FACTORS[name]) for name in FACTORS} for _ in range(60))
        row = max(filter(is_possible, rows), key=lambda row: len(pairs_in(row) & unmet))
        if pairs_in(row) & unmet:
            unmet -= pairs_in(row)
            yield row


class Lockstep:
    def __init__(self, seed, seats, rules, after_a_loss=False):
        last = Table(seed + 1, seats, rules).resign().log if after_a_loss else None
        self.table = Stacked(seed, seats, rules, last)
        self.second = Log(unpackb(pack(self.table.log.roster.opening)))
        self.rng, self.met = random.Random(f"lockstep/{seed}"), Counter()

    replica = property(lambda self: self.table.log.replica)

    def write(self, body):
        """Returns whether the entry was valid."""
        return self.hear(self.table.sign(pack(body)))

    def hear(self, item):
        log = self.table.log
        log.hear(item)
        assert self.second.take_in(unpackb(pack(item)))
        assert (self.second.due, self.second.heads[-1]) == (self.replica.due, log.head)
        assert bool(self.second.evidence) == bool(log.charges)
        for seat in self.table.game.seats.values():
            seat.follow_renewal()
        self.met["entries"] += 1
        if self.replica.state and not log.charges:
            assert self.raisers() == [s for s in range(6) if self.second.game.may_raise(s)]
        return not log.charges

    def raisers(self):
        return [seat for seat in range(6) if may_raise(self.replica.state, seat)]

    def run_to(self, stage):
        while self.replica.stage is not stage:
            assert self.write(self.table.body())

    def game_allows(self, move):
        try:
            step(self.replica.state, move)
        except IllegalMove:
            return False
        return True

    def second_allows(self, move, pickled):
        """The proofs are taken on trust, as they are by `step`."""
        game = pickle.loads(pickled)
        game.holds, stages = lambda *_: True, game.bouts()
        public = game.public[next(stages)]
        proofs = [[] for card in move.held if card not in public]
        try:
            with suppress(StopIteration):
                stages.send((b"", ["move", move.verb, list(map(int, move.cards)), proofs]))
        except Invalid:
            return False
        return True

    def candidates(self, view):
        """Whatever is legal, and near misses with the seat's own cards."""
        state, hand = view.state, sorted(view.state.hands[self.table.due].known)
        ranks = {card.rank for card in state.bout.cards[:1]}
        near = [c for c in hand if c.rank in ranks] + self.rng.sample(hand, min(2, len(hand)))
        sets = {(c,) for c in near} | {tuple(c for c in hand if c.rank == n.rank) for n in near}
        moves = {Move(v, cards) for v in (Verb.ATTACK, Verb.TRANSFER, Verb.SHOW) for cards in sets}
        moves |= {Move(Verb.BEAT, (low, near[-1])) for low in state.bout.cards[-2:]}
        moves |= {Move(verb) for verb in (Verb.TAKE, Verb.PASS, Verb.STOP, Verb.SHOW)}
        return sorted(moves | set(view.legal))

    def yield_falsely(self):
        """To a seat that may not raise, or to a hand that another seat has signed."""
        seat, raisers = self.rng.choice(self.table.log.seats), self.raisers()
        assert not self.write(
            self.table.yielding(seat, self.table.due if seat in raisers else None)
        )
        self.met["false yields signed"] += 1

    def yield_to(self, seat):
        state = self.replica.state
        assert self.write(self.table.yielding(seat))
        happened = {
            "yields by a defender": state.turn == state.bout.defender,
            "yields by a thrower": state.turn != state.bout.defender,
            "yields after a take": state.bout.taken,
            "yields after playing on": self.second.earlier,
            "yields where transfers are played": state.options.transfer != "off",
        }
        self.met.update(what for what, so in happened.items() if so)

    def hand_over(self):
        """In place of the move of the seat due. Returns whether it had a partner to take over."""
        log, seat = self.table.log, self.table.due
        partners = set(self.replica.options.side_of(seat, self.replica.seats)) - {seat}
        heirs = [s for s in sorted(partners) if log.roster.keys[s] in self.second.signers.values()]
        if not heirs or log.key_for(seat) != log.roster.keys[seat]:
            return False
        assert self.hear(self.table.notice(seat, heirs[0]))
        assert log.due not in (seat, None)
        self.met["yields undone by a hand-over"] += 1
        return True

    def turn(self, risk):
        """One entry of a bout. Returns False if a raiser is left that can do nothing."""
        rng, table, state = self.rng, self.table, self.replica.state
        if rng.random() < risk / 4:
            self.yield_falsely()
            return True
        if state.bout.lent_by is not None and rng.random() < 0.2 and self.hand_over():
            return True
        # Honest raisers have something to play, and the others soon end a chain.
        able = [s for s in self.raisers() if legal_moves(lend(table.game.own_state(s), s))]
        if (raisers := self.raisers() if rng.random() < risk else able) and rng.random() < 0.3:
            self.yield_to(rng.choice(raisers))
            return True
        return self.move(cheat=rng.random() < risk / 2)

    def move(self, cheat=False):
        state, view = self.replica.state, self.table.game.seat_view(self.table.due)
        moves, pickled = self.candidates(view), pickle.dumps(self.second.game)
        # A difference here would show only if a later bout happened to reach five cards.
        assert self.second.game.any_beaten == state.any_beaten
        anyones = Card(self.rng.choice(self.second.game.cards[state.trump :: 4]))
        tried = [*moves, Move(Verb.SHOW, (anyones,))]
        legal = [move for move in tried if self.game_allows(move)]
        assert legal == [move for move in tried if self.second_allows(move, pickled)], state
        assert set(view.legal) == set(legal) & set(moves)
        illegal = [move for move in moves if move not in legal]
        self.met.update({"legal moves": len(legal), "illegal moves": len(tried) - len(legal)})
        if cheat:
            self.met["illegal moves signed"] += 1
            assert not self.write(self.table.proved(self.rng.choice(illegal)))
        if cheat or not view.legal:
            return cheat
        (move,) = self.rng.choices(view.legal, [WEIGHTS.get(m.verb, 1) for m in view.legal])
        self.count(state, move, illegal)
        assert self.write(self.table.proved(move))
        return True

    def count(self, state, move, illegal):
        def refused_only_for(**change):
            for other in illegal:
                with suppress(IllegalMove):
                    return bool(step(state._replace(**change), other))
            return False

        options, after = state.options, step(state, move)
        ended = after.last_bout if after.bouts > state.bouts else None
        size = len(ended.table) if ended else 0
        happened = {
            "helpers let in": state.bout.lent_by is not None and move.verb is Verb.PASS,
            "bouts ended by a raiser": state.bout.lent_by is not None and ended,
            "shows": move.verb is Verb.SHOW,
            "shows after playing on": move.verb is Verb.SHOW and self.second.earlier,
            "second showings refused": state.shown and refused_only_for(shown=frozenset()),
            "first transfers refused": options.first_transfer == "off"
            and not state.bouts
            and refused_only_for(bouts=1),
            "bouts of more than six": size > 6,
            "later bouts held to five": size == 5 == ended.limit
            and options.first_bout == "5-until-beaten"
            and state.bouts
            and not state.any_beaten,
            "bouts ended by a take": options.after_take == "off" and move.verb is Verb.TAKE,
        }
        self.met.update(what for what, so in happened.items() if so)

    def play_on(self):
        """Without the seat due, or any other. Returns whether that fits."""
        table, rng = self.table, self.rng
        gone = table.due if table.log.charges or rng.random() < 0.5 else rng.choice(table.log.seats)
        side = self.replica.options.side_of(gone, self.replica.seats)
        partners = [s for s in side if s != gone and s in table.log.seats]
        heirs = {gone: partners[0]} if partners and rng.random() < 0.5 else {}
        first = unpackb(pack(signed(table.agreement([gone], heirs))))
        was_raised = self.replica.state.bout.lent_by is not None
        try:
            table.without(gone, heirs=heirs)
        except Garbled:
            with pytest.raises(encoding.Garbled):
                Continuation(self.second, first)
            self.met["continuations that do not fit"] += 1
            return False
        self.second = Continuation(self.second, first)
        assert self.second.due == self.replica.due
        self.met["continuations"] += 1
        self.met["yields undone by playing on"] += was_raised
        self.met["continuations of a later deal"] += self.replica.deal_number > 1
        return True

    def run(self, most_moves):
        table, rng, options = self.table, self.rng, self.replica.options
        table.cut_at = rng.choice([0, rng.randrange(1, options.deck)])
        if options.redeal == "five":
            table.claimants = tuple(rng.randrange(6) for _ in range(rng.randrange(3)))
        self.run_to(Stage.PLAY)
        self.met["claims"] += self.replica.deal_number - 1
        self.met["leads from the durak"] += (
            options.later_lead == "from-durak" and table.log.roster.first.number > 1
        )
        risk = 0.02 if self.replica.seats > 2 else 0.002
        for _ in range(most_moves):
            if self.replica.stage is Stage.OVER:
                self.met["games played to the end"] += 1
                break
            is_stuck = False
            if self.replica.stage is Stage.PLAY:
                is_stuck = not self.turn(risk)
            else:
                assert self.write(table.body())
            if (is_stuck or table.log.charges or rng.random() < risk) and not self.play_on():
                break
        # With a walker, the account is that of the last chain alone.
        outcome = outcome_so_far(table.log, table.log.seats)
        result = [outcome.reason, list(outcome.durak), list(outcome.out), outcome.head]
        assert account_of(self.second, table.log.seats, None) == result
        return self.met + Counter(games=1)


def play_rows(seed, most_moves):
    """Returns how often each thing happened."""
    met = Counter()
    for number, row in enumerate(every_pair(seed)):
        rules = " ".join(f"{name}={row[name]}" for name in CHOICES)
        game = Lockstep(1000 * seed + number, row["seats"], rules, row["after_a_loss"])
        met += game.run(most_moves)
    return met
