"""Saved games of version 2, each of which turns on one rule of the record or of the losses."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from p2p_durak.rules import Phase, State
from p2p_durak.table.game.replay import steps
from p2p_durak.table.log.record import Cover, Losses, read_record, sealed
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import pack, unframed, unpack
from scripts.vectors.cast import ANNA, Case
from scripts.vectors.shortcuts import played_to
from scripts.vectors.table import Table, is_dealt, opened

_MARK = pack(["went-on", 0, 0])[:-2]


def is_lost_by_the_higher_partner(state: State) -> bool:
    return state.phase is Phase.OVER and bool(state.durak) and state.durak[0] in state.out


def is_drawn(state: State) -> bool:
    return state.phase is Phase.OVER and not state.durak


def has_a_pair_out(state: State) -> bool:
    return state.phase is not Phase.OVER and any(seat + 3 in state.out for seat in state.out)


def whole_games() -> Iterator[tuple[str, bytes]]:
    """Most stop before the deal, which is all that their point needs."""
    quick = "throw_in=at-least helpers=none swap=off"
    yield "whole-game", played_to(is_lost_by_the_higher_partner, Table(100, 4, quick)).file()
    yield "draw", played_to(is_drawn, Table(125, 3, "throw_in=at-least swap=off")).file()

    yield "walk-out", Table(102, 4).file(1)
    yield "two-walkers", Table(103, 3).file(0, 2)
    yield "walk-out-of-a-host", Table(104, 3, bots={2: 1}).file(1)
    yield "partner-plays-on", Table(105, 4).run(is_dealt).without(1, heirs={1: 3}).file()
    t = played_to(has_a_pair_out, Table(106, 6, f"deck=36 cut_trick=off {quick}"))
    yield "walker-whose-side-is-out", t.file(next(s for s in t.log.out if s + 3 in t.log.out))
    yield "nobody-lost", Table(108, 4, last=Table(107, 4).resign().log).file()

    yield "resignation", Table(109, 4).resign().file()
    t = Table(110, 4)
    yield "waiting-resignation", t.resign((t.due + 1) % 4).file()
    t = Table(111, 3)
    yield "waiting-resignation-and-walker", t.resign((t.due + 1) % 3).file(t.due)
    yield "bot-resigns", Table(112, 4, bots={1: 0}).resign(1).file()
    t = Table(113, 4)
    yield "waiting-hand-over", t.hear(t.notice((t.due + 2) % 4, heir=t.due)).resign().file()

    t = Table(114, 3).run(is_dealt).resign()
    yield "early-end-stands", t.without(t.log.resigner or 0).file()
    yield "played-on", Table(115, 3).run(is_dealt).without(2).resign().file()

    t = Table(116, 3)
    one, other = t.sign(pack(t.body())), t.sign(b"")
    t.hear(one)
    yield "invalid-after-a-fork", t.hear(t.sign(b""), other).file()
    t = Table(117, 4)
    yield "clash", t.hear(t.sign(pack(t.body())), t.notice(t.due)).file()
    t = Table(118, 4)
    loser = t.due
    yield "evidence-after-a-result", t.resign().hear(t.sign(b"", (loser - 1) % 4)).file()


def resealed(
    data: bytes, format_: int = 3, mark: tuple[int, ...] | None = None, **changes: Any
) -> bytes:
    """With other values in the cover, the losses or the marks, and a seal that checks."""
    cover, losses, *frames = unframed(data[data.index(b"\n") + 1 : -64])
    lists = {name: changes.pop(name) for name in ("walked_out", "lost") if name in changes}
    head = [replace(unpack(cover, Cover), **changes), replace(unpack(losses, Losses), **lists)]
    for i, frame in enumerate(frames):
        if mark is not None and frame.startswith(_MARK):
            frames[i] = pack(replace(unpack(frame, WentOn), walked_out=mark))
    return sealed([*map(pack, head[:format_]), *frames], ANNA, format_)


def with_first_entry(**changes: int | None) -> bytes:
    """A game with no entries, whose cover matches, so that only the change is at fault."""
    table = Table(119, 2)
    first = replace(table.log.roster.first, **changes)
    cover = replace(read_record(table.file()).cover, head=first.id)
    return sealed([pack(cover), pack(Losses((), ())), pack(opened(first))], ANNA)


def damaged_games(whole: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    resigned, walked, two = whole["resignation"], whole["walk-out"], whole["two-walkers"]
    losers = read_record(resigned).outcome.lost
    winners = tuple(seat for seat in range(4) if seat not in losers)
    yield "lost-by-the-winners", resealed(resigned, lost=winners)
    yield "lost-by-nobody", resealed(resigned, lost=())
    yield "lost-by-the-walker-alone", resealed(walked, lost=(1,))
    yield "lost-out-of-order", resealed(walked, lost=(3, 1))
    yield "lost-repeated", resealed(walked, lost=(1, 1, 3))
    yield "durak-out-of-order", resealed(resigned, durak=losers[::-1])
    yield "walkers-out-of-order", resealed(two, walked_out=(2, 0))
    yield "walker-repeated", resealed(walked, walked_out=(1, 1))
    yield "awaited-not-first", resealed(two, awaited=2)
    yield "awaited-nil", resealed(walked, awaited=None)
    yield "awaited-with-a-result", resealed(resigned, awaited=losers[0])
    yield "walker-with-a-result", resealed(resigned, walked_out=losers[:1])
    yield (
        "bot-as-walker",
        resealed(whole["walk-out-of-a-host"], walked_out=(2,), lost=(2,), awaited=2),
    )
    yield (
        "resignation-as-abandoned",
        resealed(whole["waiting-resignation"], reason="abandoned", durak=()),
    )

    stood = whole["early-end-stands"]
    leaver = read_record(stood).outcome.lost
    yield "mark-with-a-result", resealed(stood, mark=leaver)
    yield "mark-not-covered", resealed(whole["played-on"], walked_out=())

    yield "format-1", resealed(resigned, 1)
    yield "format-2", resealed(resigned, 2)
    yield "no-dealer", with_first_entry(dealer=None)


def described(data: bytes) -> Case:
    *_, (game, update) = steps(read_record(data))
    chains, outcome = game.log.chains, update.events[-1].outcome
    fields = ("reason", "durak", "out", "head", "walked_out", "lost")
    return {
        "exit": int(any(chain.charges for chain in chains)),
        "game": chains[0].id,
        "chains": [[chain.id, chain.length, chain.head] for chain in chains],
        **{name: getattr(outcome, name) for name in fields},
    }


def records() -> Iterator[tuple[bytes, Case]]:
    """Each file, with its line of the index."""
    whole = dict(whole_games())
    for name, data in whole.items():
        yield data, {"file": f"record-{name}.durak", **described(data)}
    for name, data in damaged_games(whole):
        yield data, {"file": f"record-damaged-{name}.durak", "exit": 2}
    yield with_first_entry(version=3), {"file": "record-version-3.durak", "exit": 2, "newer": True}
