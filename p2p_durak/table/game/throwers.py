"""What the throwers have said beside the log: who has a hand raised, and who is done."""

from collections.abc import Iterator

from p2p_durak.rules.raising import has_nothing_new, may_throw_in
from p2p_durak.table.log.chain import Log
from p2p_durak.table.wire.entries import Done, Raise
from p2p_durak.table.wire.signing import Signed


class Throwers:
    """Keeps at most one `Raise` and one `Done` for each seat, and only while they stand."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._heard = (log.length, len(log.notices))
        self._hands: dict[int, Signed] = {}  # at the present head, in the order heard
        self._done: dict[int, tuple[int, Signed]] = {}  # with the length at which it was said

    def __iter__(self) -> Iterator[Signed]:
        yield from self.hands.values()
        yield from (signed for _, signed in self._done.values())

    @property
    def hands(self) -> dict[int, Signed]:
        self._follow()
        return self._hands

    @property
    def done(self) -> tuple[int, ...]:
        self._follow()
        return tuple(self._done)

    def hear(self, signed: Signed, said: Raise | Done) -> bool:
        """Whether it is news that stands. Raises Garbled if it is forged."""
        log, seat = self._log, said.seat
        if seat not in log.seats:
            return False
        if isinstance(said, Raise):
            is_ours = said.head == log.head and signed.key == log.raiser(seat)
            if news := is_ours and seat not in self.hands:
                signed.check()
                self._hands[seat] = signed
        elif news := (
            signed.key == log.key_for(seat)
            and seat not in self.done
            and self.is_still_done(seat, said.length)
        ):
            signed.check()
            self._done[seat] = (said.length, signed)
        return news

    def is_still_done(self, seat: int, length: int) -> bool:
        """Whether a "done" that `seat` said when the log had this `length` would still stand."""
        log = self._log
        then, now = log.state_at(length), log.replica.state
        # Every table since, or one that had lapsed could be replayed when the ranks came round.
        since = map(log.state_at, range(log.length, length - 1, -1))
        if then is None or now is None or not may_throw_in(now, seat):
            return False
        return all(state and has_nothing_new(then, state) for state in since)

    def _follow(self) -> None:
        log = self._log
        if self._heard == (log.length, len(log.notices)):
            return
        if self._heard[0] != log.length:
            self._hands = {}
        self._heard = (log.length, len(log.notices))
        self._done = {
            seat: (length, signed)
            for seat, (length, signed) in self._done.items()
            if signed.key == log.key_for(seat) and self.is_still_done(seat, length)
        }
