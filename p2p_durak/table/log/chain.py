"""The hash chain of a game or a continuation: who may write next, waiting notices, and the result.

The head is a hash of all that the log holds. At each head one seat is due, and only it may add an
entry, so no vote is needed on the order. An entry names the head that it follows and is signed by
the seat's holder. `Log` checks that much, and gives the entry's body to the `Replica`, which checks
the rules and the proofs.

A notice resigns a seat or hands it to a partner. A player may leave at any moment, so a notice
names the seat's own last item instead of a head. It waits until the seat is next due, and is then
logged in place of an entry.

An invalid entry is not logged, but is kept as evidence against its signer. So is a clash, which is
two different messages signed by one key for the same place. Either ends the chain.

`hear` takes signed entries and notices any number of times. An entry that follows a head which we
don't hold is ignored, and must be heard again later. Peers that have taken in the same messages
reach the same `outcome`. See `protocol/log.md`.
"""

from typing import NamedTuple

from p2p_durak.rules import State
from p2p_durak.rules.raising import may_raise
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Event
from p2p_durak.table.api.views import Outcome, Reason, Stage
from p2p_durak.table.log.evidence import Charge, Evidence
from p2p_durak.table.replica.position import Position
from p2p_durak.table.replica.replica import Foul, Replica
from p2p_durak.table.wire.continuation import Continuation
from p2p_durak.table.wire.encoding import Garbled, pack, unpack_any
from p2p_durak.table.wire.entries import (
    Acceptance,
    Body,
    Clash,
    Entry,
    Notice,
    Raise,
    Yield,
    read_signed,
)
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Identity, Purpose, Signed, digest, is_signed
from p2p_durak.words import Text

_OUT_OF_TURN = Text("The entry was made out of turn.")


class Holder(NamedTuple):
    """Who signs for a seat, and what their next entry or notice must come after."""

    key: bytes
    after: bytes


class Before(NamedTuple):
    """The chain that a continuation follows, as it stood here when the continuation began."""

    log: "Log"
    outcome: Outcome
    contents: tuple[Signed | Clash, ...]
    continuation: Continuation


