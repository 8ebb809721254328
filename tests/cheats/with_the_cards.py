"""Cheats in play. Each carries true proofs wherever the cheat is able to make them."""

from msgspec.structs import replace

from p2p_durak.deck import holding
from p2p_durak.deck.group import card_point, mul
from p2p_durak.rules import Card, Move, Phase, Verb, fits
from p2p_durak.table.api.views import Stage
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.entries import Body, read_signed
from tests.cheats.bench import hidden_cards
from tests.cheats.tricks import due, phase, trick
from tests.deck import forger

NO_PROOF, NOT_IN_HAND = "no proof of holding the card", "is not in your hand"


def hand(r):
    return r.game.seat_view(r.seat).hand


def hidden(r):
    return hidden_cards(r.game, r.seat)


def elsewhere(r):
    """Cards that, for all that the others know, could be in this hand."""
    return sorted(r.state.unknown - set(hand(r)))


def was_dealt(r, card):
    return mul(r.k, card_point(card)) in r.replica.deck.slots[r.seat]


def played(r, verb, *cards):
    proofs = []
    for card, slots in r.replica.to_prove(r.state, r.seat, Move(verb, cards)):
        P = card_point(card)
        if mul(r.k, P) in slots:
            proofs.append(holding.prove(r.context, r.k, P, slots, r.rng.randbytes))
        else:
            proofs.append(forger.holding(r.context, r.replica.deck.keys[r.seat], P, slots, r.k, 0))
    return entries.MoveBody(verb, tuple(map(int, cards)), tuple(proofs))


leading = phase(Phase.LEAD, lambda r: hidden(r) and elsewhere(r))


def true_lead(r):
    return played(r, Verb.ATTACK, hidden(r)[0])


@trick(leading, NO_PROOF)
def leads_a_card_not_held(r):
    return played(r, Verb.ATTACK, elsewhere(r)[-1])


@trick(leading, NO_PROOF)
def leads_a_card_with_the_proof_of_another(r):
    return replace(true_lead(r), cards=(int(elsewhere(r)[-1]),))


@trick(leading, NO_PROOF)
def leads_a_card_with_no_proof(r):
    return entries.MoveBody(Verb.ATTACK, (int(elsewhere(r)[-1]),), ())


@trick(leading, NO_PROOF)
def leads_with_a_proof_too_many(r):
    return replace(true_lead(r), proofs=true_lead(r).proofs * 2)


@trick(leading, NO_PROOF)
def leads_with_a_spare_challenge(r):
    card, K, slots = elsewhere(r)[-1], r.replica.deck.keys[r.seat], r.replica.deck.slots[r.seat]
    proof = forger.holding(r.context, K, card_point(card), slots, r.k, None, spare=True)
    return entries.MoveBody(Verb.ATTACK, (int(card),), (proof,))


@trick(leading, NO_PROOF)
def leads_with_a_proof_from_an_earlier_place(r):
    move, earlier = Move(Verb.ATTACK, (hidden(r)[0],)), r.log.heads[-2] + r.context[32:]
    return r.game.seats[r.seat].move(earlier, r.state, move, r.rng.randbytes)


def half_true_pairs(r):
    return [(a, b) for a in hidden(r) for b in elsewhere(r) if a.rank == b.rank]


@trick(phase(Phase.LEAD, lambda r: half_true_pairs(r) and r.state.bout.room > 1), NO_PROOF)
def leads_a_pair_holding_only_the_first(r):
    return played(r, Verb.ATTACK, *half_true_pairs(r)[0])


def false_covers(r):
    attack = r.state.bout.unbeaten[0]
    return [(attack, c) for c in elsewhere(r) if hidden(r) and c.beats(attack, r.state.trump)]


@trick(phase(Phase.DEFEND, false_covers), NO_PROOF)
def beats_with_a_card_not_held(r):
    return played(r, Verb.BEAT, *false_covers(r)[0])


def last_proofs(r):
    return getattr(unpack_any(read_signed(r.log.items[-1]).body, Body), "proofs", ())


@trick(phase(Phase.DEFEND, lambda r: false_covers(r) and last_proofs(r)), NO_PROOF)
def beats_with_the_proof_of_the_attacker(r):
    return entries.MoveBody(Verb.BEAT, tuple(map(int, false_covers(r)[0])), last_proofs(r)[:1])


def spent(r):
    return [card for card in sorted(r.state.discard) if hidden(r) and was_dealt(r, card)]


@trick(phase(Phase.LEAD, spent), NOT_IN_HAND)
def plays_a_discarded_card_again_with_a_true_proof(r):
    return played(r, Verb.ATTACK, spent(r)[0])


