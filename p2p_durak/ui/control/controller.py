"""Decides what becomes of a player's commands at one table: sent, queued, or confirmed first.

An interface passes it each update as that is shown, so it judges by what the player has seen.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import assert_never

from p2p_durak.rules import PASS, Card, Move, View, step
from p2p_durak.store.settings import Changes
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import GameView, Parting, Question, TableView
from p2p_durak.ui.control.agreement import Agreement
from p2p_durak.ui.control.hints import Hint
from p2p_durak.ui.control.preferences import Preferences
from p2p_durak.ui.control.queued import Queued, bout_of, may_throw_in
from p2p_durak.ui.control.window import Countdown, Window, is_among_own_bots, is_yet_to_answer
from p2p_durak.words import Problem, Text


class Handled(Enum):
    """What became of a command."""

    DONE = auto()
    QUEUED = auto()  # a move that waits for the player's turn
    UNCONFIRMED = auto()  # it could cost the game: ask the player, then `confirm` or `decline`


def moment_of(game: GameView | None) -> object:
    """A value that changes whenever the player may have a new move to make."""
    return game and (game.id, game.length, game.due, game.own)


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
        self._window = Window(clock) if clock else None
        self._send = send
        self._preferences = preferences
        self.solo = solo  # nobody else is at the table, so hints are fair
        self.victim: bytes | None = None  # who will be offered the deck when this player deals
        self.unconfirmed: commands.Leave | commands.Resign | None = None
        self.leaving = False
        self._parting = Parting.FREE  # what leaving would have done when the player was asked
        self._view: TableView | None = None
        self._queues: defaultdict[int, Queued] = defaultdict(Queued)
        self._agreement = Agreement()
        self._moved = False  # a move for this turn has been sent, and not refused
        self._queue_used = False  # for this turn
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
        """The window for throwing in, while a hand played from here has yet to answer in it."""
        seconds = self._preferences.settings.window
        if not (self._window and seconds) or self._preferences.played_by_bot:
            return None
        if not any(map(is_yet_to_answer, self._own_views())) or is_among_own_bots(self.view):
            return None
        return self._window.countdown(seconds)

    @property
    def has_moved_unasked(self) -> bool:
        """Whether the move that is due has been sent already, by the queue or by silence."""
        return self._moved and self._queue_used

    @property
    def sort(self) -> str:
        return self._preferences.settings.sort

    def hold_window(self) -> None:
        """The player has touched a card, and is given all the time that they want."""
        if self._window and self.countdown:
            self._window.hold()

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        """Takes in an update. Once it has shown the latest, an interface calls `play_queued`."""
        before, game, self._view = self.game, view.game, view
        self._agreement.follow(view)
        if moment_of(game) != moment_of(before):
            self._moved = self._queue_used = False
        if bout_of(game) != bout_of(before):
            self._queues.clear()
        for event in happened:
            match event:
                case events.BoutEnded():
                    self._queues.clear()
                case events.Ended():
                    self._queues.clear()
                    if game and self._new_game_at == (game.id, game.length):
                        self._send(commands.Ready())
                    self._new_game_at = None
                case events.Started():
                    self.unconfirmed = None  # the question was about the game before
                case events.DeckOffered(dealer) if game and dealer in game.own:
                    self.victim = None
                case events.Refused():
                    self._moved = False
        for own in self._own_views():
            self._queues[own.seat].follow(own)
        if self._window:
            self._window.follow(game)

    def submit(self, command: Command, seat: int | None = None) -> Handled:
        """The way in for any command. A player with two hands means `seat`, if it could be either.

        A command that cannot be carried out is sent all the same, and the table says why not.
        """
        match command:
            case commands.Play(move):
                if self._queue(move, seat):
                    return Handled.QUEUED
                self._send(command)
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
                commands.ChooseDealer() | commands.AnswerCut()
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

    def play(self, move: Move) -> None:
        """Makes the move that is due, once however often a key repeats. Raises IllegalMove."""
        game = self.game
        if game is None or game.my_turn is None or self._moved:
            return
        step(game.my_turn.state, move)
        self._moved = True
        self._send(commands.Play(move, game.length))

    def play_queued(self) -> bool:
        """Makes the move that the queue, or silence, has decided. True if there was one."""
        own = self.my_turn
        # Only one try a turn, or a move that the table refuses would be sent for ever.
        if own is None or self._moved or self._queue_used or self._preferences.played_by_bot:
            return False
        settings = self._preferences.settings
        auto_pass = settings.auto_pass or (settings.window > 0 and is_among_own_bots(self.view))
        move = self._queues[own.seat].take_move(own, auto_pass)
        if move is None and (countdown := self.countdown) and countdown.left == 0:
            move = PASS
        if move is None:
            return False
        self._queue_used = True
        self.play(move)
        return True

    def queued(self, seat: int) -> Queued:
        return self._queues[seat]

    def pass_bout(self, seat: int | None = None) -> None:
        """Passes for the rest of the bout. Raises Problem if there is nothing to pass on."""
        own = next(filter(may_throw_in, self._own_views(seat)), None)
        if own is None:
            raise Problem(Text("You have nothing to pass on in this bout."))
        self._queues[own.seat].whole_bout = True
        if own == self.my_turn and PASS in own.legal:
            self.play(PASS)

    def toggle_queued(self, own: View, card: Card) -> None:
        """Queues `card` as a throw-in, or takes it back. Raises Problem if it does not fit."""
        self._queues[own.seat].toggle(own, card)

    def cancel_queued(self) -> None:
        self._queues.clear()

    def prefer(self, changes: Changes) -> None:
        """Changes the settings, and acts on those that bear on this table."""
        habits = self._preferences.habits
        self._preferences.change(changes)
        if self._preferences.habits != habits:
            self._send(self._preferences.habits)
        if changes.keys() & {"auto_pass", "window"}:
            self.play_queued()

    def position_for_hint(self) -> View:
        """What to give `find_hint`. Raises Problem if the player may not have one now."""
        if not self.solo:
            raise Problem(Text("Hints are for solo play only."))
        if self.my_turn is None:
            raise Problem(Text("It's not your turn."))
        return self.my_turn

    def still_applies(self, hint: Hint) -> bool:
        """The game may have moved on while the hint was being found."""
        return hint.position == self.my_turn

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

    def _queue(self, move: Move, seat: int | None) -> bool:
        """Queues `move` for the first hand that can wait with it, unless that hand is due."""
        for own in self._own_views(seat):
            if own == self.my_turn:
                return False
            if self._queues[own.seat].add(own, move):
                return True
        return False
