"""One machine at a table, as a state machine: bytes, commands and ticks in; `Output` out.

`net` drives it with asyncio, and the simulator with a seed. It reads no clock and no randomness
but what it is handed.
"""

from collections import Counter

from msgspec.structs import replace

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table import events as told
from p2p_durak.table import orders, picture
from p2p_durak.table.departure import Departure
from p2p_durak.table.desk import Books, Desk, read_notes
from p2p_durak.table.events import Closed, Event, Update
from p2p_durak.table.frames import (
    MAX_NEIGHBOURS,
    Address,
    Bye,
    Farewell,
    Frame,
    Presence,
    Wish,
    read_frame,
)
from p2p_durak.table.game import Game
from p2p_durak.table.gatherer import Gatherer
from p2p_durak.table.lobby import Lobby
from p2p_durak.table.log import Clash
from p2p_durak.table.ports import (
    Answer,
    Input,
    LinkDown,
    LinkUp,
    Listening,
    Output,
    Received,
    Tick,
)
from p2p_durak.table.record import write_record
from p2p_durak.table.relay import Link, Relay
from p2p_durak.table.replica import prepare
from p2p_durak.table.room import Room
from p2p_durak.table.roster import Opening, Roster, check_roster, read_roster
from p2p_durak.table.scribe import Scribe
from p2p_durak.table.signing import Identity, Purpose, Signed
from p2p_durak.table.sitting import Sitting
from p2p_durak.table.talk import Ear, name_of
from p2p_durak.table.views import TableView
from p2p_durak.table.voice import Voice
from p2p_durak.table.wire import Garbled
from p2p_durak.words import Problem, Text

_BREATHER = 0.25  # between games, for a program's `leave` to arrive before it is dealt in again
_PRESENCE = b"\x95\xa6signed\xa5lobby"  # how every such frame begins


