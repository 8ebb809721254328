"""At a real table, from the waiting room through game after game."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_durak.app.session import Session
from p2p_durak.store.home import Home
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.views import GameView, LobbyView, TableView
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.screen.common import reference
from p2p_durak.ui.screen.common.settings import remember, settings_menu
from p2p_durak.ui.screen.game.draw.table import draw_table
from p2p_durak.ui.screen.game.pacing import Frame
from p2p_durak.ui.screen.game.page import GamePage
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.chrome import draw_title
from p2p_durak.ui.screen.kit.dialogs import Menu, Prompt, Row, TextDialog
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Page, Shell
from p2p_durak.ui.screen.lobby.controls import LobbyControls
from p2p_durak.ui.screen.lobby.draw import draw_lobby
from p2p_durak.ui.screen.table import confirm
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text


class TablePage(GamePage):
    def __init__(self, shell: Shell, session: Session, home: Home, habits: Habits) -> None:
        super().__init__(shell, session.send)
        self._session, self._home, self._habits = session, home, habits
        self._alone = session.port is None
        self._room = LobbyControls(shell, session.send, self._table_view, self.more_buttons)
        self._in_room = True  # else the last game's result stays up between games
        self._leaving = False
        self._victim: bytes | None = None
        self._closed: asyncio.Future[events.Closed] = asyncio.get_running_loop().create_future()
        self.log += [(tr(warning), "bad") for warning in session.warnings]

    async def sit(self) -> events.Closed:
        """Until the table closes, or the player goes."""
        self.begin(self._session)
        try:
            closed = await self._closed
            if self.view and self.view.game and self.view.game.outcome and not self._leaving:
                await asyncio.sleep(3 * self.shell.settings.pace)  # to see how it ended
            return closed
        finally:
            self.end()

    def show(self, frame: Frame) -> None:
        lobby = frame.view.lobby
        if lobby is None:
            self._in_room = False
            self._room.reset()
        elif not lobby.starting and any(person.me and person.ready for person in lobby.seats):
            self._in_room |= bool(lobby.obstacle) or not all(p.ready for p in lobby.seats)
        super().show(frame)
        for event in frame.events:
            if isinstance(event, events.Closed):
                self._close(event)
            elif isinstance(event, events.DeckOffered) and self._own(event.dealer):
                self._victim = None

    @property
    def ticking(self) -> bool:
        game = self._live_game()
        if game and game.waiting:
            return not game.waiting.may_abandon and not game.waiting.stopped
        return game is not None and game.deadline is not None

    def draw(self, canvas: Canvas, box: Box) -> None:
        view, room = self.view, self._room
        if view and (lobby := self._lobby_shown()):
            draw_lobby(
                canvas,
                box,
                view,
                lobby,
                addresses=self._session.addresses,
                buttons=room.buttons(lobby),
                focus=room.focus(lobby),
                seat=room.seat(lobby),
                notice=self.notice,
                log=self.log,
            )
        elif view and view.game:
            draw_table(canvas, box, self.table.scene(view, view.game, self.log, self.notice))
        else:
            draw_title(canvas, box, "")
            canvas.centre(box.middle(box.width, 1), tr(Text("Looking for the other players…")))

    def click(self, thing: object) -> None:
        (self._room if self._lobby_shown() else self.table).click(thing)

    def actions(self) -> list[Action]:
        lobby = self._lobby_shown()
        if self.view is None or not (lobby or self.view.game):
            return [
                Action(key, tr(Text("leave")) * (key is keys.QUIT), self._step_away)
                for key in (keys.QUIT, keys.BACK)
            ]
        return [
            *(self._room.actions(lobby) if lobby else self.table.actions()),
            *(self.hint_actions() if self._alone else []),
            *(Action(key, tr(label), do) for key, label, _, do in self._entries()),
            Action(keys.MENU, tr(Text("menu")), self._menu),
            Action(keys.BACK, "", self._menu),
            reference.help_action(self.shell),
        ]

    def more_buttons(self) -> list[Action]:
        lobby, buttons = self.view and self.view.lobby, []
        if lobby and not self._lobby_shown():
            if any(person.me and not person.ready for person in lobby.seats):
                buttons.append(
                    Action(keys.NEXT, tr(Text("next game")), partial(self.send, commands.Ready()))
                )
            buttons.append(Action(None, tr(Text("seats")), self._enter_room))
        menu = Action(keys.MENU, tr(Text("menu")), self._menu)
        return [
            *buttons,
            menu,
            *[Action(None, tr(Text("leave")), self._ask_to_leave)] * bool(lobby),
        ]

    def _entries(self) -> list[tuple[keys.Key, Text, Text, Callable[[], object]]]:
        """Each has a key, a word for the bar and a line for the menu."""
        shell, view = self.shell, self._table_view

        def opens(page: Callable[[], Page]) -> Callable[[], None]:
            return lambda: shell.push(page())

        chat = opens(lambda: Prompt(shell, Text("Say:"), self._say, at_foot=True))
        type_in = opens(lambda: Prompt(shell, Text("Move:"), self._typed, at_foot=True))
        proofs = opens(lambda: reference.proofs_dialog(shell, lambda: view().game))
        rules = opens(lambda: reference.rules_dialog(shell, view().terms.options))
        players = opens(lambda: reference.players_dialog(shell, view, self._session.addresses))
        log = opens(
            lambda: TextDialog(shell, Text("Moves and chat"), lambda: self.log, from_end=True)
        )
        return [
            *[(keys.CHAT, Text("chat"), Text("Chat"), chat)] * (not self._alone),
            (keys.PROOFS, Text("proofs"), Text("What has been proved"), proofs),
            (keys.RULES, Text("rules"), Text("Rules"), rules),
            (keys.QUIT, Text("leave"), Text("Leave the table"), self._ask_to_leave),
            (keys.PLAYERS, Text("players"), Text("Players and score"), players),
            (keys.LOG, Text("log"), Text("Moves and chat"), log),
            (keys.TYPE, Text("type"), Text("Type a move"), type_in),
        ]

    def _menu(self) -> None:
        self.shell.push(Menu(self.shell, Text("Menu"), self._menu_rows))

    def _menu_rows(self) -> list[Row]:
        view, game = self._table_view(), self._live_game()
        rows = [Row(tr(Text("Back to the table")))]
        if self._alone:
            rows += [Row(tr(Text("Hint")), action.do) for action in self.hint_actions()]
        rows += [Row(tr(line), do) for key, _, line, do in self._entries() if key is not keys.QUIT]
        if view.terms.options.cut_trick == "on":
            rows.append(Row(tr(Text("The cut trick")), self._arm_trick))
        if game and game.seat is None:
            rows.append(Row(tr(Text("Play in the next game")), partial(self.send, commands.Sit())))
        rows.append(Row(tr(Text("Settings")), self._settings))
        rows.append(Row(tr(Text("Help")), reference.help_action(self.shell).do))
        if self._has_cards():
            rows.append(Row(tr(Text("Resign this game")), self._ask_to_resign))
        return [*rows, Row(tr(Text("Leave the table")), self._ask_to_leave)]

    def _settings(self) -> None:
        self.shell.push(settings_menu(self.shell, self._home, self._follow_settings))

    def _follow_settings(self) -> None:
        if self._habits.swap != self.shell.settings.swap:
            self._habits = replace(self._habits, swap=self.shell.settings.swap)
            self.send(self._habits)

    def _arm_trick(self) -> None:
        def arm(victim: bytes | None) -> None:
            self._victim = victim
            self.send(commands.ArmTrick(victim))

        def rows() -> list[Row]:
            note = tr(
                Text(
                    "When you next deal, offer this player the deck. "
                    "If they cut, they must deal and wear the cap."
                )
            )
            targets = [(p.key, p.name) for p in self._table_view().people if not p.me]
            return [
                Row(name + " ✓" * (key == self._victim), partial(arm, key), note=note * bool(key))
                for key, name in [*targets, (None, tr(Text("Nobody")))]
            ]

        self.shell.push(Menu(self.shell, Text("The cut trick"), rows))

    def _say(self, text: str) -> None:
        if text:
            self.send(commands.Say(text))

    def _typed(self, text: str) -> None:
        if text.lower() in ("?", "help", tr(Text("help"))):
            reference.help_action(self.shell).do()
        elif text:
            try:
                self._obey(read_line(text, self._table_view(), self._habits))
            except Problem as problem:
                self.refuse(problem.text)

    def _obey(self, command: Command) -> None:
        match command:
            case commands.Leave():
                self._ask_to_leave()
            case commands.Resign() if self._has_cards():
                self._ask_to_resign()
            case Habits(swap=swap):
                remember(self.shell, self._home, swap=swap)
                self._follow_settings()
            case _:
                self.send(command)

    def _ask_to_resign(self) -> None:
        confirm.ask_to_resign(self.shell, partial(self.send, commands.Resign()))

    def _ask_to_leave(self) -> None:
        game = self._live_game()
        if self._leaving:
            self._step_away()
        elif game and game.is_at_stake:
            confirm.ask_to_leave(self.shell, game, self._leave, self._step_away)
        else:
            self._leave()

    def _leave(self) -> None:
        self._leaving, self.notice = True, (tr(Text("Leaving…")), "plate")
        self.send(commands.Leave())
        self.pacer.give_up()

    def _step_away(self) -> None:
        self._leaving = True
        self._close(events.Closed())

    def _close(self, closed: events.Closed) -> None:
        if not self._closed.done():
            self._closed.set_result(closed)

    def _enter_room(self) -> None:
        self._in_room = True

    def _table_view(self) -> TableView:
        if self.view is None:
            raise RuntimeError("nothing is offered before the first update")
        return self.view

    def _lobby_shown(self) -> LobbyView | None:
        return self.view.lobby if self.view and (self._in_room or not self.view.game) else None

    def _live_game(self) -> GameView | None:
        game = self.view.game if self.view else None
        return game if game and not game.outcome else None

    def _own(self, seat: int) -> bool:
        game = self._live_game()
        return game is not None and seat in game.own

    def _has_cards(self) -> bool:
        game = self._live_game()
        return game is not None and game.is_at_stake
