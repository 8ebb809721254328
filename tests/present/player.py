"""The presenter with no interface on it, on a clock that the test moves."""

from types import SimpleNamespace

from p2p_durak.store.home import Home
from p2p_durak.store.settings import Settings
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.events import Update
from p2p_durak.ui.present.context import Context, Manner, Stack
from p2p_durak.ui.present.preferences import Preferences
from p2p_durak.ui.present.presenter import Presenter
from p2p_durak.ui.present.table.visit import Visit
from p2p_durak.words import Problem


class Player:
    """Is also the presenter's services, which do their work at once, and its table."""

    addresses = warnings = ()

    def __init__(self, folder, solo=False, is_drawn=True, auto=None, **settings):
        self.now, self.port = 100.0, None if solo else 4747
        self.sent, self.said, self.bells = [], [], 0
        self.has_left = self.has_exited = False
        self.opened = []  # each way to a table that was asked of the client
        self.client = SimpleNamespace(
            home=Home(folder), name="Anna", habits=Habits(), auto=auto, pace=0, unfinished=tuple
        )
        for way in ("host", "solo", "join", "resume"):
            setattr(self.client, way, lambda *args, way=way, **_: self.opened.append((way, *args)))
        stack = Stack(self.exit)
        preferences = Preferences(
            Settings(**{"pace": 0} | settings), "symbols", stack.tell, self.client
        )
        self.context = Context(Manner(is_drawn=is_drawn), preferences, self, stack, now=self.now)
        self.presenter = Presenter(self.context)
        self.visit = self.table = self._opening = None

    def begin(self, start):
        start(self.context)
        return self

    def show(self, view, *happened):
        """Gives the presenter a table's update. Returns what it then sends by itself."""
        if self.visit is None:
            Visit(self.context).begin(tuple)
        self.table = self.table or self.visit.arrive(self)
        before = len(self.sent)
        self.table.follow(Update(happened, view))
        self.wait(0)
        return self.sent[before:]

    def wait(self, seconds):
        before = len(self.sent)
        self.now += seconds
        if opening := self._opening:
            self._opening = None
            opening()
        self.presenter.scene(self.now)
        for cue in self.presenter.take_cues():
            self.bells += cue.line is None
            self.said += [cue.line.text] if cue.line else []
        return self.sent[before:]

    def choose(self, id, value=None, after=1.5):
        """Looks for `after` seconds, and chooses. Returns what that sends."""
        moment, before = self.scene.moment, len(self.sent)
        self.now += after
        self.presenter.choose(id, moment, self.now, value)
        self.wait(0)
        return self.sent[before:]

    def type(self, line):
        before = len(self.sent)
        self.presenter.read(line, self.now)
        self.wait(0)
        return self.sent[before:]

    def back(self):
        self.presenter.back(self.now)

    @property
    def scene(self):
        return self.presenter.scene(self.now)

    @property
    def body(self):
        return self.scene.place.body

    @property
    def sheet(self):
        return next(reversed(self.scene.sheets), None)

    @property
    def notice(self):
        return self.scene.notice.text if self.scene.notice else ""

    def ids(self, *kinds):
        return [each.id for each in self.scene.offers if not kinds or each.kind in kinds]

    def send(self, command):
        self.sent.append(command)

    def skip(self, game):
        self.skipped = game

    def work(self, job, then, failed):
        try:
            then(job())
        except Problem as problem:
            failed(problem.text)

    def browse(self, found, failed):
        self.sight = found

    def stop_browsing(self):
        self.sight = None

    def go_to_table(self, opening, visit):
        self._opening, self.visit, self.table = opening, visit, None

    def leave_table(self):
        self.has_left = True

    def exit(self):
        self.has_exited = True
