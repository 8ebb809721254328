"""The home page's first frame does not wait for the core to be imported."""

import subprocess
import sys

import pytest

FIRST_FRAME = """
import sys
from p2p_durak.app.client import Client
from p2p_durak.store.home import Home
client = Client(Home.find(), "Ann", interface=sys.argv[1] or None)
print(client.name, client.home.path.name, client.unfinished())
print(*sys.modules)
"""
OURS = ("table.peer", "table.wire", "deck", "bots", "app.session")
CORE = {*(f"p2p_durak.{name}" for name in OURS), "nacl", "msgspec", "cryptography", "zeroconf"}


@pytest.mark.parametrize("interface", ["", "127.0.0.1"])
def test_a_client_with_no_journal_imports_none_of_the_core(interface):
    command = [sys.executable, "-c", FIRST_FRAME, interface]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30, check=True)
    shown, modules = done.stdout.splitlines()
    assert shown == "Ann home None"
    assert not CORE.intersection(modules.split())
