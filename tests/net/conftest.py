import uuid

import pytest

LOOPBACK = ("--interface", "127.0.0.1")


@pytest.fixture
def local(party):
    """Starts a player on loopback."""
    return lambda name, *arguments, **how: party.start(name, *arguments, *LOOPBACK, **how)


@pytest.fixture
def table_name():
    """Tests run side by side on one loopback, so each table needs a name of its own."""
    return f"стол 桌 {uuid.uuid4().hex[:8]}"


@pytest.fixture
def opened(local, table_name):
    """Opens a table of two for one short game. Returns the opener and its port."""

    def open_table(*options, **how):
        terms = ["--table", table_name, "--players", "2", "--games", "1", "--set", "deck=24"]
        opener = local("Opener", "host", *terms, "--port", "0", *options, **how)
        opener.until(lambda: opener.all("table") or opener.all("start"))
        return opener, opener.wait("listening")["port"]

    return open_table
