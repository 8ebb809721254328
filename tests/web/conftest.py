import os
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

import pytest

from p2p_durak.store.home import Home
from p2p_durak.ui.present import offers, start
from p2p_durak.ui.present.table import between_games
from scripts.browser import PATIENCE, Served, chromium, launched
from tests.screen.staged import QUICK, Nearby
from tests.text.conftest import english  # noqa: F401

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def need(is_there, why):
    if not is_there:
        (pytest.fail if os.environ.get("P2P_DURAK_NEED_BROWSER") else pytest.skip)(why)


@pytest.fixture(scope="module")
def browser():
    need(chromium(), "no browser: install Chromium, or name one in P2P_DURAK_CHROMIUM")
    with launched() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """Opens an address in a browser profile of its own. Any error in a page fails the test."""
    errors = []
    with ExitStack() as stack:

        def open(address, width=1280, height=720, **how):
            how = {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"} | how
            context = stack.enter_context(closing(browser.new_context(**how)))
            context.set_default_timeout(PATIENCE * 1000)
            context.on("weberror", lambda error: errors.append(str(error.error)))
            page = context.new_page()
            if address:
                page.goto(address)
                page.wait_for_selector("main")
            return page

        yield open
    assert errors == []


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture
def serve(home, monkeypatch):
    """Starts the interface. A test answers faster than any person could, and may."""
    monkeypatch.setattr(offers, "SETTLE", 0)
    monkeypatch.setattr(between_games, "TO_READ", 0)
    with ExitStack() as stack:

        def begin(first=start.at_home, client=None, **settings):
            served = Served(client or Nearby(home), replace(QUICK, **settings), first)
            return stack.enter_context(closing(served))

        yield begin


@pytest.fixture
def staged(serve):
    """At a table whose every update the test chooses."""

    def sit(stage, **settings):
        async def opening():
            return stage

        return serve(start.at_table(opening), **settings)

    return sit
