"""Counts the keys pressed only to say "I have nothing", and times the throwing in.

    .venv/bin/python -m scripts.waiting [--games 200]

Each seat is the screen's own controller on a pretend clock, and the `normal` bot chooses its
moves. A player takes 1 to 2 s to react. Every way of answering plays the same games.
"""

import argparse
import random
from dataclasses import dataclass
from statistics import mean

from p2p_durak import bots
from p2p_durak.rules import PASS, TAKE, Move, Options, Phase, State, View, open_game, pack, step
from p2p_durak.store.settings import Settings
from p2p_durak.table.api.commands import Command, Play
from p2p_durak.table.api.views import GameView, Person, Stage, TableView, Terms
from p2p_durak.ui.control.controller import Controller
from p2p_durak.ui.control.preferences import Preferences

REACTION = (1.0, 2.0)  # seconds


@dataclass(frozen=True)
class Way:
    name: str
    window: float
    presses_pass: bool  # or else says nothing


WAYS = (
    Way("no window", 0, True),
    Way("window, silent", Settings().window, False),
    Way("window, passing at once", Settings().window, True),
)


@dataclass
class Count:
    moves: int = 0
    forced_passes: int = 0  # the table would have waited for ever, and no card fitted
    forced_takes: int = 0
    seconds: float = 0.0  # for which the table awaited a thrower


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
    controls = [Controller(sent.append, preferences, solo=False, clock=lambda: now) for _ in seats]
    for length, (state, move) in enumerate(moves):
        for seat, control in enumerate(controls):
            control.follow((), table_view(state, seat, length))
        if state.turn is None or state.phase is Phase.SWAP:
            continue
        control, legal = controls[state.turn], View.of(state, state.turn).legal
        count.moves += 1
        count.forced_takes += legal == (TAKE,)
        if state.phase is not Phase.THROW_IN:
            continue
        began, countdown = now, control.countdown
        if countdown is None or countdown.left is None:
            count.forced_passes += move == PASS and not any(each.cards for each in legal)
            now += rng.uniform(*REACTION)
        elif move == PASS and not way.presses_pass:
            now += countdown.left + 1e-9
            if not control.play_queued() or sent.pop() != Play(PASS, length):
                raise SystemExit("silence was not taken for a pass")
        else:
            now += max(0.0, rng.uniform(*REACTION) - (countdown.whole - countdown.left))
        count.seconds += now - began
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games = parser.parse_args().games
    for seats in (3, 4, 6):
        played = [game(seats, seed) for seed in range(games)]
        for way in WAYS:
            counts = [replay(moves, way, random.Random(seed)) for seed, moves in enumerate(played)]
            passes = mean(count.forced_passes for count in counts)
            print(
                f"{seats} seats, {way.name}: {passes:.1f} forced passes a game "
                f"({passes / mean(count.moves for count in counts):.0%} of moves), "
                f"{mean(count.forced_takes for count in counts):.1f} forced takes, "
                f"{mean(count.seconds for count in counts):.0f} s awaiting throwers"
            )


if __name__ == "__main__":
    main()
