"""What the cards that a player did not play say about the cards that they hold.

A player is taken to look through the cards that could be played, cheapest first, and to skip each
with a known chance. So a take, a pass, or a dear card where a cheap one would have done, multiplies
the odds of each cheaper card by that chance. It says nothing of cards drawn later, so every hidden
card in a hand has odds of its own.
"""

from p2p_durak.bots.masks import EVERY_CARD, RANK, SAME_RANK, UP_TO, mask_of, singles
from p2p_durak.bots.normal import use_of
from p2p_durak.bots.twin import DECLINE, Play, Twin
from p2p_durak.bots.weights import SkipsTable, stage_of
from p2p_durak.rules import Phase, View

Odds = dict[int, float]  # by card, against a card of which nothing is known


class Skipping:
    """Follows a game, and says which cheaper cards each move passed over if they were held."""

    def __init__(self) -> None:
        self._counted: dict[tuple[int, int], int] = {}

    def by(self, game: Twin, play: Play) -> int:
        """The cards that `play` passes over, as a mask.

        A card is reported once in a bout for each seat and use: passing it over again tells nothing
        new.
        """
        if not game.table:
            self._counted.clear()
        key = (game.turn, use_of(game))
        counted = self._counted.get(key, 0)
        self._counted[key] = counted | _skipped(game, play)
        return self._counted[key] ^ counted


def _skipped(game: Twin, play: Play) -> int:
    """The cards of the pack that were legal here and cheaper than `play`; all, if it plays none."""
    house, (cards, attack) = game.house, play
    if game.turn != game.defender:
        usable = game.by_attack | game.by_defence if game.table else EVERY_CARD
    elif play == DECLINE:
        # Of several attack cards, any one may have been the reason.
        usable = house.beaters[game.unbeaten.bit_length()] if game.unbeaten.bit_count() == 1 else 0
    elif cards and attack:
        usable = house.beaters[attack.bit_length()]
    else:
        return 0  # a transfer says nothing of what could have beaten
    if game.turn == game.defender and game.transferable() > 0:
        usable |= SAME_RANK[game.unbeaten.bit_length()] & house.plain
    if not cards:
        return usable
    lower = UP_TO[RANK[cards.bit_length()] - 1]
    return usable & (house.plain & lower if cards & house.plain else house.plain | lower)


def class_of(card: int, trumps: int) -> int:
    """Which field of `Skips` applies to `card`: 0 for low, 1 for high, 2 for a trump."""
    return 2 if card & trumps else RANK[card.bit_length()] > 10


def infer(view: View, skips: SkipsTable) -> list[list[Odds]]:
    """For each seat, the odds of each of its hidden cards, the longest held first."""
    now = view.state
    hands: list[list[Odds]] = [[] for _ in now.hands]
    skipping = Skipping()
    for state, move in view.past:
        if state.phase is Phase.SWAP:
            continue
        game = Twin(state)
        for holder, held in enumerate(state.hands):
            # Bits beyond the pack stand for hidden cards, as a transfer depends on a hand's size.
            game.hands[holder] |= (1 << held.hidden) - 1 << EVERY_CARD.bit_length()
        seat, skipped = game.turn, skipping.by(game, game.play(move))
        if not now.hands[seat].hidden:
            continue
        unknown = mask_of(state.unknown)
        hand = _resized(hands[seat], state.hands[seat].hidden)
        for card in set(move.held) - state.hands[seat].known:
            hand = _without(hand, 1 << card, singles(unknown))
        chances = skips[stage_of(len(state.stock))][use_of(game)]
        for skip in singles(skipped & unknown):
            chance = chances[class_of(skip, game.house.trumps)]
            for odds in hand:
                odds[skip] = odds.get(skip, 1) * chance
        hands[seat] = hand
    return [_resized(hand, held.hidden) for hand, held in zip(hands, now.hands, strict=True)]


def _resized(hand: list[Odds], hidden: int) -> list[Odds]:
    """The odds for a hand that now has `hidden` hidden cards.

    Cards drawn since have no odds yet. A hand is one short if it has swapped its newest card.
    """
    return [*hand[:hidden], *({} for _ in range(hidden - len(hand)))]


def _without(hand: list[Odds], played: int, cards: list[int]) -> list[Odds]:
    """The odds of the hidden cards that are left, once one of them has turned out to be `played`.

    Nobody knows which place it came from. So place i now holds either its own card, or the next
    place's if the card played was at i or before, which has the chance g_i. With the odds of place
    i scaled to chances p_i, the new p_i = (1 − g_i)·p_i + g_i·p_(i+1). Times the number of cards,
    that is odds again.
    """
    totals = [sum(odds.get(card, 1) for card in cards) for odds in hand]
    likely = [odds.get(played, 1) / total for odds, total in zip(hand, totals, strict=True)]
    left = []
    for place in range(len(hand) - 1):
        gone = sum(likely[: place + 1]) / sum(likely)
        this, newer = (1 - gone) / totals[place], gone / totals[place + 1]
        one, other = hand[place : place + 2]
        left.append(
            {c: len(cards) * (this * one.get(c, 1) + newer * other.get(c, 1)) for c in cards}
        )
    return left
