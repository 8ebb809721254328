"""Whom to dial and when. It has no socket and no clock, so the simulator follows it too."""

from collections.abc import Collection, Mapping, Sequence

from p2p_durak.table.api.views import TableView
from p2p_durak.table.wire.frames import Address

REDIAL = 0.5
_STRANGER_WAIT = 2.0  # before dialling someone unseated, who will usually dial us
_MOST_STRANGERS = 4  # dialled at a time
_SHARE = 8  # addresses


def is_seated(view: TableView | None, leaving: bool) -> bool:
    """Whether a peer advertises itself as one of the table's players."""
    return view is not None and not leaving and any(person.me for person in view.people)


def share_of(addresses: Sequence[Address], attempt: int) -> list[Address]:
    """Which of a peer's addresses, given likeliest first, to dial on this attempt.

    The first few are always dialled. The rest take turns, so that a long list is covered in time
    without opening a socket for every address at once.
    """
    rest = addresses[_SHARE:]
    turns = (rest[(attempt * _SHARE + n) % len(rest)] for n in range(min(_SHARE, len(rest))))
    return [*addresses[:_SHARE], *turns]


class DialPlan:
    def __init__(self, me: bytes) -> None:
        self._me = me
        self._next_try: dict[bytes, float] = {}
        self.attempts: dict[bytes, int] = {}  # since each key was last linked

    def due(
        self,
        now: float,
        *,
        wanted: Collection[bytes],
        linked: Collection[bytes],
        advertised: Mapping[bytes, bool],
        introducers: Collection[bytes],
        former: Collection[bytes],
        seated: bool,
        leaving: bool,
    ) -> list[bytes]:
        """The keys to dial now.

        `wanted` are the members that the peer lacks a link to. `advertised` are those who announce
        this table, each with whether it is seated there. `introducers` are those through whom the
        table was found, or has been reached since. `former` played in earlier games.
        """
        others = list(former)
        if seated:  # our firewall may keep a newcomer from dialling us
            others += advertised
        if not linked and not leaving:  # those that we knew may all have gone
            others += [*(key for key, sits in advertised.items() if sits), *introducers]
        skipped = {*linked, self._me}
        members = [key for key in wanted if key not in skipped]
        strangers = [key for key in dict.fromkeys(others) if key not in (*skipped, *members)]
        first_try = dict.fromkeys(members, now)
        first_try |= dict.fromkeys(strangers, now + _STRANGER_WAIT if seated else now)
        self._next_try = {key: self._next_try.get(key, when) for key, when in first_try.items()}
        strangers.sort(key=self._next_try.__getitem__)
        due = [
            key for key in (*members, *strangers[:_MOST_STRANGERS]) if self._next_try[key] <= now
        ]
        self.attempts = {key: self.attempts.get(key, 0) + (key in due) for key in self._next_try}
        for key in due:
            # A little under the caller's period, or every second round would be skipped.
            self._next_try[key] = now + (0.9 * REDIAL if key in members else _STRANGER_WAIT)
        return due
