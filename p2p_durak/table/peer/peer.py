"""One machine at a table, as a state machine: bytes, commands and ticks in; `Output` out.

`app` drives it with asyncio, and the simulator with a seed. It reads no clock and no randomness
but what it is handed, and nothing but `handle` changes it. Each input goes to the part that owns
the state concerned, and `_settle` then does whatever follows.
"""

from typing import assert_never

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.events import Closed, Event, Update
from p2p_durak.table.api.prompts import Answer
from p2p_durak.table.api.views import TableView
from p2p_durak.table.game.author import Author, owes_entry, prompt
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.journal import Journalled, JournalWriter, SavedState
from p2p_durak.table.keys import Party
from p2p_durak.table.links.heartbeat import Heartbeat
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.log.replica import prepare
from p2p_durak.table.peer.chat import Chat
from p2p_durak.table.peer.io import Input, LinkDown, LinkUp, Listening, Output, Received, Tick
from p2p_durak.table.peer.leaving import reason_to_go
from p2p_durak.table.peer.phase import Phases
from p2p_durak.table.peer.receiver import Receiver
from p2p_durak.table.peer.saving import GameSaver
from p2p_durak.table.peer.view import retold, table_view
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.frames import (
    MAX_NEIGHBOURS,
    Address,
    Presence,
    Wish,
)
from p2p_durak.table.wire.roster import check_roster
from p2p_durak.table.wire.signing import Identity, Purpose
from p2p_durak.words import Problem, Text

_BETWEEN_GAMES = 0.25  # for a program's `leave` to arrive before it is dealt in again


