"""The stages of protocol/log.md, and the turns of protocol/rules.md.

`Game.run` is a generator. It yields the seat due, is sent that seat's (context, body), and
raises Invalid if the body is.
"""

from dataclasses import dataclass

from tests.protocol.second import deck
from tests.protocol.second.first import rules_of, side

UNDO = (None, ["undo"])  # sent in place of a raiser's move; no body decodes to it


class Invalid(Exception):
    pass


def need(condition):
    if not condition:
        raise Invalid


@dataclass
class Table:
    """A bout that has been led to. `throwers` are those still to be asked."""

    attacker: int
    defender: int
    helpers: list
    limit: int
    throwers: list
    attacks: list
    unbeaten: list
    defences: list
    taken: bool = False
    opened: bool = False
    raiser: int | None = None  # a yield changes nothing else, so clearing this undoes it

    @property
    def is_defending(self):
        return self.unbeaten and not self.taken

    @property
    def room(self):
        return self.limit - len(self.attacks)

    @property
    def due(self):
        """But for any yield."""
        return self.defender if self.is_defending else self.throwers[0]

    def add(self, cards):
        self.attacks, self.unbeaten = self.attacks + cards, self.unbeaten + cards


class Game:
    def __init__(self, first, game_id):
        self.version, charter, _, _, players, _, dealer, self.duraks = first
        self.rules = rules_of(charter)
        self.n = n = len(players)
        self.dealer = int.from_bytes(game_id, "big") % n if dealer is None else dealer
        self.cards = range(52 - int(self.rules["deck"]), 52)
        self.gather()
        self.size, self.emptied, self.out, self.durak = [6] * n, [], [], None
        self.leader, self.table = None, None
        self.shown, self.any_ended, self.any_beaten, self.idle = set(), False, False, 0
        self.seats, self.withdrawn, self.owed = list(range(n)), set(), [0] * n

    def gather(self):
        """The cards as they are before any shuffle."""
        self.deck = [deck.point("card", c) for c in self.cards]
        self.K, self.slots, self.latest = {}, [[] for _ in range(self.n)], {}
        self.public, self.seen = [set() for _ in range(self.n)], set()

    def round(self, seat):
        return [(seat + i) % self.n for i in range(self.n)]

    def side(self, seat):
        return side(self.rules, self.n, seat)

    def opponent(self, seat):
        return next(
            (s for s in self.round(seat) if self.size[s] and s not in self.side(seat)), None
        )

    def entry(self, seat, tag):
        self.context, body = yield seat
        need(body[0] == tag)
        return body[1:]

    def run(self):
        cap = self.duraks
        if len(cap) > 1:
            (self.dealer,) = yield from self.entry(self.dealer, "choose")
            need(self.dealer in cap)
        yield from self.shuffle()
        if self.rules["cut_trick"] == "on":
            (to,) = yield from self.entry(self.dealer, "offer")
            if to is not None:
                need(to != self.dealer and to < self.n)
                (at,) = yield from self.entry(to, "cut")
                need(at < len(self.deck))
                if at:
                    self.deck, self.dealer, cap = self.cut(at, to)
        yield from self.deal()
        while self.rules["redeal"] == "five" and (yield from self.claims()):
            yield from self.deal_again()
        if self.duraks and self.rules["later_lead"] == "from-durak":
            leader = (self.dealer + 1) % self.n
        elif self.duraks and self.rules["later_lead"] == "at-durak":
            attacked = self.side(self.dealer)[1] if len(cap) > 1 else self.dealer
            leader = (attacked - 1) % self.n
        else:
            leader = yield from self.call_trumps()
        self.leader = leader
        if self.rules["swap"] == "held" and self.stock:
            hidden = self.six not in self.seen
            yield from self.swap(
                s for s in self.round(leader) if hidden or self.six in self.public[s]
            )
        yield from self.bouts()

    def shuffle(self):
        for seat in self.round(self.dealer):
            key, shuffled, *proof = yield from self.entry(seat, "shuffle")
            need(deck.shuffle(self.context, key, self.deck, shuffled, *proof))
            self.K[seat], self.deck = key, list(shuffled)

    def cut(self, at, cutter):
        """The deck, the dealer and the cap afterwards."""
        return self.deck[at:] + self.deck[:at], cutter, [cutter]

    def draw(self, owners, start):
        for seat in self.round(start):
            positions = [p for p in sorted(owners) if owners[p] != seat]
            if positions and seat in self.seats:
                points, proof = yield from self.entry(seat, "unlock")
                locked = [self.deck[p] for p in positions]
                need(deck.unlock(self.context, self.K[seat], locked, points, proof))
                for p, unlocked in zip(positions, points, strict=True):
                    self.deck[p] = unlocked
        for seat in range(self.n):
            self.latest[seat] = [self.deck[p] for p in sorted(owners) if owners[p] == seat]
            self.slots[seat] += self.latest[seat]
        self.owed = [0] * self.n

    def deal(self):
        n, N = self.n, len(self.deck)
        top = min(6 * n, N - 1)
        owners = {p: (self.dealer + 1 + p) % n for p in range(6 * n)} | {top: None}
        yield from self.draw(owners, self.dealer)
        self.turned = next(c for c in self.cards if deck.point("card", c) == self.deck[top])
        self.seen.add(self.turned)
        self.trump = self.turned % 4
        self.six = self.cards[self.trump]
        self.stock = [*range(top + 1, N), None] if 6 * n < N else []  # None is the turned card
        if not self.stock:
            self.public[self.dealer].add(self.turned)

    def claims(self):
        """Whether a seat has claimed a new deal."""
        for seat in self.round(self.dealer + 1):
            cards, proofs = yield from self.entry(seat, "claim")
            if cards or proofs:
                need(len(cards) == len(proofs) and self.is_claim(cards))
                for c, proof in zip(cards, proofs, strict=True):
                    need(c in self.cards and self.holds(seat, c, self.slots[seat], proof))
                return True
        return False

    def is_claim(self, cards):
        suits = {c % 4 for c in cards}
        return len(set(cards)) == len(cards) == 5 and len(suits) == 1 and self.trump not in suits

    def holds(self, seat, card, slots, proof):
        return deck.holding(self.context, self.K[seat], card, slots, proof)

    def deal_again(self):
        self.gather()
        yield from self.shuffle()
        yield from self.deal()

    def call_trumps(self):
        seats, blinded = self.round(self.dealer + 1), {}
        for card in self.cards[self.trump :: 4]:
            if card == self.turned:
                if self.stock:
                    continue
                return self.dealer
            for seat in seats:
                blinding, answer, proof = yield from self.entry(seat, "call")
                if seat in blinded:
                    need(blinding is None)
                else:
                    need(blinding is not None)
                    need(deck.blind(self.context, self.K[seat], self.slots[seat], *blinding))
                    blinded[seat] = blinding[0]
                need(deck.call(self.context, blinded[seat], card, answer, proof))
                if answer in blinded[seat][2:]:
                    self.public[seat].add(card)
                    self.seen.add(card)
                    return seat
        return seats[0]

    def move(self, seat, verbs):
        return self.play(seat, verbs, *(yield from self.entry(seat, "move")))

    def play(self, seat, verbs, verb, cards, proofs):
        """Takes one of `verbs` from `seat`, and the cards that it plays out of the hand."""
        need(verb in verbs)
        if verb in ("attack", "transfer"):
            need(len({c // 4 for c in cards}) == 1 and len(set(cards)) == len(cards))
        else:
            need(len(cards) == {"beat": 2, "show": 1}.get(verb, 0))
        played = {"beat": cards[1:], "swap": [self.six]}.get(verb, cards)
        hidden = [c for c in played if c not in self.public[seat]]
        need(len(proofs) == len(hidden) <= self.size[seat] - len(self.public[seat]))
        slots = self.latest[seat] if verb == "swap" else self.slots[seat]
        for c, proof in zip(hidden, proofs, strict=True):
            need(c in self.cards and c not in self.seen)
            need(self.holds(seat, c, slots, proof))
        self.public[seat] -= set(played)
        self.seen |= set(played)
        self.size[seat] -= len(played)
        if verb == "show":
            self.give(seat, cards)
        if not self.size[seat]:
            self.emptied.append(seat)
        self.mover = seat
        return verb, cards

    def give(self, seat, cards):
        self.public[seat] |= set(cards)
        self.size[seat] += len(cards)

    def swap(self, seats):
        for seat in list(seats):
            verb, _ = yield from self.move(seat, ["swap", "keep"])
            if verb == "swap":
                self.give(seat, [self.turned])
                self.turned = self.six
                return

    def most(self):
        """The limit of a bout against a hand of any size."""
        five = {"5": not self.any_ended, "5-until-beaten": not self.any_beaten}
        if five.get(self.rules["first_bout"]):
            return 5
        return 6 if self.rules["limit"] == "6" else len(self.cards)

    def face_off(self, attacker, most):
        defender = self.opponent(attacker)
        helpers = [s for s in self.round(attacker)[1:] if s not in self.side(defender)]
        if self.rules["helpers"] != "all":
            near = self.opponent(defender) if self.rules["helpers"] == "neighbours" else None
            helpers = [s for s in helpers if s == near]
        return attacker, defender, helpers, min(most, self.size[defender])

    def fits(self, card, attacks, defences):
        if self.rules["throw_in"] == "at-least":
            return any(card // 4 >= c // 4 for c in attacks[-1:] + defences[-1:])
        return any(card // 4 == c // 4 for c in attacks + defences)

    def may_stop(self, helpers):
        return self.rules["consent"] == "on" and any(self.size[s] for s in helpers)

    def lead(self):
        roles = self.face_off(self.leader, self.most())
        _, cards = yield from self.move(self.leader, ["attack"])
        self.table = Table(*roles, [roles[0], *roles[2]], list(cards), list(cards), [])
        need(self.table.room >= 0)

    def goes_on(self):
        """Whether a seat is due in the bout, once those with no cards have been passed over."""
        t = self.table
        t.throwers = [s for s in t.throwers if self.size[s]]
        return t.is_defending or (t.throwers and t.room != 0)

    def ways_to_pass_on(self, t):
        if t.defences or not (self.rules["first_transfer"] == "on" or self.any_ended):
            return []
        return {"off": [], "on": ["transfer"], "show": ["transfer", "show"]}[self.rules["transfer"]]

    def show(self, card):
        need(card % 4 == self.trump and card not in self.shown)
        self.shown.add(card)

    def defend(self, t, move):
        verb, cards = self.play(t.defender, ["beat", "take", *self.ways_to_pass_on(t)], *move)
        t.taken = verb == "take"
        if verb == "beat":
            low, high = cards
            need(low in t.unbeaten)
            need(high > low if high % 4 == low % 4 else high % 4 == self.trump)
            t.unbeaten.remove(low)
            t.defences.append(high)
        elif verb != "take":
            need(cards[0] // 4 == t.attacks[0] // 4 and self.opponent(t.defender) is not None)
            t.attacker, t.defender, t.helpers, t.limit = self.face_off(t.defender, self.most())
            if verb == "show":
                self.show(cards[0])
            else:
                t.add(cards)
            need(self.size[t.defender] >= len(t.attacks))
        closed = t.taken and self.rules["after_take"] == "off"
        t.throwers = [] if closed else [t.attacker, *t.helpers]

    def throw(self, t, cards):
        need(self.fits(cards[0], t.attacks, t.defences) and len(cards) <= t.room)
        t.add(cards)

    def throw_in(self, t, move):
        stop = ["stop"] * (t.throwers[0] == t.attacker and self.may_stop(t.helpers))
        verb, cards = self.play(t.throwers[0], ["attack", "pass", *stop], *move)
        if verb == "attack":
            self.throw(t, cards)
        elif verb == "pass":
            t.throwers, t.opened = t.throwers[1:], True
        else:
            t.throwers = []

    def can_transfer(self, t):
        return bool(self.ways_to_pass_on(t)) and not t.taken

    def awaits_consent(self, t):
        return self.may_stop(t.helpers) and not t.opened and self.size[t.attacker] > 0

    def is_thrower(self, t, seat):
        return seat in (t.attacker, *t.helpers) and self.size[seat] > 0

    def may_raise(self, seat):
        t = self.table
        if t is None or t.raiser is not None or not self.is_thrower(t, seat) or seat == t.due:
            return False
        if t.room == 0 or self.can_transfer(t):
            return False
        return seat == t.attacker or not self.awaits_consent(t)

    def raised(self, t, move):
        """The list of throwers is left alone, so a search starts at the seat that yielded."""
        verb, cards = self.play(t.raiser, ["attack", *["pass"] * self.awaits_consent(t)], *move)
        if verb == "attack":
            self.throw(t, cards)
        else:
            t.opened = True
        t.raiser = None

    def undo(self):
        if self.table:
            self.table.raiser = None

    def turn(self, t):
        """One entry of a bout. The log has checked the signature in a yield."""
        self.context, (tag, *rest) = yield t.due if t.raiser is None else t.raiser
        if tag == "undo":
            self.undo()
        elif tag == "yield":
            need(self.version > 1 and self.may_raise(rest[0]))
            t.raiser = rest[0]
        else:
            need(tag == "move")
            usual = self.defend if t.is_defending else self.throw_in
            (usual if t.raiser is None else self.raised)(t, rest)

    def end_bout(self):
        """All of a bout's end but the unlocks and swaps. Gives the positions drawn, and by whom."""
        t, self.table = self.table, None
        self.give(t.defender, t.attacks + t.defences if t.taken else [])
        owners, drawers = {}, []
        for seat in [*(s for s in self.round(t.attacker) if s != t.defender), t.defender]:
            if seat in self.withdrawn:
                continue
            drawers += [seat] if self.stock and self.size[seat] < 6 else []
            while self.stock and self.size[seat] < 6:
                if (position := self.stock.pop(0)) is None:
                    self.give(seat, [self.turned])
                else:
                    owners[position] = seat
                    self.size[seat] += 1
                    self.owed[seat] += 1
        self.out += [s for s in self.emptied if not self.size[s] and s not in self.out]
        self.emptied = []
        self.any_ended, self.any_beaten = True, self.any_beaten or not t.taken
        self.idle = self.idle + 1 if t.taken and not drawers else 0
        if not self.is_over():
            left_out = self.side(t.defender) if t.taken else []
            self.find_leader(s for s in self.round(t.defender) if s not in left_out)
        return owners, drawers

    def lose_defender(self):
        """The bout ends as one that was not taken, but nobody has beaten it off."""
        any_beaten, self.table.taken = self.any_beaten, False
        self.end_bout()
        self.any_beaten = any_beaten

    def find_leader(self, seats):
        self.leader = next(p for s in seats for p in self.side(s) if self.size[p])

    def is_decided(self):
        return len({min(self.side(s)) for s in range(self.n) if self.size[s]}) < 2

    def is_over(self):
        return self.table is None and (self.is_decided() or self.idle == 50)

    def bouts(self):
        while True:
            if self.table is None:
                yield from self.lead()
            t = self.table
            while self.goes_on():
                yield from self.turn(t)
            owners, drawers = self.end_bout()
            yield from self.draw(owners, self.mover)
            if self.is_over():
                break
            if self.rules["swap"] != "off" and self.stock and self.six not in self.seen:
                yield from self.swap(drawers)
        holders = [s for s in range(self.n) if self.size[s]]
        losers = holders or ([t.defender] if self.rules["draw"] == "off" else [])
        losers = losers if self.is_decided() else []
        self.durak = sorted(self.side(losers[0])) if losers else []
        self.out = [s for s in self.out if s not in losers]
