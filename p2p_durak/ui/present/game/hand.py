"""One hand in a bout: its cards in their order, and all that can be done with it."""

from collections.abc import Callable, Sequence
from functools import partial

from p2p_durak.rules import PASS, STOP, TAKE, Card, IllegalMove, Move, Phase, Suit, Verb, View, step
from p2p_durak.rules.raising import as_if_due, is_yet_to_answer, may_throw_in
from p2p_durak.table.api.commands import AskHelpers, Command, SuggestCard
from p2p_durak.table.api.views import GameView, Stage
from p2p_durak.ui.present.game.moves import Moves
from p2p_durak.ui.present.game.throwing import bout_of, moves_for, waiting_cards
from p2p_durak.ui.present.offers import Kind, Offer, nothing, offer, timely
from p2p_durak.ui.present.scenes import HandCard
from p2p_durak.ui.text.i18n import card_name, card_names, tr
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text

_SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # black and red by turns


def in_order(cards: Sequence[Card], trump: Suit, sort: str = "rank") -> tuple[Card, ...]:
    """By rank or by suit. Either way the trumps come last."""

    def place(card: Card) -> tuple[bool, int, int]:
        return card.suit == trump, _SUIT_ORDER.index(card.suit) if sort == "suit" else 0, card

    return tuple(sorted(cards, key=place))


def card_id(card: Card) -> str:
    return f"card {card}"


