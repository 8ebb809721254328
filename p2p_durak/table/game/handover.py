"""Giving up a seat: resigning, or handing it to a partner.

leaver → partner   Handover: the seat's secrets, encrypted to the partner's roster nonce
partner → leaver   Acceptance, once the secrets are checked and in the journal
leaver → everyone  Notice, which carries the acceptance
"""

from p2p_durak.table.game.absence import Vigil, vote_slot
from p2p_durak.table.game.local_game import Game
from p2p_durak.table.game.seat import Seat, seal, unseal
from p2p_durak.table.log.chain import Holder
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.entries import Acceptance, Aside, Handover, Heir, Notice, StopWaiting
from p2p_durak.table.wire.signing import Purpose, Signed, labelled

PATIENCE = 8.0  # for a partner to accept, before leaving becomes resigning


def hear_aside(game: Game, signed: Signed) -> Aside | None:
    """Keeps `signed` for passing on, if it is news and bears on the game as it stands."""
    aside: Aside = unpack_any(signed.payload, Aside)
    if aside.game != game.id or signed.key not in game.roster.keys:
        return None
    slot = _slot(game, signed.key, aside)
    if slot is None or slot in game.asides:
        return None
    signed.check()
    game.asides[slot] = signed
    return aside


def _slot(game: Game, key: bytes, aside: Aside) -> tuple[object, ...] | None:
    if isinstance(aside, StopWaiting):
        return vote_slot(key) if aside.head == game.log.head else None
    holder = game.log.holder(aside.seat) if aside.seat < len(game.roster.keys) else None
    if holder is None or holder.after != aside.after:
        return None
    if isinstance(aside, Acceptance):
        return (Acceptance, aside.seat, holder, key)
    if key != holder.key or aside.to not in _partners(game, aside.seat):
        return None
    return (Handover, aside.seat, holder, aside.to)


def _partners(game: Game, seat: int) -> list[bytes]:
    """Keys that could take `seat` over: partners who still sign for their own seats."""
    keys, log = game.roster.keys, game.log
    side = log.replica.options.side_of(seat, len(keys))
    playing = [keys[s] for s in side if (holder := log.holder(s)) and holder.key == keys[s]]
    return [key for key in playing if key != game.key_for(seat)]


def _place(game: Game, seat: int, after: bytes) -> bytes:
    return labelled("handover", game.id, bytes([seat]), after)


def resignation(game: Game, seat: int, holder: Holder) -> Signed:
    notice = Notice(game.id, seat, holder.after, None)
    return game.identities[holder.key].sign(Purpose.NOTICE, notice)


def hand_over(game: Game, vigil: Vigil, seat: int, holder: Holder, late: bool) -> Signed | None:
    """The leaver's next message about `seat`, or None while it waits for a partner."""
    identity, room = game.identities[holder.key], vigil.room
    partners = [
        key
        for key in _partners(game, seat)
        if key not in game.identities and not room.has_left(game.roster.host_of(key))
    ]
    for key in partners:
        if accepted := game.asides.get((Acceptance, seat, holder, key)):
            heir = Heir(key, accepted.signature)
            return identity.sign(Purpose.NOTICE, Notice(game.id, seat, holder.after, heir))
    if late or not partners:
        return resignation(game, seat, holder)
    # One partner at a time: no more players should learn the hand than must.
    to = next(filter(vigil.at_table, partners), None)
    if to is None or (Handover, seat, holder, to) in game.asides:
        return None
    nonce = game.roster.first.players[game.roster.keys.index(to)].nonce
    sealed = seal(game.seats[seat].secrets, nonce, _place(game, seat, holder.after))
    if sealed is None:
        return resignation(game, seat, holder)
    return identity.sign(Purpose.ASIDE, Handover(game.id, seat, holder.after, to, sealed))


def take_over(game: Game, seed: bytes, offer: Handover) -> tuple[Seat, Signed] | None:
    """The seat offered to us and our acceptance, if its secrets are the true ones."""
    secrets = unseal(offer.sealed, seed, offer.to, _place(game, offer.seat, offer.after))
    seat = Seat(offer.seat, secrets or b"", game.log.replica)
    if not seat.is_sound():
        return None
    acceptance = Acceptance(game.id, offer.seat, offer.after)
    return seat, game.identities[offer.to].sign(Purpose.ASIDE, acceptance)


def is_promised(game: Game) -> bool:
    """Whether we have accepted a seat whose notice has not come yet."""
    return any(
        (Acceptance, seat, game.log.holder(seat), key) in game.asides
        for seat in game.seats
        for key in game.identities
    )
