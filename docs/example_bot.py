"""An outside bot: it plays one game through `--json`, with its lowest plain card first."""

import json
import subprocess
import sys

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def cost(move, trump):
    card = move.split()[-1]  # the card played, or a bare `take`, `pass` or `stop`
    return (card[-1] == trump, RANKS.index(card[:-1])) if " " in move else (2, 0)


command = [sys.executable, "-m", "p2p_durak", "solo", "--json", "--games", "1", *sys.argv[1:]]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
    for event in map(json.loads, game.stdout):
        if event["event"] == "deal":
            trump = event["turned"][-1]
        elif event["event"] == "turn" and "legal" in event:
            print(min(event["legal"], key=lambda m: cost(m, trump)), file=game.stdin, flush=True)
        elif event["event"] in ("end", "error"):
            print(json.dumps(event))
sys.exit(game.returncode)
