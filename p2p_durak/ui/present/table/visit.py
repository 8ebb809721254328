"""Going to a table, and coming back from it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from p2p_durak.rules import nearest_preset
from p2p_durak.table.api.events import Closed
from p2p_durak.table.api.views import Listing
from p2p_durak.ui.present.context import Context, Opening, Place
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet, nothing, offer, reading, spaced
from p2p_durak.ui.present.scenes import PlaceScene, WaitScene
from p2p_durak.ui.text import house_rules
from p2p_durak.ui.text.explain import PRESET_NOTES, brief, explain
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.labels import table_players, table_state, terms_line
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.ui.present.table.table import Connection, Table


class Visit(Place):
    """Is shown while the table is being reached, and then lies under the table's own place."""

    def __init__(self, context: Context, came_back: Callable[[], object] = nothing) -> None:
        self._context, self._came_back = context, came_back
        self._table: Table | None = None

    def begin(self, opening: Opening) -> None:
        self._context.stack.enter(self)
        self._context.services.go_to_table(opening, self)

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        return PlaceScene("", WaitScene(tr(Text("Going to the table…"))), runs_unattended=True)

    def offers(self) -> list[Offer]:
        return [offer("leave", Text("cancel"), self._context.services.leave_table, Kind.BUTTON)]

    def preview(self, table: Listing, answer: Callable[[bool], object]) -> None:
        """For a table that was found by name or address. `answer` is told whether to sit."""
        context = self._context
        context.stack.open(lambda: preview(context, table, answer, context.services.leave_table))

    def arrive(self, connection: "Connection") -> "Table":
        from p2p_durak.ui.present.table.table import Table  # the home page can do without it

        self._table = Table(self._context, connection)
        self._context.stack.enter(self._table)
        return self._table

    def end(self, problem: Text | None) -> None:
        """The table has closed, or for this reason it was never reached."""
        context, table = self._context, self._table
        closed = table.closed if table and table.closed else Closed(problem, problem is not None)
        is_last, is_drawn = context.stack.places[0] is self, context.manner.is_drawn
        context.stack.leave(self)
        # An interface that reads everything out has said why the table closed.
        why = closed.why if is_drawn or table is None else None
        evening = table.evening() if table and not (is_drawn and table.has_shown_match) else None
        if is_last and is_drawn:
            context.last_words += table.last_words() if table else []
            context.last_words += [tr(why)] if why and not closed.failed else []
        elif evening:
            context.stack.open(lambda: evening)
        if is_last:
            context.has_failed, context.failure = closed.failed, why if closed.failed else None
            return
        self._came_back()
        if why:
            context.stack.tell(why)


def preview(
    context: Context,
    table: Listing,
    answer: Callable[[bool], object],
    back: Callable[[], object] = nothing,
) -> Sheet:
    """Who is there, and what is unusual about the rules. The rest of them are a button away."""
    options = table.terms.options
    preset, changes = nearest_preset(options)
    changed = (change.partition("=")[0] for change in changes)
    notes = [house_rules.note(name, options) for name in changed] or [tr(PRESET_NOTES[preset])]
    lines = [Line(terms_line(table.terms), "accent"), *map(Line, notes)]
    if table.players:
        lines[:0] = [Line(f"{table_state(table)}: {table_players(table)}", "strong"), Line("")]
    rules = reading(
        "rules", Text("Rules"), [Line(brief(options), "accent"), *spaced(explain(options))]
    )
    buttons = (
        offer(
            "sit",
            Text("Sit down") if table.has_room else Text("Wait for a seat"),
            partial(answer, True),
        ),
        offer("watch", Text("Watch"), partial(answer, False)),
        offer("rules", Text("Rules"), partial(context.stack.open, lambda: rules), stays=True),
        offer("back", Text("Back"), back),
    )
    return Sheet("preview", table.terms.name, tuple(lines), buttons=buttons, on_back=back)
