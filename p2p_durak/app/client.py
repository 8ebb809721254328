"""One player's ways to get to a table.

The home page is drawn before any of them is taken, so each job is imported when it is first needed.
"""

from collections.abc import AsyncGenerator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from p2p_durak.app.player import Profile
from p2p_durak.table.api.views import Foreign, Listing, Terms
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.app.seating import Seating
    from p2p_durak.app.session import Session
    from p2p_durak.net.adapters import Adapters
    from p2p_durak.table.wire.signing import Identity


class Client(Profile):
    @cached_property
    def adapters(self) -> "Adapters":
        from p2p_durak.net.adapters import Adapters

        return Adapters(self.interface)

    @property
    def identity(self) -> "Identity":
        return self._seating.identity

    @property
    def key(self) -> bytes:
        return self.identity.key

    async def host(self, terms: Terms, bots: Sequence[str] = ()) -> "Session":
        """Opens a table, or goes back to one of that name at which the others are waiting."""
        return await self._seating.host(terms, bots)

    async def solo(self, terms: Terms, bots: Sequence[str]) -> "Session":
        return await self._seating.solo(terms, bots)

    async def join(
        self, target: Listing | str | None, *, sit: bool = True, queue: bool = False
    ) -> "Session":
        """With a journal for the table, this takes the seat back as `resume` does."""
        return await self._seating.join(target, sit=sit, queue=queue)

    async def resume(self, warnings: Sequence[Text] = ()) -> "Session":
        return await self._seating.resume(warnings)

    def unfinished(self) -> Listing | None:
        """The table that `resume` would go back to."""
        try:
            if not self.home.journal_files():
                return None
        except Problem:
            return None
        from p2p_durak.app.journals import unfinished

        return unfinished(self.home)

    def browse(self) -> AsyncGenerator[tuple[Listing | Foreign, ...], None]:
        """The tables nearby, whenever they change. Those that can't be joined come last."""
        from p2p_durak.net.browsing import browse

        return browse(self.adapters)

    @cached_property
    def _seating(self) -> "Seating":
        from p2p_durak.app.seating import Seating

        return Seating(self, self.adapters)