class ShownHand:
    """The hand in front of the player, for one update."""

    def __init__(self, game: GameView, view: View, moves: Moves) -> None:
        self.game, self.view, self._moves = game, view, moves
        self._legal = moves_for(game, view)
        self._cheapest_first = in_order(view.hand, view.state.trump)
        self.waiting = waiting_cards(game, view.seat)
        self.lit = frozenset(card for move in self._legal for card in move.held)
        self.is_due = game.my_turn == view
        # A play means the same for as long as the hand and its part in the bout do.
        self.turn = (bout_of(game), view.seat, view.hand)
        self._table = (self.turn, view.state.bout.table, view.state.bout.taken)

    @property
    def is_done(self) -> bool:
        return self._moves.is_done(self.view.seat)

    @property
    def is_deciding(self) -> bool:
        game, view = self.game, self.view
        is_live = view.seat in game.own and game.stage is Stage.PLAY
        is_asked = self.is_due or (is_live and is_yet_to_answer(view.state, view.seat))
        return is_asked and not (self.is_done and self._may_be_done)

    def cards(self, sort: str) -> tuple[HandCard, ...]:
        def used_to(verb: Verb) -> set[Card]:
            return {card for move in self._legal if move.verb is verb for card in move.cards}

        transfers, shows, is_live = used_to(Verb.TRANSFER), used_to(Verb.SHOW), self._is_live
        return tuple(
            HandCard(
                card,
                card_id(card) if is_live else "",
                card in self.lit,
                card in self.waiting,
                card in transfers,
                card in shows,
            )
            for card in in_order(self.view.hand, self.view.state.trump, sort)
        )

    def first(self, offers: Sequence[Offer]) -> str:
        """The id of the offer on which the cursor starts.

        That is the cheapest card that attacks or beats, unless it would throw a trump in. Failing
        that, it is the first answer, such as "take", if the bout is waiting for this hand.
        """
        state = self.view.state
        uses = (move for move in self._legal if move.verb in (Verb.ATTACK, Verb.BEAT))
        cards = {card for move in uses for card in move.held} - self.waiting
        card = next((card for card in self._cheapest_first if card in cards), None)
        is_throwing = self.view.seat != state.bout.defender and bool(state.bout.table)
        if card is not None and not (is_throwing and card.suit == state.trump):
            return card_id(card)
        answers = (each.id for each in offers if each.kind is Kind.ANSWER)
        return next(answers, "") if self.is_deciding else ""

    def offers(self, send: Callable[[Command], None]) -> list[Offer]:
        if not self._is_live:
            return []
        moves = (move for move in self._legal if move.cards and self.waiting.isdisjoint(move.held))
        plays = [self._play(move) for move in sorted(moves, key=self._cost)]
        cards = [self._card(card, plays) for card in self._cheapest_first]
        return [*cards, *plays, *self._words(), *self._talk(send)]

    def intent(self) -> str:
        """What has been chosen and must wait, in words."""
        view, cards = self.view, card_names(sorted(self.waiting))
        if cards and view.state.awaits_consent and view.seat != view.state.bout.attacker:
            return tr(Text("You will throw in {cards} once you are let in.", cards=cards))
        if cards and not self.game.throws(view.seat):
            return tr(Text("You will play {cards} as soon as you may.", cards=cards))
        is_passing = view.seat in self._moves.passing_bout
        return tr(Text("You will pass for the rest of this bout.")) if is_passing else ""

    @property
    def _is_live(self) -> bool:
        return self.view.seat in self.game.own and self.game.outcome is None

    @property
    def _may_be_done(self) -> bool:
        is_thrower = may_throw_in(self.view.state, self.view.seat)
        return is_thrower and (PASS in self._legal or not self.is_due)

    def _cost(self, move: Move) -> tuple[int, list[int]]:
        return len(move.held), [self._cheapest_first.index(card) for card in move.held]

    def _play(self, move: Move) -> Offer:
        label: Text | str = move_name(move)
        if move.verb is Verb.ATTACK and self.view.state.bout.table:
            label = Text("throw {cards}", cards=card_names(move.cards))
        kind = Kind.ANSWER if self._needs_button(move) else Kind.PLAY
        do = partial(self._moves.play, self.view, move)
        return timely(str(move), label, do, self.turn, kind=kind, move=move)

    def _needs_button(self, move: Move) -> bool:
        """Whether `move` gets a button, which the cheapest transfer and one set of each rank do.

        A click on one card can't lead a set, and a bare Enter must not transfer.
        """
        rank, trump = move.cards[0].rank, self.view.state.trump
        alike = [m for m in self._legal if m.verb is move.verb and m.cards[0].rank == rank]
        if move.verb in (Verb.TRANSFER, Verb.SHOW):
            return move == min(alike, key=self._cost)
        if move.verb is not Verb.ATTACK or self.view.state.bout.table or len(move.cards) < 2:
            return False
        sets = (m for m in alike if len(m.cards) > 1)
        return move == max(
            sets, key=lambda m: (all(c.suit != trump for c in m.cards), len(m.cards))
        )

    def _card(self, card: Card, plays: Sequence[Offer]) -> Offer:
        """The offer for one card. It does nothing itself: the presenter does one of its plays."""
        name = card_name(card)
        if card in self.waiting:
            return offer(card_id(card), Text("take back"), self._moves.take_back, Kind.CARD)
        ways = tuple(play.id for play in plays if play.move and play.move.held == (card,))
        label, why_not = Text("play {cards}", cards=name), "" if ways else tr(self._why_not(card))
        return offer(
            card_id(card), label, nothing, Kind.CARD, stands_for=ways, why_not=why_not, value=name
        )

    def _why_not(self, card: Card) -> Text:
        """The rules' own objection to the likeliest move with `card`."""
        state, seat = self.view.state, self.view.seat
        try:
            if TAKE in self._legal:
                step(state, Move(Verb.BEAT, (state.bout.unbeaten[0], card)))
            elif may_throw_in(state, seat):
                step(as_if_due(state, seat), Move(Verb.ATTACK, (card,)))
        except IllegalMove as illegal:
            return illegal.text
        return Text("It is not your move yet.")

    def _words(self) -> list[Offer]:
        """The moves that use no card. They stay on offer once chosen, so that no button moves."""
        view, moves, table, offers = self.view, self._moves, self._table, []
        if TAKE in self._legal:
            offers.append(timely("take", Text("take"), partial(moves.play, view, TAKE), table))
        if self._may_be_done:
            done = partial(moves.say_done, view.seat)
            offers.append(timely("done", _done_label(view), done, table))
        if STOP in self._legal:
            offers.append(timely("stop", Text("stop"), partial(moves.play, view, STOP), table))
        if self._may_be_done:
            label, do = Text("pass for this bout"), partial(moves.pass_bout, view.seat)
            offers.append(timely("pass-bout", label, do, self.turn, kind=Kind.MENU))
        if self.waiting or view.seat in moves.passing_bout:
            offers.append(offer("take-back", Text("take back"), moves.take_back, Kind.BUTTON))
        return offers

    def _talk(self, send: Callable[[Command], None]) -> list[Offer]:
        """Asking and suggesting are for an attacker who has yet to give consent."""
        state, seat = self.view.state, self.view.seat
        if STOP in self._legal:
            return [offer("ask", Text("ask"), partial(send, AskHelpers()), Kind.BUTTON)]
        card = next((card for card in self._cheapest_first if card in self.lit), None)
        if card is None or seat not in state.bout.helpers or not state.awaits_consent:
            return []
        label = Text("suggest {card}", card=card)
        return [offer("suggest", label, partial(send, SuggestCard(card)), Kind.BUTTON)]


def _done_label(view: View) -> Text:
    state = view.state
    if state.bout.taken:
        return Text("no more")
    lets_in = state.phase is Phase.DEFEND and state.awaits_consent
    return Text("let them in") if lets_in and view.seat == state.bout.attacker else Text("done")
