"""Writes a peer's output to disk: the journal, saved games and acquaintances.

Saved games are written before the journal, so a crash between the two can't lose a game that has
ended. The updates are also given what only the files can say: where a game was saved, and what this
player knows of the others from earlier evenings.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from p2p_durak.store import games
from p2p_durak.store.acquaintances import Acquaintances
from p2p_durak.store.hands import save_hands
from p2p_durak.store.home import Home
from p2p_durak.store.journal import Journal
from p2p_durak.table.api.events import Ended, Event, Noted, Started, Update
from p2p_durak.table.api.views import Outcome, Person, TableView
from p2p_durak.table.game.view import people
from p2p_durak.table.log.record import read_record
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
        paths = {game: games.save(self._home, game, record) for game, record in out.records}
        paths |= {
            p.game: games.save_practice(self._home, p.attempt, p.record) for p in out.practised
        }
        practice_hands = [each.hands for each in out.practised if each.hands]
        for hands in (*out.hands, *practice_hands):  # before the journal loses their keys
            try:
                save_hands(paths[hands.game], hands)
            except Problem as problem:  # not worth stopping a game for
                self._notes.append(problem.text)
        if out.closed and not out.keeps_journal:
            self._journal.discard()
        elif out.rewrite:
            self._journal.rewrite(out.journal)
        elif out.journal:
            self._journal.append(out.journal)
        for game, data in out.records:
            # The view has only the latest game, and a late result may be about the one before.
            record = read_record(data)
            players = people(record.roster.first.players, record.cover.saver)
            self._record_walk_outs(game, players, record.outcome)
        self._flag(out.cheats)
        out.updates = [self._annotated(update, paths) for update in out.updates]

    @property
    def can_resume(self) -> bool:
        return os.path.lexists(self._journal.path)

    def close(self) -> None:
        self._journal.close()

    def _annotated(self, update: Update, paths: dict[bytes, Path]) -> Update:
        game = update.view.game
        events: list[Event] = [
            replace(event, record=str(paths[game.id]))
            if game and game.id in paths and isinstance(event, Ended)
            else event
            for event in update.events
        ]
        if game and game.outcome:
            self._record_walk_outs(game.id, game.players, game.outcome)
        notes, self._notes = self._notes, []
        try:
            notes += self._remarks(update)
        except Problem as problem:  # not worth stopping a game for
            notes.append(problem.text)
        return Update((*map(Noted, notes), *events), self._introduced(update.view))

    def _record_walk_outs(self, game: bytes, players: Sequence[Person], outcome: Outcome) -> None:
        gone = (players[seat] for seat in outcome.walked_out)
        try:
            if self._known:
                self._known.record_walk_outs(game, (p.key for p in gone if not p.me))
        except Problem as problem:
            self._notes.append(problem.text)

    def _flag(self, cheats: Sequence[bytes]) -> None:
        try:
            if self._known:
                for key in cheats:
                    self._known.flag(key)
        except Problem as problem:
            self._notes.append(problem.text)

    def _introduced(self, view: TableView) -> TableView:
        """`view` with what earlier evenings say of those who are about to play."""
        known, lobby = self._known, view.lobby
        if known is None or not (lobby or view.queue or view.knocking):
            return view

        def told(persons: Sequence[Person]) -> tuple[Person, ...]:
            return tuple(
                p
                if p.me or p.level
                else replace(
                    p, walk_outs_ever=known.walk_outs(p.key), new_key=not known.has_met(p.key)
                )
                for p in persons
            )

        return replace(
            view,
            lobby=lobby and replace(lobby, seats=told(lobby.seats)),
            queue=told(view.queue),
            knocking=told(view.knocking),
        )

    def _remarks(self, update: Update) -> Iterator[Text]:
        if self._known is None:
            return
        present, game = update.view.people, update.view.game
        for person in present:
            if (person.key, person.given) not in self._greeted and (
                text := self._known.warning(person)
            ):
                yield text
        self._greeted = {(person.key, person.given) for person in present}
        has_started = any(isinstance(event, Started) for event in update.events)
        if has_started and game and game.seat is not None:
            self._known.meet(game.players)
