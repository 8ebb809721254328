"""A fast copy of the rules engine, for playing out guesses.

A `Twin` is a game with every set of cards as a mask (see `masks`). For speed it changes in place,
does not check its moves, and makes six swaps unasked. The tests compare it with the engine move for
move.

It has no phase: the seat due defends if it is the defender, leads if the table is empty, and
otherwise throws in. It may start with a seat throwing in out of turn, which may also decline to.
After that move, everyone plays in the ordinary order.
"""

from p2p_durak.bots.masks import (
    EVERY_CARD,
    SAME_RANK,
    cards_of,
    house_of,
    mask_of,
    sets_of,
    singles,
)
from p2p_durak.rules import PASS, STOP, TAKE, Move, State, Verb
from p2p_durak.rules.bout import STALEMATE, most_attacks
from p2p_durak.rules.options import HAND

# The cards played, and the attack card that they beat. A defender's cards that beat nothing
# are a transfer.
Play = tuple[int, int]
DECLINE: Play = (0, 0)  # take or pass
HALT: Play = (0, 1)  # stop
SHOW: Play = (0, 2)  # the trump of the attack's rank
OVER = -1


class Twin:
    __slots__ = (
        "attacker", "by_attack", "by_defence", "defender", "durak", "hands", "house",
        "idle_takes", "lent_by", "may_transfer", "most", "room", "shown", "stock", "table",
        "taken", "throwers", "turn", "unbeaten", "withdrawn",
    )  # fmt: skip

    def __init__(self, state: State) -> None:
        """Cards that `state` does not know are left out."""
        bout = state.bout
        house = self.house = house_of(state.options, state.seats, state.trump)
        self.hands = [mask_of(hand.known) for hand in state.hands]
        self.stock = [1 << card for card in reversed(state.stock) if card is not None]  # top last
        self.turn = OVER if state.turn is None else state.turn
        self.attacker, self.defender = bout.attacker, bout.defender
        self.throwers: tuple[int, ...] = bout.throwers
        self.lent_by = OVER if bout.lent_by is None else bout.lent_by
        self.most = most_attacks(state)
        is_barred = state.options.first_transfer == "off" and not state.bouts
        self.may_transfer, self.shown = house.transfer and not is_barred, mask_of(state.shown)
        self.room, self.taken = bout.room, bout.taken
        self.table, self.unbeaten = mask_of(bout.cards), mask_of(bout.unbeaten)
        self.idle_takes, self.durak = state.idle_takes, state.durak
        self.withdrawn = state.withdrawn
        # What the attack cards, and the defending cards, allow to be thrown in.
        self.by_attack = self.by_defence = 0
        for attack, defence in bout.table:
            self.by_attack = self.by_attack & house.lasting | house.invites[attack + 1]
            if defence is not None and (house.lasting or defence == bout.last_defence):
                self.by_defence |= house.invites[defence + 1]

    def copy(self) -> "Twin":
        # Spelled out, as `copy.copy` would take longer than a short playout.
        new = object.__new__(Twin)
        new.house, new.hands, new.stock = self.house, self.hands[:], self.stock[:]
        new.turn, new.attacker, new.defender = self.turn, self.attacker, self.defender
        new.throwers, new.most, new.room = self.throwers, self.most, self.room
        new.table, new.unbeaten, new.taken = self.table, self.unbeaten, self.taken
        new.by_attack, new.by_defence = self.by_attack, self.by_defence
        new.idle_takes, new.durak, new.withdrawn = self.idle_takes, self.durak, self.withdrawn
        new.may_transfer, new.shown, new.lent_by = self.may_transfer, self.shown, self.lent_by
        return new

    def after(self, play: Play) -> "Twin":
        """A copy in which `play` has been made."""
        game = self.copy()
        game.step(play)
        return game

    def plays(self) -> list[Play]:
        """Every legal move."""
        house, hand = self.house, self.hands[self.turn]
        if self.turn == self.defender:
            plays = [
                (card, attack)
                for attack in singles(self.unbeaten)
                for card in singles(hand & house.beaters[attack.bit_length()])
            ]
            same = hand & SAME_RANK[self.unbeaten.bit_length()]
            plays += [(cards, 0) for cards in sets_of(same, self.transferable())]
            return [*plays, SHOW, DECLINE] if self.showable() else [*plays, DECLINE]
        fitting = self.by_attack | self.by_defence if self.table else EVERY_CARD
        plays = [(cards, 0) for cards in sets_of(hand & fitting, self.room)]
        if self.table:
            plays.append(DECLINE)
            may_stop = house.options.consent == "on" and self.turn == self.attacker
            if (
                may_stop
                and self.lent_by == OVER
                and any(self.hands[helper] for helper in self.throwers[1:])
            ):
                plays.append(HALT)
        return plays

    def move(self, play: Play) -> Move:
        """`play` as the engine spells it."""
        cards, attack = play
        defending = self.turn == self.defender
        if play == SHOW:
            return Move(Verb.SHOW, cards_of(self.showable()))
        if not cards:
            return STOP if attack else TAKE if defending else PASS
        if attack:
            return Move(Verb.BEAT, cards_of(attack) + cards_of(cards))
        return Move(Verb.TRANSFER if defending else Verb.ATTACK, cards_of(cards))

    def play(self, move: Move) -> Play:
        """The reverse of `move`, for a move of a bout."""
        if move.verb is Verb.BEAT:
            return 1 << move.cards[1], 1 << move.cards[0]
        return (
            SHOW if move.verb is Verb.SHOW else HALT if move == STOP else (mask_of(move.cards), 0)
        )

    def count(self) -> int:
        """The cards in the hands and on the table."""
        return (sum(self.hands) | self.table).bit_count()

    def transferable(self) -> int:
        """How many cards the defender may add to pass the attack on; negative if it can't be."""
        if not self.may_transfer or self.by_defence:
            return -1
        target = self.next_opponent(self.defender)
        return -1 if target == OVER else self.hands[target].bit_count() - self.table.bit_count()

    def showable(self) -> int:
        """The trump that the defender could transfer by showing, if any."""
        same = self.hands[self.defender] & SAME_RANK[self.unbeaten.bit_length()]
        card = same & self.house.showable & ~self.shown
        return card if card and self.transferable() >= 0 else 0

    def next_opponent(self, seat: int) -> int:
        hands = self.hands
        for other in self.house.opponents[seat]:
            if hands[other]:
                return other
        return OVER

    def step(self, play: Play) -> None:
        cards, attack = play
        seat, hands, house = self.turn, self.hands, self.house
        first = 0  # where the throw-in round stands
        if self.lent_by != OVER:
            self._give_turn_back(cards)
            return
        if cards:
            hands[seat] ^= cards
            self.table |= cards
            if attack:  # a beat
                invited = house.invites[cards.bit_length()]
                self.by_defence = self.by_defence & house.lasting | invited
                self.unbeaten ^= attack
                if self.unbeaten:
                    return
            else:  # an attack or a transfer
                self.by_attack = self.by_attack & house.lasting | house.invites[cards.bit_length()]
                self.unbeaten |= cards
                self.room -= cards.bit_count()
                if not self.taken:
                    if seat == self.defender:
                        self._face_off(seat, self.next_opponent(seat))
                    self.turn = self.defender
                    return
                first = self.throwers.index(seat)
        elif seat == self.defender:
            if attack:  # SHOW, and otherwise a take
                self.shown |= self.showable()
                self._face_off(seat, self.next_opponent(seat))
                self.turn = self.defender
                return
            self.taken = True
            if not house.after_take:
                self.room = 0
        elif attack:  # HALT
            self.room = 0
        else:  # a pass
            first = self.throwers.index(seat) + 1
        if self.room:
            for seat in self.throwers[first:]:
                if hands[seat]:
                    self.turn = seat
                    return
        self._end_bout()

    def _give_turn_back(self, thrown: int) -> None:
        """Ends a move out of turn, in which `thrown` may be no cards.

        The cards are moved to the hand of the thrower that was due, and played from there, so that
        the round of throw-ins goes on from that seat. If the defender was due, they are played as
        they are.
        """
        raiser, self.turn, self.lent_by = self.turn, self.lent_by, OVER
        if thrown:
            if self.turn == self.defender:
                self.turn = raiser
            self.hands[raiser] ^= thrown
            self.hands[self.turn] |= thrown
            self.step((thrown, 0))

    def _face_off(self, attacker: int, defender: int) -> None:
        """Sets who attacks whom, who may throw in, and how many more attack cards there may be."""
        self.attacker, self.defender = attacker, defender
        helpers = self.house.options.helpers
        if helpers == "all":
            self.throwers = self.house.throwers[attacker][defender]
        elif helpers == "none" or (left := self.next_opponent(defender)) in (attacker, OVER):
            self.throwers = (attacker,)
        else:
            self.throwers = (attacker, left)
        held = self.hands[defender].bit_count()
        self.room = (held if held < self.most else self.most) - self.table.bit_count()

    def _end_bout(self) -> None:
        hands, house, defender = self.hands, self.house, self.defender
        if self.taken:
            hands[defender] |= self.table
            leaders = house.after_taking[defender]
        else:
            leaders = house.after_beating[defender]
        drew = self.stock and self._refill()
        self.idle_takes = self.idle_takes + 1 if self.taken and not drew else 0
        self.table = self.unbeaten = self.by_attack = self.by_defence = 0
        if not (self.taken and house.five_until_beaten):
            self.most = house.most
        self.taken, self.may_transfer = False, house.transfer
        for attacker in leaders:
            if hands[attacker]:
                target = self.next_opponent(attacker)
                if target == OVER:
                    break
                self._face_off(attacker, target)
                self.turn = attacker if self.idle_takes < STALEMATE else OVER
                return
        self.turn = OVER
        if any(hands):
            self.durak = house.side[hands.index(max(hands))]
        elif house.options.draw == "off":
            self.durak = house.side[defender]

    def _refill(self) -> int:
        """Returns the cards drawn."""
        hands, stock, house = self.hands, self.stock, self.house
        drawn = 0
        for seat in house.drawers[self.attacker][self.defender]:
            short = HAND - hands[seat].bit_count()
            if short > 0 and seat not in self.withdrawn:
                cards = sum(stock[-short:])
                del stock[-short:]
                hands[seat] |= cards
                drawn |= cards
        if drawn & house.six and stock:  # the six swap
            holder = next(seat for seat, hand in enumerate(hands) if hand & house.six)
            hands[holder] ^= house.six | stock[0]
            stock[0] = house.six
        return drawn
