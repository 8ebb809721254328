"""Journals hold keys, so only the latest few are kept. None goes until its game is saved."""

import os
import time
from collections import Counter
from contextlib import suppress

from p2p_durak.app.storage import Storage
from p2p_durak.store import games
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal, remove_drafts
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.journal import Journalled, read_notes
from p2p_durak.table.peer.io import PutAway
from p2p_durak.table.peer.peer import Peer
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.signing import Identity
from p2p_durak.words import Problem

KEPT = 5


def prune(home: Home, identity: Identity) -> None:
    """The caller holds the home's lock. A journal that can't be read or saved stays."""
    remove_drafts(home)
    journals, kinds = Journal.all(home), Counter[bool]()
    for journal in journals if len(journals) > KEPT else ():
        with suppress(Problem, Garbled):  # no reason to refuse a table; the next one tries again
            kept = read_notes(journal.read())
            # Others may be waiting for a seat at a table, so nothing but its like pushes it out.
            is_awaited = not kept.saved.solo and bool(kept.saved.seed or kept.saved.inherited)
            kinds[is_awaited] += 1
            if kinds[is_awaited] > KEPT:
                _put_away(home, identity, journal, kept)


def _put_away(home: Home, identity: Identity, journal: Journal, kept: Journalled) -> None:
    records, now = games.of_table(home, kept.charter, identity.key), time.monotonic()
    peer = Peer.resume(
        identity, kept, os.urandom, now, time.time(), habits=Habits(), records=records, away_for=0
    )
    Storage(home, journal).write(peer.handle(PutAway(), now))
