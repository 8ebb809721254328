"""Standard output and standard error: their encoding, and what to do when they fail."""

import errno
import io
import os
import sys
from typing import TextIO

from p2p_durak.ui.text import glyphs
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


def prepare() -> bool:
    """A terminal keeps its encoding, and a pipe or a file gets UTF-8. True for a terminal."""
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)
    glyphs.use(sys.stdout.encoding or "utf-8")
    return sys.stdout.isatty()


def _prepared(stream: TextIO | None) -> TextIO:
    if stream is None:  # closed before the program began
        return io.StringIO()
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    return stream


def complain(why: Text) -> None:
    try:
        print(tr(why), file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Drops what `stream` can't write, or Python would complain of it on the way out."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def reader_gone(error: OSError, on_terminal: bool) -> int | None:
    """If the pipe or the terminal has closed, the exit code that its signal would give."""
    if error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL):
        return 141
    return 129 if on_terminal and error.errno == errno.EIO else None
