"""Drives one peer with asyncio: its inputs in turn, its files, its bots and its links.

Commands, frames, bots' answers and ticks all go into one queue, so the peer handles one input at a
time and needs no lock. An input that may involve a proof is handled on a worker thread, so that the
interface and the links are not held up.

Each step's files are written before any of its frames is sent or its updates shown. If they can't
be written, the session ends there, and the journal is left for `resume`.
"""

import asyncio
import gc
import logging
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from p2p_durak.app.bot_players import BotPlayers
from p2p_durak.app.sleep import SleepDetector
from p2p_durak.app.storage import Storage
from p2p_durak.app.unasked import TICK, unasked_commands
from p2p_durak.deck import cores
from p2p_durak.net.addresses import spelled
from p2p_durak.table.api.commands import Command, Leave
from p2p_durak.table.api.events import Closed, Ended, Rewound, Update
from p2p_durak.table.api.views import TableView
from p2p_durak.table.journal import SavedState
from p2p_durak.table.peer.io import Input, Output, Slept, Tick
from p2p_durak.table.peer.peer import Peer
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.net.mesh import Mesh

_GOODBYE = 3.0
_LULL = 0.1  # after a game's end has been shown, and before the next can begin

_log = logging.getLogger(__name__)

_Handled = asyncio.Future[None]


class _NotStored(Problem):
    """A step's files could not be written, so nothing of it may be sent or shown."""


