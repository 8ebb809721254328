"""Links, and passing on to each what it lacks.

A neighbour's presence says how far its log has got, so live play, relaying for a peer behind a
firewall and catching up after a reconnect are all the same thing.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from p2p_durak.table.links.presences import MAX_GUESTS, SILENCE, Presences
from p2p_durak.table.links.rate_limit import RateLimit, RateLimits
from p2p_durak.table.log.chain import Log
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Bye, Frame, Presence, Wish
from p2p_durak.table.wire.signing import Signed

WINDOW = 256  # entries sent ahead of what a neighbour says it has
FRAME_RATE, FRAME_BURST = 500, 4000
GUEST_COST = 5  # a guest's frame counts as this many
_CROSSED = 2.0  # two links made within this time were dialled at once


class Served(NamedTuple):
    """A game that this peer passes on."""

    log: Log
    asides: Iterable[Signed]
    playing: bool  # False for a spectator


@dataclass
class Feed:
    """How much of one game a link has been sent."""

    game: bytes
    next: int
    limit: int = 0
    forked: bool = False
    extras: set[Frame] = field(default_factory=set)


@dataclass
class Link:
    key: bytes
    origin: str
    dialled: bool
    made_at: float
    heard_at: float
    rate: RateLimit = field(default_factory=lambda: RateLimit(FRAME_RATE, FRAME_BURST))
    status: Presence | None = None
    feed: Feed | None = None
    offered: bytes | None = None  # the opening sent since the last status
    said_bye: bool = False
    late: tuple[Frame, ...] = ()  # the evidence sent about the game before this one


class Relay:
    def __init__(self, presences: Presences) -> None:
        self._presences = presences
        self.links: dict[int, Link] = {}
        self._frames: list[tuple[int, bytes]] = []
        self._drops: list[tuple[int, str]] = []
        # Without this, one noisy peer would make its honest neighbours break the frame rate.
        self._gossip = RateLimits(20, 60)

    def link_up(
        self, number: int, key: bytes, origin: str, dialled: bool, greeting: Signed
    ) -> None:
        now = self._presences.now
        twin = next((n for n, link in self.links.items() if link.key == key), None)
        self.links[number] = Link(key, origin, dialled, now, now)
        if key == self._presences.me:
            self.drop(number, "it leads to our own key")
        elif twin is not None:
            # Both ends keep the newer link, or if two crossed, the one the lower key dialled.
            old = self.links[twin]
            crossed = old.dialled != dialled and now - old.made_at < _CROSSED
            keep_old = crossed and old.dialled == (self._presences.me < key)
            self.drop(number if keep_old else twin, "there is another link to that key")
        self._limit_guests()
        self.send(number, greeting)
        for heard in self._presences.heard.values():
            recent = now - heard.at < SILENCE or heard.presence.wish is Wish.GONE
            if recent and heard.signed.key in self._presences.members:
                self.send(number, heard.signed)

    def _limit_guests(self) -> None:
        """Drops the oldest guest from the busiest address, so that a crowd pushes out no player."""
        guests = {
            n: link for n, link in self.links.items() if link.key not in self._presences.members
        }
        if len(guests) > MAX_GUESTS:
            crowd = Counter(link.origin for link in guests.values())
            oldest = max(guests, key=lambda n: (crowd[guests[n].origin], -guests[n].made_at))
            self.drop(oldest, "there are too many guests")

    def admit(self, number: int) -> Link | None:
        """The link that a frame came on, unless it is closed or over its rate."""
        link = self.links.get(number)
        if link is None:
            return None
        link.heard_at = self._presences.now
        if link.rate.take(
            self._presences.now, 1 if link.key in self._presences.members else GUEST_COST
        ):
            return link
        self.drop(number, "it sent frames too fast")
        return None

    def drop(self, number: int, why: str) -> None:
        if self.links.pop(number, None):
            self._drops.append((number, why))

    def link_down(self, number: int) -> None:
        self.links.pop(number, None)

    def linked_keys(self) -> set[bytes]:
        return {link.key for link in self.links.values()}

    def take(self) -> tuple[list[tuple[int, bytes]], list[tuple[int, str]]]:
        """The frames to send and the links to close."""
        taken, self._frames, self._drops = (self._frames, self._drops), [], []
        return taken

    def skip_echo(self, link: Link, game: bytes, index: int) -> None:
        """The item at `index` came by `link`, and so need not be sent back."""
        if link.feed and link.feed.game == game and link.feed.next == index:
            link.feed.next += 1

    def drop_silent(self) -> None:
        for number, link in list(self.links.items()):
            if self._presences.now - link.heard_at >= SILENCE:
                self.drop(number, f"nothing came for {SILENCE:.0f} s")

    def send(self, number: int, frame: Frame) -> None:
        if number in self.links:
            self._frames.append((number, pack(frame)))

    def broadcast(self, frame: Frame) -> None:
        data = pack(frame)
        self._frames += [(number, data) for number in self.links]

    def pass_on(self, signed: Signed, source: int) -> None:
        """Relays a presence or table talk to neighbours that have no link to its author."""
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

    def set_status(self, link: Link, status: Presence, games: Iterable[Served]) -> None:
        link.status, link.offered = status, None
        game = next((game for game in games if game.log.id == status.game), None)
        if game is None or status.progress is None:
            link.feed = None
            return
        log, length = game.log, status.progress.length
        if link.feed is None or link.feed.game != game.log.id:
            # Starting again costs us a window of entries, so it counts against the rate.
            if not link.rate.take(self._presences.now, WINDOW):
                link.status = link.feed = None
                return
            link.feed = Feed(game.log.id, length)
        feed = link.feed
        if (
            not feed.forked
            and length <= log.length
            and log.heads[length - 1] != status.progress.head
        ):
            # Somebody signed two entries. Our log from the top will show the neighbour who.
            feed.forked, feed.next = True, 1
        if not feed.forked:
            feed.next = max(feed.next, length)
        feed.limit = (feed.next if feed.forked else length) + WINDOW
        if not game.playing:
            # Spectators fill gaps but do not echo live play, which would multiply the traffic.
            feed.limit = min(feed.limit, log.length)

    def feed(self, games: list[Served], leaving: bool) -> None:
        """Sends each neighbour what it lacks. `games` has the latest first."""
        for number, link in self.links.items():
            if link.status is None:
                continue
            game = next((game for game in games if game.log.id == link.status.game), None)
            if game and link.feed is None:  # the neighbour had this game before we did
                self.set_status(link, link.status, games)
            if game and link.feed and not self._fill(number, link.feed, game):
                continue
            if len(games) > 1 and game is games[0]:
                late = games[1].log.exhibits()
                for exhibit in (exhibit for exhibit in late if exhibit not in link.late):
                    self.send(number, exhibit)
                link.late = late
            if games and game is not games[0] and self._is_behind(link, games[0]):
                if link.offered != games[0].log.id:
                    link.offered = games[0].log.id
                    self.send(number, games[0].log.roster.opening)
            elif leaving and not link.said_bye:
                link.said_bye = True
                self.send(number, Bye())

    @staticmethod
    def _is_behind(link: Link, game: Served) -> bool:
        progress = link.status.progress if link.status else None
        return progress is None or progress.number <= game.log.roster.first.number

    def _fill(self, number: int, feed: Feed, game: Served) -> bool:
        """Whether the link now has all of `game`."""
        log = game.log
        while feed.next < min(feed.limit, log.length):
            self.send(number, log.items[feed.next - 1])
            feed.next += 1
        if feed.next < log.length:
            return False
        # These make sense only on top of the log, so they follow it.
        for extra in (*log.notices.values(), *log.exhibits(), *game.asides):
            if extra not in feed.extras:
                feed.extras.add(extra)
                self.send(number, extra)
        return True
