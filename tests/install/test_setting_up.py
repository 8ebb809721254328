"""`scripts/play.py` and `scripts/test.py`, in a copy whose pip, game and pytest are stand-ins."""

import os
import shutil
import signal
import subprocess
import sys
import venv

import pytest

from scripts import environment

# As hatchling does, it writes the project's path in UTF-8.
PIP = """
import os, pathlib, sys, sysconfig
link = pathlib.Path(sysconfig.get_path("purelib"), "_editable_impl_p2p_durak.pth")
link.write_text(os.getcwd(), "utf-8")
print("pip", *sys.argv[1:], flush=True)
sys.exit(int(sys.stdin.readline() or 0))
"""
GAME = 'print("started")'
SCRIPTS = pytest.mark.parametrize("script", ["play.py", "test.py"])


@pytest.fixture
def copy(tmp_path, monkeypatch):
    root = tmp_path / "Иван"
    (root / "scripts").mkdir(parents=True)
    (root / ".ci").mkdir()
    for name in ("environment.py", "play.py", "test.py"):
        shutil.copy(environment.ROOT / "scripts" / name, root / "scripts")
    for name in ("pyproject.toml", ".ci/constraints.txt", ".venv/ready-to-play"):
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text("stale")
    venv.create(root / ".venv", symlinks=os.name != "nt")
    (root / "p2p_durak.py").write_text(GAME)
    (root / "pytest.py").write_text(GAME)
    (root / "pip.py").write_text(PIP)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("P2P_DURAK_PINNED", raising=False)
    monkeypatch.setenv("LC_ALL", "C")  # not UTF-8, like Windows' code pages
    return root


def run(copy, script, typed=""):
    command = [sys.executable, copy / "scripts" / script]
    return subprocess.run(command, input=typed, capture_output=True, text=True, errors="replace")


@SCRIPTS
def test_it_starts_in_a_folder_with_a_russian_name_and_sets_up_once(copy, script):
    first, second = run(copy, script), run(copy, script)
    assert (first.returncode, first.stdout) == (0, "started\n"), first.stderr
    assert (second.returncode, second.stdout, second.stderr) == (0, "started\n", "")


def test_it_recovers_from_an_install_that_was_cut_short(copy):
    assert "could not be installed" in run(copy, "play.py", typed="1\n").stderr
    assert run(copy, "play.py").stdout == "started\n"


def upgrade(folder):
    """Leaves `folder` as if the Python behind it had been 3.9 when it was made."""
    config, now = folder / "pyvenv.cfg", "{}.{}".format(*sys.version_info)
    config.write_text(config.read_text("utf-8").replace(f"= {now}.", "= 3.9."), "utf-8")
    for libraries in folder.glob("lib/python3*"):
        libraries.rename(libraries.with_name("python3.9"))


def uninstall(folder):
    for python in folder.glob("*/python*"):
        if python.parent.name in ("bin", "Scripts"):
            python.unlink()
            python.touch() if os.name == "nt" else python.symlink_to(folder / "gone")


@pytest.mark.parametrize("change", [upgrade, uninstall])
def test_it_sets_up_again_when_the_systems_python_changes(copy, tmp_path, monkeypatch, change):
    # Installing the real pip would take seconds.
    without_pip = "import venv; venv.EnvBuilder._setup_pip = lambda *_: None"
    (tmp_path / "sitecustomize.py").write_text(without_pip)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    run(copy, "test.py")
    change(copy / ".venv")
    first, second = run(copy, "play.py"), run(copy, "play.py")
    assert (first.returncode, first.stdout) == (0, "started\n"), first.stderr
    assert (second.stdout, second.stderr) == ("started\n", "")
    assert not (copy / ".venv" / "ready-to-test").exists()


def test_only_ci_is_pinned(copy, monkeypatch):
    assert "--constraint" not in run(copy, "test.py").stderr
    monkeypatch.setenv("P2P_DURAK_PINNED", "1")
    assert "--constraint" in run(copy, "test.py").stderr
    (copy / ".ci/constraints.txt").write_text("refreshed")
    assert "--constraint" in run(copy, "test.py").stderr


@SCRIPTS
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C would go to pytest's whole console")
def test_ctrl_c_while_setting_up_is_quiet(copy, script):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, copy / "scripts" / script],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job's isn't
        **pipes,
    ) as process:
        next(line for line in process.stderr if line.startswith(b"pip"))
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_on_windows_ctrl_c_is_left_to_the_game(monkeypatch):
    def game(command):
        signal.raise_signal(signal.SIGINT)
        return 7

    monkeypatch.setattr(environment, "WINDOWS", True)
    monkeypatch.setattr(subprocess, "call", game)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises((SystemExit, KeyboardInterrupt)) as ending:
            environment.run()
    finally:
        signal.signal(signal.SIGINT, before)
    assert ending.value.args == (7,)


@pytest.mark.parametrize(
    ("error", "apt", "advised"),
    [
        (subprocess.CalledProcessError(1, "ensurepip"), "/usr/bin/apt", True),
        (subprocess.CalledProcessError(1, "ensurepip"), None, False),
        (PermissionError(13, "Permission denied"), "/usr/bin/apt", False),
    ],
)
def test_apt_is_advised_only_where_it_would_help(monkeypatch, tmp_path, error, apt, advised):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr(environment, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(environment.sys, "platform", "linux")
    monkeypatch.setattr(venv, "create", fail)
    monkeypatch.setattr(shutil, "which", lambda name: apt)
    with pytest.raises(SystemExit) as ending:
        environment.prepare("play")
    assert ("apt install" in str(ending.value)) == advised
