"""Append-only text, for screen readers and for where there is no console."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from pathlib import Path

from p2p_durak.app.client import Client
from p2p_durak.app.session import Session
from p2p_durak.store.games import load
from p2p_durak.store.settings import Settings
from p2p_durak.ui.input.lines import stdin_lines
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.plain.history import step_through
from p2p_durak.ui.plain.home import HomeMenu
from p2p_durak.ui.plain.player import Player
from p2p_durak.ui.plain.table import PlainTable
from p2p_durak.ui.text.i18n import set_card_style


async def run(
    client: Client,
    settings: Settings,
    opening: Callable[[], Awaitable[Session]] | None = None,
    console: Console | None = None,
) -> int:
    """The home menu, or with `opening`, that one table. Returns the exit code."""
    _choose_style(settings)
    client.habits = replace(client.habits, swap=settings.swap, ask=not client.auto)
    async with console or Console(stdin_lines()) as console:
        player = Player(client, settings, console)
        if opening is None:
            return await HomeMenu(player).run()
        return await PlainTable(player, await opening()).run()


def replay(path: Path, settings: Settings) -> int:
    async def watch() -> None:
        async with Console(stdin_lines()) as console:
            await step_through(load(path), console)

    _choose_style(settings)
    asyncio.run(watch())
    return 0


def _choose_style(settings: Settings) -> None:
    set_card_style("ascii" if settings.ascii else "spoken")