class Peer:
    def __init__(
        self, identity: Identity, desk: Desk, entropy: Entropy, now: float, wall: float
    ) -> None:
        """`now` is on the steady clock that `handle` will be given; `wall` is Unix time."""
        self.me = identity.key
        self.terms = desk.charter.terms()
        prepare(self.terms.options)
        self.entropy = entropy
        self.books = Books(identity, desk)
        self.room = Room(desk.charter.id, self.me, now)
        self.relay = Relay(self.room)
        self.voice = Voice(identity, self.relay, wall - now)
        self.ear = Ear(self.room)
        self.scribe = Scribe(self)
        self.wishes = orders.Wishes()
        self.lobby: Lobby | None = Lobby(desk.charter, self.room, None)
        self.gatherer = Gatherer(self.lobby)  # used only while it is our turn to gather
        self.sitting: Sitting | None = None
        self.previous: Game | None = None
        self.departure: Departure | None = None
        self.abandoned: Counter[bytes] = Counter()
        self._addresses: tuple[Address, ...] = ()
        self._entries: set[bytes] = set()  # as frames: every neighbour passes each one on
        self._saved: dict[bytes, object] = {}
        self._ended_at = now
        self._shown: TableView | None = None
        self._out = Output()
        self._settle_members()

    @classmethod
    def resume(
        cls, identity: Identity, journal: list[bytes], entropy: Entropy, now: float, wall: float
    ) -> "Peer":
        """Checks the whole game again. Raises Garbled unless the journal is all in order."""
        desk, roster, heard = read_notes(journal)
        peer = cls(identity, desk, entropy, now, wall)
        peer.wishes.patient = True
        if roster:
            check_roster(roster.opening)
            if desk.playing and not peer.books.offered(roster, desk.seed):
                raise Garbled("another player's journal")
            sitting = peer._sit(roster)
            sitting.restore(heard)
            peer._out.updates = picture.retold(peer._out.updates, sitting.game)
            peer.books.start_afresh(sitting.game.log)
        return peer

    @property
    def game(self) -> Game | None:
        return self.sitting.game if self.sitting else None

    @property
    def is_needed(self) -> bool:
        """Whether a game in play needs a seat that is here."""
        return bool(self.sitting and self.sitting.at_stake())

    def handle(self, given: Input, now: float) -> Output:
        self.room.set_time(now)
        wrote = False
        match given:
            case Tick():
                self.relay.drop_silent()
                wrote = self.scribe.write_unasked()
            case LinkUp(link, key, origin, dialled):
                self._settle()
                self.relay.link_up(link, key, origin, dialled, self.voice.latest())
            case LinkDown(link):
                self.relay.links.pop(link, None)
            case Received(link, data):
                if not self._receive(link, data):
                    return self._output(busy=False)
            case Listening(addresses):
                self._addresses = addresses
                self.books.change(port=addresses[0].port if addresses else self.books.desk.port)
            case Answer():
                self.scribe.write_answer(given)
            case _:
                try:
                    orders.obey(self, given)
                except Problem as problem:
                    self.emit([told.Refused(problem.text)])
        before = self.game
        self._settle()
        fresh = wrote or self.game is not before or not isinstance(given, Tick)
        return self._output(busy=fresh and self.scribe.owes_entry())

    def is_light(self, given: Input) -> bool:
        """Whether `given` is a heartbeat or a repeat: not worth handing to another thread."""
        if isinstance(given, Received):
            return given.data.startswith(_PRESENCE) or given.data in self._entries
        return isinstance(given, Tick) and not self.scribe.owes_entry()

    def emit(self, events: list[Event]) -> None:
        if self._out.closed:
            return
        view = picture.table_view(self)
        if events or view != self._shown:
            self._shown = view
            self._out.updates.append(Update(tuple(events), view))

    def leave(self, closed: Closed) -> None:
        if self.departure is None:
            self.departure = Departure(closed, self.room, self.is_needed)

    def wanted(self) -> dict[bytes, tuple[Address, ...]]:
        """Whom to dial, and where they were last seen."""
        keys = self.room.members - {link.key for link in self.relay.links.values()}
        keys -= self.departure.told if self.departure else set()
        return self._whereabouts({key for key in keys if not self.room.has_left(key)})

    def _games(self) -> list[Game]:
        return [game for game in (self.game, self.previous) if game]

    def _receive(self, number: int, data: bytes) -> bool:
        """Whether the frame may have changed anything."""
        link = self.relay.admit(number)
        if link is None or data in self._entries:
            return False
        try:
            frame = read_frame(data)
            news = self._hear(number, link, frame)
        except Garbled:
            # Bytes without a valid signature prove nothing. They only cost the sender the link.
            self.relay.drop(number)
            return True
        if news and isinstance(frame, Signed) and frame.purpose is Purpose.ENTRY:
            self._entries.add(data)
        return news

    def _hear(self, number: int, link: Link, frame: Frame | None) -> bool:
        match frame:
            case Signed(Purpose.LOBBY):
                return self._hear_presence(number, link, frame)
            case Signed(Purpose.CHAT):
                if event := self.ear.hear(frame, self.game, self.lobby):
                    self.relay.pass_on(frame, number)
                    self.emit([event])
            case Signed() | Clash():
                return self._hear_game(link, frame)
            case Opening():
                self._hear_opening(frame)
            case Bye():
                self.relay.send(number, Farewell())
            case Farewell() if self.departure and link.said_bye:
                self.departure.told.add(link.key)
                self.relay.drop(number)
        return frame is not None

    def _hear_presence(self, number: int, link: Link, signed: Signed) -> bool:
        before = self.room.here(signed.key) if signed.key in self.room.members else None
        news = self.voice.hear(number, link, signed, self._games())
        if self.departure:
            return True
        # In a game, the seat's notice says it better.
        if before and self.lobby and self.room.has_left(signed.key):
            name = name_of(before.party[0], self.game, self.lobby)
            self.emit([told.Noted(Text("{name} has left the table.", name=name))])
        if not news:
            self.relay.feed(self._games(), leaving=False)
        return news

    def _hear_game(self, link: Link, message: Signed | Clash) -> bool:
        if self.sitting:
            log, length = self.sitting.game.log, self.sitting.game.log.length
            if self.sitting.hear(message, accepting=self.departure is None):
                if link.feed and link.feed.game == log.id and link.feed.next == length < log.length:
                    link.feed.next += 1  # no need to echo it
                return True
        aside = isinstance(message, Signed) and message.purpose is Purpose.ASIDE
        events = self.previous.log.hear(message) if self.previous and not aside else None
        if events:
            # The score is pinned by now, so late evidence only marks its author.
            self.emit([event for event in events if isinstance(event, told.Caught)])
        return events is not None

    def _hear_opening(self, opening: Opening) -> None:
        roster = read_roster(opening)
        if roster.first.charter != self.books.desk.charter:
            raise Garbled("a game of another table")
        if self.lobby is None:
            return
        # Signatures are public, so a player who was dropped can complete a list that has lapsed.
        consent = self.room.mine.consent if self.room.mine else None
        current = consent is not None and consent.game == roster.id
        if current or self.lobby.should_follow(roster, self.books.desk.introducers):
            self._begin(self.lobby, check_roster(opening))

    def _begin(self, lobby: Lobby, roster: Roster) -> None:
        books, gathering = self.books, lobby.gathering()
        self.previous = self.game
        books.inherit_refusals(gathering.refused if gathering else ())
        books.turn_page(books.offered(roster, books.desk.next_seed), self.entropy(32))
        books.start_afresh(self._sit(roster).game.log)

    def _sit(self, roster: Roster) -> Sitting:
        self.sitting, self.lobby = Sitting(roster, self.books, self.room, self.emit), None
        self.wishes.reseat = None
        self._entries.clear()
        if self.books.desk.playing:
            self.wishes.ready, self.wishes.patient = False, True
        self.emit([told.Started()])
        if self.books.desk.sitting and self.me not in roster.keys:
            note = Text("A game is under way. You are waiting for a seat in the next game.")
            self.emit([told.Noted(note)])
        return self.sitting

    def _settle(self) -> None:
        """Does whatever follows from the state that we are now in."""
        parted = True
        if self.sitting:
            parted = self._settle_game(self.sitting)
        for game in self._games():
            self._save(game)
        self._settle_members()
        self.room.mine = self._presence()
        if self.lobby and not self.departure and self._settle_lobby(self.lobby):
            self._settle()
            return
        if not self.departure and (closed := picture.reason_to_go(self)):
            self.leave(closed)
            self._settle()
            return
        self.voice.announce(self.room.mine)
        self.relay.feed(self._games(), leaving=self.departure is not None and parted)
        self.emit([])
        if self.departure and parted and self.departure.is_done(self.relay):
            self._close(self.departure)

    def _settle_game(self, sitting: Sitting) -> bool:
        """Returns False while we are leaving and still hold a seat that the game needs."""
        game = sitting.game
        if self.books.desk.resigned:
            sitting.resign()
        parted = self.departure is None or sitting.part(self.departure.elapsed)
        if game.live and sitting.vigil.is_hopeless():
            sitting.give_up(game.log.due if game.due_here() is None else None)
            if game.awaited is not None:
                self.abandoned[game.key_for(game.awaited)] += 1
        if (outcome := game.outcome) and self.lobby is None:
            self._save(game)
            sitting.erase_secrets()
            self.lobby = Lobby(self.books.desk.charter, self.room, game)
            self.gatherer = Gatherer(self.lobby)
            self._ended_at = self.room.now
            self._out.alarm = _BREATHER + 0.01
            self.emit([told.Ended(outcome)])
        return parted

    def _save(self, game: Game) -> None:
        """Saves a game when it ends, and again if late evidence or entries change the account."""
        outcome = game.outcome
        account = (outcome, game.log.exhibits())
        if outcome and self._saved.get(game.id) != account:
            self._saved = {g.id: self._saved.get(g.id) for g in self._games()} | {game.id: account}
            record = write_record(game.log, outcome, self.books.identity, self.voice.wall_time())
            self._out.records.append((game.id, record))
            self.books.refuse(*(key for key, _ in game.log.charges))

    def _settle_members(self) -> None:
        desk, room = self.books.desk, self.room
        members = set(
            self.game.roster.hosts if self.game else (desk.charter.opener, *desk.introducers)
        )
        if self.lobby and (gathering := self.lobby.gathering()):
            members |= {player.host for player in gathering.players}
        room.members = members
        self.books.keep_contacts(self._whereabouts(members), room.now)

    def _whereabouts(self, keys: set[bytes]) -> dict[bytes, tuple[Address, ...]]:
        known = {contact.key: contact.addresses for contact in self.books.desk.contacts}
        known |= {key: p.addresses for key in keys if (p := self.room.last(key)) and p.addresses}
        return {key: known.get(key, ()) for key in sorted(keys - {self.me})}

    def _settle_lobby(self, lobby: Lobby) -> bool:
        """Returns whether a game has begun."""
        room, wishes = self.room, self.wishes
        if wishes.habits.always_ready and room.now >= self._ended_at + _BREATHER:
            wishes.ready = True
        lobby.refused = self.books.desk.refused
        room.mine = mine = self._presence()
        if lobby.gatherer() == self.me:
            listed = self.gatherer.gather(eager=wishes.habits.always_ready)
            room.mine = mine = replace(mine, gathering=listed)
        else:
            lobby.mind_gatherer()
        gathering = lobby.gathering()
        if gathering is None:
            return False
        room.mine = mine = replace(mine, consent=lobby.consent(gathering, self.books.signers))
        self._settle_members()
        opening = self.gatherer.complete(gathering) if mine.gathering else None
        if opening:
            self._begin(lobby, check_roster(opening))
        return opening is not None

    def _presence(self) -> Presence:
        wish = Wish.GONE if self.departure else Wish.SIT if self.books.desk.sitting else Wish.WATCH
        linked = sorted(self.room.members.intersection(k.key for k in self.relay.links.values()))
        last_game = self.game and 0 < self.terms.games <= self.game.roster.first.number
        return Presence(
            table=self.room.table,
            serial=0,
            wish=wish,
            party=self.books.party(),
            addresses=self._addresses,
            neighbours=tuple(linked[:MAX_NEIGHBOURS]),
            progress=self.sitting.progress() if self.sitting else None,
            ready=self.wishes.ready and wish is Wish.SIT and not last_game,
            reseat=self.wishes.reseat,
            gathering=None,
            consent=None,
        )

    def _close(self, departure: Departure) -> None:
        if self.sitting and self.sitting.game.live:
            # We will not see the end. What we did see is kept, as a game that we left.
            self.sitting.give_up(self.sitting.game.seat if departure.staked else None)
            self._save(self.sitting.game)
        self.emit([departure.closed])
        self._out.closed = True

    def _output(self, busy: bool) -> Output:
        out, self._out = self._out, Output()
        out.journal, out.rewrite = self.books.take()
        out.frames, self.relay.frames = self.relay.frames, []
        out.drops, self.relay.drops = self.relay.drops, []
        out.busy = busy
        out.prompt = self.scribe.prompt()
        return out
