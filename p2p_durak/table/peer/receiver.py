"""Frames as they arrive: each is read, and handed to the part of the peer that it is for.

A frame is first counted against its link's rate. An entry whose bytes have been seen before is then
dropped unread. At a private table, a machine that has not been let in can only ask to be. Any other
frame goes by its type: a presence to the heartbeat, talk to `Chat`, a message about a game to that
game, and first entries to the `Lineage`.

Most methods return whether the frame may have changed anything, so that the peer can skip the rest
of the step if not. A frame that is malformed or badly signed closes its link, and convicts nobody.
The player's own talk and statements come through here too, and so pass the same checks.
`protocol/links.md` lists the frames.
"""

from typing import assert_never

from p2p_durak.table.api import events
from p2p_durak.table.game.participant import Emit
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.links.network import Network
from p2p_durak.table.links.relay import Link
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.peer.chat import Chat, name_of
from p2p_durak.table.peer.phase import Phases
from p2p_durak.table.wire.continuation import Continuation
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.entries import Clash
from p2p_durak.table.wire.frames import (
    Bye,
    Farewell,
    Frame,
    LineOfGames,
    Shut,
    Wish,
    is_presence,
    read_frame,
)
from p2p_durak.table.wire.roster import Opening, check_roster, read_roster
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.table.wire.statements import (
    Agree,
    Decline,
    GaveUp,
    Lapse,
    LetIn,
    Nudge,
    Statement,
    Stay,
)
from p2p_durak.words import Text, printable

_OPENING_COST = 25  # in frames, for checking its signatures