class Session:
    """A player's time at one table. Iterate over it for updates; the last has `Closed`."""

    def __init__(
        self,
        peer: Peer,
        saved: SavedState,
        storage: Storage,
        mesh: "Mesh | None",
        release: Callable[[], None],
        *,
        auto: str | None,
        pace: Callable[[], float],
        games: int,
        warnings: Sequence[Text] = (),
    ) -> None:
        self._peer = peer
        self._storage = storage
        self._mesh = mesh
        self._release = release
        self._auto = auto
        self._pace = pace
        self._bots = BotPlayers(auto, self._pace_now, lambda a: self._inbox.put_nowait((a, None)))
        self._skipped: bytes | None = None  # the game that the player does not care to watch
        self._is_leaving = False
        self._games_left = games
        self._counted: bytes | None = None
        # Slow inputs and files go to this thread, one at a time, so as not to hold up the loop.
        self._worker = ThreadPoolExecutor(1, "peer")
        self._inbox: asyncio.Queue[tuple[Input, _Handled | None]] = asyncio.Queue()
        self._updates: asyncio.Queue[Update | None] = asyncio.Queue()
        self._view = TableView(saved.charter.terms(), None, None)
        self._at_stake = saved.seed is not None
        self._tick_waiting = False
        self._sleep = SleepDetector()
        self._warnings = list(warnings)
        cores.use(os.cpu_count() or 1)
        self._tick()
        self._running = asyncio.create_task(self._run())

    @property
    def port(self) -> int | None:
        return self._mesh.port if self._mesh else None

    @property
    def addresses(self) -> tuple[str, ...]:
        """What to type to join this table where it is not found by name."""
        return tuple(map(spelled, self._mesh.addresses)) if self._mesh else ()

    @property
    def warnings(self) -> tuple[Text, ...]:
        trouble = self._mesh.mdns.trouble if self._mesh else None
        return (*self._warnings, trouble) if trouble else tuple(self._warnings)

    def warn(self, warnings: Sequence[Text]) -> None:
        self._warnings += warnings

    def send(self, command: Command) -> None:
        if isinstance(command, Leave):
            self._is_leaving = True
        self._inbox.put_nowait((command, None))

    def skip(self, game: bytes) -> None:
        """In solo play, ends the bots' pauses for the rest of `game`, if it is still the latest."""
        if self._mesh is None:
            self._skipped = game
            self._bots.wake()

    def __aiter__(self) -> "Session":
        return self

    async def __anext__(self) -> Update:
        if update := await self._updates.get():
            return update
        self._updates.put_nowait(None)
        if not self._running.cancelled():
            await self._running  # raises whatever stopped it
        raise StopAsyncIteration

    async def close(self) -> None:
        """Stops. A seat in play is kept for `resume`; otherwise this leaves the table."""
        if not self._running.done() and not self._at_stake:
            self.send(Leave())
            await asyncio.wait([self._running], timeout=_GOODBYE)
        self._running.cancel()
        await asyncio.wait([self._running])

    async def _run(self) -> None:
        last: Update | None = None
        try:
            async with asyncio.TaskGroup() as tasks:
                chores = [tasks.create_task(self._keep_time()), tasks.create_task(self._bots.run())]
                if self._mesh:
                    links = self._mesh.run(self._post, self._peer.is_repeat)
                    chores.append(tasks.create_task(links))
                last = await self._handle_inputs()
                for chore in chores:
                    chore.cancel()
        finally:
            if self._mesh:
                await self._mesh.close()
            self._worker.shutdown()
            self._storage.close()
            self._release()
            # Only now, so that whoever sees `Closed` can sit down at another table at once.
            self._updates.put_nowait(last)
            self._updates.put_nowait(None)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            self._tick()

    def _tick(self) -> None:
        if not self._tick_waiting:
            self._tick_waiting = True
            self._inbox.put_nowait((Tick(), None))

    async def _post(self, given: Input) -> None:
        """Queues an input from the links, and waits until it is handled, so that none pile up."""
        handled: _Handled = asyncio.get_running_loop().create_future()
        self._inbox.put_nowait((given, handled))
        await handled

    async def _handle_inputs(self) -> Update:
        """Returns the last update."""
        while True:
            given, handled = await self._inbox.get()
            if isinstance(given, Tick):
                self._tick_waiting = False
            slept = self._sleep.slept()
            for step in [Slept(slept), given] if slept else [given]:
                try:
                    out = await self._handle(step)
                except _NotStored as failure:
                    _log.info("stopping: %s", failure)
                    why = failure.text
                    if self._at_stake or self._storage.can_resume:
                        why = Text("{problem} Then run 'p2p-durak resume'.", problem=why)
                    return Update((Closed(why, failed=True),), self._view)
                last = out.updates.pop() if out.closed else None
                self._carry_out(out)
                if last:
                    return last
            if handled and not handled.done():
                handled.set_result(None)

    async def _handle(self, given: Input) -> Output:
        loop, peer = asyncio.get_running_loop(), self._peer
        if not peer.is_light(given):
            return await loop.run_in_executor(self._worker, self._step, given)
        out = peer.handle(given, time.monotonic())
        if out.journal or out.records or out.practised or out.updates:
            await loop.run_in_executor(self._worker, self._store, out)
        return out

    def _step(self, given: Input) -> Output:
        out = self._peer.handle(given, time.monotonic())
        self._store(out)
        return out

    def _store(self, out: Output) -> None:
        try:
            self._storage.write(out)
        except Problem as problem:
            raise _NotStored(problem.text) from problem

    def _carry_out(self, out: Output) -> None:
        self._at_stake = out.needed
        for line in out.trace:
            _log.info("%s", line)
        if self._mesh:
            self._mesh.carry_out(out)
        for update in out.updates:
            self._view = update.view
            self._updates.put_nowait(update)
            self._count_game(update, out)
            if Rewound() in update.events:
                self._skipped = None  # the game keeps its id, and the player is back in it
            if any(isinstance(event, Ended) for event in update.events):
                # Only a full collection empties Python's free lists, and play never prompts one.
                asyncio.get_running_loop().call_later(_LULL, gc.collect)
        for command in unasked_commands(out, bool(self._auto)):
            self.send(command)
        self._bots.follow(out.prompts)
        if out.busy:
            self._tick()
        if out.alarm is not None:
            asyncio.get_running_loop().call_later(out.alarm, self._tick)

    def _count_game(self, update: Update, out: Output) -> None:
        """Counts a game once, when it has ended and will not go on, however often it is rewound."""
        game = update.view.game
        if game is None or not (game.outcome and update.view.lobby) or game.id == self._counted:
            return
        if game.question and out.awaits_whole_game:
            return
        self._counted = game.id
        if self._games_left and (game.seat is not None or not out.wants_seat):
            self._games_left -= 1
            if not self._games_left:
                self.send(Leave())

    def _pace_now(self) -> float:
        game = self._view.game
        return 0 if self._is_leaving or (game and game.id == self._skipped) else self._pace()
