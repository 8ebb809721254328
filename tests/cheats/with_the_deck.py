"""Cheats at the shuffle, the cut, the deal and the call for the lowest trump."""

from msgspec.structs import replace

from p2p_durak.deck import layers, shuffle
from p2p_durak.deck.group import IDENTITY, ORDER, G, add, card_point, inverse, mul, mul_each
from p2p_durak.table.api.views import Stage
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.entries import (
    Blinding,
    Body,
    Call,
    Cut,
    DeckOffer,
    Shuffle,
    Unlock,
    read_signed,
)
from tests.cheats.rogue import Trick
from tests.cheats.tricks import TRICKS, due, trick
from tests.deck import forger
from tests.deck.points import BAD_POINTS, ORDER_2

SHUFFLE, DEAL, CALL = "The shuffle was not", "being dealt were tampered", "lowest trump was false"
WRONG_KIND = "of the wrong kind"

shuffling = due(Stage.SHUFFLE)
shuffling_later = due(Stage.SHUFFLE, lambda r: r.replica.deck.keys)
dealing = due(Stage.DEAL)
blinding = due(Stage.CALL, lambda r: r.seat not in r.replica.calls.blinded)
calling = due(Stage.CALL)
calling_again = due(Stage.CALL, lambda r: r.seat in r.replica.calls.blinded)


def last_body(r):
    return unpack_any(read_signed(r.log.items[-1]).body, Body)


def stacked(r, change=tuple, key=None, claimed=None, **lies):
    """A shuffle whose proof is as good as it can be for the deck that `change` makes."""
    X, k = r.replica.deck.points, r.k if key is None else key
    K, Y = claimed or mul(k, G), change(mul_each(k, X))
    return Shuffle(K, Y, *forger.shuffle(r.context, K, X, Y, k, **lies))


@trick(shuffling, SHUFFLE)
def shuffle_duplicates_a_card(r):
    return stacked(r, lambda Y: (Y[1], *Y[1:]))


@trick(shuffling, SHUFFLE)
def shuffle_replaces_a_card_with_an_ace(r):
    return stacked(r, lambda Y: (mul(r.k, card_point(51)), *Y[1:]))


@trick(shuffling, SHUFFLE)
def shuffle_adds_two_cards_together(r):
    return stacked(r, forger.summed)


@trick(shuffling, SHUFFLE)
def shuffle_blends_two_cards(r):
    return stacked(r, forger.blended, committed=forger.unblended, used=forger.unblended)


@trick(shuffling, SHUFFLE)
def shuffle_halves_one_card_and_doubles_another(r):
    return stacked(r, forger.scaled, used=forger.unscaled)


@trick(shuffling, SHUFFLE)
def shuffle_marks_a_card_with_another_key(r):
    return stacked(r, lambda Y: (mul(2, Y[0]), *Y[1:]))


@trick(shuffling, SHUFFLE)
def shuffle_uses_another_key(r):
    return stacked(r, key=r.k + 1, claimed=mul(r.k, G))


@trick(shuffling, SHUFFLE)
def shuffle_uses_the_key_zero(r):
    return stacked(r, key=0)


@trick(shuffling, SHUFFLE)
def shuffle_leaves_a_card_out(r):
    deck, proof = shuffle.shuffle(r.context, r.k, r.replica.deck.points[1:], r.rng.randbytes)
    return Shuffle(mul(r.k, G), deck, *proof)


@trick(shuffling, SHUFFLE)
def shuffle_marks_a_card_with_a_point_of_small_order(r):
    body = stacked(r)
    return replace(body, deck=(add(body.deck[0], ORDER_2), *body.deck[1:]))


@trick(shuffling_later, SHUFFLE)
def shuffle_is_copied_from_another_seat(r):
    return last_body(r)


@trick(shuffling_later, SHUFFLE)
def shuffle_claims_the_key_of_another_seat(r):
    return stacked(r, claimed=last_body(r).key)


@trick(shuffling, SHUFFLE)
def shuffle_has_responses_that_are_all_zero(r):
    body = stacked(r)
    return replace(body, responses=(bytes(32),) * len(body.responses))


@trick(shuffling, SHUFFLE)
def shuffle_has_a_scalar_that_is_not_canonical(r):
    body = stacked(r)
    spelled = (int.from_bytes(body.responses[0], "little") + ORDER).to_bytes(32, "little")
    return replace(body, responses=(spelled, *body.responses[1:]))


@trick(due(Stage.OFFER), "only to another player")
def dealer_offers_the_cut_to_themselves(r):
    return DeckOffer(r.seat)


@trick(due(Stage.OFFER), "only to another player")
def dealer_offers_the_cut_to_an_empty_seat(r):
    return DeckOffer(r.replica.seats)


@trick(due(Stage.CUT), "outside the deck")
def cut_is_outside_the_deck(r):
    return Cut(len(r.replica.deck.points))


@trick(dealing, WRONG_KIND)
def shuffles_again_during_the_deal(r):
    return stacked(r)


def unlocked(r, change, key=None):
    k, replica = key or r.k, r.replica
    locked = [replica.deck.points[position] for position in replica.deck.to_unlock(r.seat)]
    points = change(mul_each(inverse(k), locked))
    K = replica.deck.keys[r.seat]
    return Unlock(points, forger.same_key("unlock", r.context, K, points, locked, k))


@trick(dealing, DEAL)
def deal_turns_up_a_chosen_card(r):
    return unlocked(r, lambda points: (*points[:-1], card_point(51)))


@trick(dealing, DEAL)
def deal_exchanges_two_cards(r):
    return unlocked(r, lambda points: points[::-1])


