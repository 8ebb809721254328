"""A peer's standing at the table: whom it counts as members, and its part in the next roster."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.wire.frames import MAX_NEIGHBOURS, Address, Presence, Wish
from p2p_durak.table.wire.roster import Opening, Roster

if TYPE_CHECKING:
    from p2p_durak.table.peer.peer import Peer

BREATHER = 0.25  # between games, for a program's `leave` to arrive before it is dealt in again


def presence(peer: "Peer") -> Presence:
    """What the peer says of itself, before any list or signature for the next game."""
    wish = Wish.GONE if peer.departure else Wish.SIT if peer.books.desk.sitting else Wish.WATCH
    linked = sorted(peer.room.members.intersection(k.key for k in peer.relay.links.values()))
    return Presence(
        table=peer.room.table,
        serial=0,
        wish=wish,
        party=peer.books.party(),
        addresses=peer.addresses,
        neighbours=tuple(linked[:MAX_NEIGHBOURS]),
        progress=peer.sitting.progress() if peer.sitting else None,
        ready=peer.wishes.ready and wish is Wish.SIT and not peer.is_last_game,
        reseat=peer.wishes.reseat,
        gathering=None,
        consent=None,
    )


def count_members(peer: "Peer") -> None:
    desk, room = peer.books.desk, peer.room
    members = set(peer.game.roster.hosts if peer.game else (desk.charter.opener, *desk.introducers))
    if peer.lobby and (gathering := peer.lobby.gathering()):
        members |= {player.host for player in gathering.players}
    room.members = members
    peer.books.keep_contacts(whereabouts(peer, members), room.now)


def whereabouts(peer: "Peer", keys: set[bytes]) -> dict[bytes, tuple[Address, ...]]:
    known = {contact.key: contact.addresses for contact in peer.books.desk.contacts}
    known |= {key: p.addresses for key in keys if (p := peer.room.last(key)) and p.addresses}
    return {key: known.get(key, ()) for key in sorted(keys - {peer.me})}


def ready_by_habit(peer: "Peer", lobby: Lobby) -> None:
    if peer.wishes.habits.always_ready and peer.room.now >= lobby.opened_at + BREATHER:
        peer.wishes.ready = True


def take_part(peer: "Peer", lobby: Lobby, mine: Presence) -> Opening | None:
    """Lists or signs, in `room.mine`. Returns the first entry, if we gather and all have signed."""
    room = peer.room
    lobby.refused = peer.books.desk.refused
    if lobby.gatherer() == peer.me:
        listed = peer.gatherer.gather(eager=peer.wishes.habits.always_ready)
        room.mine = mine = replace(mine, gathering=listed)
    else:
        lobby.mind_gatherer()
    gathering = lobby.gathering()
    if gathering is None:
        return None
    room.mine = mine = replace(mine, consent=lobby.consent(gathering, peer.books.signers))
    count_members(peer)
    return peer.gatherer.complete(gathering) if mine.gathering else None


def is_next(peer: "Peer", lobby: Lobby, roster: Roster) -> bool:
    """Whether a first entry that a neighbour sent begins this table's next game."""
    # Signatures are public, so a player who was dropped can complete a list that has lapsed.
    consent = peer.room.mine.consent if peer.room.mine else None
    current = consent is not None and consent.game == roster.id
    return current or lobby.should_follow(roster, peer.books.desk.introducers)
