"""Going from a table: when we must, and when it is safe to switch off."""

from typing import TYPE_CHECKING

from p2p_durak.table.api.events import Closed
from p2p_durak.table.links.presences import Room
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.wire.frames import Wish
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.table.peer.peer import Peer

_LINGER = 2.0
_LINGER_UNHEARD = 12.0  # with a notice that has reached nobody


class Departure:
    def __init__(self, closed: Closed, room: Room, staked: bool) -> None:
        self.closed = closed
        self.staked = staked  # we held a seat in play, so there is a notice to deliver
        self.told: set[bytes] = set()  # who has said farewell
        self._room = room
        self._since = room.now
        self._parted_at: float | None = None

    @property
    def elapsed(self) -> float:
        return self._room.now - self._since

    def is_done(self, relay: Relay) -> bool:
        """Whether all who can be reached have what we hold. Asked once no seat is left here."""
        room = self._room
        if self._parted_at is None:
            self._parted_at = room.now
        waited = room.now - self._parted_at
        others = [key for key in room.members if key != room.me and not room.has_left(key)]
        if self.staked and others and not self.told.intersection(room.members):
            return waited > _LINGER_UNHEARD
        return waited > _LINGER or not (
            relay.links or (not self.told and any(map(room.here, others)))
        )


def reason_to_go(peer: "Peer") -> Closed | None:
    """Why this player's evening at the table is over, if it is."""
    room, lobby, game = peer.room, peer.lobby, peer.game
    if lobby and peer.is_last_game:
        return Closed()
    if lobby and peer.books.desk.sitting and lobby.has_refused(peer.books.party()[:1]):
        return Closed(Text("You were turned away from this table. Try another one."), True)
    if peer.books.desk.sitting and not peer.wishes.patient and _is_full(peer):
        why = Text(
            "The table is full. Watch it with 'watch', or wait for a seat with 'join --wait'."
        )
        return Closed(why, True)
    if lobby is None or lobby.gatherer() is not None:
        return None
    if game:
        return Closed(Text("Everyone has left the table."))
    if any(presence.progress for presence in room.everyone().values()):
        return None  # the table has outlived its opener, and its game is on the way to us
    opener = room.last(peer.books.desk.charter.opener)
    if opener and opener.wish is not Wish.SIT:
        return Closed(Text("The opener has closed the table. Open another, or join one."), True)
    return Closed(Text("The table can no longer be reached. Run 'p2p-durak doctor'."), True)


def _is_full(peer: "Peer") -> bool:
    keys: tuple[bytes, ...] = ()
    if peer.lobby:
        gathering = peer.lobby.gathering()
        keys = tuple(player.key for player in gathering.players) if gathering else ()
    elif peer.game:
        # A game that we are still catching up with may be over, and a seat free.
        hosts = (peer.room.here(key) for key in peer.game.roster.hosts)
        if any(host and host.progress and not host.progress.over for host in hosts):
            keys = peer.game.roster.keys
    return len(keys) >= peer.terms.capacity and peer.me not in keys
