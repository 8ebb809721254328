"""Showing the player the way to the table in their browser."""

import os
import threading
import webbrowser
from contextlib import suppress

from p2p_durak.cli import one_file, streams
from p2p_durak.words import Text


def invite(address: str, once: str) -> None:
    """`once` goes on a command line, which other users can read, so it works only once."""
    print(address, flush=True)
    streams.complain(
        Text(
            "The table is in your browser. If it has not opened, go to the address above, and "
            "show that to nobody. Keep this window open; Ctrl-C stops."
        )
    )
    # PyInstaller points this at the single file's own libraries, which would break a browser.
    if one_file.BUNDLED and "LD_LIBRARY_PATH" in os.environ:
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    # Some browsers return only when they are closed.
    threading.Thread(target=_open, args=(once,), daemon=True).start()


def _open(address: str) -> None:
    with suppress(webbrowser.Error, OSError):  # the player has been given the address
        webbrowser.open(address)
