"""One machine at a table, as a state machine: bytes, commands and ticks in; `Output` out.

`net` drives it with asyncio, and the simulator with a seed. It reads no clock and no randomness
but what it is handed.
"""

from collections import Counter

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Closed, Event, Update
from p2p_durak.table.api.views import TableView
from p2p_durak.table.game.author import Scribe
from p2p_durak.table.game.local_game import Game
from p2p_durak.table.game.participant import Sitting
from p2p_durak.table.journal import Books, Desk, read_notes
from p2p_durak.table.links.heartbeat import Voice
from p2p_durak.table.links.presences import Room
from p2p_durak.table.links.relay import Relay
from p2p_durak.table.lobby.gatherer import Gatherer
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.log.record import write_record
from p2p_durak.table.log.replica import prepare
from p2p_durak.table.peer import muster, orders
from p2p_durak.table.peer.chat import Ear
from p2p_durak.table.peer.io import (
    Answer,
    Input,
    LinkDown,
    LinkUp,
    Listening,
    Output,
    Received,
    Tick,
)
from p2p_durak.table.peer.leaving import Departure, reason_to_go
from p2p_durak.table.peer.post import Post
from p2p_durak.table.peer.view import retold, table_view
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.frames import Address
from p2p_durak.table.wire.roster import Roster, check_roster
from p2p_durak.table.wire.signing import Identity
from p2p_durak.words import Problem, Text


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
        self.post = Post(self)
        self.scribe = Scribe(self)
        self.wishes = orders.Wishes()
        self.lobby: Lobby | None = Lobby(desk.charter, self.room, None)
        self.gatherer = Gatherer(self.lobby)  # used only while it is our turn to gather
        self.sitting: Sitting | None = None
        self.previous: Game | None = None
        self.departure: Departure | None = None
        self.abandoned: Counter[bytes] = Counter()
        self.addresses: tuple[Address, ...] = ()
        self._saved: dict[bytes, object] = {}
        self._shown: TableView | None = None
        self._out = Output()
        muster.count_members(self)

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
            peer.emit([])
            peer._out.updates = retold(peer._out.updates, sitting.game)
            peer.books.start_afresh(sitting.game.log)
        return peer

    @property
    def game(self) -> Game | None:
        return self.sitting.game if self.sitting else None

    @property
    def games(self) -> list[Game]:
        """The latest, then the one before, about which evidence may still come."""
        return [game for game in (self.game, self.previous) if game]

    @property
    def is_last_game(self) -> bool:
        return self.game is not None and 0 < self.terms.games <= self.game.roster.first.number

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
                wrote = self.scribe.hurry_the_deal() or self.scribe.write_unasked()
            case LinkUp(link, key, origin, dialled):
                self._settle()
                self.relay.link_up(link, key, origin, dialled, self.voice.latest())
            case LinkDown(link):
                self.relay.links.pop(link, None)
            case Received(link, data):
                light = self.post.is_light(data)
                if not self.post.receive(link, data):
                    return self._output(busy=False)
                if not light:
                    self.scribe.hurry_the_deal()
            case Listening(addresses):
                self.addresses = addresses
                self.books.change(port=addresses[0].port if addresses else self.books.desk.port)
            case Answer():
                self.scribe.write_answer(given)
            case _:
                try:
                    orders.obey(self, given)
                except Problem as problem:
                    self.emit([events.Refused(problem.text)])
        before = self.game
        self._settle()
        fresh = wrote or self.game is not before or not isinstance(given, Tick)
        return self._output(busy=fresh and self.scribe.owes_entry())

    def is_light(self, given: Input) -> bool:
        """Whether `given` is a heartbeat or a repeat: not worth handing to another thread."""
        if isinstance(given, Received):
            return self.post.is_light(given.data)
        return isinstance(given, Tick) and not self.scribe.owes_entry()

    def emit(self, happened: list[Event]) -> None:
        if self._out.closed:
            return
        view = table_view(self)
        if happened or view != self._shown:
            self._shown = view
            self._out.updates.append(Update(tuple(happened), view))

    def leave(self, closed: Closed) -> None:
        if self.departure is None:
            self.departure = Departure(closed, self.room, self.is_needed)

    def wanted(self) -> dict[bytes, tuple[Address, ...]]:
        """Whom to dial, and where they were last seen."""
        keys = self.room.members - {link.key for link in self.relay.links.values()}
        keys -= self.departure.told if self.departure else set()
        return muster.whereabouts(self, {key for key in keys if not self.room.has_left(key)})

    def begin(self, lobby: Lobby, roster: Roster) -> None:
        books, gathering = self.books, lobby.gathering()
        self.previous = self.game
        books.inherit_refusals(gathering.refused if gathering else ())
        books.turn_page(books.offered(roster, books.desk.next_seed), self.entropy(32))
        books.start_afresh(self._sit(roster).game.log)

    def _sit(self, roster: Roster) -> Sitting:
        self.sitting, self.lobby = Sitting(roster, self.books, self.room, self.emit), None
        self.wishes.reseat = None
        self.post.forget_entries()
        if self.books.desk.playing:
            self.wishes.ready, self.wishes.patient = False, True
        self.emit([events.Started()])
        if self.books.desk.sitting and self.me not in roster.keys:
            note = Text("A game is under way. You are waiting for a seat in the next game.")
            self.emit([events.Noted(note)])
        return self.sitting

    def _settle(self) -> None:
        """Does whatever follows from the state that we are now in."""
        parted = True
        if self.sitting:
            parted = self._settle_game(self.sitting)
        for game in self.games:
            self._save(game)
        muster.count_members(self)
        lobby = None if self.departure else self.lobby
        if lobby:
            muster.ready_by_habit(self, lobby)
        self.room.mine = muster.presence(self)
        if lobby and (opening := muster.take_part(self, lobby, self.room.mine)):
            self.begin(lobby, check_roster(opening))
            self._settle()
            return
        if not self.departure and (closed := reason_to_go(self)):
            self.leave(closed)
            self._settle()
            return
        self.voice.announce(self.room.mine)
        self.relay.feed(self.games, leaving=self.departure is not None and parted)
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
            self._out.alarm = muster.BREATHER + 0.01
            self.emit([events.Ended(outcome)])
        return parted

    def _save(self, game: Game) -> None:
        """Saves a game when it ends, and again if late evidence or entries change the account."""
        outcome = game.outcome
        account = (outcome, game.log.exhibits())
        if outcome and self._saved.get(game.id) != account:
            self._saved = {g.id: self._saved.get(g.id) for g in self.games} | {game.id: account}
            record = write_record(game.log, outcome, self.books.identity, self.voice.wall_time())
            self._out.records.append((game.id, record))
            self.books.refuse(*(key for key, _ in game.log.charges))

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
