"""Writes protocol/vectors/ from fixed seeds, except for the released games and their lists.

Those are of version 1, which no peer signs, so they are only kept. The tests read the vectors, and
never run this. If running it changes a file, the protocol has changed and needs a new version.
"""

import json
from pathlib import Path

from scripts.vectors.deck import points, proofs, transcripts
from scripts.vectors.messages import (
    changing_rules,
    encodings,
    handshakes,
    later_deals,
    secrets,
    signatures,
    txt_records,
)
from scripts.vectors.raising import raising_encodings, raising_games
from scripts.vectors.records import records
from scripts.vectors.restock import restock_proofs
from scripts.vectors.series import next_firsts
from scripts.vectors.statements import agreeing, statements

FOLDER = Path(__file__).resolve().parents[2] / "protocol" / "vectors"


def main() -> None:
    saved, raised = list(records()), list(raising_games())
    for data, case in saved + raised:
        (FOLDER / "games" / case["file"]).write_bytes(data)
    for name, content in {
        "points": points(),
        "transcripts": list(transcripts()),
        "proofs": list(proofs()),
        "encodings": list(encodings()),
        "signatures": list(signatures()),
        "secrets": secrets(),
        "handshake": handshakes(),
        "txt": list(txt_records()),
        "statements": list(statements()),
        "redeal": list(restock_proofs()),
        "agreeing": agreeing(),
        "later-deals": later_deals(),
        "changing-rules": changing_rules(),
        "records": [case for _, case in saved],
        "raising": [case for _, case in raised],
        "raising-encodings": list(raising_encodings()),
        "next-first": list(next_firsts(FOLDER / "games")),
    }.items():
        text = json.dumps(content, indent=1, ensure_ascii=False, default=lambda b: "0x" + b.hex())
        (FOLDER / f"{name}.json").write_bytes(text.encode() + b"\n")


if __name__ == "__main__":
    main()
