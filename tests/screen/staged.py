"""A session and a client that the test controls, under the real interface."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from p2p_durak.store.settings import Settings
from p2p_durak.table.api.commands import Habits
from p2p_durak.ui import screen
from p2p_durak.ui.present import start
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text
from tests.present.staged import Script
from tests.screen.terminal import PATIENCE, terminal

QUICK = Settings(pace=0, window=0)


class Stage(Script):
    """Stands in for a session."""

    port = 4747
    addresses = ("192.0.2.7:4747",)
    warnings = ()

    def __init__(self, *args, **options):
        self.sent = []
        self.closed = False
        self._updates = asyncio.Queue()
        self._commands = asyncio.Queue()
        super().__init__(*args, **options)

    def deliver(self, update):
        self._updates.put_nowait(update)

    async def __aiter__(self):
        while True:
            yield await self._updates.get()

    def send(self, command):
        self.sent.append(command)
        self._commands.put_nowait(command)

    async def close(self):
        self.closed = True

    async def command(self):
        return await asyncio.wait_for(self._commands.get(), PATIENCE)

    async def played(self):
        """The player's next move, which is then made."""
        return self.make(await self.command())


class Nearby:
    """Stands in for a client."""

    def __init__(self, home):
        self.home, self.name, self.habits, self.pace = home, "Anna", Habits(), 0.0
        self.auto = self.left_off = None
        self.calls = asyncio.Queue()
        self.sightings = asyncio.Queue()
        self.stage = Stage()

    def unfinished(self):
        return self.left_off

    async def browse(self):
        while True:
            yield await self.sightings.get()

    async def _call(self, name, *args, **options):
        self.calls.put_nowait((name, *args, options))
        if isinstance(self.stage, Exception):
            raise self.stage
        return self.stage

    def __getattr__(self, name):
        if name not in ("host", "solo", "join", "resume"):
            raise AttributeError(name)
        return partial(self._call, name)


@asynccontextmanager
async def seated(home, stage, settings=QUICK, size=(80, 24)):
    async def opening():
        return stage

    async with terminal(
        partial(screen.run, Nearby(home), settings, start.at_table(opening)), size
    ) as term:
        await term.sees("Kitchen")
        yield term


def say(template, **values):
    """`template` in the language of the test."""
    return tr(Text(template, **values)).replace("\u00a0", " ")


def button(template, **values):
    label = say(template, **values)
    return label[0].upper() + label[1:]
