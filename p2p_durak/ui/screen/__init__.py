"""The full-screen interface. It lays out the presenter's scenes, and turns keys into its offers.

`shell.py` runs prompt_toolkit. For each kind of scene there is a page, which draws it and holds
the cursor: `home.py`, `lobby.py`, `game/page.py`, and `sheets.py` for whatever lies over them.
`kit/` has the canvas, the colours and the one table of keys.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from p2p_durak.store.settings import Settings
from p2p_durak.ui.driver import Driver
from p2p_durak.ui.present.context import Manner
from p2p_durak.ui.present.start import Start, at_home
from p2p_durak.ui.screen.help import help_lines
from p2p_durak.ui.screen.shell import Shell

if TYPE_CHECKING:
    from p2p_durak.app.client import Client


async def run(
    client: "Client | None",
    settings: Settings,
    start: Start = at_home,
    *,
    input: Input | None = None,
    output: Output | None = None,
    in_browser: Callable[[Settings], Awaitable[int]] | None = None,
) -> int:
    """Returns the exit code. Raises Problem if what the command named has failed.

    `in_browser` takes over if the player asks to go on there.
    """
    async with Driver(client, settings, Manner(help=help_lines)) as driver:
        shell = Shell(driver, input, output)
        if code := await shell.run(start):
            return code
        code = driver.exit_code() if driver.ended.done() else 0
        shell.say_after(driver.context.last_words)
    if in_browser and driver.context.goes_to_browser:
        return await in_browser(driver.context.preferences.settings)
    return code
