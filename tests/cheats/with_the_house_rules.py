"""Cheats at the rules that no preset has. Each names its table, whose deck is stacked for it."""

from typing import NamedTuple

from msgspec.structs import replace

from p2p_durak.deck import holding
from p2p_durak.deck.group import card_point, mul
from p2p_durak.rules import Verb, parse_move
from p2p_durak.table.api import events
from p2p_durak.table.api.views import Stage
from p2p_durak.table.wire import entries
from p2p_durak.table.wire.entries import Claim, DeckOffer
from tests.cheats.bench import bodies_in
from tests.cheats.rogue import Rogue, Trick
from tests.cheats.stacking import CLAIMED, SHOWN, UNCLAIMED, cards
from tests.cheats.tricks import due
from tests.cheats.with_the_cards import NO_PROOF, played
from tests.cheats.with_the_deck import WRONG_KIND
from tests.deck import forger

NOT_FIVE, NOT_HELD = "takes five cards of one suit", "no proof of holding the five"
HOUSE_TRICKS = {}


class Scene(NamedTuple):
    rules: dict
    deals: tuple[str, ...]
    when: object
    script: tuple = ()  # the moves that lead up to the trick

    @property
    def seats(self):
        return self.deals[0].count("/")


class Actor(Rogue):
    def choose(self, view):
        script, made = self.world.script, len(self.events(events.Moved))
        return script[made] if made < len(script) else super().choose(view)


def trick(scene, why):
    def enter(forge):
        HOUSE_TRICKS[forge.__name__.replace("_", " ")] = scene, Trick(scene.when, forge, why)
        return forge

    return enter


def after(moves, deal=SHOWN, **rules):
    """The seat that is due once `moves` have been made."""
    script = tuple(map(parse_move, moves.split(",")))
    when = due(Stage.PLAY, lambda r: len(r.events(events.Moved)) == len(script))
    return Scene({"swap": "off", "transfer": "show", **rules}, (deal,), when, script)


def shown(r, names):
    return played(r, Verb.SHOW, *cards(names))


@trick(after("attack JS"), NO_PROOF)
def shows_a_trump_not_held(r):
    return shown(r, "JH")


@trick(after("attack JS"), NO_PROOF)
def shows_a_trump_with_the_proof_of_another(r):
    return replace(shown(r, "JH"), proofs=shown(r, "10H").proofs)


@trick(after("attack 10S"), NO_PROOF)
def shows_a_trump_with_no_proof(r):
    return entries.MoveBody(Verb.SHOW, shown(r, "10H").cards, ())


@trick(after("attack JS"), "Show one card")
def shows_a_card_that_is_no_trump(r):
    return shown(r, "JC")


@trick(after("attack 10S"), "Show one card")
def shows_two_trumps(r):
    return shown(r, "10H QH")


@trick(after("attack 10S"), "of the attack's rank can")
def shows_a_trump_of_another_rank(r):
    return shown(r, "QH")


@trick(after("attack 10S 10D, beat 10S KS"), "once you have beaten")
def shows_a_trump_after_beating_a_card(r):
    return shown(r, "10H")


@trick(after("attack 10S", transfer="on"), "can't transfer by showing")
def shows_a_trump_at_a_table_with_plain_transfers(r):
    return shown(r, "10H")


@trick(after("attack 10S", first_transfer="off"), "first bout can't be transferred")
def shows_a_trump_in_a_barred_first_bout(r):
    return shown(r, "10H")


@trick(after("attack 10S", first_transfer="off"), "first bout can't be transferred")
def transfers_in_a_barred_first_bout(r):
    return played(r, Verb.TRANSFER, *cards("10H"))


@trick(after("attack 10S, show 10H, transfer 10D"), "shown once already")
def shows_one_trump_twice(r):
    return shown(r, "10H")


def has_been_taken_from(r):
    bout = r.replica.stage is Stage.DEAL and r.state and r.state.last_bout
    return bool(bout) and bout.taken and bout.attacker == r.seat


@trick(after("attack 10S, take", after_take="off")._replace(when=has_been_taken_from), "of turn")
def throws_in_after_a_take(r):
    return played(r, Verb.ATTACK, *cards("10D"))


