"""What a peer must remember to come back after a crash. It goes in the journal, secrets and all.

The journal is a list of notes. One kind, `SavedState`, has the player's choices and the seed from
which their keys for the deal are derived. The others are mostly signed messages: first entries, and
all that the latest game's log has accepted. The state of the game is not stored, since
`Peer.resume` checks those messages again and so rebuilds it.

`JournalWriter` collects notes during a step, and the peer hands them out with that step's frames.
The caller syncs the notes before it sends the frames. Otherwise a crash could lose an entry that
others have seen, and to sign a different one in its place would lose the game.

Notes are usually appended. The journal is replaced whole when a game begins, which keeps it short,
and when a secret is erased, so that the file no longer holds it. `store/journal.py` writes the
file, and `protocol/files.md` gives its format.
"""

from collections.abc import Collection, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta

from p2p_durak.rules import BadRules
from p2p_durak.table.keys import Bot
from p2p_durak.table.links.rate_limit import RateLimit
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.record import Content, contents
from p2p_durak.table.log.tally import Tally, TallyNote
from p2p_durak.table.wire.encoding import (
    Bytes32,
    Count,
    Garbled,
    Message,
    SeatNumber,
    pack,
    replace,
    unpack_any,
)
from p2p_durak.table.wire.frames import MAX_REFUSED, Address, Addresses
from p2p_durak.table.wire.roster import Charter, Name, Opening, Roster, read_roster
from p2p_durak.table.wire.statements import Reply, Statement


class Contact(Message, frozen=True):
    key: Bytes32
    addresses: Addresses


class Typed(Message, frozen=True, tag="typed"):
    """Where the player said that the table is. It may be dialled wherever it lies."""

    addresses: Addresses


class HeadTime(Message, frozen=True, tag="head-time"):
    """The earliest Unix time, in milliseconds, at which the log's last item can have been written.

    The file's own date would not do, since resuming writes the file again.
    """

    time: Count


class Practice(Message, frozen=True, tag="practice"):
    """The journal's game has been rewound."""

    attempt: Bytes32  # random, and fresh at each rewind


class SavedState(Message, frozen=True, tag="desk"):
    """Written whole on each change; the last one counts. The tag is fixed by journal format 1."""

    charter: Charter
    name: Name
    next_seed: Bytes32  # behind the nonces offered for the next game
    solo: bool = False
    sitting: bool = True
    bots: tuple[Bot, ...] = ()
    port: Annotated[int, Meta(ge=0, le=65535)] = 0
    introducers: tuple[Bytes32, ...] = ()  # whom we joined through
    contacts: tuple[Contact, ...] = ()  # where the players were last seen
    refused: tuple[Bytes32, ...] = ()
    # The rest is about the game in the journal.
    playing: bool = False
    seed: Bytes32 | None = None  # erased when the game ends
    # Erased too: the secrets of partners' seats, and in a continuation of every seat held here.
    inherited: tuple[tuple[SeatNumber, bytes], ...] = ()
    resigned: bool = False
    given_up: bool = False
    awaited: SeatNumber | None = None  # nil, except in a journal of format 1

    def __repr__(self) -> str:
        return "SavedState(...)"  # keeps the secrets out of tracebacks


Note = SavedState | Opening | Content | Statement | TallyNote | Typed | HeadTime | Practice


class Journalled(NamedTuple):
    """What a journal holds. A new table's has only the saved state."""

    saved: SavedState
    line: tuple[Roster, ...] = ()  # the games before, oldest first, then the latest
    heard: tuple[Content, ...] = ()  # all that the latest game's chains took in
    tally: tuple[TallyNote, ...] = ()
    admissions: tuple[Statement, ...] = ()  # to a private table
    replies: tuple[Statement, ...] = ()  # our own, on whether to play on after the latest chain
    typed: tuple[Address, ...] = ()
    head_time: float | None = None
    attempt: bytes | None = None  # if the latest game is practice

    @property
    def roster(self) -> Roster | None:
        return self.line[-1] if self.line else None

    @property
    def charter(self) -> Charter:
        """The one in force. The saved state keeps the one under which this machine came."""
        return self.roster.first.charter if self.roster else self.saved.charter


def read_notes(journal: list[bytes]) -> Journalled:
    """Decodes the notes, but checks no signature. Raises Garbled if they are not one table's."""
    notes: list[Note] = [unpack_any(note, Note) for note in journal]
    states = [note for note in notes if isinstance(note, SavedState)]
    line = tuple(read_roster(note) for note in notes if isinstance(note, Opening))
    charters = [*(state.charter for state in states[-1:]), *(game.first.charter for game in line)]
    if not states or len({charter.series for charter in charters}) > 1:
        raise Garbled("not one table's journal")
    try:
        states[-1].charter.terms()
    except BadRules as error:
        raise Garbled("unknown rules") from error
    heard = tuple(note for note in notes if isinstance(note, Content))
    tally = tuple(note for note in notes if isinstance(note, TallyNote))
    statements = [note for note in notes if isinstance(note, Statement)]
    replies = tuple(note for note in statements if isinstance(note.read(), Reply))
    admissions = tuple(note for note in statements if note not in replies)
    typed = next((note.addresses for note in notes if isinstance(note, Typed)), ())
    times = (note.time / 1000 for note in reversed(notes) if isinstance(note, HeadTime))
    attempt = next((note.attempt for note in notes if isinstance(note, Practice)), None)
    if attempt and not states[-1].solo:
        raise Garbled("practice at a table")
    return Journalled(
        states[-1], line, heard, tally, admissions, replies, typed, next(times, None), attempt
    )


