"""A saved game: everything signed in it, and nothing secret.

    "p2p-durak game 3\\n"   the format and its version
    frames                  Cover, Losses, Opening, then each entry, notice and clash, and a mark
                            where each continuation begins
    64 bytes                the saver's signature on the hash of all that comes before

The saver's signature only shows that the file is whole. Blame rests on the players' own.
A game of protocol 1 may also be in format 2, which has no marks, or in 1, which has no `Losses`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from p2p_durak.table.api.views import Outcome, Reason
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.losses import lost_by_resigning
from p2p_durak.table.wire.continuation import WentOn
from p2p_durak.table.wire.encoding import (
    Bytes32,
    Count,
    Garbled,
    Message,
    SeatNumber,
    TooNew,
    framed,
    pack,
    unframed,
    unpack,
    unpack_any,
)
from p2p_durak.table.wire.entries import Clash, Notice
from p2p_durak.table.wire.roster import Opening, Roster, read_roster
from p2p_durak.table.wire.signing import Identity, Purpose, Signed, digest, is_signed
from p2p_durak.words import Problem, Text

MAX_RECORD = 16 * 1024 * 1024
_FORMAT = b"p2p-durak game "
_NOTICE = b"\x95\xa6signed\xa6notice"  # how every such frame begins
_YEAR_3000 = 32_503_680_000

Content = Signed | Clash | WentOn


class Damaged(Problem):
    """A file that is not a whole saved game. It says nothing against any player."""


class Cover(Message, frozen=True):
    """The saver's account, which lets a list of games be read without checking their proofs."""

    saver: Bytes32
    when: Count
    reason: Reason
    durak: tuple[SeatNumber, ...]
    out: tuple[SeatNumber, ...]
    head: Bytes32
    awaited: SeatNumber | None


class Losses(Message, frozen=True):
    """Who walked out is the saver's word. Who lost follows from that and from the entries."""

    walked_out: tuple[SeatNumber, ...]
    lost: tuple[SeatNumber, ...]


@dataclass(frozen=True, slots=True)
class Record:
    cover: Cover
    roster: Roster
    frames: bytes  # those after the opening
    outcome: Outcome  # as the saver recorded it
    version: int

    def contents(self) -> Iterator[Content]:
        """Raises Garbled."""
        kinds = Content if self.version >= 3 else Signed | Clash
        return (unpack_any(frame, kinds) for frame in unframed(self.frames))


def awaited(outcome: Outcome) -> int | None:
    abandoned = outcome.reason is Reason.ABANDONED
    return outcome.walked_out[0] if abandoned and outcome.walked_out else None


def own_contents(log: Log) -> list[Signed | Clash]:
    """All that one chain has accepted, in an order from which it can be built again."""
    return [*log.story, *log.exhibits()]


def contents(log: Log) -> list[Content]:
    """The same for a whole game. What a chain heard after the next had begun comes last."""
    timely: list[Content] = []
    late: list[Content] = []
    for before in (chain.before for chain in log.chains if chain.before):
        timely += [*before.contents, WentOn(before.outcome.walked_out, before.continuation)]
        heard = Counter(before.contents)
        for message in own_contents(before.log):
            heard[message] -= 1
            if heard[message] < 0:
                late.append(message)
    return [*timely, *own_contents(log), *late]


def write_record(log: Log, outcome: Outcome, saver: Identity, when: int) -> bytes:
    cover = Cover(
        saver.key, when, outcome.reason, outcome.durak, outcome.out, outcome.head, awaited(outcome)
    )
    frames = [pack(message) for message in contents(log)]
    losses, opening = Losses(outcome.walked_out, outcome.lost), pack(log.roster.opening)
    # A game of protocol 1 goes in the first format that holds it, as it did when it began.
    version = 3 if log.before or log.roster.first.version > 1 else 2
    if version == 2 and losses == _implied_losses(cover, log.roster, frames):
        return sealed([pack(cover), opening, *frames], saver, 1)
    return sealed([pack(cover), pack(losses), opening, *frames], saver, version)


def sealed(frames: list[bytes], saver: Identity, version: int = 3) -> bytes:
    body = b"%s%d\n" % (_FORMAT, version) + b"".join(map(framed, frames))
    return body + saver.signature(Purpose.RECORD, digest("record", body))


def read_record(data: bytes) -> Record:
    """Checks that the file is whole. `replay` checks the game in it."""
    if not data.startswith(_FORMAT):
        raise Damaged(Text("This is not a saved game of p2p-durak."))
    version = data[len(_FORMAT) : len(_FORMAT) + 2]
    if version not in (b"1\n", b"2\n", b"3\n"):
        raise Damaged(Text("This game is damaged, or was saved by a newer p2p-durak."))
    try:
        return _read(data[:-64], data[-64:], int(version))
    except TooNew as error:
        why = Text("This game was played under rules that need a newer release of p2p-durak.")
        raise Problem(why) from error
    except Garbled as error:
        raise Damaged(Text("This saved game has been changed or cut short.")) from error


def _read(body: bytes, signature: bytes, version: int) -> Record:
    start = len(_FORMAT) + 2
    frames = unframed(body[start:])
    cover = unpack(next(frames, b""), Cover)
    if not is_signed(cover.saver, Purpose.RECORD, digest("record", body), signature):
        raise Garbled("its checksum does not match")
    losses = unpack(next(frames, b""), Losses) if version > 1 else None
    roster = read_roster(unpack(next(frames, b""), Opening))
    if version < 3 and roster.first.version > 1:
        raise Garbled("a game in a format that is older than its protocol")
    seats = (*cover.durak, *cover.out, cover.awaited or 0)
    seats += (*losses.walked_out, *losses.lost) if losses else ()
    if max(seats) >= len(roster.keys) or cover.when > _YEAR_3000:
        raise Garbled("its cover is impossible")
    start += sum(len(framed(pack(part))) for part in (cover, losses, roster.opening) if part)
    losses = losses or _implied_losses(cover, roster, frames)
    outcome = Outcome(
        cover.reason, cover.durak, cover.out, cover.head, losses.walked_out, losses.lost
    )
    return Record(cover, roster, body[start:], outcome, version)


def _implied_losses(cover: Cover, roster: Roster, frames: Iterable[bytes]) -> Losses:
    """What a file of format 1 means, going by its cover and its notices."""
    if cover.reason is Reason.CHEATED:
        return Losses((), tuple(sorted(set(map(roster.host_seat, cover.durak)))))
    if cover.reason in (Reason.CARDS, Reason.DRAW):
        return Losses((), tuple(sorted(cover.durak)))
    signed = (unpack(frame, Signed) for frame in frames if frame.startswith(_NOTICE))
    notices = [(s.key, unpack(s.payload, Notice)) for s in signed if s.key in roster.keys]
    walked_out: tuple[int, ...] = ()
    if cover.reason is Reason.RESIGNED:
        resignations = notices[-1:]  # the one that was logged ends the file
    else:
        resignations = [(key, notice) for key, notice in notices if notice.heir is None]
        # Such a file may also name its saver as awaited when they left with a notice.
        if cover.awaited is not None and all(n.seat != cover.awaited for _, n in notices):
            walked_out = (roster.host_seat(cover.awaited),)
    lost = set(walked_out)
    for key, notice in resignations:
        lost.update(lost_by_resigning(roster, notice.seat, key, cover.out))
    return Losses(walked_out, tuple(sorted(lost)))
