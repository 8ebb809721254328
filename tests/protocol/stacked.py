"""A table that deals five of a suit on demand."""

from p2p_durak.deck import holding, shuffle
from p2p_durak.deck.group import G, card_point, mul, mul_each
from p2p_durak.rules.deal import turned_position
from p2p_durak.table.api.views import Stage
from p2p_durak.table.keys import keys_for_deal
from p2p_durak.table.wire.entries import Body, Claim, Cut, DeckOffer, Shuffle
from scripts.vectors.table import Table


class Stacked(Table):
    """A table whose seats shuffle in league, since chance seldom deals five of a suit."""

    # For each deal in turn, who gets five spades: 0 is the dealer's left, and -1 the dealer.
    claimants: tuple[int, ...] = ()
    cut_at = 0  # with 0, the deck is not offered

    def body(self) -> Body:
        replica = self.log.replica
        if replica.stage is Stage.OFFER:
            return DeckOffer((self.due + 1) % replica.seats if self.cut_at else None)
        if replica.stage is Stage.CUT:
            return Cut(self.cut_at)
        if replica.stage is not Stage.SHUFFLE or replica.deal_number > len(self.claimants):
            return super().body()
        X, k, context = replica.deck.points, self.k, self.log.context(self.due)
        order = self.stacked() if self.due == replica.dealer else list(range(len(X)))
        Y = mul_each(k, [X[j] for j in order])
        return Shuffle(mul(k, G), Y, *shuffle.prove(context, k, X, Y, order, self.rng.randbytes))

    @property
    def k(self) -> int:
        return keys_for_deal(self.secrets[self.due], self.log.replica.deal_number)[0]

    def stacked(self) -> list[int]:
        """The deck starts in rising order, so every fourth position holds a spade."""
        replica = self.log.replica
        options, seats = replica.options, replica.seats
        first = self.claimants[replica.deal_number - 1] % seats
        *five, sixth = self.rng.sample(range(0, options.deck, 4), 6)
        placed = {first + seats * i: spade for i, spade in enumerate(five)}
        placed[turned_position(options, seats)] = sixth + 1
        rest = [j for j in range(options.deck) if j not in placed.values()]
        self.rng.shuffle(rest)
        order = [placed[p] if p in placed else rest.pop() for p in range(options.deck)]
        at = self.cut_at if replica.deal_number == 1 and options.cut_trick == "on" else 0
        return order[-at:] + order[:-at]

    def hand(self) -> list[int]:
        """The hidden cards of the seat due, as they were dealt."""
        deck = self.log.replica.deck
        return sorted(
            int(c) for P, c in deck.cards.items() if mul(self.k, P) in deck.slots[self.due]
        )

    def claim(self, cards: list[int]) -> Claim:
        """With true proofs of `cards`, whether or not they make a claim."""
        slots, context = self.log.replica.deck.slots[self.due], self.log.context(self.due)
        entropy = self.rng.randbytes
        proofs = (holding.prove(context, self.k, card_point(c), slots, entropy) for c in cards)
        return Claim(tuple(cards), tuple(proofs))
