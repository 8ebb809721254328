"""A table's rules, to be read before sitting down."""

from functools import partial

from p2p_durak.table.api.views import Listing
from p2p_durak.ui.screen.common.labels import table_state, terms_line
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.screen.kit.dialogs import TextDialog, spaced
from p2p_durak.ui.screen.kit.keys import Action, Callback
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text.explain import explain
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Preview(TextDialog):
    def __init__(
        self, shell: Shell, table: Listing, sit: Callback, watch: Callback, back: Callback
    ) -> None:
        self._back = back
        seat = Text("Sit down") if table.has_room else Text("Wait for a seat")
        choices = ((seat, sit), (Text("Watch"), watch), (Text("Back"), back))
        text: list[Span] = [
            (terms_line(table.terms), "accent"),
            ("", ""),
            *spaced(explain(table.terms.options)),
        ]
        if table.players:  # not known for a table found by its address
            text.insert(0, (f"{table_state(table)[0]}: {', '.join(table.players)}", "strong"))
        buttons = [Action(None, tr(label), choice) for label, choice in choices]
        super().__init__(shell, table.terms.name, lambda: text, buttons, interrupt=back)

    def closing_actions(self) -> list[Action]:
        back = partial(self.after_closing, self._back)
        return [Action(keys.BACK, tr(Text("back")), back), Action(keys.QUIT, "", back)]
