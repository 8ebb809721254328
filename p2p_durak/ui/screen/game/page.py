"""What a real table and a lesson share: paced updates, the log, the controls and hints."""

import asyncio
from collections.abc import AsyncIterable, Callable

from p2p_durak.rules import View
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Command
from p2p_durak.ui.control.controller import Controller
from p2p_durak.ui.control.endings import as_played
from p2p_durak.ui.control.hints import find_hint
from p2p_durak.ui.screen.common.log import log_lines
from p2p_durak.ui.screen.game.controls import GameControls
from p2p_durak.ui.screen.game.pacing import Frame, Pacer
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Page, Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.words import Problem, Text

LOG_LINES = 500
_COUNT_EVERY = 0.25  # seconds


class GamePage(Page):
    clock: Callable[[], float] | None = None  # without one, throw-ins have no countdown

    def __init__(self, shell: Shell, send: Callable[[Command], None], *, solo: bool) -> None:
        self.shell = shell
        self.control = Controller(send, shell.preferences, solo=solo, clock=self.clock)
        self.log: list[Span] = []
        self.notice: Span | None = None
        self.game_controls = GameControls(self.control, self.refuse, self.more_buttons)
        self.pacer = Pacer(lambda: shell.settings.pace)
        self._tasks: list[asyncio.Task[None]] = []
        self._next_count: asyncio.TimerHandle | None = None
        self._hinting = False
        self._to_ring = False

    def more_buttons(self) -> list[Action]:
        """The buttons that follow those of the game itself."""
        raise NotImplementedError

    @property
    def alert(self) -> str:
        game, hand = self.control.game, self.game_controls.hand
        is_due = hand.my_turn and not (game and game.catching_up)
        is_done = hand.view is not None and self.control.is_done(hand.view.seat)
        return tr(Text("YOUR MOVE")) if is_due and not is_done else ""

    def on_covered(self, is_covered: bool) -> None:
        self.control.pause_window(is_covered)
        if self.control.has_view:
            self._count_down()

    def begin(self, updates: AsyncIterable[events.Update]) -> None:
        jobs = (self.pacer.collect(as_played(updates)), self.pacer.show(self.show))
        self._tasks = [self.shell.spawn(job) for job in jobs]

    def end(self) -> None:
        for task in self._tasks:
            task.cancel()
        if self._next_count:
            self._next_count.cancel()

    def refuse(self, why: Text) -> None:
        self.notice = tr(why), "alarm"

    def before_input(self) -> None:
        self.notice = None

    def show(self, frame: Frame) -> None:
        self.control.follow(frame.events, frame.view)
        game = frame.view.game
        self.log += log_lines(frame.events, frame.view)
        del self.log[:-LOG_LINES]
        for event in frame.events:
            if isinstance(event, events.Refused):
                self.refuse(event.why)
            elif isinstance(event, events.Moved | events.Started | events.Ended):
                self.notice = None
            elif isinstance(event, events.Continued | events.Claimed):
                self.notice = narrate(event, frame.view) or "", "plate,accent"
            elif isinstance(event, events.Nudged) and game and event.seat in game.own:
                self.notice = narrate(event, frame.view) or "", "alarm"
                self.shell.ring()
        if game:
            self._to_ring |= self.game_controls.follow(frame, game)
        if game and self.pacer.caught_up and not game.catching_up:
            self.control.pass_unasked()
            is_answered = game.due is not None and self.control.is_done(game.due)
            if self._to_ring and game.due in game.own and not is_answered:
                self.shell.ring()
            self._to_ring = False
        self._count_down()

    def _count_down(self) -> None:
        """Redraws, and goes on doing so while a window for throwing in runs out."""
        if self._next_count:
            self._next_count.cancel()
        countdown = self.control.countdown
        if countdown and countdown.left:
            wait = min(countdown.left, _COUNT_EVERY)
            self._next_count = asyncio.get_running_loop().call_later(wait, self._count_down)
        elif countdown and self.pacer.caught_up:
            self.control.pass_unasked()
        self.shell.refresh()

    def hint_actions(self) -> list[Action]:
        try:
            position = self.control.position_for_hint()
        except Problem:
            return []
        if position != self.game_controls.hand.view:  # the player's other hand is shown
            return []
        return [Action(keys.HINT, tr(Text("hint")), lambda: self.shell.spawn(self._hint(position)))]

    async def _hint(self, position: View) -> None:
        if self._hinting:
            return
        self._hinting, self.notice = True, (tr(Text("Thinking…")), "plate")
        self.shell.refresh()
        try:
            hint = await asyncio.to_thread(find_hint, position)
        finally:
            self._hinting = False
        if self.control.still_applies(hint) and self.game_controls.hand.view == position:
            if hint.move:
                self.game_controls.point_out(hint.move)
            self.notice = tr(hint.text), "plate,accent"
        self.shell.refresh()
