"""Tries the game on Windows Python under Wine, on the test LAN and never on a real network.

    .venv/bin/python -m scripts.wine                   every step
    .venv/bin/python -m scripts.wine test [ARGUMENTS]  the suite; arguments go to pytest
    .venv/bin/python -m scripts.wine build             dist/p2p-durak.exe
    .venv/bin/python -m scripts.wine play              against Linux, with the .exe too
    .venv/bin/python -m scripts.wine launch            how soon the .exe shows its first frame

It needs root, wine, micromamba, uv and binutils, and keeps what it sets up in build/wine.
"""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.bench.launch import first_frames
from scripts.environment import CONSTRAINTS, ROOT
from scripts.exe.smoke import play
from scripts.lan import Host, Lan, why_not
from scripts.players import Party, program

FOLDER = ROOT / "build" / "wine"
WINDOWS_PYTHON = FOLDER / "python"
PYTHON = str(WINDOWS_PYTHON / "python.exe")
PREFIX = FOLDER / "prefix"
EXECUTABLE = ROOT / "dist" / "p2p-durak.exe"
VERSION = "3.11"  # later ones crash under Wine 8
_PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}


def install_python() -> None:
    if not Path(PYTHON).exists():
        create = ["micromamba", "create", "--quiet", "--yes", "--platform=win-64"]
        channel = ["--override-channels", "--channel=conda-forge"]
        subprocess.check_call([*create, *channel, "-p", WINDOWS_PYTHON, f"python={VERSION}"])
    for name in ("lib", "bin"):  # laid out for Linux, and Wine would take `lib` for `Lib`
        shutil.rmtree(WINDOWS_PYTHON / name, ignore_errors=True)
    system = ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={VERSION}"]
    wanted = ["-r", "pyproject.toml", "--all-extras", "-c", CONSTRAINTS.relative_to(ROOT)]
    target = ["--target", WINDOWS_PYTHON / "Lib" / "site-packages", "--python", sys.executable]
    subprocess.check_call(["uv", "pip", "install", "--quiet", *system, *wanted, *target], cwd=ROOT)
    # Importing numpy crashes Wine 8, and PyInstaller imports it if it is there.
    subprocess.check_call(["uv", "pip", "uninstall", "--quiet", "numpy", *target], cwd=ROOT)


def add_random_numbers() -> None:
    """`cryptography` imports a library that Wine 8 lacks, for a function that it has elsewhere."""
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if library.exists():
        return
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "forward.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036")
        for command in (
            ["as", os.devnull, "-o", "empty.o"],
            ["objcopy", "-O", "pe-x86-64", "empty.o"],
            ["ld", "-m", "i386pep", "--shared", "-e", "0", "empty.o", "forward.def", "-o", library],
        ):
            subprocess.check_call(command, cwd=folder)


class Wine:
    """Wine's server makes every socket, so it and all its programs must be on the one host."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.prefix = [
            *host.prefix,
            "env",
            f"WINEPREFIX={PREFIX}",
            "WINEDEBUG=-all",
            "WINEDLLOVERRIDES=mscoree,mshtml=",  # or it asks to download them
            "LC_ALL=C.UTF-8",  # for file names in any script; Windows' code page stays 1252
        ]
        paths = f"WINEPATH=Z:{WINDOWS_PYTHON};Z:{WINDOWS_PYTHON}/Library/bin"
        self.python = [paths, f"PYTHONPATH=Z:{ROOT}", "wine", PYTHON]

    def piped(self, *command: str) -> list[str]:
        """Windows Python under Wine can't start with a file for a standard stream."""
        return [*self.prefix, "bash", "-c", 'exec env "$@" 2> >(cat >&2)', "-", *command]

    def run(self, *command: str) -> int:
        with subprocess.Popen([*self.prefix, *command], cwd=ROOT, **_PIPES) as process:
            process.stdin.close()
            while printed := process.stdout.read1():
                sys.stdout.buffer.write(printed)
                sys.stdout.flush()
        return process.returncode


@contextlib.contextmanager
def started(host: Host) -> Iterator[Wine]:
    wine = Wine(host)
    # A server that is running already would be on another network.
    if subprocess.call([*wine.prefix, "timeout", "10", "wineserver", "--wait"]):
        sys.exit(f"Another run is using {PREFIX}.")
    PREFIX.mkdir(parents=True, exist_ok=True)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    try:
        if not (PREFIX / "drive_c").exists():
            subprocess.check_call([*wine.prefix, "wineboot", "--init"], **quiet)
            subprocess.check_call([*wine.prefix, "wine", "winecfg", "-v", "win10"], **quiet)
        add_random_numbers()
        # The first program's streams go to Wine's services, which would hold a later pipe open.
        code = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); input('\\n')"
        keeper = [*wine.prefix, *wine.python, "-c", code]
        with subprocess.Popen(keeper, **_PIPES) as process:
            process.stdout.readline()
            yield wine
    finally:
        subprocess.call([*wine.prefix, "wineserver", "--kill"])  # of this prefix alone


def against_linux(lan: Lan, wine: Wine, name: str, command: Sequence[str]) -> None:
    sides = {"Windows": wine.piped(*command), "Linux": [*lan.add_host().prefix, *program()]}
    for opener, joiner in (("Windows", "Linux"), ("Linux", "Windows")):
        with tempfile.TemporaryDirectory() as folder, Party(Path(folder)) as party:
            head = play(party, sides[opener], sides[joiner])
        print(f"{name}: {joiner} found {opener}'s table, and both ended on {head[:16]}")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("step", nargs="?", choices=("test", "build", "play", "launch"))
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    args = parser.parse_args()
    if reason := why_not():
        sys.exit(reason)
    tools = ("wine", "micromamba", "uv", "as", "objcopy", "ld")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"This needs {', '.join(missing)}.")
    install_python()
    failed = 0
    with Lan() as lan, started(lan.add_host()) as wine:
        if args.step in (None, "test"):
            pytest = ["-m", "pytest", "-q", "--numprocesses=2", "--dist=worksteal"]
            needs_numpy = "--ignore=tests/bots/test_fit.py"
            failed |= wine.run(*wine.python, *pytest, needs_numpy, *args.arguments)
        if args.step in (None, "build"):
            failed |= wine.run(*wine.python, "-m", "scripts.exe")
        if args.step in (None, "play"):
            against_linux(lan, wine, "Python", [*wine.python, "-m", "p2p_durak"])
            if EXECUTABLE.exists():
                against_linux(lan, wine, EXECUTABLE.name, ["wine", str(EXECUTABLE)])
        if args.step in (None, "launch"):
            if not EXECUTABLE.exists():
                sys.exit(f"{EXECUTABLE} is not built.")
            with tempfile.TemporaryDirectory() as folder:
                command = wine.piped("wine", str(EXECUTABLE))
                print(f"{EXECUTABLE.name}, {first_frames(command, Path(folder))}")
            for unpacked in PREFIX.glob("drive_c/users/*/Temp/_MEI*"):  # left when it is killed
                shutil.rmtree(unpacked)
    return failed


if __name__ == "__main__":
    sys.exit(main())
