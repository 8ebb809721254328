"""The outside bot in the docs plays a whole game."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_example_plays_a_game_to_its_end(tmp_path):
    done = subprocess.run(
        [sys.executable, "docs/example_bot.py", "--level", "easy"],
        cwd=ROOT,
        env=os.environ | {"P2P_DURAK_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    [end] = map(json.loads, done.stdout.splitlines())
    assert end["reason"] in ("cards", "draw")
    assert Path(end["record"]).is_file()
