"""The first entry that follows from a list, and signing it."""

from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.keys import Party
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.log.series import next_first, on_the_word_of
from p2p_durak.table.wire.encoding import Garbled, pack
from p2p_durak.table.wire.frames import Consent, Gathering
from p2p_durak.table.wire.roster import First, Player, check_first
from p2p_durak.table.wire.signing import Purpose


class Signing:
    def __init__(self, candidates: Candidates, last: LocalGame | None, party: Party) -> None:
        self._candidates = candidates
        self._last = last
        self._party = party
        self._latest: Consent | None = None

    def first(self, players: tuple[Player, ...]) -> First:
        """By our own record of the last game."""
        last, charter = self._last, self._candidates.charter
        if last is None or last.outcome is None:
            return next_first(charter, None, players)
        return next_first(charter, last.log, players, last.outcome.walked_out)

    def checked(self, gathering: Gathering) -> First | None:
        """The gatherer's first entry, if it has one and we work out the same."""
        theirs, last, candidates = gathering.first, self._last, self._candidates
        if theirs is None or any(candidates.has_refused(p.key) for p in gathering.players):
            return None
        try:
            check_first(theirs)
        except Garbled:
            return None
        if theirs.players != gathering.players:
            return None
        ours = self.first(theirs.players)
        if last and not last.is_beyond_dispute(candidates.gatherer()):
            ours = on_the_word_of(theirs, ours, last.roster)
        return theirs if theirs == ours else None

    def consent(self, first: First) -> Consent | None:
        """Signs for our seats, if we have any and they are exactly as we offered them."""
        mine = [player for player in first.players if player.host == self._party.identity.key]
        if not mine or not all(map(self._candidates.is_ready, mine)):
            return None
        if self._latest is None or self._latest.game != first.id:
            signers = (self._party.signers[player.key] for player in mine)
            signatures = tuple(signer.signature(Purpose.FIRST, pack(first)) for signer in signers)
            self._latest = Consent(first.id, signatures)
        return self._latest
