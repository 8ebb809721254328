"""The computer players, the hints and the review: a seat's view goes in, and a move comes out.

A bot is given a `View`, which holds only what a person in that seat could know. It keeps nothing
between moves. `easy` plays its cheapest card, `normal` scores each card that it could play, and
`hard` deals the unseen cards at random many times and tries its moves on each of those guesses.

All three work on `twin.Twin`, a second copy of the rules that keeps sets of cards as the bits of an
integer, because the engine in `rules` is too slow to search with. A move there is a `Play`.

Some words are used throughout. A plain card is one that is not a trump. A side is a team, or a
player who has none. A side escapes if it is not the durak, and the chance of that is what the hard
bot tries to raise. Hands are open when counting the cards gives the place of every one.
"""

import random

from p2p_durak.bots import weights
from p2p_durak.bots.easy import cheapest
from p2p_durak.bots.guess import Guesser
from p2p_durak.bots.hard import Choice, decide, is_forced
from p2p_durak.bots.normal import sensible
from p2p_durak.bots.reasons import reason
from p2p_durak.bots.review import Fault, fault_in
from p2p_durak.levels import LEVELS
from p2p_durak.rules import PASS, SWAP, Move, Verb, View
from p2p_durak.rules.raising import lend, throws
from p2p_durak.words import Text

__all__ = ["Fault", "choose", "fault_in", "hint", "volunteer"]


def choose(view: View, level: str, rng: random.Random, deadline: float | None = None) -> Move:
    """The move of a bot of this level, for a seat that is due.

    It may take up to a second, or until `deadline` on the monotonic clock.
    """
    move = _decide(view, level, rng, deadline).move
    # A seat that has been yielded to must throw, even if it would rather not.
    return move if move in view.legal else view.legal[0]


def volunteer(
    view: View, level: str, rng: random.Random, deadline: float | None = None
) -> Move | None:
    """What a thrower that may raise a hand does while the defender thinks. None is to wait."""
    early = _yielded_to(view)
    move = _decide(early, level, rng, deadline).move if throws(view.state, view.seat) else PASS
    if move.verb is Verb.ATTACK:
        return move
    # The hard bot keeps its consent until it has seen the defence, since it may want to stop.
    return PASS if PASS in early.legal and level != "hard" else None


def hint(view: View, rng: random.Random) -> tuple[Move, Text]:
    """The hard bot's move, and why. For a thrower who is not due, a pass means "not yet"."""
    view = view if view.state.turn == view.seat else _yielded_to(view)
    choice = _decide(view, "hard", rng, None)
    return choice.move, reason(view, choice)


def _yielded_to(view: View) -> View:
    """The view as it would be if the seat due let this one throw in out of turn."""
    return view._replace(state=lend(view.state, view.seat))


def _decide(view: View, level: str, rng: random.Random, deadline: float | None) -> Choice:
    if level not in LEVELS:
        raise ValueError(f"no such level: {level}")
    legal = view.legal
    if not legal:
        raise ValueError(f"seat {view.seat} is not due")
    if SWAP in legal:
        return Choice(SWAP)
    if is_forced(view):
        return Choice(legal[0])
    if level == "hard":
        return decide(view, rng, deadline)
    # The guess only gives the other hands their sizes: neither level looks at their cards.
    game = Guesser(view.state, rng).guess()
    return Choice(
        game.move(cheapest(game) if level == "easy" else sensible(game, weights.points()))
    )