# In the second bout, where a plain first bout of five would allow it.
@trick(
    after(
        "attack 9H, take, pass, attack 10S 10D 10C, beat 10S QH, take",
        "9H 10S 10D 10C QS QC / 10H QH KS KD 9C JC / AH QD",
        first_bout="5-until-beaten",
    ),
    "room for 2 more",
)
def attacks_with_a_sixth_card_before_any_bout_is_beaten(r):
    return played(r, Verb.ATTACK, *cards("QS QD QC"))


def holds(r, name):
    return mul(r.k, card_point(*cards(name))) in r.replica.deck.slots[r.seat]


def claiming(name):
    """The seat that was dealt the card `name`, when it is asked."""
    return Scene({"redeal": "five"}, (CLAIMED,), due(Stage.CLAIM, lambda r: holds(r, name)))


def as_dealer_again(stage):
    when = due(stage, lambda r: r.replica.deal_number == 2 and r.seat == r.replica.dealer)
    return Scene({"redeal": "five"}, (CLAIMED, UNCLAIMED), when)


def claimed(r, names):
    K, slots = r.replica.deck.keys[r.seat], r.replica.deck.slots[r.seat]
    proofs = (
        holding.prove(r.context, r.k, P, slots, r.rng.randbytes)
        if mul(r.k, P) in slots
        else forger.holding(r.context, K, P, slots, r.k, 0)
        for P in map(card_point, cards(names))
    )
    return Claim(tuple(map(int, cards(names))), tuple(proofs))


with_trumps, with_clubs, with_spades = map(claiming, ("9H", "9C", "9S"))
SPADES = "9S 10S JS QS KS"


@trick(with_clubs, NOT_HELD)
def claims_with_cards_not_held(r):
    return claimed(r, SPADES)


@trick(with_clubs, NOT_HELD)
def claims_with_a_fifth_card_not_held(r):
    return claimed(r, "9C 10C JC QC KC")


@trick(with_clubs, NOT_FIVE)
def claims_with_four(r):
    return claimed(r, "9C 10C JC QC")


@trick(with_spades, NOT_FIVE)
def claims_with_six(r):
    return claimed(r, f"{SPADES} AS")


@trick(with_clubs, NOT_FIVE)
def claims_with_one_card_twice(r):
    return claimed(r, "9C 10C JC QC QC")


@trick(with_spades, NOT_FIVE)
def claims_with_five_and_one_of_them_again(r):
    return claimed(r, f"{SPADES} KS")


@trick(with_trumps, NOT_FIVE)
def claims_with_trumps(r):
    return claimed(r, "9H 10H JH QH KH")


@trick(with_clubs, NOT_FIVE)
def claims_with_mixed_suits(r):
    return claimed(r, "9C 10C JC QC JD")


@trick(with_clubs, NOT_FIVE)
def claims_with_a_card_from_a_bigger_deck(r):
    return claimed(r, "8C 9C 10C JC QC")


@trick(with_clubs, NOT_HELD)
def claims_with_a_proof_missing(r):
    claim = claimed(r, "9C 10C JC QC KC")
    return replace(claim, proofs=claim.proofs[:4])


@trick(with_spades, NOT_HELD)
def claims_with_a_proof_too_many(r):
    return replace(claimed(r, SPADES), proofs=claimed(r, f"{SPADES} AS").proofs)


@trick(with_spades, NOT_HELD)
def claims_with_proofs_and_no_cards(r):
    return replace(claimed(r, SPADES), cards=())


@trick(as_dealer_again(Stage.CLAIM), NOT_HELD)
def claims_with_the_proofs_of_the_deal_before(r):
    return next(body for body in bodies_in(r.log) if isinstance(body, Claim) and body.cards)


@trick(as_dealer_again(Stage.DEAL), WRONG_KIND)
def offers_a_cut_in_the_second_deal(r):
    return DeckOffer((r.seat + 1) % r.replica.seats)


@trick(
    Scene({}, (f"{SPADES} 9D / 9H 10H JH 10D JD QD / AH",), due(Stage.CALL)),
    WRONG_KIND,
)
def claims_at_a_table_without_new_deals(r):
    return claimed(r, SPADES)
