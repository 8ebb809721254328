"""A saved game: everything signed in it, and nothing secret.

    "p2p-durak game 1\\n"   the format and its version
    frames                  Cover, Opening, then each entry, notice and clash
    64 bytes                the saver's signature on the hash of all that comes before

The saver's signature only shows that the file is whole. Blame rests on the players' own.
"""

from dataclasses import dataclass

from p2p_durak.table.api.views import Outcome, Reason
from p2p_durak.table.log.chain import Log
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
)
from p2p_durak.table.wire.entries import Clash
from p2p_durak.table.wire.roster import Opening, Roster, read_roster
from p2p_durak.table.wire.signing import Identity, Purpose, Signed, digest, is_signed
from p2p_durak.words import Problem, Text

MAX_RECORD = 16 * 1024 * 1024
_FORMAT = b"p2p-durak game "
_MAGIC = _FORMAT + b"1\n"
_YEAR_3000 = 32_503_680_000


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

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.reason, self.durak, self.out, self.head, self.awaited)


@dataclass(frozen=True, slots=True)
class Record:
    cover: Cover
    roster: Roster
    frames: bytes  # those after the opening


def contents(log: Log) -> list[Signed | Clash]:
    """All that `log` has accepted, in an order from which it can be built again."""
    return [*log.story, *log.exhibits()]


def write_record(log: Log, outcome: Outcome, saver: Identity, when: int) -> bytes:
    cover = Cover(
        saver.key, when, outcome.reason, outcome.durak, outcome.out, outcome.head, outcome.awaited
    )
    return sealed([pack(part) for part in (cover, log.roster.opening, *contents(log))], saver)


def sealed(frames: list[bytes], saver: Identity) -> bytes:
    body = _MAGIC + b"".join(map(framed, frames))
    return body + saver.signature(Purpose.RECORD, digest("record", body))


def read_record(data: bytes) -> Record:
    """Checks that the file is whole. `replay` checks the game in it."""
    if not data.startswith(_FORMAT):
        raise Damaged(Text("This is not a saved game of p2p-durak."))
    if not data.startswith(_MAGIC):
        raise Damaged(Text("This game is damaged, or was saved by a newer p2p-durak."))
    body, signature = data[:-64], data[-64:]
    try:
        frames = unframed(body[len(_MAGIC) :])
        cover = unpack(next(frames, b""), Cover)
        if not is_signed(cover.saver, Purpose.RECORD, digest("record", body), signature):
            raise Garbled("its checksum does not match")
        opening = next(frames, b"")
        roster = read_roster(unpack(opening, Opening))
        seats = (*cover.durak, *cover.out, cover.awaited or 0)
        if max(seats) >= len(roster.keys) or cover.when > _YEAR_3000:
            raise Garbled("its cover is impossible")
    except TooNew as error:
        why = Text("This game was played under rules that need a newer release of p2p-durak.")
        raise Problem(why) from error
    except Garbled as error:
        raise Damaged(Text("This saved game has been changed or cut short.")) from error
    return Record(cover, roster, body[len(_MAGIC) + 8 + len(pack(cover)) + len(opening) :])
