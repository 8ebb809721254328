import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "protocol" / "vectors"
GAMES = "games rules evening continuation house-rules records raising"


def load(name):
    return _with_bytes(json.loads((FOLDER / f"{name}.json").read_bytes()))


def saved(name):
    return (FOLDER / "games" / name).read_bytes()


def each(names, keep=lambda case: True):
    """Runs a test once for each case in some files, whose names are separated by spaces."""
    cases = [case for name in names.split() for case in load(name) if keep(case)]
    titles = ("kind", "type", "name", "file")
    ids = ["/".join(case[title] for title in titles if case.get(title)) for case in cases]
    return pytest.mark.parametrize("case", cases, ids=ids)


def each_statement(test):
    cases = [*load("statements"), *load("agreeing")["statements"]]
    return pytest.mark.parametrize("case", cases, ids=[case["name"] for case in cases])(test)


def _with_bytes(value):
    if isinstance(value, dict):
        return {name: _with_bytes(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_bytes(item) for item in value]
    if isinstance(value, str) and value.startswith("0x"):
        return bytes.fromhex(value[2:])
    return value
