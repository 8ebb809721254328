"""The normal bot: it scores each card at a glance, with no memory and no looking ahead.

A card's score is a sum of facts about it, such as its rank and whether it is a trump, each times a
fitted weight from `weights.Points`. The best card is played if it scores above 0, which is the
score for taking or passing. A card's mates are the others of its rank in the hand.

The hard bot finishes its guessed bouts by the same scores, so this is the inner loop of its search.
"""

from p2p_durak.bots.masks import RANK, SAME_RANK, SAME_SUIT, lowest, singles
from p2p_durak.bots.twin import DECLINE, SHOW, Play, Twin
from p2p_durak.bots.weights import (
    BEAT,
    LEAD,
    LOW_STOCK,
    PILE_ON,
    THROW_IN,
    GameKind,
    PointsTable,
    stage_of,
)

Scored = list[tuple[int, Play]]
FREE = 1000  # points for passing an attack on at no cost
_DUEL, _CROWD, _TEAMS, _AT_LEAST = GameKind


def kind_of(game: Twin) -> GameKind:
    """Which set of weights suits this game."""
    if game.house.at_least:
        return _AT_LEAST
    if len(game.hands) - game.hands.count(0) <= 2:
        return _DUEL
    return _TEAMS if game.house.has_teams else _CROWD


def use_of(game: Twin) -> int:
    """What the seat due would play a card for."""
    if game.turn == game.defender:
        return BEAT
    return PILE_ON if game.taken else THROW_IN if game.table else LEAD


def sensible(game: Twin, table: PointsTable, counting: bool = False) -> Play:
    """The best-scoring move.

    With `counting`, it may look at the opponent's hand once there is no stock and no third player,
    since anyone who had counted the cards would know it.
    """
    scored = score(game, table, counting)
    if not scored:
        return DECLINE
    points, play = max(scored)
    return DECLINE if game.table and points <= 0 else with_mates(game, play)


def finish_bout(game: Twin, table: PointsTable) -> Twin:
    """Plays `game` on, in place, until the table is cleared."""
    while game.table:
        game.step(sensible(game, table, True))
    return game


def with_mates(game: Twin, play: Play) -> Play:
    """Adds to a plain card the plain cards of its rank, where they should go together."""
    card, house = play[0], game.house
    # Where a take ends the bout at once, mates that were held back could not follow.
    if card & house.trumps or (game.table and (game.turn == game.defender or house.after_take)):
        return play
    mates = game.hands[game.turn] & house.plain & SAME_RANK[card.bit_length()]
    return card | lowest(mates ^ card, game.room - 1), 0


def score(game: Twin, table: PointsTable, counting: bool) -> Scored:
    """The single cards worth considering, each with its points."""
    hand = game.hands[game.turn]
    if game.turn != game.defender:
        cards = hand & (game.by_attack | game.by_defence) if game.table else hand
        return _weigh(game, table, cards, 0, counting) if cards else []
    attack = game.unbeaten
    if attack & (attack - 1):
        attack, cards = _hardest(game, hand)
    else:
        cards = hand & game.house.beaters[attack.bit_length()]
    scored = _weigh(game, table, cards, attack, counting) if cards else []
    if game.house.transfer:
        same = hand & SAME_RANK[game.unbeaten.bit_length()]
        if same and game.transferable() > 0:
            scored += _weigh(game, table, same, 0, counting)
        if same and game.showable():
            scored.append((FREE, SHOW))
    return scored


def _hardest(game: Twin, hand: int) -> tuple[int, int]:
    """Which of several attack cards to face first, and the cards to do it with.

    There are none unless all can be beaten. The highest of a suit is faced before the rest, since
    whatever beats it would have beaten them too.
    """
    house, spare = game.house, hand
    dear = []  # plain attack cards that will cost a trump
    for attack in reversed(singles(game.unbeaten)):
        at = attack.bit_length()
        if in_suit := spare & house.beaters[at] & SAME_SUIT[at]:
            spare ^= in_suit & -in_suit
        elif attack & house.trumps:
            return attack, 0
        else:
            dear.append(attack)
    if len(dear) > (spare & house.trumps).bit_count():
        return dear[0], 0
    if trump_attacks := game.unbeaten & house.trumps:
        at = trump_attacks.bit_length()
        return 1 << at - 1, hand & house.beaters[at]
    if dear:
        return dear[-1], hand & house.trumps
    highest = game.unbeaten & SAME_RANK[game.unbeaten.bit_length()]
    attack = highest & -highest
    return attack, hand & house.plain & house.beaters[attack.bit_length()]


def _weigh(game: Twin, table: PointsTable, cards: int, attack: int, counting: bool) -> Scored:
    """Scores `cards` for beating `attack`, or if that is 0 for attacking or transferring."""
    hands, house, left, use = game.hands, game.house, len(game.stock), use_of(game)
    hand = hands[game.turn]
    size = hand.bit_count()
    (
        base, last, pile, spent, held, match, mates, known, transfer,
        rank, suit, trump, height, trumps, plain, stock,
    ) = table[kind_of(game)][stage_of(left)][use]  # fmt: skip
    beating = use == BEAT
    base += pile * (game.table.bit_count() - 2) + held * (size - 4 if size < 8 else 4)
    base += spent * (game.table & house.trumps).bit_count()
    if game.room == (0 if beating else 1):
        base += last
    if beating and not attack:
        base += transfer
    on_table = game.by_attack | game.by_defence
    # With no stock and one opponent, every card that is not accounted for is in their hand.
    counted = counting and not left and len(hands) - hands.count(0) <= 2
    theirs = hands[game.attacker if beating else game.defender] if counted else 0
    is_low = 0 < left <= LOW_STOCK
    scored = []
    while cards:
        card = cards & -cards
        cards ^= card
        at = card.bit_length()
        length = (hand & SAME_SUIT[at]).bit_count()
        points = base + mates * ((hand & SAME_RANK[at]).bit_count() - 1)
        if card & house.trumps:
            points += trump + height * (RANK[at] - 10) + trumps * (length - 2)
            points += plain * (size - length - 3) + (stock * (left - 4) if is_low else 0)
        else:
            points += rank * (RANK[at] - 10) + suit * (length - 2)
        if beating:
            if card & on_table:
                points += match
            elif theirs & SAME_RANK[at]:
                points += known
        elif theirs and not theirs & house.beaters[at]:
            points += known
        scored.append((points, (card, attack)))
    return scored
