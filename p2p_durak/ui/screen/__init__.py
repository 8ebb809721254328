"""The full-screen interface.

`draw` paints views onto a `canvas`, `pages` hold what the player is doing and offer `keys`,
`style` has the colours, and `shell` is the only part that knows the terminal.
"""

from pathlib import Path

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from p2p_durak.app.client import Client
from p2p_durak.store.settings import Settings
from p2p_durak.table.api.events import Closed
from p2p_durak.ui.screen.history.replay import ReplayPage
from p2p_durak.ui.screen.home.page import HomePage
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.screen.table.joining import JoiningPage, Opening
from p2p_durak.ui.screen.tutorial.page import LessonPage
from p2p_durak.ui.text.i18n import set_card_style, tr
from p2p_durak.ui.text.narrate import result
from p2p_durak.words import Problem


async def run(
    client: Client,
    settings: Settings,
    opening: Opening | None = None,
    *,
    input: Input | None = None,
    output: Output | None = None,
) -> int:
    """The lobby, or with `opening` that one table. Raises Problem if the table fails."""
    shell = _shell(settings, input, output)
    if opening is None:
        lobby = HomePage(shell, client)
        return await shell.run(lobby, lobby.begin)
    joining = JoiningPage(shell, client, opening)
    closed = Closed()

    async def play() -> None:
        nonlocal closed
        closed = await joining.run()
        shell.exit()

    code = await shell.run(joining, lambda: shell.spawn(play()))
    if closed.why and closed.failed:
        raise Problem(closed.why)
    if (game := joining.last_game) and game.outcome:
        shell.say_after(result(game.outcome, game))
    if closed.why:
        shell.say_after(tr(closed.why))
    return code


async def run_replay(
    path: Path, settings: Settings, *, input: Input | None = None, output: Output | None = None
) -> int:
    """Raises Problem if the file is not a sound game."""
    shell = _shell(settings, input, output)
    page = ReplayPage(shell)
    return await shell.run(page, lambda: shell.spawn(page.read(path)))


async def run_tutorial(
    settings: Settings, *, input: Input | None = None, output: Output | None = None
) -> int:
    shell = _shell(settings, input, output)
    page = LessonPage(shell)
    return await shell.run(page, page.start)


def _shell(settings: Settings, input: Input | None, output: Output | None) -> Shell:
    set_card_style("ascii" if settings.ascii else "symbols")
    return Shell(settings, input, output)
