"""The form that opens a table, for the network or for playing alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from p2p_durak.levels import LEVELS
from p2p_durak.table.api.views import Terms
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.forms.rules import RulesForm, clock_row
from p2p_durak.ui.present.offers import Field, Offer, Sheet, choice, offer
from p2p_durak.ui.text.bot_names import BOTS
from p2p_durak.ui.text.i18n import plural, tr
from p2p_durak.ui.text.labels import seconds
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.ui.text.teams import line_up
from p2p_durak.words import MAX_NAME, Text

_CAPS = (0, 2, 3, 5, 7, 10)
_GRACES = (30, 60, 90, 180, 300, 600)


class NewTable:
    def __init__(
        self,
        context: Context,
        name: str,
        done: Callable[[Terms, Sequence[str]], object],
        *,
        alone: bool,
    ) -> None:
        settings = context.preferences.settings
        self._context, self._done, self._alone = context, done, alone
        self._terms = Terms(name, settings.options)
        self._fewest_bots = self._bots = 1 if alone else 0
        self._level = settings.level
        self._rules = RulesForm(
            context, lambda: self._terms.options, lambda options: self._change(options=options)
        )

    def sheet(self) -> Sheet:
        terms, teams = self._terms, self._teams()
        go = Text("Deal the cards") if self._alone else Text("Open the table")
        bots = range(self._fewest_bots, terms.capacity)
        rows = (
            offer("go", go, self._open, note=teams or self._rules.summary),
            *self._rules.rows(),
            choice(
                "bots", Text("Bots"), bots, self._bots, partial(setattr, self, "_bots"), note=teams
            ),
            choice(
                "level",
                Text("Bots' level"),
                LEVELS,
                self._level,
                partial(setattr, self, "_level"),
                level_name,
            ),
            choice(
                "caps",
                Text("Match"),
                _CAPS,
                terms.caps,
                lambda caps: self._change(caps=caps),
                lambda caps: plural("to {n} cap", "to {n} caps", caps) if caps else Text("no"),
                Text("A match ends when someone has been the durak that many times."),
            ),
            *([] if self._alone else self._network_rows()),
            self._rules.reading_row(),
        )
        title = Text("Play against bots") if self._alone else Text("Open a table")
        return Sheet("new-table", tr(title), rows=rows)

    def _network_rows(self) -> list[Offer]:
        terms = self._terms
        return [
            choice(
                "players",
                Text("Players"),
                (0, *range(2, terms.options.most_seats + 1)),
                terms.players,
                lambda players: self._change(players=players),
                lambda players: str(players) if players else Text("any number"),
                Text("With a number, bots included, the game starts once the table is full."),
            ),
            clock_row(terms.clock, lambda clock: self._change(clock=clock)),
            choice(
                "grace",
                Text("Grace time"),
                _GRACES,
                terms.grace,
                lambda grace: self._change(grace=grace),
                seconds,
                Text("How long a player who is away, or does not move, is awaited."),
            ),
            choice(
                "private",
                Text("Who may come"),
                (False, True),
                terms.private,
                lambda private: self._change(private=private),
                lambda private: Text("private") if private else Text("anyone"),
                Text("At a private table, someone seated lets each newcomer in."),
            ),
            offer(
                "name",
                Text("Table's name"),
                lambda name: self._change(name=name or terms.name),
                value=terms.name,
                field=Field(terms.name, MAX_NAME),
                stays=True,
            ),
        ]

    def _teams(self) -> str:
        """A game against bots is dealt at once, so there is no lobby to say this."""
        names = [tr(name) for name in (Text("you"), *BOTS[: self._bots])]
        return line_up(self._terms.options, names) if self._alone else ""

    def _change(self, **changes: Any) -> None:
        """A smaller deck seats fewer, so the form never holds an impossible table."""
        terms = replace(self._terms, **changes)
        self._terms = replace(terms, players=min(terms.players, terms.options.most_seats))
        self._bots = min(self._bots, self._terms.capacity - 1)

    def _open(self) -> None:
        preferences = self._context.preferences
        terms = replace(self._terms, players=self._bots + 1) if self._alone else self._terms
        self._done(terms, [self._level] * self._bots)
        self._rules.remember()
        if self._level != preferences.settings.level:
            preferences.change({"level": self._level})
