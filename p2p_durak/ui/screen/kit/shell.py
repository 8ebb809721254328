"""A stack of pages in one prompt_toolkit application."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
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
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType
from prompt_toolkit.output import Output
from prompt_toolkit.styles import DynamicStyle, Style

from p2p_durak.store.settings import Settings
from p2p_durak.ui.control.preferences import Preferences
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.chrome import draw_keys, draw_too_small, fits, room_above_keys
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.style import colour_depth, style
from p2p_durak.ui.screen.kit.terminal import HUNG_UP, Terminal
from p2p_durak.ui.text.glyphs import bare

_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}


class Page:
    floats = False  # drawn over the page beneath
    typing: Buffer | None = None  # takes the keys that are text

    def draw(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        """What can be done now, most useful first: the bar shows as many as fit."""
        raise NotImplementedError

    def click(self, thing: object) -> None:
        """A click on a `thing` that this page gave to `Canvas.spot`, unless it is an `Action`."""

    def before_input(self) -> None:
        """A key or a click is about to be acted on."""

    def on_covered(self, is_covered: bool) -> None:
        """A dialog or another page has opened over this one, or the last of them has closed."""

    @property
    def alert(self) -> str:
        """What must be seen even while a dialog lies over this page."""
        return ""

    @property
    def ticking(self) -> bool:
        """Shows seconds, so must be redrawn as they pass."""
        return False


class Shell(UIControl):
    def __init__(
        self, preferences: Preferences, input: Input | None, output: Output | None
    ) -> None:
        self.preferences = preferences
        self.pages: list[Page] = []
        self._canvas = Canvas(0, 0)
        self._tasks: set[asyncio.Task[None]] = set()
        self._drawn = asyncio.Event()
        self._tick: asyncio.TimerHandle | None = None
        self._window = Window(self, always_hide_cursor=True)
        self._line = BufferControl()
        typing = Condition(lambda: self.pages[-1].typing is not None)
        self._field = Float(ConditionalContainer(Window(self._line, style="class:button"), typing))
        self._app: Application[int] = Application(
            Layout(FloatContainer(self._window, [self._field]), self._window),
            DynamicStyle(self._style),
            include_default_pygments_style=False,
            key_bindings=self._bindings(typing),
            full_screen=True,
            color_depth=colour_depth(),
            mouse_support=Condition(lambda: self.settings.mouse),
            after_render=lambda _: self._drawn.set(),
            input=input,
            output=output,
        )
        # Else Escape waits to see whether it begins a longer sequence.
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05
        self._terminal = Terminal(self._app, self.exit, lambda: self.press("c-c"))

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    async def run(self, first: Page, start: Callable[[], object] = lambda: None) -> int:
        """Shows `first` until `exit`. However it ends, the terminal is left as it was found."""
        self.push(first)

        def begin() -> None:
            start()

        try:
            with self._terminal.handling_signals():
                return await self._app.run_async(
                    begin, set_exception_handler=False, handle_sigint=False
                )
        except EOFError:
            return HUNG_UP
        finally:
            if self._tick:
                self._tick.cancel()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def exit(self, code: int = 0) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=code)

    def say_after(self, text: str) -> None:
        """Writes on the restored terminal, once `run` has returned."""
        self._app.output.write_raw("".join(bare(line) + "\n" for line in text.split("\n")))
        self._app.output.flush()

    async def first_frame(self) -> None:
        """Slow imports that wait for this do not hold up the first picture."""
        await self._drawn.wait()

    def push(self, page: Page) -> None:
        self.pages.append(page)
        if len(self.pages) > 1:
            self.pages[-2].on_covered(True)
        self.refresh()

    def replace(self, old: Page, new: Page) -> None:
        self.pages[self.pages.index(old)] = new

    def close(self, page: Page) -> None:
        """Removes `page` and all above it. Closing the first page ends the program."""
        if page is self.pages[0]:
            self.exit()
        elif page in self.pages:
            del self.pages[self.pages.index(page) :]
            self.pages[-1].on_covered(False)
            self.refresh()

    def refresh(self) -> None:
        typing = self.pages[-1].typing
        if typing is not None:
            self._line.buffer = typing
        self._app.layout.focus(self._window if typing is None else self._line)
        self._app.invalidate()

    def ring(self) -> None:
        if self.settings.bell:
            self._app.output.bell()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs `work` while the screen is up. If it fails, so does the program."""

        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                with self._guard():
                    task.result()

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def press(self, name: str) -> None:
        with self._guard():
            self.pages[-1].before_input()
            actions = self.pages[-1].actions()
            if action := next((action for action in actions if action.answers(name)), None):
                action.do()
            self.refresh()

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
        elif mouse_event.event_type is MouseEventType.MOUSE_UP:
            x, y = mouse_event.position
            with self._guard():
                self.pages[-1].before_input()
                thing = self._canvas.thing_at(self._canvas.column(x, y), y)
                if isinstance(thing, Action):
                    thing.do()
                elif thing is not None:
                    self.pages[-1].click(thing)
                self.refresh()
        else:
            return NotImplemented  # spares a redraw each time the mouse moves
        return None

    def _style(self) -> Style:
        return style(self.settings.theme, self.settings.four_colour, self._app.color_depth)

    def _draw(self, canvas: Canvas) -> None:
        if not fits(canvas.box):
            draw_too_small(canvas)
            return
        ground = max((i for i, page in enumerate(self.pages) if not page.floats), default=0)
        for page in self.pages[ground:]:
            canvas.spot(canvas.box, None)  # only the top page takes clicks
            page.draw(canvas, room_above_keys(canvas.box))
        draw_keys(canvas, self.pages[-1].actions(), canvas.field)
        if self.pages[-1].floats and (alert := self.pages[ground].alert):
            canvas.flush_right(canvas.box.row(-1), f" {alert} ", "turn")
        if self._tick:
            self._tick.cancel()
        if any(page.ticking for page in self.pages[ground:]):
            self._tick = asyncio.get_running_loop().call_later(1, self._app.invalidate)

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
