"""Frames as they arrive: each is read, and handed to the part of the peer that it is for."""

from typing import TYPE_CHECKING

from p2p_durak.table.api import events
from p2p_durak.table.links.relay import Link
from p2p_durak.table.log.chain import Clash
from p2p_durak.table.peer import muster
from p2p_durak.table.peer.chat import name_of
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.frames import Bye, Farewell, Frame, read_frame
from p2p_durak.table.wire.roster import Opening, check_roster, read_roster
from p2p_durak.table.wire.signing import Purpose, Signed
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.table.peer.peer import Peer

_PRESENCE = b"\x95\xa6signed\xa5lobby"  # how every such frame begins


class Post:
    def __init__(self, peer: "Peer") -> None:
        self._peer = peer
        self._entries: set[bytes] = set()  # as frames: every neighbour passes each one on

    def forget_entries(self) -> None:
        self._entries.clear()

    def is_light(self, data: bytes) -> bool:
        """Whether the frame is a presence or a repeat, and so holds no proof to check."""
        return data.startswith(_PRESENCE) or data in self._entries

    def receive(self, number: int, data: bytes) -> bool:
        """Whether the frame may have changed anything."""
        relay = self._peer.relay
        link = relay.admit(number)
        if link is None or data in self._entries:
            return False
        try:
            frame = read_frame(data)
            news = self._hear(number, link, frame)
        except Garbled:
            # Bytes without a valid signature prove nothing. They only cost the sender the link.
            relay.drop(number)
            return True
        if news and isinstance(frame, Signed) and frame.purpose is Purpose.ENTRY:
            self._entries.add(data)
        return news

    def _hear(self, number: int, link: Link, frame: Frame | None) -> bool:
        peer = self._peer
        match frame:
            case Signed(Purpose.LOBBY):
                return self._hear_presence(number, link, frame)
            case Signed(Purpose.CHAT):
                if event := peer.ear.hear(frame, peer.game, peer.lobby):
                    peer.relay.pass_on(frame, number)
                    peer.emit([event])
            case Signed() | Clash():
                return self._hear_game(link, frame)
            case Opening():
                self._hear_opening(frame)
            case Bye():
                peer.relay.send(number, Farewell())
            case Farewell() if peer.departure and link.said_bye:
                peer.departure.told.add(link.key)
                peer.relay.drop(number)
        return frame is not None

    def _hear_presence(self, number: int, link: Link, signed: Signed) -> bool:
        peer, room = self._peer, self._peer.room
        before = room.here(signed.key) if signed.key in room.members else None
        news = peer.voice.hear(number, link, signed, peer.games)
        if peer.departure:
            return True
        # In a game, the seat's notice says it better.
        if before and peer.lobby and room.has_left(signed.key):
            name = name_of(before.party[0], peer.game, peer.lobby)
            peer.emit([events.Noted(Text("{name} has left the table.", name=name))])
        if not news:
            peer.relay.feed(peer.games, leaving=False)
        return news

    def _hear_game(self, link: Link, message: Signed | Clash) -> bool:
        peer = self._peer
        if peer.sitting:
            log, length = peer.sitting.game.log, peer.sitting.game.log.length
            if peer.sitting.hear(message, accepting=peer.departure is None):
                if link.feed and link.feed.game == log.id and link.feed.next == length < log.length:
                    link.feed.next += 1  # no need to echo it
                return True
        aside = isinstance(message, Signed) and message.purpose is Purpose.ASIDE
        happened = peer.previous.log.hear(message) if peer.previous and not aside else None
        if happened:
            # The score is pinned by now, so late evidence only marks its author.
            peer.emit([event for event in happened if isinstance(event, events.Caught)])
        return happened is not None

    def _hear_opening(self, opening: Opening) -> None:
        peer, roster = self._peer, read_roster(opening)
        if roster.first.charter != peer.books.desk.charter:
            raise Garbled("a game of another table")
        if peer.lobby and muster.is_next(peer, peer.lobby, roster):
            peer.begin(peer.lobby, check_roster(opening))
