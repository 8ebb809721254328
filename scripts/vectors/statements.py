"""Vectors for statements, and for the first entry of a continuation."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from p2p_durak.table.keys import nonce_for
from p2p_durak.table.wire.continuation import Agreement, Stayer
from p2p_durak.table.wire.encoding import pack, parse
from p2p_durak.table.wire.statements import (
    Agree,
    Decline,
    GaveUp,
    Lapse,
    LetIn,
    Nudge,
    Said,
    Stay,
    state,
)
from scripts.vectors.cast import ANNA, BORIS, PEOPLE, Case, seeded
from scripts.vectors.table import signed


def stated(saids: Mapping[str, Said]) -> Iterator[Case]:
    for name, said in saids.items():
        yield {"name": name, "frame": pack(state(ANNA, said)), "payload": parse(pack(said))}


def statements() -> Iterator[Case]:
    game, head = seeded("game"), seeded("head")
    first = GaveUp(game, 12, head, (2,), None)
    saids: dict[str, Said] = {
        "let in": LetIn(seeded("table"), BORIS.key),
        "nudge": Nudge(game, head, 8),
        "gave up": first,
        "gave up with a cause": GaveUp(game, 12, head, (1,), state(BORIS, first)),
    }
    return stated(saids)


def agreeing() -> Case:
    game, head = seeded("game"), seeded("head")
    stayers = tuple(Stayer(s, PEOPLE[s].key, nonce_for(head, PEOPLE[s].key)) for s in (0, 1))
    agreement = Agreement(game, 12, head, (2,), stayers)
    whole = signed(agreement)
    saids: dict[str, Said] = {
        "stay": Stay(7, replace(agreement, stayers=stayers[:1])),
        "agree": Agree(game, agreement.id, whole.signatures[:1]),
        "decline": Decline(game),
        "lapse": Lapse(game),
    }
    return {
        "statements": list(stated(saids)),
        "continuation": {"frame": pack(whole), "value": parse(pack(whole)), "id": agreement.id},
    }
