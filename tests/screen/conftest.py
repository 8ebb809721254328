import asyncio
import inspect

import pytest

from p2p_durak.store.home import Home
from p2p_durak.ui.present import offers
from p2p_durak.ui.present.table import between_games
from p2p_durak.ui.text import i18n

# What fits in the small window in every language has room to spare in the large one.
CASES = (*((language, (80, 24)) for language in i18n.LANGUAGES), ("ru", (120, 40)))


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


@pytest.fixture(params=CASES, ids=lambda case: "{}-{}x{}".format(case[0], *case[1]))
def size(request):
    """A window size, in a language."""
    language, size = request.param
    i18n.use(language)
    return size
