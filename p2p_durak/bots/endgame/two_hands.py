"""Exact play for the last two players, once the stock is gone and both hands are known.

Every function of the search answers one question: can the attacker make sure of `goal`? There is
one for each point in a bout: `lead`, `defend`, `throw_in` and, after a take, `pile_on`. `mine` is
always the attacker's hand and `theirs` the defender's. When the two change roles, the question is
asked for the other player with the goal `WIN - goal`, and the answer is negated: one wins exactly
when the other can't draw.

The rules for two are written out again here because that is several times faster than copying a
twin at each move. The tests compare it with a plain search on the engine.
"""

from p2p_durak.bots.endgame.budget import DRAW, WIN, Budget, TooHard
from p2p_durak.bots.masks import SAME_RANK, House, sets_of, singles
from p2p_durak.bots.twin import Twin
from p2p_durak.rules.bout import STALEMATE


def is_duel(game: Twin) -> bool:
    """Whether two are left with no stock, and the rules for a game's first bouts have lapsed."""
    house, hands = game.house, game.hands
    if game.stock or (game.most, game.may_transfer) != (house.most, house.transfer):
        return False
    return sum(hands) == hands[game.attacker] + hands[game.defender]


class TwoHands:
    """Remembers the leads that it has solved. `secures` begins a search, and may raise TooHard."""

    def __init__(self, house: House, budget: Budget) -> None:
        self.house, self.budget = house, budget
        self.most_bouts = 0  # in the line being searched
        self.both_out = DRAW if house.options.draw == "on" else WIN
        self.solved: dict[tuple[int, int, int, int], bool] = {}
        self.line: set[tuple[int, int, int, int]] = set()
        self.shown = 0  # along the line being searched
        self.repeats = 0

    def secures(self, game: Twin, seat: int, goal: int) -> bool:
        if seat != game.attacker:
            # One side wins exactly when the other can't draw.
            return not self.secures(game, game.attacker, WIN - goal)
        mine, theirs = game.hands[game.attacker], game.hands[game.defender]
        self.shown, self.line = game.shown, set()
        # A longer line might run into the rule that calls a game of endless takes a draw.
        self.most_bouts = STALEMATE - game.idle_takes - 1
        if not game.table:
            return self.lead(mine, theirs, goal)
        if game.taken:
            fitting = mine & (game.by_attack | game.by_defence)
            return self.pile_on(mine, theirs | game.table, fitting, game.room, goal)
        bout = (game.by_attack, game.by_defence, game.room, goal)
        if game.unbeaten:
            return self.defend(mine, theirs, game.table, game.unbeaten, *bout)
        return self.throw_in(mine, theirs, game.table, *bout)

    def lead(self, mine: int, theirs: int, goal: int) -> bool:
        key = (mine, theirs, self.shown, goal)
        known = self.solved.get(key)
        if known is not None:
            return known
        if key in self.line:
            # Transfers can bring a position round again, which is a draw if nobody varies.
            self.repeats += 1
            return goal == DRAW
        if len(self.line) >= self.most_bouts or self.budget.is_late():
            raise TooHard
        self.line.add(key)
        house, repeats = self.house, self.repeats
        room = min(house.most, theirs.bit_count())
        leads = singles(mine & house.plain) + singles(mine & house.trumps)
        if house.needs_sets:
            leads += [cards for cards in sets_of(mine, room) if cards & (cards - 1)]
        secured = False
        for cards in leads:
            invited, left = house.invites[cards.bit_length()], room - cards.bit_count()
            if self.defend(mine ^ cards, theirs, cards, cards, invited, 0, left, goal):
                secured = True
                break
        self.line.remove(key)
        # A draw by repetition holds only for the line that led here; a forced win holds anywhere.
        if repeats == self.repeats or secured == (goal == WIN):
            self.solved[key] = secured
        return secured

    def defend(
        self, mine: int, theirs: int, table: int, unbeaten: int,
        by_attack: int, by_defence: int, room: int, goal: int,
    ) -> bool:  # fmt: skip
        self.budget.work -= 1
        if self.budget.work < 0:
            raise TooHard
        house = self.house
        if house.transfer and not by_defence:
            same = theirs & SAME_RANK[table.bit_length()]
            for cards in sets_of(same, mine.bit_count() - table.bit_count()):
                both = table | cards
                left = min(house.most, mine.bit_count()) - both.bit_count()
                if self.defend(theirs ^ cards, mine, both, both, by_attack, 0, left, WIN - goal):
                    return False
            card = same & house.showable & ~self.shown
            if card and mine.bit_count() >= table.bit_count():
                left = min(house.most, mine.bit_count()) - table.bit_count()
                self.shown ^= card
                is_lost = self.defend(theirs, mine, table, table, by_attack, 0, left, WIN - goal)
                self.shown ^= card
                if is_lost:
                    return False
        lasting = by_defence & house.lasting
        # The order of beating matters only where the latest card sets what may be thrown in.
        for attack in singles(unbeaten) if house.at_least else (unbeaten & -unbeaten,):
            beaters, rest = theirs & house.beaters[attack.bit_length()], unbeaten ^ attack
            while beaters:  # cheapest first, as the likeliest to end the search early
                card = beaters & house.plain or beaters
                card &= -card
                beaters ^= card
                kept, laid = theirs ^ card, table | card
                invited = lasting | house.invites[card.bit_length()]
                if rest:
                    if not self.defend(mine, kept, laid, rest, by_attack, invited, room, goal):
                        return False
                elif not self.throw_in(mine, kept, laid, by_attack, invited, room, goal):
                    return False
        # No transfer or beat saves the defender, which leaves taking.
        room = room if house.after_take else 0
        return self.pile_on(mine, theirs | table, mine & (by_attack | by_defence), room, goal)

    def throw_in(
        self, mine: int, theirs: int, table: int,
        by_attack: int, by_defence: int, room: int, goal: int,
    ) -> bool:  # fmt: skip
        if not theirs:
            return not mine and self.both_out >= goal
        if not mine:
            return True
        self.budget.work -= 1
        house = self.house
        fitting = mine & (by_attack | by_defence) if room else 0
        for cards in sets_of(fitting, room) if not house.after_take else ():
            invited = by_attack & house.lasting | house.invites[cards.bit_length()]
            bout = (table | cards, cards, invited, by_defence, room - cards.bit_count(), goal)
            if cards & (cards - 1) and self.defend(mine ^ cards, theirs, *bout):
                return True
        while fitting:
            card = fitting & house.plain or fitting
            card &= -card
            fitting ^= card
            invited = by_attack & house.lasting | house.invites[card.bit_length()]
            laid = table | card
            if self.defend(mine ^ card, theirs, laid, card, invited, by_defence, room - 1, goal):
                return True
        return not self.lead(theirs, mine, WIN - goal)

    def pile_on(self, mine: int, theirs: int, fitting: int, room: int, goal: int) -> bool:
        """The defender has taken. Tries each set of fitting cards once, generous ones first."""
        if fitting == mine and mine.bit_count() <= room:
            return True
        self.budget.work -= 1
        while fitting and room:
            card = fitting & self.house.plain or fitting
            card &= -card
            fitting ^= card
            if self.pile_on(mine ^ card, theirs | card, fitting, room - 1, goal):
                return True
        return self.lead(mine, theirs, goal)
