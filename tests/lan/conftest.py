import os

import pytest

from scripts.lan import Lan, why_not


@pytest.fixture
def lacking():
    """Skips with a reason, except in CI, which must run everything."""
    return pytest.fail if os.environ.get("P2P_DURAK_NEED_LAN") else pytest.skip


@pytest.fixture
def lan(lacking):
    if reason := why_not():
        lacking(reason)
    with Lan() as lan:
        yield lan


@pytest.fixture
def table(lan, party):
    """Seats a player on each host, found by mDNS. The first opens the table."""

    def seat(hosts, *options, playing=True, games=1):
        if isinstance(hosts, int):
            hosts = [lan.add_host() for _ in range(hosts)]
        opening = ["host", "--table", "Кухня", "--players", str(len(hosts)), "--games", str(games)]
        players = [party.start("P1", *opening, *options, prefix=hosts[0].prefix, playing=playing)]
        players[0].wait("table")
        for host in hosts[1:]:
            name = f"P{host.number}"
            players.append(party.start(name, "join", "кухня", prefix=host.prefix, playing=playing))
        return players

    return seat
