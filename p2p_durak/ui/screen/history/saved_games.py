"""The statistics, and the list of saved games."""

import asyncio
import time
from contextlib import suppress
from functools import partial

from p2p_durak.store.games import saved_games, summary
from p2p_durak.store.home import Home
from p2p_durak.ui.screen.history.replay import ReplayPage
from p2p_durak.ui.screen.kit.dialogs import Menu, Row, TextDialog, tell
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text import stats
from p2p_durak.words import Problem, Text

_LISTED = 100


async def show_stats(shell: Shell, home: Home) -> None:
    lines = ["…"]
    shell.push(TextDialog(shell, Text("Statistics"), lambda: [(line, "") for line in lines]))
    lines[:] = await asyncio.to_thread(stats.report, home)
    shell.refresh()


async def show_saved_games(shell: Shell, home: Home) -> None:
    def latest() -> list[Row]:
        rows = []
        for path in reversed(saved_games(home)[-_LISTED:]):
            with suppress(Problem):  # the statistics name the files that are damaged
                game = summary(path)
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when))
                names = ", ".join(person.name for person in game.players)
                rows.append(Row(f"{when}  {names}", partial(ReplayPage.open, shell, path)))
        return rows

    if rows := await asyncio.to_thread(latest):
        shell.push(Menu(shell, Text("Replay a game"), lambda: rows, stays=True))
    else:
        tell(shell, Text("No saved games yet."))
