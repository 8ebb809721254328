"""Frames as they arrive: each is read, and handed to the part of the peer that it is for."""

from typing import assert_never

from p2p_durak.table.api import events
from p2p_durak.table.game.participant import Emit
from p2p_durak.table.links.heartbeat import Heartbeat
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.links.relay import Link, Relay
from p2p_durak.table.peer.chat import Chat, name_of
from p2p_durak.table.peer.phase import Phases
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.entries import Clash
from p2p_durak.table.wire.frames import Bye, Farewell, Frame, is_presence, read_frame
from p2p_durak.table.wire.roster import Opening, check_roster, read_roster
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.words import Text


class Receiver:
    def __init__(
        self,
        phases: Phases,
        presences: Presences,
        relay: Relay,
        heartbeat: Heartbeat,
        chat: Chat,
        emit: Emit,
    ) -> None:
        self._phases = phases
        self._presences = presences
        self._relay = relay
        self._heartbeat = heartbeat
        self._chat = chat
        self._emit = emit
        # Every neighbour passes each entry on, so most frames are repeats and need not be read.
        self._entries: set[bytes] = set()
        self._entries_of: bytes | None = None

    def is_light(self, data: bytes) -> bool:
        """Whether the frame is a presence or a repeat, and so holds no proof to check."""
        return is_presence(data) or data in self._entries

    def receive(self, number: int, data: bytes) -> bool:
        """Whether the frame may have changed anything."""
        link = self._relay.admit(number)
        if link is None or data in self._entries:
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
        match frame:
            case Signed(Purpose.LOBBY):
                return self._hear_presence(number, link, frame)
            case Signed(Purpose.CHAT):
                self.hear_talk(frame, number)
            case Signed() | Clash():
                return self._hear_game(link, frame)
            case Opening():
                self._hear_opening(frame)
            case Bye():
                self._relay.send(number, Farewell())
            case Farewell():
                if self._phases.leaving and link.said_bye:
                    self._phases.leaving.hear_farewell(link.key)
                    self._relay.drop(number, "we are leaving, and it has said farewell")
            case _:
                assert_never(frame)
        return True

    def _hear_presence(self, number: int, link: Link, signed: Signed) -> bool:
        presences, games = self._presences, self._phases.served
        before = presences.here(signed.key) if signed.key in presences.members else None
        news = self._heartbeat.hear(number, link, signed, games)
        if self._phases.leaving:
            return True
        # During a game the player is told of the resignation or hand-over instead.
        if before and self._phases.lobby and presences.has_left(signed.key):
            name = name_of(before.party[0], self._phases.seated)
            self._emit([events.Noted(Text("{name} has left the table.", name=name))])
        if not news:
            self._relay.feed(games, leaving=False)
        return news

    def hear_talk(self, signed: Signed, source: int | None) -> None:
        """`source` is the link that it came by, or None for the player's own."""
        if event := self._chat.hear(signed, self._phases.game, self._phases.seated):
            if source is None:
                self._relay.broadcast(signed)
            else:
                self._relay.pass_on(signed, source)
            self._emit([event])

    def _hear_game(self, link: Link, message: Signed | Clash) -> bool:
        if participant := self._phases.participant:
            log, index = participant.game.log, participant.game.log.length
            if participant.hear(message):
                if log.length > index:
                    self._relay.skip_echo(link, log.id, index)
                return True
        previous = self._phases.previous
        aside = isinstance(message, Signed) and message.purpose is Purpose.ASIDE
        happened = previous.log.hear(message) if previous and not aside else None
        if happened:
            # The next game's first entry has fixed the score, so this only marks the cheat.
            self._emit([event for event in happened if isinstance(event, events.Caught)])
        return happened is not None

    def _hear_opening(self, opening: Opening) -> None:
        roster, lobby = read_roster(opening), self._phases.lobby
        if roster.first.charter.id != self._presences.table:
            raise Garbled("a game of another table")
        if lobby and lobby.is_next(roster):
            self._phases.begin_game(lobby, check_roster(opening))

    def _remember(self, entry: bytes) -> None:
        game = self._phases.game
        if game and game.id != self._entries_of:
            self._entries, self._entries_of = set(), game.id
        self._entries.add(entry)
