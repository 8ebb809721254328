"""Chat, for as long as it stays beside the speaker's plate."""

from collections.abc import Iterable

from p2p_durak.table.api import events
from p2p_durak.ui.text.narrate import said

SECONDS = 6.0
_LETTERS_A_SECOND = 15  # a long line stays longer, up to twice as long


class Speech:
    def __init__(self) -> None:
        self._lines: dict[int, tuple[str, float]] = {}  # by seat: the text, and when it goes

    def hear(self, happened: Iterable[events.Event], now: float) -> None:
        for event in happened:
            if isinstance(event, events.Started):
                self._lines.clear()  # the seats may have changed hands
            elif isinstance(event, events.Said) and event.seat is not None:
                longer = min(SECONDS, len(event.text) / _LETTERS_A_SECOND)
                self._lines[event.seat] = said(event), now + SECONDS + longer

    def at(self, now: float) -> dict[int, str]:
        return {seat: text for seat, (text, ends) in self._lines.items() if now < ends}

    def ends_at(self, now: float) -> float | None:
        return min((ends for _, ends in self._lines.values() if now < ends), default=None)
