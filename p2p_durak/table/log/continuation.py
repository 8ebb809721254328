"""Checking a continuation against the chain that it follows, and beginning its log."""

from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import Outcome
from p2p_durak.table.log.chain import Before, Log
from p2p_durak.table.log.record import own_contents
from p2p_durak.table.replica.position import Position
from p2p_durak.table.replica.replica import Replica
from p2p_durak.table.wire.continuation import Agreement, Continuation
from p2p_durak.table.wire.encoding import Garbled


def start_of(log: Log, agreement: Agreement) -> Position:
    """Where play goes on. Raises Garbled unless `agreement` fits `log`."""
    length, gone = agreement.length, agreement.gone
    if agreement.game != log.id or log.heads[length - 1 : length] != [agreement.head]:
        raise Garbled("a continuation of another history")
    # Each honest one has a player fewer. Without a limit, one machine could go on for ever.
    if len(log.chains) >= len(log.roster.keys):
        raise Garbled("as many continuations as seats")
    position = log.positions[length - 1]
    if position is None:
        raise Garbled("a continuation of a game that had no leader yet")
    if not gone or list(gone) != [seat for seat in log.seats if seat in gone]:
        raise Garbled("a continuation whose seats gone are not the chain's, in order")
    seats = [stayer.seat for stayer in agreement.stayers]
    withdrawn = set(gone) - set(seats)
    if seats != position.stayers(withdrawn):
        raise Garbled("a continuation whose stayers are not the seats in play")
    for stayer in agreement.stayers:
        if stayer.key not in (log.roster.keys[seat] for seat in position.state.side(stayer.seat)):
            raise Garbled("a stayer whose key is not of its side")
    start = position.without(withdrawn, inherited=set(gone) - withdrawn)
    if start is None:
        raise Garbled("a continuation with nothing left to play for")
    return start


def continued(log: Log, outcome: Outcome, continuation: Continuation) -> tuple[Log, list[Event]]:
    """The new chain, and what happens as it begins. `outcome` is this machine's record of `log`."""
    agreement = continuation.agreement
    start = start_of(log, agreement)
    continuation.check()
    heirs = tuple(
        (stayer.seat, log.roster.keys.index(stayer.key))
        for stayer in agreement.stayers
        if stayer.seat in agreement.gone
    )
    gone = tuple(sorted({*log.gone, *agreement.gone}))
    restocked: list[Event] = [events.Restocked(gone), *(events.TakenOver(*heir) for heir in heirs)]
    replica = Replica(log.roster)
    happened = replica.go_on(log.replica, start, [s.seat for s in agreement.stayers], restocked)
    before = Before(log, outcome, tuple(own_contents(log)), continuation)
    return Log(log.roster, before, replica), [*_told(log, agreement, start, heirs), *happened]


def _told(
    log: Log, agreement: Agreement, start: Position, heirs: tuple[tuple[int, int], ...]
) -> list[Event]:
    state, earlier = start.state, log.positions[agreement.length - 1]
    withdrawn = tuple(seat for seat in agreement.gone if seat in state.withdrawn)
    bout = state.last_bout if earlier and state.bouts > earlier.state.bouts else None
    if bout is None or bout.defender in withdrawn:
        return [events.Continued(withdrawn, heirs, bout.table if bout else ())]
    # Only the leaver had yet to pass.
    ended = events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table)
    return [events.Continued(withdrawn, heirs, ()), ended]
