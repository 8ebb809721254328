"""Runs the presenter on asyncio, for any interface: its clock, its table, and its slow work.

An interface opens a `Driver`, draws `scene()` whenever it is told of a change, calls `refresh`
after each choice, and stops when `ended` is done.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import aclosing
from typing import TYPE_CHECKING, Any, Self, TypeVar

from p2p_durak.store.settings import Settings
from p2p_durak.ui.present.context import Context, Manner, Opening, Stack
from p2p_durak.ui.present.offers import nothing
from p2p_durak.ui.present.preferences import Preferences
from p2p_durak.ui.present.presenter import Presenter
from p2p_durak.ui.present.scenes import Scene
from p2p_durak.ui.present.start import Start
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.app.client import Client
    from p2p_durak.table.api.views import Listing
    from p2p_durak.ui.present.table.visit import Visit

T = TypeVar("T")


class Driver:
    clock = staticmethod(time.monotonic)

    def __init__(self, client: "Client | None", settings: Settings, manner: Manner) -> None:
        """Without a `client`, as for a lesson or a replay, nothing is saved."""
        self._client = client
        stack = Stack(self.exit)
        preferences = Preferences(settings, manner.cards, stack.tell, client, manner.is_terminal)
        self.context = Context(manner, preferences, self, stack)
        self.presenter = Presenter(self.context)
        self.ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.has_drawn = asyncio.Event()  # slow imports wait for it, so that it comes soon
        self.on_change: Callable[[], object] = nothing
        self._tasks: set[asyncio.Task[None]] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._browsing: asyncio.Task[None] | None = None
        self._leave = asyncio.Event()

    @property
    def is_working(self) -> bool:
        """Whether something that the player has asked for is on its way."""
        return any(task.get_name() == "work" for task in self._tasks)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self.on_change = nothing
        self.exit()
        if self._alarm:
            self._alarm.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def begin(self, start: Start) -> None:
        self.context.now = self.clock()
        start(self.context)
        self.refresh()

    def scene(self) -> Scene:
        scene = self.presenter.scene(self.clock())
        self._set_alarm()
        return scene

    def refresh(self) -> None:
        self.presenter.advance(self.clock())
        self._set_alarm()
        self.on_change()

    def exit_code(self) -> int:
        """Once `ended`. Raises whatever has gone wrong that the player has not been told of."""
        self.ended.result()
        if self.context.failure:
            raise Problem(self.context.failure)
        return int(self.context.has_failed)

    def exit(self) -> None:
        if not self.ended.done():
            self.ended.set_result(None)

    def work(
        self, job: Callable[[], T], then: Callable[[T], object], failed: Callable[[Text], object]
    ) -> None:
        async def run() -> None:
            try:
                result = await asyncio.to_thread(job)
            except Problem as problem:
                failed(problem.text)
            else:
                then(result)

        self.spawn(run(), "work")

    def browse(self, found: Callable[[Any], object], failed: Callable[[Text], object]) -> None:
        async def run(client: "Client") -> None:
            await self.has_drawn.wait()
            try:
                async with aclosing(client.browse()) as changes:
                    async for tables in changes:
                        found(tables)
                        self.refresh()
            except Problem as problem:
                failed(problem.text)

        self._browsing = self.spawn(run(self._client)) if self._client else None

    def stop_browsing(self) -> None:
        if self._browsing:
            self._browsing.cancel()

    def examine(self, found: Callable[[Any], object], done: Callable[[], object]) -> None:
        async def run(client: "Client") -> None:
            from p2p_durak.net.doctor import examine

            async for finding in examine(client.adapters, 2.0):
                found(finding)
            done()

        if self._client:
            self.spawn(run(self._client), "work")

    def go_to_table(self, opening: Opening, visit: "Visit") -> None:
        async def run() -> None:
            stay = asyncio.create_task(self._stay(opening, visit))
            leave = asyncio.create_task(self._leave.wait())
            try:
                await asyncio.wait([stay, leave], return_when=asyncio.FIRST_COMPLETED)
            finally:
                stay.cancel()
                leave.cancel()
                await asyncio.wait([stay])  # its session is closed by then
            visit.end(None if stay.cancelled() else stay.result())

        self._leave = asyncio.Event()
        self.spawn(run())

    def leave_table(self) -> None:
        self._leave.set()

    async def _stay(self, opening: Opening, visit: "Visit") -> Text | None:
        """Until it is cancelled, or else returns why the table was not reached."""

        async def preview(table: "Listing") -> bool:
            sits: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
            visit.preview(table, sits.set_result)
            self.refresh()
            return await sits

        if client := self._client:
            client.preview = preview if self.context.manner.is_drawn and not client.auto else None
        try:
            session = await opening()
        except Problem as problem:
            return problem.text
        try:
            table = visit.arrive(session)
            async for update in session:
                table.follow(update)
                self._refresh_soon()
            await asyncio.Event().wait()  # the player may look at the ending for a while
        finally:
            await session.close()
        return None

    def _refresh_soon(self) -> None:
        """Updates that come together are shown together."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm = asyncio.get_running_loop().call_later(0, self._wake)

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if (at := self.presenter.wake_at()) is not None and not self.ended.done():
            wait = max(0.0, at - self.clock())
            self._alarm = asyncio.get_running_loop().call_later(wait, self._wake)

    def _wake(self) -> None:
        if not self.ended.done():
            self.guarded(self.refresh)

    def spawn(self, work: Coroutine[Any, Any, None], name: str = "") -> asyncio.Task[None]:
        """Runs `work` for as long as the driver does. If it fails, so does the program."""

        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                self.guarded(task.result)
                self._wake()

        task = asyncio.create_task(work, name=name)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def guarded(self, do: Callable[[], object]) -> None:
        """An error in a callback ends the program, so that it is told on a restored terminal."""
        try:
            do()
        except Exception as error:
            if self.ended.done():
                raise
            self.ended.set_exception(error)
