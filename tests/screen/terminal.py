"""A terminal emulator that the real interface draws on and reads its keys from."""

import asyncio
import contextvars
from contextlib import asynccontextmanager

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
HOME, END, ENTER, ESCAPE, TAB, CTRL_C = "\x1b[H", "\x1b[F", "\r", "\x1b", "\t", "\x03"
PATIENCE = 60  # seconds; only a failing test waits this long


class Terminal:
    encoding = "utf-8"

    def __init__(self, keyboard, columns, rows):
        self.keyboard = keyboard
        self.screen = pyte.Screen(columns, rows)
        self.output = Vt100_Output(self, self._size, term="xterm-256color", enable_cpr=False)
        self.raw = ""
        self.program = None
        self._stream = pyte.Stream(self.screen)
        self._drawn = asyncio.Event()
        self._lines = {}

    def _size(self):
        return Size(self.screen.lines, self.screen.columns)

    def write(self, data):
        self.raw += data
        self._stream.feed(data)
        self._drawn.set()

    def flush(self):
        pass

    def isatty(self):
        return True

    @property
    def lines(self):
        # pyte's own `display` measures every character again, which is most of a test's time.
        for y in self.screen.dirty:
            row = self.screen.buffer[y]
            self._lines[y] = "".join(row[x].data for x in range(self.screen.columns))
        self.screen.dirty.clear()
        return [self._lines.get(y, "") for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prose(self):
        """The text with its line breaks and frames taken out, to find a wrapped sentence."""
        return " ".join(word for word in self.text.replace("│", " ").split(" ") if word).replace(
            " \n ", " "
        )

    def press(self, *keys):
        self.keyboard.send_text("".join(keys))

    def find(self, text):
        """The column and row where `text` last appears."""
        y = max(y for y, line in enumerate(self.lines) if text in line)
        return self.lines[y].rindex(text), y

    def cell(self, x, y):
        return self.screen.buffer[y][x]

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := condition()):
                    if self.program.done():
                        raise AssertionError(f"exited with {self.program.result()}:\n{self.text}")
                    self._drawn.clear()
                    await self._drawn.wait()
        except TimeoutError:
            raise AssertionError(f"never came:\n{self.text}") from None
        return found

    async def sees(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    async def loses(self, text):
        await self.until(lambda: text not in self.text)

    async def pick(self, label):
        """Goes down an open menu to the row that starts with `label`, and presses Enter."""
        await self.sees(label)
        for _ in range(20):
            if f"► {label}" in self.text:
                return self.press(ENTER)
            await self.changes(DOWN)
        raise AssertionError(f"no row {label}:\n{self.text}")

    async def changes(self, *keys):
        before = self.text
        self.press(*keys)
        await self.until(lambda: self.text != before)

    async def exit_code(self):
        return await asyncio.wait_for(self.program, PATIENCE)

    @property
    def restored(self):
        """Off the alternate screen, with the cursor shown and the mouse let go."""
        modes = [("1049h", "1049l"), ("25l", "25h"), ("1000h", "1000l")]
        return all(
            self.raw.rfind("\x1b[?" + on) <= self.raw.rfind("\x1b[?" + off) for on, off in modes
        )


@asynccontextmanager
async def terminal(start, size=(80, 24)):
    """Runs `start(input=, output=)` on a new terminal."""
    with create_pipe_input() as keyboard:
        term = Terminal(keyboard, *size)

        async def program():
            with create_app_session(keyboard, term.output):
                return await start(input=keyboard, output=term.output)

        term.program = asyncio.create_task(program(), context=contextvars.copy_context())
        term.program.add_done_callback(lambda _: term._drawn.set())
        try:
            yield term
        finally:
            term.program.cancel()
            await asyncio.wait([term.program])
