"""Knowing when it is safe to switch off: everyone who can be reached has what we hold."""

from p2p_durak.table.events import Closed
from p2p_durak.table.relay import Relay
from p2p_durak.table.room import Room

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
        """Asked once every seat has been given up."""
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
