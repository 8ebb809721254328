"""What one seat knows: the public game and its own cards."""

from collections.abc import Iterable
from typing import NamedTuple

from p2p_durak.rules.cards import Card
from p2p_durak.rules.engine import legal_moves
from p2p_durak.rules.moves import Move
from p2p_durak.rules.state import Draw, Hand, State

Past = tuple[tuple[State, Move], ...]  # each move made, with the public game just before it


class View(NamedTuple):
    seat: int
    state: State
    past: Past = ()

    @staticmethod
    def build(
        public: State, seat: int, dealt: Iterable[Card], latest: Iterable[Card], past: Past = ()
    ) -> "View":
        """The public game with the cards of `seat` filled in.

        `dealt` is every card that it has ever drawn, and `latest` those of its last draw.
        """
        # A card that has been face up is wherever the public game says it is.
        cards = public.hands[seat].known | (frozenset(dealt) - public.seen)
        draws = tuple(Draw(seat, tuple(latest)) if d.seat == seat else d for d in public.draws)
        return View(seat, public.with_hand(seat, Hand(cards))._replace(draws=draws), past)

    @staticmethod
    def of(game: State, seat: int, past: Past = ()) -> "View":
        """The view from `seat` of an open-handed game."""
        latest = [c for draw in game.draws if draw.seat == seat for c in draw.cards if c]
        return View.build(game.public(), seat, game.hands[seat].known, latest, past)

    @property
    def hand(self) -> tuple[Card, ...]:
        return tuple(sorted(self.state.hands[self.seat].known))

    @property
    def legal(self) -> tuple[Move, ...]:
        """Empty unless this seat is due."""
        return legal_moves(self.state) if self.state.turn == self.seat else ()
