"""Drops the escape sequences that prompt_toolkit does not know, and would pass on as keys.

It also joins the halves of a character such as an emoji, which Windows hands over one at a time.
"""

import re
import time
from collections.abc import Iterable
from enum import Enum, auto

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys

# Seconds of silence that end a sequence, since Alt+] looks like the start of one.
LULL = 0.5

_NUMBERED_MOUSE = re.compile(r"\x1b\[<?\d{1,5};\d{1,5};\d{1,5}[mM]")
_NOT_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.BracketedPaste, Keys.ControlC)


class _In(Enum):
    NOTHING = auto()
    ESCAPE = auto()
    PARAMETERS = auto()  # up to a letter
    STRING = auto()  # up to a bell or another escape


_OPENERS = dict.fromkeys("[O", _In.PARAMETERS) | dict.fromkeys("]PX^_", _In.STRING)


class Sieve:
    """Esc is a key only when nothing follows it at once. The rest is framed as in ECMA-48."""

    def __init__(self) -> None:
        self._in = _In.NOTHING
        self._held: list[KeyPress] = []  # an Esc that may yet begin a sequence
        self._heard_at = 0.0
        self._half = ""  # a high surrogate, whose low one may come in a later read

    def sift(self, presses: Iterable[KeyPress]) -> list[KeyPress]:
        kept: list[KeyPress] = []
        for press in presses:
            now = time.monotonic()
            if now - self._heard_at > LULL and not self._held:
                self._in = _In.NOTHING
            self._heard_at = now
            kept += filter(None, map(self._whole, self._step(press)))
        return kept

    def flush(self, presses: Iterable[KeyPress]) -> list[KeyPress]:
        """As `sift`, when nothing has followed `presses`."""
        kept = self.sift(presses)
        return kept + self._enter(_In.NOTHING) if self._held else kept

    def _whole(self, press: KeyPress) -> KeyPress | None:
        """None for half a character. A half that never gets its other is dropped."""
        is_paste = press.key is Keys.BracketedPaste
        if isinstance(press.key, Keys) and not is_paste:
            return press
        text = self._half + press.data
        self._half = text[-1] if "\ud800" <= text[-1:] <= "\udbff" else ""
        text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
        if text == press.data:
            return press
        return KeyPress(press.key if is_paste else text, text) if text else None

    def _step(self, press: KeyPress) -> list[KeyPress]:
        was, char = self._in, press.data
        if press.key is Keys.Escape:
            before = self._enter(_In.PARAMETERS if char == "\x9b" else _In.ESCAPE)
            if char == "\x1b" and was is not _In.STRING:
                self._held = [press]
            return before
        if press.key in _NOT_KEYS:
            return self._enter(_In.NOTHING) + ([] if _is_garbled(press) else [press])
        if was is _In.NOTHING:
            return [press]
        if was is _In.ESCAPE:
            self._held = []
            self._in = _OPENERS.get(char, _In.NOTHING)
        elif char == "\a" or (was is _In.PARAMETERS and not " " <= char <= "?"):
            self._in = _In.NOTHING
        return []

    def _enter(self, state: _In) -> list[KeyPress]:
        """Returns the Esc that was held, which has turned out to be a key."""
        held, self._held, self._in = self._held, [], state
        return held


def _is_garbled(press: KeyPress) -> bool:
    """prompt_toolkit takes more for a mouse report than it can then read."""
    if press.key is not Keys.Vt100MouseEvent:
        return False
    if press.data[2] == "M":
        return ord(press.data[3]) not in typical_mouse_events
    return not _NUMBERED_MOUSE.fullmatch(press.data)
