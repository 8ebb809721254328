"""Tricks in making the stock again. Each comes with the best proof that its author can make."""

from msgspec.structs import replace

from p2p_durak.deck import restock, same_key, shuffle
from p2p_durak.deck.group import G, add, card_point, inverse, mul, mul_each
from p2p_durak.table.wire.entries import Lock, Rekeying, Renew, SentShuffle
from tests.deck.points import ORDER_8

OTHER_KEY = 12345
RENEWING, INHERITING, LOCKING = {}, {}, {}  # by the moment for them


class Forger:
    """The seat due in a restock, with its old and new keys."""

    def __init__(self, game):
        self.log, self.replica, self.seat = game.log, game.log.replica, game.log.due
        self.context, mine = self.log.context(self.seat), game.seats[self.seat]
        self.k, self.new_k = mine._k, int.from_bytes(mine._fresh[:32], "little") or mine._k
        self.t = self.new_k * inverse(self.k or 1)
        self.slots, self.deck = self.replica.deck.slots[self.seat], self.replica.restock.deck
        self.true = mine.duty(self.context, bytes)

    def shuffled(self, label, key, X):
        Y, proof = shuffle.shuffle(self.context, key, X, bytes, label)
        return SentShuffle(Y, *proof)

    def with_hand(self, **changes):
        return replace(self.true, hand=replace(self.true.hand, **changes))

    def with_slots(self, slots, key=None, label="renew-slots"):
        return self.with_hand(slots=self.shuffled(label, key or self.t, slots))

    def with_deck(self, deck, key=None, label="renew-deck"):
        return replace(self.true, deck=self.shuffled(label, key or self.new_k, deck))

    def passed_off(self, label, key, X, point):
        """A shuffle of the true `X`, proved as if `point` were the image of the first."""
        Y = (point, *mul_each(key, X[1:]))
        return SentShuffle(Y, *shuffle.prove(self.context, key, X, Y, range(len(X)), bytes, label))

    def locked(self, points, key=None, label="lock", count=None):
        copies = self.replica.restock.to_lock(self.seat)[:count]
        proof = same_key.prove(label, self.context, key or self.new_k, copies, points, bytes)
        return Lock(tuple(points), proof)

    @property
    def public_card(self):
        return card_point(min(self.replica.state.seen))

    @property
    def leavers_slots(self):
        return self.log.before.log.replica.deck.slots[self.log.gone[0]]

    @property
    def anothers_slots(self):
        return next(s for seat, s in enumerate(self.replica.deck.slots) if s and seat != self.seat)


def among(tricks):
    def enter(forge):
        tricks[forge.__name__.replace("_", " ")] = forge
        return forge

    return enter


@among(RENEWING)
def a_slot_is_left_out(f):
    return f.with_slots(f.slots[1:])


@among(RENEWING)
def all_slots_are_left_out(f):
    return replace(f.true, hand=None)


@among(RENEWING)
def a_slot_is_added(f):
    return f.with_slots((*f.slots, mul(f.k, f.deck[0])))


@among(RENEWING)
def a_slot_is_doubled(f):
    return f.with_slots((f.slots[1], *f.slots[1:]))


@among(RENEWING)
def a_slot_is_replaced_by_a_chosen_card(f):
    chosen = mul(f.new_k, f.public_card)
    return f.with_hand(slots=f.passed_off("renew-slots", f.t, f.slots, chosen))


@among(RENEWING)
def a_slot_is_borrowed_from_another_stayer(f):
    return f.with_slots((f.anothers_slots[0], *f.slots[1:]))


@among(RENEWING)
def a_slot_is_borrowed_from_the_leaver(f):
    return f.with_slots((f.leavers_slots[0], *f.slots[1:]))


@among(RENEWING)
def the_slots_are_copied_from_the_deck(f):
    """The others would put their layers on these, and so strike them out of the stock."""
    return f.with_slots(mul_each(f.k, f.deck[: len(f.slots)]))


@among(RENEWING)
def the_slots_are_shuffled_under_another_key(f):
    return f.with_slots(f.slots, OTHER_KEY)


@among(RENEWING)
def the_ratio_fits_the_slots_but_not_the_new_key(f):
    """The hand would stay in the deck, to be dealt a second time."""
    K, t = mul(f.k, G), OTHER_KEY
    proof = same_key.prove("renew-key", f.context, t, [K], [f.true.key], bytes)
    return f.with_hand(ratio=mul(t, G), proof=proof, slots=f.shuffled("renew-slots", t, f.slots))


