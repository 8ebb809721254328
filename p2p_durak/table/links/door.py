"""Who may see and say anything at a private table. At any other table, everybody may."""

import math

from p2p_durak.table.links.presences import HEARTBEAT, SILENCE, Presences
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.wire.frames import Presence, Shut, Wish


class Door:
    def __init__(self, presences: Presences, relay: Relay, opener: bytes, private: bool) -> None:
        self._presences = presences
        self._relay = relay
        self._opener = opener
        self._private = private
        self._admitted: tuple[bytes, ...] = ()
        self._refused: tuple[bytes, ...] = ()
        self._knocks: dict[bytes, tuple[Presence, float]] = {}
        self._told_at: dict[int, float] = {}
        self.turned_away = False

    @property
    def is_shut(self) -> bool:
        """Whether we ourselves are still waiting to be let in."""
        me = self._presences.me
        return self._private and me != self._opener and me not in self._admitted

    def lets_in(self, key: bytes) -> bool:
        # Someone who is still outside has nothing to hide, and must be seen in order to knock.
        if (
            not self._private
            or self.is_shut
            or key in (self._presences.me, *self._presences.members)
        ):
            return True
        return key in (self._opener, *self._admitted) and key not in self._refused

    def keep(self, admitted: tuple[bytes, ...], refused: tuple[bytes, ...]) -> None:
        """Tells each link outside that it is, and drops any that is now on the wrong side."""
        self._admitted, self._refused = admitted, refused
        if not self._private:
            return
        now, links = self._presences.now, dict(self._relay.links)
        self._told_at = {number: at for number, at in self._told_at.items() if number in links}
        self._knocks = {
            key: knock for key, knock in self._knocks.items() if now - knock[1] < SILENCE
        }
        for number, link in links.items():
            if link.inside != self.lets_in(link.key):
                # Both ends greet a new link with all that the other needs.
                self._relay.drop(number, "it has been let in, or turned away")
            elif not link.inside and now >= self._told_at.get(number, -math.inf) + HEARTBEAT:
                self._told_at[number] = now
                self._relay.send(number, Shut(link.key in refused))

    def knocking(self) -> list[Presence]:
        return [
            presence
            for key, (presence, _) in self._knocks.items()
            if not self.lets_in(key) and key not in self._refused and presence.wish is not Wish.GONE
        ]

    def hear_knock(self, key: bytes, presence: Presence) -> bool:
        """Takes the presence of someone outside. Returns whether they have just come."""
        new = key not in self._knocks
        self._knocks[key] = (presence, self._presences.now)
        return new and presence in self.knocking()

    def hear_shut(self, key: bytes, shut: Shut) -> None:
        if key not in self._presences.members:
            return
        if self.is_shut:
            self._presences.restart_waits()  # the table is there, though it tells us nothing
        # One machine's word does not send away someone whom the others still talk to.
        self.turned_away |= shut.refused and (self.is_shut or not self._has_company())

    def _has_company(self) -> bool:
        return any(
            key != self._presences.me and self._presences.here(key)
            for key in self._presences.members
        )
