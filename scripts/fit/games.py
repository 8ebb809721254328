"""Simulated games on the twin, and what the weights learn from them."""

import random
from dataclasses import dataclass, field, replace

import numpy as np

from p2p_durak.bots.easy import cheapest
from p2p_durak.bots.endgame import Budget, Solver, TooHard, is_duel
from p2p_durak.bots.normal import FREE, finish_bout, kind_of, score, sensible, use_of, with_mates
from p2p_durak.bots.search.chances import Chances, result
from p2p_durak.bots.search.facts import FACTS, facts
from p2p_durak.bots.twin import DECLINE, OVER, Play, Twin
from p2p_durak.bots.weights import STAGES, USES, GameKind, Points, PointsTable, stage_of
from p2p_durak.rules import (
    CHOICES,
    PRESETS,
    Options,
    Phase,
    State,
    legal_moves,
    open_game,
    pack,
    step,
)

SEATS = (2, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6)
WILD_BOUTS, WILD_MOVES = 0.15, 0.25  # the search asks about positions after bad moves too
SOLVED_GAMES, SOLVER_WORK = 0.25, 6000
WEIGHED_MOVES = 0.25
BEGINNERS = 0.2  # of the sides in games played by the points
MOST_CARDS = 8  # considered for one move

# A score is linear in its points. So under points that are powers of 2**16, it spells out the
# facts of a card, one in each 16-bit lane.
_LANES = Points(*(1 << 16 * lane for lane in range(len(Points._fields))))
_PROBE = [[[_LANES for _ in USES] for _ in STAGES] for _ in GameKind]


def some_table(rng: random.Random) -> tuple[Options, int]:
    """Mostly the presets, and now and then any rules at all."""
    seats = rng.choice(SEATS)
    options = PRESETS[rng.choice(["classic"] * 4 + ["podkidnoy"] * 3 + ["perevodnoy"] * 2)]
    if seats % 2 == 0 and rng.random() < 0.6:
        options = replace(options, teams="pairs")
    if rng.random() < 0.15:
        options = Options(**{name: rng.choice(values) for name, values in CHOICES.items()})
    return (options, seats) if seats <= options.most_seats else some_table(rng)


def some_deal(options: Options, seats: int, rng: random.Random) -> State:
    deck = rng.sample(pack(options.deck), options.deck)
    state = open_game(options, seats, rng.randrange(seats), deck)
    while state.phase is Phase.SWAP:
        state = step(state, legal_moves(state)[0])
    return state


@dataclass
class Players:
    """Those who look ahead see all hands, and play the card that leaves the best chance."""

    points: PointsTable
    chances: Chances
    look_ahead: bool

    def move(self, game: Twin) -> Play:
        if not self.look_ahead:
            return sensible(game, self.points, True)
        plays = [with_mates(game, play) for _, play in score(game, self.points, False)]
        plays += [DECLINE] if game.table else []
        if not 1 < len(plays) <= MOST_CARDS:
            return sensible(game, self.points, True)
        return max(plays, key=lambda play: self.chance_after(game, play))

    def chance_after(self, game: Twin, play: Play) -> float:
        return self.chances.of(finish_bout(game.after(play), self.points), game.turn)


@dataclass
class Positions:
    """Positions between bouts. Each is followed by the next of its game, or has a known value."""

    facts: np.ndarray  # how often each fact holds
    network: np.ndarray  # twice the kind, and one more with a stock
    known: np.ndarray  # the solver's value, or for the last position the result; otherwise NaN
    wild: np.ndarray  # the bout that followed had a random move, so it says nothing of this one


@dataclass
class Choices:
    """Moves with a choice of cards. The first choice is to take or pass."""

    cell: np.ndarray  # kind, stage and use
    facts: np.ndarray  # by choice, in the order of `Points`
    chance: np.ndarray  # by choice; NaN where there is no such choice


@dataclass
class _Bout:
    game: Twin
    tried: bool  # whether the solver was asked
    solved: float | None  # the attacker's value
    wild: bool = False


