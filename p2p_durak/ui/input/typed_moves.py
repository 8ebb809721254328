"""Which move some typed cards stand for, given the hand and the table."""

from collections.abc import Iterable

from p2p_durak.rules import Card, Move, Phase, Verb, View
from p2p_durak.rules.raising import throws
from p2p_durak.table.api.commands import Play
from p2p_durak.table.api.views import TableView
from p2p_durak.ui.input.typed_cards import readings
from p2p_durak.ui.text.i18n import card_names, tr
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Problem, Text


def moment(view: TableView) -> int:
    """The `at` of a move meant for the game as `view` shows it."""
    if view.game is None or view.game.outcome:
        raise Problem(Text("No game is being played."))
    return view.game.length


def _own_view(view: TableView) -> View:
    moment(view)
    game = view.game
    if game is None or game.seat is None:
        raise Problem(Text("You are only watching this game."))
    own = game.my_turn or game.views.get(game.seat)
    if own is None:
        raise Problem(Text("The cards have not been dealt yet."))
    return own


def read_play(verb: Verb | None, text: str, view: TableView) -> Play:
    if not text:
        raise Problem(Text("Name at least one card."))
    lists = readings(text)
    own = _own_view(view)
    moves = [move for cards in lists for move in _meanings(verb, cards, own)]
    legal = [move for move in moves if move in (own.legal or throws(own.state, own.seat))]
    # With nothing legal, the likeliest meaning goes to the table for the reason.
    held = [move for move in moves if set(move.held) <= set(own.hand)]
    likely = list({move.held: move for move in reversed(held)}.values())
    choices = list(dict.fromkeys(legal or likely))
    if len(choices) > 1:
        raise which(map(move_name, choices))
    if not choices and len(lists) > 1:
        raise Problem(Text("You hold no such card."))
    return Play((choices or moves)[0], moment(view))


def _meanings(verb: Verb | None, cards: tuple[Card, ...], own: View) -> list[Move]:
    """The moves that `cards` could stand for, likeliest first."""
    state = own.state
    defending = state.phase is Phase.DEFEND and own.seat == state.bout.defender
    together = tuple(sorted(cards))
    if verb is Verb.BEAT or (verb is None and defending):
        unbeaten = state.bout.unbeaten
        pairs = [cards]
        if len(cards) == 1 and unbeaten:
            pairs = [(attack, *cards) for attack in unbeaten]
        elif len(cards) == 2 and cards[1] in unbeaten:
            pairs = [cards[::-1]]
        beats = [Move(Verb.BEAT, pair) for pair in pairs]
        if verb is Verb.BEAT or state.options.transfer == "off":
            return beats
        transfer = [Move(Verb.TRANSFER, together)]
        if state.options.transfer == "show":
            transfer.append(Move(Verb.SHOW, together))
        same_rank = all(card.rank == unbeaten[0].rank and card not in unbeaten for card in cards)
        return transfer + beats if same_rank else beats
    return [Move(verb or Verb.ATTACK, together)]


def read_suggestion(text: str, view: TableView) -> Card:
    cards = [one[0] for one in (readings(text) if text else []) if len(one) == 1]
    if not cards:
        raise Problem(Text("Suggest one card, as in: suggest 7s"))
    if len(cards) > 1:
        # Table talk may be a bluff, so the hand only settles what the spelling leaves open.
        cards = [card for card in cards if card in _own_view(view).hand] or cards
    if len(cards) > 1:
        raise which(card_names([card]) for card in cards)
    return cards[0]


def which(choices: Iterable[str]) -> Problem:
    return Problem(Text("Which do you mean: {choices}?", choices=tr(Text(" or ")).join(choices)))
