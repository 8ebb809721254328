"""Who may see and say anything at a private table. At any other table, everybody may."""

import math

from p2p_durak.table.links.presences import HEARTBEAT, SILENCE, Presences
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.frames import Presence, Shut, Wish
from p2p_durak.table.wire.statements import LetIn, Statement

_MOST_ADMITTED = 64


class Door:
    def __init__(self, presences: Presences, relay: Relay, opener: bytes, private: bool) -> None:
        self._presences = presences
        self._relay = relay
        self._opener = opener
        self._private = private
        self._admissions: dict[bytes, Statement] = {}  # each after that of its signer
        self._refused: tuple[bytes, ...] = ()
        self._knocks: dict[bytes, tuple[Presence, float]] = {}
        self._told_at: dict[int, float] = {}
        self._turned_away_at = -math.inf

    @property
    def is_shut(self) -> bool:
        """Whether we ourselves are still waiting to be let in."""
        return self._private and not self._is_admitted(self._presences.me)

    @property
    def is_full(self) -> bool:
        return len(self._admissions) >= _MOST_ADMITTED

    @property
    def turned_away(self) -> bool:
        return self._presences.now < self._turned_away_at + SILENCE

    def admissions(self) -> list[Statement]:
        return list(self._admissions.values())

    def lets_in(self, key: bytes) -> bool:
        # Someone who is still outside has nothing to hide, and must be seen in order to knock.
        if not self._private or self.is_shut:
            return True
        return self._is_admitted(key) and (
            key not in self._refused or key in self._presences.members
        )

    def hear_let_in(self, statement: Statement, said: LetIn) -> bool:
        """Whether it is news. Every admission goes back to the opener, so none can be made up."""
        if said.table != self._presences.table:
            raise Garbled("an admission to another table")
        if (
            not self._private
            or self.is_full
            or self._is_admitted(said.key)
            or not self._is_admitted(statement.key)
        ):
            return False
        statement.check()
        self._admissions[said.key] = statement
        self._relay.broadcast(statement)
        return True

    def keep(self, refused: tuple[bytes, ...]) -> None:
        """Tells each link outside that it is, and drops any that is now on the wrong side."""
        self._refused = refused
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
        presences = self._presences
        if not self._private or key not in presences.members:
            return
        if self.is_shut:
            presences.restart_waits()  # the table is there, though it tells us nothing
        # One machine's word does not send away someone whom the others still talk to.
        company = any(map(presences.here, presences.members - {presences.me}))
        if shut.refused and (self.is_shut or not company):
            self._turned_away_at = presences.now

    def _is_admitted(self, key: bytes) -> bool:
        return key == self._opener or key in self._admissions
