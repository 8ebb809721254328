"""Gathering the roster for the next game.

The gatherer lists who wants a seat and, when all are ready, proposes that list. Every machine on
it signs the first entry that follows from the list, and the gatherer puts the signatures together.
All of this travels in presences, so nothing is lost when a link is.
"""

from p2p_durak.table.frames import Consent, Gathering, Presence, Wish
from p2p_durak.table.game import Game
from p2p_durak.table.room import Room
from p2p_durak.table.roster import Charter, Opening, Player, Roster, check_players
from p2p_durak.table.series import next_first
from p2p_durak.table.signing import Identity, Purpose, is_signed
from p2p_durak.table.wire import Garbled, pack

_FIRST_GRACE = 10.0  # before the first game a silent seat has nothing to lose


class Lobby:
    """For the one game after `last`."""

    def __init__(self, charter: Charter, room: Room, last: Game | None) -> None:
        self.charter = charter
        self.terms = charter.terms()
        self.room = room
        self.last = last
        self.refused: tuple[bytes, ...] = ()
        self.starting = False  # the gatherer has said to start
        # A place that falls empty is kept for a newcomer, so that the teams stay as they were.
        self._places: list[Player | None] = list(last.roster.first.players) if last else []
        self._benched: set[bytes] = set()  # would not sign, or would not propose
        self._reseats: dict[bytes, tuple[int, int] | None] = {}
        self._proposal: tuple[tuple[Player, ...], float] | None = None
        self._stuck: tuple[bytes, float] | None = None

    def gatherer(self) -> bytes | None:
        """The lowest remaining seat of the last game, or the opener. None: the table is dead."""
        hosts = self.last.roster.hosts if self.last else [self.charter.opener]
        return next((key for key in hosts if self._keeps_seat(key, self.terms.grace)), None)

    def gathering(self) -> Gathering | None:
        """The gatherer's list, if it has been heard."""
        gatherer = self.gatherer()
        presence = self.room.last(gatherer) if gatherer else None
        return presence.gathering if presence and self._is_level(presence) else None

    def is_ready(self, player: Player) -> bool:
        presence = self.room.here(player.host)
        return (
            presence is not None
            and presence.ready
            and self._is_level(presence)
            and player in presence.party
        )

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
        return roster.first.number > number and agreed

    def reseat(self, who: int, seat: int) -> None:
        taken = [place for place, player in enumerate(self._places) if player]
        if max(who, seat) < len(taken):
            places, one, other = self._places, taken[who], taken[seat]
            places[one], places[other] = places[other], places[one]

    def gather(self, eager: bool) -> Gathering:
        """As the gatherer, brings the list up to date. If `eager`, a full table starts unasked."""
        self._places = [self._renewed(player) if player else None for player in self._places]
        for key, presence in self.room.everyone().items():
            if presence.wish is Wish.SIT and self._keeps_seat(key, 0):
                self._admit(presence)
        players = tuple(player for player in self._places if player)
        if self.starting:
            players = tuple(filter(self.is_ready, players))
        full = len(players) == self.terms.capacity and (eager or bool(self.terms.players))
        wanted = self.starting or full or self.last is not None
        proposed = wanted and len(players) >= 2 and all(map(self.is_ready, players))
        if not proposed:
            self.starting = False
            players = tuple(player for player in self._places if player)
        self._time_proposal(players if proposed else None)
        return Gathering(players, proposed, self.refused)

    def mind_gatherer(self) -> None:
        """Passes over a gatherer who is here, but starts nothing when everyone is ready."""
        gatherer, gathering = self.gatherer(), self.gathering()
        hosts = self.last.roster.hosts if self.last else []
        others = [self.room.here(key) for key in hosts if key != gatherer]
        waiting = [p for p in others if p and p.wish is Wish.SIT]
        boss = self.room.here(gatherer) if gatherer else None
        if gatherer is None or not boss or not waiting or not all(p.ready for p in waiting):
            self._stuck = None
        elif gathering and not boss.ready:
            self._stuck = None  # a person taking their time
        elif self._stuck is None or self._stuck[0] != gatherer:
            self._stuck = (gatherer, self.room.now)
        elif self.room.now - self._stuck[1] > 3 * self.terms.grace:
            # An honest gatherer needs one grace time to drop the silent, and one for non-signers.
            self._benched.add(gatherer)

    def consent(self, gathering: Gathering, signers: dict[bytes, Identity]) -> Consent | None:
        """Signs for our seats in a proposed list, if they are exactly as we offered them."""
        mine = [player for player in gathering.players if player.host == self.room.me]
        if not gathering.proposed or not mine or not all(map(self.is_ready, mine)):
            return None
        if any(player.key in self.refused for player in gathering.players):
            return None
        try:
            check_players(gathering.players, self.terms)
        except Garbled:
            return None
        first = next_first(self.charter, self.last.log if self.last else None, gathering.players)
        return Consent(
            first.id, tuple(signers[p.key].signature(Purpose.FIRST, pack(first)) for p in mine)
        )

    def complete(self, gathering: Gathering) -> Opening | None:
        """As the gatherer, the first entry once every seat has signed it."""
        if not gathering.proposed or self._proposal is None:
            return None
        players = gathering.players
        first = next_first(self.charter, self.last.log if self.last else None, players)
        payload = pack(first)
        signatures = [self._signature(player, players, first.id) for player in players]
        late = self.room.now - self._proposal[1] > self.terms.grace
        if not all(signatures) and not late:
            return None
        unsigned = {
            player.host
            for player, signature in zip(players, signatures, strict=True)
            if not is_signed(player.key, Purpose.FIRST, payload, signature)
        }
        self._benched |= unsigned - {self.room.me}
        return None if unsigned else Opening(payload, tuple(signatures))

    def _signature(self, player: Player, players: tuple[Player, ...], game: bytes) -> bytes:
        presence = self.room.here(player.host)
        if presence is None or presence.consent is None or presence.consent.game != game:
            return b""
        party = [other for other in players if other.host == player.host]
        return dict(zip(party, presence.consent.signatures, strict=False)).get(player, b"")

    def _is_level(self, presence: Presence) -> bool:
        """Whether `presence` comes from this same lobby."""
        if self.last is None:
            return presence.progress is None
        return presence.game == self.last.id and bool(presence.progress and presence.progress.over)

    def _keeps_seat(self, key: bytes, grace: float) -> bool:
        presence = self.room.last(key)
        return (
            key not in self.refused
            and key not in self._benched
            and (presence is None or presence.wish is Wish.SIT)
            and self.room.away_for(key) <= grace
        )

    def _renewed(self, player: Player) -> Player | None:
        """`player` as their host now offers them, or None if their place has fallen empty."""
        grace = self.terms.grace if self.last else min(self.terms.grace, _FIRST_GRACE)
        if player.key in self.refused or not self._keeps_seat(player.host, grace):
            return None
        presence = self.room.last(player.host)
        if presence is None:
            return player
        return next((offered for offered in presence.party if offered.key == player.key), None)

    def _admit(self, presence: Presence) -> None:
        host = presence.party[0].key
        for player in presence.party:
            seated = [other.key for other in self._places if other]
            # Anyone can call a key their bot, but only its owner can sign a presence with it.
            claimed = player.level and self.room.last(player.key)
            if player.key in seated or player.key in self.refused or claimed:
                continue
            if len(seated) == self.terms.capacity:
                break
            place = self._places.index(None) if None in self._places else len(self._places)
            self._places[place : place + 1] = [player]
        seated = [other.key for other in self._places if other]
        if presence.reseat and host in seated and self._reseats.get(host) != presence.reseat:
            self._reseats[host] = presence.reseat
            self.reseat(seated.index(host), presence.reseat[1])

    def _time_proposal(self, players: tuple[Player, ...] | None) -> None:
        if players is None:
            self._proposal = None
        elif self._proposal is None or self._proposal[0] != players:
            self._proposal = (players, self.room.now)
