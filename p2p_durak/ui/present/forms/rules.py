"""The rows that choose a table's rules, and the sheet of house rules that one of them opens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_durak.rules import PRESETS, Options, nearest_preset
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Line, Offer, Sheet, choice, closing, offer, reading, spaced
from p2p_durak.ui.text import house_rules, proposals
from p2p_durak.ui.text.explain import PRESET_LABELS, PRESET_NOTES, brief, explain
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.words import Text

_CLOCKS = (0, 15, 30, 60, 120)


def clock_row(clock: int, change: Callable[[int], object]) -> Offer:
    return choice("clock", proposals.CLOCK, _CLOCKS, clock, change, proposals.clock_label)


class RulesForm:
    def __init__(
        self, context: Context, options: Callable[[], Options], change: Callable[[Options], object]
    ) -> None:
        self._context, self._options, self._change = context, options, change

    @property
    def summary(self) -> str:
        """A preset's own note may be untrue once a house rule is changed."""
        preset, changes = nearest_preset(self._options())
        return brief(self._options()) if changes else tr(PRESET_NOTES[preset])

    def rows(self) -> list[Offer]:
        preset, changes = nearest_preset(self._options())
        presets = choice(
            "preset",
            Text("Rules"),
            tuple(PRESETS),
            preset,
            lambda name: self._change(PRESETS[name]),
            PRESET_LABELS.__getitem__,
            self.summary,
        )
        count = plural("{n} change", "{n} changes", len(changes))
        value = count if changes else tr(Text("no changes"))
        open = partial(self._context.stack.open, self._house_rules)
        return [presets, offer("house-rules", Text("House rules"), open, value=value, stays=True)]

    def reading_row(self) -> Offer:
        def sheet() -> Sheet:
            options = self._options()
            lines = [Line(brief(options), "accent"), *spaced(explain(options))]
            return reading("rules", Text("Rules"), lines)

        open = partial(self._context.stack.open, sheet)
        return offer("rules", Text("Read these rules"), open, stays=True)

    def remember(self) -> None:
        preferences = self._context.preferences
        if self._options() != preferences.settings.options:
            preset, changes = nearest_preset(self._options())
            preferences.change({"rules": preset, "set": tuple(changes)})

    def _house_rules(self) -> Sheet:
        options = self._options()

        def change(name: str, value: int | str) -> None:
            self._change(options.changed([f"{name}={value}"]))

        rows = [
            replace(
                choice(
                    name,
                    rule.label,
                    tuple(rule.values),
                    getattr(options, name),
                    partial(change, name),
                    partial(house_rules.value_label, name),
                    house_rules.note(name, options),
                ),
                group=tr(heading),
                is_idle=rule.why_idle(options) is not None,
            )
            for heading, rules in house_rules.GROUPS
            for name, rule in rules.items()
        ]
        return Sheet("house-rules", tr(Text("House rules")), rows=(*rows, closing(Text("Done"))))
