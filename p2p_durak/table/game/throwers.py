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
        self._length = log.length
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
        then, now = self._log.state_at(length), self._log.replica.state
        return bool(then and now and may_throw_in(now, seat) and has_nothing_new(then, now))

    def _follow(self) -> None:
        if self._length != self._log.length:
            self._length, self._hands = self._log.length, {}
            self._done = {
                seat: said for seat, said in self._done.items() if self.is_still_done(seat, said[0])
            }
