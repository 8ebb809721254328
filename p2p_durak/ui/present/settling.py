"""Keeps a choice from being taken for one that the player has had no time to see.

A key can be on its way just as the table changes. So an offer may have a `meaning`, which is any
value that changes when choosing the offer would do something else. It is refused until it has had
the same meaning for its `settle` time. It is also refused if that meaning is newer than the scene
in which it was chosen: `moment` counts the changes of meaning, and each scene has the count.

For example, when another card is thrown in, "beat 7♠ with 9♠" means what it did, and goes through.
"Take" would now pick up one more card, and is refused for a moment.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from p2p_durak.ui.present.offers import Offer


class _Since(NamedTuple):
    meaning: Hashable
    settles_at: float
    moment: int


class Settling:
    def __init__(self) -> None:
        self.moment = 0
        self._since: dict[str, _Since] = {}

    def follow(self, offers: Iterable[Offer], now: float, is_uncovered: bool) -> None:
        """`is_uncovered` is for when a sheet has just closed, and a key may be on its way to it."""
        before, self._since = self._since, {}
        for offer in offers:
            if offer.meaning is None:
                continue
            since = before.get(offer.id)
            if since is None or since.meaning != offer.meaning:
                self.moment += 1
                since = _Since(offer.meaning, now + offer.settle, self.moment)
            elif is_uncovered:
                since = since._replace(settles_at=now + offer.settle)
            self._since[offer.id] = since

    def allows(self, offer: Offer, moment: int, now: float) -> bool:
        if offer.meaning is None:
            return True
        since = self._since.get(offer.id)
        is_same = since is not None and since.meaning == offer.meaning
        return bool(since and is_same and since.moment <= moment and now >= since.settles_at)

    def unsettled(self, offers: Iterable[Offer], now: float) -> frozenset[str]:
        """Those that would be refused just now. A card is one if all of its plays are."""
        ids = {id for id, since in self._since.items() if now < since.settles_at}
        cards = (o.id for o in offers if o.stands_for and ids.issuperset(o.stands_for))
        return frozenset(ids.union(cards))

    def wake_at(self, now: float) -> float | None:
        return min((s.settles_at for s in self._since.values() if now < s.settles_at), default=None)
