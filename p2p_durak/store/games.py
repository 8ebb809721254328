"""The folder of saved games."""

import time
from dataclasses import dataclass
from pathlib import Path

from p2p_durak.rules import Options
from p2p_durak.store.files import read_limited, write_atomic
from p2p_durak.store.home import Home
from p2p_durak.table.game import people
from p2p_durak.table.record import MAX_RECORD, Record, read_record
from p2p_durak.table.views import Outcome, Person

SUFFIX = ".durak"


@dataclass(frozen=True, slots=True)
class Summary:
    id: bytes
    table: str
    when: int
    options: Options
    players: tuple[Person, ...]
    outcome: Outcome


def save(home: Home, game: bytes, record: bytes) -> Path:
    """Named by the date and the game's id, never by anything that a player typed."""
    ending = f"-{game.hex()[:16]}{SUFFIX}"
    # Not a pattern of its own: Python would keep each one, compiled, for good.
    names = (path for path in home.games_dir.glob("*" + SUFFIX) if path.name.endswith(ending))
    earlier = next(names, None)
    path = earlier or home.games_dir / (time.strftime("%Y-%m-%d-%H%M%S") + ending)
    write_atomic(path, record)
    return path


def saved_games(home: Home) -> list[Path]:
    """Oldest first."""
    return sorted(home.games_dir.glob("*" + SUFFIX))


def load(path: Path) -> Record:
    return read_record(read_limited(path, MAX_RECORD))


def summary(path: Path) -> Summary:
    """The saver's account of a game. It checks that the file is whole, but no proofs."""
    record = load(path)
    roster, cover = record.roster, record.cover
    players = people(roster.first.players, cover.saver, None)
    terms = roster.terms
    return Summary(roster.id, terms.name, cover.when, terms.options, players, cover.outcome)
