"""Who is missing for playing on, and what a player can be told of it before the game has ended."""

from p2p_durak.table.api.views import Question, Waiting
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.play_on.plan import plan
from p2p_durak.table.wire.roster import Roster


def absent(roster: Roster, presences: Presences) -> set[bytes]:
    """The machines that have said goodbye, or been silent for the grace time."""
    grace = roster.terms.grace
    return {k for k in roster.hosts if presences.has_left(k) or presences.away_for(k) >= grace}


def if_given_up(
    participant: Participant, waiting: Waiting, presences: Presences
) -> Question | None:
    """What would be asked if the others stopped waiting now."""
    game = participant.game
    overdue = participant.absence.wait_at(game.log.length).overdue
    ours = plan(
        game.log, {game.log.machine_of(waiting.seat), *overdue}, absent(game.roster, presences)
    )
    if ours is None:
        return None
    asked = game.takes_part and game.me in ours.keys.values()
    return Question(
        ours.gone, ours.heirs(game.roster), asked and participant.answer_given() is None
    )
