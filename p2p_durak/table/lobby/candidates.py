"""Who may have a seat in the next game, and who gathers it, going by the presences.

Nobody is elected. The gatherer is the first machine of the last game, in seat order, that still
wants a seat and is not holding the table up. Failing that, it is the newcomer with the lowest key.
Before the first game it is the opener. Machines that have heard the same presences for the same
time choose the same one.

A machine loses its seat by being silent or in another game for too long, or by using up its
allowance. That is a number of seconds, which runs down while the next game waits for the machine,
whatever the reason, and two others could start without it. So one player can't stop the rest from
playing, and nobody is hurried while there would be no game anyway.

At each step, `follow` charges the time that has passed and chooses the gatherer, and `wait_for`
then says whose time runs until the next. See "Gathering" in `protocol/lobby.md`.
"""

from collections.abc import Collection

from p2p_durak.rules import BadRules
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.links.presences import HEARTBEAT, Presences
from p2p_durak.table.lobby.allowances import SHORT_PATIENCE, TIME_TO_SIGN, Allowances
from p2p_durak.table.wire.frames import Gathering, Presence, Wish
from p2p_durak.table.wire.roster import Charter, First, Player, Roster


class Candidates:
    """For the one game after `last`."""

    def __init__(
        self,
        journal: JournalWriter,
        presences: Presences,
        last: Roster | None,
        walked_out: Collection[bytes],
    ) -> None:
        self.last = last
        self.opener = journal.saved.charter.opener
        self.hosts = last.hosts if last else [self.opener]
        self.allowances = Allowances(self.hosts, walked_out, presences.terms.grace)
        self.charter, self.terms = presences.charter, presences.terms  # for the next game
        self._journal = journal
        self._presences = presences
        self._in_force = presences.charter.id
        self._next = self._in_force
        self._seen_at = dict.fromkeys(self.hosts, presences.now)  # in this lobby, or first heard
        self._been_here: set[bytes] = set()
        self._not_awaited: set[bytes] = set()  # away, and somebody else gathers in their place
        self._last_list: Gathering | None = None
        self._signing: tuple[bytes, float] | None = None  # a first entry's id, and since when
        self.awaited: set[bytes] = set()  # those whose allowances are running
        self._is_gatherer_idle = False
        self._counted_at = presences.now
        self._gatherer = self._choose_gatherer()

    @property
    def refused(self) -> tuple[bytes, ...]:
        return self._journal.saved.refused

    @property
    def is_amended(self) -> bool:
        """Whether the next game would have another charter than the one in force."""
        return self._next != self._in_force

    def follow(self) -> None:
        """Brings the timers and the gatherer up to date. To be called at each step."""
        presences, now = self._presences, self._presences.now
        passed, self._counted_at = now - max(self._counted_at, presences.awake_since), now
        self.allowances.spend(self.awaited, passed)
        if self._is_gatherer_idle and self._gatherer:
            self.allowances.idle(self._gatherer, passed)
        known = {*self.hosts, presences.me, *presences.heard}  # keys cost nothing
        self.allowances.forget_all_but(known)
        here = presences.everyone()
        with_us = {key for key, presence in here.items() if self.is_in_this_lobby(presence)}
        self._seen_at = {k: now if k in with_us else self._seen_at.get(k, now) for k in known}
        self._been_here = (self._been_here | with_us) & known
        # A machine that has been here for longer may know that one whom we have not heard is gone.
        for place, key in enumerate(self.hosts):
            if key in with_us and here[key].gathering:
                self._not_awaited.update(self.hosts[:place])
        since = presences.awake_since
        self._not_awaited -= {*here, *(k for k, h in presences.heard.items() if h.at >= since)}
        before, self._gatherer = self._gatherer, self._choose_gatherer()
        self._last_list = self._last_list if before == self._gatherer else None
        self._last_list = self.gathering()

    def set_charter(self, charter: Charter) -> bool:
        """Sets the next game's charter, unless we don't know its rules. Returns if that is news."""
        if charter == self.charter:
            return False
        try:
            self.terms = charter.terms()
        except BadRules:
            return self.set_charter(self._presences.charter)
        self.charter, self._next = charter, charter.id
        return True

    def wait_for(self, first: First | None) -> None:
        """Works out whose allowance runs. `first` is the gatherer's first entry, if it is true."""
        if first is None or not all(map(self.is_ready, first.players)):
            self._signing = None  # a false entry is not the fault of those who will not sign it
        elif self._signing is None or self._signing[0] != first.id:
            self._signing = (first.id, self._presences.now)
        # Two who are ready for the rules in force hold nobody up by declining a proposal.
        charter = self._in_force if len(self.ready_machines(self._in_force)) > 1 else self._next
        listed = {player.host for player in self.listed()} | set(filter(None, [self._gatherer]))
        late = {key for key in listed if not self._is_ready(key, charter)}
        late.update(self.unsigned())
        self.awaited = {
            key for key in late if self.keeps_seat(key) and self._could_start_without(key, charter)
        }
        others = set(self.ready_machines(charter)) - {self._gatherer}
        is_excused = any(key in self.hosts and key != self._gatherer for key in self.awaited)
        self._is_gatherer_idle = self.last is not None and len(others) > 1 and not is_excused

    def unsigned(self) -> list[bytes]:
        """The listed machines that have had a moment to sign the first entry, and have not."""
        if self._signing is None or self._presences.now < self._signing[1] + HEARTBEAT:
            return []
        said = {player.host: self._presences.here(player.host) for player in self.listed()}
        game = self._signing[0]
        return [key for key, p in said.items() if not (p and p.consent and p.consent.game == game)]

    def patience_ends(self) -> float | None:
        """When the last of those who are not ready will be left behind."""
        left = [self.allowances.left(key) for key in self.awaited if not self._is_ready(key)]
        # Rounded, or it would make a new view at every step.
        return round(self._counted_at + max(left), 1) if left else None

    def gatherer(self) -> bytes | None:
        return self._gatherer

    def gathering(self) -> Gathering | None:
        """The gatherer's list, if it has been heard."""
        presence = self._presences.last(self._gatherer) if self._gatherer else None
        if presence and self.is_in_this_lobby(presence):
            return presence.gathering
        return self._last_list  # it has begun the game, whose first entry is on its way

    def listed(self) -> tuple[Player, ...]:
        gathering = self.gathering()
        return gathering.players if gathering else ()

    def is_in_this_lobby(self, presence: Presence) -> bool:
        """Whether its author has finished the same game as we have, or like us has seen none."""
        if self.last is None:
            return presence.progress is None
        return presence.game == self.last.id and bool(presence.progress and presence.progress.over)

    def is_ready(self, player: Player) -> bool:
        presence = self._presences.here(player.host)
        return presence is not None and self._is_ready(player.host) and player in presence.party

    def ready_machines(self, charter: bytes | None = None) -> list[bytes]:
        here = self._presences.everyone()
        return [key for key in here if self._is_ready(key, charter) and key not in self.refused]

    def has_refused(self, key: bytes) -> bool:
        """Whether we, or the gatherer, have turned `key` away."""
        # Someone who was only waiting for a seat can't turn away those who have just played.
        is_heeded = key not in self.hosts or self._gatherer in self.hosts
        gathering = self.gathering() if is_heeded else None
        return key in self.refused or (gathering is not None and key in gathering.refused)

    def wants_seat(self, key: bytes) -> bool:
        """Whether `key` asks for a seat, may have one, and has not been away for too long."""
        presences, presence = self._presences, self._presences.last(key)
        seen_at = max(self._seen_at.get(key, presences.now), presences.awake_since)
        patience = self.terms.grace if key in self.hosts else SHORT_PATIENCE
        return (
            (presence.wish is Wish.SIT if presence else key in self.hosts)
            and max(presences.now - seen_at, presences.away_for(key)) <= patience
            and key not in self.refused
            and key not in self._not_awaited
        )

    def keeps_seat(self, key: bytes) -> bool:
        """Whether `key` wants a seat, and has not lost it by holding up the others."""
        is_spent = self.allowances.left(key) <= -TIME_TO_SIGN * self._is_ready(key)
        return self.wants_seat(key) and not (is_spent and self._could_start_without(key))

    def company(self) -> set[bytes]:
        """The other machines with which we could yet make a game in this lobby."""
        presences = self._presences
        keys = {k for k, p in presences.everyone().items() if self.is_in_this_lobby(p)}
        keys |= {key for key in self.hosts if not presences.here(key)}
        return set(filter(self.wants_seat, keys - {presences.me}))

    def _is_ready(self, key: bytes, charter: bytes | None = None) -> bool:
        """For the charter with that id, or else for the next game's."""
        presence = self._presences.here(key)
        return (
            presence is not None
            and presence.ready == (charter or self._next)
            and presence.wish is Wish.SIT
            and self.is_in_this_lobby(presence)
        )

    def _could_start_without(self, key: bytes, charter: bytes | None = None) -> bool:
        ready = (other for other in self.ready_machines(charter) if other != key)
        others = [other for other in ready if self.allowances.left(other) > -TIME_TO_SIGN]
        if len(others) < 2 or self.last:
            return len(others) >= 2
        # The first game needs its opener, and starts only when the table is full or is told to.
        seats = sum(len(p.party) for p in map(self._presences.here, others) if p)
        is_started = self._signing is not None and not self.terms.players
        return key != self.opener and (is_started or 0 < self.terms.players <= seats)

    def _choose_gatherer(self) -> bytes | None:
        """The first of the last players who is not holding the table up, or else the lowest key."""
        waiting = sorted(self._been_here.difference(self.hosts)) if self.last else []
        keys = list(filter(self.wants_seat, (*self.hosts, *filter(self._presences.here, waiting))))
        least_idle = min(keys, key=self.allowances.idled, default=None)
        return next(filter(self._may_gather, keys), least_idle)

    def _may_gather(self, key: bytes) -> bool:
        """One who has left the keyboard, or proposes what nobody wants, is replaced halfway."""
        is_slow = self.allowances.is_half_spent(key) and not self._is_ready(key, self._in_force)
        if not (is_slow or self.allowances.is_passed_over(key)):
            return True
        # Two machines may have counted differently, and must not each wait for the other.
        here = self._presences.everyone().items()
        return sum(k != key and bool(p.ready) and self.is_in_this_lobby(p) for k, p in here) < 2
