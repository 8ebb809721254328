"""Runs the fuzzers of tests/hostile for a long time, and counts what became of the cases.

python -m tests.hostile.fuzz                            all six, ten minutes each
python -m tests.hostile.fuzz frames --seconds 60
python -m tests.hostile.fuzz frames --seed 1234 --seconds 0     replays one round
"""

import argparse
import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from scripts.sim.arithmetic import remembered
from tests.hostile.fuzzers import FUZZERS


def fuzz(name: str, first: int, seconds: float) -> bool:
    """Returns whether every round passed. Each distinct failure is printed once."""
    cases, failures = Counter[str](), Counter[str]()
    deadline, cpu, seed = time.monotonic() + seconds, time.process_time(), first
    while seed == first or time.monotonic() < deadline:
        try:
            cases.update(FUZZERS[name](random.Random(seed)))
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            if not failures[place]:
                print(f"{name}, seed {seed}:", traceback.format_exc(), flush=True)
            failures[place] += 1
        seed += 1
    print(
        f"{name}: seeds {first} to {seed - 1}, {cases.total()} cases, "
        f"{time.process_time() - cpu:.0f} s of CPU, {failures.total()} rounds failed"
    )
    for what, count in sorted((cases + failures).items()):
        print(f"{count:10} {what}", flush=True)
    return not failures


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("fuzzers", nargs="*", metavar="FUZZER", help=", ".join(FUZZERS))
    parser.add_argument("--seconds", type=float, default=600, help="for each fuzzer")
    parser.add_argument("--seed", type=int, default=0, help="the first round's seed")
    args = parser.parse_args()
    if unknown := set(args.fuzzers) - set(FUZZERS):
        parser.error(f"no such fuzzer: {', '.join(unknown)}")
    with remembered():
        passed = [fuzz(name, args.seed, args.seconds) for name in args.fuzzers or FUZZERS]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
