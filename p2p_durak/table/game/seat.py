"""A seat's secrets for one game, and the entries that only they can write."""

import hashlib

from p2p_durak.deck import holding, layers, restock, shuffle
from p2p_durak.deck.group import ORDER, G, card_point, inverse, mul
from p2p_durak.deck.transcript import Entropy
from p2p_durak.rules import Card, Move, State, View
from p2p_durak.rules.deal import redeal_claim
from p2p_durak.table.api.views import Stage
from p2p_durak.table.keys import keys_for_deal
from p2p_durak.table.replica.deck import Held
from p2p_durak.table.replica.replica import Replica
from p2p_durak.table.replica.restock import Restock
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.entries import (
    Blinding,
    Body,
    Call,
    Claim,
    Lock,
    Rekeying,
    Renew,
    SentShuffle,
    Shuffle,
    Unlock,
)
from p2p_durak.table.wire.signing import labelled


class Seat:
    def __init__(self, number: int, secrets: bytes, replica: Replica, fresh: bytes = b"") -> None:
        """`fresh` are the secrets that the seat will take in a restock."""
        self.number = number
        self.secrets = secrets or fresh
        self._fresh = fresh
        self._replica = replica
        self._cards: dict[int, list[Card]] = {}  # those read so far, by the deal's number

    @property
    def _k(self) -> int:
        return keys_for_deal(self.secrets, self._replica.deal_number)[0]

    @property
    def _b(self) -> int:
        return keys_for_deal(self.secrets, self._replica.deal_number)[1]

    def is_sound(self) -> bool:
        """Whether secrets from a partner are the ones behind all that the seat has published."""
        if len(self.secrets) != 64 or not (0 < self._k < ORDER and 0 < self._b < ORDER):
            return False
        K, B = mul(self._k, G), mul(self._b, G)
        keys, blinded = self._replica.deck.keys, self._replica.calls.blinded
        return keys.get(self.number, K) == K and blinded.get(self.number, (B,))[0] == B

    def erase(self) -> None:
        """Drops the keys. The cards already read stay, for the last picture of the hand."""
        self._read_slots()
        self.secrets = self._fresh = b""

    def follow_renewal(self) -> bool:
        """Drops the old keys once the log has the fresh one. Returns whether it just has."""
        if not self._fresh or self._replica.awaits_key(self.number):
            return False
        new_K, fresh, self._fresh = mul(self._new_k(), G), self._fresh, b""
        # A partner who handed the seat over may have renewed it, or there was no restock.
        if self._replica.deck.keys.get(self.number) != new_K:
            return False
        self.secrets = fresh
        return True

    def entropy(self, count: int) -> bytes:
        """Stands in for randomness, so that an entry written again after a crash is the same entry.

        A proof's nonces are a hash of this, the seat's key and the proof's whole statement.
        """
        return hashlib.shake_256(labelled("entropy", count.to_bytes(4), self.secrets)).digest(count)

    def drawn(self) -> tuple[Card, ...]:
        """Every hidden card that has come to the seat, in that order."""
        return tuple(self._read_slots())

    def view(self, public: State) -> View:
        cards, latest = self._read_slots(), self.latest_draw(public)
        return View.build(public, self.number, cards, latest, self._replica.past)

    def latest_draw(self, public: State) -> tuple[Card, ...]:
        """In the order drawn; the turned card, which needs no slot, comes last."""
        turned = [c for draw in public.draws if draw.seat == self.number for c in draw.cards if c]
        return (*self._read_slots()[self._replica.deck.fresh[self.number] :], *turned)

    def duty(self, context: bytes, entropy: Entropy) -> Body:
        """The entry for a stage that leaves no choice: shuffle, unlock, call or restock."""
        replica, seat, k, b = self._replica, self.number, self._k, self._b
        if replica.restock and replica.awaits_key(seat):
            return self._renew(context, replica.restock, entropy)
        if replica.restock:
            return Lock(*restock.lock(context, k, replica.restock.to_lock(seat), entropy))
        if replica.stage is Stage.SHUFFLE:
            deck, proof = shuffle.shuffle(context, k, replica.deck.points, entropy)
            return Shuffle(mul(k, G), deck, *proof)
        if replica.stage is Stage.DEAL:
            locked = [replica.deck.points[position] for position in replica.deck.to_unlock(seat)]
            return Unlock(*layers.unlock(context, k, locked, entropy))
        blinding, slots, trump = None, replica.deck.slots[seat], replica.calls.trumps[0]
        if seat not in replica.calls.blinded:
            blinding = Blinding(*layers.blind(context, b, mul(k, G), slots, entropy))
        return Call(blinding, *layers.call(context, b * k, card_point(trump), entropy))

    def claim(self, context: bytes, dealt: State, entropy: Entropy) -> Claim:
        """Shows five of a suit if the hand has them."""
        cards = redeal_claim(self.view(dealt).state, self.number)
        slots = self._replica.deck.slots[self.number]
        proofs = self._prove(context, [(card, slots) for card in cards], entropy)
        return Claim(tuple(map(int, cards)), proofs)

    def move(self, context: bytes, public: State, move: Move, entropy: Entropy) -> entries.MoveBody:
        proofs = self._prove(context, self._replica.to_prove(public, self.number, move), entropy)
        return entries.MoveBody(move.verb, tuple(map(int, move.cards)), proofs)

    def _prove(self, context: bytes, held: Held, entropy: Entropy) -> tuple[holding.Proof, ...]:
        return tuple(
            holding.prove(context, self._k, card_point(card), slots, entropy)
            for card, slots in held
        )

    def _renew(self, context: bytes, under_way: Restock, entropy: Entropy) -> Renew:
        new_k, hand = self._new_k(), None
        if slots := self._replica.deck.slots[self.number]:
            T, proof, shuffled = restock.renew_key(context, self._k, new_k, slots, entropy)
            hand = Rekeying(T, proof, SentShuffle(*shuffled))
        deck = restock.shuffle_deck(context, new_k, under_way.deck, entropy)
        return Renew(mul(new_k, G), hand, SentShuffle(*deck))

    def _new_k(self) -> int:
        return keys_for_deal(self._fresh, self._replica.deal_number)[0]

    def _read_slots(self) -> list[Card]:
        """A restock changes the order of the slots already read, but not their number."""
        deck, cards = self._replica.deck, self._cards.setdefault(self._replica.deal_number, [])
        unread = deck.slots[self.number][len(cards) :]
        # A partner may have sent us secrets, and then played on under different ones.
        if unread and self.is_sound():
            key = inverse(self._k)
            cards += [deck.cards[mul(key, slot)] for slot in unread]
        return cards
