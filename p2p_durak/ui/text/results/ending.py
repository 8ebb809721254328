"""How a game ended, beyond its result: the durak's last cards, and the order of going out."""

from collections import Counter
from typing import NamedTuple

from p2p_durak.rules import Card, Suit
from p2p_durak.rules.last_cards import last_cards
from p2p_durak.table.api.views import GameView, Reason
from p2p_durak.ui.text.i18n import card_names, plural, tr
from p2p_durak.ui.text.playing_on import is_over, names_at
from p2p_durak.words import Text

_ACE = 14
_A_HEAP = 12  # cards


class LastCards(NamedTuple):
    """What the durak holds at the end, or a losing team between them."""

    seats: tuple[int, ...]  # those who hold any
    cards: tuple[Card, ...]  # by rank, with the trumps last
    hidden: int  # the rest, which the public cards do not give away
    trump: Suit


def left_over(game: GameView) -> LastCards | None:
    state = game.state
    if state is None or game.outcome is None or not is_over(game):
        return None
    seats = tuple(seat for seat in game.outcome.durak if state.hands[seat].size)
    hand = last_cards(state, seats)
    cards = sorted(hand.known, key=lambda card: (card.suit == state.trump, card))
    return LastCards(seats, tuple(cards), hand.hidden, state.trump) if seats else None


def caption(left: LastCards, game: GameView) -> str:
    names, count = names_at(left.seats, game), len(left.cards) + left.hidden
    if len(left.seats) > 1:
        return plural(
            "{names} are left with {n} card", "{names} are left with {n} cards", count, names=names
        )
    return plural(
        "{name} is left with {n} card", "{name} is left with {n} cards", count, name=names
    )


def excuse(game: GameView) -> Text | None:
    """What the durak has to say. It follows from the game, so every screen shows the same."""
    outcome, left = game.outcome, left_over(game)
    if outcome is None or not outcome.durak or outcome.reason is Reason.CHEATED:
        return None
    if outcome.reason is Reason.RESIGNED:
        return Text("I had to be somewhere.")
    cards, count = (left.cards, len(left.cards) + left.hidden) if left else ((), 0)
    trumps = [card for card in cards if left and card.suit == left.trump]
    excuses = (
        (game.epaulettes, Text("I have been promoted!")),
        (running(game) >= 3, Text("The cap suits me, really.")),
        (any(card.rank == _ACE for card in trumps), Text("I was saving that ace!")),
        (count >= _A_HEAP, Text("I collect them.")),
        (4 in Counter(card.rank for card in cards).values(), Text("In poker I would have won.")),
        (len(trumps) >= 3, Text("But I have all the trumps!")),
        (count == 1, Text("Just one more card!")),
        (len(cards) == count > 0 and not trumps, Text("Not one trump. Not one!")),
    )
    stock = (Text("Who shuffled this?"), Text("I let you win."), Text("That was a warm-up."))
    return next((words for fits, words in excuses if fits), stock[sum(game.id) % len(stock)])


def running(game: GameView) -> int:
    """For how many games in a row the cap has stayed where it is."""
    duraks = game.outcome.durak if game.outcome else ()
    return min((game.players[seat].streaks.caps for seat in duraks), default=0)


def lines(game: GameView) -> list[str]:
    """The ending in sentences, to follow the result."""
    told = []
    if left := left_over(game):
        cards = [card_names(left.cards)] if left.cards else []
        if left.hidden:
            cards.append(plural("{n} unseen", "{n} unseen", left.hidden))
        told.append(tr(Text("{held}: {cards}.", held=caption(left, game), cards=", ".join(cards))))
    if worn := game.epaulettes:
        name, sixes = game.players[worn.seat].name, card_names(worn.cards)
        told.append(tr(Text("Epaulettes for {name}: {cards}!", name=name, cards=sixes)))
    if game.outcome and is_over(game) and len(out := game.outcome.out) > 1:
        order = ", ".join(f"{n}. {game.players[seat].name}" for n, seat in enumerate(out, 1))
        told.append(tr(Text("Order of going out: {names}.", names=order)))
    return told
