"""Moves by number. A number counts only for the list that the player has had time to hear."""

import time
from collections.abc import Callable

from p2p_durak.rules import TAKE, Move, Phase, Verb, View
from p2p_durak.table.api.commands import Command, Play
from p2p_durak.table.api.views import GameView, TableView
from p2p_durak.ui.control.controller import moment_of
from p2p_durak.ui.text.i18n import card_name, card_names, tr
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Problem, Text

SETTLE = 0.5  # seconds; a number that comes sooner was typed before its list
_TYPING = 2.0  # seconds; a word that comes sooner may have been begun before it

HELP = Text("A number makes the move listed with it. If it could be a card too, type #7 or 7s.")


def choices(own: View) -> str:
    return "; ".join(f"{number}) {_name(move, own)}" for number, move in _numbered(own).items())


def _name(move: Move, own: View) -> str:
    if move.verb is Verb.ATTACK and own.state.phase is Phase.THROW_IN:
        return tr(Text("throw {cards}", cards=card_names(move.cards)))
    return move_name(move, own.state.bout.taken)


def _numbered(own: View) -> dict[str, Move]:
    # Moves of several cards would triple the list, and the help says how to play them.
    single = [move for move in own.legal if len(move.held) <= 1]
    # As in a hand, the cheapest card comes first and the trumps last.
    single.sort(key=lambda move: (not move.held, [c.suit == own.state.trump for c in move.held]))
    return {str(number): move for number, move in enumerate(single, 1)}


class MoveNumbers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._moves: dict[str, Move] = {}
        self._moment: object = None
        self._listed_at = 0.0
        self._is_open = False  # the player has yet to answer the list
        self._was_overtaken = False  # it replaced one that the player may still be answering

    def note_listed(self, game: GameView | None) -> None:
        """The player has just been read their `choices`, if they have any."""
        if game is None or game.my_turn is None or game.catching_up:
            return
        is_new = moment_of(game) != self._moment
        self._was_overtaken = is_new and self._is_open
        if is_new:
            self._moves, self._moment = _numbered(game.my_turn), moment_of(game)
            self._listed_at, self._is_open = self._clock(), True

    def note_sent(self, command: Command, game: GameView | None) -> None:
        own = game.my_turn if game else None
        if own and isinstance(command, Play) and command.move in own.legal:
            self._is_open = False

    def check_take(self, command: Command) -> None:
        """Raises Problem, once, for a `take` that was typed as another card landed."""
        is_hasty = self._was_overtaken and self._clock() - self._listed_at < _TYPING
        if is_hasty and isinstance(command, Play) and command.move == TAKE:
            self._was_overtaken = False
            raise Problem(Text("Another card came first. Look again before you take."))

    def note_answered(self) -> None:
        """The player has answered in some other way than with a move."""
        self._is_open = False

    def read(self, line: str, view: TableView) -> Play | None:
        """None if `line` is no move's number. Raises Problem rather than guess."""
        number = line.removeprefix("#").removeprefix("№").strip().removesuffix(")")
        game, is_bare = view.game, number == line
        if game is None or not number.isdecimal():
            return None
        own = game.my_turn if moment_of(game) == self._moment else None
        hand = (game.my_turn or next(iter(game.views.values()), None)) if is_bare else None
        cards = [card for card in hand.hand if str(card.rank) == number] if hand else []
        cards = [card for card in cards if card.rank <= 10]  # a jack is never typed as 11
        move = self._moves.get(number)
        if move is None and cards:
            return None
        if own is None:
            raise Problem(Text("No moves are on offer now. To name a card, add its suit."))
        if move is None:
            raise Problem(Text("There is no such move. Choose from: {moves}.", moves=choices(own)))
        if self._was_overtaken or self._clock() - self._listed_at < SETTLE:
            self._was_overtaken = False
            raise Problem(Text("The list has changed. Choose again: {moves}.", moves=choices(own)))
        if cards and list(move.held) != cards:
            raise Problem(
                Text(
                    "{number} could be a move or a card. Type #{number} for '{move}', "
                    "or the card with its suit: {card}.",
                    number=number,
                    move=_name(move, own),
                    card=card_name(cards[0]),
                )
            )
        return Play(move, game.length)
