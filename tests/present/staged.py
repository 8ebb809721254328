"""Tables whose every update the test chooses, for what a real deal would rarely bring."""

from dataclasses import replace

from p2p_durak.rules import Options, parse_move, parse_position, step
from p2p_durak.rules.raising import lend
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import SayDone
from p2p_durak.table.api.views import (
    Listing,
    LobbyView,
    Outcome,
    Parting,
    Person,
    Reason,
    Stage,
    Streaks,
    TableView,
    Terms,
)
from p2p_durak.ui.learn.lesson_table import table_view

NAMES = ("Anna", "Boris", "Chloé", "Дима", "Eve", "Fyodor")


class Script:
    """Seat 0 is the player's; nothing happens unless the test says."""

    def __init__(self, position=None, *changes, names=NAMES):
        self.length = 0
        if position:
            self.state = parse_position(position, Options(swap="off").changed(changes))
            self.names = names[: self.state.seats]
            self.tell()

    def deliver(self, update):
        raise NotImplementedError

    def view(self, **changes):
        view = table_view(self.state, self.names, "Kitchen", self.length)
        return replace(
            view, game=replace(view.game, **{"number": 1, "parting": Parting.RESIGNS, **changes})
        )

    def tell(self, *told, view=None, **changes):
        self.deliver(events.Update(told, view or self.view(**changes)))

    def move(self, *moves):
        for move in map(parse_move, moves):
            before, self.state = self.state, step(self.state, move)
            self.length += 1
            told = [events.Moved(before.turn, move)]
            if self.state.bouts > before.bouts:
                bout = self.state.last_bout
                told.append(events.BoutEnded(bout.attacker, bout.defender, bout.taken, bout.table))
            self.tell(*told)

    def throw(self, seat, move):
        """Out of turn."""
        self.state = lend(self.state, seat)
        self.length += 1
        self.tell()
        self.move(move)

    def make(self, play):
        """Makes the move that the player has sent, and names it."""
        assert play.at == self.length
        move = "pass" if isinstance(play, SayDone) else str(play.move)
        if self.state.turn != 0 and self.state.bout.table:
            self.state = lend(self.state, 0)
        self.move(move)
        return move

    def end(self, out=None, caps=1):
        """For a position that is over. The duraks have lost `caps` of as many games."""
        game = self.view().game
        durak = game.outcome.durak
        players = tuple(
            replace(p, played=caps, duraks=caps, streaks=Streaks(caps, 0, caps, 0))
            if seat in durak
            else replace(p, played=caps, streaks=Streaks(0, caps, 0, caps))
            for seat, p in enumerate(game.players)
        )
        outcome = Outcome(Reason.CARDS, durak, out or game.outcome.out, b"", lost=durak)
        self.last = self.view(players=players, outcome=outcome)
        self.tell(events.Ended(outcome), view=self.last)

    def between(self, *told, ready=False, **facts):
        """Boris has lost a game of two, and the next is being gathered."""
        seats = person(0, ready=ready), person(1, ready=False)
        outcome = Outcome(Reason.CARDS, (1,), (0,), b"")
        game = self.view(outcome=outcome, stage=Stage.OVER, due=None, players=seats).game
        self.tell(*told, view=lobby(*seats, game=game, **facts))

    def propose(self, terms):
        """Boris does, between games. With None he withdraws it."""
        self.between(events.Proposed(terms), gatherer=1, gathering=False, proposal=terms)


class Staged(Script):
    """Plays to a `Player`."""

    def __init__(self, player, *args, **options):
        self._player = player
        super().__init__(*args, **options)

    def deliver(self, update):
        self._player.show(update.view, *update.events)


def person(seat, **facts):
    return Person(bytes([seat]), NAMES[seat], **{"me": seat == 0, **facts})


def lobby(*seats, game=None, options=None, **facts):
    facts = {
        "gatherer": 0, "gathering": True, "seated": True, "wants_seat": True, "starting": False,
        "obstacle": None, **facts,
    }  # fmt: skip
    return TableView(Terms("Kitchen", options or Options()), game, LobbyView(seats, **facts))


def listing(name, players=("Boris",), playing=False, options=None):
    return Listing(name.encode(), Terms(name, options or Options()), players, playing)


def texts(lines):
    return "\n".join(line.text for line in lines)


def row(sheet, id):
    return next(each for each in sheet.offers if each.id == id)


def set_row(player, id, value):
    """Sets a row of the open form to the value with this label."""
    player.choose(id, row(player.sheet, id).choices.index(value))
