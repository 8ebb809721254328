"""Sends the player's moves, once each, and says "done" for those whose silence means it.

It is given each update as that is shown, so a move is always for the table that the player saw.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from p2p_durak.rules import PASS, Move, Phase, Verb, View, step
from p2p_durak.rules.raising import as_if_due, may_throw_in
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import GameView, Stage, TableView
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.game.throwing import bout_of, fitting, moment_of
from p2p_durak.ui.present.game.window import Countdown, Window, is_among_own_bots
from p2p_durak.words import Problem, Text


class Moves:
    def __init__(
        self, context: Context, send: Callable[[Command], None], counts_down: bool
    ) -> None:
        self._context = context
        self._send = send
        self._counts_down = counts_down
        self.window = Window()
        self.passing_bout: set[int] = set()  # own seats that are done, whatever comes
        self._view: TableView | None = None
        self._moment: Hashable = None
        self._sent: set[tuple[int, Move]] = set()  # at that moment, and not refused
        self._said_done: dict[int, int] = {}  # by seat, the game's length when it last did

    @property
    def countdown(self) -> Countdown | None:
        """The window, while a helper's hand that is played from here has yet to say "done"."""
        preferences = self._context.preferences
        seconds = preferences.settings.window
        if not (self._counts_down and seconds and self._view) or preferences.played_by_bot:
            return None
        helpers = [own for own in self._undecided() if own.seat != own.state.bout.attacker]
        if not helpers or is_among_own_bots(self._view):
            return None
        return self.window.countdown(seconds, self._context.now)

    def is_done(self, seat: int) -> bool:
        """Whether `seat` has said "done", though the table may not have answered yet."""
        game = self._game
        return game is not None and (seat in game.done or self._said_done.get(seat) == game.length)

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        before, self._view = self._game, view
        game, is_rewound = self._game, events.Rewound() in happened
        if moment_of(game) != self._moment or any(isinstance(e, events.Refused) for e in happened):
            self._sent.clear()
        self._moment = moment_of(game)
        if bout_of(game) != bout_of(before) or is_rewound:
            self.passing_bout.clear()
            self._said_done.clear()
        self.window.follow(game, self._context.now)

    def play(self, own: View, move: Move) -> None:
        """Makes a move that is on offer, once however often a key repeats."""
        game, state = self._game, own.state
        is_throw = move.verb is Verb.ATTACK and may_throw_in(state, own.seat)
        has_moved = not is_throw and any(seat == own.seat for seat, _ in self._sent)
        if game is None or has_moved or (own.seat, move) in self._sent:
            return
        step(as_if_due(state, own.seat) if is_throw else state, move)
        self._sent.add((own.seat, move))
        self._send(commands.Play(move, game.length, ahead=True))
        if is_throw:
            self.window.let_go(self._context.preferences.settings.window, self._context.now)

    def play_typed(self, command: commands.Play) -> None:
        """A move that can't be made is sent all the same, and the table says why not."""
        if command.move == PASS and self._thrower(None):
            self.say_done()
        else:
            self._send(replace(command, ahead=True))

    def say_done(self, seat: int | None = None) -> None:
        game, own = self._game, self._thrower(seat)
        if game is None or own is None:
            raise Problem(Text("You have nothing to pass on in this bout."))
        if own == game.my_turn:
            step(own.state, PASS)  # a seat that has been yielded to must throw
        self._said_done[own.seat] = game.length
        self._send(commands.SayDone(own.seat, game.length))

    def pass_bout(self, seat: int) -> None:
        """Says "done" now, and again after each new rank."""
        self.say_done(seat)
        self.passing_bout.add(seat)

    def pass_unasked(self) -> None:
        preferences = self._context.preferences
        if preferences.played_by_bot or self._view is None:
            return
        settings, countdown = preferences.settings, self.countdown
        is_unseen = settings.window > 0 and is_among_own_bots(self._view)
        for own in self._undecided():
            has_nothing = own.state.phase is Phase.THROW_IN and not fitting(own)
            is_silent = (countdown and countdown.left == 0) or (has_nothing and is_unseen)
            is_wished = own.seat in self.passing_bout or (has_nothing and settings.auto_pass)
            if is_wished or (is_silent and own.seat != own.state.bout.attacker):
                self.say_done(own.seat)

    def take_back(self) -> None:
        self.passing_bout.clear()
        self._sent.clear()
        if self._game and self._game.intents:
            self._send(commands.TakeBack())

    @property
    def _game(self) -> GameView | None:
        game = self._view.game if self._view else None
        return game if game and not game.outcome else None

    def _throwers(self) -> list[View]:
        """The hands played from here that may throw in, with the one that is due first."""
        game = self._game
        seats = dict.fromkeys((game.due, *game.own)) if game else {}
        views = (game.views[s] for s in seats if game and s in game.own and s in game.views)
        return [own for own in views if may_throw_in(own.state, own.seat)]

    def _thrower(self, seat: int | None) -> View | None:
        """The hand that a "done" is for: that of `seat`, or else one that has yet to say it."""
        throwers = [own for own in self._throwers() if seat in (None, own.seat)]
        return min(throwers, key=lambda own: self.is_done(own.seat), default=None)

    def _undecided(self) -> list[View]:
        game = self._game
        if game is None or game.stage is not Stage.PLAY or game.catching_up:
            return []
        return [
            own
            for own in self._throwers()
            if not self.is_done(own.seat)
            and not (own.state.bout.lent_by is not None and own.seat == game.due)
        ]
