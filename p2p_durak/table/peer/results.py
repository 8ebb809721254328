"""What this machine keeps of each game: its file, its line in the tally, and its cheats."""

from collections.abc import Sequence

from p2p_durak.table.api.views import Outcome
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.links.heartbeat import Heartbeat
from p2p_durak.table.log.losses import outcome_so_far
from p2p_durak.table.log.record import Record, read_record, write_record
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.peer.io import Practised
from p2p_durak.table.recall.hands import Hands, own_hands
from p2p_durak.table.wire.roster import Roster
from p2p_durak.table.wire.signing import Identity

_HELD = 4  # of the latest saved games, any of which we may come back to


class Results:
    def __init__(
        self,
        identity: Identity,
        tally: Tally,
        journal: JournalWriter,
        heartbeat: Heartbeat,
        records: Sequence[Record],
        resumed: Roster | None,
    ) -> None:
        """`records` are in the order played. `resumed` is the journal's game."""
        self._identity = identity
        self._tally = tally
        self._journal = journal
        self._heartbeat = heartbeat
        self._saved: dict[bytes, Record | None] = {}  # None for a file that we no longer hold
        for record in sorted(records, key=lambda record: record.roster == resumed):
            self._hold(record)
        self._accounts: dict[bytes, object] = {}
        self._files: list[tuple[bytes, bytes]] = []
        self._hands: list[Hands] = []
        self._cheats: list[bytes] = []
        self._practised: list[Practised] = []

    def saved(self, game: bytes) -> Record | None:
        return self._saved.get(game)

    def record(self, games: list[LocalGame]) -> None:
        """Records each game that has just ended, or whose account late messages have changed."""
        recorded, self._accounts = self._accounts, {}
        for game in games:
            outcome = game.outcome
            if game.attempt:
                self._accounts[game.attempt] = outcome
                if outcome and recorded.get(game.attempt) != outcome:
                    self._keep_practice(game, game.attempt, outcome)
                continue
            # A resignation is saved at once, since the game may never reach its seat's turn.
            is_saved = outcome is not None or _has_resigned(game)
            # A file that we have not taken in may hold what we lack, and must stay as it is.
            if not (is_saved or game.earlier) or self._saved.get(game.roster.id, True) is None:
                continue
            account = (outcome, is_saved, [log.exhibits() for log in game.log.chains])
            self._accounts[game.id] = account
            if recorded.get(game.id) != account:
                self._record(game, is_saved)

    def take(self) -> tuple[list[tuple[bytes, bytes]], list[Hands], list[bytes], list[Practised]]:
        """The files to write, the cards in them, the cheats to remember, and any practice."""
        taken = self._files, self._hands, self._cheats, self._practised
        self._files, self._hands, self._cheats, self._practised = [], [], [], []
        return taken

    def _keep_practice(self, game: LocalGame, attempt: bytes, outcome: Outcome) -> None:
        data = write_record(game.log, outcome, self._identity, self._heartbeat.wall_time())
        self._practised.append(Practised(game.roster.id, attempt, data, self._cards_in(game)))

    def _cards_in(self, game: LocalGame) -> Hands | None:
        """The bots' too, once a solo game is over. At a table they would be an unfair insight."""
        return own_hands(game, with_bots=self._journal.saved.solo and game.outcome is not None)

    def _record(self, game: LocalGame, is_saved: bool) -> None:
        """A continuation in play is only counted, since it takes a loss off the walker's side."""
        roster, before = game.roster, self.saved(game.roster.id)
        when = before.cover.when if before else self._heartbeat.wall_time()
        outcome = game.outcome or outcome_so_far(game.log, ())
        record = read_record(data := write_record(game.log, outcome, self._identity, when))
        cheats = list(dict.fromkeys((*game.log.cheats, *map(roster.host_of, game.log.cheats))))
        gave_up, _ = game.chains[0].asides.fatal() or (None, None)
        if self._tally.count(record, cheats, gave_up):
            for note in self._tally.notes([roster.id]):
                self._journal.note(note)
        self._journal.refuse(*cheats)
        self._cheats += cheats
        if is_saved:
            self._hold(record)
            self._files.append((roster.id, data))
            self._hands += filter(None, [self._cards_in(game)])

    def _hold(self, record: Record) -> None:
        self._saved.pop(record.roster.id, None)
        self._saved[record.roster.id] = record
        self._saved.update(dict.fromkeys(list(self._saved)[-_HELD - 1 : -_HELD]))


def _has_resigned(game: LocalGame) -> bool:
    return bool(game.log.notices) and any(game.log.holder(seat) is None for seat in game.own())
