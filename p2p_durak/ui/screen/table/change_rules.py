"""The form in which the gatherer proposes other rules, or a clock, for the next game."""

from dataclasses import replace
from typing import Any

from p2p_durak.table.api.commands import Propose
from p2p_durak.ui.control.controller import Controller
from p2p_durak.ui.screen.common.rules_form import RulesForm, clock_row
from p2p_durak.ui.screen.kit.dialogs import Menu, Row, tell
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text import proposals
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class ChangeRules(Menu):
    def __init__(self, shell: Shell, control: Controller) -> None:
        super().__init__(shell, Text("Change the rules"), self._form, stays=True)
        self._control = control
        self._draft = control.view.next_terms
        self._rules = RulesForm(
            shell, lambda: self._draft.options, lambda options: self._change(options=options)
        )

    def _form(self) -> list[Row]:
        view = self._control.view
        changes, why = proposals.changes(view.terms, self._draft), self._obstacle()
        go = Text("Deal with these rules") if self._control.solo else Text("Propose these rules")
        note = tr(why) if why else proposals.in_a_line(changes) if changes else ""
        rows = [
            *self._rules.rows(),
            clock_row(self._draft.clock, lambda clock: self._change(clock=clock)),
            self._rules.reading_row(),
            Row(tr(go), self._propose, note=note, is_idle=why is not None),
        ]
        if view.next_terms != view.terms:
            rows.append(Row(tr(Text("Withdraw the proposal")), self._withdraw))
        return rows

    def _obstacle(self) -> Text | None:
        view = self._control.view
        if self._draft == view.terms == view.next_terms:
            return Text("Those are the rules already.")
        return proposals.obstacle(view, self._draft.options)

    def _change(self, **changes: Any) -> None:
        self._draft = replace(self._draft, **changes)

    def _propose(self) -> None:
        if why := self._obstacle():
            tell(self.shell, why)
            return
        self.close()
        self._rules.remember()
        self._control.submit(Propose(self._draft.options, self._draft.clock))

    def _withdraw(self) -> None:
        self.close()
        terms = self._control.view.terms
        self._control.submit(Propose(terms.options, terms.clock))
