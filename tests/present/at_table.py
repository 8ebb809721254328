"""A presenter on a simulated peer."""

from dataclasses import replace

from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.events import Ended
from p2p_durak.ui.present.offers import Kind
from tests.present.player import Player


class AtTable(Player):
    def __init__(self, folder, node, **settings):
        super().__init__(folder, **settings)
        self.node, self._told = node, 0
        node.auto = False
        node.set_habits(Habits(ask=True))

    def send(self, command):
        super().send(command)
        self.node.later(0, command)

    def look(self, seconds=2):
        """Lets the table run, and follows it."""
        self.node.world.run_for(seconds)
        self.now += seconds
        while self._told < len(self.node.updates):
            update, self._told = self.node.updates[self._told], self._told + 1
            self.show(update.view, *map(self._with_file, update.events))
        return self

    def move(self, seconds=2):
        """Makes the move on which the cursor would start, if there is one."""
        game = self.look(seconds).body
        if getattr(game, "is_deciding", False):
            self.choose(game.first or self.ids(Kind.ANSWER)[0])
            if self.sheet:
                self.choose(self.sheet.buttons[0].id)
            self.now += 2
            self.look(seconds)

    def play_out(self):
        for _ in range(500):
            if getattr(self.look().body, "ending", None):
                return self
            self.move()
        raise AssertionError("the game does not end")

    def _with_file(self, event):
        """As a session does, it says where a game was saved."""
        return replace(event, record="saved") if isinstance(event, Ended) else event
