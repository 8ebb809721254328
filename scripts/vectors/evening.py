"""Vectors for statements, and saved games whose record differs from their pinned result."""

from collections.abc import Iterator
from pathlib import Path

from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import write_record
from p2p_durak.table.wire.encoding import pack, parse
from p2p_durak.table.wire.statements import GaveUp, LetIn, Nudge, Said, Standing, state
from scripts.vectors.cast import ANNA, BORIS, WHEN, Case, seeded
from scripts.vectors.games import Table, is_dealt, save


def statements() -> Iterator[Case]:
    game, head = seeded("game"), seeded("head")
    first = GaveUp(game, 12, head, (2,), None)
    saids: dict[str, Said] = {
        "standing": Standing(
            seeded("table"), 7, ("evening",), WHEN * 1000, seeded("run"), (), False
        ),
        "let in": LetIn(seeded("table"), BORIS.key),
        "nudge": Nudge(game, head, 8),
        "gave up": first,
        "gave up with a cause": GaveUp(game, 12, head, (1,), state(BORIS, first)),
    }
    for name, said in saids.items():
        yield {"name": name, "frame": pack(state(ANNA, said)), "payload": parse(pack(said))}


def evening(folder: Path) -> Iterator[Case]:
    table = Table(30, 3).run(is_dealt)
    case = save(folder, "evening-two-walked-out", table)
    record = write_record(table.log, outcome_so_far(table.log, (1, 2)), ANNA, WHEN)
    (folder / "evening-two-walked-out.durak").write_bytes(record)
    yield case

    table = Table(31, 3).run(is_dealt)
    loser = table.due
    table.hear(table.notice(loser))
    table.hear(table.sign(b"nonsense", (loser + 1) % 3))
    yield save(folder, "evening-evidence-after-the-result", table)
