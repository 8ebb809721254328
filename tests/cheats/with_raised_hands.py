"""Cheats at throwing in out of turn. They join those at the house rules, with a stacked deck."""

from msgspec.structs import replace

from p2p_durak.table.api.views import Stage
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.entries import Raise, Yield
from p2p_durak.table.wire.signing import Purpose
from tests.cheats.stacking import THROWN
from tests.cheats.tricks import due
from tests.cheats.with_the_house_rules import after, trick

NOT_RAISED, MAY_NOT = "had not raised a hand", "may not throw in"


def scene(moves, **rules):
    return after(moves, THROWN, **{"transfer": "off", **rules})


LED = scene("attack 10S")


def to(r, steps, /, by=None, **changes):
    """A yield to the seat `steps` to the left, signed by that seat unless `by` another."""
    seat = (r.seat + steps) % 3
    signer = by or next(node for node in r.world.nodes if node.seat == seat)
    hand = replace(Raise(r.log.id, r.log.head, seat), **changes)
    return Yield(seat, signer.identity.signature(Purpose.ASIDE, pack(hand)))


@trick(LED, NOT_RAISED)
def yields_to_a_forged_hand(r):
    return to(r, -1, by=r)


@trick(LED, NOT_RAISED)
def yields_to_a_stale_hand(r):
    return to(r, -1, head=r.log.heads[-2])


@trick(LED, NOT_RAISED)
def yields_to_a_hand_from_another_game(r):
    return to(r, -1, game=bytes(32))


@trick(LED, NOT_RAISED)
def yields_to_a_hand_raised_for_another_seat(r):
    return to(r, -1, seat=(r.seat + 1) % 3)


@trick(LED, NOT_RAISED)
def yields_to_an_empty_chair(r):
    return replace(to(r, -1), seat=5)


@trick(LED, MAY_NOT)
def yields_to_a_helper_who_has_not_been_let_in(r):
    return to(r, 1)


@trick(scene("attack 10S", transfer="on"), MAY_NOT)
def yields_while_the_attack_can_be_transferred(r):
    return to(r, -1)


@trick(scene("attack 10S,beat 10S KS"), MAY_NOT)
def yields_to_itself(r):
    return to(r, 0)


@trick(scene("attack 10S,beat 10S KS", consent="off"), MAY_NOT)
def yields_to_the_defender(r):
    return to(r, 1)


@trick(scene("attack 10S", consent="off")._replace(when=due(Stage.PLAY)), MAY_NOT)
def yields_in_place_of_a_lead(r):
    return to(r, -1)
