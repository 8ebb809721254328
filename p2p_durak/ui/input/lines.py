"""Standard input as lines, without blocking the event loop."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import AsyncGenerator, Iterator

MAX_LINE = 4096


async def stdin_lines() -> AsyncGenerator[str, None]:
    # A thread, because no event loop can wait on a Windows console or on a plain file.
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    taken = threading.Semaphore(0)

    def pump() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            with contextlib.suppress(OSError, ValueError):
                for line in _read_lines():
                    loop.call_soon_threadsafe(lines.put_nowait, line)
                    taken.acquire()
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=pump, name="stdin", daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line.removeprefix("\ufeff").rstrip("\r\n")
        taken.release()


def _read_lines() -> Iterator[str]:
    """Of a line that is too long, only the start."""
    if sys.stdin is None:
        return
    if sys.platform == "win32" and sys.stdin.isatty():
        yield from iter(lambda: sys.stdin.readline()[:MAX_LINE], "")
        return
    # Not through sys.stdin, whose lock a blocked thread would hold as the interpreter exits.
    encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8"
    pending = b""
    while chunk := os.read(sys.stdin.fileno(), MAX_LINE):
        *whole, pending = (part[:MAX_LINE] for part in (pending + chunk).split(b"\n"))
        yield from (line.decode(encoding, "replace") for line in whole)
    if pending:
        yield pending.decode(encoding, "replace")
