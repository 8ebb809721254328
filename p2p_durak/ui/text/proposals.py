"""What a proposal would change, and what stands in its way."""

from p2p_durak.rules import PRESETS, Options
from p2p_durak.table.api.views import TableView, Terms
from p2p_durak.ui.text.explain import PRESET_LABELS
from p2p_durak.ui.text.house_rules import RULES, value_label
from p2p_durak.ui.text.i18n import labelled, tr
from p2p_durak.words import Problem, Text

CLOCK = Text("Time for a move")


def clock_label(seconds: int) -> str:
    return tr(Text("{seconds} s", seconds=seconds) if seconds else Text("no limit"))


def changes(before: Terms, after: Terms) -> list[str]:
    """`Transfer: no → yes`, in the order of the page of house rules."""
    was, now = before.options.by_name(), after.options.by_name()
    rows = [
        (rule.label, value_label(name, was[name]), value_label(name, now[name]))
        for name, rule in RULES.items()
    ]
    rows.append((CLOCK, clock_label(before.clock), clock_label(after.clock)))
    return [labelled(tr(label), f"{old} → {new}") for label, old, new in rows if old != new]


def in_a_line(changed: list[str]) -> str:
    return tr(Text("; ")).join(changed) + "."


def heading(view: TableView, proposal: Terms) -> str:
    lobby = view.lobby
    if lobby is None or lobby.gatherer is None:
        return tr(Text("Other rules are proposed."))
    name = lobby.seats[lobby.gatherer].name
    for preset, options in PRESETS.items():
        if options == proposal.options != view.terms.options:
            return tr(Text("{name} proposes: {rules}.", name=name, rules=PRESET_LABELS[preset]))
    return tr(Text("{name} proposes other rules.", name=name))


def proposed(view: TableView, proposal: Terms | None) -> str:
    if proposal is None:
        return tr(Text("The proposal is off: the rules stay as they are."))
    return f"{heading(view, proposal)} {in_a_line(changes(view.terms, proposal))}"


def amended(before: Terms, after: Terms) -> str:
    return f"{tr(Text('The rules have changed.'))} {in_a_line(changes(before, after))}"


def obstacle(view: TableView, options: Options) -> Text | None:
    """Why the table would refuse `options`."""
    try:
        options.check_seats(max(2, len(view.people), view.terms.players))
    except Problem as problem:
        return problem.text
    return None
