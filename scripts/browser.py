"""Driving the page in Chromium, for the tests, the benchmark and the README's picture."""

import asyncio
import contextlib
import os
import queue
import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING

from p2p_durak.app.client import Client
from p2p_durak.store.settings import Settings
from p2p_durak.ui import web
from p2p_durak.ui.present.start import Start
from scripts.players import program

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Locator, Page

PATIENCE = 60  # seconds; only a failure waits this long
PLAYABLE = ".hand .lit:not([aria-disabled], .waits)"
ANSWERS = ".actions :is([data-offer=take], [data-offer=done], [data-offer=no-cut]), .inline .main"
# Keeps the browser from calling its maker.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("P2P_DURAK_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )


@contextlib.contextmanager
def launched() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=_QUIET)
        with contextlib.closing(browser):
            yield browser


class Served:
    """The browser's interface, on a thread of this process."""

    def __init__(self, client: Client | None, settings: Settings, start: Start) -> None:
        invited: queue.Queue[tuple[str, str]] = queue.Queue()
        self.exit: Future[int] = Future()

        async def run() -> None:
            self._loop = asyncio.get_running_loop()
            running = web.run(client, settings, start, invite=lambda *both: invited.put(both))
            self._task = asyncio.create_task(running)
            try:
                self.exit.set_result(await self._task)
            except BaseException as error:
                self.exit.set_exception(error)

        self._thread = threading.Thread(target=asyncio.run, args=(run(),))
        self._thread.start()
        self.address, self.once = invited.get(timeout=PATIENCE)

    def call(self, do: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(do)

    def close(self) -> None:
        """Raises whatever has gone wrong in it."""
        if not self.exit.done():
            self.call(self._task.cancel)
        self._thread.join(PATIENCE)
        with contextlib.suppress(asyncio.CancelledError):
            self.exit.result(0)


@contextlib.contextmanager
def running(
    home: Path, *arguments: str, command: Sequence[str] = (), opener: str = "true"
) -> Iterator[tuple[str, "subprocess.Popen[str]"]]:
    """The program itself with `--web`, and the address that it prints. `opener` is its browser."""
    env = os.environ | {"P2P_DURAK_HOME": str(home), "BROWSER": opener, "LANGUAGE": "en"}
    words = [*(command or program()), *arguments, "--web"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(words, env=env, text=True, **pipes) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


def click(page: "Page", what: "Locator") -> None:
    what.click(timeout=1000)


def play_out(page: "Page", play: Callable[["Page", "Locator"], None] = click) -> int:
    """Plays whatever fits until the game ends. Returns how many cards `play` was given."""
    from playwright.sync_api import TimeoutError as Gone

    played, answers = 0, f":is({ANSWERS}):not([aria-disabled])"
    for _ in range(500):
        page.wait_for_selector(f".ending, {PLAYABLE}, {answers}")
        if page.locator(".ending").count():
            return played
        before = page.evaluate("document.querySelector('main').innerHTML")
        has_card = page.locator(PLAYABLE).count() and not page.locator(".inline").count()
        changed = "before => document.querySelector('main').innerHTML !== before"
        # Another player may move first, and a tap that comes too soon is taken for a double one.
        with contextlib.suppress(Gone):
            play(page, page.locator(PLAYABLE if has_card else answers).first)
            page.wait_for_function(changed, arg=before, timeout=1000)
            played += bool(has_card)
    raise RuntimeError("the game does not end")
