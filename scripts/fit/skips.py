"""Counts how often a player passes over a card that could have been played."""

import random
from collections import Counter
from collections.abc import Sequence

from p2p_durak.bots.inference import Skipping, class_of
from p2p_durak.bots.masks import singles
from p2p_durak.bots.normal import use_of
from p2p_durak.bots.twin import OVER, Twin
from p2p_durak.bots.weights import STAGES, USES, Skips, SkipsTable, stage_of
from scripts.fit.games import Players, some_deal, some_table

# People are harder to read than bots, so no card is ever nearly ruled out by one move.
LEAST = 0.15


def count_skips(kinds: Sequence[Players], games: int, rng: random.Random) -> SkipsTable:
    skipped, played = Counter[tuple[int, int, int]](), Counter[tuple[int, int, int]]()
    for _ in range(games):
        game, skipping = Twin(some_deal(*some_table(rng), rng)), Skipping()
        seats, trumps = [rng.choice(kinds) for _ in game.hands], game.house.trumps
        while game.turn != OVER:
            play, cell = seats[game.turn].move(game), (stage_of(len(game.stock)), use_of(game))
            held = skipping.by(game, play) & game.hands[game.turn]
            skipped.update((*cell, class_of(card, trumps)) for card in singles(held))
            played.update((*cell, class_of(card, trumps)) for card in singles(play[0])[:1])
            game.step(play)

    def chance(*cell: int) -> float:
        return max(LEAST, round((skipped[cell] + 1) / (skipped[cell] + played[cell] + 2), 2))

    classes = range(len(Skips._fields))
    return [[Skips(*(chance(stage, use, c) for c in classes)) for use in USES] for stage in STAGES]
