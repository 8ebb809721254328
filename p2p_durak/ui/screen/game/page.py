"""What a real table and a lesson share: the paced updates, the log, queued moves and hints."""

import asyncio
import random
from collections.abc import AsyncIterable, Callable

from p2p_durak.bots import hint
from p2p_durak.rules import View
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import TableView
from p2p_durak.ui.screen.common.log import log_lines
from p2p_durak.ui.screen.game.controls import GameControls
from p2p_durak.ui.screen.game.pacing import Frame, Pacer
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Page, Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text

LOG_LINES = 500


class GamePage(Page):
    def __init__(self, shell: Shell, send: Callable[[Command], None]) -> None:
        self.shell = shell
        self.send = send
        self.view: TableView | None = None
        self.log: list[Span] = []
        self.notice: Span | None = None
        self.table = GameControls(send, self.refuse, self.more_buttons)
        self.pacer = Pacer(lambda: shell.settings.pace)
        self._tasks: list[asyncio.Task[None]] = []
        self._hinting = False
        self._to_ring = False

    def more_buttons(self) -> list[Action]:
        raise NotImplementedError

    @property
    def alert(self) -> str:
        return tr(Text("YOUR MOVE")) if self.table.hand.my_turn else ""

    def begin(self, updates: AsyncIterable[events.Update]) -> None:
        jobs = (self.pacer.collect(updates), self.pacer.show(self.show))
        self._tasks = [self.shell.spawn(job) for job in jobs]

    def end(self) -> None:
        for task in self._tasks:
            task.cancel()

    def refuse(self, why: Text) -> None:
        self.notice = tr(why), "alarm"

    def before_input(self) -> None:
        self.notice = None

    def show(self, frame: Frame) -> None:
        self.view, game = frame.view, frame.view.game
        self.log += log_lines(frame.events, frame.view)
        del self.log[:-LOG_LINES]
        for event in frame.events:
            if isinstance(event, events.Refused):
                self.table.hand.refused()
                self.refuse(event.why)
            elif isinstance(event, events.Moved | events.Started):
                self.notice = None
        if game:
            self._to_ring |= self.table.follow(frame, game)
        if game and self.pacer.caught_up:
            decided = self.table.hand.play_queued(self.shell.settings.auto_pass)
            if self._to_ring and not decided and (game.due in game.own or game.waiting):
                self.shell.ring()
            self._to_ring = False
        self.shell.refresh()

    def hint_actions(self) -> list[Action]:
        hand = self.table.hand
        if hand.view is None or not hand.my_turn:
            return []
        view = hand.view
        return [Action(keys.HINT, tr(Text("hint")), lambda: self.shell.spawn(self._hint(view)))]

    async def _hint(self, view: View) -> None:
        if self._hinting:
            return
        self._hinting, self.notice = True, (tr(Text("Thinking…")), "plate")
        self.shell.refresh()
        try:
            move, why = await asyncio.to_thread(hint, view, random.Random())
        finally:
            self._hinting = False
        if self.table.hand.view == view:
            self.table.point_out(move)
            self.notice = (
                tr(Text("Hint: {move}. {why}", move=move_name(move), why=why)),
                "plate,accent",
            )
        self.shell.refresh()
