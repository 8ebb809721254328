"""Passing on to each neighbour what it lacks of the games that we hold.

A neighbour's presence says how far its log has got, so live play, relaying for a peer behind a
firewall and catching up after a reconnect are all the same thing.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from p2p_durak.table.links.presences import HEARTBEAT, Presences
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.wire.encoding import MAX_FRAME, pack
from p2p_durak.table.wire.frames import Bye, Frame, Line, Presence, Progress

WINDOW = 256  # entries sent ahead of what a neighbour says it has


class Served(NamedTuple):
    """A game that this peer passes on."""

    log: Log
    asides: Iterable[Frame]
    playing: bool  # False for a spectator


@dataclass
class Feed:
    """How much of one game a link has been sent."""

    game: bytes
    next: int
    limit: int = 0
    forked: bool = False
    extras: set[object] = field(default_factory=set)


@dataclass
class Sent:
    """What one link has been sent."""

    feed: Feed | None = None
    status: Presence | None = None  # the presence that `feed` was last set by
    offered: tuple[bytes, int] | None = None  # our game, and the serial that it was offered at
    ahead_since: float | None = None
    line: bytes | None = None
    late: object = ()  # the evidence about the game before the latest
    bye: bool = False


class Feeds:
    def __init__(self, presences: Presences, relay: Relay, lineage: Lineage, tally: Tally) -> None:
        self._presences = presences
        self._relay = relay
        self._lineage = lineage
        self._tally = tally
        self._sent: dict[int, Sent] = {}

    def has_said_bye(self, number: int) -> bool:
        return number in self._sent and self._sent[number].bye

    def skip_echo(self, number: int, game: bytes, index: int) -> None:
        """The item at `index` came by this link, and so need not be sent back."""
        feed = self._sent[number].feed if number in self._sent else None
        if feed and feed.game == game and feed.next == index:
            feed.next += 1

    def send(self, games: list[Served], leaving: bool) -> None:
        """Sends each neighbour what it lacks. `games` has the latest first."""
        links = dict(self._relay.links)
        self._sent = {number: self._sent.get(number) or Sent() for number in links}
        for number, link in links.items():
            if link.status:
                self._serve(number, link.status, games, leaving)

    def _serve(self, number: int, status: Presence, games: list[Served], leaving: bool) -> None:
        sent = self._sent[number]
        game = next((game for game in games if game.log.id == status.game), None)
        if game and status.progress:
            if not (self._aim(number, status, status.progress, game) and self._fill(number, game)):
                return
        else:
            sent.feed = None
        latest = games[0].log if games else None
        if latest and latest.id != status.game:
            behind = not status.progress or status.progress.number <= latest.roster.first.number
            self._offer(number, status, latest, behind)
            if behind:
                return
        else:
            sent.ahead_since = None
            if len(games) > 1 and (late := games[1].log.offences()) != sent.late:
                sent.late = late
                for exhibit, _ in late:
                    self._relay.send(number, exhibit)
        if leaving and not sent.bye:
            sent.bye = True
            self._relay.send(number, Bye())

    def _aim(self, number: int, status: Presence, progress: Progress, game: Served) -> bool:
        """Sets the link's feed by a new presence. False if that has cost it the link."""
        sent, log = self._sent[number], game.log
        if sent.feed is None or sent.feed.game != log.id:
            # Starting again costs us a window of entries, so it counts against the rate.
            if not self._relay.charge(number, WINDOW):
                return False
            sent.feed = Feed(log.id, progress.length)
        elif sent.status is status:
            return True
        feed, length, sent.status = sent.feed, progress.length, status
        if not feed.forked and length <= log.length and log.heads[length - 1] != progress.head:
            # Somebody signed two entries. Our log from the top will show the neighbour who.
            feed.forked, feed.next = True, 1
        if not feed.forked:
            feed.next = max(feed.next, length)
        feed.limit = (feed.next if feed.forked else length) + WINDOW
        if not game.playing:
            # Spectators fill gaps but do not echo live play, which would multiply the traffic.
            feed.limit = min(feed.limit, log.length)
        return True

    def _fill(self, number: int, game: Served) -> bool:
        """Whether the link now has all of `game`."""
        log, feed = game.log, self._sent[number].feed
        while feed and feed.next < min(feed.limit, log.length):
            self._relay.send(number, log.items[feed.next - 1])
            feed.next += 1
        if feed is None or feed.next < log.length:
            return False
        # These make sense only on top of the log, so they follow it. An exhibit goes again if its
        # place changes, since the neighbour may have dropped it for one that seemed earlier.
        notices, asides = (
            [(frame, 0) for frame in kind] for kind in (log.notices.values(), game.asides)
        )
        for extra in (*notices, *log.offences(), *asides):
            if extra not in feed.extras:
                feed.extras.add(extra)
                self._relay.send(number, extra[0])
        return True

    def _offer(self, number: int, status: Presence, latest: Log, behind: bool) -> None:
        """Tells a neighbour in another game how its game ended, and which one we are in."""
        sent, now = self._sent[number], self._presences.now
        if not behind:
            # Usually it has just begun the next game, whose first entry is on its way to us.
            sent.ahead_since = now if sent.ahead_since is None else sent.ahead_since
            if now < sent.ahead_since + HEARTBEAT:
                return
        if sent.offered == (latest.id, status.serial):
            return
        sent.offered = (latest.id, status.serial)
        result = self._tally.result(status.game)
        if result and result.gave_up and sent.feed is None:
            self._relay.send(number, result.gave_up)
        previous = latest.roster.first.previous
        if sent.line != latest.id and previous not in (status.game, self._presences.table):
            sent.line = latest.id
            self._relay.send(number, self._line(latest.id))
        self._relay.send(number, latest.roster.opening)

    def _line(self, game: bytes) -> Line:
        openings = [roster.opening for roster in self._lineage.line(game)]
        while len(pack(line := Line(tuple(openings)))) > MAX_FRAME:
            openings.pop()
        return line
