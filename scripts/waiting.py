"""Counts the keys pressed only to say "I have nothing", and times the throwing in.

    .venv/bin/python -m scripts.waiting [--games 200]

Each seat is the presenter's own `Moves` on a pretend clock, and the `normal` bot chooses its
moves. A player takes 1 to 2 s to react to a card. Every way of answering plays the same games, in
which nobody throws before their turn, so real tables can be quicker.
"""

import argparse
import random
from dataclasses import astuple, dataclass
from statistics import mean
from typing import cast

from p2p_durak import bots
from p2p_durak.rules import PASS, TAKE, Move, Options, Phase, State, View, open_game, pack, step
from p2p_durak.rules.raising import has_nothing_new
from p2p_durak.store.settings import Settings
from p2p_durak.table.api.commands import Command, SayDone
from p2p_durak.table.api.views import GameView, Person, Stage, TableView, Terms
from p2p_durak.ui.present.context import Context, Manner, Services, Stack
from p2p_durak.ui.present.game.moves import Moves
from p2p_durak.ui.present.preferences import Preferences

REACTION = (1.0, 2.0)  # seconds


@dataclass(frozen=True)
class Way:
    name: str
    window: float
    presses_pass: bool  # or else says nothing


WAYS = (
    Way("no window", 0, True),
    Way("window, helpers silent", Settings().window, False),
    Way("window, helpers saying done", Settings().window, True),
)


@dataclass
class Count:
    attackers_keys: int = 0  # pressed to say "done", with no card that fits
    helpers_keys: int = 0
    forced_takes: int = 0
    awaiting: float = 0.0  # seconds for which the table awaited a thrower
    whole: float = 0.0  # seconds from the first lead to the end


def game(seats: int, seed: int) -> list[tuple[State, Move]]:
    rng, options = random.Random(f"{seats}/{seed}"), Options()
    state = open_game(options, seats, 0, rng.sample(pack(options.deck), options.deck))
    moves = []
    while state.turn is not None:
        moves.append((state, bots.choose(View.of(state, state.turn), "normal", rng)))
        state = step(*moves[-1])
    return moves


def table_view(state: State, seat: int, length: int) -> TableView:
    players = tuple(Person(bytes([s]), str(s), me=s == seat) for s in range(state.seats))
    stage = Stage.SWAP if state.phase is Phase.SWAP else Stage.PLAY
    shown = GameView(
        id=b"", number=1, options=state.options, players=players, seat=seat, own=(seat,),
        length=length, stage=stage, due=state.turn, dealer=0, cap=(), shuffled=(), proofs=0,
        state=state.public(), views={seat: View.of(state, seat)},
    )  # fmt: skip
    return TableView(Terms("", state.options), shown, None)


def replay(moves: list[tuple[State, Move]], way: Way, rng: random.Random) -> Count:
    count, now, seats = Count(), 0.0, range(moves[0][0].seats)
    sent: list[Command] = []
    preferences = Preferences(Settings(window=way.window), "symbols", print, None)
    context = Context(Manner(), preferences, cast(Services, None), Stack(tuple))
    controls = [Moves(context, sent.append, counts_down=True) for _ in seats]
    changed_at = 0.0  # when a card was last laid, or the defender took
    done: dict[int, State] = {}  # by seat, the table at which it said so
    for length, (state, move) in enumerate(moves):
        context.now = now
        for seat, control in enumerate(controls):
            control.follow((), table_view(state, seat, length))
        if (due := state.turn) is None or state.phase is Phase.SWAP:
            continue
        done = {seat: then for seat, then in done.items() if has_nothing_new(then, state)}
        control, legal = controls[due], View.of(state, due).legal
        began, countdown = now, control.countdown
        count.forced_takes += legal == (TAKE,)
        if move == PASS and due in done:
            continue
        if move == PASS and countdown and countdown.left is not None and not way.presses_pass:
            now += countdown.left + 1e-9
            context.now = now
            control.pass_unasked()
            if sent.pop() != SayDone(due, length):
                raise SystemExit("silence was not taken for a pass")
        else:
            # With a window, all the throwers look at the table at once.
            is_at_once = state.phase is Phase.THROW_IN and way.window
            now = max(now, (changed_at if is_at_once else now) + rng.uniform(*REACTION))
            if move == PASS and not any(each.cards for each in legal):
                count.attackers_keys += due == state.bout.attacker
                count.helpers_keys += due != state.bout.attacker
        if move == PASS:
            done[due] = state
        else:
            changed_at = now
        if state.phase is Phase.THROW_IN:
            count.awaiting += now - began
            if move != PASS:
                context.now = now
                control.play(View.of(state, due), move)
    count.whole = now
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    for seats in (3, 4, 6):
        played = [game(seats, seed) for seed in range(games)]
        for way in WAYS:
            counts = [replay(moves, way, random.Random(seed)) for seed, moves in enumerate(played)]
            means = Count(*map(mean, zip(*map(astuple, counts), strict=True)))
            print(
                f"{seats} seats, {way.name}: {means.awaiting:.1f} s awaiting throwers in a game of "
                f"{means.whole:.0f} s; keys to say nothing: {means.attackers_keys:.1f} by "
                f"attackers, {means.helpers_keys:.1f} by helpers, {means.forced_takes:.1f} takes"
            )


if __name__ == "__main__":
    main()
