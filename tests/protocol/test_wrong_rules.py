"""Each game that turns on one rule catches out a checker that has that rule wrong.

The wrong checkers are the second verifier with one rule changed. The right one reads the same
games in test_second_verifier.py.
"""

import pytest
from msgpack import packb

from tests.protocol.frozen import load, saved
from tests.protocol.second import log, record
from tests.protocol.second.encoding import Garbled, is_signed
from tests.protocol.second.record import verify
from tests.protocol.second.stages import Game, need

# A checker that is too strict convicts an honest player. One that is too lax, or that ends the
# game early, finds a result other than the cover's, and so calls a whole file damaged.
CONVICTS, REFUSES = 1, 2


class StopNeedsOnlyAHelper(Game):
    def may_stop(self, helpers):
        return bool(helpers)


class LastRefillIsSkipped(Game):
    def draw(self, owners, start):
        if not self.is_decided():
            yield from super().draw(owners, start)


class HelpersGoFromTheDefender(Game):
    def face_off(self, attacker, most):
        attacker, defender, helpers, limit = super().face_off(attacker, most)
        return attacker, defender, sorted(helpers, key=self.round(defender).index), limit


class NeighbourMayHaveNoCards(Game):
    def face_off(self, attacker, most):
        attacker, defender, _, limit = super().face_off(attacker, most)
        near = next(s for s in self.round(defender) if s not in self.side(defender))
        return attacker, defender, [near] * (near != attacker), limit


class AtLeastTheAttackOnly(Game):
    def fits(self, card, attacks, defences):
        return super().fits(card, attacks, [])


class AtLeastTheDefenceOnly(Game):
    def fits(self, card, attacks, defences):
        return super().fits(card, [] if defences else attacks, defences)


class AtLeastIsSameRank(Game):
    def fits(self, card, attacks, defences):
        return card // 4 in {c // 4 for c in attacks + defences}


class AtLeastOrSameRank(Game):
    def fits(self, card, attacks, defences):
        on_table = card // 4 in {c // 4 for c in attacks + defences}
        return on_table or super().fits(card, attacks, defences)


class ThreesAtFourArePairs(Game):
    def side(self, seat):
        return self.round(seat)[::2]


class CutCountsFromTheBottom(Game):
    def cut(self, at, cutter):
        return super().cut(-at, cutter)


class CutKeepsTheDealer(Game):
    def cut(self, at, cutter):
        deck, _, cap = super().cut(at, cutter)
        return deck, self.dealer, cap


class CutKeepsTheCap(Game):
    def cut(self, at, cutter):
        deck, dealer, _ = super().cut(at, cutter)
        return deck, dealer, self.duraks


def reading(**rules):
    """A checker that takes some options to have other values."""

    class Misreads(Game):
        def __init__(self, first, game_id):
            version, (name, named, *terms), *rest = first
            named = [*named, *map("=".join, rules.items())]
            super().__init__([version, [name, named, *terms], *rest], game_id)

    return Misreads


class ShownCardStaysHidden(Game):
    def show(self, card):
        self.public[self.mover].remove(card)
        self.seen.remove(card)


class ShowNeedsRoomForACard(Game):
    def show(self, card):
        need(len(self.table.attacks) < self.table.limit)


class ShowsAreForgotten(Game):
    def show(self, card):
        self.shown = set()
        super().show(card)


class WithdrawnDefenderHasBeaten(Game):
    def lose_defender(self):
        super().lose_defender()
        self.any_beaten = True


class ClaimPassesTheDeal(Game):
    def deal_again(self):
        self.dealer = (self.dealer + 1) % self.n
        yield from super().deal_again()


class SecondDealStands(Game):
    def deal_again(self):
        self.rules["redeal"] = "off"
        yield from super().deal_again()


class ClaimKeepsTheDeck(Game):
    def deal_again(self):
        yield from self.shuffle()
        yield from self.deal()


class ClaimsAreTrusted(Game):
    def holds(self, seat, card, slots, proof):
        return True


class TrumpsCanBeClaimed(Game):
    def is_claim(self, cards):
        return len({c % 4 for c in cards}) == 1


class NobodyMayRaise(Game):
    def may_raise(self, seat):
        return False


class RaiserMustThrow(Game):
    def raised(self, t, move):
        need(move[0] == "attack")
        super().raised(t, move)


class RaiserKeepsTheTurn(Game):
    def raised(self, t, move):
        t.throwers = t.throwers[t.throwers.index(t.raiser) :]
        super().raised(t, move)


class HelpersRaiseUnasked(Game):
    def awaits_consent(self, t):
        return False


class RaiserMayPass(Game):
    def awaits_consent(self, t):
        return True


class RaiseNeedsNoRoom(Game):
    def may_raise(self, seat):
        return self.is_thrower(self.table, seat)


class RaiseMayForestallATransfer(Game):
    def can_transfer(self, t):
        return False


