"""When this machine writes an entry that is no move of a bout, or makes a move by the clock."""

from p2p_durak.table.api.commands import AnswerCut, ChooseDealer, Habits
from p2p_durak.table.api.events import Noted
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game import bodies
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.wire.entries import DeckOffer
from p2p_durak.words import Text

_QUICK = (Stage.OFFER, Stage.DEAL, Stage.CLAIM, Stage.CALL)


def owes_entry(participant: Participant) -> bool:
    """Whether a seat here is due for something other than a move of a bout."""
    due = participant.seat_to_write() is not None
    return due and participant.game.log.replica.stage is not Stage.PLAY


class Author:
    """Lasts from game to game, since the cut trick may be armed long before its player deals."""

    def __init__(self) -> None:
        self._victim: bytes | None = None

    def arm_trick(self, victim: bytes | None) -> None:
        self._victim = victim

    def write_decided(self, participant: Participant, command: ChooseDealer | AnswerCut) -> None:
        participant.write(*bodies.decided(participant.game, command))

    def write_unasked(self, participant: Participant, habits: Habits, now: float) -> bool:
        """Writes one entry at most, so that it can be sent before the next is begun."""
        game, seat = participant.game, participant.seat_to_write()
        if seat is None:
            return False
        body = bodies.unasked(game, seat, habits, self._victim, game.seats[seat].entropy)
        if isinstance(body, DeckOffer) and body.to is not None:
            self._victim = None
        deadline = participant.absence.deadline
        if body is None and deadline is not None and now >= deadline:
            if seat in game.own():
                participant.emit(
                    [Noted(Text("Time ran out, so the mildest move was made for you."))]
                )
            body = bodies.mildest(game, seat, game.seats[seat].entropy)
        if body is not None:
            participant.write(seat, body)
        return body is not None

    def write_the_deal(self, participant: Participant, habits: Habits, now: float) -> bool:
        """Writes every entry of the deal that is due here. They are small, and share one sync."""
        replica, wrote = participant.game.log.replica, False
        while replica.state is None and replica.stage in _QUICK:
            if not self.write_unasked(participant, habits, now):
                break
            wrote = True
        return wrote
