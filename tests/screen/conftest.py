import asyncio
import inspect
from itertools import product

import pytest

from p2p_durak.store.home import Home
from p2p_durak.ui.present import offers
from p2p_durak.ui.present.table import between_games
from p2p_durak.ui.text import i18n

SIZES = ((80, 24), (120, 40))


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an `async def` test in a loop of its own."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    asyncio.run(
        test(**{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters})
    )
    return True


@pytest.fixture(autouse=True)
def _plain_surroundings(monkeypatch):
    for name in ("NO_COLOR", "PROMPT_TOOLKIT_COLOR_DEPTH", "PROMPT_TOOLKIT_BELL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    # A test answers faster than any person could.
    monkeypatch.setattr(offers, "SETTLE", 0)
    monkeypatch.setattr(between_games, "TO_READ", 0)
    i18n.use("en")
    yield
    i18n.use("en")
    i18n.set_card_style("symbols")


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture(
    params=product(i18n.LANGUAGES, SIZES), ids=lambda case: "{}-{}x{}".format(case[0], *case[1])
)
def size(request):
    """Each window size, in each language."""
    language, size = request.param
    i18n.use(language)
    return size
