"""Moves decided ahead of the turn. They stay on this machine until it comes."""

from p2p_durak.rules import PASS, Card, Move, Phase, Verb, View, fits
from p2p_durak.table.api.views import GameView
from p2p_durak.words import Problem, Text


def bout_of(game: GameView | None) -> object:
    """A value that changes when a bout ends or is transferred, which is when a queue lapses."""
    return game and game.state and (game.id, game.state.bouts, game.state.bout.defender)


def may_throw_in(view: View) -> bool:
    """Whether this seat could still be asked for a throw-in during this bout."""
    bout = view.state.bout
    throwers = (bout.attacker, *bout.helpers)
    return view.state.turn is not None and view.seat in throwers and bool(view.hand and bout.room)


def fitting(view: View) -> tuple[Card, ...]:
    """The cards that this seat could throw in, if it were asked now."""
    if not may_throw_in(view) or not view.state.bout.table:
        return ()
    return tuple(card for card in view.hand if fits(view.state, card))


class Queued:
    """What one seat means to do in one bout, against one defender."""

    def __init__(self) -> None:
        self.cards: set[Card] = set()
        self.whole_bout = False
        self._passed_over: frozenset[Card] | None = None  # what fitted when a pass was queued

    def __bool__(self) -> bool:
        return bool(self.cards) or self.passing

    @property
    def passing(self) -> bool:
        return self.whole_bout or self._passed_over is not None

    def add(self, view: View, move: Move) -> bool:
        """Queues a pass, or a throw-in that fits. False for any other move."""
        if move == PASS and may_throw_in(view):
            self._passed_over = frozenset(fitting(view))
        elif move.verb is Verb.ATTACK and move.cards and set(move.cards) <= set(fitting(view)):
            self.cards.update(move.cards)
        else:
            return False
        return True

    def toggle(self, view: View, card: Card) -> None:
        if card in fitting(view):
            self.cards ^= {card}
        elif may_throw_in(view) and view.state.bout.table:
            raise Problem(Text("{card} can't be thrown in now.", card=card))
        else:
            raise Problem(Text("It is not your move yet."))

    def follow(self, view: View) -> None:
        """Drops cards that no longer fit, and a single pass if another card has come to fit."""
        now = frozenset(fitting(view))
        self.cards &= now
        if self._passed_over is not None and not now <= self._passed_over:
            self._passed_over = None

    def take_move(self, view: View, auto_pass: bool) -> Move | None:
        """The move to make now that the seat is due, if it has been decided."""
        if view.state.phase is not Phase.THROW_IN:
            return None
        attacks = [move for move in view.legal if move.verb is Verb.ATTACK]
        if meant := [move for move in attacks if self.cards.issuperset(move.cards)]:
            move = max(meant, key=lambda move: len(move.cards))
            self.cards.difference_update(move.cards)
            return move
        if self.passing or (auto_pass and not attacks):
            self._passed_over = None
            return PASS
        return None
