"""Runs the simulator from many seeds, and counts what happened.

python scripts/soak.py evenings --count 2000     long absences, splits, newcomers and liars
python scripts/soak.py storms --count 1000       short faults, under every rule
python scripts/soak.py departures --count 300    playing on, from any entry and under every rule
python scripts/soak.py evenings --seed 1234 --count 1     replays one seed
"""

import argparse
import multiprocessing
import statistics
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.sim.arithmetic import remembered
from scripts.sim.evening import Evening
from scripts.sim.storm import Departures, Storm

KINDS = {"evenings": Evening, "storms": Storm, "departures": Departures}


class Run(NamedTuple):
    seed: int
    counts: Counter[str]
    failure: str | None
    cpu: float
    to_one_table: float | None


def run(task: tuple[str, int]) -> Run:
    (kind, seed), began = task, time.process_time()
    try:
        with remembered():
            simulation = KINDS[kind](seed)
            counts = simulation.run()
    except Exception:
        return Run(
            seed, Counter(), traceback.format_exc(limit=-3), time.process_time() - began, None
        )
    return Run(seed, counts, None, time.process_time() - began, getattr(simulation, "took", None))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; by default, one for each core")
    args = parser.parse_args()
    tasks, runs = [(args.kind, args.seed + number) for number in range(args.count)], []
    with multiprocessing.Pool(args.jobs) as pool:
        for done in pool.imap_unordered(run, tasks):
            runs.append(done)
            if done.failure:
                print(f"seed {done.seed} failed:", done.failure, flush=True)
            if len(runs) % 100 == 0:
                print(f"{len(runs)} done", flush=True)
    print(f"{len(runs)} seeds from {args.seed}, {sum(done.cpu for done in runs):.0f} s of CPU")
    for what, count in sorted(sum((done.counts for done in runs), Counter()).items()):
        print(f"{count:8} {what}")
    if times := [done.to_one_table for done in runs if done.to_one_table is not None]:
        print(f"seconds to one table: median {statistics.median(times):.1f}, most {max(times):.1f}")
    failed = sorted(done.seed for done in runs if done.failure)
    print(f"failed seeds: {failed or 'none'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