@dataclass
class Simulation:
    """Notes the positions of its games, and for players who do not look ahead, their choices."""

    players: Players
    rng: random.Random
    _facts: list[list[int]] = field(default_factory=list)
    _positions: list[tuple[int, float, bool]] = field(default_factory=list)
    _choices: list[tuple[tuple[int, int, int], bytes, list[float]]] = field(default_factory=list)

    def play(self, start: State) -> None:
        game, rng, bouts = Twin(start), self.rng, []
        solves = self.players.look_ahead and rng.random() < SOLVED_GAMES
        sides, share = start.options.sides(start.seats), 0 if self.players.look_ahead else BEGINNERS
        beginners = {seat for side in sides if rng.random() < share for seat in side}
        while game.turn != OVER:
            tried = solves and is_duel(game)
            bouts.append(_Bout(game.copy(), tried, _solved(game) if tried else None))
            bouts[-1].wild = self._play_bout(game, beginners)
        for seat, *_ in rng.sample(sides, 2):
            if seat not in beginners:
                self._follow(seat, bouts, game)

    def _play_bout(self, game: Twin, beginners: set[int]) -> bool:
        """Returns whether it had a random move."""
        rng, wild = self.rng, False
        slips = WILD_MOVES if rng.random() < WILD_BOUTS else 0
        while True:
            is_beginner = game.turn in beginners
            if not (self.players.look_ahead or is_beginner) and rng.random() < WEIGHED_MOVES:
                self._weigh(game)
            move = cheapest(game) if is_beginner else self.players.move(game)
            if slips and rng.random() < slips:
                move, usual = rng.choice(game.plays()), move
                wild |= move != usual
            game.step(move)
            if not game.table:
                return wild

    def _follow(self, seat: int, bouts: list[_Bout], end: Twin) -> None:
        for bout, after in zip(bouts, [*(later.game for later in bouts[1:]), end], strict=True):
            game, settled = bout.game, result(after, seat)
            known, wild = np.nan if settled is None else settled, bout.wild
            if bout.solved is not None:
                is_ours = seat in game.house.side[game.attacker]
                known, wild = bout.solved if is_ours else 1 - bout.solved, False
            elif self.players.look_ahead and is_duel(game) and not bout.tried:
                wild = True  # two hands are valued at best play, which only the solver shows
            self._facts.append(facts(game, seat))
            network = 2 * kind_of(game) + bool(game.stock)
            self._positions.append((network, known, wild))
            if settled is not None:
                return

    def _weigh(self, game: Twin) -> None:
        """Notes the facts of each card that could be played, and the chance that it leaves."""
        scored = score(game, _PROBE, True)
        if not 2 <= len(scored) + bool(game.table) <= MOST_CARDS or FREE in dict(scored):
            return
        plays = [DECLINE if game.table else None, *(with_mates(game, p) for _, p in scored)]
        chances = [self.players.chance_after(game, play) if play else np.nan for play in plays]
        chances += [np.nan] * (MOST_CARDS + 1 - len(chances))
        lanes = [0, *(lanes for lanes, _ in scored), *[0] * (MOST_CARDS - len(scored))]
        middle = sum(_LANES) << 15
        spelled = b"".join((each + middle).to_bytes(2 * len(_LANES), "little") for each in lanes)
        cell = (kind_of(game), stage_of(len(game.stock)), use_of(game))
        self._choices.append((cell, spelled, chances))

    def positions(self) -> Positions:
        counts = np.zeros((len(self._facts), FACTS), np.uint8)
        for row, found in zip(counts, self._facts, strict=True):
            row[:] = np.bincount(found, minlength=FACTS)
        network, known, wild = np.array(self._positions).reshape(-1, 3).T
        return Positions(counts, network.astype(int), known, wild.astype(bool))

    def choices(self) -> Choices | None:
        if not self._choices:
            return None
        cells, spelled, chances = zip(*self._choices, strict=True)
        lanes = np.frombuffer(b"".join(spelled), "<u2").reshape(len(cells), -1, len(_LANES))
        return Choices(np.array(cells), (lanes - 32768.0).astype(np.int8), np.array(chances))


def _solved(game: Twin) -> float | None:
    try:
        return (Solver(game.house, game.attacker, Budget(SOLVER_WORK)).value(game) + 1) / 2
    except TooHard:
        return None
