"""Which game is the table's, when the machines that are here name different ones.

Any two keys can sign a first entry, so only those who have played count. A peer goes where two of
its last players have gone, or where anyone has once it has nobody left to play with. Between rival
branches, the players of the game that both share decide. All of them count alike, and each one that
changes sides adds to the winner's count, so the branches come together.
"""

from collections.abc import Iterable

from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.wire.frames import Consent
from p2p_durak.table.wire.roster import Roster

_LONGEST_ABSENCE = 10_000  # games; a greater leap could use up the numbers that newcomers follow
_SETTLING = 5.0  # for every link to be made again, when a network returns

# The players that count in a game's branch, then the game's machines, its number and its id.
Weight = tuple[int, int, int, bytes]


class Following:
    def __init__(
        self,
        candidates: Candidates,
        presences: Presences,
        lineage: Lineage,
        introducers: tuple[bytes, ...],
    ) -> None:
        self._candidates = candidates
        self._presences = presences
        self._lineage = lineage
        self._introducers = introducers
        self._last = candidates.last
        self._alone_since = presences.now  # with others in sight, who are in another game
        self._signed: tuple[Consent | None, float] = (None, presences.now)

    def named(self) -> dict[bytes, list[bytes]]:
        """The other games that are named here and whose rosters we hold, with who names each."""
        named: dict[bytes, list[bytes]] = {}
        for key, presence in self._presences.everyone().items():
            roster = self._lineage.get(presence.game)
            counts = key != self._presences.me and key not in self._candidates.refused
            if roster and counts and not (self._last and roster.id == self._last.id):
                named.setdefault(roster.id, []).append(key)
        return named

    def choose(self, consent: Consent | None) -> Roster | None:
        """`consent` is what we have signed for the next game."""
        now = self._presences.now
        if not self._is_left_behind():
            self._alone_since = now
        if consent != self._signed[0]:
            self._signed = (consent, now)
        if consent and now < self._signed[1] + _SETTLING:
            return None  # to follow another game is to lose the secrets of the one just signed
        rosters = filter(self._is_in_reach, filter(None, map(self._lineage.get, self.named())))
        weights = {weight: roster for roster in rosters if (weight := self._weigh(roster))}
        return weights[max(weights)] if weights else None

    def _is_in_reach(self, roster: Roster) -> bool:
        leap = self._last and roster.first.number > self._last.first.number + _LONGEST_ABSENCE
        return not leap and self._lineage.is_well_numbered(roster)

    def _weigh(self, roster: Roster) -> Weight | None:
        """None if we should not follow `roster`."""
        last = self._last
        line, ours = (self._lineage.line(last.id), self._lineage.ids(last.id)) if last else ([], [])
        shared = next((game for game in self._lineage.ids(roster.id) if game in ours), None)
        if shared == roster.id:
            return None  # it is a game before ours
        players = self._players()
        if last and shared is None:
            # The lines part further back than we can see, so we go by all whom we have seen play.
            if (roster.first.number, roster.id) < (last.first.number, last.id):
                return None
            players.update(key for game in line for key in game.hosts)
        elif last and shared and shared != last.id:
            earlier = self._lineage.get(shared)
            voters = earlier.hosts if earlier else [self._candidates.opener]
            theirs = self._in_branch(roster, shared, voters)
            if _weight(roster, theirs) < _weight(last, self._in_branch(last, shared, voters)):
                return None
            # One who has played in our branch could have made up the other at any time.
            since = line[: ours.index(shared)]
            if len(theirs) > 1 or theirs.difference(*(game.hosts for game in since)):
                return _weight(roster, theirs)
        moved = self._in_branch(roster, shared, players)
        is_alone = self._presences.now >= self._alone_since + _SETTLING
        return _weight(roster, moved) if len(moved) >= (2 if last else 1) or is_alone else None

    def _players(self) -> set[bytes]:
        """The others of our last game, or those that we joined through, and the gatherer."""
        candidates = self._candidates
        keys = {*candidates.hosts, *(() if self._last else self._introducers)}
        keys.update(filter(None, [candidates.gatherer()]))
        return keys - {self._presences.me, *candidates.refused}

    def _is_left_behind(self) -> bool:
        candidates, here = self._candidates, self._presences.everyone().items()
        elsewhere = {k for k, p in here if p.progress and not candidates.is_in_this_lobby(p)}
        if not elsewhere:
            return False
        players, company = self._players(), candidates.company()
        if elsewhere & players:
            # Strangers who wait with us are no reason to stay, but those we last played with are.
            line, me = self._lineage.line(self._last.id if self._last else None), self._presences.me
            company &= players.union(next((game.hosts for game in line if me in game.hosts), ()))
        return not company

    def _in_branch(self, roster: Roster, shared: bytes | None, keys: Iterable[bytes]) -> set[bytes]:
        """Those of `keys` that are here, and on the same side of `shared` as `roster`."""
        start, here = self._start(roster.id, shared), self._presences.here
        return {key for key in keys if (p := here(key)) and self._start(p.game, shared) == start}

    def _start(self, game: bytes | None, shared: bytes | None) -> bytes | None:
        """The first game after `shared` in the line of `game`, or else the oldest that we hold."""
        line = self._lineage.line(game)
        after = (roster.id for roster in line if roster.first.previous == shared)
        if not line or game in self._lineage.ids(shared):
            return None
        return next(after, line[-1].id)


def _weight(roster: Roster, keys: set[bytes]) -> Weight:
    return len(keys), len(roster.hosts), roster.first.number, roster.id