class Peer:
    def __init__(
        self,
        identity: Identity,
        saved: SavedState,
        entropy: Entropy,
        now: float,
        wall: float,
        *,
        habits: Habits,
        waits_for_seat: bool = False,
    ) -> None:
        """`now` is on the steady clock that `handle` will be given; `wall` is Unix time."""
        self._terms = saved.charter.terms()
        prepare(self._terms.options)
        self._habits = habits
        self._addresses: tuple[Address, ...] = ()
        self._shown: TableView | None = None
        self._out = Output()
        self._trace = Trace()
        self._trace.add(f"this is {who(identity.key)}, at table {saved.charter.id.hex()[:8]}")
        self._party = Party(identity)
        self._wishes = Wishes(waits_for_seat)
        self._journal = JournalWriter(saved)
        self._presences = Presences(saved.charter.id, identity.key, now)
        self._relay = Relay(self._presences)
        self._heartbeat = Heartbeat(identity, self._presences, self._relay, wall - now)
        self._chat = Chat(self._presences)
        self._author = Author(entropy)
        self._saver = GameSaver(identity)
        self._phases = Phases(
            self._party,
            self._wishes,
            self._journal,
            self._presences,
            self._trace,
            entropy,
            self._emit,
        )
        self._receiver = Receiver(
            self._phases, self._presences, self._relay, self._heartbeat, self._chat, self._emit
        )
        self._count_members()

    @classmethod
    def resume(
        cls,
        identity: Identity,
        journalled: Journalled,
        entropy: Entropy,
        now: float,
        wall: float,
        *,
        habits: Habits,
    ) -> "Peer":
        """Checks the whole game again. Raises Garbled unless the journal is all in order."""
        saved, roster, heard = journalled
        peer = cls(identity, saved, entropy, now, wall, habits=habits, waits_for_seat=True)
        if roster:
            check_roster(roster.opening)
            if saved.playing and not peer._party.is_seated(roster, saved.seed):
                raise Garbled("another player's journal")
            game = peer._phases.resume_game(roster, heard)
            peer._emit([])
            peer._out.updates = retold(peer._out.updates, game)
        return peer

    def handle(self, given: Input, now: float) -> Output:
        self._presences.set_time(now)
        wrote = False
        match given:
            case Tick():
                self._relay.drop_silent()
                wrote = self._write_the_deal() or self._write_unasked()
            case LinkUp(link, key, origin, dialled):
                self._settle()  # so that there is an up-to-date presence to greet it with
                self._relay.link_up(link, key, origin, dialled, self._heartbeat.latest())
            case LinkDown(link):
                self._relay.link_down(link)
            case Received(link, data):
                light = self.is_light(given)
                if not self._receiver.receive(link, data):
                    return self._output(busy=False)
                if not light:
                    self._write_the_deal()
            case Listening(addresses):
                self._addresses = addresses
                if addresses:
                    self._journal.set_port(addresses[0].port)
            case Answer():
                if participant := self._phases.participant:
                    self._author.write_answer(participant, given)
            case _:
                try:
                    self._obey(given)
                except Problem as problem:
                    self._emit([events.Refused(problem.text)])
        before = self._phases.game
        self._settle()
        # A tick that changed nothing must not ask for another at once, or it would spin.
        changed = wrote or self._phases.game is not before or not isinstance(given, Tick)
        return self._output(busy=changed and self._owes_entry())

    def is_light(self, given: Input) -> bool:
        """Whether `given` needs no proof made or checked, and so is not worth another thread."""
        if isinstance(given, Received):
            return self._receiver.is_light(given.data)
        return isinstance(given, Tick) and not self._owes_entry()

    # The player's commands.

    def _obey(self, command: Command) -> None:
        """Raises Problem if `command` can't be carried out."""
        if self._phases.leaving and not isinstance(command, commands.Leave | Habits):
            raise Problem(Text("You are leaving the table."))
        match command:
            case Habits():
                self._habits = command
            case commands.Leave():
                self._phases.start_leaving(Closed())
            case commands.Sit(wanted):
                self._sit(wanted)
            case commands.Say() | commands.Ask() | commands.Suggest():
                talk = self._chat.compose(command, self._heartbeat.next_serial(), self._phases.game)
                self._receiver.hear_talk(self._party.identity.sign(Purpose.CHAT, talk), None)
            case commands.ArmTrick(victim):
                if self._terms.options.cut_trick == "off":
                    raise Problem(Text("This table plays without the cut trick."))
                self._author.arm_trick(victim)
            case commands.Play() | commands.ChooseDealer() | commands.AnswerCut():
                self._author.write_decided(self._in_game(), command)
            case commands.Resign():
                self._in_game().resign()
            case commands.KeepWaiting():
                self._in_game().keep_waiting()
            case commands.StopWaiting():
                self._in_game().stop_waiting()
            case commands.Ready():
                self._in_lobby()
                self._wishes.get_ready()
            case commands.Start() | commands.Reseat() | commands.AddBot() | commands.Dismiss():
                self._in_lobby().arrange(command, self._heartbeat.next_serial())
            case _:
                assert_never(command)

    def _in_game(self) -> Participant:
        participant = self._phases.participant
        if participant is None or not participant.game.live:
            raise Problem(Text("No game is being played."))
        return participant

    def _in_lobby(self) -> Lobby:
        if self._phases.lobby is None:
            raise Problem(Text("That can be done only between games."))
        return self._phases.lobby

    def _sit(self, wanted: bool) -> None:
        saved = self._journal.saved
        if not wanted and self._phases.game is None and saved.charter.opener == self._presences.me:
            raise Problem(Text("The opener has a seat until the first game is over."))
        self._journal.set_sitting(wanted)
        self._wishes.choose_to_stay(in_play=self._phases.lobby is None and saved.playing)

    # What follows from the state, after any input.

    def _settle(self) -> None:
        phases = self._phases
        seatless = phases.participant.sign_notices() if phases.participant else True
        if phases.end_game_if_over():
            self._out.alarm = _BETWEEN_GAMES + 0.01
        self._record_results()
        self._count_members()
        lobby = None if phases.leaving else phases.lobby
        if (
            lobby
            and self._habits.always_ready
            and self._presences.now >= lobby.opened_at + _BETWEEN_GAMES
        ):
            self._wishes.get_ready()
        mine = self._presence()
        self._presences.set_mine(mine)
        if lobby:
            mine, opening = lobby.step(mine, eager=self._habits.always_ready)
            self._count_members()
            if opening:
                phases.begin_game(lobby, check_roster(opening))
                self._settle()
                return
        if not phases.leaving and (closed := self._reason_to_go()):
            phases.start_leaving(closed)
            self._settle()
            return
        self._heartbeat.announce(mine)
        self._relay.feed(phases.served, leaving=phases.leaving is not None and seatless)
        self._emit([])
        if phases.leaving and seatless and phases.leaving.is_done(bool(self._relay.links)):
            phases.close(phases.leaving)
            self._record_results()
            self._out.closed = True

    def _record_results(self) -> None:
        """Saves each game that has ended, and turns its cheats away from the next."""
        games = self._phases.games
        if files := self._saver.files(games, self._heartbeat.wall_time()):
            self._out.records += files
            self._journal.refuse(*(key for game in games for key, _ in game.log.charges))

    def _count_members(self) -> None:
        saved, game, lobby = self._journal.saved, self._phases.game, self._phases.lobby
        members = set(game.roster.hosts if game else (saved.charter.opener, *saved.introducers))
        if lobby:
            members |= {player.host for player in lobby.candidates.listed()}
        self._presences.set_members(members)
        self._journal.keep_contacts(self._addresses_of(members), self._presences.now)

    def _presence(self) -> Presence:
        """What we say of ourselves, before any list or signature for the next game."""
        saved, participant = self._journal.saved, self._phases.participant
        wish = Wish.GONE if self._phases.leaving else Wish.SIT if saved.sitting else Wish.WATCH
        linked = sorted(self._presences.members & self._relay.linked_keys())
        return Presence(
            table=self._presences.table,
            serial=0,
            wish=wish,
            party=self._party.players(saved.name, saved.bots, saved.next_seed),
            addresses=self._addresses,
            neighbours=tuple(linked[:MAX_NEIGHBOURS]),
            progress=participant.progress() if participant else None,
            ready=self._wishes.ready and wish is Wish.SIT and not self._is_last_game(),
            reseat=self._wishes.reseat,
            gathering=None,
            consent=None,
        )

    def _is_last_game(self) -> bool:
        game = self._phases.game
        return game is not None and 0 < self._terms.games <= game.roster.first.number

    def _reason_to_go(self) -> Closed | None:
        lobby, saved = self._phases.lobby, self._journal.saved
        if lobby and self._is_last_game():
            return Closed()
        candidates, waits = lobby.candidates if lobby else None, self._wishes.waits_for_seat
        return reason_to_go(candidates, self._phases.game, self._presences, saved, waits)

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

    def _addresses_of(self, keys: set[bytes]) -> dict[bytes, tuple[Address, ...]]:
        """Where each of the others was last seen."""
        known = {contact.key: contact.addresses for contact in self._journal.saved.contacts}
        known |= {k: p.addresses for k in keys if (p := self._presences.last(k)) and p.addresses}
        return {key: known.get(key, ()) for key in sorted(keys - {self._presences.me})}

    # What comes out.

    def _emit(self, happened: list[Event]) -> None:
        phases = self._phases
        view = table_view(
            self._terms,
            phases.participant,
            phases.lobby.candidates if phases.lobby else None,
            self._presences,
            phases.abandoned,
            self._journal.saved.sitting,
        )
        if not self._out.closed and (happened or view != self._shown):
            self._shown = view
            self._out.updates.append(Update(tuple(happened), view))

    def _output(self, busy: bool) -> Output:
        out, self._out = self._out, Output()
        participant, leaving = self._phases.participant, self._phases.leaving
        out.journal, out.rewrite = self._journal.take()
        out.frames, out.drops = self._relay.take()
        out.trace = self._trace.take()
        out.busy = busy
        out.prompt = prompt(participant) if participant else None
        unlinked = self._presences.members - self._relay.linked_keys()
        unlinked -= leaving.confirmed if leaving else set()
        out.wanted = self._addresses_of({k for k in unlinked if not self._presences.has_left(k)})
        out.wants_seat = self._journal.saved.sitting
        out.needed = bool(participant and participant.at_stake())
        out.leaving = leaving is not None
        return out
