import pytest

from p2p_durak.ui.text import i18n


@pytest.fixture(autouse=True)
def english():
    """The language and the card style belong to the process, so no test may leave its own."""

    def reset():
        i18n.use("en")
        i18n.set_card_style("symbols")

    reset()
    yield
    reset()
