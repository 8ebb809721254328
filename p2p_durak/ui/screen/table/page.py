"""The page at a real table. It shows the lobby or the game, until the table closes."""

import asyncio
from functools import partial
from typing import assert_never

from p2p_durak.app.session import Session
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import LobbyView
from p2p_durak.ui.control.controller import Handled
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.screen.common.reference import help_action
from p2p_durak.ui.screen.game.draw.table import draw_table
from p2p_durak.ui.screen.game.pacing import Frame
from p2p_durak.ui.screen.game.page import GamePage
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.chrome import draw_title
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.screen.lobby.controls import LobbyControls
from p2p_durak.ui.screen.lobby.draw import draw_lobby
from p2p_durak.ui.screen.table.confirm import ask_to_leave, ask_to_resign
from p2p_durak.ui.screen.table.menu import TableMenu
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text


class TablePage(GamePage):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session.send, solo=session.port is None)
        self._session = session
        self._lobby = LobbyControls(shell, self.control, self.more_buttons)
        self._menu = TableMenu(
            shell,
            self.control,
            addresses=lambda: session.addresses,
            log=lambda: self.log,
            hints=self.hint_actions,
            submit=self._submit,
            read_typed=self._read_typed,
        )
        self._in_lobby = True  # else the last game's result stays up between games
        self._stepped_away = False
        self._closed: asyncio.Future[events.Closed] = asyncio.get_running_loop().create_future()
        self.log += [(tr(warning), "bad") for warning in session.warnings]

    async def run(self) -> events.Closed:
        """Returns when the table closes, or the player goes."""
        self.begin(self._session)
        try:
            closed = await self._closed
            game, going = self.control.game, self.control.leaving or self._stepped_away
            if game and game.outcome and not going:
                await asyncio.sleep(3 * self.shell.settings.pace)  # to see how it ended
            return closed
        finally:
            self.end()

    def show(self, frame: Frame) -> None:
        lobby = frame.view.lobby
        if lobby is None:
            self._in_lobby = False
            self._lobby.reset()
        elif _is_kept_waiting(lobby):
            self._in_lobby = True
        super().show(frame)
        for event in frame.events:
            if isinstance(event, events.Closed):
                self._close(event)

    @property
    def ticking(self) -> bool:
        game = self.control.live_game
        if game and game.waiting:
            return not game.waiting.may_abandon and not game.waiting.stopped
        return game is not None and game.deadline is not None

    def draw(self, canvas: Canvas, box: Box) -> None:
        if lobby := self._lobby_shown():
            draw_lobby(
                canvas,
                box,
                self.control.view,
                lobby,
                addresses=self._session.addresses,
                buttons=self._lobby.buttons(lobby),
                focus=self._lobby.focus(lobby),
                seat=self._lobby.seat(lobby),
                notice=self.notice,
                log=self.log,
            )
        elif game := self.control.game:
            scene = self.game_controls.scene(self.control.view, game, self.log, self.notice)
            draw_table(canvas, box, scene)
        else:
            draw_title(canvas, box, "")
            canvas.centre(box.middle(box.width, 1), tr(Text("Looking for the other players…")))

    def click(self, thing: object) -> None:
        (self._lobby if self._lobby_shown() else self.game_controls).click(thing)

    def actions(self) -> list[Action]:
        lobby = self._lobby_shown()
        if not (lobby or self.control.game):
            return [
                Action(keys.QUIT, tr(Text("leave")), self._step_away),
                Action(keys.BACK, "", self._step_away),
            ]
        own = self._lobby.actions(lobby) if lobby else self.game_controls.actions()
        return [*own, *self.hint_actions(), *self._menu.actions()]

    def more_buttons(self) -> list[Action]:
        menu = Action(keys.MENU, tr(Text("menu")), self._menu.open)
        lobby = self.control.view.lobby
        if lobby is None:
            return [menu]
        buttons = []
        if not self._lobby_shown():
            if any(person.me and not person.ready for person in lobby.seats):
                ready = partial(self._submit, commands.Ready())
                buttons.append(Action(keys.NEXT, tr(Text("next game")), ready))
            buttons.append(Action(None, tr(Text("seats")), self._enter_lobby))
        leave = Action(None, tr(Text("leave")), partial(self._submit, commands.Leave()))
        return [*buttons, menu, leave]

    def _read_typed(self, text: str) -> None:
        if text.lower() in ("?", "help", tr(Text("help"))):
            help_action(self.shell).do()
        elif text:
            try:
                self._submit(read_line(text, self.control.view, self.shell.preferences.habits))
            except Problem as problem:
                self.refuse(problem.text)

    def _submit(self, command: Command) -> None:
        is_leave = isinstance(command, commands.Leave)
        if is_leave and self.control.leaving:
            self._step_away()  # asked twice, so don't wait for the table to answer
            return
        match handled := self.control.submit(command):
            case Handled.UNCONFIRMED if is_leave and (game := self.control.game):
                ask_to_leave(self.shell, game, self._confirm, self._step_away)
            case Handled.UNCONFIRMED:
                ask_to_resign(self.shell, self._confirm)
            case Handled.DONE:
                self._show_if_leaving()
            case Handled.QUEUED:
                pass  # the queue is drawn above the banner
            case _:
                assert_never(handled)

    def _confirm(self) -> None:
        self.control.confirm()
        self._show_if_leaving()

    def _show_if_leaving(self) -> None:
        if self.control.leaving:
            self.notice = tr(Text("Leaving…")), "plate"
            self.pacer.stop_pausing()

    def _step_away(self) -> None:
        """Closes this page without leaving the table, which keeps a seat in play."""
        self._stepped_away = True
        self._close(events.Closed())

    def _close(self, closed: events.Closed) -> None:
        if not self._closed.done():
            self._closed.set_result(closed)

    def _enter_lobby(self) -> None:
        self._in_lobby = True

    def _lobby_shown(self) -> LobbyView | None:
        if self.control.has_view and (self._in_lobby or self.control.game is None):
            return self.control.view.lobby
        return None


def _is_kept_waiting(lobby: LobbyView) -> bool:
    """Whether this player is ready for a game that cannot start yet, and should see why."""
    if lobby.starting or not any(person.me and person.ready for person in lobby.seats):
        return False
    return bool(lobby.obstacle) or not all(person.ready for person in lobby.seats)
