"""The table in the player's own browser. It is no server for the game, which is played as ever.

`server.py` listens on loopback, serves the files in `page/`, and takes one socket from each tab.
`gate.py` decides who may have one. `tabs.py` then sends each of the presenter's scenes, as
`scene_data.py` spells it, and passes back the offers that are chosen.

The page only draws. Python keeps the rules, the timers and the words, so a tab can be reloaded,
closed or left in the background without the table noticing.
"""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from p2p_durak.store.settings import Settings
from p2p_durak.ui.driver import Driver
from p2p_durak.ui.present.context import Manner
from p2p_durak.ui.present.start import Start, at_home
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.web.gate import Gate
from p2p_durak.ui.web.server import serving
from p2p_durak.ui.web.tabs import Tabs
from p2p_durak.ui.web.words import help_lines
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.app.client import Client


async def run(
    client: "Client | None",
    settings: Settings,
    start: Start = at_home,
    *,
    invite: Callable[[str, str], object],
    resume: str = "p2p-durak resume --web",
) -> int:
    """Returns the exit code. Raises Problem if what the command named has failed.

    `invite` is given the address to show the player, and one that works once, for a browser.
    `resume` is the command that the page shows if the program dies.
    """
    async with Driver(client, settings, Manner(is_terminal=False, help=help_lines)) as driver:
        gate, tabs = Gate(), Tabs(driver, resume)
        async with serving(gate, tabs):
            driver.on_change = tabs.refresh
            driver.begin(start)
            driver.has_drawn.set()
            invite(gate.address(gate.key), gate.address(gate.ticket))
            await asyncio.wait([driver.ended])
            last_words = driver.context.last_words
            try:
                code = driver.exit_code()
            except Problem as problem:
                await tabs.part([*last_words, tr(problem.text)])
                raise
            await tabs.part([*last_words, tr(Text("Goodbye. You can close this tab."))])
        print(*last_words, sep="\n", end="\n" if last_words else "")
        return code
