"""The gatherer's part between games: listing who will play, and collecting their signatures."""

from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.candidates import SHORT_PATIENCE, Candidates
from p2p_durak.table.lobby.signing import Signing
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Gathering, Presence, Wish
from p2p_durak.table.wire.roster import Opening, Player
from p2p_durak.table.wire.signing import Purpose, is_signed

_TIME_TO_SIGN = 2.0


class Gatherer:
    def __init__(self, candidates: Candidates, signing: Signing, presences: Presences) -> None:
        self._signing = signing
        self._candidates = candidates
        self._presences = presences
        self._starting = False  # the player has said to start
        # A place that falls empty is kept for a newcomer, so that the teams stay as they were.
        self._places: list[Player | None] = (
            list(candidates.last.roster.first.players) if candidates.last else []
        )
        self._reseats: dict[bytes, tuple[int, int] | None] = {}
        self._proposal: tuple[tuple[Player, ...], float] | None = None
        self._delays: dict[bytes, float] = {}  # how long each machine has held the game up
        self._dropped_at: dict[bytes, float] = {}
        self._counted_at = self._presences.now

    def start(self) -> None:
        self._starting = True

    def free_place(self, host: bytes) -> None:
        """Stops keeping a place for a machine that is away. It is a newcomer if it comes back."""
        self._places = [None if p and p.host == host else p for p in self._places]

    def reseat(self, who: int, seat: int) -> None:
        taken = [place for place, player in enumerate(self._places) if player]
        if max(who, seat) < len(taken):
            places, one, other = self._places, taken[who], taken[seat]
            places[one], places[other] = places[other], places[one]

    def gather(self, eager: bool) -> Gathering:
        """Brings the list up to date. If `eager`, a full table starts unasked."""
        self._count_delay()
        self._places = [self._renewed(player) if player else None for player in self._places]
        for key, presence in self._presences.everyone().items():
            if presence.wish is Wish.SIT and self._candidates.keeps_seat(key, 0):
                self._admit(presence)
        listed = tuple(player for player in self._places if player)
        players = tuple(filter(self._candidates.is_ready, listed)) if self._starting else listed
        full = len(players) == self._candidates.terms.capacity and (
            eager or bool(self._candidates.terms.players)
        )
        wanted = self._starting or full or self._candidates.last is not None
        proposed = wanted and len(players) >= 2 and all(map(self._candidates.is_ready, players))
        self._starting &= proposed
        if not proposed:
            self._proposal = None
            self._retry_left_out()
        elif self._proposal is None or self._proposal[0] != players:
            self._proposal = (players, self._presences.now)
        return Gathering(players if proposed else listed, proposed, self._candidates.refused)

    def complete(self, gathering: Gathering) -> Opening | None:
        """The first entry once every seat has signed it."""
        if not gathering.proposed:
            return None
        players = gathering.players
        first = self._signing.first(players)
        payload = pack(first)
        signatures = [self._signature(player, players, first.id) for player in players]
        if not all(signatures):
            return None
        forgers = {
            player.host
            for player, signature in zip(players, signatures, strict=True)
            if not is_signed(player.key, Purpose.FIRST, payload, signature)
        }
        for forger in sorted(forgers - {self._presences.me}):
            self._candidates.leave_out(forger, "sent a bad signature")
        return None if forgers else Opening(payload, tuple(signatures))

    def _grace(self, host: bytes) -> float:
        known = self._candidates.last is not None and host in self._candidates.last.roster.hosts
        return (
            self._candidates.terms.grace
            if known
            else min(self._candidates.terms.grace, SHORT_PATIENCE)
        )

    def _count_delay(self) -> None:
        """Time is counted against each machine, so changing the list does not start it afresh."""
        now = self._presences.now
        passed, self._counted_at = now - max(self._counted_at, self._presences.awake_since), now
        listed = [player for player in self._places if player]
        late: set[bytes] = set()
        if self._proposal and now - self._proposal[1] > _TIME_TO_SIGN:
            players = self._proposal[0]
            game = self._signing.first(players).id
            late = {p.host for p in players if not self._signature(p, players, game)}
        for host in late:
            self._charge(host, passed)
        hosts = {player.host for player in listed}
        self._reseats = {key: wish for key, wish in self._reseats.items() if key in hosts}
        self._delays = {
            key: owed for key, owed in self._delays.items() if key in self._presences.heard
        }

    def _charge(self, host: bytes, seconds: float) -> None:
        self._delays[host] = self._delays.get(host, 0) + seconds
        if (
            self._delays[host] > max(self._grace(host), _TIME_TO_SIGN)
            and host != self._presences.me
        ):
            self._candidates.leave_out(host, "has held the game up for too long")
            self._dropped_at.setdefault(host, self._presences.now)

    def _retry_left_out(self) -> None:
        """A bad network looks just like ill will. If no game is starting anyway, try them again."""
        for host, at in list(self._dropped_at.items()):
            if self._presences.now - at > SHORT_PATIENCE:
                del self._dropped_at[host]
                self._delays.pop(host, None)
                self._candidates.let_back_in(host)

    def _charge_for_change(self, host: bytes) -> None:
        """`host` has changed a list that was being signed, so everyone must sign again."""
        if self._proposal:
            self._charge(host, _TIME_TO_SIGN)

    def _signature(self, player: Player, players: tuple[Player, ...], game: bytes) -> bytes:
        presence = self._presences.here(player.host)
        if presence is None or presence.consent is None or presence.consent.game != game:
            return b""
        party = [other for other in players if other.host == player.host]
        return dict(zip(party, presence.consent.signatures, strict=False)).get(player, b"")

    def _renewed(self, player: Player) -> Player | None:
        """`player` as their host now offers them, or None if their place has fallen empty."""
        host, presence = player.host, self._presences.last(player.host)
        offers = presence.party if presence else (player,)
        offered = next((offer for offer in offers if offer.key == player.key), None)
        if not self._may_sit(player) or not self._candidates.keeps_seat(host, self._grace(host)):
            offered = None
        if (
            self._proposal
            and player in self._proposal[0]
            and not (offered and self._candidates.is_ready(player))
        ):
            self._charge_for_change(host)
        return offered

    def _may_sit(self, player: Player) -> bool:
        # Anyone can call a key their bot, but only its owner can sign a presence with it.
        return player.key not in self._candidates.refused and not (
            player.level and self._presences.last(player.key)
        )

    def _admit(self, presence: Presence) -> None:
        host = presence.party[0].key
        for player in filter(self._may_sit, presence.party):
            seated = [other.key for other in self._places if other]
            if player.key not in seated and len(seated) < self._candidates.terms.capacity:
                place = self._places.index(None) if None in self._places else len(self._places)
                self._places[place : place + 1] = [player]
                if player.level:
                    self._charge_for_change(host)
        seated = [other.key for other in self._places if other]
        if presence.reseat and host in seated and self._reseats.get(host) != presence.reseat:
            self._reseats[host] = presence.reseat
            self.reseat(seated.index(host), presence.reseat[1])
            self._charge_for_change(host)
