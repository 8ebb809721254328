"""The page at a real table. It shows the lobby or the game, until the table closes."""

import asyncio
import time
from functools import partial
from typing import assert_never

from p2p_durak.app.session import Session
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import Delay, GameView, LobbyView, Parting, TableView
from p2p_durak.ui.control.agreement import is_asked_to_agree
from p2p_durak.ui.control.controller import Handled
from p2p_durak.ui.control.idle import own_idle_at
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.screen.common.labels import minutes
from p2p_durak.ui.screen.common.reference import help_action
from p2p_durak.ui.screen.game.draw.table import draw_table
from p2p_durak.ui.screen.game.pacing import Frame, Pacer
from p2p_durak.ui.screen.game.page import GamePage
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span
from p2p_durak.ui.screen.kit.chrome import draw_title
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.screen.lobby.controls import LobbyControls, ready_label
from p2p_durak.ui.screen.lobby.draw import draw_lobby
from p2p_durak.ui.screen.table.change_rules import ChangeRules
from p2p_durak.ui.screen.table.confirm import (
    ask_to_leave,
    ask_to_resign,
    ask_to_stop_waiting,
    ask_who_may_come,
)
from p2p_durak.ui.screen.table.menu import TableMenu
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import result
from p2p_durak.ui.text.proposals import proposed
from p2p_durak.ui.text.results.farewell import Farewell
from p2p_durak.words import Problem, Text


