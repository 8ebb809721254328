"""Keeps `.venv` in step with pyproject.toml. It needs nothing but Python, on any system."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / ".ci" / "constraints.txt"
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
_EXTRAS = {"play": ".", "test": ".[dev]", "build": ".[exe]"}


def prepare(purpose: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this is what tells an older Python)
        sys.exit("p2p-durak needs Python 3.11 or later: https://www.python.org/downloads/")
    try:
        _prepare(purpose)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Can't set up in {VENV}: {error}")


def _prepare(purpose: str) -> None:
    pinned = bool(os.environ.get("P2P_DURAK_PINNED"))
    recipe = (ROOT / "pyproject.toml").read_bytes() + (CONSTRAINTS.read_bytes() if pinned else b"")
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamps = [VENV / "ready-to-play", VENV / f"ready-to-{purpose}"]
    is_sound = _is_sound()
    if is_sound and all(s.exists() and s.read_text() == wanted for s in stamps):
        return
    print("Setting up in .venv; this takes a minute, once.", file=sys.stderr, flush=True)
    _link_relatively()  # an earlier install may have left a Python that can't start
    if not (is_sound and stamps[0].exists()):
        _create(afresh=not is_sound)
    # An older wheel is better than a newer release that would need a compiler.
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary"]
    if pinned:
        install += ["--constraint", CONSTRAINTS.relative_to(ROOT)]
    if subprocess.call([*install, "--editable", _EXTRAS[purpose]], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed. Check the internet connection and retry.")
    _link_relatively()
    for stamp in stamps:
        stamp.write_text(wanted)


def _is_sound() -> bool:
    """Whether `.venv`'s Python starts, and is of the version that its libraries are for.

    It only leads to the system's, which may have been upgraded or removed.
    """
    ask = [PYTHON, "-I", "-S", "-c", "import sys; print(*sys.version_info[:2], sep='.')"]
    try:
        made = re.search(rb"(?m)^version\w* *= *(\d+\.\d+)", (VENV / "pyvenv.cfg").read_bytes())
        answer = subprocess.run(ask, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return False
    return made is not None and made[1] == answer.stdout.strip()


def _create(afresh: bool) -> None:
    # `venv` keeps a link to a Python that is gone. Only a real environment is ever emptied.
    clear = afresh and (os.path.lexists(PYTHON) or (VENV / "pyvenv.cfg").exists())
    try:
        venv.create(VENV.resolve(), clear=clear, with_pip=True, symlinks=not WINDOWS)
    except (subprocess.CalledProcessError, SystemExit):
        if sys.platform == "linux" and shutil.which("apt"):
            sys.exit("Can't make a virtual environment. Try: sudo apt install python3-venv")
        sys.exit("Can't make a virtual environment. Reinstall Python, with pip, and retry.")


def _link_relatively() -> None:
    """pip writes this folder's path in UTF-8, and Python 3.11 reads it in the locale's encoding.

    The relative path is ASCII, whatever the folder is called.
    """
    libraries = "Lib" if WINDOWS else "lib/*"
    for link in VENV.glob(f"{libraries}/site-packages/*p2p_durak.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))


def run(*arguments: str) -> None:
    """Becomes `.venv`'s Python, so that signals and the terminal are its own."""
    try:
        if not WINDOWS:
            os.execv(PYTHON, [str(PYTHON), *arguments])
        # Windows sends Ctrl-C to both processes, and the other decides what it means.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except OSError as error:
        sys.exit(f"Can't start {PYTHON}: {error}. Delete {VENV} and retry.")
