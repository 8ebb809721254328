"""The player's cards: which is under the cursor, and what playing it would mean."""

from collections.abc import Callable
from functools import partial

from p2p_durak.rules import (
    PASS,
    STOP,
    TAKE,
    Card,
    IllegalMove,
    Move,
    Phase,
    Verb,
    View,
    step,
)
from p2p_durak.table.api.commands import Ask, Command, Play, Suggest
from p2p_durak.table.api.views import GameView, Stage
from p2p_durak.ui.control.queued import Queued, fitting, may_throw_in
from p2p_durak.ui.screen.game.draw.cards import Fan
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.text.i18n import card_names, tr
from p2p_durak.words import Text


def held(view: View) -> tuple[Card, ...]:
    """By rank, with the trumps last: cheapest first, and pairs side by side."""
    return tuple(sorted(view.hand, key=lambda card: (card.suit == view.state.trump, card)))


class Hand:
    def __init__(self, send: Callable[[Command], None], refuse: Callable[[Text], None]) -> None:
        self._send = send
        self._refuse = refuse
        self.view: View | None = None
        self.cursor: Card | None = None
        self.choices: tuple[Move, ...] = ()  # the ways to play one card, when there are several
        self._game: GameView | None = None
        self._legal: tuple[Move, ...] = ()
        self._marked: set[Card] = set()
        self._queues: dict[int, Queued] = {}
        self._bout: object = None
        self._moment: object = None
        self._steered = False  # the player has put the cursor where it is
        self._played_at: int | None = None

    @property
    def my_turn(self) -> bool:
        return bool(self._legal)

    @property
    def queued(self) -> Queued:
        return self._queues.setdefault(self.view.seat if self.view else -1, Queued())

    @property
    def lit(self) -> tuple[Card, ...]:
        if (
            self.view is None
            or self._game is None
            or self.view.seat not in self._game.own
            or self._game.outcome
        ):
            return ()
        playable = {card for move in self._legal for card in move.played}
        return tuple(
            c for c in held(self.view) if c in (playable if self.my_turn else fitting(self.view))
        )

    def fan(self, with_cursor: bool) -> Fan:
        if self.view is None:
            return Fan()
        marked = frozenset(self._marked | self.queued.cards)
        cursor = self.cursor if with_cursor or self.choices else None
        return Fan(held(self.view), self.lit, marked, cursor, dimmed=self.my_turn)

    def follow(self, game: GameView) -> bool:
        """Takes in the latest picture. True if that is a new turn for this player."""
        moment = (game.id, game.length, game.due, game.own)
        moved_on, self._moment, self._game = moment != self._moment, moment, game
        bout = game.state and (game.id, game.state.bouts, game.state.bout.defender)
        if bout != self._bout:
            self._bout, self._steered = bout, False
            self._queues.clear()
        for seat, view in game.views.items():
            if seat in self._queues:
                self._queues[seat].follow(view)
        if moved_on:
            self._marked.clear()
            self.choices, self._played_at = (), None
        shown = self.view.seat if self.view and self.view.seat in game.own else game.seat
        self._hold(game.my_turn.seat if moved_on and game.my_turn else shown)
        if moved_on and self.my_turn and not (self._steered and self.cursor in self.lit):
            self.cursor = next(iter(self.lit), self.cursor)
        return moved_on and self.my_turn

    def nothing_obvious(self) -> bool:
        """Enter should rest on take or pass: no card will do, or only a trump to throw away."""
        if self.view is None or self.cursor not in self.lit:
            return True
        throwing = self.view.state.phase is Phase.THROW_IN
        return throwing and not self._steered and self.cursor.suit == self.view.state.trump

    def play_queued(self, auto_pass: bool) -> bool:
        """Makes the move that was decided beforehand, if there is one."""
        if self.view is None or not self.my_turn or self._played_at is not None:
            return False
        move = self.queued.take_move(self.view, auto_pass)
        if move is not None:
            self.play(move)
        return move is not None

    def play(self, move: Move) -> None:
        if self.view is None or self._game is None or self._played_at is not None:
            return
        try:
            step(self.view.state, move)
        except IllegalMove as illegal:
            self._refuse(illegal.text)
            return
        self._played_at, self._steered = self._game.length, False
        self._send(Play(move, self._game.length))

    def refused(self) -> None:
        self._played_at = None

    def steer(self, by: int) -> None:
        cards = held(self.view) if self.view else ()
        if self.cursor in cards:
            self.point(cards[(cards.index(self.cursor) + by) % len(cards)])

    def point(self, card: Card) -> None:
        self.cursor, self._steered, self.choices = card, True, ()

    def show(self, move: Move) -> None:
        """Readies the cards of `move`, so that Enter plays them."""
        if move.played:
            self.point(move.played[0])
            self._marked = set(move.played) if len(move.played) > 1 else set()

    def choose(self, card: Card) -> None:
        """Plays `card` with any that are marked; out of turn, queues it."""
        self.point(card)
        if not self.my_turn:
            self.mark()
        elif len(meanings := self._meanings(card)) == 1:
            self.play(meanings[0])
        else:
            self.choices = meanings

    def mark(self) -> None:
        card = self.cursor
        if self.view is None or card is None:
            return
        if not self.my_turn:
            if card in self.lit:
                self.queued.cards ^= {card}
            elif may_throw_in(self.view) and self.view.state.bout.table:
                self._refuse(Text("{card} can't be thrown in now.", card=card))
            else:
                self._refuse(Text("It is not your move yet."))
        elif self._may_mark():
            self._marked = {other for other in self._marked if other.rank == card.rank} ^ {card}

    def cancel(self) -> None:
        if self.choices:
            self.choices = ()
        else:
            self._marked.clear()
            self.queued.clear()

    def intent(self) -> str:
        """What is queued, in words."""
        queued = self.queued
        parts = [tr(Text("throw in {cards}", cards=card_names(sorted(queued.cards))))] * bool(
            queued.cards
        )
        if queued.passing:
            parts.append(tr(Text("pass for this bout") if queued.whole_bout else Text("pass")))
        return tr(Text("Queued: {moves}", moves=", ".join(parts))) if parts else ""

    def card_actions(self) -> list[Action]:
        card = self.cursor
        if card is None:
            return []
        label = (
            self._label(self._meanings(card))
            if self.my_turn
            else tr(Text("queue {card}", card=card))
        )
        mark = tr(Text("mark")) if self._may_mark() else ""
        return [
            Action(keys.ENTER, label if card in self.lit else "", partial(self.choose, card)),
            Action(keys.MARK, mark, self.mark),
        ]

    def number_actions(self) -> list[Action]:
        label = tr(Text("play") if self.my_turn else Text("queue"))
        return keys.each(keys.NUMBER, label, lambda card: self.choose(Card(card)), *self.lit)

    def choice_actions(self) -> list[Action]:
        return [
            Action(None, self._label((move,)), partial(self.play, move)) for move in self.choices
        ]

    def word_actions(self) -> list[Action]:
        """The moves that are a word, not a card, and the table talk that goes with them."""
        view, actions = self.view, []
        if view is None or self._game is None or self._game.outcome:
            return []
        if TAKE in self._legal:
            return [Action(keys.TAKE, tr(Text("take")), partial(self.play, TAKE))]
        bout = view.state.bout
        if may_throw_in(view) and (PASS in self._legal or not self.my_turn):
            actions.append(Action(keys.PASS, tr(self._pass_label(view)), self._pass))
            if bout.helpers or not self.my_turn:
                actions.append(Action(keys.PASS_BOUT, tr(Text("pass bout")), self._pass_bout))
        if STOP in self._legal:
            actions.append(Action(keys.STOP, tr(Text("stop")), partial(self.play, STOP)))
            actions.append(Action(keys.ASK, tr(Text("ask")), partial(self._send, Ask())))
        card = self.cursor if self.cursor in self.lit else next(iter(self.lit), None)
        helping = view.seat in bout.helpers and view.state.options.consent == "on"
        if helping and card is not None and not self.my_turn:
            label = tr(Text("suggest {card}", card=card))
            actions.append(Action(keys.SUGGEST, label, partial(self._send, Suggest(card))))
        if len(self._game.own) > 1:
            actions.append(Action(keys.HAND, tr(Text("other hand")), self.switch))
        return actions

    def switch(self) -> None:
        if self._game and self.view:
            seats = self._game.own
            self._marked.clear()
            self._hold(seats[(seats.index(self.view.seat) + 1) % len(seats)])

    def may_cancel(self) -> bool:
        return bool(self.choices or self._marked or self.queued)

    def _hold(self, seat: int | None) -> None:
        game = self._game
        cards = held(self.view) if self.view else ()
        place = cards.index(self.cursor) if self.cursor in cards else 0
        self.view = game.views.get(seat) if game and seat is not None else None
        due = game is not None and game.stage is Stage.PLAY and game.due == seat
        self._legal = self.view.legal if self.view and due else ()
        cards = held(self.view) if self.view else ()
        if self.cursor not in cards:
            self.cursor = cards[min(place, len(cards) - 1)] if cards else None

    def _may_mark(self) -> bool:
        return any(len(move.played) > 1 and self.cursor in move.played for move in self._legal)

    def _meanings(self, card: Card) -> tuple[Move, ...]:
        """The legal moves with just these cards; if none, the one whose refusal explains why."""
        cards = {other for other in self._marked if other.rank == card.rank} | {card}
        if legal := tuple(move for move in self._legal if set(move.played) == cards):
            return legal
        if self.view is None or self.view.state.phase is not Phase.DEFEND:
            return (Move(Verb.ATTACK, tuple(sorted(cards))),)
        if len(cards) > 1:
            return (Move(Verb.TRANSFER, tuple(sorted(cards))),)
        return (Move(Verb.BEAT, (self.view.state.bout.unbeaten[0], card)),)

    def _label(self, moves: tuple[Move, ...]) -> str:
        move = moves[0]
        if len(moves) == 1 and move.verb is Verb.BEAT and self.choices:
            return tr(Text("beat {card}", card=move.cards[0]))
        if len(moves) == 1 and move.verb is Verb.TRANSFER:
            return tr(Text("transfer {cards}", cards=card_names(move.cards)))
        return tr(Text("play {cards}", cards=card_names(move.played)))

    def _pass_label(self, view: View) -> Text:
        """The pass that sends the cards to the discard has a word of its own: бито."""
        last = self.my_turn and step(view.state, PASS).bouts > view.state.bouts
        return Text("pass (beaten)") if last and not view.state.bout.taken else Text("pass")

    def _pass(self) -> None:
        if self.my_turn:
            self.play(PASS)
        elif self.view:
            self.queued.pass_once(self.view)

    def _pass_bout(self) -> None:
        self.queued.whole_bout = True
        if self.my_turn:
            self.play(PASS)
