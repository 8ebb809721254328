"""Who may have a seat in the next game, and who gathers it, going by the presences."""

from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.log.chain import Log
from p2p_durak.table.log.series import next_first
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.frames import Gathering, Presence, Wish
from p2p_durak.table.wire.roster import First, Player


class Candidates:
    """For the one game after `last`."""

    def __init__(
        self, journal: JournalWriter, presences: Presences, last: Log | None, trace: Trace
    ) -> None:
        self.terms = journal.saved.charter.terms()
        self.last = last
        self._journal = journal
        self._presences = presences
        self._trace = trace
        self._left_out: set[bytes] = set()  # would not sign, or would not propose
        self._lists: dict[bytes | None, Gathering | None] = {}

    @property
    def refused(self) -> tuple[bytes, ...]:
        return self._journal.saved.refused

    def gatherer(self) -> bytes | None:
        """The lowest remaining seat of the last game, or the opener. None: the table is dead."""
        hosts = self.last.roster.hosts if self.last else [self._journal.saved.charter.opener]
        return next((key for key in hosts if self.keeps_seat(key, self.terms.grace)), None)

    def gathering(self) -> Gathering | None:
        """The gatherer's list, if it has been heard."""
        gatherer = self.gatherer()
        presence = self._presences.last(gatherer) if gatherer else None
        if gatherer and presence and self._is_in_this_lobby(presence):
            self._lists = {gatherer: presence.gathering}
        # Otherwise it has begun the game, whose first entry is on its way to us.
        return self._lists.get(gatherer)

    def listed(self) -> tuple[Player, ...]:
        gathering = self.gathering()
        return gathering.players if gathering else ()

    def is_ready(self, player: Player) -> bool:
        presence = self._presences.here(player.host)
        return (
            presence is not None
            and presence.ready
            and self._is_in_this_lobby(presence)
            and player in presence.party
        )

    def has_refused(self, key: bytes) -> bool:
        """Whether we, or the gatherer, have turned `key` away."""
        gathering = self.gathering()
        return key in self.refused or (gathering is not None and key in gathering.refused)

    def first(self, players: tuple[Player, ...]) -> First:
        return next_first(self._journal.saved.charter, self.last, players)

    def leave_out(self, key: bytes, why: str) -> None:
        """Leaves a machine out of this lobby, both as a player and as its gatherer."""
        if key not in self._left_out:
            self._left_out.add(key)
            self._trace.add(f"lobby: leaving out {who(key)}, which {why}")

    def let_back_in(self, key: bytes) -> None:
        if key in self._left_out:
            self._left_out.remove(key)
            self._trace.add(f"lobby: giving {who(key)} another chance")

    def forget_strangers(self) -> None:
        """Keys cost nothing, so none is remembered for longer than its presence is."""
        heard, members = self._presences.heard, self._presences.members
        self._left_out = {key for key in self._left_out if key in heard or key in members}

    def _is_in_this_lobby(self, presence: Presence) -> bool:
        if self.last is None:
            return presence.progress is None
        return presence.game == self.last.id and bool(presence.progress and presence.progress.over)

    def keeps_seat(self, key: bytes, grace: float) -> bool:
        """Whether `key` wants a seat, may have one, and has been silent for `grace` at most."""
        presence = self._presences.last(key)
        return (
            key not in self.refused
            and key not in self._left_out
            and (presence is None or presence.wish is Wish.SIT)
            and self._presences.away_for(key) <= grace
        )
