"""The easy bot: always its cheapest single card, trumps last."""

from p2p_durak.bots.twin import DECLINE, Play, Twin


def cheapest(game: Twin) -> Play:
    """Beats when it can and throws in whatever fits. It never transfers or stops."""
    cards, attack = game.hands[game.turn], 0
    if game.turn == game.defender:
        attack = game.unbeaten & -game.unbeaten
        cards &= game.house.beaters[attack.bit_length()]
    elif game.table:
        cards &= game.by_attack | game.by_defence
    if not cards:
        return DECLINE
    cards = cards & game.house.plain or cards
    return cards & -cards, attack
