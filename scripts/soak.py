"""Runs the simulator's storms until enough games have been played, and counts what happened.

python scripts/soak.py --games 2000
python scripts/soak.py --seed 1234 --games 1     replays one seed
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from functools import lru_cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from nacl import bindings

from tests.sim.storm import Storm


def remember_arithmetic() -> None:
    """Six peers in one process do the same sums six times. libsodium still does each once."""
    for name in ("crypto_scalarmult_ed25519_noclamp", "crypto_scalarmult_ed25519_base_noclamp",
                 "crypto_core_ed25519_add", "crypto_core_ed25519_is_valid_point"):  # fmt: skip
        setattr(bindings, name, lru_cache(maxsize=20_000)(getattr(bindings, name)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    args = parser.parse_args()
    remember_arithmetic()
    total, failed, started, seed = Counter[str](), [], time.process_time(), args.seed
    while total["games"] + len(failed) < args.games and seed < args.seed + 2 * args.games:
        try:
            total += Storm(seed).run()
        except Exception:
            failed.append(seed)
            print(f"seed {seed} failed:", traceback.format_exc(limit=-3), flush=True)
        seed += 1
    print(f"seeds {args.seed} to {seed - 1}, {time.process_time() - started:.0f} s of CPU")
    for what, count in sorted(total.items()):
        print(f"{count:8} {what}")
    print(f"failed seeds: {failed or 'none'}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
