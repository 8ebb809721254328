"""Regenerates docs/table.svg: runs the real program in a terminal emulator, and plays by keys
until there is a bout worth showing. The deal is really random, so each picture differs.

Needs a pseudo-terminal, so Linux or macOS.
"""

import argparse
import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

ROOT = Path(__file__).resolve().parent.parent
ARGUMENTS = ("solo", "--bots", "3", "--name", "Anna", "--lang", "en")
COLUMNS, ROWS = 120, 40
CELL, LINE = 9, 18
MOST_KEYS = 400
QUIET = 0.6  # seconds without output, after which the program is waiting for a key
FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace"

# Frames are drawn as lines from the middle of the cell, since fonts leave gaps between them.
_ARMS = {
    "─": "we", "│": "ns", "╭": "es", "╮": "ws", "╰": "ne", "╯": "nw",
    "═": "we", "║": "ns", "╔": "es", "╗": "ws", "╚": "ne", "╝": "nw",
}  # fmt: skip
_ENDS = {"n": (CELL / 2, 0), "s": (CELL / 2, LINE), "w": (0, LINE / 2), "e": (CELL, LINE / 2)}


def colours(cell: pyte.screens.Char) -> tuple[str, str]:
    ink = "#dadada" if cell.fg == "default" else f"#{cell.fg}"
    ground = "#000000" if cell.bg == "default" else f"#{cell.bg}"
    return (ground, ink) if cell.reverse else (ink, ground)


def shapes(screen: pyte.Screen) -> Iterator[str]:
    for y in range(screen.lines):
        row = [screen.buffer[y][x] for x in range(screen.columns)]
        for ground, run in groupby(enumerate(row), lambda item: colours(item[1])[1]):
            xs = [x for x, _ in run]
            yield (
                f'<rect x="{xs[0] * CELL}" y="{y * LINE}" width="{len(xs) * CELL}" '
                f'height="{LINE}" fill="{ground}" shape-rendering="crispEdges"/>'
            )
        inked = [(x * CELL, cell) for x, cell in enumerate(row) if cell.data.strip()]
        for (ink, bold), run in groupby(inked, lambda item: (colours(item[1])[0], item[1].bold)):
            yield from glyphs(list(run), y * LINE, ink, bold)


def glyphs(run: list[tuple[int, pyte.screens.Char]], y: int, ink: str, bold: bool) -> Iterator[str]:
    strokes = {1: "", 2.5: ""}
    letters = ""
    for x, cell in run:
        if cell.data in _ARMS:
            (x1, y1), (x2, y2) = (_ENDS[arm] for arm in _ARMS[cell.data])
            curve = f"M{x + x1} {y + y1}Q{x + CELL / 2} {y + LINE / 2} {x + x2} {y + y2}"
            strokes[2.5 if cell.data in "═║╔╗╚╝" else 1] += curve
        else:
            letters += f'<tspan x="{x}">{escape(cell.data)}</tspan>'
    for width, path in strokes.items():
        if path:
            yield f'<path d="{path}" stroke="{ink}" stroke-width="{width}" fill="none"/>'
    if letters:
        weight = ' font-weight="bold"' if bold else ""
        yield f'<text y="{y + 14}" fill="{ink}"{weight}>{letters}</text>'


def svg(screen: pyte.Screen) -> str:
    size = f"0 0 {screen.columns * CELL} {screen.lines * LINE}"
    font = f'font-family="{FONT}" font-size="15"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" {font}>'
    return "\n".join([head, *shapes(screen), "</svg>\n"])


def worth_showing(text: str) -> bool:
    """It is the player's move, with a choice, and at least two cards have been beaten."""
    bout = text.rpartition("Beaten:")[2].rpartition("picks up")[2]
    return (
        "YOUR MOVE" in text
        and "Enter play" in text
        and bout.count(" beats ") >= 2
        and "stock" in text
        and "discard" in text
    )


def play(terminal: int) -> pyte.Screen:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    for _ in range(MOST_KEYS):
        while select.select([terminal], [], [], QUIET)[0]:
            stream.feed(os.read(terminal, 1 << 16))
        text = "\n".join(screen.display)
        if worth_showing(text):
            return screen
        if "YOUR MOVE" in text or "►Next game" in text or "►Decline" in text or " deals◄" in text:
            os.write(terminal, b"\r")
    sys.exit("No bout worth showing came up. Run it again.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=ROOT / "docs" / "table.svg")
    target = parser.parse_args().file
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
    command = [sys.executable, "-m", "p2p_durak", *ARGUMENTS]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "settings.toml").write_text("pace = 0\n")
        env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        env |= {"P2P_DURAK_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env, cwd=ROOT) as game:
            try:
                target.write_text(svg(play(ours)), encoding="utf-8")
            finally:
                game.kill()  # asked nicely, it would wait for us to read its last frame
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
