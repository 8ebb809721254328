"""Lines out and lines in. Nothing once written is ever redrawn."""

import asyncio
import sys
from collections.abc import AsyncIterator
from typing import Self, TextIO

from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Console:
    def __init__(self, lines: AsyncIterator[str], output: TextIO | None = None) -> None:
        self._lines = lines
        self._output = output or sys.stdout
        self._next: asyncio.Future[str | None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._next:
            self._next.cancel()

    def say(self, *lines: Text | str | None) -> None:
        for line in lines:
            if line is not None:
                self._output.write((tr(line) if isinstance(line, Text) else line) + "\n")
        self._output.flush()

    def ring(self) -> None:
        if self._output.isatty():
            self._output.write("\a")
            self._output.flush()

    async def read(self) -> str | None:
        """None once input has ended. A reader that is cancelled leaves its line for the next."""
        if self._next is None:
            self._next = asyncio.ensure_future(anext(self._lines, None))
        line = await asyncio.shield(self._next)
        if line is None:
            return None
        self._next = None
        return line.strip()
