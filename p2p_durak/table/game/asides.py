"""Messages about a game that are signed and passed on, but are not part of its log."""

from collections.abc import Iterator
from typing import assert_never

from p2p_durak.table.game.throwers import Throwers
from p2p_durak.table.log.chain import Holder, Log
from p2p_durak.table.log.replies import Replies
from p2p_durak.table.wire.continuation import Continuation
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.entries import Acceptance, Aside, Done, Handover, Raise, StopWaiting
from p2p_durak.table.wire.signing import Signed
from p2p_durak.table.wire.statements import GaveUp, Statement


def partners(log: Log, seat: int) -> list[bytes]:
    """Keys that could take `seat` over: partners who still sign for their own seats."""
    keys = log.roster.keys
    side = log.replica.options.side_of(seat, len(keys))
    playing = [keys[s] for s in side if (holder := log.holder(s)) and holder.key == keys[s]]
    return [key for key in playing if key != log.key_for(seat) and key in log.nonces]


class Asides:
    """Keeps one aside for each signer and subject, so that nobody can fill our memory."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._kept: dict[tuple[object, ...], Signed] = {}
        self._gave_up: dict[bytes, tuple[Statement, GaveUp]] = {}
        self.replies = Replies(log)
        self.throwers = Throwers(log)
        self._continuation: list[Continuation] = []

    def __iter__(self) -> Iterator[Signed | Statement | Continuation]:
        yield from (statement for statement, _ in self._gave_up.values())
        yield from self._kept.values()
        yield from self.throwers
        yield from self._continuation or self.replies

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def pass_on(self, continuation: Continuation) -> None:
        """For the continuation that this peer follows, which makes the replies needless."""
        self._continuation = [continuation]

    def hear(self, signed: Signed) -> Aside | None:
        """Keeps `signed` for passing on, if it is news and bears on the game as it stands."""
        aside: Aside = unpack_any(signed.payload, Aside)
        log = self._log
        if aside.game != log.id or signed.key not in (*log.nonces, *log.machines):
            return None
        if isinstance(aside, Raise | Done):
            return aside if self.throwers.hear(signed, aside) else None
        subject = self._subject(signed.key, aside)
        if subject is None or subject in self._kept:
            return None
        signed.check()
        self._kept[subject] = signed
        return aside

    def hear_gave_up(self, statement: Statement, said: GaveUp) -> bool:
        """Keeps a machine's first word that it has given up."""
        key = statement.key
        if said.game != self._log.id or key not in self._log.machines or key in self._gave_up:
            return False
        statement.check()
        self._gave_up[key] = (statement, said)
        return True

    def gave_up(self) -> list[tuple[Statement, GaveUp]]:
        """In the order heard."""
        return list(self._gave_up.values())

    def fatal(self) -> tuple[Statement, GaveUp] | None:
        """The first of those by a machine without which the game can't go on."""
        needed = self._log.needed_machines() if self._gave_up else ()
        return next((word for key, word in self._gave_up.items() if key in needed), None)

    def named(self) -> set[bytes]:
        """The keys that any of them says have walked out."""
        seats = {seat for _, said in self._gave_up.values() for seat in said.walked_out}
        return {key for seat, key in enumerate(self._log.roster.keys) if seat in seats}

    def has_voted(self, key: bytes) -> bool:
        return (StopWaiting, key) in self._kept

    def cancel_votes(self) -> None:
        for key in self._log.roster.keys:
            self._kept.pop((StopWaiting, key), None)

    def is_offered(self, seat: int, to: bytes) -> bool:
        return (Handover, seat, self._log.holder(seat), to) in self._kept

    def acceptance(self, seat: int, by: bytes) -> Signed | None:
        return self._kept.get((Acceptance, seat, self._log.holder(seat), by))

    def _subject(
        self, key: bytes, aside: Handover | Acceptance | StopWaiting
    ) -> tuple[object, ...] | None:
        match aside:
            case StopWaiting():
                return (StopWaiting, key) if aside.head == self._log.head else None
            case Acceptance():
                holder = self._holder(aside)
                return (Acceptance, aside.seat, holder, key) if holder else None
            case Handover():
                holder = self._holder(aside)
                if (
                    not holder
                    or key != holder.key
                    or aside.to not in partners(self._log, aside.seat)
                ):
                    return None
                return (Handover, aside.seat, holder, aside.to)
            case _:
                assert_never(aside)

    def _holder(self, aside: Handover | Acceptance) -> Holder | None:
        """The seat's holder, unless the seat has written something since `aside` was signed."""
        holder = self._log.holder(aside.seat) if aside.seat in self._log.seats else None
        return holder if holder and holder.after == aside.after else None
