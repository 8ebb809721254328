"""Offers by number. A number counts only for the list that the player has had time to hear."""

from collections.abc import Callable, Hashable, Sequence

from p2p_durak.rules import Card
from p2p_durak.ui.present.offers import Offer
from p2p_durak.ui.text.i18n import card_name
from p2p_durak.words import Problem, Text

SETTLE = 0.5  # seconds; a number that comes sooner was typed before its list
_TYPING = 2.0  # seconds; a word that comes sooner may have been begun before it


class Numbers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._offers: dict[str, Offer] = {}
        self._topic: Hashable = None
        self._listed_at = 0.0
        self._is_open = False  # the player has yet to answer the list
        self._was_overtaken = False  # it replaced one that the player may still be answering

    def list(self, offers: Sequence[Offer], topic: Hashable, is_asked_for: bool = False) -> str:
        """The player is about to be read this. A list that they asked for can't surprise them."""
        is_new = topic != self._topic
        self._was_overtaken = is_new and self._is_open and not is_asked_for
        self._offers = {str(number): offer for number, offer in enumerate(offers, 1)}
        if is_new:
            self._topic, self._is_open = topic, bool(offers) and not is_asked_for
            self._listed_at = self._clock() - SETTLE * is_asked_for
        return self._choices

    def note_answered(self) -> None:
        self._is_open = False

    def check_take(self) -> None:
        """Raises Problem, once, for a `take` that was typed as another card landed."""
        if self._was_overtaken and self._clock() - self._listed_at < _TYPING:
            self._was_overtaken = False
            raise Problem(Text("Another card came first. Look again before you take."))

    def read(self, line: str, hand: Sequence[Card]) -> Offer | None:
        """None if `line` is no offer's number. Raises Problem rather than guess."""
        number = line.removeprefix("#").removeprefix("№").strip().removesuffix(")")
        if not number.isdecimal():
            return None
        # A jack is never typed as 11.
        cards = [c for c in hand if str(c.rank) == line and c.rank <= 10]
        offer = self._offers.get(number)
        if not self._offers:
            raise Problem(Text("No moves are on offer now. To name a card, add its suit."))
        if offer is None and cards:
            return None
        if offer is None:
            raise Problem(Text("There is no such move. Choose from: {moves}.", moves=self._choices))
        if self._was_overtaken or self._clock() - self._listed_at < SETTLE:
            self._was_overtaken = False
            raise Problem(Text("The list has changed. Choose again: {moves}.", moves=self._choices))
        if cards and not (offer.move and [*offer.move.held] == cards):
            raise Problem(
                Text(
                    "{number} could be a move or a card. Type #{number} for '{move}', "
                    "or the card with its suit: {card}.",
                    number=number,
                    move=offer.label,
                    card=card_name(cards[0]),
                )
            )
        return offer

    @property
    def _choices(self) -> str:
        return "; ".join(f"{number}) {offer.label}" for number, offer in self._offers.items())
