"""Append-only text, for screen readers and for where there is no console.

`reader.py` says what is new in each of the presenter's scenes, in the sentences of `describe.py`,
and lists the offers by number. `keyboard.py` turns a number or a word back into an offer.
"""

import asyncio
from typing import TYPE_CHECKING

from p2p_durak.store.settings import Settings
from p2p_durak.ui.driver import Driver
from p2p_durak.ui.input.lines import stdin_lines
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.plain.keyboard import Keyboard, help_lines
from p2p_durak.ui.plain.reader import Reader
from p2p_durak.ui.present.context import Manner
from p2p_durak.ui.present.scenes import WaitScene
from p2p_durak.ui.present.start import Start, at_home

if TYPE_CHECKING:
    from p2p_durak.app.client import Client


async def run(
    client: "Client | None",
    settings: Settings,
    start: Start = at_home,
    console: Console | None = None,
) -> int:
    """Returns the exit code. Raises Problem if what the command named has failed."""
    manner = Manner("spoken", is_drawn=False, help=help_lines)
    async with (
        console or Console(stdin_lines()) as console,
        Driver(client, settings, manner) as driver,
    ):
        reader, changed = Reader(driver, console), asyncio.Event()
        keyboard = Keyboard(driver, reader, console)

        def tell() -> None:
            reader.tell()
            changed.set()

        async def obey() -> None:
            while True:
                # Lines that were typed ahead, or piped in, wait for what the last one began.
                while driver.is_working or _is_on_the_way(driver):
                    changed.clear()
                    await changed.wait()
                if (line := await console.read()) is None:
                    keyboard.end()
                    driver.refresh()
                    return await keyboard.linger(changed)
                keyboard.obey(line)
                driver.refresh()

        driver.on_change = tell
        driver.begin(start)
        driver.has_drawn.set()
        driver.spawn(obey())
        await asyncio.wait([driver.ended])
        if driver.ended.exception() is None:
            reader.tell(is_last=True)
        return max(driver.exit_code(), keyboard.exit_code)


def _is_on_the_way(driver: Driver) -> bool:
    scene = driver.scene()
    return isinstance(scene.place.body, WaitScene) and not scene.sheets
