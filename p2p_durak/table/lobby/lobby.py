"""Between games, as every peer sees it: who gathers, what to sign, and which game to follow.

The gatherer lists who wants a seat and, when all are ready, proposes that list. Every machine on
it signs the first entry that follows from the list, and the gatherer puts the signatures together.
All of this travels in presences, so nothing is lost when a link is.
"""

from p2p_durak.table.game.local_game import Game
from p2p_durak.table.links.presences import Room
from p2p_durak.table.log.series import next_first
from p2p_durak.table.wire.encoding import Garbled, pack
from p2p_durak.table.wire.frames import Consent, Gathering, Presence, Wish
from p2p_durak.table.wire.roster import Charter, First, Player, Roster, check_players
from p2p_durak.table.wire.signing import Identity, Purpose

_MOST_GAMES = 2**32  # leaves room to count on from any number that we follow


class Lobby:
    """For the one game after `last`."""

    def __init__(self, charter: Charter, room: Room, last: Game | None) -> None:
        self.charter = charter
        self.terms = charter.terms()
        self.room = room
        self.last = last
        self.opened_at = room.now
        self.refused: tuple[bytes, ...] = ()
        self.benched: set[bytes] = set()  # would not sign, or would not propose
        self._lists: dict[bytes | None, Gathering | None] = {}
        self._stuck: tuple[bytes, float] | None = None

    def gatherer(self) -> bytes | None:
        """The lowest remaining seat of the last game, or the opener. None: the table is dead."""
        hosts = self.last.roster.hosts if self.last else [self.charter.opener]
        return next((key for key in hosts if self.keeps_seat(key, self.terms.grace)), None)

    def gathering(self) -> Gathering | None:
        """The gatherer's list, if it has been heard."""
        gatherer = self.gatherer()
        presence = self.room.last(gatherer) if gatherer else None
        if gatherer and presence and self._is_level(presence):
            self._lists = {gatherer: presence.gathering}
        # Otherwise it has begun the game, whose first entry is on its way to us.
        return self._lists.get(gatherer)

    def is_ready(self, player: Player) -> bool:
        presence = self.room.here(player.host)
        return (
            presence is not None
            and presence.ready
            and self._is_level(presence)
            and player in presence.party
        )

    def has_refused(self, players: tuple[Player, ...]) -> bool:
        """Whether we, or the gatherer, have turned any of `players` away."""
        gathering = self.gathering()
        refused = (*self.refused, *(gathering.refused if gathering else ()))
        return any(player.key in refused for player in players)

    def should_follow(self, roster: Roster, introducers: tuple[bytes, ...]) -> bool:
        """Whether a game that we did not sign is the table's next.

        Any two keys can sign a first entry, so we go by the players that we already know.
        """
        room, last = self.room, self.last
        hosts = last.roster.hosts if last else [self.charter.opener]
        guides = [p for key in hosts if key != room.me and (p := room.here(key))]
        if not guides and last is None:
            guides = [p for key in introducers if (p := room.here(key))]
        naming = [presence.party[0].key for presence in guides if presence.game == roster.id]
        number = last.roster.first.number if last else 0
        if last and roster.first.number == number:
            # Two proposals were both signed in full, and neither was played out. Pick one.
            return bool(naming) and last.log.outcome() is None and roster.id > last.id
        agreed = self.gatherer() in naming or 2 * len(naming) > len(guides)
        if last and roster.first.number == number + 1:
            return agreed and roster.first.previous == last.id
        return agreed and number < roster.first.number < _MOST_GAMES

    def mind_gatherer(self) -> None:
        """Passes over a gatherer who is here, but starts nothing when everyone is ready."""
        gatherer, gathering = self.gatherer(), self.gathering()
        hosts = self.last.roster.hosts if self.last else []
        others = [self.room.here(key) for key in hosts if key != gatherer]
        waiting = [p for p in others if p and p.wish is Wish.SIT]
        boss = self.room.here(gatherer) if gatherer else None
        if gatherer is None or not boss or not waiting or not all(p.ready for p in waiting):
            self._stuck = None
        elif gathering and (not boss.ready or any(p.host not in hosts for p in gathering.players)):
            self._stuck = None  # a person taking their time, or a newcomer holding them up
        elif self._stuck is None or self._stuck[0] != gatherer:
            self._stuck = (gatherer, self.room.now)
        elif self.room.now - self._stuck[1] > 3 * self.terms.grace:
            # An honest gatherer needs one grace time to drop the silent, and one for non-signers.
            self.benched.add(gatherer)

    def consent(self, gathering: Gathering, signers: dict[bytes, Identity]) -> Consent | None:
        """Signs for our seats in a proposed list, if they are exactly as we offered them."""
        mine = [player for player in gathering.players if player.host == self.room.me]
        if not gathering.proposed or not mine or not all(map(self.is_ready, mine)):
            return None
        if self.has_refused(gathering.players):
            return None
        try:
            check_players(gathering.players, self.terms)
        except Garbled:
            return None
        first = self.first(gathering.players)
        return Consent(
            first.id, tuple(signers[p.key].signature(Purpose.FIRST, pack(first)) for p in mine)
        )

    def first(self, players: tuple[Player, ...]) -> First:
        return next_first(self.charter, self.last.log if self.last else None, players)

    def _is_level(self, presence: Presence) -> bool:
        """Whether `presence` comes from this same lobby."""
        if self.last is None:
            return presence.progress is None
        return presence.game == self.last.id and bool(presence.progress and presence.progress.over)

    def keeps_seat(self, key: bytes, grace: float) -> bool:
        presence = self.room.last(key)
        return (
            key not in self.refused
            and key not in self.benched
            and (presence is None or presence.wish is Wish.SIT)
            and self.room.away_for(key) <= grace
        )
