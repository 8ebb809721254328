"""The menu at a real table, and the keys that are shortcuts to its rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Command
from p2p_durak.ui.control.controller import Controller
from p2p_durak.ui.screen.common import reference
from p2p_durak.ui.screen.common.settings import settings_menu
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.screen.kit.dialogs import Menu, Prompt, Row, TextDialog
from p2p_durak.ui.screen.kit.keys import Action, Callback
from p2p_durak.ui.screen.kit.shell import Page, Shell
from p2p_durak.ui.screen.table.phrases import PhraseMenu
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


@dataclass(frozen=True, slots=True)
class _Shortcut:
    key: keys.Key
    word: Text | None  # in the bar of keys
    line: Text  # in the menu
    do: Callback


class TableMenu:
    def __init__(
        self,
        shell: Shell,
        control: Controller,
        *,
        addresses: Callable[[], Sequence[str]],
        log: Callable[[], Sequence[Span]],
        hints: Callable[[], Sequence[Action]],
        change_rules: Callable[[], Sequence[Action]],
        submit: Callable[[Command], None],
        read_typed: Callable[[str], None],
    ) -> None:
        self._shell, self._control = shell, control
        self._addresses, self._log, self._hints = addresses, log, hints
        self._submit, self._read_typed = submit, read_typed
        self._change_rules = change_rules

    def open(self) -> None:
        self._shell.push(Menu(self._shell, Text("Menu"), self._rows))

    def actions(self) -> list[Action]:
        return [
            *(
                Action(each.key, tr(each.word) if each.word else "", each.do)
                for each in self._shortcuts()
            ),
            Action(keys.MENU, tr(Text("menu")), self.open),
            Action(keys.BACK, "", self.open),
            reference.help_action(self._shell),
        ]

    def _shortcuts(self) -> list[_Shortcut]:
        shell, control = self._shell, self._control

        def opens(page: Callable[[], Page]) -> Callback:
            return lambda: shell.push(page())

        chat = opens(lambda: Prompt(shell, Text("Say:"), self._say, at_foot=True))
        proofs = opens(lambda: reference.proofs_dialog(shell, lambda: control.game))
        rules = opens(lambda: reference.table_rules_dialog(shell, lambda: control.view))
        players = opens(
            lambda: reference.players_dialog(shell, lambda: control.view, self._addresses())
        )
        log = opens(lambda: TextDialog(shell, Text("Moves and chat"), self._log, from_end=True))
        phrases = opens(lambda: PhraseMenu(shell, self._say))
        # During play the mark in the title is all that is said of the proofs.
        proofs_word = None if control.live_game else Text("proofs")
        shortcuts = [
            _Shortcut(keys.RULES, Text("rules"), Text("Rules"), rules),
            _Shortcut(keys.QUIT, Text("leave"), Text("Leave the table"), self._leave),
            _Shortcut(keys.PLAYERS, Text("players"), Text("Players and score"), players),
            _Shortcut(keys.LOG, Text("log"), Text("Moves and chat"), log),
            _Shortcut(keys.TYPE, Text("type"), Text("Type a move"), self._type_move),
            _Shortcut(keys.PROOFS, proofs_word, Text("What has been proved"), proofs),
        ]
        if not control.solo:
            shortcuts[:0] = [
                _Shortcut(keys.CHAT, Text("chat"), Text("Chat"), chat),
                _Shortcut(keys.PHRASE, Text("phrase"), Text("Say a ready-made phrase"), phrases),
            ]
        return shortcuts

    def _rows(self) -> list[Row]:
        control, game = self._control, self._control.live_game
        rows = [Row(tr(Text("Back to the table")))]
        rows += [Row(tr(Text("Hint")), hint.do) for hint in self._hints()]
        rows += [
            Row(tr(each.line), each.do) for each in self._shortcuts() if each.key is not keys.QUIT
        ]
        rows += [Row(tr(Text("Change the rules")), each.do) for each in self._change_rules()]
        if control.view.terms.options.cut_trick == "on":
            rows.append(Row(tr(Text("The cut trick")), self._open_cut_trick))
        if game and game.seat is None:
            sit = partial(self._submit, commands.Sit())
            rows.append(Row(tr(Text("Play in the next game")), sit))
        rows.append(Row(tr(Text("Settings")), self._open_settings))
        rows.append(Row(tr(Text("Help")), reference.help_action(self._shell).do))
        if control.is_at_stake:
            resign = partial(self._submit, commands.Resign())
            rows.append(Row(tr(Text("Resign this game")), resign))
        return [*rows, Row(tr(Text("Leave the table")), self._leave)]

    def _type_move(self) -> None:
        self._shell.push(Prompt(self._shell, Text("Move:"), self._read_typed, at_foot=True))

    def _open_settings(self) -> None:
        self._shell.push(settings_menu(self._shell, self._control.prefer))

    def _open_cut_trick(self) -> None:
        note = Text(
            "When you next deal, offer this player the deck. "
            "If they cut, they must deal and wear the cap."
        )

        def row(name: str, key: bytes | None) -> Row:
            label = f"{name} ✓" if key == self._control.victim else name
            arm = partial(self._submit, commands.ArmTrick(key))
            return Row(label, arm, note=tr(note) if key else "")

        def rows() -> list[Row]:
            others = [person for person in self._control.view.people if not person.me]
            return [*(row(each.name, each.key) for each in others), row(tr(Text("Nobody")), None)]

        self._shell.push(Menu(self._shell, Text("The cut trick"), rows))

    def _say(self, text: str) -> None:
        if text:
            self._submit(commands.Say(text))

    def _leave(self) -> None:
        self._submit(commands.Leave())
