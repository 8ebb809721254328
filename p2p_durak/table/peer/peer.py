"""One machine at a table, as a state machine: bytes, commands and ticks in; `Output` out.

`app` drives it with asyncio, and the simulator with a seed. It reads no clock and no randomness but
what it is handed, and nothing but `handle` changes it.

`handle` has three steps. First the input goes to the part that owns the state concerned. Then
`_settle` looks at the state as a whole and does whatever follows: it writes the moves that have
come due, ends or begins a game, and sends each neighbour what it lacks. Last, `_output` collects
what the parts have queued for the disk, the links and the player.

No part sets a timer. A deadline is a time that is compared with `now` at each step, so the caller
must send a `Tick` every so often. Entries that need no decision, such as a shuffle, are written on
ticks too, and `Output.busy` asks for the next tick at once. Only the small entries of the deal are
written without waiting for one.
"""

from collections.abc import Sequence

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.events import Closed, Event, Update
from p2p_durak.table.api.prompts import Answer
from p2p_durak.table.api.views import TableView
from p2p_durak.table.game import moves
from p2p_durak.table.game.author import Author, owes_entry
from p2p_durak.table.journal import Journalled, JournalWriter
from p2p_durak.table.keys import Party
from p2p_durak.table.links.network import Network
from p2p_durak.table.lobby.lobby import BETWEEN_GAMES, Lobby
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.record import Record
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.peer.chat import Chat
from p2p_durak.table.peer.io import (
    Input,
    LinkDown,
    LinkUp,
    Listening,
    Output,
    PutAway,
    Received,
    Slept,
    Tick,
)
from p2p_durak.table.peer.leaving import TURNED_AWAY, reason_to_go
from p2p_durak.table.peer.members import Members
from p2p_durak.table.peer.phase import Phases
from p2p_durak.table.peer.receiver import Receiver
from p2p_durak.table.peer.results import Results
from p2p_durak.table.peer.router import CommandRouter
from p2p_durak.table.peer.view import Viewer, retold
from p2p_durak.table.replica.replica import prepare
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.frames import (
    Address,
    Presence,
    Wish,
)
from p2p_durak.table.wire.roster import check_roster
from p2p_durak.table.wire.signing import Identity
from p2p_durak.table.wire.statements import LetIn
from p2p_durak.words import Problem