class YieldIsNeverUndone(Game):
    def undo(self):
        pass


class EveryVersionYields(Game):
    def __init__(self, first, game_id):
        super().__init__([2, *first[1:]], game_id)


class HandsAreTrusted(log.Log):
    def was_raised(self, seat, signature):
        return True


class HandStaysUp(log.Log):
    def was_raised(self, seat, signature):
        hands = (packb(["raise", self.heads[0], head, seat]) for head in self.heads)
        return any(is_signed(self.holders[seat][0], "aside", hand, signature) for hand in hands)


MISTAKES = [
    ("stop-without-helper", StopNeedsOnlyAHelper, REFUSES),
    ("last-refill-not-unlocked", LastRefillIsSkipped, REFUSES),
    ("last-refill-unlocked", LastRefillIsSkipped, CONVICTS),
    ("helpers-order", HelpersGoFromTheDefender, CONVICTS),
    ("neighbours", NeighbourMayHaveNoCards, CONVICTS),
    ("at-least", AtLeastTheAttackOnly, CONVICTS),
    ("at-least", AtLeastTheDefenceOnly, CONVICTS),
    ("at-least", AtLeastIsSameRank, CONVICTS),
    ("at-least-too-low", AtLeastOrSameRank, REFUSES),
    ("threes-at-four", ThreesAtFourArePairs, CONVICTS),
    ("cut", CutCountsFromTheBottom, CONVICTS),
    ("cut", CutKeepsTheDealer, CONVICTS),
    ("cut", CutKeepsTheCap, CONVICTS),
]
HOUSE_MISTAKES = [
    ("from-durak", reading(later_lead="at-durak"), CONVICTS),
    ("from-durak", reading(later_lead="lowest-trump"), CONVICTS),
    ("show", reading(transfer="on"), CONVICTS),
    ("show", ShownCardStaysHidden, CONVICTS),
    ("show-adds-no-card", ShowNeedsRoomForACard, CONVICTS),
    ("show-twice", ShowsAreForgotten, REFUSES),
    ("first-transfer", reading(first_transfer="on"), REFUSES),
    ("until-beaten", reading(first_bout="5"), CONVICTS),
    ("until-beaten", reading(first_bout="6"), CONVICTS),
    ("until-beaten-defender-withdrawn", WithdrawnDefenderHasBeaten, CONVICTS),
    ("limit", reading(limit="6"), CONVICTS),
    ("after-take", reading(after_take="on"), CONVICTS),
    ("redeal", reading(redeal="off"), CONVICTS),
    ("redeal", ClaimPassesTheDeal, CONVICTS),
    ("redeal", SecondDealStands, CONVICTS),
    ("redeal", ClaimKeepsTheDeck, CONVICTS),
    ("redeal-not-held", ClaimsAreTrusted, REFUSES),
    ("redeal-of-trumps", TrumpsCanBeClaimed, REFUSES),
    ("deck-32", reading(deck="36"), CONVICTS),
]
RAISING_MISTAKES = [
    ("throws", NobodyMayRaise, CONVICTS),
    ("throws", RaiserMustThrow, CONVICTS),
    ("throws", RaiserKeepsTheTurn, CONVICTS),
    ("before-consent", HelpersRaiseUnasked, REFUSES),
    ("forged-hand", HandsAreTrusted, REFUSES),
    ("stale-hand", HandStaysUp, REFUSES),
    ("no-room", RaiseNeedsNoRoom, REFUSES),
    ("raiser-passes", RaiserMayPass, REFUSES),
    ("before-transfer", RaiseMayForestallATransfer, REFUSES),
    ("version-1", EveryVersionYields, REFUSES),
    ("handed-over", YieldIsNeverUndone, CONVICTS),
    ("played-on", YieldIsNeverUndone, CONVICTS),
]
FAMILIES = {"rules": MISTAKES, "house": HOUSE_MISTAKES, "raising": RAISING_MISTAKES}
CASES = [
    (f"{family}-{name}.durak", checker, wrong_exit)
    for family, mistakes in FAMILIES.items()
    for name, checker, wrong_exit in mistakes
]
EXITS = {
    case["file"]: case["exit"]
    for name in ("rules", "house-rules", "raising")
    for case in load(name)
}


def exit_code(file):
    try:
        return int(verify(saved(file)).has_evidence)
    except Garbled:
        return 2


@pytest.mark.parametrize(("file", "checker", "wrong_exit"), CASES)
def test_a_wrong_rule_gives_another_verdict(file, checker, wrong_exit, monkeypatch):
    if issubclass(checker, Game):
        monkeypatch.setattr(log, "Game", checker)
    else:
        monkeypatch.setattr(record, "Log", checker)
    assert exit_code(file) == wrong_exit != EXITS[file]


def test_every_game_catches_a_mistake():
    assert {file for file, _, _ in CASES} == set(EXITS)
