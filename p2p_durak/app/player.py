"""Who is playing, and what they have chosen for every table that they go to."""

from collections.abc import Awaitable, Callable

from p2p_durak.net.interfaces import named
from p2p_durak.store.home import Home
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.views import Listing


class Profile:
    """An interface may change any of these while the program runs."""

    def __init__(
        self,
        home: Home,
        name: str,
        *,
        interface: str | None = None,
        port: int | None = None,
        habits: Habits = Habits(),  # noqa: B008 (it is frozen)
        auto: str | None = None,
        pace: float = 0.0,
    ) -> None:
        self.home = home
        self.name = name
        self.interface = named(interface) if interface else None
        self.port = port
        self.habits = habits
        self.auto = auto  # a bot of this level plays the player's seat
        self.pace = pace  # the least time that a bot takes over a move
        self.games = 0  # leave after this many; 0: stay
        # Shows the rules of a table found by name or address, and says whether to sit or watch.
        self.preview: Callable[[Listing], Awaitable[bool]] | None = None
