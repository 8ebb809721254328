"""What every place is given: the interface's manner, the driver's services, and the stack."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from p2p_durak.ui.present.offers import Line, Offer, Sheet, Tone, reading, worded
from p2p_durak.ui.present.preferences import Preferences
from p2p_durak.ui.present.scenes import Cue, PlaceScene
from p2p_durak.ui.present.settling import Settling
from p2p_durak.ui.text.i18n import CardStyle
from p2p_durak.words import Problem, Text

T = TypeVar("T")

Opening = Callable[[], Awaitable[Any]]  # gets to a table; only the driver awaits it
SheetMaker = Callable[[], Sheet | None]  # is asked for each scene; with None, the sheet closes

TOO_SOON = Text("The table changed just then, so that did nothing.")


@dataclass(frozen=True, slots=True)
class Manner:
    """How an interface differs from the others."""

    cards: CardStyle = "symbols"
    # True for the full screen and the browser, where moves are shown with pauses, the time to throw
    # in counts down, and the last game stays in sight for a while after the table has closed.
    is_drawn: bool = True
    is_terminal: bool = True
    # Gives the help on this interface's keys or words, for the home page (True) or elsewhere.
    help: Callable[[bool], Sequence[Line]] = lambda is_home: ()


class Services(Protocol):
    """The work that takes time. Each call returns at once, and its callbacks come later."""

    def work(
        self, job: Callable[[], T], then: Callable[[T], object], failed: Callable[[Text], object]
    ) -> None:
        """Runs `job` on another thread. `failed` is given the text of a Problem."""

    def browse(self, found: Callable[[Any], object], failed: Callable[[Text], object]) -> None:
        """Gives `found` the tables nearby whenever they change, until `stop_browsing`."""

    def stop_browsing(self) -> None: ...

    def examine(self, found: Callable[[Any], object], done: Callable[[], object]) -> None:
        """Gives `found` each of the doctor's findings."""

    def go_to_table(self, opening: Opening, visit: Any) -> None:
        """Tells `visit`, a `table.visit.Visit`, how that goes."""

    def leave_table(self) -> None:
        """Stops, and keeps a seat in play for `resume`."""

    def exit(self) -> None: ...


class Place:
    """Where the player is. Its offers' callbacks may raise Problem, which is shown as a notice."""

    is_home = False

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        raise NotImplementedError

    def advance(self) -> None:
        """Does what the time calls for. It is called even under another place."""

    def wake_at(self) -> float | None:
        """When the scene next changes by itself."""
        return None

    def read(self, line: str) -> None:
        """Obeys a typed command."""
        raise Problem(Text("That can't be done here."))

    def touch(self) -> None:
        """The player is choosing among their cards."""

    def dismiss(self) -> None:
        """The player has pressed something, and so has seen any notice."""


class Stack:
    """The places and sheets that are open, and what is yet to be told."""

    def __init__(self, exit: Callable[[], None]) -> None:
        self.places: list[Place] = []
        self.sheets: list[SheetMaker] = []
        self.notice: Line | None = None
        self.cues: list[Cue] = []
        self.is_typing = False  # in a field of the interface's own
        self._exit = exit

    def enter(self, place: Place, instead_of: Place | None = None) -> None:
        kept = self.places[: self.places.index(instead_of)] if instead_of else self.places
        self.places, self.sheets, self.notice = [*kept, place], [], None

    def leave(self, place: Place) -> None:
        """Closes `place` and all that lies over it. To leave the first place ends the program."""
        if place is self.places[0]:
            self._exit()
        elif place in self.places:
            del self.places[self.places.index(place) :]
            self.sheets, self.notice = [], None

    def is_busy_over(self, place: Place) -> bool:
        """Whether the player is typing, or has a sheet or another place open over `place`."""
        return self.is_typing or bool(self.sheets) or self.places[-1] is not place

    def open(self, sheet: SheetMaker) -> None:
        self.sheets.append(sheet)

    def close(self, sheet: SheetMaker) -> None:
        """Closes `sheet` and any that lie over it."""
        if sheet in self.sheets:
            del self.sheets[self.sheets.index(sheet) :]

    def tell(self, what: Text) -> None:
        """Shows `what` on a sheet of its own, so that it can't be missed."""
        self.open(lambda: reading("told", "", [Line(worded(what))]))

    def notify(self, what: Text | str, tone: Tone = "alarm") -> None:
        """Shows a line as the notice, and has it read out. The next key or click clears it."""
        self.notice = Line(worded(what), tone)
        self.say(self.notice)

    def say(self, *lines: Line | Text | str) -> None:
        """Queues lines for plain text to print, and the browser to announce."""
        self.cues += (Cue(line if isinstance(line, Line) else Line(worded(line))) for line in lines)


@dataclass(slots=True)
class Context:
    manner: Manner
    preferences: Preferences
    services: Services
    stack: Stack
    settling: Settling = field(default_factory=Settling)
    now: float = 0.0  # on a steady clock, as the presenter was last told
    last_words: list[str] = field(default_factory=list)  # printed once the full screen has closed
    is_attended: bool = True  # false while the browser has no tab open
    goes_to_browser: bool = False  # the run is to go on there, once this interface has gone
    has_failed: bool = False
    failure: Text | None = None  # why, if the player has yet to be told

    def ring(self) -> None:
        if self.preferences.settings.bell:
            self.stack.cues.append(Cue())

    def fail(self, why: Text, place: Place) -> None:
        """Leaves `place`, and says why."""
        if place is self.stack.places[0]:
            self.has_failed, self.failure = True, why
        self.stack.leave(place)
        if self.failure is None:
            self.stack.tell(why)
