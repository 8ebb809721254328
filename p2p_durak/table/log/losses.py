"""Who has lost a game, by one machine's own record of it.

The record closes the ways out that the log alone would leave a loser: evidence adds duraks and
removes none, walking out is a loss, and what a bot's machine does is its host's doing. A game of
protocol 1 is judged as it was then, so that its file reads the same for ever.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from p2p_durak.table.api.views import Outcome, Reason
from p2p_durak.table.log.chain import Log
from p2p_durak.table.wire.roster import Roster


def own_outcome(log: Log, walked_out: tuple[int, ...] | None) -> Outcome | None:
    """`walked_out` is None unless this machine has given the game up. A result outranks that."""
    if log.outcome() is None and walked_out is None:
        return None
    return outcome_so_far(log, walked_out or ())


def outcome_so_far(log: Log, walked_out: Iterable[int], stayers: Collection[int] = ()) -> Outcome:
    """The record of a game as far as the end of `log`. `stayers` are the seats that then play on.

    A game and its continuations are one game, with the last chain's result and all their losses.
    """
    earlier, roster = log.before and log.before.outcome, log.roster
    walkers = set(walked_out).difference(earlier.walked_out if earlier else ())
    outcome = _of_one_chain(log, tuple(sorted(walkers)), stayers)
    if earlier is None:
        return outcome
    if roster.first.version > 1 and outcome.reason is Reason.ABANDONED and not outcome.lost:
        # Playing on came to nothing, or we did not stay to see. So the early end stands.
        outcome = replace(outcome, reason=earlier.reason, durak=earlier.durak)
    # Of what an earlier chain hears after the next has begun, only evidence counts.
    cheats = (key for chain in log.chains[:-1] for key, _ in chain.charges)
    lost = {*earlier.lost, *outcome.lost, *(roster.keys.index(roster.host_of(k)) for k in cheats)}
    walked_out = tuple(sorted({*earlier.walked_out, *outcome.walked_out}))
    return replace(outcome, walked_out=walked_out, lost=tuple(sorted(lost)))


def _of_one_chain(log: Log, walked_out: tuple[int, ...], stayers: Collection[int]) -> Outcome:
    roster, result, verdict = log.roster, log.result(), log.outcome()
    is_old = roster.first.version == 1
    if result is None:
        # A resignation that never got its turn in the log was signed all the same.
        resigned = [seat for seat in range(len(roster.keys)) if log.holder(seat) is None]
        outcome = Outcome(Reason.ABANDONED, (), log.out, log.head, walked_out)
        if resigned and not (walked_out or verdict or is_old):
            sides = {partner for seat in resigned for partner in roster.side_of(seat)}
            outcome = replace(outcome, reason=Reason.RESIGNED, durak=tuple(sorted(sides)))
    else:
        resigned, outcome = [] if log.resigner is None else [log.resigner], result
    lost = set() if resigned else set(outcome.durak)
    for seat in resigned:
        signer = log.holders[seat].key if is_old else log.key_for(seat)
        lost.update(lost_by_resigning(roster, seat, signer, log.out))
    for seat in outcome.walked_out:
        side = set(roster.side_of(seat))
        # Partners who are all out have won already, and one who plays on has yet to lose.
        alone = is_old or side <= set(log.out) or not side.isdisjoint(stayers)
        lost.update([seat] if alone else side)
    if verdict and verdict.reason is Reason.CHEATED:
        charged = (roster.keys.index(key) for key, _ in log.charges)
        lost.update(map(roster.host_seat, verdict.durak if is_old else charged))
        durak = tuple(sorted({*verdict.durak, *outcome.durak}))
        out = result.out if result else verdict.out
        outcome = Outcome(Reason.CHEATED, durak, out, verdict.head, outcome.walked_out)
    return replace(outcome, lost=tuple(sorted(lost)))


def lost_by_resigning(
    roster: Roster, seat: int, signer: bytes, out: Iterable[int]
) -> tuple[int, ...]:
    """The seat's side, unless a bot was made to resign in place of a host on another side."""
    side, host = roster.side_of(seat), roster.keys.index(roster.host_of(signer))
    # A host whose whole side is out has no loss to escape, and is just going home.
    return side if host in side or set(roster.side_of(host)) <= set(out) else (host,)
