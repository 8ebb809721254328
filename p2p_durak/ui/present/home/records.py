"""Sheets that take a while to fill: the statistics, the saved games and the doctor's findings."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_durak.store.home import Home
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Line, Plot, Sheet, offer, reading
from p2p_durak.ui.present.replay.replay import Replay
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.results.saved_games import Listed, latest
from p2p_durak.ui.text.results.stats import Statistics, statistics
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.net.doctor import Finding

_LISTED = 300
_PLOTTED, _RECENT = 100, 10  # games


def show_statistics(context: Context, home: Home) -> None:
    def show(found: Statistics) -> None:
        lines = [*map(Line, found.lines), *(Line(line, "bad") for line in found.skipped)]
        sheet = reading(
            "stats", Text("Statistics"), lines, grids=found.grids, plot=_plot(found.own_results)
        )
        context.stack.open(lambda: sheet)

    context.services.work(partial(statistics, home), show, context.stack.tell)


def _plot(lost: Sequence[bool]) -> Plot | None:
    if len(lost) < 2:
        return None
    ends = range(max(0, len(lost) - _PLOTTED) + 1, len(lost) + 1)
    recent = (lost[max(0, end - _RECENT) : end] for end in ends)
    return Plot(
        tr(Text("How often you escaped the cap, over ten games at a time")),
        tuple(round(100 * games.count(False) / len(games)) for games in recent),
        tuple(place for place, end in enumerate(ends) if lost[end - 1]),
        tr(Text("You were the durak")),
    )


def show_saved_games(context: Context, home: Home) -> None:
    def replay(games: list[Listed], path: Path) -> None:
        Replay(context, came_back=partial(show, games)).begin(path)

    def show(games: list[Listed]) -> None:
        rows = tuple(
            offer(
                f"game {n}", f"{g.when}  {g.result}", partial(replay, games, g.path), note=g.players
            )
            for n, g in enumerate(games, 1)
        )
        if rows:
            context.stack.open(lambda: Sheet("games", tr(Text("Replay a game")), rows=rows))
        else:
            context.stack.tell(Text("No saved games yet."))

    context.services.work(partial(latest, home, _LISTED), show, context.stack.tell)


def show_findings(context: Context) -> None:
    lines: list[Line] = []

    def found(finding: "Finding") -> None:
        what = finding.what if finding.fine else Text("PROBLEM: {what}", what=finding.what)
        lines.append(Line(tr(what), "" if finding.fine else "bad"))
        lines.extend(Line("    " + tr(advice), "faint") for advice in finding.advice)

    def done() -> None:
        context.stack.notice = None
        context.stack.open(lambda: reading("doctor", Text("Check the network"), lines))

    context.stack.notify(Text("Checking the network…"), "quiet")
    context.services.examine(found, done)
