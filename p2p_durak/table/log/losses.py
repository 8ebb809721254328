"""Who has lost a game, by one machine's own record of it.

The log's outcome is what version 1 pins in the next first entry. This record differs from it in
three ways, each of which closes a way out for a loser: evidence adds duraks and removes none,
walking out is a loss, and what a bot's machine does is its host's doing.
"""

from collections.abc import Iterable
from dataclasses import replace

from p2p_durak.table.api.views import Outcome, Reason
from p2p_durak.table.log.chain import Log
from p2p_durak.table.wire.roster import Roster


def own_outcome(log: Log, walked_out: tuple[int, ...] | None) -> Outcome | None:
    """`walked_out` is None unless this machine has given the game up. A result outranks that."""
    if log.outcome() is None and walked_out is None:
        return None
    return outcome_so_far(log, walked_out or ())


def outcome_so_far(log: Log, walked_out: tuple[int, ...]) -> Outcome:
    """The record of a game that is to go no further on this machine."""
    roster, result, verdict = log.roster, log.result(), log.outcome()
    if result is None:
        # A resignation that never got its turn in the log was signed all the same.
        resigned = [seat for seat in range(len(roster.keys)) if log.holder(seat) is None]
        outcome = Outcome(Reason.ABANDONED, (), log.out, log.head, walked_out)
    else:
        resigned, outcome = [] if log.resigner is None else [log.resigner], result
    lost = set(outcome.walked_out) if resigned or result is None else set(outcome.durak)
    for seat in resigned:
        lost.update(lost_by_resigning(roster, seat, log.key_for(seat), log.out))
    if verdict and verdict.reason is Reason.CHEATED:
        lost.update(map(roster.host_seat, verdict.durak))
        durak = tuple(sorted({*verdict.durak, *outcome.durak}))
        out = result.out if result else verdict.out
        outcome = Outcome(Reason.CHEATED, durak, out, verdict.head, outcome.walked_out)
    return replace(outcome, lost=tuple(sorted(lost)))


def lost_by_resigning(
    roster: Roster, seat: int, signer: bytes, out: Iterable[int]
) -> tuple[int, ...]:
    """The seat's side, unless a bot was made to resign in place of a host on another side."""
    host, seats = roster.keys.index(roster.host_of(signer)), len(roster.keys)
    side, hosts_side = (roster.terms.options.side_of(each, seats) for each in (seat, host))
    # A host whose whole side is out has no loss to escape, and is just going home.
    return side if host in side or set(hosts_side) <= set(out) else (host,)
