"""The signed first entries that a peer holds. Each names the game before it, so they form a tree.

If the network splits a table, each half may go on playing, and the tree then has two branches. A
game's **line** is the game and all before it. When the halves meet again, `lobby/following.py`
compares their lines to find the last game that they share, and chooses the branch to follow.

Only first entries are kept here, and only a limited number, since any two keys can sign one.
"""

from collections.abc import Iterable

from p2p_durak.table.wire.frames import MAX_LINE
from p2p_durak.table.wire.roster import Roster

_MOST_HELD = 256
_MOST_GAMES = 2**32  # leaves room to count on from any number that we follow


class Lineage:
    def __init__(self, rosters: Iterable[Roster] = ()) -> None:
        self._rosters = {roster.id: roster for roster in rosters}

    def get(self, game: bytes | None) -> Roster | None:
        return self._rosters.get(game) if game else None

    def add(self, roster: Roster, ours: bytes | None) -> None:
        """Keeps a roster whose signatures have been checked. The line of `ours` always stays."""
        self._rosters[roster.id] = roster
        if len(self._rosters) > _MOST_HELD:
            kept = {roster.id for roster in self.line(ours)}
            del self._rosters[next(game for game in self._rosters if game not in kept)]

    def line(self, game: bytes | None) -> list[Roster]:
        """`game`, then the one before it, and so on for as far as they are held."""
        line: list[Roster] = []
        while (roster := self.get(game)) and len(line) < MAX_LINE:
            line.append(roster)
            game = roster.first.previous
        return line

    def ids(self, game: bytes | None) -> list[bytes]:
        """The ids of `game`'s line, and the id that its oldest game names as the one before."""
        line = self.line(game)
        return [*(roster.id for roster in line), *(r.first.previous for r in line[-1:])]

    def is_well_numbered(self, roster: Roster) -> bool:
        """Whether a first game has the number 1, and a later one follows the game before it."""
        first, before = roster.first, self.get(roster.first.previous)
        if first.previous == (first.charter.series if first.version > 1 else first.charter.id):
            return first.number == 1
        return 1 < first.number < _MOST_GAMES and (
            not before or first.number == before.first.number + 1
        )
