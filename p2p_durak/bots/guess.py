"""Deals the cards that a seat cannot see, in ways that agree with all that it has seen."""

import random
from collections.abc import Sequence

from p2p_durak.bots.endgame import Budget
from p2p_durak.bots.inference import Odds
from p2p_durak.bots.twin import Twin
from p2p_durak.rules import State

_WORK, _WORK_FOR_A_CARD = 8, 2  # what one guess takes from a budget


def is_open(state: State) -> bool:
    """Whether counting the cards gives the place of every one, so that all guesses are alike."""
    hiding = sum(hand.hidden > 0 for hand in state.hands) + (state.unseen_discards > 0)
    return hiding + state.stock.count(None) <= 1


class Guesser:
    """Makes guesses: whole deals that agree with everything that a seat has seen.

    `inference` gives each hidden card of each hand its odds of being this card or that. A deal
    should come up in proportion to the product of those odds, which can't be sampled directly. So
    this keeps one deal and changes it step by step, as a Metropolis chain: two cards are picked,
    and change places with a chance of new odds / old odds.
    """

    def __init__(self, state: State, rng: random.Random, odds: Sequence[list[Odds]] = ()) -> None:
        """`odds` are by seat and hidden card. Without them, all deals are alike."""
        self._known, self._rng = Twin(state), rng
        self._cards = [1 << card for card in sorted(state.unknown)]
        self._in_stock = state.stock.count(None)
        # The places are the hidden cards of the hands, then the stock, then any unseen discards.
        self._seats = [seat for seat, hand in enumerate(state.hands) for _ in range(hand.hidden)]
        self._odds = [each for hand in odds for each in hand]
        self._inferred = len(self._odds)
        self._odds += [{}] * (len(self._cards) - self._inferred)
        rng.shuffle(self._cards)
        # The first deal ignores the odds, so the chain runs a while before any guess is taken.
        self._exchange(20 * self._inferred)

    def guess(self, budget: Budget | None = None) -> Twin:
        """The next guess. Its cost is taken from `budget`."""
        if budget:
            budget.work -= _WORK + _WORK_FOR_A_CARD * self._inferred
        self._exchange(4 * self._inferred)
        game, cards, hidden = self._known.copy(), self._cards, self._inferred
        rest = cards[hidden:]  # these places have no odds, so a plain shuffle will do
        self._rng.shuffle(rest)
        cards[hidden:] = rest
        for seat, card in zip(self._seats, cards, strict=False):
            game.hands[seat] |= card
        game.stock += cards[len(self._seats) :][: self._in_stock]
        return game

    def _exchange(self, tries: int) -> None:
        cards, odds, chance = self._cards, self._odds, self._rng.random
        places, inferred = len(cards), self._inferred
        for _ in range(tries):
            here, there = int(chance() * inferred), int(chance() * places)
            one, other = cards[here], cards[there]
            old = odds[here].get(one, 1) * odds[there].get(other, 1)
            if chance() * old < odds[here].get(other, 1) * odds[there].get(one, 1):
                cards[here], cards[there] = other, one
