"""The form in which the gatherer proposes other rules, or a clock, for the next game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from p2p_durak.table.api.commands import Propose
from p2p_durak.table.api.views import TableView, Terms
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.forms.rules import RulesForm, clock_row
from p2p_durak.ui.present.offers import Sheet, offer
from p2p_durak.ui.present.table.part import Send
from p2p_durak.ui.text import proposals
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class ChangeRules:
    def __init__(
        self, context: Context, send: Send, view: Callable[[], TableView | None], is_solo: bool
    ) -> None:
        self._context, self._send, self._view, self._is_solo = context, send, view, is_solo
        self._changes: dict[str, Any] = {}

    def sheet(self) -> Sheet | None:
        view = self._view()
        if view is None or view.lobby is None:
            return None
        draft = self._draft(view)
        rules = RulesForm(
            self._context,
            lambda: self._draft(view).options,
            lambda options: self._changes.update(options=options),
        )
        why = proposals.obstacle(view, draft.options)
        if draft == view.terms == view.next_terms:
            why = Text("Those are the rules already.")
        changes = proposals.changes(view.terms, draft)

        def propose() -> None:
            rules.remember()
            self._send(Propose(draft.options, draft.clock))

        rows = [
            *rules.rows(),
            clock_row(draft.clock, lambda clock: self._changes.update(clock=clock)),
            rules.reading_row(),
            offer(
                "go",
                Text("Deal with these rules") if self._is_solo else Text("Propose these rules"),
                propose,
                note=proposals.in_a_line(changes) if changes else "",
                why_not=tr(why) if why else "",
            ),
        ]
        if view.next_terms != view.terms:
            withdraw = partial(self._send, Propose(view.terms.options, view.terms.clock))
            rows.append(offer("withdraw", Text("Withdraw the proposal"), withdraw))
        return Sheet("propose", tr(Text("Change the rules")), rows=tuple(rows))

    def _draft(self, view: TableView) -> Terms:
        return replace(view.next_terms, **self._changes)
