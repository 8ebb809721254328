"""Links, and passing on to each what it lacks.

A neighbour's presence says how far its log has got, so live play, relaying for a peer behind a
firewall and catching up after a reconnect are all the same thing.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from p2p_durak.table.game.local_game import Game
from p2p_durak.table.links.presences import MAX_GUESTS, SILENCE, Room
from p2p_durak.table.links.rate_limit import Allowance, Allowances
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Bye, Frame, Presence, Wish
from p2p_durak.table.wire.signing import Signed

WINDOW = 256  # entries sent ahead of what a neighbour says it has
FRAME_RATE, FRAME_BURST = 500, 4000
GUEST_COST = 5  # a guest's frame counts as this many
_CROSSED = 2.0  # two links made within this time were dialled at once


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
    allowance: Allowance = field(default_factory=lambda: Allowance(FRAME_RATE, FRAME_BURST))
    status: Presence | None = None
    feed: Feed | None = None
    offered: bytes | None = None  # the opening sent since the last status
    said_bye: bool = False
    late: tuple[Frame, ...] = ()  # the evidence sent about the game before this one


class Relay:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.links: dict[int, Link] = {}
        self.frames: list[tuple[int, bytes]] = []
        self.drops: list[int] = []
        # Without this, one noisy peer would make its honest neighbours break the frame rate.
        self._gossip = Allowances(20, 60)

    def link_up(
        self, number: int, key: bytes, origin: str, dialled: bool, greeting: Signed
    ) -> None:
        now = self.room.now
        twin = next((n for n, link in self.links.items() if link.key == key), None)
        self.links[number] = Link(key, origin, dialled, now, now)
        if key == self.room.me:
            self.drop(number)
        elif twin is not None:
            # Both ends keep the newer link, or if two crossed, the one the lower key dialled.
            old = self.links[twin]
            crossed = old.dialled != dialled and now - old.made_at < _CROSSED
            self.drop(number if crossed and old.dialled == (self.room.me < key) else twin)
        self._make_room()
        self.send(number, greeting)
        for heard in self.room.heard.values():
            recent = now - heard.at < SILENCE or heard.presence.wish is Wish.GONE
            if recent and heard.signed.key in self.room.members:
                self.send(number, heard.signed)

    def _make_room(self) -> None:
        """A crowd from one address pushes out its own, never a player."""
        guests = {n: link for n, link in self.links.items() if link.key not in self.room.members}
        if len(guests) > MAX_GUESTS:
            crowd = Counter(link.origin for link in guests.values())
            self.drop(max(guests, key=lambda n: (crowd[guests[n].origin], -guests[n].made_at)))

    def admit(self, number: int) -> Link | None:
        """The link that a frame came on, unless it is closed or over its rate."""
        link = self.links.get(number)
        if link is None:
            return None
        link.heard_at = self.room.now
        if link.allowance.take(self.room.now, 1 if link.key in self.room.members else GUEST_COST):
            return link
        self.drop(number)
        return None

    def drop(self, number: int) -> None:
        if self.links.pop(number, None):
            self.drops.append(number)

    def drop_silent(self) -> None:
        for number, link in list(self.links.items()):
            if self.room.now - link.heard_at >= SILENCE:
                self.drop(number)

    def send(self, number: int, frame: Frame) -> None:
        if number in self.links:
            self.frames.append((number, pack(frame)))

    def broadcast(self, frame: Frame) -> None:
        data = pack(frame)
        self.frames += [(number, data) for number in self.links]

    def pass_on(self, signed: Signed, source: int) -> None:
        """Relays a presence or table talk to neighbours that have no link to its author."""
        cut_off = [
            number
            for number, link in self.links.items()
            if number != source
            and link.key != signed.key
            and not (link.status and signed.key in link.status.neighbours)
        ]
        if cut_off and self._gossip.take(signed.key, self.room.members, self.room.now):
            for number in cut_off:
                self.send(number, signed)

    def set_status(self, link: Link, status: Presence, games: Iterable[Game]) -> None:
        link.status, link.offered = status, None
        game = next((game for game in games if game.id == status.game), None)
        if game is None or status.progress is None:
            link.feed = None
            return
        log, length = game.log, status.progress.length
        if link.feed is None or link.feed.game != game.id:
            # Starting again costs us a window of entries, so it counts against the rate.
            if not link.allowance.take(self.room.now, WINDOW):
                link.status = link.feed = None
                return
            link.feed = Feed(game.id, length)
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
        if game.seat is None:
            # Spectators fill gaps but do not echo live play, which would multiply the traffic.
            feed.limit = min(feed.limit, log.length)

    def feed(self, games: list[Game], leaving: bool) -> None:
        """Sends each neighbour what it lacks. `games` has the latest first."""
        for number, link in self.links.items():
            if link.status is None:
                continue
            game = next((game for game in games if game.id == link.status.game), None)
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
                if link.offered != games[0].id:
                    link.offered = games[0].id
                    self.send(number, games[0].roster.opening)
            elif leaving and not link.said_bye:
                link.said_bye = True
                self.send(number, Bye())

    @staticmethod
    def _is_behind(link: Link, game: Game) -> bool:
        progress = link.status.progress if link.status else None
        return progress is None or progress.number <= game.roster.first.number

    def _fill(self, number: int, feed: Feed, game: Game) -> bool:
        """Whether the link now has all of `game`."""
        log = game.log
        while feed.next < min(feed.limit, log.length):
            self.send(number, log.items[feed.next - 1])
            feed.next += 1
        if feed.next < log.length:
            return False
        # These make sense only on top of the log, so they follow it.
        for extra in (*log.notices.values(), *log.exhibits(), *game.asides.values()):
            if extra not in feed.extras:
                feed.extras.add(extra)
                self.send(number, extra)
        return True