class Receiver:
    def __init__(
        self,
        phases: Phases,
        network: Network,
        lineage: Lineage,
        chat: Chat,
        journal: JournalWriter,
        emit: Emit,
    ) -> None:
        self._phases = phases
        self._presences, self._relay = network.presences, network.relay
        self._network = network
        self._lineage = lineage
        self._chat = chat
        self._journal = journal
        self._emit = emit
        # Every neighbour passes each entry on, so most frames are repeats and need not be read.
        self._entries: set[bytes] = set()
        self._entries_of: bytes | None = None

    def is_repeat(self, data: bytes) -> bool:
        return data in self._entries

    def is_light(self, data: bytes) -> bool:
        """Whether the frame is a presence or a repeat, and so holds no proof to check."""
        return is_presence(data) or self.is_repeat(data)

    def receive(self, number: int, data: bytes, repeats: int) -> bool:
        """Whether the frame may have changed anything."""
        link = self._relay.admit(number, 1 + repeats)
        if link is None or self.is_repeat(data):
            return False
        try:
            frame = read_frame(data)
            news = frame is not None and self._hear(number, link, frame)
        except Garbled as garbled:
            # Bytes without a valid signature prove nothing. They only cost the sender the link.
            self._relay.drop(number, f"it sent a garbled frame: {garbled}")
            return True
        if news and isinstance(frame, Signed) and frame.purpose is Purpose.ENTRY:
            self._remember(data)
        return news

    def _hear(self, number: int, link: Link, frame: Frame) -> bool:
        if self._network.door.is_shut and not _is_for_the_door(frame):
            return False  # until we are let in, we can't tell the table's players from strangers
        if not link.inside:
            return self._hear_outsider(link, frame)
        if isinstance(frame, Signed | Statement) and not self._is_welcome(frame):
            return False
        match frame:
            case Signed(Purpose.LOBBY):
                return self._hear_presence(number, link, frame)
            case Signed(Purpose.CHAT):
                self.hear_talk(frame, number)
            case Signed() | Clash():
                return self._hear_game(number, frame)
            case Statement():
                return self.hear_statement(frame, number)
            case Opening():
                return self._hear_openings(number, link, (frame,))
            case LineOfGames(openings):
                return self._hear_openings(number, link, openings)
            case Continuation():
                game = self._phases.game
                return game is not None and game.asides.replies.hear_continuation(frame)
            case Shut():
                self._network.door.hear_shut(link.key, frame)
            case Bye():
                self._relay.send(number, Farewell())
            case Farewell():
                if self._phases.leaving and self._network.feeds.has_said_bye(number):
                    self._phases.leaving.hear_farewell(link.key)
                    self._relay.drop(number, "we are leaving, and it has said farewell")
            case _:
                assert_never(frame)
        return True

    def _is_welcome(self, frame: Signed | Statement) -> bool:
        """A bot has no key at the door, and a game's log takes only what its roster has signed."""
        of_a_game = isinstance(frame, Signed) and frame.purpose not in (Purpose.LOBBY, Purpose.CHAT)
        return of_a_game or self._network.door.lets_in(frame.key)

    def _hear_outsider(self, link: Link, frame: Frame) -> bool:
        """Of someone who has not been let in, only the name is read."""
        if (
            not isinstance(frame, Signed)
            or frame.purpose is not Purpose.LOBBY
            or frame.key != link.key
        ):
            return False
        presence = self._presences.read(frame)
        new = self._network.door.hear_knock(link.key, presence)
        if new and self._presences.me in (player.key for player in self._phases.seated):
            name = printable(presence.party[0].name) or "?"
            self._emit([events.Knocked(link.key, name, presence.wish is Wish.SIT)])
        return new

    def _hear_presence(self, number: int, link: Link, signed: Signed) -> bool:
        presences = self._presences
        before = presences.here(signed.key) if signed.key in presences.members else None
        twins = self._network.heartbeat.twins
        was_told = twins.other_goes
        news = self._network.heartbeat.hear(number, link, signed)
        if twins.other_goes and not was_told:
            why = Text("Another laptop tried to join with your identity.pem. It was turned away.")
            self._emit([events.Noted(why)])
        if self._phases.leaving:
            return True
        # During a game the player is told of the resignation or hand-over instead.
        if before and self._phases.lobby and presences.has_left(signed.key):
            name = name_of(before.party[0], self._phases.seated)
            self._emit([events.Noted(Text("{name} has left the table.", name=name))])
        if not news:
            self._network.feeds.send(self._phases.served, leaving=False)
        return news

    def hear_statement(self, statement: Statement, source: int | None) -> bool:
        """`source` is the link that it came by, or None for the player's own."""
        game = self._phases.game
        match said := statement.read():
            case LetIn():
                if news := self._network.door.hear_let_in(statement, said):
                    self._journal.note_admission(statement)
                return news
            case GaveUp():
                return game is not None and game.asides.hear_gave_up(statement, said)
            case Nudge():
                if event := self._chat.hear_nudge(statement, said, game):
                    self._pass_on(statement, source, event)
                return event is not None
            case Stay() | Agree() | Decline() | Lapse():
                return game is not None and game.asides.replies.hear(statement, said)
            case None:
                return False
            case _:
                assert_never(said)

    def hear_talk(self, signed: Signed, source: int | None) -> None:
        """`source` is the link that it came by, or None for the player's own."""
        if event := self._chat.hear(signed, self._phases.game, self._phases.seated):
            self._pass_on(signed, source, event)

    def _pass_on(self, frame: Signed | Statement, source: int | None, event: events.Event) -> None:
        if source is None:
            self._relay.broadcast(frame)
        else:
            self._relay.pass_on(frame, source)
        self._emit([event])

    def _hear_game(self, number: int, message: Signed | Clash) -> bool:
        """Offers `message` to the latest game, and failing that to the one before."""
        if participant := self._phases.participant:
            log, index = participant.game.log, participant.game.log.length
            if participant.hear(message):
                if log.length > index:
                    self._network.feeds.skip_echo(number, log.id, index)
                return True
        previous = self._phases.previous
        aside = isinstance(message, Signed) and message.purpose is Purpose.ASIDE
        happened = previous.hear(message) if previous and not aside else None
        if happened:
            # The next game has begun, so the player is told only of the cheat.
            self._emit([event for event in happened if isinstance(event, events.Caught)])
        return happened is not None

    def _hear_openings(self, number: int, link: Link, openings: tuple[Opening, ...]) -> bool:
        """Keeps the game that a neighbour is in, or that we are signing, and those before it."""
        mine, game, news = self._presences.mine, self._phases.game, False
        wanted = [link.status and link.status.game, mine and mine.consent and mine.consent.game]
        for opening in openings:
            roster = read_roster(opening)
            if roster.first.charter.series != self._presences.table:
                raise Garbled("a game of another table")
            if roster.id not in wanted:
                break
            wanted = [roster.first.previous]
            if self._lineage.get(roster.id) is None:
                if not self._relay.charge(number, _OPENING_COST):
                    return True
                self._lineage.add(check_roster(opening), game.roster.id if game else None)
                news = True
        return news

    def _remember(self, entry: bytes) -> None:
        game = self._phases.game
        if game and game.id != self._entries_of:
            self._entries, self._entries_of = set(), game.id
        self._entries.add(entry)


def _is_for_the_door(frame: Frame) -> bool:
    is_admission = isinstance(frame, Statement) and isinstance(frame.read(), LetIn)
    return is_admission or isinstance(frame, Shut | Bye | Farewell)
