"""The adverts that have been heard, and when to ask again. It has no socket and no clock.

A killed peer says no goodbye, so an advert is believed only while it keeps being answered.
"""

from p2p_durak.net.txt_record import Advert
from p2p_durak.table.api.views import Foreign

FORGET_AFTER = 7.0
MAX_ADVERTS = 512
_DOUBT_AFTER = 4.0  # leaves time to ask three times
_SHORTEST, _LONGEST = 1.0, 8.0  # between questions


class Sightings:
    def __init__(self) -> None:
        self._heard: dict[str, tuple[Advert | Foreign | None, float]] = {}  # None said goodbye
        self.start_asking(0.0)

    @property
    def adverts(self) -> list[Advert | Foreign]:
        """The last heard comes last."""
        return [advert for advert, _ in self._heard.values() if advert]

    def note(self, name: str, advert: Advert | Foreign | None, now: float) -> bool:
        """Records an advert, or with None a goodbye. Returns whether the list has changed."""
        before = self._heard.get(name)
        if before and before[0] is None:
            return False  # an answer that was queued before a goodbye can come after it
        self._heard.pop(name, None)
        self._heard[name] = (advert, now)
        if len(self._heard) > MAX_ADVERTS:
            del self._heard[next(iter(self._heard))]
        return before is None or before[0] != advert

    def forget_silent(self, now: float) -> bool:
        """Returns whether any was forgotten."""
        before = self._heard
        self._heard = {name: at for name, at in before.items() if now - at[1] <= FORGET_AFTER}
        return len(self._heard) < len(before)

    def start_asking(self, now: float) -> None:
        """Starts the pauses between questions again from the shortest, as on a new network."""
        self._asked_at, self._pause = now, _SHORTEST

    def question(self, now: float) -> list[str] | None:
        """None if it is too soon to ask again; otherwise the names that need not answer."""
        ages = {name: now - at for name, (advert, at) in self._heard.items() if advert}
        in_doubt = any(age >= _DOUBT_AFTER for age in ages.values())
        if now < self._asked_at + (_SHORTEST if in_doubt else self._pause):
            return None
        self._asked_at, self._pause = now, min(2 * self._pause, _LONGEST)
        # Those that would soon be in doubt answer too, so that one question serves for all.
        return [name for name, age in ages.items() if age < _DOUBT_AFTER / 2]
