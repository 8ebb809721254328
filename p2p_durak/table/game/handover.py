"""Giving up a seat: resigning, or handing it to a partner.

leaver → partner   Handover: the seat's secrets, encrypted to the partner's roster nonce
partner → leaver   Acceptance, once the secrets are checked and in the journal
leaver → everyone  Notice, which carries the acceptance
"""

from p2p_durak.table.game.absence import Absence
from p2p_durak.table.game.asides import partners
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.seat import Seat
from p2p_durak.table.keys import seal, unseal
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.log.chain import Holder
from p2p_durak.table.wire.entries import Acceptance, Handover, Heir, Notice
from p2p_durak.table.wire.signing import Purpose, Signed, labelled

PATIENCE = 8.0  # for a partner to accept, before leaving becomes resigning


def _place(game: LocalGame, seat: int, after: bytes) -> bytes:
    return labelled("handover", game.id, bytes([seat]), after)


def resignation(game: LocalGame, seat: int, holder: Holder) -> Signed:
    notice = Notice(game.id, seat, holder.after, None)
    return game.identities[holder.key].sign(Purpose.NOTICE, notice)


def heirs(game: LocalGame, presences: Presences, seat: int, trust: bool) -> list[bytes]:
    """The partners who could take `seat`. Without `trust`, none on an opponent's machine."""
    roster = game.roster
    side = [roster.keys[s] for s in roster.side_of(seat)]
    return [
        key
        for key in partners(game.log, seat)
        if key not in game.identities
        and not presences.has_left(roster.host_of(key))
        and (trust or roster.host_of(key) in side)
    ]


def hand_over(
    game: LocalGame, absence: Absence, seat: int, holder: Holder, heirs: list[bytes], late: bool
) -> Signed | None:
    """The leaver's next message about `seat`, or None while it waits for a partner."""
    identity = game.identities[holder.key]
    for key in heirs:
        if accepted := game.asides.acceptance(seat, key):
            heir = Heir(key, accepted.signature)
            return identity.sign(Purpose.NOTICE, Notice(game.id, seat, holder.after, heir))
    if late or not heirs:
        return resignation(game, seat, holder)
    # One partner at a time: no more players should learn the hand than must.
    to = next(filter(absence.at_table, heirs), None)
    if to is None or game.asides.is_offered(seat, to):
        return None
    nonce = game.log.nonces[to]
    sealed = seal(game.seats[seat].secrets, nonce, _place(game, seat, holder.after))
    if sealed is None:
        return resignation(game, seat, holder)
    return identity.sign(Purpose.ASIDE, Handover(game.id, seat, holder.after, to, sealed))


def take_over(game: LocalGame, seed: bytes, offer: Handover) -> tuple[Seat, Signed] | None:
    """The seat offered to us and our acceptance, if its secrets are the true ones."""
    secrets = unseal(offer.sealed, seed, offer.to, _place(game, offer.seat, offer.after))
    seat = game.new_seat(offer.seat, secrets or b"", seed)
    if not secrets or not seat.is_sound():
        return None
    acceptance = Acceptance(game.id, offer.seat, offer.after)
    return seat, game.identities[offer.to].sign(Purpose.ASIDE, acceptance)


def is_promised(game: LocalGame) -> bool:
    """Whether we have accepted a seat whose notice has not come yet."""
    return any(game.asides.acceptance(seat, key) for seat in game.seats for key in game.identities)
