"""When this machine writes to the log without a command: duties, habits, the clock and bots."""

from typing import TYPE_CHECKING

from p2p_durak.table.api.events import Noted
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game import bodies
from p2p_durak.table.game.participant import Sitting
from p2p_durak.table.log.replica import Replica
from p2p_durak.table.peer.io import Answer, Prompt
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.table.peer.peer import Peer


class Scribe:
    def __init__(self, peer: "Peer") -> None:
        self._peer = peer

    def owes_entry(self) -> bool:
        """Whether a seat here is due for something other than a move of a bout."""
        due = self._due()
        return due is not None and due[0].game.log.replica.stage is not Stage.PLAY

    def prompt(self) -> Prompt | None:
        if (due := self._due()) is None or self.owes_entry():
            return None
        game, seat = due[0].game, due[1]
        view = game.seat_view(seat)
        return Prompt(game.log.head, game.level_of(seat), view) if view else None

    def write_unasked(self) -> bool:
        """Writes one entry at most, so that it can be sent before the next is begun."""
        if (due := self._due()) is None:
            return False
        (sitting, seat), peer = due, self._peer
        game, deadline = sitting.game, sitting.vigil.deadline
        body = bodies.unasked(game, seat, peer.wishes.habits, peer.wishes.victim, peer.entropy)
        if game.log.replica.stage is Stage.OFFER and seat in game.own():
            peer.wishes.victim = None
        if body is None and deadline is not None and peer.room.now >= deadline:
            if seat in game.own():
                peer.emit([Noted(Text("Time ran out, so the mildest move was made for you."))])
            body = bodies.mildest(game, seat, peer.entropy)
        if body is not None:
            sitting.write(seat, body)
        return body is not None

    def hurry_the_deal(self) -> bool:
        """Between the shuffles and the lead entries are small, so those due share one sync."""
        wrote = False
        while (due := self._due()) and _is_dealing(due[0].game.log.replica):
            if not self.write_unasked():
                break
            wrote = True
        return wrote

    def write_answer(self, answer: Answer) -> None:
        due = self._due()
        if due and answer.head == due[0].game.log.head:
            sitting, seat = due
            sitting.write(seat, bodies.moved(sitting.game, seat, answer.move, self._peer.entropy))

    def _due(self) -> tuple[Sitting, int] | None:
        sitting, departure = self._peer.sitting, self._peer.departure
        seat = sitting.game.due_here() if sitting else None
        if sitting is None or seat is None:
            return None
        if self._peer.books.desk.resigned and seat in sitting.game.own():
            return None  # its notice is about to be signed
        writes = departure is None or sitting.plays_on(seat, departure.elapsed)
        return (sitting, seat) if writes else None


def _is_dealing(replica: Replica) -> bool:
    return replica.state is None and replica.stage in (Stage.OFFER, Stage.DEAL, Stage.CALL)
