"""The deal and the first lead."""

from collections.abc import Sequence

from p2p_durak.rules.bout import ask_swappers, begin_bout
from p2p_durak.rules.cards import SUITS, Card, pack
from p2p_durak.rules.options import HAND, Options
from p2p_durak.rules.state import Bout, Draw, Hand, Phase, State, clockwise

REDEAL_CARDS = 5


def dealt_to(seats: int, dealer: int) -> list[int]:
    """The seat that gets each card from the top of the deck."""
    return clockwise(dealer + 1, seats) * HAND


def turned_position(options: Options, seats: int) -> int:
    """Where in the deck the turned card is: after the deal, or last if the deal uses them all."""
    return min(seats * HAND, options.deck - 1)


def deal(options: Options, seats: int, dealer: int, deck: Sequence[Card | None]) -> State:
    """Deals `deck`, top first. Nobody is due until `first_lead`.

    Any card but the turned one may be unknown.
    """
    options.check_seats(seats)
    turned = deck[turned_position(options, seats)]
    if turned is None:
        raise ValueError("the turned card must be known")
    owners = dealt_to(seats, dealer)
    draws = tuple(
        Draw(seat, tuple(card for card, owner in zip(deck, owners, strict=False) if owner == seat))
        for seat in clockwise(dealer + 1, seats)
    )
    rest = tuple(deck[len(owners) :])
    return State(
        options=options,
        trump=turned.suit,
        hands=tuple(Hand().plus(draw.cards) for draw in sorted(draws, key=lambda d: d.seat)),
        stock=rest[1:] + rest[:1],  # the turned card goes to the bottom
        discard=frozenset(),
        seen=frozenset({turned}),
        bout=Bout(dealer, dealer, (), 0),
        phase=Phase.LEAD,
        turn=None,
        draws=draws,
    )


def trumps_to_call(state: State) -> list[Card]:
    """The trumps that could be in a hand, lowest first."""
    trumps = (card for card in pack(state.options.deck) if card.suit == state.trump)
    return [card for card in trumps if card != state.turned]


def holder(state: State, card: Card) -> int | None:
    return next((seat for seat, hand in enumerate(state.hands) if card in hand.known), None)


def redeal_claim(state: State, seat: int) -> tuple[Card, ...]:
    """Five cards with which `seat` could claim a new deal, if its known cards have them."""
    for suit in SUITS:
        cards = sorted(card for card in state.hands[seat].known if card.suit == suit)
        if is_redeal_claim(state, cards[:REDEAL_CARDS]):
            return tuple(cards[:REDEAL_CARDS])
    return ()


def is_redeal_claim(state: State, cards: Sequence[Card]) -> bool:
    """Whether `cards` are five different ones of the deck, all of one suit that is not trumps."""
    suits = {card.suit for card in cards}
    different = set(cards).intersection(pack(state.options.deck))
    is_five = len(cards) == len(different) == REDEAL_CARDS
    return is_five and len(suits) == 1 and state.trump not in suits


def leader_after_loss(options: Options, seats: int, dealer: int, duraks: int) -> int | None:
    """Who leads when one of the last game's `duraks` deals; None if the lowest trump does."""
    if options.later_lead == "lowest-trump":
        return None
    if options.later_lead == "from-durak":
        return (dealer + 1) % seats  # an opponent, as partners never sit side by side
    # A lone durak is attacked; a team's dealer sends the attack to the next partner.
    side = options.side_of(dealer, seats) if duraks > 1 else (dealer,)
    return (side[(side.index(dealer) + 1) % len(side)] - 1) % seats


def first_lead(state: State, leader: int) -> State:
    """Begins the first bout. Under `swap=held`, seats are first asked about the six swap."""
    state = begin_bout(state, leader)
    if state.options.swap != "held" or not state.stock:
        return state
    six = state.lowest_trump
    seats = clockwise(leader, state.seats)
    if six in state.seen:
        seats = [seat for seat in seats if seat == holder(state, six)]
    return ask_swappers(state, tuple(seats))


def open_game(options: Options, seats: int, dealer: int, deck: Sequence[Card]) -> State:
    """A first game with every card known, for study and for the bots' arena."""
    state = deal(options, seats, dealer, deck)
    for card in trumps_to_call(state):
        if (seat := holder(state, card)) is not None:
            return first_lead(state.with_public(seat, card), seat)
    return first_lead(state, (dealer + 1) % seats)