class Log:
    def __init__(
        self, roster: Roster, before: Before | None = None, replica: Replica | None = None
    ) -> None:
        """`continued` makes the log of a continuation."""
        self.roster = roster
        self.before = before
        self.id = before.continuation.agreement.id if before else roster.id
        self.replica = replica or Replica(roster)
        # The seats of this chain, and the keys that may sign in it, with their nonces.
        self.seats = list(range(len(roster.keys)))
        self.nonces = {player.key: player.nonce for player in roster.first.players}
        keys = list(roster.keys)
        if before:
            stayers = before.continuation.agreement.stayers
            self.seats = [stayer.seat for stayer in stayers]
            self.nonces = {stayer.key: stayer.nonce for stayer in stayers}
            for stayer in stayers:
                keys[stayer.seat] = stayer.key
        self.machines = [key for key in roster.hosts if key in map(roster.host_of, self.nonces)]
        self.items: list[Signed] = []  # entry 1 onwards
        self.story: list[Signed] = []  # the same, and each notice also where it was first heard
        self.heads = [self.id]
        self.holders = [Holder(key, self.id) for key in keys]
        self.notices: dict[tuple[int, Holder], Signed] = {}  # those logged and those waiting
        self.resigner: int | None = None
        self._heirs: dict[tuple[int, Holder], Holder | None] = {}  # None resigns
        self._evidence = Evidence(roster)
        self.positions: list[Position | None] = [self.replica.position()]  # at each head

    @property
    def length(self) -> int:
        return len(self.heads)

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def due(self) -> int | None:
        return self.replica.due if self.resigner is None else None

    @property
    def out(self) -> tuple[int, ...]:
        return self._out_at(-1)

    @property
    def chains(self) -> list["Log"]:
        """The game's own log, then each continuation as far as this one."""
        return [*self.before.log.chains, self] if self.before else [self]

    @property
    def gone(self) -> tuple[int, ...]:
        """The seats without which the game has gone on."""
        if self.before is None:
            return ()
        return tuple(sorted({*self.before.log.gone, *self.before.continuation.agreement.gone}))

    @property
    def charges(self) -> dict[tuple[bytes, bool], Charge]:
        return self._evidence.charges

    @property
    def cheats(self) -> list[bytes]:
        """The keys that wrote an invalid entry in any chain. A clash alone may be an accident."""
        return [key for log in self.chains for key, is_clash in log.charges if not is_clash]

    def context(self, seat: int) -> bytes:
        """What ties a proof to this game, this moment and this author."""
        return self.head + bytes([seat]) + self.holders[seat].key

    def holder(self, seat: int) -> Holder | None:
        """Who will sign for `seat` once its waiting notices are logged; None if it has resigned."""
        holder: Holder | None = self.holders[seat]
        while holder and (seat, holder) in self._heirs:
            holder = self._heirs[seat, holder]
        return holder

    def key_for(self, seat: int) -> bytes:
        """The key that signs for `seat`, or that last did if it has resigned."""
        holder = self.holders[seat]
        while heir := self._heirs.get((seat, holder)):
            holder = heir
        return holder.key

    def state_at(self, length: int) -> State | None:
        """The public game when the log had this length, if it has had, and the deal was over."""
        position = self.positions[length - 1] if 1 <= length <= self.length else None
        return position.state if position else None

    def may_raise(self, state: State, seat: int) -> bool:
        """A seat with a waiting notice raises no hand, since that notice is its next entry."""
        is_settled = seat in self.seats and self.holder(seat) == self.holders[seat]
        return self.roster.first.has_live_throws and is_settled and may_raise(state, seat)

    def raiser(self, seat: int) -> bytes | None:
        """The key that may raise a hand for `seat` at this head, if any may."""
        state = self.replica.state if self.replica.stage is Stage.PLAY else None
        return self.holders[seat].key if state and self.may_raise(state, seat) else None

    def due_notice(self) -> Signed | None:
        seat = self.due
        return None if seat is None else self.notices.get((seat, self.holders[seat]))

    def write(self, identity: Identity, seat: int, body: Body) -> tuple[Signed, list[Event]]:
        """Adds an entry of our own. It is judged like any other, and raises Foul if invalid."""
        entry = Entry(self.id, self.length, self.head, seat, self.holders[seat].after, pack(body))
        signed = identity.sign(Purpose.ENTRY, entry)
        return signed, self._append_entry(signed, entry)

    def hear(self, message: Signed | Clash) -> list[Event] | None:
        """What happened, or None if `message` changed nothing. Raises Garbled if it is forged."""
        if isinstance(message, Clash):
            return self._hear_clash(message)
        said = self._read(message)
        if said is None:
            return None
        earlier = self._evidence.earlier(message, said)
        rival = next((other for other in earlier if other.digest != message.digest), None)
        # A repeat changes nothing, unless it is a waiting notice whose seat is now due.
        if earlier and not rival:
            return self._log_notice() if self._is_due_notice(message) else None
        if rival:
            return self._evidence.charge_clash(Clash(rival, message))
        message.check()
        if isinstance(said, Notice):
            return self._hear_notice(message, said)
        # An entry on top of a history that we don't hold proves nothing by itself.
        if not 1 <= said.index <= self.length or said.previous != self.heads[said.index - 1]:
            return None
        try:
            return self._append_entry(message, said)
        except Foul as foul:
            happened = self._evidence.charge(message.key, Charge(message, foul.text))
        if happened is not None:
            # Then a valid entry for the same place is a clash, whichever comes first.
            self._evidence.claim(message, said)
        return happened

    def outcome(self) -> Outcome | None:
        """What all who hold this chain agree on. Evidence outranks all else."""
        if not self.charges:
            return self.result()
        seats, last_good = self._evidence.verdict(self.length)
        return Outcome(Reason.CHEATED, seats, self._out_at(last_good), self.heads[last_good])

    def result(self) -> Outcome | None:
        """What the cards or a resignation have decided, whatever the evidence."""
        state = self.replica.state
        if self.resigner is not None:
            side = self.replica.options.side_of(self.resigner, self.replica.seats)
            return Outcome(Reason.RESIGNED, side, self.out, self.head)
        if state and self.replica.stage is Stage.OVER:
            reason = Reason.CARDS if state.durak else Reason.DRAW
            return Outcome(reason, state.durak, self.out, self.head)
        return None

    def needed_machines(self) -> set[bytes]:
        """The keys of the machines that may yet have to write."""
        seats = (seat for seat in range(self.replica.seats) if self.replica.needs(seat))
        return {self.machine_of(seat) for seat in seats if self.holder(seat)}

    def machine_of(self, seat: int) -> bytes:
        return self.roster.host_of(self.key_for(seat))

    def offences(self) -> tuple[tuple[Signed | Clash, int], ...]:
        """Each exhibit with its place in the log, which for a clash of notices may come late."""
        return self._evidence.offences()

    def exhibits(self) -> tuple[Signed | Clash, ...]:
        return tuple(charge.exhibit for charge in self.charges.values())

    def _out_at(self, index: int) -> tuple[int, ...]:
        position = self.positions[index]
        return position.state.out if position else ()

    def _read(self, signed: Signed) -> Entry | Notice | None:
        """The entry or notice in `signed`, if it is one of this game's by one of its players."""
        said = read_signed(signed)
        if said.game != self.id or signed.key not in self.nonces:
            return None
        return said

    def _append_entry(self, signed: Signed, entry: Entry) -> list[Event]:
        if entry.index != self.length or entry.seat != self.due:
            raise Foul(_OUT_OF_TURN)
        if Holder(signed.key, entry.after) != self.holders[entry.seat]:
            raise Foul(Text("The entry was not the seat's own next one."))
        try:
            body = unpack_any(entry.body, Body)
        except Garbled as error:
            raise Foul(Text("The entry made no sense.")) from error
        if isinstance(body, Yield) and not self._was_raised(body):
            raise Foul(Text("The turn was given to a seat that had not raised a hand."))
        happened = self.replica.apply(self.context(entry.seat), body)
        self._evidence.claim(signed, entry)
        self._append(signed, entry.seat, Holder(signed.key, signed.digest))
        return happened

    def _was_raised(self, body: Yield) -> bool:
        """Waiting notices play no part, since not every machine may have heard them."""
        if not self.roster.first.has_live_throws or body.seat not in self.seats:
            return False
        hand = pack(Raise(self.id, self.head, body.seat))
        return is_signed(self.holders[body.seat].key, Purpose.ASIDE, hand, body.signature)

    def _append(self, signed: Signed, seat: int, holder: Holder) -> None:
        self._evidence.logged(seat, self.holders[seat].after, self.length)
        self.holders[seat] = holder
        self.items.append(signed)
        self.story.append(signed)
        self.heads.append(digest("head", self.head, signed.digest))
        self.positions.append(self.replica.position())

    def _hear_notice(self, signed: Signed, notice: Notice) -> list[Event] | None:
        seat, holder = notice.seat, Holder(signed.key, notice.after)
        if seat not in self.seats or holder != self.holder(seat):
            return None
        heir = self._heir(signed, notice)
        self.notices[seat, holder] = signed
        self._heirs[seat, holder] = None if heir is None else Holder(heir, signed.digest)
        self._evidence.claim(signed, notice)
        if self._is_due_notice(signed):
            self._log_notice()
        else:
            self.story.append(signed)
        if heir is None:
            return [events.Resigned(seat)]
        return [events.TakenOver(seat, self.roster.keys.index(heir))]

    def _heir(self, signed: Signed, notice: Notice) -> bytes | None:
        """The key that takes the seat over, if the notice has a partner's true acceptance."""
        if notice.heir is None:
            return None
        key, side = notice.heir.key, self.replica.options.side_of(notice.seat, self.replica.seats)
        # A seat never goes back to a key that has left it, so its notices are few.
        former = [signed.key, *(h.key for seat, h in self.notices if seat == notice.seat)]
        partners = (self.roster.keys[seat] for seat in side)
        if key in former or key not in partners or key not in self.nonces:
            return None
        acceptance = pack(Acceptance(self.id, notice.seat, notice.after))
        return key if is_signed(key, Purpose.ASIDE, acceptance, notice.heir.signature) else None

    def _is_due_notice(self, signed: Signed) -> bool:
        waiting = self.due_notice()
        return waiting is not None and waiting.digest == signed.digest

    def _log_notice(self) -> list[Event]:
        """Logs the notice that was waiting for the seat due. Its event came when it was heard."""
        seat = self.replica.due
        if seat is not None:
            place = (seat, self.holders[seat])
            heir = self._heirs[place]
            if heir:
                # Or a raiser with no card that fits could leave its heir without a legal move.
                self.replica.undo_yield()
            self._append(self.notices[place], seat, heir or self.holders[seat])
            if heir is None:
                self.resigner = seat
        return []

    def _hear_clash(self, clash: Clash) -> list[Event] | None:
        one, other = self._read(clash.one), self._read(clash.other)
        if one is None or other is None:
            return None
        return self._evidence.charge_clash(clash)
