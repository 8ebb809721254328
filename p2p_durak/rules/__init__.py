"""The game of Durak, with no I/O, clock or randomness.

A game is an immutable `State`, in which one seat is due until the game is over. `legal_moves` lists
that seat's moves, and `step` returns the state after one, or raises IllegalMove with a sentence for
the player. `deal` makes the first state, `engine` plays a bout, and `bout` leads from one bout to
the next. `Options` holds the house rules.

A state need not know every card. So the same code runs the public game that every machine checks,
one seat's `View` of it, and a position with all hands open. It takes a player's word that a hidden
card is in their hand, and leaves the proof to the deck.
"""

from p2p_durak.rules.cards import Card, Malformed, Suit, pack, parse_card
from p2p_durak.rules.deal import open_game
from p2p_durak.rules.engine import IllegalMove, fits, legal_moves, step
from p2p_durak.rules.moves import KEEP, PASS, STOP, SWAP, TAKE, Move, Verb, parse_move
from p2p_durak.rules.options import CHOICES, PRESETS, BadRules, Options, nearest_preset, preset
from p2p_durak.rules.position import parse_position, study, write_position
from p2p_durak.rules.state import Bout, Draw, Hand, Pair, Phase, State
from p2p_durak.rules.view import View

__all__ = [
    "CHOICES", "KEEP", "PASS", "PRESETS", "STOP", "SWAP", "TAKE",
    "BadRules", "Bout", "Card", "Draw", "Hand", "IllegalMove", "Malformed", "Move", "Options",
    "Pair", "Phase", "State", "Suit", "Verb", "View",
    "fits", "legal_moves", "nearest_preset", "open_game", "pack", "parse_card",
    "parse_move", "parse_position", "preset", "step", "study", "write_position",
]  # fmt: skip
