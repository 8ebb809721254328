"""Vectors for the first entry that follows a saved game."""

from collections.abc import Iterator
from pathlib import Path

from p2p_durak.rules import Options
from p2p_durak.table.game.replay import steps
from p2p_durak.table.log.record import read_record
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire.encoding import pack
from scripts.vectors.cast import CHARTER, Case, seeded
from scripts.vectors.table import seated

# Each has the last game, the seats that the new table's players had there, and any new rules.
_CASES = {
    "a first game": (None, (0, 1, 2, 3), None),
    "a first game under other rules": (None, (0, 1, 2, 3), Options(deck=52)),
    "the loser who had not gone out deals": ("record-whole-game", (0, 1, 2, 3), None),
    "after a draw": ("record-draw", (1, 2, 0), None),
    "after a walk-out": ("record-walk-out", (0, 1, 2, 3), None),
    "the walker has left": ("record-walk-out", (0, 2, 3), None),
    "all the losers have left": ("record-two-walkers", (1, 3, 4), None),
    "new seats part the losers": ("record-walk-out", (0, 2, 3, 1), None),
    "new rules part the losers": ("record-walk-out", (0, 1, 2, 3), Options(teams="off")),
    "nobody lost": ("record-nobody-lost", (1, 2, 3, 0), None),
    "a resignation that is waiting": ("record-waiting-resignation", (0, 1, 2, 3), None),
    "a hand-over that is waiting": ("record-waiting-hand-over", (0, 1, 2, 3), None),
    "after playing on": ("record-played-on", (0, 1, 2), None),
    "playing on came to nothing": ("record-early-end-stands", (0, 1, 2), None),
    "the heir answers for the walker": ("record-partner-plays-on", (0, 1, 2, 3), None),
    "evidence after a result": ("record-evidence-after-a-result", (0, 1, 2, 3), None),
    "evidence and no result": ("record-invalid-after-a-fork", (0, 1, 2), None),
    "a game of version 1, and new players": ("resigned-second-game", (4, 3, 1, 5), None),
}


def next_firsts(games: Path) -> Iterator[Case]:
    everyone = seated(6, seeded("next game"))
    for name, (game, seats, options) in _CASES.items():
        file, log, walked_out, charter = game and f"{game}.durak", None, (), CHARTER
        if file:
            record = read_record((games / file).read_bytes())
            *_, (last, _) = steps(record)
            log, walked_out = last.log, record.outcome.walked_out
            charter = record.roster.first.charter
        charter = charter.amended(options, 0) if options else charter
        players = tuple(everyone[seat] for seat in seats)
        first = next_first(charter, log, players, walked_out)
        yield {
            "name": name,
            "last": file,
            "charter": pack(charter),
            "players": pack(players),
            "first": pack(first),
            "dealer": first.dealer,
            "duraks": first.duraks,
        }