def own_on_table(r):
    return [card for card in r.state.bout.cards if hidden(r) and was_dealt(r, card)]


@trick(phase(Phase.THROW_IN, own_on_table), NOT_IN_HAND)
def throws_in_a_card_that_is_already_on_the_table(r):
    return played(r, Verb.ATTACK, own_on_table(r)[0])


@trick(phase(Phase.LEAD, lambda r: len(hidden(r)) > 1), "only once")
def plays_one_card_twice_in_a_move(r):
    return played(r, Verb.ATTACK, hidden(r)[0], hidden(r)[0])


@trick(phase(Phase.LEAD, lambda r: r.state.stock), NOT_IN_HAND)
def plays_the_turned_card(r):
    return played(r, Verb.ATTACK, r.state.turned)


@trick(leading, NOT_IN_HAND)
def plays_a_card_from_a_bigger_deck(r):
    return played(r, Verb.ATTACK, Card(0))


def too_low(r):
    attack = r.state.bout.unbeaten[0]
    return [(attack, card) for card in hand(r) if not card.beats(attack, r.state.trump)]


@trick(phase(Phase.DEFEND, too_low), "can't beat")
def beats_with_a_card_too_low(r):
    return played(r, Verb.BEAT, *too_low(r)[0])


def misfits(r):
    return [card for card in hand(r) if not fits(r.state, card)]


@trick(phase(Phase.THROW_IN, misfits), "matches no rank")
def throws_in_a_rank_that_is_not_on_the_table(r):
    return played(r, Verb.ATTACK, misfits(r)[0])


def too_many(r):
    sets = ([c for c in hand(r) if c.rank == card.rank] for card in hand(r) if fits(r.state, card))
    return next((cards for cards in sets if len(cards) > r.state.bout.room), None)


@trick(due(Stage.PLAY, lambda r: r.state.phase is not Phase.DEFEND and too_many(r)), "Too many")
def attacks_over_the_limit(r):
    return played(r, Verb.ATTACK, *too_many(r))


def same_rank(r):
    return [card for card in hand(r) if card.rank == r.state.bout.unbeaten[0].rank]


@trick(phase(Phase.DEFEND, same_rank), "without transfers")
def transfers_at_a_table_without_transfers(r):
    return played(r, Verb.TRANSFER, same_rank(r)[0])


@trick(phase(Phase.DEFEND), "You are defending")
def passes_instead_of_defending(r):
    return played(r, Verb.PASS)


@trick(due(Stage.SWAP, lambda r: r.state.lowest_trump not in hand(r)), "trump to swap")
def swaps_a_trump_not_held(r):
    return played(r, Verb.SWAP)


@trick(phase(Phase.LEAD, lambda r: r.state.stock and r.state.lowest_trump in hand(r)), "your lead")
def swaps_when_no_swap_is_open(r):
    return played(r, Verb.SWAP)


def waiting(r):
    return r.replica.stage is Stage.PLAY and r.log.due != r.seat and bool(hidden(r))


@trick(waiting, "out of turn")
def moves_out_of_turn(r):
    return true_lead(r)


@trick(lambda r: waiting(r) and r.state.phase is Phase.DEFEND, "")
def takes_on_behalf_of_the_defender(r):
    seat = r.log.due
    return r.entry(entries.MoveBody(Verb.TAKE, (), ()), seat=seat, after=r.log.holders[seat].after)


@trick(leading, "made no sense")
def signs_nonsense(r):
    return r.entry(b"\x91\xa7nothing")


@trick(leading, "own next one")
def skips_its_own_last_entry(r):
    return r.entry(true_lead(r), after=bytes(32))


@trick(phase(Phase.LEAD, lambda r: len(hand(r)) > 1), "two different entries")
def leads_different_cards_to_different_players(r):
    return [r.entry(played(r, Verb.ATTACK, card)) for card in hand(r)[:2]]


@trick(due(Stage.SHUFFLE), "two different entries")
def shows_different_shuffles_to_different_players(r):
    return [r.entry(r.duty()) for _ in range(2)]


def earlier(r):
    return read_signed([item for item in r.log.items if item.key == r.key][-1])


@trick(leading, "two different entries")
def takes_back_an_earlier_entry(r):
    old = earlier(r)
    return r.entry(true_lead(r), index=old.index, previous=old.previous, after=old.after)


@trick(leading, "two different entries")
def signs_an_old_entry_again_for_a_new_place(r):
    return r.entry(earlier(r).body, after=earlier(r).after)
