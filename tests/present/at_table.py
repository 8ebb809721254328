"""A presenter on a simulated peer."""

from p2p_durak.table.api.commands import Habits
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
            self.show(update.view, *update.events)
        return self

    def move(self):
        """Makes the move on which the cursor would start, if there is one."""
        game = self.look().body
        if getattr(game, "is_deciding", False):
            self.choose(game.first or self.ids(Kind.ANSWER)[0])
            if self.sheet:
                self.choose(self.sheet.buttons[0].id)
            self.look()

    def play_out(self):
        for _ in range(500):
            if getattr(self.look().body, "ending", None):
                return self
            self.move()
        raise AssertionError("the game does not end")