class TablePage(GamePage):
    clock = staticmethod(time.monotonic)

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
            change_rules=self._change_rules,
            submit=self._submit,
            read_typed=self._read_typed,
        )
        self._in_lobby = True  # else the last game's result stays up between games
        self._stepped_away = False
        self._rules_form: ChangeRules | None = None
        self._closed: asyncio.Future[events.Closed] = asyncio.get_running_loop().create_future()
        self.log += [(tr(warning), "bad") for warning in session.warnings]
        # What a game's moves would push out of the log. It stays up until a key is pressed.
        self._unread = " ".join(map(tr, session.warnings))
        self._ended: bytes | None = None  # the latest game whose end we stayed for
        self._skipped: bytes | None = None  # the game that the player does not care to watch
        self.pacer = Pacer(self._pace)
        self.farewell = Farewell()

    @property
    def parting_words(self) -> str | None:
        """How the last game went, for when the screen has gone."""
        game = self.control.game
        if game is None or game.outcome is None:
            return None
        if game.id != self._ended and not (game.outcome.lost or game.outcome.durak):
            return tr(Text("You left before the end of the game."))
        return result(game.outcome, game)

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
        self.farewell.follow(frame.view)
        lobby = frame.view.lobby
        if lobby is None:
            self._in_lobby = False
            self._lobby.reset()
            if self._rules_form:
                self._rules_form.close()
        elif _is_kept_waiting(lobby) and not _may_go_on(frame.view):
            self._in_lobby = True
        before, was_asked = self.control.game, self.control.question
        super().show(frame)
        game = frame.view.game
        is_newly_asked = self.control.question and not was_asked
        if is_newly_asked or (_may_abandon(game) and not _may_abandon(before)):
            self.shell.ring()
        for event in frame.events:
            match event:
                case events.Closed():
                    self._close(event)
                case events.Knocked():
                    self.shell.ring()
                case events.Proposed(terms):
                    # A proposal is drawn for as long as it stands, but its end must be told.
                    self.notice = None if terms else (proposed(frame.view, None), "plate,accent")
                    if is_asked_to_agree(event, frame.view):
                        self.shell.ring()
                case events.Ended() if game:
                    self._ended = game.id
                case events.Started() if game and before and before.id != game.id:
                    if game.seat is not None:
                        self._unread = ""
                    elif before.seat is not None and before.outcome and _is_queued(frame.view):
                        self._unread = result(before.outcome, before)

    def before_input(self) -> None:
        super().before_input()
        self._unread = ""

    @property
    def alert(self) -> str:
        lobby = self.control.view.lobby if self.control.has_view else None
        is_asked = lobby and lobby.proposal and any(p.me and not p.ready for p in lobby.seats)
        return tr(Text("Other rules are proposed.")) if is_asked else super().alert

    @property
    def ticking(self) -> bool:
        if not self.control.has_view:
            return False
        if self.game_controls.speech.needs_redrawing(time.monotonic()):
            return True
        view, game = self.control.view, self.control.live_game
        if view.lobby:
            return view.lobby.patience_ends is not None or _may_go_on(view)
        times = (game.waiting, game.deadline, own_idle_at(view)) if game else ()
        return any(each is not None for each in times)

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
            view = self.control.view
            unread = (self._unread, "alarm") if self._unread else None
            notice = self.notice or unread or _hold_up(view)
            scene = self.game_controls.scene(view, game, self.log, notice)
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
        return [*own, *self._door(), *self.hint_actions(), *self._menu.actions()]

    def more_buttons(self) -> list[Action]:
        menu = Action(keys.MENU, tr(Text("menu")), self._menu.open)
        lobby = self.control.view.lobby
        if lobby is None:
            return [*self._waiting_buttons(), *self._skip_button(), *self._door(), menu]
        buttons = []
        if not (self._lobby_shown() or _may_go_on(self.control.view)):
            if any(person.me and not person.ready for person in lobby.seats):
                ready = partial(self._submit, commands.Ready())
                buttons.append(Action(keys.NEXT, tr(ready_label(self.control.view)), ready))
            buttons.append(Action(None, tr(Text("seats")), self._enter_lobby))
        leave = Action(None, tr(Text("leave")), partial(self._submit, commands.Leave()))
        return [*buttons, *self._door(), *self._change_rules(), menu, leave]

    def _change_rules(self) -> list[Action]:
        view = self.control.view
        if view.lobby is None or not view.lobby.gathering or _may_go_on(view):
            return []
        return [Action(keys.PROPOSE, tr(Text("change rules")), self._open_rules_form)]

    def _open_rules_form(self) -> None:
        self._rules_form = ChangeRules(self.shell, self.control)
        self.shell.push(self._rules_form)

    def _waiting_buttons(self) -> list[Action]:
        """They never take the focus, and the vote asks again, so no key for a card can cast it."""
        game, buttons = self.control.live_game, []
        if game is None or game.waiting is None:
            return []
        if game.waiting.why is Delay.IDLE and game.own:
            nudge = partial(self._submit, commands.Nudge())
            buttons.append(Action(keys.NUDGE, tr(Text("nudge")), nudge))
        if game.waiting.may_abandon and not self.control.question:
            label = Text("stop alone") if game.waiting.alone else Text("stop waiting")
            ask = partial(ask_to_stop_waiting, self.shell, self.control)
            buttons.append(Action(keys.VOTE, tr(label), ask))
        return buttons

    def _skip_button(self) -> list[Action]:
        game = self.control.game_to_skip
        if game is None or game == self._skipped:
            return []
        return [Action(keys.SKIP, tr(Text("skip to the end")), partial(self._skip, game))]

    def _skip(self, game: bytes) -> None:
        self._skipped = game
        self._session.skip(game)
        self.pacer.hurry()

    def _pace(self) -> float:
        game = self.control.game
        return 0 if game and game.id == self._skipped else self.shell.settings.pace

    def _door(self) -> list[Action]:
        knocking = self.control.view.knocking
        ask = partial(ask_who_may_come, self.shell, self.control, knocking)
        return [Action(keys.DOOR, tr(Text("door")), ask)] if knocking else []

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
        if command == commands.Leave(trust=True) and self.control.parting is Parting.MAY_TRUST:
            command = commands.Leave()  # the dialog asks about trust, and its answer must stand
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
                pass  # the card that waits is named above the banner
            case _:
                assert_never(handled)

    def _confirm(self, trust: bool = False) -> None:
        if self.control.confirm(trust=trust) is Handled.UNCONFIRMED and (game := self.control.game):
            ask_to_leave(self.shell, game, self._confirm, self._step_away)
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
            return None if _may_go_on(self.control.view) else self.control.view.lobby
        return None


def _is_queued(view: TableView) -> bool:
    return any(person.me for person in view.queue)


def _may_go_on(view: TableView) -> bool:
    return bool(view.game and view.game.question)


def _may_abandon(game: GameView | None) -> bool:
    return bool(game and game.waiting and game.waiting.may_abandon)


def _hold_up(view: TableView) -> Span | None:
    """What keeps the next game, for someone who is still looking at the last one."""
    lobby = view.lobby
    if lobby is None or _may_go_on(view):
        return None
    ends = lobby.patience_ends
    left = "" if ends is None else minutes(ends - time.monotonic())
    if any(person.me and not person.ready for person in lobby.seats):
        why = Text("The next game starts without you in {time}", time=left)
        return (tr(why), "plate,accent") if left else None
    return (f"{tr(lobby.obstacle)}  {left}".strip(), "plate") if lobby.obstacle else None


def _is_kept_waiting(lobby: LobbyView) -> bool:
    """Whether this player is ready for a game that cannot start yet, and should see why."""
    if lobby.starting or not any(person.me and person.ready for person in lobby.seats):
        return False
    return bool(lobby.obstacle) or not all(person.ready for person in lobby.seats)