class JournalWriter:
    """Owns the saved state, and holds the notes that have yet to reach the disk."""

    def __init__(self, kept: Journalled, tally: Tally, lineage: Lineage) -> None:
        self._saved = kept.saved
        self._admissions = list(kept.admissions)
        self._replies = list(kept.replies)
        self._typed = [Typed(kept.typed)] if kept.typed else []
        self._attempt = kept.attempt
        self._tally = tally
        self._lineage = lineage
        self._written: SavedState | None = None
        self._notes: list[Note] = []
        self._is_pressing = False
        self._rewrite = True
        self._log: Log | None = None
        self._contact_changes = RateLimit(per_second=0.1, burst=12)

    @property
    def saved(self) -> SavedState:
        return self._saved

    def note_admission(self, admission: Statement) -> None:
        self._admissions.append(admission)
        self.note(admission)

    def note_reply(self, reply: Statement) -> None:
        self._replies.append(reply)
        self.note(reply)

    def set_port(self, port: int) -> None:
        self._saved = replace(self._saved, port=port)

    def set_sitting(self, sitting: bool) -> None:
        self._saved = replace(self._saved, sitting=sitting)

    def set_bots(self, bots: tuple[Bot, ...]) -> None:
        self._saved = replace(self._saved, bots=bots)

    def begin_game(self, playing: bool, next_seed: bytes) -> None:
        """The seed behind the nonces that we offered is this game's, and is never offered again."""
        self._replies, self._attempt = [], None
        self._saved = replace(
            self._saved,
            playing=playing,
            seed=self._saved.next_seed if playing else None,
            next_seed=next_seed,
            inherited=(),
            resigned=False,
            given_up=False,
            awaited=None,
        )

    def begin_continuation(self, secrets: Mapping[int, bytes], next_seed: bytes) -> None:
        """`secrets` are those of the seats that play on here. The old seed goes."""
        playing, attempt = self._saved.playing, self._attempt
        self.begin_game(bool(secrets), next_seed)
        self._attempt = attempt
        self._saved = replace(self._saved, playing=playing, inherited=tuple(secrets.items()))

    def rewind(self, log: Log, seed: bytes, attempt: bytes) -> None:
        """`log` takes the place of the game's own. `seed` is the game's, which may have gone."""
        self._replies, self._attempt = [], attempt
        self._saved = replace(self._saved, seed=seed, resigned=False, given_up=False)
        self.start_afresh(log)

    def inherit(self, seat: int, secrets: bytes) -> None:
        others = [kept for kept in self._saved.inherited if kept[0] != seat]
        self._saved = replace(self._saved, inherited=(*others, (seat, secrets)))

    def resign(self) -> None:
        self._saved = replace(self._saved, resigned=True)

    def give_up(self) -> None:
        """Who walked out is kept in the tally."""
        self._saved = replace(self._saved, given_up=True)

    def erase_secrets(self, log: Log) -> None:
        if self._saved.seed or self._saved.inherited:
            self._saved = replace(self._saved, seed=None, inherited=())
            self.start_afresh(log)

    def refuse(self, *keys: bytes) -> None:
        if not set(keys) <= set(self._saved.refused):
            refused = tuple(dict.fromkeys((*self._saved.refused, *keys)))
            self._saved = replace(self._saved, refused=refused[-MAX_REFUSED:])

    def inherit_refusals(self, keys: tuple[bytes, ...]) -> None:
        """Keeps the keys that the gatherer turned away, in case we gather next. Ours come first."""
        ours = self._saved.refused
        others = [key for key in keys if key not in ours]
        self._saved = replace(self._saved, refused=(*others, *ours)[-MAX_REFUSED:])

    def keep_refusals(self, keys: Collection[bytes]) -> None:
        refused = tuple(key for key in self._saved.refused if key in keys)
        self._saved = replace(self._saved, refused=refused)

    def keep_contacts(self, addresses: dict[bytes, tuple[Address, ...]], now: float) -> None:
        """Others choose their addresses, so this must not let them write our journal at will."""
        contacts = tuple(Contact(key, where) for key, where in addresses.items() if where)
        if contacts != self._saved.contacts and self._contact_changes.take(now):
            self._saved = replace(self._saved, contacts=contacts)

    def note(self, note: Note) -> None:
        """Adds a note that must be on disk before this step's frames are sent."""
        self._notes.append(note)
        self._is_pressing = True

    def note_later(self, note: Note) -> None:
        """For what the others would send again after a crash. It waits for the next write."""
        self._notes.append(note)

    def start_afresh(self, log: Log) -> None:
        """Replaces the journal by one that holds no game but this one, and no erased secret."""
        self._log, self._rewrite = log, True

    def take(self, head_time: float) -> tuple[list[bytes], bool]:
        """The notes to write, and whether they replace the journal."""
        notes, rewrite = self._everything() if self._rewrite else self._notes, self._rewrite
        if rewrite or self._saved != self._written:
            notes = [self._saved, *notes]
        elif not self._is_pressing:
            return [], False
        notes = [*notes, HeadTime(int(max(0, head_time) * 1000))]
        self._notes, self._written = [], self._saved
        self._rewrite = self._is_pressing = False
        return [pack(note) for note in notes], rewrite

    def _everything(self) -> list[Note]:
        notes: list[Note] = [*self._tally.notes(), *self._admissions, *self._replies, *self._typed]
        if self._attempt:
            notes.append(Practice(self._attempt))
        if self._log:
            notes += [
                roster.opening for roster in reversed(self._lineage.line(self._log.roster.id))
            ]
            notes += contents(self._log)
        return notes
