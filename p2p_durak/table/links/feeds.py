"""Passing on to each neighbour what it lacks of the games that we hold.

A neighbour's presence says how far its log has got, so live play, relaying for a peer behind a
firewall and catching up after a reconnect are all the same thing.

Nothing is requested. For each link a `Feed` has the index of the next item to send, and at each
step `send` goes on from there, up to `WINDOW` items past what the neighbour has reported. Notices,
evidence and asides follow once it has been sent the whole log.

If a neighbour's head is not ours at the same length, somebody has signed two entries for one place.
It is then sent our log from the start, and so finds the pair. A neighbour that is in another game
is sent our game's first entry, and decides for itself whether to follow. See "Passing on the log"
in `protocol/links.md`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from p2p_durak.table.links.presences import HEARTBEAT, Presences
from p2p_durak.table.links.relay import Link, Relay
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.wire.encoding import MAX_FRAME, pack
from p2p_durak.table.wire.entries import Clash, Progress
from p2p_durak.table.wire.frames import Bye, Frame, LineOfGames, Presence
from p2p_durak.table.wire.signing import Signed

WINDOW = 256  # entries sent ahead of what a neighbour says it has


class Served(NamedTuple):
    """A chain that this peer passes on."""

    log: Log
    asides: Iterable[Frame]
    playing: bool  # False for a spectator


Chains = Sequence[Served]  # a game's own log, then its continuations


@dataclass
class Feed:
    """How much of one chain a link has been sent."""

    chain: bytes
    next: int
    progress: Progress | None = None  # the report that the rest was last set by
    limit: int = 0
    reported: int = 0  # the length of our log when that report came
    forked: bool = False
    came: set[int] = field(default_factory=set)  # the items that we had from this link
    extras: set[object] = field(default_factory=set)


@dataclass
class Sent:
    """What one link has been sent."""

    feed: Feed | None = None  # for the chain that it is in, if we hold that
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

    def skip_echo(self, number: int, chain: bytes, index: int) -> None:
        """The item at `index` came by this link, and so need not be sent back."""
        feed = self._sent[number].feed if number in self._sent else None
        if feed and feed.chain == chain:
            feed.came.add(index)

    def send(self, games: list[Chains], leaving: bool) -> None:
        """Sends each neighbour what it lacks. `games` has the latest first."""
        links = dict(self._relay.links)
        self._sent = {number: self._sent.get(number) or Sent() for number in links}
        for number, link in links.items():
            if link.status:
                self._serve(number, link, link.status, games, leaving)

    def _serve(
        self, number: int, link: Link, status: Presence, games: list[Chains], leaving: bool
    ) -> None:
        sent, progress = self._sent[number], status.progress
        chains = next((chains for chains in games if chains[0].log.id == status.game), ())
        chain = next((c for c in chains if progress and c.log.id == progress.chain), None)
        if progress and chain:
            feed = self._aim(number, progress, chain)
            if feed is None or self._may_wait(link.key, status, feed, chain.log):
                return
            if not self._fill(number, feed, chain):
                return
        else:
            sent.feed = None
        latest = games[0][0].log if games else None
        if latest and latest.id != status.game:
            behind = not progress or progress.number <= latest.roster.first.number
            self._offer(number, status, latest, behind)
            if behind:
                return
        else:
            sent.ahead_since = None
            if len(games) > 1 and (late := _offences(games[1][-1].log)) != sent.late:
                sent.late = late
                for exhibit, _ in late:
                    self._relay.send(number, exhibit)
        # One that has signed a continuation and not yet begun it will need our part of it.
        owed = chain and chain is not chains[-1] and link.key in chains[-1].log.machines
        if leaving and not (sent.bye or owed):
            sent.bye = True
            self._relay.send(number, Bye())

    def _aim(self, number: int, progress: Progress, game: Served) -> Feed | None:
        """Sets the link's feed by a new report. None if that has cost it the link."""
        sent, log, length = self._sent[number], game.log, progress.length
        if sent.feed is None or sent.feed.chain != log.id:
            # Starting again costs us a window of entries, so it counts against the rate.
            if not self._relay.charge(number, WINDOW):
                return None
            sent.feed = Feed(log.id, length)
        feed = sent.feed
        if feed.progress is progress:
            return feed
        feed.progress, feed.reported = progress, log.length
        if not feed.forked and length <= log.length and log.heads[length - 1] != progress.head:
            # Somebody signed two entries. Our log from the top will show the neighbour who.
            feed.forked, feed.next = True, 1
        if not feed.forked:
            feed.next = max(feed.next, length)
        feed.limit = (feed.next if feed.forked else length) + WINDOW
        if not game.playing:
            # Spectators fill gaps but do not echo live play, which would multiply the traffic.
            feed.limit = min(feed.limit, log.length)
        return feed

    def _may_wait(self, key: bytes, status: Presence, feed: Feed, log: Log) -> bool:
        """Whether what the link lacks can go later, with an entry of ours or on its next report.

        The deal is a quick run of big entries, which their authors send to all. While all have
        links to all, only the machine that is due needs them at once, in case a link has failed.
        """
        if not log.replica.is_dealing or log.due is None or log.notices or log.charges:
            return False
        unsent, me = log.items[feed.next - 1 :], self._presences.me
        is_reported_missing = feed.next < feed.reported
        if not unsent or is_reported_missing or log.machine_of(log.due) == key:
            return False
        if any(log.roster.host_of(item.key) == me for item in unsent):
            return False
        statuses = {other: self._presences.here(other) for other in log.machines} | {key: status}
        machines = set(log.machines)
        return all(said and machines <= {its, *said.neighbours} for its, said in statuses.items())

    def _fill(self, number: int, feed: Feed, game: Served) -> bool:
        """Whether the link now has all of `game`."""
        log = game.log
        while feed.next < min(feed.limit, log.length):
            if feed.next not in feed.came:
                self._relay.send(number, log.items[feed.next - 1])
            feed.next += 1
        if feed.next < log.length:
            return False
        # These make sense only on top of the log, so they follow it. An exhibit goes again if its
        # place changes, since the neighbour may have dropped it for one that seemed earlier.
        notices, asides = (
            [(frame, 0) for frame in kind] for kind in (log.notices.values(), game.asides)
        )
        for extra in (*notices, *_offences(log), *asides):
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
        if result and result.gave_up and not sent.feed:
            self._relay.send(number, result.gave_up)
        first = latest.roster.first
        if sent.line != latest.id and first.number > 1 and first.previous != status.game:
            sent.line = latest.id
            self._relay.send(number, self._line(latest.id))
        self._relay.send(number, latest.roster.opening)

    def _line(self, game: bytes) -> LineOfGames:
        openings = [roster.opening for roster in self._lineage.line(game)]
        while len(pack(line := LineOfGames(tuple(openings)))) > MAX_FRAME:
            openings.pop()
        return line


def _offences(log: Log) -> tuple[tuple[Signed | Clash, int], ...]:
    return tuple(offence for chain in log.chains for offence in chain.offences())
