"""What each verifier makes of a saved game, in the terms of the vectors' lists."""

from p2p_durak.table.api.events import Caught
from p2p_durak.table.game.replay import steps
from p2p_durak.table.log import series
from p2p_durak.table.log.record import Damaged, read_record
from p2p_durak.table.wire.encoding import pack, unpack, unpack_any
from p2p_durak.table.wire.roster import Charter, Players
from p2p_durak.words import Problem
from tests.protocol.second import encoding
from tests.protocol.second.first import Newer
from tests.protocol.second.record import verify
from tests.protocol.second.series import next_first

DAMAGED, NEWER = {"exit": 2}, {"exit": 2, "newer": True}


def by_the_game(data):
    try:
        games, updates = zip(*steps(read_record(data)), strict=True)
    except Damaged:
        return DAMAGED
    except Problem:
        return NEWER
    view, log = updates[-1].view.game, games[-1].log
    outcome, lists = view.outcome, ("durak", "out", "walked_out", "lost")
    return {
        "exit": int(any(isinstance(e, Caught) for update in updates for e in update.events)),
        "game": view.id,
        "length": log.length,
        "chains": [[chain.id, chain.length, chain.head] for chain in log.chains],
        "reason": outcome.reason,
        "head": outcome.head,
        **{name: list(getattr(outcome, name)) for name in lists},
    }


def by_the_second(data):
    try:
        record = verify(data)
    except encoding.Garbled:
        return DAMAGED
    except Newer:
        return NEWER
    chains = [[chain.heads[0], len(chain.heads), chain.heads[-1]] for chain in record.chains]
    return {
        "exit": int(record.has_evidence),
        "game": chains[0][0],
        "length": chains[-1][1],
        "chains": chains,
        "walked_out": record.walked_out,
        "lost": record.lost,
        **dict(zip(("reason", "durak", "out", "head"), record.account, strict=True)),
    }


def next_by_the_game(data, charter, players):
    """All but `data`, which is None before a first game, are packed, as the answer is."""
    log, walked_out = None, ()
    if data:
        *_, (game, update) = steps(read_record(data))
        log, walked_out = game.log, update.view.game.outcome.walked_out
    charter, players = unpack(charter, Charter), unpack_any(players, Players)
    return pack(series.next_first(charter, log, players, walked_out))


def next_by_the_second(data, charter, players):
    charter, players = encoding.unpack(charter, "Charter"), encoding.unpack(players, "Players")
    return pack(next_first(data and verify(data), charter, players))
