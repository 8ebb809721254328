"""Keeps `.venv` in step with pyproject.toml. It needs nothing but Python, on any system."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(dev: bool) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells an older Python)
        sys.exit("p2p-durak needs Python 3.11 or later: https://www.python.org/downloads/")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [VENV / "ready-to-play"] + [VENV / "ready-to-test"] * dev
    if PYTHON.exists() and all(s.exists() and s.read_text() == wanted for s in stamps):
        return
    print("Setting up in .venv; this takes a minute, once.", file=sys.stderr, flush=True)
    try:
        if not stamps[0].exists() or not PYTHON.exists():
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit("Can't make a virtual environment. On Debian or Ubuntu: apt install python3-venv")
    # An older wheel is better than a newer release that would need a compiler.
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable"]
    if subprocess.call([*install, ".[dev]" if dev else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the internet connection and retry.")
    for stamp in stamps:
        stamp.write_text(wanted)


def run(*arguments: str) -> None:
    """Becomes `.venv`'s Python, so that signals and the terminal are its own."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    sys.exit(subprocess.call([PYTHON, *arguments]))
