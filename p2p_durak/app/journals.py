"""Which of a player's journals to go back to."""

import contextlib

from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.views import Listing
from p2p_durak.table.journal import Journalled, read_notes
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.roster import Charter
from p2p_durak.words import Problem


def unfinished(home: Home) -> Listing | None:
    try:
        latest = latest_journal(home)
    except Problem:
        return None
    if latest is None:
        return None
    saved, roster, charter = latest[1].saved, latest[1].roster, latest[1].charter
    names = roster.names if roster else (saved.name,)
    players = roster.first.players if roster else ()
    bots = tuple(place for place, player in enumerate(players) if player.level)
    return Listing(charter.series, charter.terms(), names, saved.seed is not None, bots)


def journal_for(home: Home, charter: Charter) -> Journal:
    """A journal is named after the rules that its table had when this player came."""
    for journal in Journal.all(home):
        with contextlib.suppress(Problem):
            if read(journal).charter.series == charter.series:
                return journal
    return Journal.of(home, charter.id)


def latest_journal(home: Home) -> tuple[Journal, Journalled] | None:
    """The newest journal of a table where this player has a seat, or wants one."""
    for journal in Journal.all(home):
        kept = read(journal)
        if kept.saved.sitting or kept.saved.playing:
            return journal, kept
    return None


def unfinished_with_others(home: Home) -> Journalled | None:
    """What `resume` would go back to, if somebody else was there."""
    try:
        latest = latest_journal(home)
    except Problem:  # a damaged journal must not keep anyone from opening a table
        return None
    return latest[1] if latest and latest[1].saved.contacts else None


def read(journal: Journal) -> Journalled:
    try:
        return read_notes(journal.read())
    except Garbled as error:
        raise journal.damaged() from error
