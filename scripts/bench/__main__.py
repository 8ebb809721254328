"""Measures real peer processes on the test LAN. Needs root, and a machine that is otherwise idle.

sudo .venv/bin/python -m scripts.bench             everything, in about forty minutes
sudo .venv/bin/python -m scripts.bench opening     one part
"""

import argparse
import compileall
import sys
import tempfile
from pathlib import Path

from scripts.bench import compare, launch, play, recovery, scale, web
from scripts.bench.meters import multiplication
from scripts.lan import Lan, why_not
from scripts.players import Party
from scripts.released import ROOT

PARTS = {
    "opening": play.opening,
    "move": play.move,
    "throw": play.throw,
    "idle": play.idle,
    "memory": play.memory,
    "launch": launch.launch,
    "file": launch.single_file,
    "browse": launch.browse,
    "recovery": recovery.recovery,
    "play-on": recovery.playing_on,
    "tables": scale.tables,
    "spectators": scale.spectators,
    "long": scale.long_game,
    "stats": scale.stats,
    "page": web.page,
    "page-memory": web.memory,
    "compare": compare.compare,
    "compare-move": compare.move,
    "first-frame": compare.first_frame,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if reason := why_not():
        sys.exit(reason)
    # An installed copy has its bytecode, whatever this environment says about writing any.
    compileall.compile_dir(ROOT / "p2p_durak", quiet=1)
    print(f"one multiplication: {multiplication() * 1e6:.0f} µs of CPU")
    for part in parts:
        with Lan() as lan, tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
            for line in PARTS[part](lan, party):
                print(line, flush=True)


main()
