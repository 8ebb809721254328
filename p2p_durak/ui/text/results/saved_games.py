"""The list of saved games."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from p2p_durak.store.games import Summary, practice_games, saved_games, summary
from p2p_durak.store.home import Home
from p2p_durak.table.api.views import Reason
from p2p_durak.ui.text import evening
from p2p_durak.ui.text.bot_names import as_read
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text


class Listed(NamedTuple):
    path: Path
    when: str
    players: str
    result: str


def latest(home: Home, most: int) -> list[Listed]:
    """Newest first. Only the covers are read, and no more of them than are listed."""
    games: list[Listed] = []
    for path in sorted(
        [*saved_games(home), *practice_games(home)], key=lambda p: p.name, reverse=True
    ):
        if len(games) == most:
            break
        with suppress(Problem):  # the statistics name the files that are damaged
            game = summary(path)
            game = replace(game, players=as_read(game.players))
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when))
            games.append(Listed(path, when, evening.names(game.players), _result(game)))
    return games


def _result(game: Summary) -> str:
    """The player's own first, where a narrow list will not cut it off."""

    def names(seats: Iterable[int]) -> str:
        return evening.names(game.players[seat] for seat in seats)

    outcome = game.outcome
    me = next((seat for seat, person in enumerate(game.players) if person.me), None)
    lines = [Text("Practice.")] if game.practice else []
    if me in outcome.lost:
        lines.append(Text("You lose."))
    elif me in game.winners:
        lines.append(Text("You win."))
    if outcome.reason is Reason.ABANDONED:
        lines.append(Text("Abandoned."))
    elif len(outcome.durak) == 1:
        lines.append(Text("Durak: {name}.", name=names(outcome.durak)))
    elif outcome.durak:
        lines.append(Text("Duraks: {names}.", names=names(outcome.durak)))
    else:
        lines.append(Text("A draw."))
    if outcome.walked_out:
        lines.append(Text("Walked out: {names}.", names=names(outcome.walked_out)))
    return " ".join(map(tr, lines))


def no_hand(why: Text) -> str:
    return tr(Text("No hand is shown. {why}", why=why))
