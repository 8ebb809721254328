"""Installs an earlier release from the repository's history, so that it can be run beside this one.

It goes into `.released/`, and shares this environment's libraries, so that a comparison shows only
what the game's own code has changed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Both call themselves 1.0.0, and speak protocol 1.
COMMITS = {"1.0.0": "65d39d3", "1.0.0-last": "bac8674"}


def installed(release: str) -> Path:
    """The folder to put on Python's path to run `release`."""
    target = ROOT / ".released" / release
    if (target / "p2p_durak").is_dir():
        return target
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "source.tar.gz"
        export = ["git", "archive", "--prefix=source/", f"--output={archive}", COMMITS[release]]
        if subprocess.call(export, cwd=ROOT):
            sys.exit(
                f"Release {release} is not in this clone's history. Try 'git fetch --unshallow'."
            )
        install = ["-m", "pip", "install", "--quiet", "--no-deps", f"--target={target}"]
        subprocess.check_call([sys.executable, *install, archive])
    return target
