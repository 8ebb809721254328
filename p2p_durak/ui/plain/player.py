"""The person at the keyboard: their client, their console and their preferences."""

from dataclasses import dataclass, replace
from typing import Any

from p2p_durak.app.client import Client
from p2p_durak.store.settings import Settings, change
from p2p_durak.ui.plain.console import Console
from p2p_durak.words import Problem


@dataclass(slots=True)
class Player:
    client: Client
    settings: Settings
    console: Console

    def prefer(self, **changes: Any) -> None:
        """Applies `changes` now, and remembers them if the settings file allows."""
        self.settings = replace(self.settings, **changes)
        try:
            change(self.client.home, **changes)
        except Problem as problem:
            self.console.say(problem.text)
