"""Where a run begins: the home page, or what its command names."""

from collections.abc import Callable, Sequence
from pathlib import Path

from p2p_durak.store.home import Home
from p2p_durak.ui.present.context import Context, Opening, Place
from p2p_durak.ui.present.forms.settings import ask_name
from p2p_durak.ui.present.home.home import HomePlace
from p2p_durak.ui.present.offers import Offer, nothing
from p2p_durak.ui.present.scenes import PlaceScene, WaitScene
from p2p_durak.words import Text

Start = Callable[[Context], None]


class _Blank(Place):
    """Lies under a sheet that the command asked for. The program ends when that is closed."""

    def __init__(self, context: Context) -> None:
        self._context, self._has_had_sheet = context, False
        context.stack.enter(self)

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        return PlaceScene("", WaitScene(""))

    def offers(self) -> list[Offer]:
        return []

    def advance(self) -> None:
        stack = self._context.stack
        if self._has_had_sheet and not stack.is_busy_over(self):
            stack.leave(self)
        self._has_had_sheet |= bool(stack.sheets)


def at_home(context: Context) -> None:
    if player := context.preferences.player:
        HomePlace(context, player).begin()


def at_table(opening: Opening) -> Start:
    def start(context: Context) -> None:
        from p2p_durak.ui.present.table.visit import Visit

        context.stack.places.clear()
        Visit(context).begin(opening)

    return start


def named_first(start: Start) -> Start:
    """`start`, but a player who has never given a name is asked for one."""

    def ask(context: Context) -> None:
        if context.preferences.settings.name:
            start(context)
        elif start is at_home:
            start(context)
            ask_name(context, nothing)
        else:
            _Blank(context)
            ask_name(context, lambda: start(context))

    return ask


def telling(warnings: Sequence[Text], start: Start) -> Start:
    """`start`, with each warning on a sheet over it."""

    def tell(context: Context) -> None:
        start(context)
        for warning in reversed(warnings):
            context.stack.tell(warning)

    return tell


def at_lessons(context: Context) -> None:
    from p2p_durak.ui.present.lessons import show_lessons

    show_lessons(context, instead_of=_Blank(context))


def at_replay(path: Path) -> Start:
    def start(context: Context) -> None:
        from p2p_durak.ui.present.replay.replay import Replay

        Replay(context).begin(path)

    return start


def at_statistics(home: Home) -> Start:
    def start(context: Context) -> None:
        from p2p_durak.ui.present.home.records import show_statistics

        _Blank(context)
        show_statistics(context, home)

    return start
