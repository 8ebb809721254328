"""Writes a peer's output to disk: the journal, saved games and acquaintances."""

from collections.abc import Iterator
from dataclasses import replace

from p2p_durak.store import games
from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.events import Caught, Ended, Event, Noted, Started, Update
from p2p_durak.table.peer.io import Output
from p2p_durak.words import Problem, Text


class Storage:
    def __init__(self, home: Home, journal: Journal) -> None:
        self._home = home
        self._journal = journal
        self._greeted: set[tuple[bytes, str]] = set()
        self._notes: list[Text] = []
        self._known: Acquaintances | None = None
        try:
            self._known = Acquaintances(home)
        except Problem as problem:
            self._notes.append(problem.text)

    def write(self, out: Output) -> None:
        """Raises Problem if a game or the journal can't be written. The old journal then stays."""
        paths = {game: str(games.save(self._home, game, record)) for game, record in out.records}
        if out.closed:
            self._journal.discard()
        elif out.rewrite:
            self._journal.rewrite(out.journal)
        elif out.journal:
            self._journal.append(out.journal)
        out.updates = [self._annotated(update, paths) for update in out.updates]

    def close(self) -> None:
        self._journal.close()

    def _annotated(self, update: Update, paths: dict[bytes, str]) -> Update:
        game = update.view.game
        events: list[Event] = [
            replace(event, record=paths.get(game.id))
            if game and isinstance(event, Ended)
            else event
            for event in update.events
        ]
        notes, self._notes = self._notes, []
        try:
            notes += self._remarks(update)
        except Problem as problem:  # not worth stopping a game for
            notes.append(problem.text)
        return Update((*map(Noted, notes), *events), update.view)

    def _remarks(self, update: Update) -> Iterator[Text]:
        if self._known is None:
            return
        people, game = update.view.people, update.view.game
        for person in people:
            if (person.key, person.given) not in self._greeted and (
                text := self._known.warning(person)
            ):
                yield text
        self._greeted = {(person.key, person.given) for person in people}
        for event in update.events:
            if isinstance(event, Caught):
                self._known.flag(event.key)
            elif isinstance(event, Started) and game and game.seat is not None:
                self._known.meet(game.players)
