"""What goes into the single executable. PyInstaller runs this through `p2p-durak.spec`."""

import re
import shutil
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.building.api import EXE, PYZ
from PyInstaller.building.build_main import Analysis

from p2p_durak.bots import weights
from p2p_durak.cli.one_file import LICENCES, ZEROCONF_SOURCE
from p2p_durak.ui.text.i18n import CATALOGUES
from p2p_durak.ui.web.server import PAGE, TYPES
from scripts.environment import ROOT
from scripts.exe import licences

WORK = ROOT / "build" / f"exe-{sys.platform}"
# Never used, and each would bring a native library or a licence more. Readline's is the GPL.
_UNUSED = [
    *("readline", "curses", "_curses", "sqlite3", "tkinter", "_uuid", "pydoc", "_pyrepl"),
    *("bz2", "_bz2", "lzma", "_lzma", "compression.zstd", "_zstd", "_decimal", "multiprocessing"),
]
_DATA = [CATALOGUES / "*.mo", weights.FOLDER / "*.json", weights.FOLDER / "*.msgpack"]
_DATA += {path.parent / f"*{path.suffix}" for path in PAGE.rglob("*") if path.suffix in TYPES}
# Every system that can run the file has these: Windows since 10.
_SYSTEM = re.compile(r"api-ms-win-|ucrtbase\.|libgcc_s\.", re.IGNORECASE)


def bundle() -> None:
    needed = _needed()
    owners = metadata.packages_distributions()
    strangers = [
        module
        for module, names in owners.items()
        if module.isidentifier()
        and module != "p2p_durak"
        and not {*map(canonicalize_name, names)} & {*needed, "pyinstaller"}
    ]
    pure = _pure_zeroconf()
    found = Analysis(
        [str(Path(__file__).with_name("entry.py"))],
        pathex=[str(pure), str(ROOT)],
        datas=[(str(files), str(files.parent.relative_to(ROOT))) for files in _DATA],
        hiddenimports=["_cffi_backend"],  # imported from C
        excludes=[*_UNUSED, *strangers],
    )
    binaries = [entry for entry in found.binaries if not _SYSTEM.match(Path(entry[0]).name)]
    libraries = [Path(name).name for name, _, kind in binaries if kind == "BINARY"]
    (WORK / LICENCES.name).write_text(licences.compose(needed, libraries), "utf-8")
    shutil.make_archive(str(WORK / ZEROCONF_SOURCE.stem), "zip", pure)
    extras = [
        (str(path.relative_to(ROOT)), str(WORK / path.name), "DATA")
        for path in (LICENCES, ZEROCONF_SOURCE)
    ]
    # It is unpacked at every start, and debugging symbols can be half of it.
    strip = sys.platform == "linux"
    parts = PYZ(found.pure), found.scripts, binaries, found.datas, extras
    EXE(*parts, name="p2p-durak", strip=strip, upx=False)


def _needed() -> list[str]:
    """The game's libraries on this system, and theirs."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pending, names = list(project["dependencies"]), set()
    while pending:
        wanted = Requirement(pending.pop())
        name = canonicalize_name(wanted.name)
        if name not in names and (not wanted.marker or wanted.marker.evaluate({"extra": ""})):
            names.add(name)
            pending += metadata.requires(name) or []
    return sorted(names)


def _pure_zeroconf() -> Path:
    """A copy without its optional compiled modules, so that this is the whole of its source."""
    folder = WORK / "pure"
    shutil.rmtree(folder, ignore_errors=True)
    package = metadata.distribution("zeroconf")
    compiled = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "__pycache__")
    shutil.copytree(str(package.locate_file("zeroconf")), folder / "zeroconf", ignore=compiled)
    (folder / "zeroconf" / "COPYING").write_text(licences.own_texts(package), "utf-8")
    return folder
