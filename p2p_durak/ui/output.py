"""Standard output that never makes the event loop wait.

A reader can hold output up for any time: with Ctrl-S, by selecting text in a Windows console, or
by not emptying a pipe. The peer shares the loop with the interface, and would then fall silent.
So what is written waits in memory, and a thread passes it on in order.
"""

import io
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO, cast


class _Queued(io.TextIOBase):
    def __init__(
        self, stream: TextIO, writer: ThreadPoolExecutor, failed: Callable[[], object]
    ) -> None:
        self._stream, self.writer, self._failed = stream, writer, failed
        self._unsent: list[str] = []
        self.failure: OSError | None = None

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def write(self, text: str) -> int:
        self._unsent.append(text)
        if text.endswith("\n"):
            self.flush()
        return len(text)

    def flush(self) -> None:
        if self._unsent:
            unsent, self._unsent = self._unsent, []
            self.writer.submit(self._pass_on, "".join(unsent))

    def _pass_on(self, text: str) -> None:
        if self.failure:
            return
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            self.failure = error
            self._failed()


@contextmanager
def queued(failed: Callable[[], object]) -> Iterator[None]:
    """Waits for the reader only at the end.

    If standard output fails, `failed` is called on another thread, and the error is raised then.
    """
    if sys.platform != "win32":
        with suppress(OSError, ValueError):
            os.set_blocking(sys.stdout.fileno(), True)  # another program may have left it otherwise
    with _escapes_kept_on(), ThreadPoolExecutor(1, "output") as writer:
        out, err = _Queued(sys.stdout, writer, failed), _Queued(sys.stderr, writer, lambda: None)
        with out, err, redirect_stdout(cast(TextIO, out)), redirect_stderr(cast(TextIO, err)):
            yield
    if out.failure:
        raise out.failure


def drain() -> None:
    """Returns once all that has been written has gone out."""
    if isinstance(sys.stdout, _Queued):
        sys.stdout.flush()
        sys.stdout.writer.submit(int).result()


@contextmanager
def _escapes_kept_on() -> Iterator[None]:
    """prompt_toolkit has a Windows console obey escape sequences only during each of its writes."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        system, mode, obeys_escapes = ctypes.windll.kernel32, DWORD(), 0x0004
        console = HANDLE(system.GetStdHandle(-11))
        is_console = system.GetConsoleMode(console, ctypes.byref(mode))
        if is_console:
            system.SetConsoleMode(console, mode.value | obeys_escapes)
        try:
            yield
        finally:
            if is_console:
                system.SetConsoleMode(console, mode)
    else:
        yield
