"""The folders of saved games: those that count, and practice."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

from p2p_durak.rules import Options
from p2p_durak.rules.epaulettes import Epaulettes
from p2p_durak.store.files import paths_in, read_limited, write_atomic
from p2p_durak.store.home import PRACTICE, Home
from p2p_durak.table.api.views import Outcome, Person
from p2p_durak.table.game.view import people
from p2p_durak.table.log.last_attack import epaulettes_in
from p2p_durak.table.log.record import MAX_RECORD, Record, read_record
from p2p_durak.table.wire.encoding import Garbled, unframed
from p2p_durak.table.wire.roster import Charter
from p2p_durak.words import Problem

SUFFIX = ".durak"
_DATE = "%Y-%m-%d-%H%M%S"
_HEAD = 4096  # bytes; the charter is always within these


@dataclass(frozen=True, slots=True)
class Summary:
    id: bytes
    table: str
    when: int
    options: Options
    players: tuple[Person, ...]
    outcome: Outcome
    epaulettes: Epaulettes | None = None
    practice: bool = False

    @property
    def winners(self) -> tuple[int, ...]:
        return self.outcome.winners(self.options, len(self.players))


def save(home: Home, game: bytes, data: bytes) -> Path:
    """Named by the date and the game's id, never by anything that a player typed.

    A saved game only grows. Any other file with that id is left alone, even one that is damaged.
    """
    ending = f"-{game.hex()[:16]}{SUFFIX}"
    taken = sorted(_saved_as(home.games_dir, ending))
    path = next((path for path in taken if _may_replace(path, data)), None)
    path = path or home.games_dir / (_next_date(home) + ending)
    write_atomic(path, data)
    return path


def save_practice(home: Home, attempt: bytes, data: bytes) -> Path:
    """Each attempt has one file."""
    ending = f"-{attempt.hex()[:16]}{SUFFIX}"
    path = next(_saved_as(home.practice_dir, ending), None)
    path = path or home.practice_dir / (_next_date(home) + ending)
    write_atomic(path, data)
    return path


def _next_date(home: Home) -> str:
    """Now, but later than every name so far, so that names sort by age if the clock goes back."""
    date = time.strftime(_DATE, time.localtime(time.time()))
    for folder in (home.games_dir, home.practice_dir):
        for path in _saved_as(folder, SUFFIX):
            if (taken := path.name[: len(date)]) >= date:
                with suppress(ValueError, OverflowError):  # not one of our names
                    after = datetime.strptime(taken, _DATE) + timedelta(seconds=1)
                    date = max(date, after.strftime(_DATE))
    return date


def _saved_as(folder: Path, ending: str) -> Iterator[Path]:
    """One name at a time: `glob` holds the whole folder in memory, more after every game."""
    # There may be no folder yet. If it is worse, writing will say so.
    with suppress(OSError), os.scandir(folder) as files:
        yield from (Path(file) for file in files if file.name.endswith(ending))


def _may_replace(path: Path, data: bytes) -> bool:
    with suppress(Problem, Garbled):
        old, new = load(path), read_record(data)
        sizes = [sum(1 for _ in unframed(record.frames)) for record in (old, new)]
        return old.cover.saver == new.cover.saver and sizes[0] <= sizes[1]
    return False


def of_table(home: Home, charter: Charter, saver: bytes) -> list[Record]:
    """The whole files that `saver` has kept of that table's games: the longest for each game."""
    records = []
    with suppress(Problem):  # if the folder can't be read, the first save will say so
        for path in saved_games(home):
            with suppress(Problem, OSError), path.open("rb") as file:
                if charter.nonce in file.read(_HEAD):
                    records.append(load(path))
    own = (record for record in records if record.cover.saver == saver)
    ours = (record for record in own if record.roster.first.charter.series == charter.series)
    return list({r.roster.id: r for r in sorted(ours, key=lambda r: len(r.frames))}.values())


def saved_games(home: Home) -> list[Path]:
    """Oldest first. Raises Problem if the folder can't be read."""
    return paths_in(home.games_dir, SUFFIX)


def practice_games(home: Home) -> list[Path]:
    """Likewise for the games that were rewound, which no statistic counts."""
    return paths_in(home.practice_dir, SUFFIX)


def load(path: Path) -> Record:
    return read_record(read_limited(path, MAX_RECORD))


def summary(path: Path) -> Summary:
    """The saver's account of a game. It checks that the file is whole, but no proofs."""
    return replace(summary_of(load(path)), practice=path.absolute().parent.name == PRACTICE)


def summary_of(record: Record) -> Summary:
    roster, cover = record.roster, record.cover
    players = people(roster.first.players, cover.saver)
    terms, worn = roster.terms, epaulettes_in(record)
    return Summary(roster.id, terms.name, cover.when, terms.options, players, record.outcome, worn)
