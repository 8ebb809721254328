"""When a seat holds the game up or has gone: nudging, voting to stop waiting, and playing on."""

from collections.abc import Sequence
from functools import partial

from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import Delay, GameView, Question, TableView
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet, nothing, offer, timely
from p2p_durak.ui.present.table.part import Part, Send
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Votes(Part):
    def __init__(self, context: Context, send: Send) -> None:
        self._context, self._send = context, send
        self._new_game_at: object = None  # the moment at which the player voted for a new game

    @property
    def question(self) -> Question | None:
        """The question of playing on, while it is for this player to answer."""
        game, habits = self.view.game if self.view else None, self._context.preferences.habits
        if game is None or game.question is None or not game.question.asked:
            return None
        if game.outcome:
            return None if habits.play_on or habits.always_ready else game.question
        return game.question if self._may_vote else None

    def follow(self, happened: Sequence[events.Event], view: TableView) -> None:
        before = (self.question is not None, self._may_vote)
        self.view, game = view, view.game
        if any(
            now and not was
            for was, now in zip(before, (self.question, self._may_vote), strict=True)
        ):
            self._context.ring()
        if game and any(isinstance(event, events.Ended) for event in happened):
            if self._new_game_at == (game.id, game.length) and not view.match_losers:
                self._send(commands.Ready())
            self._new_game_at = None

    def answers(self) -> list[Offer]:
        """They take the place of the answers of the bout, while the player is asked to play on."""
        if (question := self.question) is None:
            return []
        meaning = (question.gone, self.live_game is None)
        answers = [
            timely("play-on", Text("play on"), self._play_on, meaning),
            timely("new-game", Text("new game"), self._new_game, meaning),
        ]
        # First, where "done" was: it is the one answer that can be taken back.
        wait = partial(self._send, commands.KeepWaiting())
        return [timely("wait", Text("keep waiting"), wait, meaning)] * bool(
            self.live_game
        ) + answers

    def offers(self) -> list[Offer]:
        game, offers = self.live_game, []
        if game is None or game.waiting is None:
            return []
        if game.waiting.why is Delay.IDLE and game.own:
            nudge = partial(self._send, commands.NudgeIdle())
            offers.append(offer("nudge", Text("nudge"), nudge, Kind.ANSWER))
        if self._may_vote and not self.question:
            # The vote asks again, so no key that was meant for a card can cast it.
            label = Text("stop alone") if game.waiting.alone else Text("stop waiting")
            ask = partial(self._context.stack.open, partial(self._vote, game))
            offers.append(offer("vote", label, ask, Kind.ANSWER))
        return offers

    def obey(self, command: Command) -> bool:
        if command == commands.PlayOn(True):
            self._play_on()
        elif self.question and isinstance(command, commands.PlayOn | commands.VoteToStop):
            self._new_game()
        else:
            return False
        return True

    @property
    def _may_vote(self) -> bool:
        game = self.live_game
        return bool(game and game.waiting and game.waiting.may_abandon)

    def _play_on(self) -> None:
        self._new_game_at = None
        self._send(commands.PlayOn())

    def _new_game(self) -> None:
        """Says no to playing on, and is ready for the next game as soon as this one has ended."""
        self._send(commands.PlayOn(False))
        if game := self.live_game:
            self._new_game_at = (game.id, game.length)
        else:
            self._send(commands.Ready())

    def _vote(self, asked: GameView) -> Sheet:
        game, title = self.live_game, tr(Text("Stop waiting?"))
        is_held_up = game and game.waiting and (game.id, game.length) == (asked.id, asked.length)
        if not is_held_up or asked.waiting is None:
            # It stays, so that a key which was meant for it plays no card.
            close = offer("no", Text("Close"), nothing)
            return Sheet(
                "vote", title, (Line(tr(Text("The wait is over.")), "good"),), buttons=(close,)
            )
        awaited = asked.players[asked.waiting.seat]
        how = Text("The game is abandoned once all who are here have voted to stop.")
        if asked.waiting.alone:
            how = Text("You need nobody else's vote now: stopping abandons the game at once.")
        cost = Text("It will count as a loss for: {name}.", name=awaited.host or awaited.name)
        buttons = (
            offer("no", Text("keep waiting"), partial(self._send, commands.KeepWaiting())),
            offer("yes", Text("stop waiting"), partial(self._send, commands.VoteToStop())),
        )
        return Sheet("vote", title, (Line(tr(how)), Line(tr(cost))), buttons=buttons)
