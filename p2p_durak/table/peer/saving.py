"""When a game is written to its file."""

from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.log.record import write_record
from p2p_durak.table.wire.signing import Identity


class GameSaver:
    def __init__(self, identity: Identity) -> None:
        self._identity = identity
        self._accounts: dict[bytes, object] = {}

    def files(self, games: list[LocalGame], when: int) -> list[tuple[bytes, bytes]]:
        """The id and file of each game that has just ended, or that late messages have changed."""
        files, saved, self._accounts = [], self._accounts, {}
        for game in games:
            if outcome := game.outcome:
                self._accounts[game.id] = account = (outcome, game.log.exhibits())
                if saved.get(game.id) != account:
                    files.append((game.id, write_record(game.log, outcome, self._identity, when)))
        return files
