"""Tables whose every update the test chooses, for what a real deal would rarely bring."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from p2p_durak.rules import Options, parse_move, parse_position, step
from p2p_durak.rules.raising import lend
from p2p_durak.store.settings import Settings
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits, SayDone
from p2p_durak.table.api.views import Listing, LobbyView, Parting, Person, TableView, Terms
from p2p_durak.ui import screen
from p2p_durak.ui.learn.lesson_table import table_view
from p2p_durak.ui.present import start
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text
from tests.screen.terminal import PATIENCE, terminal

NAMES = ("Anna", "Boris", "Chloé", "Дима", "Eve", "Fyodor")
QUICK = Settings(pace=0, window=0)


class Stage:
    """Stands in for a session. Seat 0 is the player's; nothing happens unless the test says."""

    port = 4747
    addresses = ("192.0.2.7:4747",)
    warnings = ()

    def __init__(self, position=None, *changes, names=NAMES):
        self.sent = []
        self.closed = False
        self.length = 0
        self._updates = asyncio.Queue()
        self._commands = asyncio.Queue()
        if position:
            self.state = parse_position(position, Options(swap="off").changed(changes))
            self.names = names[: self.state.seats]
            self.tell()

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
        play = await self.command()
        assert play.at == self.length
        move = "pass" if isinstance(play, SayDone) else str(play.move)
        if self.state.turn != 0 and self.state.bout.table:
            self.state = lend(self.state, 0)
        self.move(move)
        return move

    def throw(self, seat, move):
        """Out of turn."""
        self.state = lend(self.state, seat)
        self.length += 1
        self.tell()
        self.move(move)

    def view(self, **changes):
        view = table_view(self.state, self.names, "Kitchen", self.length)
        return replace(
            view, game=replace(view.game, **{"number": 1, "parting": Parting.RESIGNS, **changes})
        )

    def tell(self, *told, view=None, **changes):
        self._updates.put_nowait(events.Update(told, view or self.view(**changes)))

    def move(self, *moves):
        for move in map(parse_move, moves):
            before, self.state = self.state, step(self.state, move)
            self.length += 1
            told = [events.Moved(before.turn, move)]
            if self.state.bouts > before.bouts:
                bout = self.state.last_bout
                told.append(events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table))
            self.tell(*told)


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


def person(seat, **facts):
    return Person(bytes([seat]), NAMES[seat], **{"me": seat == 0, **facts})


def lobby(*seats, game=None, options=None, **facts):
    facts = {
        "gatherer": 0, "gathering": True, "seated": True, "wants_seat": True, "starting": False,
        "obstacle": None, **facts,
    }  # fmt: skip
    return TableView(Terms("Kitchen", options or Options()), game, LobbyView(seats, **facts))


def listing(name, players=("Boris",), playing=False, options=None):
    return Listing(name.encode(), Terms(name, options or Options()), players, playing)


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
