"""The open tabs. Each is sent the same scenes, and any of them may choose."""

import asyncio
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, assert_never

import msgspec
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from p2p_durak.ui.driver import Driver
from p2p_durak.ui.present.scenes import Cue
from p2p_durak.ui.web import messages
from p2p_durak.ui.web.scene_data import cue_data, scene_data
from p2p_durak.words import Text

_MOST_CUES = 20  # for a tab that is not reading


class _Tab:
    def __init__(self, socket: ServerConnection) -> None:
        self.socket = socket
        self.changed = asyncio.Event()
        self.cues: deque[Cue] = deque(maxlen=_MOST_CUES)
        self.is_typing = False


class Tabs:
    def __init__(self, driver: Driver, resume: str) -> None:
        self._resume = resume
        self._scene: dict[str, Any] = {}
        self._driver, self._presenter = driver, driver.presenter
        self._tabs: list[_Tab] = []

    def refresh(self) -> None:
        driver = self._driver
        if self._tabs and not driver.ended.done():
            scene = scene_data(driver.scene(), driver.context.preferences.settings)
            self._scene = scene | {"resume": self._resume}
        cues = self._presenter.take_cues()
        for tab in self._tabs:
            tab.cues += cues
            tab.changed.set()

    async def attend(self, socket: ServerConnection) -> None:
        """Until the tab closes."""
        tab = _Tab(socket)
        self._tabs.append(tab)
        self._driver.guarded(partial(self._obey, tab, messages.Typing(False)))
        showing = self._driver.spawn(self._show(tab))
        try:
            async for data in socket:
                self._driver.guarded(partial(self._obey, tab, messages.read_message(data)))
        finally:
            showing.cancel()
            self._tabs.remove(tab)
            self._driver.guarded(partial(self._obey, tab, messages.Typing(False)))

    async def part(self, lines: Sequence[str]) -> None:
        """Tells each tab that the program has ended as it was meant to, and with what words."""
        data = msgspec.json.encode({"parting": lines})
        sending = (tab.socket.send(data, text=True) for tab in self._tabs)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*sending, return_exceptions=True), 1)

    async def _show(self, tab: _Tab) -> None:
        """Sends only the latest scene, so a tab that is slow to read holds nothing up."""
        driver, sent = self._driver, b""
        with suppress(ConnectionClosed):
            while not driver.ended.done():
                tab.changed.clear()
                cues, tab.cues = list(map(cue_data, tab.cues)), deque(maxlen=_MOST_CUES)
                data = msgspec.json.encode({"scene": self._scene, "cues": cues})
                if data != sent or cues:
                    await tab.socket.send(sent := data, text=True)
                await tab.changed.wait()

    def _obey(self, tab: _Tab, message: messages.Sent | None) -> None:
        driver, presenter = self._driver, self._presenter
        if driver.ended.done():
            return
        match message:
            case messages.Chosen(id, moment, value):
                presenter.choose(id, moment, driver.clock(), value)
            case messages.WentBack():
                presenter.back(driver.clock())
            case messages.Touched():
                presenter.touch()
            case messages.Typing(is_typing):
                tab.is_typing = is_typing
                presenter.set_typing(any(each.is_typing for each in self._tabs))
            case None:
                why = Text("The page sent something that was not understood. Reload it.")
                driver.context.stack.notify(why)
            case _:
                assert_never(message)
        presenter.set_attended(bool(self._tabs))
        driver.refresh()
