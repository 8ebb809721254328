"""The lobby's controls: the buttons, and above them the seats."""

from collections.abc import Callable
from functools import partial

from p2p_durak.levels import LEVELS
from p2p_durak.table.api import commands
from p2p_durak.table.api.views import LobbyView, TableView
from p2p_durak.ui.control.controller import Controller
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.dialogs import Menu, Row
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import level_name
from p2p_durak.words import Text


def ready_label(view: TableView) -> Text:
    if view.next_terms != view.terms:
        return Text("agree and play")
    return Text("next game") if view.game else Text("I am ready")


class LobbyControls:
    def __init__(
        self,
        shell: Shell,
        control: Controller,
        more_buttons: Callable[[], list[Action]],
    ) -> None:
        self._shell = shell
        self._control = control
        self._more_buttons = more_buttons
        # The focus is kept by label and by key, not by index, since people come and go.
        self._button = ""
        self._person: bytes | None = None

    def reset(self) -> None:
        self._button, self._person = "", None

    def seat(self, lobby: LobbyView) -> int | None:
        return _seat_of(lobby, self._person)

    def focus(self, lobby: LobbyView) -> int | None:
        labels = [button.label for button in self.buttons(lobby)]
        if self.seat(lobby) is not None:
            return None
        return labels.index(self._button) if self._button in labels else 0

    def buttons(self, lobby: LobbyView) -> list[Action]:
        def button(label: Text, command: commands.Command, key: keys.Key | None = None) -> Action:
            return Action(key, tr(label), partial(self._control.submit, command))

        buttons, all_ready = [], all(person.ready for person in lobby.seats)
        if any(person.me and not person.ready for person in lobby.seats):
            buttons.append(button(ready_label(self._control.view), commands.Ready(), keys.NEXT))
            if lobby.proposal and not (lobby.declined or lobby.gathering):
                buttons.append(button(Text("keep the old rules"), commands.KeepRules()))
        elif lobby.gathering and all_ready:
            buttons.append(button(Text("start"), commands.Start(), keys.NEXT))
        elif not lobby.seated and not lobby.wants_seat:
            buttons.append(button(Text("sit down"), commands.Sit()))
        more = self._more_buttons()
        if lobby.seated and len(lobby.seats) < self._control.view.next_terms.capacity:
            more.insert(0 if buttons else 1, Action(None, tr(Text("add a bot")), self._add_bot))
        if lobby.gathering and not buttons:
            # Never first, where a second press of Enter would leave the slower players out.
            more.insert(-1, button(Text("start without them"), commands.Start()))
        return buttons + more

    def actions(self, lobby: LobbyView) -> list[Action]:
        buttons, seat, focus = self.buttons(lobby), self.seat(lobby), self.focus(lobby)

        def move_between_seats(by: int) -> None:
            stops = [*(person.key for person in lobby.seats), None]
            self._person = stops[((len(stops) - 1 if seat is None else seat) + by) % len(stops)]

        def move(by: int) -> None:
            self._person = None
            self._button = buttons[((focus or 0) + by) % len(buttons)].label

        enter = Action(keys.ENTER, tr(Text("move or remove")), partial(self.click, seat))
        if focus is not None:
            enter = Action(keys.ENTER, buttons[focus].label, buttons[focus].do)
        return [
            *keys.each(keys.ACROSS, tr(Text("choose")), move, -1, 1),
            enter,
            *keys.each(keys.UPDOWN, tr(Text("seats and partners")), move_between_seats, -1, 1),
            *(Action(button.key, "", button.do) for button in buttons),
        ]

    def click(self, thing: object) -> None:
        lobby = self._control.view.lobby
        if isinstance(thing, int) and lobby and thing < len(lobby.seats):
            person = lobby.seats[thing]
            self._shell.push(Menu(self._shell, person.name, partial(self._seat_rows, person.key)))

    def _seat_rows(self, key: bytes) -> list[Row]:
        lobby, rows = self._control.view.lobby, []
        seat = _seat_of(lobby, key) if lobby else None

        def row(label: Text, command: commands.Command) -> Row:
            return Row(tr(label), partial(self._control.submit, command))

        if lobby and seat is not None:
            person = lobby.seats[seat]
            for place, other in enumerate(lobby.seats):
                label = Text("Change places with {name}", name=other.name)
                if place != seat and person.me:
                    rows.append(row(label, commands.Reseat(place)))
                elif place != seat and other.me:
                    rows.insert(0, row(Text("Take this seat"), commands.Reseat(seat)))
                elif place != seat and lobby.gathering:
                    rows.append(row(label, commands.Reseat(place, seat)))
            if person.me:
                rows.append(row(Text("Stand up and watch"), commands.Sit(False)))
            elif person.level:
                rows.append(row(Text("Remove this bot"), commands.Dismiss(seat)))
            elif lobby.gathering:
                rows.append(row(Text("Turn this player away"), commands.Dismiss(seat)))
        return [*rows, Row(tr(Text("Back")))]

    def _add_bot(self) -> None:
        levels = sorted(LEVELS, key=lambda level: level != self._shell.settings.level)
        rows = [
            Row(level_name(each), partial(self._control.submit, commands.AddBot(each)))
            for each in levels
        ]
        self._shell.push(Menu(self._shell, Text("Add a bot"), lambda: rows))


def _seat_of(lobby: LobbyView, key: bytes | None) -> int | None:
    return next((seat for seat, person in enumerate(lobby.seats) if person.key == key), None)
