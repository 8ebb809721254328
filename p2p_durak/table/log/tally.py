"""The score of an evening, counted from this machine's own saved games of the table.

So it agrees with the statistics, and outlasts leaving the table. Nobody else's word goes into it,
and a game counts only for the keys that signed its roster.

This is the score that the player is shown. It can differ from the score that is signed in each
first entry (see `series.py`), which has only what all the players can agree on. The tally also
counts a walk-out as a loss, although nobody can prove who was cut off.

There is one `Result` for each game. A late message may change a game's record, so `count` replaces
that game's result and adds all the totals up again. See "The tally" in `protocol/evening.md`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from p2p_durak.table.api.views import Streaks
from p2p_durak.table.log.last_attack import epaulettes_in
from p2p_durak.table.log.record import Record
from p2p_durak.table.wire.encoding import Bytes32, Count, Message
from p2p_durak.table.wire.statements import Statement

_NOTED = 64  # the latest games are in the journal too, with what their files do not say

Keys = Annotated[tuple[Bytes32, ...], Meta(max_length=6)]


class Result(Message, frozen=True, tag="result"):
    game: Bytes32
    players: Keys
    counts: bool  # for those players, even if none has a loss
    lost: Keys
    walked_out: Keys
    cheats: Keys
    gave_up: Statement | None  # to show anyone who comes back to an abandoned game


class Total(Message, frozen=True, tag="total"):
    """A journal of format 2 may hold these. They are skipped, as the saved games say the same."""

    key: Bytes32
    played: Count = 0
    lost: Count = 0
    walked_out: Count = 0


class CountedFrom(Message, frozen=True, tag="counted-from"):
    number: Count


class Worn(Message, frozen=True, tag="epaulettes"):
    game: Bytes32
    key: Bytes32
    count: Count


TallyNote = Result | Total | CountedFrom | Worn


class Tally:
    def __init__(self, notes: Sequence[TallyNote] = (), saved: Iterable[Record] = ()) -> None:
        """`saved` is in the order played. A note stands in for a file that is no longer there."""
        self.counted_from = next((n.number for n in notes if isinstance(n, CountedFrom)), None)
        self._results = {note.game: note for note in notes if isinstance(note, Result)}
        self._worn = {note.game: note for note in notes if isinstance(note, Worn)}
        for record in saved:
            noted = self._results.pop(record.roster.id, None)
            self._note(record, noted.cheats if noted else (), noted.gave_up if noted else None)
        self._add_up()

    def notes(self, games: Iterable[bytes] | None = None) -> list[TallyNote]:
        """For the journal: on `games`, or else on all the latest."""
        notes: list[TallyNote] = [CountedFrom(self.counted_from)] if self.counted_from else []
        for game in games or list(self._results)[-_NOTED:]:
            notes += filter(None, (self._results.get(game), self._worn.get(game)))
        return notes

    def result(self, game: bytes | None) -> Result | None:
        return self._results.get(game) if game else None

    def cheats(self) -> list[bytes]:
        return [key for result in self._results.values() for key in result.cheats]

    def count(self, record: Record, cheats: Iterable[bytes], gave_up: Statement | None) -> bool:
        """Counts a game, or corrects it for late messages. Returns whether anything changed."""
        before = self.result(record.roster.id)
        self._note(record, tuple(cheats), gave_up or (before.gave_up if before else None))
        self._add_up()
        return self.result(record.roster.id) != before

    def _note(self, record: Record, cheats: tuple[bytes, ...], gave_up: Statement | None) -> None:
        roster, outcome, number = record.roster, record.outcome, record.roster.first.number
        counted = outcome.counts_for(roster.terms.options, len(roster.keys))
        players, lost, walked_out = (
            tuple(roster.keys[seat] for seat in seats)
            for seats in (counted, outcome.lost, outcome.walked_out)
        )
        self._results[roster.id] = Result(
            roster.id, players, bool(players), lost, walked_out, cheats, gave_up
        )
        self._worn.pop(roster.id, None)
        if worn := epaulettes_in(record):
            self._worn[roster.id] = Worn(roster.id, roster.keys[worn.seat], len(worn.cards))
        self.counted_from = min(self.counted_from or number, number)

    def _add_up(self) -> None:
        self.totals: dict[bytes, Total] = {}
        self.streaks: dict[bytes, Streaks] = {}
        for result in self._results.values():
            for key in result.players if result.counts or result.lost else ():
                old, lost = self.totals.get(key) or Total(key), key in result.lost
                walked_out = old.walked_out + (key in result.walked_out)
                self.totals[key] = Total(key, old.played + 1, old.lost + lost, walked_out)
                self.streaks[key] = self.streaks.get(key, Streaks()).after(lost)
        self.epaulettes = Counter[bytes]()
        for worn in self._worn.values():
            self.epaulettes[worn.key] += worn.count
