"""Chosen deals, for what is rare by chance. Every seat is in on it, and every proof is true."""

from contextlib import contextmanager
from unittest.mock import patch

from p2p_durak.deck import shuffle
from p2p_durak.rules import pack, parse_card
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game.seat import Seat


def cards(names):
    return tuple(map(parse_card, names.split()))


def _order(deal, size):
    *hands, rest = map(cards, deal.split("/"))
    top = [*(card for round_ in zip(*hands, strict=True) for card in round_), *rest]
    deck = pack(size)
    return [deck.index(card) for card in (*top, *(card for card in deck if card not in top))]


@contextmanager
def stacked(*deals):
    """Fixes each game's first deals, unless the deck is cut. Later ones are left to chance.

    A deal is "hand / hand / rest": from the dealer's left, then the turned card and the stock.
    """
    honest = Seat.duty

    def duty(seat, context, entropy):
        replica = seat._replica
        if replica.stage is not Stage.SHUFFLE or replica.deal_number > len(deals):
            return honest(seat, context, entropy)
        size, deal = replica.options.deck, deals[replica.deal_number - 1]
        order = list(range(size)) if replica.deck.keys else _order(deal, size)
        with patch.object(shuffle, "permutation", lambda *_: order):
            return honest(seat, context, entropy)

    with patch.object(Seat, "duty", duty):
        yield


# In all of these, hearts are trumps. Five trumps, four clubs, and six spades for the dealer:
CLAIMED = "9H 10H JH QH KH 9D / 9C 10C JC QC 10D JD / 9S 10S JS QS KS AS / AH"
UNCLAIMED = "9S 10S 9H 10H 9D 9C / JS QS JH 10D JD 10C / KS QH QD KD JC QC / AH"
# The first hand has the lowest trump and leads. The second can show 10H, and JH is in the stock.
SHOWN = "9H 10S 10D 10C JS QS / 10H QH KS KD 9C JC / AH QD"
# The same leader. The third hand has two queens to throw in, and no ten.
THROWN = "9H 10S 10D 10C JS QS / 10H QH KS KD 9C JC / 9S 9D QD QC AS AD / AH"
THROWN_IN_PAIRS = THROWN.replace("/ AH", "/ JH KH JD KC AC AH /")
