"""The pytest plug-in with which scripts/mutate.py switches checks off in its copy of the tree."""

import importlib
import json
import os
from collections import Counter, defaultdict
from pathlib import Path

import pytest

_removed = None
_mattered = set()  # in the present test
_reports = []


def switch(number, instead, check):
    """Runs `check`, unless it is the one removed, and notes if removing it would have shown."""
    if number == _removed:
        return instead
    try:
        value = check()
    except Exception:
        _mattered.add(number)
        raise
    # A size limit, an undoing, or what goes into a hash, shows its effect somewhere else.
    acts = {"say", "undo_yield"}.intersection(check.__code__.co_names)
    if bool(value) != bool(instead) or instead == -1 or acts:
        _mattered.add(number)
    return value


def pytest_runtest_logreport(report):
    _reports.append(report)


def _passes(item):
    _reports.clear()
    item.config.hook.pytest_runtest_protocol(item=item, nextitem=None)
    return not any(report.failed for report in _reports)


def _first_failure(number, items):
    """The test that fails with check `number` removed, or "". A fork keeps us clean of it."""
    global _removed
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            _removed = number
            # Games recorded with the check in place would fail for the wrong reason.
            bench = importlib.import_module("tests.cheats.bench")
            bench.moments.cache_clear()
            bench.restock_moments.cache_clear()
            bench.house_moments.cache_clear()
            bench.raised_moments.cache_clear()
            bench.dealt_in_pairs.cache_clear()
            for stream in 1, 2:
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            os.write(writer, next((i.nodeid for i in items if not _passes(i)), "").encode())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, encoding="utf-8") as pipe:
        killer = pipe.read()
    os.waitpid(child, 0)
    return killer


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    if session.testsfailed:  # some could not be collected
        return True
    candidates, cost = defaultdict(list), Counter()
    for item in session.items:
        _mattered.clear()
        if not _passes(item):
            return True
        # A test in which few checks matter is about those checks.
        cost[item] = len(_mattered) * sum(report.duration for report in _reports)
        for number in _mattered:
            candidates[number].append(item)
    session.config.option.tbstyle = "no"
    killers = [
        _first_failure(number, sorted(candidates[number], key=cost.get))
        for number in range(int(os.environ["MUTANTS"]))
    ]
    # A test that fails merely for being run again has caught nothing.
    if spurious := _first_failure(None, [i for i in session.items if i.nodeid in killers]):
        pytest.exit(f"{spurious} fails when run again with every check in place", 1)
    Path(os.environ["KILLERS"]).write_text(json.dumps(killers), encoding="utf-8")
    return True
