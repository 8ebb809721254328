"""The easy bot: always its cheapest single card, trumps last."""

from p2p_durak.rules import Move, Verb, View


def cheapest(view: View) -> Move:
    """Beats when it can and throws in whatever fits. It never transfers or stops."""
    legal, trump = view.legal, view.state.trump
    unbeaten = view.state.bout.unbeaten
    singles = [
        move
        for move in legal
        if (move.verb is Verb.ATTACK and len(move.cards) == 1)
        or (move.verb is Verb.BEAT and move.cards[0] == unbeaten[0])
    ]
    if singles:
        return min(singles, key=lambda move: (move.played[0].suit == trump, move.played[0]))
    return next(move for move in legal if not move.cards)
