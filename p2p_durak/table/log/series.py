"""From one game to the next: the pinned score, who deals, and who wears the cap.

A game's first entry holds the score so far, which is called pinned because every seat signs it. It
also names the dealer, and those who wear the cap for having lost the last game. All three follow
from the last game's last chain.

Every peer calls `next_first` for itself and signs only an entry that matches, so the gatherer can't
choose any of them. But honest machines can differ on how a game ended, as when each saw the other
walk out. `on_the_word_of` then takes the gatherer's account, so that the next game can still begin.
See "From one game to the next" in `protocol/lobby.md`.
"""

from collections.abc import Collection, Sequence

from p2p_durak.table.api.views import Reason
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.losses import lost_by_resigning, outcome_so_far
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.wire.encoding import replace
from p2p_durak.table.wire.roster import MAX_SCORES, Charter, First, Player, Roster, Score
from p2p_durak.version import VERSION


def next_first(
    charter: Charter, last: Log | None, players: tuple[Player, ...], walked_out: Sequence[int] = ()
) -> First:
    """`walked_out` is this machine's record of the last game."""
    number = last.roster.first.number + 1 if last else 1
    # Nobody can choose this, as the last to offer a nonce could if it came from the game's id.
    dealer = (int.from_bytes(charter.series) + number) % len(players)
    if last is None:
        return First(VERSION, charter, number, charter.series, players, (), dealer, ())
    roster, score, keys = last.roster, _score_after(last), [player.key for player in players]
    dealers, is_capped = _dealers(last, walked_out)
    # A partner who took a seat over answers for it.
    present = [keys.index(key) for key in map(last.key_for, dealers) if key in keys]
    dealer = present[0] if present else dealer
    side = charter.terms().options.side_of(dealer, len(keys))
    duraks = tuple(seat for seat in side if is_capped and seat in present)
    return First(VERSION, charter, number, roster.id, players, score, dealer, duraks)


def on_the_word_of(theirs: First, ours: First, last: Roster) -> First:
    """`ours` with the dealer, the cap and the score that the gatherer has put in `theirs`.

    The score must be unchanged, or else add one game, and at most one loss, for each player of
    `last`. If it is neither, the result differs from `theirs`, which is then not signed.
    """
    before = {line.key: line.duraks for line in last.first.score}
    losers = {line.key for line in theirs.score if line.duraks > before.get(line.key, 0)}
    durak = [seat for seat, key in enumerate(last.keys) if key in losers]
    score = theirs.score if theirs.score == last.first.score else _score(last, durak)
    return replace(ours, score=score, dealer=theirs.dealer, duraks=theirs.duraks)


def match_losers(last: Log, tally: Tally) -> tuple[int, ...]:
    """The seats that have lost the match, if the game ends with this chain.

    The pinned score has the games before this machine came. Its own tally has the walk-outs and
    the resignations that were played on, by which a cap could otherwise be dodged.
    """
    caps = last.roster.terms.caps
    if not caps:
        return ()
    losers = {line.key for line in _score_after(last) if line.duraks >= caps}
    losers |= {key for key, total in tally.totals.items() if total.lost >= caps}
    return tuple(seat for seat, key in enumerate(last.roster.keys) if key in losers)


def _score_after(last: Log) -> tuple[Score, ...]:
    outcome = last.outcome()
    return _score(last.roster, outcome.durak) if outcome else last.roster.first.score


def _score(last: Roster, durak: Collection[int]) -> tuple[Score, ...]:
    before = {line.key: line for line in last.first.score}
    lines = []
    for seat, key in enumerate(last.keys):
        line = before.pop(key, Score(key, 0, 0))
        lines.append(Score(key, line.played + 1, line.duraks + (seat in durak)))
    return (*lines, *before.values())[:MAX_SCORES]


def _dealers(last: Log, walked_out: Sequence[int]) -> tuple[list[int], bool]:
    """The seats of the last game that could deal, the likeliest first, and whether with the cap."""
    result, first = last.result(), last.roster.first
    if result and result.reason is Reason.DRAW:
        return [last.replica.dealer], False
    if last.resigner is not None:
        losers = lost_by_resigning(
            last.roster, last.resigner, last.key_for(last.resigner), last.out
        )
    elif result:
        losers = result.durak
    else:
        charged = (key for chain in last.chains[:-1] for key, _ in chain.charges)
        earlier = {last.roster.keys.index(last.roster.host_of(key)) for key in charged}
        earlier.update(last.before.outcome.lost if last.before else ())
        lost = outcome_so_far(last, walked_out).lost
        losers = tuple(seat for seat in lost if seat not in earlier) or lost
    if losers:
        return sorted(losers, key=lambda seat: seat in last.out), True
    return sorted(first.duraks, key=lambda seat: seat != first.dealer), True