class Peer:
    def __init__(
        self,
        identity: Identity,
        kept: Journalled,
        entropy: Entropy,
        now: float,
        wall: float,
        *,
        habits: Habits,
        records: Sequence[Record] = (),
        waits_for_seat: bool = False,
    ) -> None:
        """`now` is on the steady clock that `handle` will be given; `wall` is Unix time.

        `records` are the player's own saved games of this table.
        """
        prepare(kept.charter.terms().options)
        self._habits = habits
        self._addresses: tuple[Address, ...] = ()
        self._shown: TableView | None = None
        self._out = Output()
        self._trace = Trace()
        self._trace.add(f"this is {who(identity.key)}, at table {kept.charter.series.hex()[:8]}")
        self._party = Party(identity)
        self._wishes = Wishes(kept.charter, waits_for_seat)
        records = sorted(records, key=lambda record: record.roster.first.number)
        self._tally, lineage = Tally(kept.tally, records), Lineage(kept.line)
        self._journal = journal = JournalWriter(kept, self._tally, lineage)
        self._network = network = Network(
            identity, kept.charter, lineage, self._tally, entropy(32)[:8], now, wall
        )
        self._presences = presences = network.presences
        self._chat = Chat(presences)
        self._author = Author()
        self._viewer = Viewer(presences, network.door, self._tally)
        self._results = Results(
            identity, self._tally, journal, network.heartbeat, records, kept.roster
        )
        self._phases = phases = Phases(
            self._party,
            self._wishes,
            journal,
            network,
            lineage,
            self._tally,
            self._results,
            self._trace,
            entropy,
            self._emit,
        )
        self._members = Members(phases, network, lineage, journal)
        self._receiver = Receiver(phases, network, lineage, self._chat, journal, self._emit)
        self._router = CommandRouter(
            phases,
            network,
            self._receiver,
            self._chat,
            self._author,
            self._party,
            self._wishes,
            journal,
        )

    @classmethod
    def resume(
        cls,
        identity: Identity,
        kept: Journalled,
        entropy: Entropy,
        now: float,
        wall: float,
        *,
        habits: Habits,
        records: Sequence[Record],
        away_for: float,
    ) -> "Peer":
        """Checks the whole game again. Raises Garbled unless the journal is all in order.

        `away_for` is the time since the journal was last written.
        """
        roster = kept.roster
        peer = cls(
            identity, kept, entropy, now, wall, habits=habits, records=records, waits_for_seat=True
        )
        for admission in kept.admissions:
            if isinstance(said := admission.read(), LetIn):
                peer._network.door.hear_let_in(admission, said)
        if roster:
            check_roster(roster.opening)
        waited = 0 if kept.head_time is None else wall - kept.head_time
        if game := peer._phases.resume(kept, away_for, waited):
            peer._emit([])
            peer._out.updates = retold(peer._out.updates, game)
        return peer

    def handle(self, given: Input, now: float) -> Output:
        """Takes one input. A command that is refused gives a `Refused` event, not an error."""
        self._presences.set_time(now)
        wrote = False
        match given:
            case Tick():
                self._network.relay.drop_silent()
                wrote = self._write_the_deal() or self._write_unasked()
            case PutAway():
                self._phases.close(Closed(), walks_out=False)
                self._out.closed = True
                return self._output(busy=False)
            case LinkUp(link, key, origin, dialled):
                self._settle()  # so that there is an up-to-date presence to greet it with
                self._network.link_up(link, key, origin, dialled)
            case LinkDown(link):
                self._network.relay.link_down(link)
            case Received(link, data, repeats):
                light = self.is_light(given)
                if not self._receiver.receive(link, data, repeats):
                    return self._output(busy=False)
                if not light:
                    self._write_the_deal()
            case Slept(seconds):
                self._network.wake(seconds)
            case Listening(addresses, online):
                self._presences.set_online(online)
                self._addresses = addresses
                if addresses:
                    self._journal.set_port(addresses[0].port)
            case Answer():
                if participant := self._phases.participant:
                    moves.take_answer(participant, given, self._habits)
            case Habits():
                self._habits = given
            case _:
                try:
                    self._router.obey(given, self._habits)
                except Problem as problem:
                    self._emit([events.Refused(problem.text)])
        before = self._phases.game
        was_due = self._owes_entry()
        self._settle()
        # A tick that changed nothing must not ask for another at once, or it would spin.
        changed = (
            wrote or not was_due or self._phases.game is not before or not isinstance(given, Tick)
        )
        return self._output(busy=changed and self._owes_entry())

    def is_repeat(self, frame: bytes) -> bool:
        """Whether `frame` is an entry that we have. It may be asked while `handle` is running."""
        return self._receiver.is_repeat(frame)

    def is_light(self, given: Input) -> bool:
        """Whether `given` needs no proof made or checked, and so is not worth another thread."""
        if isinstance(given, Received):
            return self._receiver.is_light(given.data)
        return isinstance(given, Tick) and not self._owes_entry()

    def _settle(self) -> None:
        """Does whatever follows from the state that we are now in."""
        phases, network = self._phases, self._network
        if network.heartbeat.twins.other_stays:
            phases.step_aside()
            self._out.closed = self._out.keeps_journal = True
            return
        # False while the player is leaving and the game still needs a seat that is here.
        seatless = phases.participant.step() if phases.participant else True
        if phases.participant:
            moves.carry_out(phases.participant, self._habits)
        if phases.end_game_if_over():
            self._out.alarm = BETWEEN_GAMES + 0.01
        self._results.record(phases.games)
        self._members.count()
        if phases.play_on_if_agreed(self._habits) or (
            phases.lobby and self._settle_lobby(phases.lobby)
        ):
            self._settle()
            return
        # In the lobby, `Lobby.step` has already set our presence, with any list or signatures.
        mine = self._presences.mine if phases.lobby and not phases.leaving else None
        self._presences.set_mine(mine := mine or self._presence())
        if not phases.leaving and (closed := self._reason_to_go()):
            phases.start_leaving(closed)
            self._settle()
            return
        network.door.keep(self._journal.saved.refused)
        network.heartbeat.announce(mine)
        network.feeds.send(phases.served, leaving=phases.leaving is not None and seatless)
        self._emit([])
        linked = bool(network.relay.links) and not network.door.is_shut
        if phases.leaving and seatless and phases.leaving.is_done(linked):
            phases.close(phases.leaving.closed)
            self._out.closed = True

    def _settle_lobby(self, lobby: Lobby) -> bool:
        """Plays our part in choosing the next game. Returns whether one has begun."""
        phases = self._phases
        # To follow another game would be to lose the keys of the one that may yet go on.
        roster = (
            None if phases.question and phases.question.needs_secrets else lobby.game_to_follow()
        )
        # A leaver still begins a game that it has signed, in order to resign it.
        if roster and (
            not phases.leaving or self._party.is_seated(roster, self._journal.saved.next_seed)
        ):
            phases.begin_game(lobby, roster)
            return True
        if phases.leaving:
            return False
        opening = lobby.step(self._presence, self._habits.always_ready)
        self._members.count()
        if opening:
            phases.begin_game(lobby, check_roster(opening))
        return opening is not None

    def _presence(self) -> Presence:
        """What we say of ourselves, before any list or signature for the next game."""
        saved, game = self._journal.saved, self._phases.game
        wish = Wish.GONE if self._phases.leaving else Wish.SIT if saved.sitting else Wish.WATCH
        may_start = wish is Wish.SIT and not (self._phases.question or self._phases.is_last_game)
        return Presence(
            table=self._presences.table,
            serial=0,
            run=self._presences.run,
            heard=self._network.runs_heard(),
            wish=wish,
            party=self._party.players(saved.name, saved.bots, saved.next_seed),
            addresses=self._addresses,
            neighbours=self._network.neighbours(),
            progress=game.progress() if game else None,
            ready=self._wishes.ready if may_start else None,
            reseat=self._wishes.reseat,
            gathering=None,
            consent=None,
        )

    def _reason_to_go(self) -> Closed | None:
        lobby, saved = self._phases.lobby, self._journal.saved
        if lobby and self._network.door.turned_away:
            return TURNED_AWAY
        if self._phases.question and self._habits.awaits_whole_game:
            return None
        if lobby and self._phases.is_last_game:
            return Closed()
        candidates, waits = lobby.candidates if lobby else None, self._wishes.waits_for_seat
        has_played = self._presences.me in self._tally.totals
        return reason_to_go(
            candidates, self._phases.game, self._presences, saved, waits, has_played
        )

    def _owes_entry(self) -> bool:
        participant = self._phases.participant
        return participant is not None and owes_entry(participant)

    def _write_unasked(self) -> bool:
        participant, now = self._phases.participant, self._presences.now
        return participant is not None and self._author.write_unasked(
            participant, self._habits, now
        )

    def _write_the_deal(self) -> bool:
        participant, now = self._phases.participant, self._presences.now
        return participant is not None and self._author.write_the_deal(
            participant, self._habits, now
        )

    def _emit(self, happened: list[Event]) -> None:
        """Queues an update for the player, if something has happened or the view has changed."""
        view = self._viewer.table(self._phases, self._journal.saved.sitting)
        if not self._out.closed and (happened or view != self._shown):
            self._shown = view
            self._out.updates.append(Update(tuple(happened), view))

    def _output(self, busy: bool) -> Output:
        out, self._out = self._out, Output()
        participant = self._phases.participant
        out.records, out.hands, out.cheats, out.practised = self._results.take()
        head_time = participant.absence.earliest if participant else self._presences.now
        out.journal, out.rewrite = self._journal.take(self._network.heartbeat.epoch + head_time)
        out.frames, out.drops = self._network.relay.take()
        out.trace = self._trace.take()
        out.busy = busy
        out.charter = self._presences.charter
        out.prompts = tuple(moves.prompts(participant, self._habits)) if participant else ()
        out.wanted, out.former = self._members.to_dial()
        out.wants_seat = self._journal.saved.sitting
        out.needed = bool(participant and participant.at_stake())
        out.awaits_whole_game = self._habits.awaits_whole_game
        out.leaving = self._phases.leaving is not None
        return out
