"""The player's cards: which is under the cursor, and what playing it would mean."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from p2p_durak.rules import (
    PASS,
    STOP,
    TAKE,
    Card,
    Move,
    Phase,
    Suit,
    Verb,
    View,
    fits,
)
from p2p_durak.rules.raising import is_same_defence, is_yet_to_answer, may_throw_in
from p2p_durak.table.api.commands import Ask, Suggest
from p2p_durak.table.api.views import GameView, Stage
from p2p_durak.ui.control.controller import Controller, moment_of
from p2p_durak.ui.control.throwing import bout_of, moves_for, waiting_cards
from p2p_durak.ui.screen.game.draw.cards import Fan
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.text.i18n import card_names, tr
from p2p_durak.ui.text.playing_on import sits_out
from p2p_durak.words import Problem, Text

_SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # black and red by turns


def held(view: View, sort: str = "rank") -> tuple[Card, ...]:
    """The hand as it is shown, by rank or by suit. Either way the trumps come last."""

    def place(card: Card) -> tuple[bool, int, int]:
        suit = _SUIT_ORDER.index(card.suit) if sort == "suit" else 0
        return card.suit == view.state.trump, suit, card

    return tuple(sorted(view.hand, key=place))


class Hand:
    def __init__(self, control: Controller, refuse: Callable[[Text], None]) -> None:
        self._control = control
        self._refuse = refuse
        self.view: View | None = None
        self.cursor: Card | None = None
        self.choices: tuple[Move, ...] = ()  # the ways to play one card, when there are several
        self._game: GameView | None = None
        self._legal: tuple[Move, ...] = ()
        self._marked: set[Card] = set()
        self._round: object = None  # the table, while this seat is asked in a round of throw-ins
        self._steered = False  # the player has put the cursor where it is

    @property
    def my_turn(self) -> bool:
        return self.view is not None and self._game is not None and self._game.my_turn == self.view

    @property
    def is_deciding(self) -> bool:
        """Whether the bout can't go on without an answer from this seat."""
        return self.my_turn or self._round is not None

    @property
    def waiting(self) -> frozenset[Card]:
        """The cards that have been thrown, and wait to be let on to the table."""
        return (
            waiting_cards(self._game, self.view.seat) if self._game and self.view else frozenset()
        )

    @property
    def cards(self) -> tuple[Card, ...]:
        return held(self.view, self._control.sort) if self.view else ()

    @property
    def transfers(self) -> frozenset[Card]:
        return frozenset(c for m in self._legal if m.verb is Verb.TRANSFER for c in m.cards)

    @property
    def shows(self) -> frozenset[Card]:
        return frozenset(c for m in self._legal if m.verb is Verb.SHOW for c in m.cards)

    @property
    def lit(self) -> tuple[Card, ...]:
        """The cards that can be played now, in turn or out of it."""
        playable = {card for move in self._legal for card in move.held}
        return tuple(card for card in self.cards if card in playable)

    def fan(self, with_cursor: bool) -> Fan:
        if self.view is None:
            return Fan()
        marked = frozenset(self._marked | self.waiting)
        cursor = self.cursor if with_cursor or self.choices else None
        return Fan(
            self.cards,
            self.lit,
            marked,
            cursor,
            self.is_deciding,
            self.transfers,
            self.shows,
        )

    def follow(self, game: GameView) -> bool:
        """Takes in the latest view. True if the player has something new to decide."""
        before, self._game = self._game, game
        earlier, round_before, lit_before = self.view, self._round, self.lit
        was_defending = before and earlier and earlier == before.my_turn and TAKE in self._legal
        moved_on = moment_of(game) != moment_of(before)
        if bout_of(game) != bout_of(before):
            self._steered = False
        shown = self.view.seat if self.view and self.view.seat in game.own else game.seat
        shown = None if sits_out(game) else shown
        self._hold(game.my_turn.seat if moved_on and game.my_turn else shown)
        # Another player's card must not spoil a choice that is half made.
        is_same_choice = _has_same_choice(earlier, self.view)
        self._marked = self._marked & set(self.lit) if is_same_choice else set()
        self.choices = tuple(m for m in self.choices if is_same_choice and m in self._legal)
        self._round = self._round_in(game)
        if was_defending and is_same_choice and self.cursor in self.lit:
            return False
        # To become due within a round changes nothing for the player.
        is_new = self._round != round_before if self._round else moved_on and self.my_turn
        has_come_to_fit = bool(self.lit) and not lit_before
        if (is_new or has_come_to_fit) and not (self._steered and self.cursor in self.lit):
            self.cursor = self._cheapest() or self.cursor
        return is_new

    def unchanged_move(self, earlier: View | None, card: Card) -> Move | None:
        """What playing `card` meant in an `earlier` view, if that very move can still be made."""
        if not (earlier and self._game and _has_same_choice(earlier, self.view)):
            return None
        cards = self._with_marked(card)
        meant = [move for move in earlier.legal or self._legal if set(move.held) == cards]
        fitted = earlier.legal or (earlier.state.bout.table and fits(earlier.state, card))
        was_throwing = earlier.seat != earlier.state.bout.defender
        is_same = len(meant) == 1 and fitted and meant[0] in self._legal
        return meant[0] if is_same and (was_throwing or earlier.legal) else None

    def nothing_obvious(self) -> bool:
        """Whether Enter should start on a button: no card beats or fits, or only a trump fits."""
        if self.view is None or self.cursor not in self.lit or self._only_transfers(self.cursor):
            return True
        throwing = self.view.state.phase is Phase.THROW_IN
        return throwing and not self._steered and self.cursor.suit == self.view.state.trump

    def play(self, move: Move) -> None:
        with self._showing_refusals():
            if self.view:
                self._control.play(self.view, move)
            self._steered, self._marked, self.choices = False, set(), ()

    def steer(self, by: int) -> None:
        cards = self.cards
        if self.cursor in cards:
            self.point(cards[(cards.index(self.cursor) + by) % len(cards)])

    def point(self, card: Card) -> None:
        self.cursor, self._steered, self.choices = card, True, ()
        self._control.hold_window()

    def show(self, move: Move) -> None:
        """Readies the cards of `move`, so that Enter plays them."""
        if move.held:
            self.point(move.held[0])
            self._marked = set(move.held) if len(move.held) > 1 else set()

    def choose(self, card: Card) -> None:
        """Plays `card` with any that are marked, or takes it back if it is waiting."""
        self.point(card)
        if card in self.waiting:
            self._control.take_back()
        elif len(meanings := self._meanings(card)) == 1:
            self.play(meanings[0])
        else:
            self.choices = meanings

    def mark(self) -> None:
        card = self.cursor
        if self.view is None or card is None:
            return
        self._control.hold_window()
        if self._may_mark():
            self._marked = {other for other in self._marked if other.rank == card.rank} ^ {card}

    def cancel(self) -> None:
        if self.choices:
            self.choices = ()
        else:
            self._marked.clear()
            self._control.take_back()

    def intent(self) -> str:
        """What has been chosen and is waiting, in words."""
        if self.view is None:
            return ""
        state, cards = self.view.state, card_names(sorted(self.waiting))
        if cards and state.awaits_consent and self.view.seat != state.bout.attacker:
            return tr(Text("You will throw in {cards} once you are let in.", cards=cards))
        if cards:
            return tr(Text("You will play {cards} as soon as you may.", cards=cards))
        is_passing = self.view.seat in self._control.passing_bout
        return tr(Text("You will pass for the rest of this bout.")) if is_passing else ""

    def card_actions(self) -> list[Action]:
        card = self.cursor
        if card is None:
            return []
        label = tr(Text("take back")) if card in self.waiting else self._label(self._meanings(card))
        mark = tr(Text("mark")) if self._may_mark() else ""
        return [
            Action(keys.ENTER, label if card in self.lit else "", partial(self.choose, card)),
            Action(keys.MARK, mark, self.mark),
        ]

    def number_actions(self) -> list[Action]:
        label = tr(Text("play"))
        # A digit names a place in the hand, whichever cards can be played just now.
        label = label if self.lit else ""
        return keys.each(keys.NUMBER, label, lambda card: self.choose(Card(card)), *self.cards)

    def sort_action(self) -> Action:
        other = "suit" if self._control.sort == "rank" else "rank"
        return Action(keys.SORT, "", partial(self._control.prefer, {"sort": other}))

    def choice_actions(self) -> list[Action]:
        return [
            Action(None, self._label((move,)), partial(self.play, move)) for move in self.choices
        ]

    def word_actions(self) -> list[Action]:
        """The buttons for moves without a card (take, pass, stop), and to ask and suggest."""
        view, actions = self.view, []
        if view is None or self._game is None or self._game.outcome:
            return []
        if TAKE in self._legal:
            take = Action(keys.TAKE, tr(Text("take")), partial(self.play, TAKE))
            return [*self._transfer_action(), *self._show_action(), take]
        bout = view.state.bout
        if may_throw_in(view.state, view.seat) and (PASS in self._legal or not self.my_turn):
            # They stay once pressed, or a second Enter would fall on the next button.
            actions.append(Action(keys.PASS, tr(_done_label(view)), partial(self.play, PASS)))
            if bout.helpers or not self.my_turn:
                actions.append(Action(keys.PASS_BOUT, tr(Text("pass bout")), self._pass_bout))
        if STOP in self._legal:
            actions.append(Action(keys.STOP, tr(Text("stop")), partial(self.play, STOP)))
            actions.append(Action(keys.ASK, tr(Text("ask")), partial(self._control.submit, Ask())))
        card = self.cursor if self.cursor in self.lit else next(iter(self.lit), None)
        helping = view.seat in bout.helpers and view.state.awaits_consent
        if helping and card is not None and not self.my_turn:
            label = tr(Text("suggest {card}", card=card))
            actions.append(
                Action(keys.SUGGEST, label, partial(self._control.submit, Suggest(card)))
            )
        if len(self._game.own) > 1:
            actions.append(Action(keys.HAND, tr(Text("other hand")), self.switch))
        return actions

    def switch(self) -> None:
        if self._game and self.view:
            seats = self._game.own
            self._marked.clear()
            self._hold(seats[(seats.index(self.view.seat) + 1) % len(seats)])

    def may_cancel(self) -> bool:
        return bool(self.choices or self._marked or self.intent())

    def _hold(self, seat: int | None) -> None:
        """Shows the hand of `seat`. If the cursor's card has gone, it keeps its place."""
        game = self._game
        cards = self.cards
        place = cards.index(self.cursor) if self.cursor in cards else 0
        self.view = game.views.get(seat) if game and seat is not None else None
        self._legal = moves_for(game, self.view) if game and self.view else ()
        cards = self.cards
        if self.cursor not in cards:
            self.cursor = cards[min(place, len(cards) - 1)] if cards else None

    def _round_in(self, game: GameView) -> object:
        view = self.view
        if (
            view is None
            or view.seat not in game.own
            or game.outcome
            or game.stage is not Stage.PLAY
        ):
            return None
        is_asked = is_yet_to_answer(view.state, view.seat) and not self._control.is_done(view.seat)
        return (bout_of(game), view.state.bout.table, view.state.bout.taken) if is_asked else None

    def _with_marked(self, card: Card) -> set[Card]:
        return {other for other in self._marked if other.rank == card.rank} | {card}

    def _cheapest(self) -> Card | None:
        """The lit card to offer first. A transfer is never made by a bare Enter on the cards."""
        by_rank = held(self.view) if self.view else ()
        return next((c for c in by_rank if c in self.lit and not self._only_transfers(c)), None)

    def _only_transfers(self, card: Card) -> bool:
        uses = {move.verb for move in self._legal if card in move.held}
        return bool(uses) and uses <= {Verb.TRANSFER, Verb.SHOW}

    def _transfer_action(self) -> list[Action]:
        """For the cards that are marked, or under the cursor, or else the cheapest that will do."""
        able = [card for card in held(self.view) if card in self.transfers] if self.view else []
        if not able:
            return []
        chosen = self.cursor if self._steered and self.cursor in able else able[0]
        move = Move(Verb.TRANSFER, tuple(sorted(self._marked & self.transfers or {chosen})))
        return [Action(keys.TRANSFER, self._label((move,)), partial(self.play, move))]

    def _show_action(self) -> list[Action]:
        shows = (move for move in self._legal if move.verb is Verb.SHOW)
        return [Action(keys.SHOW, self._label((m,)), partial(self.play, m)) for m in shows]

    def _may_mark(self) -> bool:
        return any(len(move.held) > 1 and self.cursor in move.held for move in self._legal)

    def _meanings(self, card: Card) -> tuple[Move, ...]:
        """The legal moves that play `card` and those marked with it.

        If there is none, the likeliest illegal one, so that its refusal tells the player why.
        """
        cards = self._with_marked(card)
        if legal := tuple(move for move in self._legal if set(move.held) == cards):
            return legal
        if self.view is None or TAKE not in self._legal:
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
        if len(moves) == 1 and move.verb is Verb.SHOW:
            return tr(Text("show {cards}", cards=card_names(move.cards)))
        return tr(Text("play {cards}", cards=card_names(move.held)))

    def _pass_bout(self) -> None:
        self._steered = False
        if self.view:
            with self._showing_refusals():
                self._control.pass_bout(self.view.seat)

    @contextmanager
    def _showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self._refuse(problem.text)


def _has_same_choice(earlier: View | None, now: View | None) -> bool:
    """Whether the hand and its part in the bout are as they were."""
    if earlier is None or now is None:
        return False
    return earlier.hand == now.hand and is_same_defence(earlier.state, now.state)


def _done_label(view: View) -> Text:
    state = view.state
    if state.bout.taken:
        return Text("no more")
    lets_in = state.phase is Phase.DEFEND and state.awaits_consent
    return Text("let them in") if lets_in and view.seat == state.bout.attacker else Text("done")
