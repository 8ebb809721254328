"""Runs the tests with the oldest version of each library that pyproject.toml allows.

python3 scripts/floors.py [ARGUMENTS]     arguments go to pytest; needs uv on the path
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call(["uv", "venv", "--quiet", "--python", sys.executable, folder])
        install = ["uv", "pip", "install", "--quiet", "--python", folder, "--editable"]
        subprocess.check_call([*install, ".", "--resolution", "lowest-direct"], cwd=ROOT)
        # The tools are the newest, and leave what is already installed as it is.
        subprocess.check_call([*install, ".[dev]"], cwd=ROOT)
        subprocess.check_call(["uv", "pip", "list", "--python", folder])
        python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
        tests = [python, "-m", "pytest", "--numprocesses=4", "--dist=worksteal", *sys.argv[1:]]
        return subprocess.call(tests, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