@among(RENEWING)
def the_new_key_fits_the_deck_but_not_the_ratio(f):
    return replace(f.with_deck(f.deck, OTHER_KEY), key=mul(OTHER_KEY, G))


@among(RENEWING)
def the_key_is_proved_under_the_label_of_a_lock(f):
    K = mul(f.k, G)
    return f.with_hand(proof=same_key.prove("lock", f.context, f.t, [K], [f.true.key], bytes))


@among(RENEWING)
def the_slots_are_proved_under_the_label_of_the_deck(f):
    return f.with_slots(f.slots, label="renew-deck")


@among(RENEWING)
def the_deck_is_proved_under_the_label_of_the_slots(f):
    return f.with_deck(f.deck, label="renew-slots")


@among(RENEWING)
def the_deck_is_proved_as_a_first_shuffle(f):
    return f.with_deck(f.deck, label="shuffle")


@among(RENEWING)
def the_deck_is_proved_for_the_earlier_chain(f):
    f.context = f.log.before.log.context(f.seat)
    return f.with_deck(f.deck)


@among(RENEWING)
def the_deck_is_shuffled_under_the_old_key(f):
    return f.with_deck(f.deck, f.k)


@among(RENEWING)
def a_card_is_left_out_of_the_deck(f):
    return f.with_deck(f.deck[1:])


@among(RENEWING)
def a_public_card_is_added_to_the_deck(f):
    return f.with_deck((*f.deck, f.public_card))


@among(RENEWING)
def a_public_card_replaces_one_of_the_deck(f):
    slipped = mul(f.new_k, f.public_card)
    return replace(f.true, deck=f.passed_off("renew-deck", f.new_k, f.deck, slipped))


@among(RENEWING)
def a_card_of_the_deck_is_marked_with_a_point_of_small_order(f):
    marked = add(f.true.deck.points[0], ORDER_8)
    return replace(f.true, deck=replace(f.true.deck, points=(marked, *f.true.deck.points[1:])))


@among(INHERITING)
def an_heir_claims_the_leavers_slots(f):
    ratio, proof, slots = restock.renew_key(f.context, 1, f.new_k, f.leavers_slots, bytes)
    return replace(f.true, hand=Rekeying(ratio, proof, SentShuffle(*slots)))


@among(INHERITING)
def an_heir_sends_an_empty_hand(f):
    return replace(f.true, hand=Rekeying(G, (), SentShuffle((), (), ())))


@among(INHERITING)
def an_heir_takes_the_leavers_key(f):
    return replace(f.true, key=f.log.before.log.replica.deck.keys[f.seat])


@among(INHERITING)
def an_heir_shuffles_under_another_key(f):
    return f.with_deck(f.deck, OTHER_KEY)


@among(INHERITING)
def an_heir_starts_from_a_new_deck(f):
    unseen = sorted(set(f.replica.deck.cards.values()) - f.replica.state.seen)
    return Renew(f.true.key, None, f.shuffled("renew-deck", f.new_k, [*map(card_point, unseen)]))


@among(LOCKING)
def one_copy_gets_a_false_layer(f):
    """That card would stay in the pool as well as in its owner's hand."""
    return f.locked((mul(OTHER_KEY, f.true.points[0]), *f.true.points[1:]))


@among(LOCKING)
def every_copy_gets_another_layer(f):
    return f.locked(mul_each(OTHER_KEY, f.replica.restock.to_lock(f.seat)), OTHER_KEY)


@among(LOCKING)
def no_copy_gets_a_layer(f):
    return f.locked(f.replica.restock.to_lock(f.seat))


@among(LOCKING)
def two_copies_get_errors_that_cancel(f):
    one, other, *rest = f.true.points
    return f.locked((add(one, G), add(other, mul(-1, G)), *rest))


@among(LOCKING)
def two_copies_are_exchanged(f):
    one, other, *rest = f.true.points
    return f.locked((other, one, *rest))


@among(LOCKING)
def a_copy_is_replaced_by_a_card_of_the_stock(f):
    spare = next(point for point in f.deck if point not in f.true.points)
    return f.locked((spare, *f.true.points[1:]))


@among(LOCKING)
def the_last_copy_is_left_out(f):
    return f.locked(f.true.points[:-1], count=-1)


@among(LOCKING)
def the_lock_is_proved_under_the_label_of_an_unlock(f):
    return f.locked(f.true.points, label="unlock")
