"""Decides what becomes of a player's commands at one table: sent, or confirmed first.

An interface passes it each update as that is shown, so it judges by what the player has seen.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import assert_never

from p2p_durak.rules import PASS, Move, Phase, Verb, View, step
from p2p_durak.rules.raising import as_if_due, may_throw_in
from p2p_durak.store.settings import Changes
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import GameView, Parting, Question, Stage, TableView
from p2p_durak.ui.control.agreement import Agreement
from p2p_durak.ui.control.hints import Hint
from p2p_durak.ui.control.preferences import Preferences
from p2p_durak.ui.control.throwing import bout_of, fitting
from p2p_durak.ui.control.window import Countdown, Window, is_among_own_bots
from p2p_durak.words import Problem, Text


class Handled(Enum):
    """What became of a command."""

    DONE = auto()
    QUEUED = auto()  # a throw-in that must wait, as for the attacker's consent
    UNCONFIRMED = auto()  # it could cost the game: ask the player, then `confirm` or `decline`


def moment_of(game: GameView | None) -> object:
    """A value that changes whenever the player may have a new move to make. A yield gives none."""
    if game is None:
        return None
    bout = game.state.bout if game.state and game.stage is Stage.PLAY else None
    table = (bout_of(game), bout.table, bout.taken) if bout else game.length
    return game.id, game.continuations, table, game.due, game.own


class Controller:
    def __init__(
        self,
        send: Callable[[Command], None],
        preferences: Preferences,
        *,
        solo: bool,
        clock: Callable[[], float] | None = None,
    ) -> None:
        """Without a `clock`, throw-ins have no countdown."""
        self._clock = clock
        self._window = Window()
        self._send = send
        self._preferences = preferences
        self.solo = solo  # nobody else is at the table, so hints are fair
        self.victim: bytes | None = None  # who will be offered the deck when this player deals
        self.unconfirmed: commands.Leave | commands.Resign | None = None
        self.leaving = False
        self._parting = Parting.FREE  # what leaving would have done when the player was asked
        self._view: TableView | None = None
        self.passing_bout: set[int] = set()  # own seats that are done, whatever comes
        self._agreement = Agreement()
        self._sent: set[tuple[int, Move]] = set()  # at this moment, and not refused
        self._said_done: dict[int, int] = {}  # by seat, the game's length when it last did
        self._new_game_at: object = None  # the moment at which the player voted for a new game

    @property
    def has_view(self) -> bool:
        return self._view is not None

    @property
    def view(self) -> TableView:
        if self._view is None:
            raise RuntimeError("there is no view before the first update")
        return self._view

    @property
    def game(self) -> GameView | None:
        """The game in play, or else the last one."""
        return self._view.game if self._view else None

    @property
    def live_game(self) -> GameView | None:
        return self.game if self.game and not self.game.outcome else None

    @property
    def my_turn(self) -> View | None:
        return self.game.my_turn if self.game else None

    @property
    def is_at_stake(self) -> bool:
        return self.game is not None and self.game.is_at_stake

    @property
    def game_to_skip(self) -> bytes | None:
        """The game in play, once only the player's own bots are left in it."""
        game = self.live_game
        is_out = self.solo and not self.is_at_stake
        return game.id if game and game.due is not None and is_out else None

    @property
    def parting(self) -> Parting:
        return self.live_game.parting if self.live_game else Parting.FREE

    @property
    def question(self) -> Question | None:
        """The question of playing on, while it is for this player to answer."""
        game, habits = self.game, self._preferences.habits
        if game is None or game.question is None or not game.question.asked:
            return None
        if game.outcome:
            return None if habits.play_on or habits.always_ready else game.question
        return game.question if game.waiting and game.waiting.may_abandon else None

    @property
    def countdown(self) -> Countdown | None:
        """The window, while a helper's hand that is played from here has yet to say "done"."""
        seconds = self._preferences.settings.window
        if not (self._clock and seconds) or self._preferences.played_by_bot:
            return None
        helpers = [own for own in self._undecided() if own.seat != own.state.bout.attacker]
        if not helpers or is_among_own_bots(self.view):
            return None
        return self._window.countdown(seconds, self._clock())

    def is_done(self, seat: int) -> bool:
        """Whether `seat` has said "done", though the table may not have answered yet."""
        game = self.live_game
        return game is not None and (seat in game.done or self._said_done.get(seat) == game.length)

    @property
    def sort(self) -> str:
        return self._preferences.settings.sort

    def hold_window(self) -> None:
        """The player has touched a card, and is given all the time that they want."""
        self._window.hold()

    def pause_window(self, is_busy: bool) -> None:
        """Whether the player is typing, or has a dialog open."""
        if self._clock:
            self._window.pause(is_busy, self._clock())

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        """Takes in an update. Once it has shown the latest, an interface calls `pass_unasked`."""
        before, game, self._view = self.game, view.game, view
        self._agreement.follow(view)
        if moment_of(game) != moment_of(before):
            self._sent.clear()
        if bout_of(game) != bout_of(before):
            self.passing_bout.clear()
            self._said_done.clear()
        for event in happened:
            match event:
                case events.Ended():
                    self.passing_bout.clear()
                    if game and self._new_game_at == (game.id, game.length):
                        self._send(commands.Ready())
                    self._new_game_at = None
                case events.Started():
                    self.unconfirmed = None  # the question was about the game before
                case events.DeckOffered(dealer) if game and dealer in game.own:
                    self.victim = None
                case events.Refused():
                    self._sent.clear()
        if self._clock:
            self._window.follow(game, self._clock())

    def submit(self, command: Command, seat: int | None = None) -> Handled:
        """The way in for any command. A player with two hands means `seat`, if it could be either.

        A command that cannot be carried out is sent all the same, and the table says why not.
        """
        match command:
            case commands.Play(move) if move == PASS and self._thrower(seat):
                self.say_done(seat)
            case commands.Play(move):
                self._send(replace(command, ahead=True))
                if self._must_wait(move):
                    return Handled.QUEUED
            case commands.Leave() | commands.Resign():
                self.unconfirmed, self._parting = command, self.parting
                # A player who is out may still run a bot that the others are playing with.
                needed = isinstance(command, commands.Leave) and self.parting is not Parting.FREE
                if (self.is_at_stake or (needed and not self.solo)) and not self.leaving:
                    return Handled.UNCONFIRMED
                self.confirm()
            case commands.PlayOn(False) | commands.StopWaiting() if self.question:
                self._choose_new_game()
            case commands.PlayOn(True):
                self._new_game_at = None
                self._send(command)
            case commands.Habits(swap=swap, redeal=redeal):
                self.prefer({"swap": swap, "redeal": redeal})
            case commands.Ready():
                self._send(commands.Ready(self._agreement.seen))
            case commands.Sit(True) if self._agreement.is_too_soon:
                # To sit down would be to agree. The table refuses this instead, and says why.
                self._send(commands.Ready(self._agreement.seen))
            case commands.ArmTrick(victim):
                if self.view.terms.options.cut_trick == "on":
                    self.victim = victim
                self._send(command)
            case (
                commands.SayDone() | commands.TakeBack()
                | commands.ChooseDealer() | commands.AnswerCut()
                | commands.Say() | commands.Ask() | commands.Suggest()
                | commands.KeepWaiting() | commands.StopWaiting() | commands.Nudge()
                | commands.PlayOn() | commands.LetIn()
                | commands.Sit() | commands.Propose() | commands.KeepRules() | commands.Start()
                | commands.Reseat() | commands.AddBot() | commands.Dismiss()
            ):  # fmt: skip
                self._send(command)
            case _:
                assert_never(command)
        return Handled.DONE

    def confirm(self, *, trust: bool = False) -> Handled:
        """Sends the command that was `UNCONFIRMED`, unless another game has begun since.

        If leaving has come to cost more than the player was told, they must be asked again.
        """
        command, self.unconfirmed = self.unconfirmed, None
        if isinstance(command, commands.Leave):
            if self.parting not in (self._parting, Parting.FREE, Parting.GIVES_UP):
                return self.submit(command)
            command, self.leaving = replace(command, trust=command.trust or trust), True
        if command:
            self._send(command)
        return Handled.DONE

    def decline(self) -> None:
        self.unconfirmed = None

    def play(self, own: View, move: Move) -> None:
        """Makes a move, in turn or out of it, once however often a key repeats. Raises Problem."""
        game, state = self.live_game, own.state
        if game is None or (own.seat, move) in self._sent:
            return
        is_throw = move.verb is Verb.ATTACK and may_throw_in(state, own.seat)
        if not is_throw and any(seat == own.seat for seat, _ in self._sent):
            return  # the turn has been used
        if move == PASS and may_throw_in(state, own.seat):
            self.say_done(own.seat)
            return
        if not is_throw and own != self.my_turn:
            raise Problem(Text("It is not your move yet."))
        step(as_if_due(state, own.seat) if is_throw else state, move)
        self._sent.add((own.seat, move))
        self._send(commands.Play(move, game.length, ahead=True))
        if is_throw and self._clock:
            self._window.let_go(self._preferences.settings.window, self._clock())

    def say_done(self, seat: int | None = None) -> None:
        """Raises Problem if there is nothing to pass on."""
        game, own = self.live_game, self._thrower(seat)
        if game is None or own is None:
            raise Problem(Text("You have nothing to pass on in this bout."))
        if own == self.my_turn:
            step(own.state, PASS)  # a seat that has been yielded to must throw
        self._said_done[own.seat] = game.length
        self._send(commands.SayDone(own.seat, game.length))

    def pass_bout(self, seat: int | None = None) -> None:
        """Says "done" now, and again after each new rank. Raises Problem as `say_done` does."""
        self.say_done(seat)
        if own := self._thrower(seat):
            self.passing_bout.add(own.seat)

    def pass_unasked(self) -> None:
        """Says "done" for each seat whose silence or standing wish means that."""
        if self._preferences.played_by_bot:
            return
        settings, countdown = self._preferences.settings, self.countdown
        for own in self._undecided():
            has_nothing = own.state.phase is Phase.THROW_IN and not fitting(own)
            is_silent = (countdown is not None and countdown.left == 0) or (
                has_nothing and settings.window > 0 and is_among_own_bots(self.view)
            )
            is_helper = own.seat != own.state.bout.attacker
            is_wished = own.seat in self.passing_bout or (has_nothing and settings.auto_pass)
            if is_wished or (is_helper and is_silent):
                self.say_done(own.seat)

    def take_back(self) -> None:
        self.passing_bout.clear()
        self._sent.clear()
        if self.live_game and self.live_game.intents:
            self._send(commands.TakeBack())

    def prefer(self, changes: Changes) -> None:
        """Changes the settings, and acts on those that bear on this table."""
        habits = self._preferences.habits
        self._preferences.change(changes)
        if self._preferences.habits != habits:
            self._send(self._preferences.habits)
        if changes.keys() & {"auto_pass", "window"}:
            self.pass_unasked()

    def position_for_hint(self) -> View:
        """What to give `find_hint`. Raises Problem if the player may not have one now."""
        if not self.solo:
            raise Problem(Text("Hints are for solo play only."))
        if (position := self._position_to_decide()) is None:
            raise Problem(Text("It's not your turn."))
        return position

    def still_applies(self, hint: Hint) -> bool:
        """The game may have moved on while the hint was being found."""
        return hint.position == self._position_to_decide()

    def _position_to_decide(self) -> View | None:
        game = self.live_game
        throwers = (own for own in self._own_views() if game and game.throws(own.seat))
        return self.my_turn or next(throwers, None)

    def _choose_new_game(self) -> None:
        """Says no to playing on, and is ready for the next game as soon as this one has ended."""
        self._send(commands.PlayOn(False))
        if game := self.live_game:
            self._new_game_at = (game.id, game.length)
        else:
            self._send(commands.Ready())

    def _own_views(self, first: int | None = None) -> list[View]:
        """The hands played from here: `first`, or else the one that is due, and then the rest."""
        game = self.live_game
        if game is None:
            return []
        seats = dict.fromkeys((first, game.due, *game.own))
        return [game.views[seat] for seat in seats if seat in game.own and seat in game.views]

    def _thrower(self, first: int | None) -> View | None:
        """The own hand that a "done" is for: `first`, or else one that has yet to say it."""
        throwers = [own for own in self._own_views(first) if may_throw_in(own.state, own.seat)]
        return min(throwers, key=lambda o: o.seat != first and self.is_done(o.seat), default=None)

    def _undecided(self) -> list[View]:
        """The own hands that may throw in or be done, and have not said that they are."""
        game = self.live_game
        if game is None or game.stage is not Stage.PLAY or game.catching_up:
            return []
        return [
            own
            for own in self._own_views()
            if may_throw_in(own.state, own.seat)
            and not self.is_done(own.seat)
            and not (own.state.bout.lent_by is not None and own.seat == game.due)
        ]

    def _must_wait(self, move: Move) -> bool:
        game = self.live_game
        return game is not None and any(
            set(move.cards) <= set(fitting(own)) and not game.throws(own.seat)
            for own in self._own_views()
            if move.verb is Verb.ATTACK and own.seat != game.due
        )
