"""The prompt_toolkit application: it draws each scene on its page, and passes the keys there."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Float,
    FloatContainer,
    Layout,
    UIContent,
    UIControl,
    Window,
)
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import Output
from prompt_toolkit.styles import DynamicStyle, Style

from p2p_durak.store.settings import Settings
from p2p_durak.ui.driver import Driver
from p2p_durak.ui.present.presenter import Value
from p2p_durak.ui.present.scenes import Body, GameScene, HomeScene, LobbyScene
from p2p_durak.ui.present.start import Start
from p2p_durak.ui.screen.home import HomePage
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Canvas
from p2p_durak.ui.screen.kit.chrome import draw_keys, draw_too_small, fits, room_above_keys
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.style import colour_depth, style
from p2p_durak.ui.screen.kit.terminal import HUNG_UP, Terminal
from p2p_durak.ui.screen.page import Page
from p2p_durak.ui.screen.sheets import Dialog, dialog_for
from p2p_durak.ui.text.glyphs import bare

_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


class Shell(UIControl):
    def __init__(self, driver: Driver, input: Input | None, output: Output | None) -> None:
        self._driver, self._presenter = driver, driver.presenter
        self._canvas = Canvas(0, 0)
        self._page = Page(self._choose, self._presenter.touch)
        self._kind: type[Body] | None = None
        self._dialogs: list[Dialog] = []
        self._pressed_at: Point | None = None  # by the left button alone
        self._window = Window(self, always_hide_cursor=True)
        self._line = BufferControl()
        typing = Condition(lambda: self._top is not None and self._top.typing is not None)
        self._field = Float(ConditionalContainer(Window(self._line, style="class:button"), typing))
        self._app: Application[int] = Application(
            Layout(FloatContainer(self._window, [self._field]), self._window),
            DynamicStyle(self._style),
            include_default_pygments_style=False,
            key_bindings=self._bindings(typing),
            full_screen=True,
            color_depth=colour_depth(),
            mouse_support=Condition(lambda: self.settings.mouse),
            after_render=lambda _: driver.has_drawn.set(),
            input=input,
            output=output,
        )
        # Else Escape waits to see whether it begins a longer sequence.
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05
        self._terminal = Terminal(self._app, self.exit, lambda: self.press("c-c"))

    @property
    def settings(self) -> Settings:
        return self._driver.context.preferences.settings

    async def run(self, start: Start) -> int:
        """Until the presenter or a signal ends it. The terminal is left as it was found."""
        driver = self._driver

        def begin() -> None:
            driver.on_change = self._refresh
            driver.ended.add_done_callback(lambda _: self.exit())
            driver.begin(start)

        try:
            with self._terminal.handling_signals():
                return await self._app.run_async(
                    begin, set_exception_handler=False, handle_sigint=False
                )
        except EOFError:
            return HUNG_UP

    def exit(self, code: int = 0) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=code)

    def say_after(self, lines: Sequence[str]) -> None:
        """Writes on the restored terminal, once `run` has returned."""
        self._app.output.write_raw("".join(bare(line) + "\n" for line in lines))
        self._app.output.flush()

    def press(self, name: str) -> None:
        with self._input():
            actions = (self._top or self._page).actions()
            if action := next((action for action in actions if action.answers(name)), None):
                action.do()

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        canvas = self._canvas = Canvas(width, height, ascii_only=self.settings.ascii)
        with self._guard():
            self._draw(canvas)
        field = canvas.field or canvas.box.row(-1)
        self._field.left, self._field.top, self._field.width, self._field.height = field
        return UIContent(canvas.fragments, line_count=height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        if mouse_event.event_type in _WHEEL:
            self.press(_WHEEL[mouse_event.event_type])
        elif mouse_event.event_type is MouseEventType.MOUSE_DOWN:
            is_plain = mouse_event.button is MouseButton.LEFT and not mouse_event.modifiers
            self._pressed_at = mouse_event.position if is_plain else None
        elif mouse_event.event_type is MouseEventType.MOUSE_UP:
            # Not every terminal says which button was let go, so the press decides.
            pressed_at, self._pressed_at = self._pressed_at, None
            thing = self._thing_at(mouse_event.position)
            if pressed_at is not None and thing == self._thing_at(pressed_at):
                self._click(thing)
        else:
            return NotImplemented  # spares a redraw each time the mouse moves
        return None

    def _thing_at(self, point: Point) -> object:
        return self._canvas.thing_at(self._canvas.column(point.x, point.y), point.y)

    def _click(self, thing: object) -> None:
        with self._input():
            if isinstance(thing, Action):
                thing.do()
            elif thing is not None:
                (self._top or self._page).click(thing)

    def _style(self) -> Style:
        return style(self.settings.theme, self.settings.four_colour, self._app.color_depth)

    def _draw(self, canvas: Canvas) -> None:
        if not fits(canvas.box):
            draw_too_small(canvas)
            return
        self._follow()
        box, scene = room_above_keys(canvas.box), self._page.scene
        self._page.draw(canvas, box)
        for dialog in self._dialogs:
            canvas.spot(canvas.box, None)  # only the one on top takes clicks
            dialog.draw(canvas, box)
        draw_keys(canvas, (self._top or self._page).actions())
        # The page has faded, so what must be seen goes over the bar.
        alert = (scene.notice.text if scene.notice else "") or scene.place.alert
        if self._top and not self._top.sheet.is_inline and alert:
            canvas.flush_right(canvas.box.row(-1), f" {alert} ", "turn")

    @property
    def _top(self) -> Dialog | None:
        return self._dialogs[-1] if self._dialogs else None

    def _choose(self, id: str, value: Value = None) -> None:
        self._presenter.choose(id, self._page.scene.moment, self._driver.clock(), value)

    def _back(self) -> None:
        self._presenter.back(self._driver.clock())

    def _follow(self) -> None:
        """Takes the latest scene. A page or a dialog keeps its cursor for as long as it is up."""
        scene = self._driver.scene()
        if (kind := type(scene.place.body)) is not self._kind:
            self._kind, self._page = kind, page_for(kind)(self._choose, self._presenter.touch)
        self._page.follow(scene)
        before, self._dialogs = self._dialogs, []
        for depth, sheet in enumerate(scene.sheets):
            is_same = depth < len(before) and before[depth].sheet.id == sheet.id
            dialog = before[depth] if is_same else dialog_for(sheet, self._choose, self._back)
            dialog.sheet = sheet
            self._dialogs.append(dialog)
        typing = self._top.typing if self._top else None
        if typing is not None:
            self._line.buffer = typing
        self._app.layout.focus(self._window if typing is None else self._line)

    def _refresh(self) -> None:
        if any(cue.line is None for cue in self._presenter.take_cues()):
            self._app.output.bell()
        self._app.invalidate()

    @contextmanager
    def _input(self) -> Iterator[None]:
        """Several keys may come between two pictures, and each needs the scene after the last."""
        with self._guard():
            self._presenter.dismiss()
            self._follow()
            yield
            self._follow()
            self._driver.refresh()

    def _bindings(self, typing: Condition) -> KeyBindings:
        def pressed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            self.press(key.value if isinstance(key, Keys) else keys.latin(key))

        def typed(event: KeyPressEvent) -> None:
            if not isinstance(event.key_sequence[0].key, Keys):
                event.current_buffer.insert_text(event.data)

        bindings = KeyBindings()
        for name in {name for key in keys.KEYS for name in key.names if len(name) > 1}:
            ends_typing = name in (*keys.ENTER.names, *keys.BACK.names, "c-c")
            bindings.add(name, filter=ends_typing or ~typing, eager=True)(pressed)
        bindings.add(Keys.Any, filter=~typing)(pressed)
        bindings.add(Keys.Any, filter=typing)(typed)
        bindings.add("c-l", eager=True)(lambda _: self._terminal.repaint())
        bindings.add("c-z", eager=True)(lambda _: self._terminal.suspend(whole_job=True))
        # Pasted text is never a run of commands.
        bindings.add(Keys.BracketedPaste, filter=~typing)(lambda _: None)
        return bindings

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Takes an error out through `run`, so that it is told on a restored terminal."""
        try:
            yield
        except Exception as error:
            if not self._app.is_running or self._app.is_done:
                raise
            self._app.exit(exception=error)


def page_for(kind: type[Body]) -> type[Page]:
    """The first frame is the home page's, and should not wait for the others to be imported."""
    if kind is GameScene:
        from p2p_durak.ui.screen.game.page import GamePage

        return GamePage
    if kind is LobbyScene:
        from p2p_durak.ui.screen.lobby import LobbyPage

        return LobbyPage
    return HomePage if kind is HomeScene else Page
