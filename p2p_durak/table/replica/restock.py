"""The two rounds of a restock, as anyone can check them. `deck/restock.py` has the proofs."""

from collections.abc import Iterable

from p2p_durak.deck import restock
from p2p_durak.deck.group import BadProof, Point, card_point
from p2p_durak.deck.layers import Points
from p2p_durak.rules import Card
from p2p_durak.table.wire.entries import Lock, Renew, SentShuffle


class Restock:
    """Each step checks everything before it changes anything, and raises BadProof."""

    def __init__(self, never_seen: Iterable[Card]) -> None:
        self.deck: Points = tuple(map(card_point, sorted(never_seen)))
        self._copies: dict[int, Points] = {}  # by seat, once it has renewed its key

    def has_renewed(self, seat: int) -> bool:
        return seat in self._copies

    def to_lock(self, seat: int) -> list[Point]:
        """The copies of every other stayer's slots, in seat order."""
        return [point for other in self._others(seat) for point in self._copies[other]]

    def renew(
        self, context: bytes, seat: int, K: Point | None, slots: Points, body: Renew
    ) -> Points:
        """Returns the seat's new slots."""
        hand = body.hand
        if bool(hand) != bool(slots):
            raise BadProof("a seat must renew its slots just if it has any")
        if hand:
            if K is None:
                raise BadProof("slots under a key that nobody has published")
            restock.check_new_key(context, K, body.key, hand.ratio, hand.proof)
            restock.check_new_slots(context, hand.ratio, slots, _shuffled(hand.slots))
        restock.check_deck(context, body.key, self.deck, _shuffled(body.deck))
        self.deck = body.deck.points
        self._copies[seat] = hand.slots.points if hand else ()
        return self._copies[seat]

    def lock(self, context: bytes, seat: int, K: Point, body: Lock) -> None:
        restock.check_lock(context, K, self.to_lock(seat), body.points, body.proof)
        locked = iter(body.points)
        for other in self._others(seat):
            self._copies[other] = tuple(next(locked) for _ in self._copies[other])

    def pool(self) -> list[Point]:
        return restock.pool(self.deck, [p for copies in self._copies.values() for p in copies])

    def _others(self, seat: int) -> list[int]:
        return sorted(self._copies.keys() - {seat})


def _shuffled(sent: SentShuffle) -> restock.ProvedShuffle:
    return restock.ProvedShuffle(sent.points, sent.commitments, sent.responses)
