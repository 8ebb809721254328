"""Takes the README's picture of the table in the browser, from the real page.

.venv/bin/python -m scripts.picture
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import replace

from p2p_durak.rules import Options, parse_move, parse_position, step
from p2p_durak.store.settings import Settings
from p2p_durak.table.api import events
from p2p_durak.ui.learn.lesson_table import table_view
from p2p_durak.ui.present.start import at_table
from p2p_durak.ui.text import i18n
from scripts.browser import Served, launched
from scripts.released import ROOT

PICTURE = ROOT / "docs" / "table.jpg"
NAMES = ("Anna", "Boris", "Vera", "Grisha")
POSITION = (
    "hands=10S,JC,8D,QD,KS,AC,QH,7H/JD,6C,9C,8S,KD,AD/7C,7S,6D,10D,6H,KH/9S,10C,8C,QS,JS,9H "
    "trump=H stock=6S,7D,9D,QC,KC,AS,8H,10H,AH,JH lead=3"
)
MOVES = ("attack 9S", "beat 9S 10S", "attack 10C", "beat 10C JC", "pass", "attack JD")


class Staged:
    """A table at which `MOVES` have just been made."""

    port, addresses, warnings = 4747, (), ()

    async def __aiter__(self) -> AsyncIterator[events.Update]:
        state, told = parse_position(POSITION, Options(swap="off")), ()
        for length, move in enumerate((*map(parse_move, MOVES), None)):
            view = table_view(state, NAMES, "Kitchen", length)
            view = replace(
                view, game=view.game and replace(view.game, number=3, cap=(1,), proofs=1)
            )
            yield events.Update(told, view)
            if move and state.turn is not None:
                state, told = step(state, move), (events.Moved(state.turn, move),)
        yield events.Update((events.Said(2, NAMES[2], "Hold on, Anna!"),), view)
        await asyncio.Event().wait()

    def send(self, command: object) -> None:
        pass

    async def close(self) -> None:
        pass


async def _sit_down() -> Staged:
    return Staged()


def main() -> None:
    i18n.use("en")
    served = Served(None, Settings(pace=0, theme="dark"), at_table(_sit_down))
    with closing(served), launched() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 760}, device_scale_factor=1.25)
        page.goto(served.address)
        page.wait_for_selector(".speech")
        page.wait_for_selector(".lit:not([aria-disabled])")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=PICTURE, quality=88, animations="disabled")


if __name__ == "__main__":
    main()
