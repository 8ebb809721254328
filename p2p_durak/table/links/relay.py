"""The links to the neighbours: which to keep, how fast they may send, and sending on them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from p2p_durak.table.links.presences import MAX_GUESTS, SILENCE, Presences
from p2p_durak.table.links.rate_limit import RateLimit, RateLimits
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Frame, Presence, Shut
from p2p_durak.table.wire.signing import Signed
from p2p_durak.table.wire.statements import Statement

FRAME_RATE, FRAME_BURST = 500, 4000
GUEST_COST = 5  # a guest's frame counts as this many
_CROSSED = 2.0  # two links made within this time were dialled at once


@dataclass
class Link:
    key: bytes
    origin: str
    dialled: bool
    made_at: float
    heard_at: float
    inside: bool  # False for someone who has not been let in to a private table
    rate: RateLimit = field(default_factory=lambda: RateLimit(FRAME_RATE, FRAME_BURST))
    status: Presence | None = None  # the neighbour's latest presence


class Relay:
    def __init__(self, presences: Presences) -> None:
        self._presences = presences
        self.links: dict[int, Link] = {}
        self._frames: list[tuple[int, bytes]] = []
        self._drops: list[tuple[int, str]] = []
        # Without this, one noisy peer would make its honest neighbours break the frame rate.
        self._gossip = RateLimits(20, 60)

    def link_up(
        self,
        number: int,
        key: bytes,
        origin: str,
        dialled: bool,
        greeting: Iterable[Frame],
        inside: bool,
    ) -> None:
        now = self._presences.now
        other = next((n for n, link in self.links.items() if link.key == key), None)
        self.links[number] = Link(key, origin, dialled, now, now, inside)
        if key == self._presences.me:
            self.drop(number, "it leads to our own key")
        elif other is not None:
            # Both ends keep the newer link, or if two crossed, the one the lower key dialled.
            old = self.links[other]
            crossed = old.dialled != dialled and now - old.made_at < _CROSSED
            keep_old = crossed and old.dialled == (self._presences.me < key)
            self.drop(number if keep_old else other, "there is another link to that key")
        self._limit_guests()
        for frame in greeting:
            self.send(number, frame)

    def _limit_guests(self) -> None:
        """Drops the oldest guest from the busiest address, so that a crowd pushes out no player."""
        guests = {
            n: link for n, link in self.links.items() if link.key not in self._presences.members
        }
        if len(guests) > MAX_GUESTS:
            crowd = Counter(link.origin for link in guests.values())
            oldest = max(guests, key=lambda n: (crowd[guests[n].origin], -guests[n].made_at))
            self.drop(oldest, "there are too many guests")

    def admit(self, number: int, frames: int) -> Link | None:
        """The link that these frames came on, unless it is closed or over its rate."""
        link = self.links.get(number)
        if link is None:
            return None
        link.heard_at = self._presences.now
        cost = 1 if link.key in self._presences.members else GUEST_COST
        return link if self.charge(number, frames * cost) else None

    def charge(self, number: int, frames: int) -> bool:
        """Counts work against a link's rate. A link that is over it is dropped."""
        if self.links[number].rate.take(self._presences.now, frames):
            return True
        self.drop(number, "it sent frames too fast")
        return False

    def drop(self, number: int, why: str) -> None:
        if self.links.pop(number, None):
            self._drops.append((number, why))

    def link_down(self, number: int) -> None:
        """For a link that the other end has closed, or that has broken."""
        if (link := self.links.pop(number, None)) and link.status:
            self._presences.end_run(link.key, link.status.run)

    def linked_keys(self) -> set[bytes]:
        return {link.key for link in self.links.values()}

    def take(self) -> tuple[list[tuple[int, bytes]], list[tuple[int, str]]]:
        """The frames to send and the links to close."""
        taken, self._frames, self._drops = (self._frames, self._drops), [], []
        return taken

    def drop_all(self, why: str) -> None:
        for number in list(self.links):
            self.drop(number, why)

    def drop_silent(self) -> None:
        for number, link in list(self.links.items()):
            if self._presences.now - link.heard_at >= SILENCE:
                self.drop(number, f"nothing came for {SILENCE:.0f} s")

    def send(self, number: int, frame: Frame) -> None:
        if number in self.links and (self.links[number].inside or isinstance(frame, Shut)):
            self._frames.append((number, pack(frame)))

    def broadcast(self, frame: Frame) -> None:
        data = pack(frame)
        self._frames += [(number, data) for number, link in self.links.items() if link.inside]

    def pass_on(self, signed: Signed | Statement, source: int) -> None:
        """Relays what a peer has said to the neighbours that have no link to it."""
        cut_off = [
            number
            for number, link in self.links.items()
            if number != source
            and link.key != signed.key
            and not (link.status and signed.key in link.status.neighbours)
        ]
        if cut_off and self._gossip.take(signed.key, self._presences.members, self._presences.now):
            for number in cut_off:
                self.send(number, signed)
