"""The gatherer's part between games: listing who will play, and collecting their signatures.

The list starts as the last game's seats. At each step `gather` empties the places of those who have
gone, and gives places to newcomers. When the game can start, it fixes the list of those who are
ready and adds the first entry for them. The result goes out in our presence.

Each listed machine answers by putting its signatures in its own presence. `complete` reads them
from there, and once all are in and valid returns the `Opening` that begins the game.
"""

from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.allowances import TIME_TO_SIGN
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.lobby.signing import Signing
from p2p_durak.table.wire.encoding import pack
from p2p_durak.table.wire.frames import Gathering, Presence
from p2p_durak.table.wire.roster import First, Opening, Player
from p2p_durak.table.wire.signing import Purpose, is_signed


class Gatherer:
    def __init__(self, candidates: Candidates, signing: Signing, presences: Presences) -> None:
        self._signing = signing
        self._candidates = candidates
        self._presences = presences
        self._starting = False  # the player has said to start
        # A place that falls empty is kept for a newcomer, so that the teams stay as they were.
        self._places: list[Player | None] = (
            list(candidates.last.first.players) if candidates.last else []
        )
        self._reseats: dict[bytes, tuple[int, int]] = {}
        self._signers: tuple[Player, ...] = ()  # the list that is being signed

    def start(self) -> None:
        self._starting = True

    def start_again(self) -> None:
        """For a change that our own player has made."""
        self._signers = ()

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
        candidates = self._candidates
        self._places = [self._renewed(player) if player else None for player in self._places]
        self._fit_the_deck()
        # A list that is being signed changes only if someone drops out, and that costs them time.
        # Otherwise one machine could keep the others signing for ever.
        out = {p.host for p in self._signers if p not in self._places or not candidates.is_ready(p)}
        candidates.allowances.spend(out, TIME_TO_SIGN)
        if out or not self._signers:
            is_closed = not candidates.allowances.shared and self._to_sign(eager)
            for key, presence in self._presences.everyone().items():
                if candidates.keeps_seat(key) and (key in candidates.hosts or not is_closed):
                    self._admit(key, presence)
            self._signers = self._to_sign(eager)
            self._starting &= bool(self._signers)
        first = self._signing.first(self._signers) if self._signers else None
        players = self._signers or tuple(filter(None, self._places))
        return Gathering(candidates.charter, players, candidates.refused, first)

    def complete(self, first: First) -> Opening | None:
        """The opening, once every seat has signed."""
        payload = pack(first)
        signatures = [self._signature(player, first) for player in first.players]
        if None in signatures:
            return None
        forgers = {
            player.host
            for player, signature in zip(first.players, signatures, strict=True)
            if not is_signed(player.key, Purpose.FIRST, payload, signature or b"")
        }
        self._candidates.allowances.spend_all(forgers)
        return None if forgers else Opening(payload, tuple(filter(None, signatures)))

    def _fit_the_deck(self) -> None:
        """A proposal of a larger deck may have been withdrawn. Newcomers then make room first."""
        hosts = self._candidates.hosts
        listed = sorted(filter(None, self._places), key=lambda player: player.host not in hosts)
        extra = listed[self._candidates.terms.capacity :]
        self._places = [None if player in extra else player for player in self._places]

    def _to_sign(self, eager: bool) -> tuple[Player, ...]:
        """Who would play if the game could start now, or else nobody."""
        candidates, terms = self._candidates, self._candidates.terms
        listed = tuple(filter(None, self._places))
        ready = tuple(filter(candidates.is_ready, listed))
        is_full = len(listed) == terms.capacity and (eager or terms.players > 0)
        is_wanted = self._starting or (ready == listed and (is_full or bool(candidates.last)))
        return ready if is_wanted and len(ready) >= 2 else ()

    def _signature(self, player: Player, first: First) -> bytes | None:
        presence = self._presences.here(player.host)
        if presence is None or presence.consent is None or presence.consent.game != first.id:
            return None
        party = [other for other in first.players if other.host == player.host]
        return dict(zip(party, presence.consent.signatures, strict=False)).get(player, b"")

    def _renewed(self, player: Player) -> Player | None:
        """`player` as their host now offers them, or None if their place has fallen empty."""
        if not self._may_sit(player) or not self._candidates.keeps_seat(player.host):
            return None
        presence = self._presences.last(player.host)
        offers = presence.party if presence else (player,)
        return next((offer for offer in offers if offer.key == player.key), None)

    def _may_sit(self, player: Player) -> bool:
        # Anyone can call a key their bot, but only its owner can sign a presence with it.
        return player.key not in self._candidates.refused and not (
            player.level and self._presences.last(player.key)
        )

    def _admit(self, host: bytes, presence: Presence) -> None:
        for player in filter(self._may_sit, presence.party):
            seated = [other.key for other in self._places if other]
            if player.key not in seated and len(seated) < self._candidates.terms.capacity:
                place = self._places.index(None) if None in self._places else len(self._places)
                self._places[place : place + 1] = [player]
        seated = [other.key for other in self._places if other]
        self._reseats = {key: wish for key, wish in self._reseats.items() if key in seated}
        if presence.reseat and host in seated and self._reseats.get(host) != presence.reseat:
            self._reseats[host] = presence.reseat
            self.reseat(seated.index(host), presence.reseat[1])
