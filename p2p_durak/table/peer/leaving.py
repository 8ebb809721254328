"""Going from a table: when we must, and when it is safe to switch off."""

from p2p_durak.table.api.events import Closed
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.journal import SavedState
from p2p_durak.table.links.presences import SILENCE, Presences
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.wire.frames import Wish
from p2p_durak.words import Text

_LINGER = 2.0
_LINGER_UNHEARD = 12.0  # with a notice that has reached nobody


ALREADY_HERE = Text(
    "You are already at this table on another laptop with the same identity.pem. "
    "Play there, or use --profile NAME to be a second player."
)
TURNED_AWAY = Closed(Text("You were turned away from this table. Try another one."), True)


class Leaving:
    def __init__(self, closed: Closed, presences: Presences, staked: bool) -> None:
        self.closed = closed
        self.staked = staked  # we held a seat in play, so there is a notice to deliver
        self.confirmed: set[bytes] = set()  # who has said farewell
        self._presences = presences
        self._seatless_since: float | None = None

    def hear_farewell(self, key: bytes) -> None:
        self.confirmed.add(key)

    def is_done(self, linked: bool) -> bool:
        """Whether all who can be reached have what we hold. Asked once no seat is left here."""
        presences = self._presences
        if self._seatless_since is None:
            self._seatless_since = presences.now
        waited = presences.now - self._seatless_since
        others = [k for k in presences.members if k != presences.me and not presences.has_left(k)]
        if self.staked and others and not self.confirmed.intersection(presences.members):
            return waited > _LINGER_UNHEARD
        unreached = not self.confirmed and any(map(presences.here, others))
        return waited > _LINGER or not (linked or unreached)


def reason_to_go(
    candidates: Candidates | None,
    game: LocalGame | None,
    presences: Presences,
    saved: SavedState,
    waits_for_seat: bool,
    has_played: bool,
) -> Closed | None:
    """Why this player can't stay at the table, if they can't. `candidates` is None in a game."""
    # A gatherer with whom we have not just played can't end the evening of someone who has.
    stands_firm = has_played and game is not None and presences.me not in game.roster.keys
    if candidates and saved.sitting and candidates.has_refused(presences.me) and not stands_firm:
        return TURNED_AWAY
    if saved.sitting and not waits_for_seat and _is_full(candidates, game, presences):
        why = Text(
            "The table is full. Watch it with 'watch', or wait for a seat with 'join --wait'."
        )
        return Closed(why, True)
    if candidates is None:
        return None
    if game:
        return (
            Closed(Text("Everyone has left the table."))
            if _is_deserted(candidates, presences, has_played)
            else None
        )
    opener = presences.last(saved.charter.opener)
    if candidates.gatherer() is not None:
        return None
    if any(presence.progress for presence in presences.everyone().values()):
        return None  # the table has outlived its opener, and its game is on the way to us
    unheard = (key for key in saved.introducers if presences.last(key) is None)
    if opener and opener.progress and any(presences.away_for(key) < SILENCE for key in unheard):
        return None  # we have only heard the opener's goodbye first
    if opener and opener.wish is not Wish.SIT:
        return Closed(Text("The opener has closed the table. Open another, or join one."), True)
    return Closed(Text("The table can no longer be reached. Run 'p2p-durak doctor'."), True)


def _is_deserted(candidates: Candidates, presences: Presences, has_played: bool) -> bool:
    """Whether nobody is left to keep the table open. A player who wants a seat does."""
    me, gatherer = presences.me, candidates.gatherer()
    if gatherer is not None and (gatherer != me or has_played or me in candidates.hosts):
        return False
    others = (item for item in presences.everyone().items() if item[0] != me)
    return not any(p.wish is Wish.SIT or key in candidates.hosts for key, p in others)


def _is_full(candidates: Candidates | None, game: LocalGame | None, presences: Presences) -> bool:
    if candidates:
        keys = [player.key for player in candidates.listed()]
        return len(keys) >= candidates.terms.capacity and presences.me not in keys
    if game is None or presences.me in game.roster.keys:
        return False
    # A game that we are still catching up with may be over, and a seat free.
    hosts = (presences.here(key) for key in game.roster.hosts)
    in_play = any(host and host.progress and not host.progress.over for host in hosts)
    return in_play and len(game.roster.keys) >= game.roster.terms.capacity
