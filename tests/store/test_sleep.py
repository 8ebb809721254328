"""Only a real sleep counts as one, whatever is done to the wall clock."""

from types import SimpleNamespace

import pytest

from p2p_durak.app import sleep

# The clock that each system documents as running on through a sleep.
RUNS_ON = {"linux": "CLOCK_BOOTTIME", "darwin": "CLOCK_MONOTONIC_RAW", "win32": "steady"}


@pytest.fixture(params=RUNS_ON)
def machine(request, monkeypatch):
    """Its readings by clock, and the name of the one that runs on."""
    runs_on = RUNS_ON[request.param]
    clocks = {"wall": 1e9, "steady": 5.0, runs_on: 70.0}
    time = SimpleNamespace(time=lambda: clocks["wall"], monotonic=lambda: clocks["steady"])
    if runs_on != "steady":
        vars(time).update({"clock_gettime": clocks.get, runs_on: runs_on})
    monkeypatch.setattr(sleep, "time", time)
    monkeypatch.setattr(sleep, "sys", SimpleNamespace(platform=request.param), raising=False)
    return clocks, runs_on


def test_setting_the_clock_is_no_sleep(machine):
    clocks, detector = machine[0], sleep.SleepDetector()
    for step in (60, -3600, 3600):
        clocks["wall"] += step
        assert detector.slept() == 0


def test_a_sleep_is_counted_once_even_if_the_clock_is_put_back(machine):
    (clocks, runs_on), detector = machine, sleep.SleepDetector()
    before = clocks["steady"]
    clocks[runs_on] += 60
    assert detector.slept() + clocks["steady"] - before == 60
    assert detector.slept() == 0


def test_this_system_has_the_clock():
    assert sleep.SleepDetector().slept() == 0
