"""The controls of a game: the cursor goes over the cards, and down to the buttons."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from p2p_durak.rules import Card, Move, Phase, Verb, View
from p2p_durak.table.api import commands
from p2p_durak.table.api.views import GameView, Stage, TableView
from p2p_durak.ui.control.controller import Controller
from p2p_durak.ui.screen.game.draw.banner import throw_banner, window_banner
from p2p_durak.ui.screen.game.draw.table import Scene
from p2p_durak.ui.screen.game.hand import Hand
from p2p_durak.ui.screen.game.pacing import Frame
from p2p_durak.ui.screen.game.remarks import Remarks
from p2p_durak.ui.screen.game.speech import Speech
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.playing_on import is_over
from p2p_durak.words import Text

# Seconds. Nobody reacts this fast, so a key that comes sooner was meant for the table as it was.
SETTLE = 0.3
_HARMLESS = (keys.MENU, keys.SKIP, keys.PROPOSE)
_BUTTONS = {Verb.STOP: keys.STOP, Verb.PASS: keys.PASS, Verb.TAKE: keys.TAKE, Verb.SHOW: keys.SHOW}


class GameControls:
    def __init__(
        self,
        control: Controller,
        refuse: Callable[[Text], None],
        more_buttons: Callable[[], list[Action]],
    ) -> None:
        self.hand = Hand(control, refuse)
        self.speech = Speech()
        self._control = control
        self._refuse = refuse
        self._more_buttons = more_buttons
        self._game: GameView | None = None
        self._remarks = Remarks()
        self._focus: int | None = None  # a button, or None for the cards
        self._changed = -SETTLE
        # The hand and the cursor as they were before the changes that have yet to settle.
        self._settled: tuple[View | None, Card | None] = None, None
        self._answers: list[str] = []  # the labels of `_play_on_answers`, as last shown

    def follow(self, frame: Frame, game: GameView) -> bool:
        """True if the player has just been given something to decide."""
        meaning, asked = self._meaning(), self._question_labels()
        was_my_turn, was_over, self._game = self.hand.my_turn, self._over(), game
        self._remarks.follow(frame)
        self.speech.hear(frame.events, time.monotonic())
        was_deciding = self.hand.is_deciding
        if self._has_settled():
            self._settled = self.hand.view, self.hand.cursor if self._focus is None else None
        new_turn = self.hand.follow(game)
        new_question = self._question_labels() not in (asked, [])
        if self._over() != was_over:
            self._focus = None
        if new_question:
            self._focus = 0
        elif new_turn:
            self._focus = 0 if self.hand.nothing_obvious() else None
        elif not self._question_labels() and (
            asked or (was_deciding and not self.hand.is_deciding)
        ):
            self._focus = None
        answers, self._answers = self._answers, [each.label for each in self._play_on_answers()]
        if answers != self._answers and (self._answers or not new_turn):
            self._focus = None  # or an Enter that was meant for a pass would answer
        if self._meaning() != meaning or answers != self._answers:
            self._changed = time.monotonic()
        # A bell for every window would be a din, and one for cards that fit would give them away.
        is_due = self.hand.my_turn and not was_my_turn
        return new_question or (is_due and not self._control.countdown)

    def scene(
        self, view: TableView, game: GameView, log: Sequence[Span], notice: Span | None
    ) -> Scene:
        hand, focus = self.hand, self._focused()
        if notice is None and hand.choices and hand.cursor is not None:
            notice = tr(Text("What shall {card} do?", card=hand.cursor)), "plate,accent"
        elif notice is None and hand.intent() and not self._remarks.headline:
            notice = hand.intent(), "accent"
        return Scene(
            view,
            game,
            seat=hand.view.seat if hand.view else None,
            fan=hand.fan(with_cursor=focus is None and not self._is_stopped()),
            words=self._remarks.words,
            headline=self._remarks.headline or self._window_banner(game),
            notice=notice,
            asked=self._control.question is not None,
            buttons=self._buttons(),
            focus=focus,
            log=log,
            now=time.monotonic(),
            throwers=self._remarks.throwers,
            shown=self._remarks.shown,
            claim=self._remarks.claim,
            speech=self.speech.at(time.monotonic()),
        )

    def actions(self) -> list[Action]:
        hand, buttons, focus = self.hand, self._buttons(), self._focused()
        choose = tr(Text("choose"))
        if focus is None and self._is_stopped():
            actions = [Action(keys.BUTTONS, tr(Text("buttons")), self.rest_on_buttons)]
        elif focus is None:
            actions = [
                *keys.each(keys.ACROSS, "" if hand.cursor is None else choose, hand.steer, -1, 1),
                *(self._guarded(each, self._card_under(each)) for each in hand.card_actions()),
                Action(keys.BUTTONS, tr(Text("buttons")), self.rest_on_buttons),
            ]
        else:

            def move(by: int) -> None:
                self._focus = (focus + by) % len(buttons)

            actions = [
                *keys.each(keys.ACROSS, choose if len(buttons) > 1 else "", move, -1, 1),
                Action(keys.ENTER, buttons[focus].label, buttons[focus].do),
            ]
            if hand.cursor is not None and not self._is_stopped():
                actions.append(Action(keys.CARDS, tr(Text("cards")), self._to_cards))
        if hand.may_cancel():
            actions.append(Action(keys.BACK, tr(Text("cancel")), self._cancel))
        numbers = [] if self._is_stopped() else hand.number_actions()
        guarded = map(self._guarded, numbers, hand.cards)
        return [*actions, *buttons, *guarded, hand.sort_action()]

    def click(self, thing: object) -> None:
        if isinstance(thing, Card) and not self._is_stopped():
            self._focus = None
            self._guarded(Action(None, "", partial(self.hand.choose, thing)), thing).do()

    def point_out(self, move: Move) -> None:
        self.hand.show(move)
        word = _BUTTONS.get(move.verb)
        places = (index for index, button in enumerate(self._buttons()) if button.key is word)
        self._focus = next(places, None) if word else None

    def rest_on_buttons(self) -> None:
        self._focus = 0

    def _window_banner(self, game: GameView) -> Span | None:
        view, hand = self.hand.view, self.hand
        if view is None or game.waiting or game.catching_up or game.outcome:
            return None
        if view.seat == game.due and (game.decided or self._control.is_done(view.seat)):
            return None if hand.my_turn and view.state.bout.lent_by is not None else ("", "")
        countdown = self._control.countdown
        if hand.my_turn and (countdown is None or countdown.left is None):
            return None
        if hand.is_deciding and (countdown or hand.lit) and not hand.waiting:
            return window_banner(game, view, countdown)
        if view.state.phase is Phase.DEFEND and game.throws(view.seat):
            return throw_banner(game, view, time.monotonic())
        return None

    def _over(self) -> bool:
        return self._game is not None and is_over(self._game)

    def _is_stopped(self) -> bool:
        return self._game is not None and self._game.outcome is not None

    def _focused(self) -> int | None:
        if self._focus is None and not self._over():
            return None
        return min(self._focus or 0, len(self._buttons()) - 1)

    def _to_cards(self) -> None:
        self._focus, self.hand.choices = None, ()
        self._control.hold_window()

    def _cancel(self) -> None:
        self._focus = None
        self.hand.cancel()

    def _buttons(self) -> list[Action]:
        if self.hand.choices:
            cancel = Action(None, tr(Text("cancel")), self._cancel)
            return [*self.hand.choice_actions(), cancel]  # each names its move in full
        own = self._play_on_answers() or self._question() or self.hand.word_actions()
        return [*map(self._guarded, [*own, *self._more_buttons()])]

    def _play_on_answers(self) -> list[Action]:
        """They never take the focus, and each has a key that plays no card."""
        if self._control.question is None:
            return []
        answers: list[tuple[keys.Key, Text, commands.Command]] = [
            (keys.PLAY_ON, Text("play on"), commands.PlayOn()),
            (keys.NEXT, Text("new game"), commands.PlayOn(False)),
        ]
        if self._control.live_game:
            # First, where the pass button was: it is the one answer that can be taken back.
            answers.insert(0, (keys.VOTE, Text("keep waiting"), commands.KeepWaiting()))
        return [
            Action(key, tr(label), partial(self._control.submit, command))
            for key, label, command in answers
        ]

    def _question(self) -> list[Action]:
        """The answers to what the table is asking, when that is not a move of a bout."""
        game = self._game
        if game is None or game.seat is None or game.outcome:
            return []
        answers: list[tuple[str, commands.Command]] = []
        if game.due in game.own and game.stage is Stage.CUT:
            answers = [
                (tr(Text("decline")), commands.AnswerCut(False)),
                (tr(Text("cut the deck")), commands.AnswerCut(True)),
            ]
        elif game.due is not None and game.due in game.own and game.stage is Stage.CHOOSE:
            side = game.options.side_of(game.due, len(game.players))
            seats = sorted(side, key=lambda seat: seat != game.due)
            answers = [
                (tr(Text("{name} deals", name=game.players[s].name)), commands.ChooseDealer(s))
                for s in seats
            ]
        return [
            Action(None, label, partial(self._control.submit, command))
            for label, command in answers
        ]

    def _question_labels(self) -> list[str]:
        return [answer.label for answer in self._question()]

    def _meaning(self) -> object:
        """A value that changes whenever a key would now do something else.

        It leaves out whose turn it is, since a card is thrown in the same way in turn or out of it.
        """
        hand, focus = self.hand, self._focused()
        state = self._game and self._game.state
        target = hand.cursor if focus is None else self._buttons()[focus].label
        table = state and (state.bouts, state.bout.defender, state.bout.table, state.bout.taken)
        return table, hand.lit, target, self._over()

    def _has_settled(self) -> bool:
        return time.monotonic() - self._changed >= SETTLE

    def _card_under(self, action: Action) -> Card | None:
        """The card that `action` plays, unless the cursor has only just been put on it."""
        is_same = action.key is keys.ENTER and self.hand.cursor == self._settled[1]
        return self.hand.cursor if is_same else None

    def _guarded(self, action: Action, card: Card | None = None) -> Action:
        """`action`, but just after the table has changed it does only what it would have before."""

        def do() -> None:
            if not self._has_settled() and action.key not in _HARMLESS:
                if card is not None and (move := self.hand.unchanged_move(self._settled[0], card)):
                    self.hand.play(move)
                else:
                    self._refuse(Text("The table changed just then, so that did nothing."))
                return
            action.do()
            if self.hand.choices:
                self._focus = self._focus or 0

        return replace(action, do=do)
