"""A console that a test types at and reads from."""

import asyncio

from p2p_durak.store.settings import Settings
from p2p_durak.ui import plain
from p2p_durak.ui.plain.console import Console

PATIENCE = 60  # seconds; only a failing test waits this long


class Terminal:
    def __init__(self):
        self.lines = []
        self.bells = 0
        self._unread = asyncio.Queue()
        self._typed = asyncio.Queue()
        self.console = Console(self._input(), self)

    async def _input(self):
        while (line := await self._typed.get()) is not None:
            yield line

    def write(self, text):
        self.bells += text.count("\a")
        for line in text.replace("\a", "").splitlines():
            self.lines.append(line)
            self._unread.put_nowait(line)

    def flush(self):
        pass

    def isatty(self):
        return True

    def type(self, *lines):
        """None ends the input."""
        for line in lines:
            self._typed.put_nowait(line)

    async def shows(self, *wanted):
        """The next line that has any of `wanted` in it."""
        try:
            async with asyncio.timeout(PATIENCE):
                while True:
                    line = await self._unread.get()
                    if any(part in line for part in wanted):
                        return line
        except TimeoutError:
            raise AssertionError(f"no {wanted} after {self.lines[-15:]}") from None

    async def answers(self, line, *wanted):
        self.type(line)
        return await self.shows(*wanted)


def read_out(start, *typed):
    """All that is said when these lines are piped in."""

    async def listen():
        terminal = Terminal()
        terminal.type(*typed, None)
        assert await plain.run(None, Settings(), start, terminal.console) == 0
        return terminal.lines

    return asyncio.run(listen())
