"""The settings in force for this run. A change takes effect at once, and is saved."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Protocol

from p2p_durak.store import settings as stored
from p2p_durak.store.home import Home
from p2p_durak.store.settings import Changes, Settings
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Listing, Terms
from p2p_durak.ui.text import i18n
from p2p_durak.words import Problem, Text


class LocalPlayer(Protocol):
    """The part of `app.client.Client` that the presenter uses. Only the driver awaits anything."""

    home: Home
    name: str
    habits: Habits
    auto: str | None
    pace: float

    def unfinished(self) -> Listing | None: ...

    def host(self, terms: Terms, bots: Sequence[str]) -> Awaitable[object]: ...

    def solo(self, terms: Terms, bots: Sequence[str]) -> Awaitable[object]: ...

    def join(
        self, target: Listing | str | None, *, sit: bool = True, queue: bool = False
    ) -> Awaitable[object]: ...

    def resume(self) -> Awaitable[object]: ...


class Preferences:
    def __init__(
        self,
        settings: Settings,
        cards: i18n.CardStyle,
        warn: Callable[[Text], object],
        player: LocalPlayer | None = None,
        is_terminal: bool = True,
    ) -> None:
        """`cards` is how the interface names cards, unless the settings ask a terminal for ASCII.

        `warn` is told when a change could not be saved. A lesson or a replay that was started
        from the command line has no `player`, and saves nothing.
        """
        self._settings = settings
        self._cards = cards
        self._is_terminal = is_terminal
        self._warn = warn
        self.player = player
        self._apply()

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def habits(self) -> Habits:
        """What the peer may answer without asking the player."""
        return self.player.habits if self.player else self._as_set(Habits())

    @property
    def played_by_bot(self) -> bool:
        """Whether `--auto` has given the player's seat to a bot."""
        return self.player is not None and self.player.auto is not None

    def change(self, changes: Changes) -> None:
        self._settings = replace(self._settings, **changes)
        self._apply()
        # The rest only when it is changed: until then, the command line outranks the settings.
        if "lang" in changes:
            i18n.use(changes["lang"])
        if self.player is None:
            return
        if "name" in changes:
            self.player.name = changes["name"]
        if "pace" in changes:
            self.player.pace = changes["pace"]
        try:
            stored.change(self.player.home, **changes)
        except Problem as problem:
            self._warn(Text("This holds for now, but was not saved. {why}", why=problem.text))

    def _apply(self) -> None:
        settings, player = self._settings, self.player
        i18n.set_card_style("ascii" if settings.ascii and self._is_terminal else self._cards)
        if player:
            player.habits = replace(self._as_set(player.habits), ask=not self.played_by_bot)

    def _as_set(self, habits: Habits) -> Habits:
        return replace(habits, swap=self._settings.swap, redeal=self._settings.redeal)
