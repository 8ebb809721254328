"""What real terminals and shells do that prompt_toolkit leaves to its caller."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.utils import get_cwidth

from p2p_durak.ui.output import drain
from p2p_durak.ui.screen.kit.escapes import Sieve
from p2p_durak.ui.text.glyphs import DRAWING, bare, can_show

HUNG_UP = 129

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
_END_OF_CYRILLIC = "\u0530"


class Terminal:
    def __init__(
        self, app: Application[int], exit: Callable[[int], None], interrupt: Callable[[], None]
    ) -> None:
        self._app, self._exit, self._interrupt = app, exit, interrupt
        # prompt_toolkit picks the classes for the system and later checks them, so its own
        # objects are changed, not wrapped.
        _sift(app.input)
        _on_failure(app.output, partial(exit, HUNG_UP))
        if isinstance(output := getattr(app.output, "vt100_output", app.output), Vt100_Output):
            _pin_cells(output)

    def repaint(self) -> None:
        """Sets every mode and draws every cell again."""
        self._app.renderer.reset()
        self._app.invalidate()

    def suspend(self, *, whole_job: bool = False) -> None:
        """Gives the terminal back to the shell, and returns after `fg`."""
        if sys.platform != "win32":
            self._app.renderer.erase()
            drain()
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            with self._app.input.cooked_mode():
                os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)
            self.repaint()

    @contextmanager
    def handling_signals(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()
        answers: dict[int, Callable[[], None]] = {
            signal.SIGINT: self._interrupt,
            signal.SIGTERM: partial(self._exit, 128 + signal.SIGTERM),
        }
        if sys.platform != "win32":
            answers[signal.SIGHUP] = partial(self._exit, HUNG_UP)
            answers[signal.SIGTSTP] = self.suspend
            answers[signal.SIGCONT] = self._take_back

        def answer(number: int) -> None:
            if self._app.is_running and not self._app.is_done:
                answers[number]()

        def caught(number: int, _frame: object) -> None:
            loop.call_soon_threadsafe(answer, number)

        allowed = threading.current_thread() is threading.main_thread()
        before = {number: signal.signal(number, caught) for number in answers if allowed}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def _take_back(self) -> None:
        """SIGSTOP gives no warning, and the shell has since set its own modes."""
        self._app.input.raw_mode().__enter__()  # the application undoes it as it ends
        self.repaint()


def _sift(input: Input) -> None:
    sieve, read, flush = Sieve(), input.read_keys, input.flush_keys
    input.read_keys = lambda: sieve.sift(read())  # type: ignore[method-assign]
    input.flush_keys = lambda: sieve.flush(flush())  # type: ignore[method-assign]


def _on_failure(output: Output, failed: Callable[[], None]) -> None:
    flush = output.flush

    def careful_flush() -> None:
        try:
            flush()
        except OSError:
            failed()

    output.flush = careful_flush  # type: ignore[method-assign]


def _pin_cells(output: Vt100_Output) -> None:
    """Puts the cursor where it belongs after a cell, however wide the terminal has drawn it."""
    write = output.write

    def write_cell(data: str) -> None:
        is_common = len(data) == 1 and (data < _END_OF_CYRILLIC or data in DRAWING)
        if data.isascii() or (is_common and can_show(data)):
            write(data)
            return
        width = get_cwidth(data)
        for text in (" " * width, bare(data)):
            output.write_raw(_SAVE_CURSOR)
            write(text)
            output.write_raw(_RESTORE_CURSOR)
        output.cursor_forward(width)

    output.write = write_cell  # type: ignore[method-assign]
