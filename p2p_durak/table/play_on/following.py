"""Which continuation of a chain that has ended is the table's, if any is."""

from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.log.continuation import start_of
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.play_on.plan import is_played_out
from p2p_durak.table.wire.continuation import Agreement, Continuation
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.statements import Agree


def continuation_to_follow(game: LocalGame, presences: Presences) -> Continuation | None:
    """The one that we have signed, or else one that has more of the table in it than against it."""
    replies = game.asides.replies
    if not replies.continuations() or is_played_out(game.log):
        return None
    fitting = [each for each in replies.continuations() if _fits(game, each.agreement)]
    signed = replies.of(game.me, Agree)
    for each in fitting:
        if signed and signed.agreement == each.agreement.id:
            return each
    return next((each for each in fitting if _has_majority(game, presences, each.agreement)), None)


def _fits(game: LocalGame, agreement: Agreement) -> bool:
    try:
        start_of(game.log, agreement)
    except Garbled:
        return False  # or not yet, while entries are on their way
    return True


def _has_majority(game: LocalGame, presences: Presences, agreement: Agreement) -> bool:
    """Any two players can sign that the others have gone, and must not make them sit and watch."""
    roster, log, outcome = game.roster, game.log, game.outcome
    barred = {key for key, _ in log.charges}
    barred |= {log.key_for(seat) for seat in log.seats if log.holder(seat) is None}
    signers = {roster.host_of(s.key) for s in agreement.stayers if s.key not in barred}
    # A walker's partner has a loss too, but may yet be rid of it by playing on.
    losses = outcome_so_far(log, outcome.walked_out, log.seats).lost if outcome else ()
    lost = {roster.keys[roster.host_seat(seat)] for seat in losses}
    # A partner can sign for a seat without naming it as gone.
    seats = (*agreement.gone, *(stayer.seat for stayer in agreement.stayers))
    wronged = set(map(log.machine_of, seats)) - signers - lost
    return sum(bool(presences.here(key)) for key in signers) > sum(
        bool(presences.here(key)) for key in wronged
    )
