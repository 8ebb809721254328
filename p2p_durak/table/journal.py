"""What a peer must remember to come back after a crash. It goes in the journal, secrets and all."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from p2p_durak.rules import BadRules
from p2p_durak.table.game.seat import nonce_for
from p2p_durak.table.links.rate_limit import Allowance
from p2p_durak.table.log.chain import Clash, Log
from p2p_durak.table.log.record import contents
from p2p_durak.table.wire.encoding import Bytes32, Garbled, Message, SeatNumber, pack, unpack_any
from p2p_durak.table.wire.frames import MAX_REFUSED, Address, Addresses
from p2p_durak.table.wire.roster import Charter, Name, Opening, Player, Roster, read_roster
from p2p_durak.table.wire.signing import Identity, Signed

BOT_NAMES = ("Mishka", "Lisa", "Volk", "Sova", "Yozh")


class Bot(Message, frozen=True):
    number: Annotated[int, Meta(ge=0, lt=len(BOT_NAMES))]
    level: str


class Contact(Message, frozen=True):
    key: Bytes32
    addresses: Addresses


class Desk(Message, frozen=True, tag="desk"):
    """Written whole on each change; the last one counts."""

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
    inherited: tuple[tuple[SeatNumber, bytes], ...] = ()  # partners' secrets; erased too
    resigned: bool = False
    given_up: bool = False
    awaited: SeatNumber | None = None

    def __repr__(self) -> str:
        return "Desk(...)"  # keeps the secrets out of tracebacks


Note = Desk | Opening | Signed | Clash


def read_notes(journal: list[bytes]) -> tuple[Desk, Roster | None, list[Signed | Clash]]:
    """The latest desk, the game in the journal if there is one, and what was heard in it."""
    notes: list[Note] = [unpack_any(note, Note) for note in journal]
    desks = [note for note in notes if isinstance(note, Desk)]
    rosters = [read_roster(note) for note in notes if isinstance(note, Opening)]
    if not desks or any(roster.first.charter != desks[-1].charter for roster in rosters):
        raise Garbled("not one table's journal")
    try:
        desks[-1].charter.terms()
    except BadRules as error:
        raise Garbled("unknown rules") from error
    heard = [note for note in notes if isinstance(note, Signed | Clash)]
    return desks[-1], rosters[-1] if rosters else None, heard


class Books:
    """The desk, and the notes that have yet to reach the journal."""

    def __init__(self, identity: Identity, desk: Desk) -> None:
        self.identity = identity
        self.desk = desk
        self.signers = {identity.key: identity}
        self._bots = [identity.bot(number) for number in range(len(BOT_NAMES))]
        self.signers |= {bot.key: bot for bot in self._bots}
        self._written: Desk | None = None
        self._notes: list[Note] = []
        self._rewrite = True
        self._contact_changes = Allowance(per_second=0.1, burst=12)
        self._party: tuple[object, tuple[Player, ...]] = (None, ())

    def change(self, **fields: object) -> None:
        self.desk = replace(self.desk, **fields)

    def party(self) -> tuple[Player, ...]:
        """The player and their bots, as offered for the next game."""
        desk, me = self.desk, self.identity.key
        if self._party[0] != (desk.next_seed, desk.bots):
            bots = [(self.bot_key(b), BOT_NAMES[b.number], b.level) for b in desk.bots]
            party = tuple(
                Player(key, name, nonce_for(desk.next_seed, key), me, level)
                for key, name, level in [(me, desk.name, ""), *bots]
            )
            self._party = ((desk.next_seed, desk.bots), party)
        return self._party[1]

    def bot_key(self, bot: Bot) -> bytes:
        return self._bots[bot.number].key

    def offered(self, roster: Roster, seed: bytes | None) -> bool:
        """Whether we have seats in `roster`, and `seed`, unless erased, is behind their nonces."""
        mine = [player for player in roster.first.players if player.host == self.identity.key]
        return bool(mine) and all(
            player.key in self.signers and (not seed or player.nonce == nonce_for(seed, player.key))
            for player in mine
        )

    def turn_page(self, playing: bool, next_seed: bytes) -> None:
        """A game begins. The seed behind its nonces is never offered again."""
        self.change(
            playing=playing,
            seed=self.desk.next_seed if playing else None,
            next_seed=next_seed,
            inherited=(),
            resigned=False,
            given_up=False,
            awaited=None,
        )

    def refuse(self, *keys: bytes) -> None:
        if not set(keys) <= set(self.desk.refused):
            self.change(refused=tuple(dict.fromkeys((*self.desk.refused, *keys)))[-MAX_REFUSED:])

    def inherit_refusals(self, keys: tuple[bytes, ...]) -> None:
        """The gatherer's, for whoever gathers next. They never push out our own."""
        others = [key for key in keys if key not in self.desk.refused]
        self.change(refused=(*others, *self.desk.refused)[-MAX_REFUSED:])

    def keep_contacts(self, whereabouts: dict[bytes, tuple[Address, ...]], now: float) -> None:
        """Others choose their addresses, so this must not let them write our journal at will."""
        contacts = tuple(Contact(*place) for place in whereabouts.items() if place[1])
        if contacts != self.desk.contacts and self._contact_changes.take(now):
            self.change(contacts=contacts)

    def note(self, note: Note) -> None:
        self._notes.append(note)

    def start_afresh(self, log: Log) -> None:
        self._notes, self._rewrite = [log.roster.opening, *contents(log)], True

    def take(self) -> tuple[list[bytes], bool]:
        """The notes to write, and whether they replace the journal."""
        notes, rewrite = self._notes, self._rewrite
        if rewrite or self.desk != self._written:
            notes = [self.desk, *notes]
        self._notes, self._rewrite, self._written = [], False, self.desk
        return [pack(note) for note in notes], rewrite
