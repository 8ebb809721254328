"""Makes all the bots' weights from nothing, by simulated games. docs/bots.md says how.

python -m scripts.fit
"""

import argparse
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec

from p2p_durak.bots import weights
from p2p_durak.bots.search.chances import Chances
from scripts.fit.games import Players
from scripts.fit.rounds import JOBS, Fit
from scripts.fit.skips import count_skips


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=20, help="in each of the two parts")
    parser.add_argument("--games", type=int, default=6000, help="in a round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--to", type=Path, default=weights.FOLDER, metavar="FOLDER")
    args = parser.parse_args(arguments)
    if args.rounds < 1 or args.games < JOBS or args.seed < 0:
        parser.error(f"it takes one round or more, of {JOBS} games or more, and a seed from 0 up")
    args.to.mkdir(parents=True, exist_ok=True)

    with ProcessPoolExecutor() as workers:
        fit = Fit(args.seed, workers)
        for look_ahead, part in ((False, "by the points"), (True, "looking ahead")):
            for number, errors in enumerate(fit.rounds(args.rounds, args.games, look_ahead), 1):
                print(f"{part}, round {number}:", *(f"{e:.3f}" for e in errors), flush=True)
    kinds = [Players(fit.points, Chances(fit.networks), ahead) for ahead in (False, True)]
    skips = count_skips(kinds, args.games // 2, random.Random(args.seed))

    for name, table in (("points.json", fit.points), ("skips.json", skips)):
        # One innermost list to a line, so that a change can be read.
        (args.to / name).write_bytes(msgspec.json.encode(table).replace(b"],", b"],\n") + b"\n")
    (args.to / "networks.msgpack").write_bytes(msgspec.msgpack.encode(fit.networks))


if __name__ == "__main__":
    main()
