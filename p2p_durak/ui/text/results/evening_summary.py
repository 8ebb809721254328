"""The evening at one table, summed up for a player who leaves it."""

from collections.abc import Callable

from p2p_durak.table.api.views import Person, TableView
from p2p_durak.ui.text import evening
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.results.columns import Grid, grid
from p2p_durak.words import Text

TITLE = Text("The evening")

_COUNTS: tuple[tuple[Text, Callable[[Person], int]], ...] = (
    (Text("Games"), lambda person: person.played),
    (Text("Caps"), lambda person: person.duraks),
    (Text("Caps in a row"), lambda person: person.streaks.most_caps),
    (Text("Escapes in a row"), lambda person: person.streaks.most_clear),
)


class EveningSummary:
    """Remembers everyone who has played, since a view has only those who are still there."""

    def __init__(self) -> None:
        self._people: dict[bytes, Person] = {}
        self._view: TableView | None = None

    def follow(self, view: TableView) -> None:
        self._view = view
        for person in view.game.players if view.game else ():
            if person.played:
                self._people[person.key] = person

    def grid(self) -> Grid | None:
        """None if no game has counted."""
        rows = [(p.name, [count(p) for _, count in _COUNTS]) for p in self._ranked()]
        return grid(Text("Player"), [head for head, _ in _COUNTS], rows) if rows else None

    def verdict(self) -> list[str]:
        people = self._ranked()
        if not people or self._view is None:
            return []
        most = max(person.duraks for person in people)
        worst = [person for person in people if person.duraks == most]
        if len(worst) == len(people):
            line = Text("Honours are even.")
        elif len(worst) == 1:
            line = Text("The durak of the evening: {name}!", name=evening.names(worst))
        else:
            line = Text("The duraks of the evening: {names}!", names=evening.names(worst))
        worn = ", ".join(f"{p.name} {p.epaulettes}" for p in people if p.epaulettes)
        lines = [line, Text("Epaulettes: {counts}.", counts=worn)] if worn else [line]
        return [*map(tr, lines), *evening.counted_from(self._view)]

    def _ranked(self) -> list[Person]:
        return sorted(self._people.values(), key=lambda p: (p.duraks, -p.played, p.name))