@trick(dealing, DEAL)
def deal_takes_off_another_key(r):
    return unlocked(r, tuple, key=r.k + 1)


@trick(dealing, DEAL)
def deal_has_errors_that_sum_to_zero(r):
    return unlocked(r, lambda p: (add(p[0], G), add(p[1], mul(-1, G)), *p[2:]))


@trick(due(Stage.DEAL, lambda r: r.state), DEAL)
def refill_slips_in_a_card_of_another_hand(r):
    """In the hope that the next seat takes its layer off it."""
    theirs = r.replica.deck.slots[(r.seat + 1) % r.replica.seats][0]
    return unlocked(r, lambda points: (theirs, *points[1:]))


@trick(due(Stage.DEAL, lambda r: r.state), DEAL)
def refill_opens_other_positions(r):
    locked = r.replica.deck.points[: len(r.replica.deck.to_unlock(r.seat))]
    return Unlock(*layers.unlock(r.context, r.k, locked, r.rng.randbytes))


@trick(due(Stage.DEAL, lambda r: isinstance(last_body(r), Unlock)), DEAL)
def deal_is_copied_from_another_seat(r):
    return last_body(r)


def called(r, key):
    return layers.call(r.context, key, card_point(r.replica.calls.trumps[0]), r.rng.randbytes)


@trick(blinding, CALL)
def blinding_hides_a_card(r):
    K, slots = r.replica.deck.keys[r.seat], r.replica.deck.slots[r.seat]
    points = mul_each(r.b, [G, K, G, *slots[1:]])
    proof = forger.same_key("blind", r.context, points[0], [K, *slots], points[1:], r.b)
    return replace(r.duty(), blinding=Blinding(points, proof))


@trick(blinding, CALL)
def blinding_is_by_zero(r):
    K, slots = r.replica.deck.keys[r.seat], r.replica.deck.slots[r.seat]
    points = (IDENTITY,) * (2 + len(slots))
    proof = forger.same_key("blind", r.context, IDENTITY, [K, *slots], points[1:], 0)
    return Call(Blinding(points, proof), *called(r, 0))


@trick(calling_again, CALL)
def blinds_a_second_time(r):
    K, slots = r.replica.deck.keys[r.seat], r.replica.deck.slots[r.seat]
    again = Blinding(*layers.blind(r.context, r.b + 1, K, slots, r.rng.randbytes))
    return Call(again, *called(r, (r.b + 1) * r.k))


@trick(blinding, CALL)
def calls_without_blinding(r):
    return Call(None, *called(r, r.k))


def holds_the_card_called(r):
    return mul(r.k, card_point(r.replica.calls.trumps[0])) in r.replica.deck.slots[r.seat]


def answered(r, answer, key):
    card, bK = card_point(r.replica.calls.trumps[0]), mul(r.b * r.k, G)
    proof = forger.same_key("call", r.context, bK, [card], [answer], key)
    return replace(r.duty(), answer=answer, proof=proof)


@trick(lambda r: calling(r) and holds_the_card_called(r), CALL)
def hides_the_lowest_trump(r):
    return answered(r, mul(r.k, card_point(r.replica.calls.trumps[0])), r.k)


@trick(lambda r: calling(r) and not holds_the_card_called(r), CALL)
def invents_the_lowest_trump(r):
    return answered(r, mul(r.b, r.replica.deck.slots[r.seat][0]), r.b * r.k)


def _add(name, when, why, forge):
    TRICKS[name] = Trick(when, forge, why)


def _with(message, field, change):
    return replace(message, **{field: change(getattr(message, field))})


def _altered(field, change):
    return lambda r: _with(r.duty(), field, change)


def _proved_for(context):
    def forge(r):
        return r.duty(context(r))

    return forge


_CONTEXTS = {
    "another game": lambda r: r.world.charter.id + r.context[32:],
    "an earlier place": lambda r: r.log.heads[-2] + r.context[32:],
    "another seat": lambda r: r.context[:32] + bytes([r.seat ^ 1]) + r.key,
    "another author": lambda r: r.context[:33] + r.others[0].key,
}
_LENGTHS = {"long": lambda v: v + v[:1], "short": lambda v: v[:-1]}
_STAGES = {
    "shuffle": (shuffling_later, SHUFFLE, "deck", "commitments", "responses"),
    "deal": (dealing, DEAL, "points", "proof"),
    "call": (calling_again, CALL, "proof"),
}

for _stage, (_when, _why, *_fields) in _STAGES.items():
    for _field in _fields:
        for _name, _change in _LENGTHS.items():
            _add(f"{_stage} with {_field} too {_name}", _when, _why, _altered(_field, _change))
    for _name, _context in _CONTEXTS.items():
        if _stage == "deal" or _name == "another game":
            _add(f"{_stage} proved for {_name}", _when, _why, _proved_for(_context))

for _field in ("points", "proof"):
    for _name, _change in _LENGTHS.items():
        _forge = _altered("blinding", lambda b, f=_field, c=_change: _with(b, f, c))
        _add(f"blinding with {_field} too {_name}", blinding, CALL, _forge)


@trick(blinding, CALL)
def blinding_proved_for_another_game(r):
    return replace(r.duty(), blinding=r.duty(_CONTEXTS["another game"](r)).blinding)


for _name in ("identity", "order 8", "identity with y = p + 1"):
    _point = BAD_POINTS[_name]
    _add(f"shuffle key is {_name}", shuffling, SHUFFLE, _altered("key", lambda _, P=_point: P))
    _add(f"deal gives {_name}", dealing, DEAL, _altered("points", lambda v, P=_point: (P, *v[1:])))
    _add(f"call answers {_name}", calling, CALL, _altered("answer", lambda _, P=_point: P))
