"""Gathering the roster for the next game.

The gatherer lists who wants a seat and, when all are ready, proposes that list. Every machine on
it signs the first entry that follows from the list, and the gatherer puts the signatures together.
All of this travels in presences, so nothing is lost when a link is.
"""

from p2p_durak.table.frames import Consent, Gathering, Presence, Wish
from p2p_durak.table.game import Game
from p2p_durak.table.room import Room
from p2p_durak.table.roster import Charter, First, Opening, Player, Roster, check_players
from p2p_durak.table.series import next_first
from p2p_durak.table.signing import Identity, Purpose, is_signed
from p2p_durak.table.wire import Garbled, pack

_NEWCOMER_GRACE = 10.0  # someone who has not played yet has nothing to lose
_TIME_TO_SIGN = 2.0
_MOST_GAMES = 2**32  # leaves room to count on from any number that we follow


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
        self._owed: dict[bytes, float] = {}  # how long each machine has held the game up
        self._counted_at = room.now
        self._lists: dict[bytes | None, Gathering | None] = {}
        self._stuck: tuple[bytes, float] | None = None

    def gatherer(self) -> bytes | None:
        """The lowest remaining seat of the last game, or the opener. None: the table is dead."""
        hosts = self.last.roster.hosts if self.last else [self.charter.opener]
        return next((key for key in hosts if self._keeps_seat(key, self.terms.grace)), None)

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

    def reseat(self, who: int, seat: int) -> None:
        taken = [place for place, player in enumerate(self._places) if player]
        if max(who, seat) < len(taken):
            places, one, other = self._places, taken[who], taken[seat]
            places[one], places[other] = places[other], places[one]

    def gather(self, eager: bool) -> Gathering:
        """As the gatherer, brings the list up to date. If `eager`, a full table starts unasked."""
        self._count_delay()
        self._places = [self._renewed(player) if player else None for player in self._places]
        for key, presence in self.room.everyone().items():
            if presence.wish is Wish.SIT and self._keeps_seat(key, 0):
                self._admit(presence)
        listed = tuple(player for player in self._places if player)
        players = tuple(filter(self.is_ready, listed)) if self.starting else listed
        full = len(players) == self.terms.capacity and (eager or bool(self.terms.players))
        wanted = self.starting or full or self.last is not None
        proposed = wanted and len(players) >= 2 and all(map(self.is_ready, players))
        self.starting &= proposed
        if not proposed:
            self._proposal = None
        elif self._proposal is None or self._proposal[0] != players:
            self._proposal = (players, self.room.now)
        return Gathering(players if proposed else listed, proposed, self.refused)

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
            self._benched.add(gatherer)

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
        first = self._first(gathering.players)
        return Consent(
            first.id, tuple(signers[p.key].signature(Purpose.FIRST, pack(first)) for p in mine)
        )

    def complete(self, gathering: Gathering) -> Opening | None:
        """As the gatherer, the first entry once every seat has signed it."""
        if not gathering.proposed:
            return None
        players = gathering.players
        first = self._first(players)
        payload = pack(first)
        signatures = [self._signature(player, players, first.id) for player in players]
        if not all(signatures):
            return None
        forgers = {
            player.host
            for player, signature in zip(players, signatures, strict=True)
            if not is_signed(player.key, Purpose.FIRST, payload, signature)
        }
        self._benched |= forgers - {self.room.me}
        return None if forgers else Opening(payload, tuple(signatures))

    def _first(self, players: tuple[Player, ...]) -> First:
        return next_first(self.charter, self.last.log if self.last else None, players)

    def _grace(self, host: bytes) -> float:
        known = self.last is not None and host in self.last.roster.hosts
        return self.terms.grace if known else min(self.terms.grace, _NEWCOMER_GRACE)

    def _count_delay(self) -> None:
        """Time is counted against each machine, so changing the list does not start it afresh."""
        now = self.room.now
        passed, self._counted_at = now - max(self._counted_at, self.room.awake_since), now
        listed = [player for player in self._places if player]
        if self._proposal is None:
            # Those who have played may take their time. A newcomer's program is ready at once.
            old = self.last.roster.hosts if self.last else []
            late = {p.host for p in listed if p.host not in old and not self.is_ready(p)}
            late = set(filter(self.room.here, late))
        elif now - self._proposal[1] > _TIME_TO_SIGN:
            players = self._proposal[0]
            game = self._first(players).id
            late = {p.host for p in players if not self._signature(p, players, game)}
        else:
            late = set()
        for host in late:
            self._owe(host, passed)
        hosts = {player.host for player in listed}
        self._reseats = {key: wish for key, wish in self._reseats.items() if key in hosts}
        self._owed = {key: owed for key, owed in self._owed.items() if key in self.room.heard}
        self._benched = {key for key in self._benched if self._is_known(key)}

    def _is_known(self, key: bytes) -> bool:
        return key in self.room.heard or key in self.room.members

    def _owe(self, host: bytes, seconds: float) -> None:
        self._owed[host] = self._owed.get(host, 0) + seconds
        if self._owed[host] > max(self._grace(host), _TIME_TO_SIGN) and host != self.room.me:
            self._benched.add(host)

    def _upset(self, host: bytes) -> None:
        """`host` has changed a list that was being signed, so everyone must sign again."""
        if self._proposal:
            self._owe(host, _TIME_TO_SIGN)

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
        host, presence = player.host, self.room.last(player.host)
        offers = presence.party if presence else (player,)
        offered = next((offer for offer in offers if offer.key == player.key), None)
        if not self._may_sit(player) or not self._keeps_seat(host, self._grace(host)):
            offered = None
        if (
            self._proposal
            and player in self._proposal[0]
            and not (offered and self.is_ready(player))
        ):
            self._upset(host)
        return offered

    def _may_sit(self, player: Player) -> bool:
        # Anyone can call a key their bot, but only its owner can sign a presence with it.
        return player.key not in self.refused and not (player.level and self.room.last(player.key))

    def _admit(self, presence: Presence) -> None:
        host = presence.party[0].key
        for player in filter(self._may_sit, presence.party):
            seated = [other.key for other in self._places if other]
            if player.key not in seated and len(seated) < self.terms.capacity:
                place = self._places.index(None) if None in self._places else len(self._places)
                self._places[place : place + 1] = [player]
                if player.level:
                    self._upset(host)
        seated = [other.key for other in self._places if other]
        if presence.reseat and host in seated and self._reseats.get(host) != presence.reseat:
            self._reseats[host] = presence.reseat
            self.reseat(seated.index(host), presence.reseat[1])
            self._upset(host)
