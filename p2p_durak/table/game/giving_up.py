"""Whether a game with no result is dead, and who walked out of it.

A game is dead once a machine that it still needs has signed that it will write no more. Nothing
can prove who was cut off, so the blame is each machine's own judgement.
"""

from collections.abc import Iterable
from typing import NamedTuple

from p2p_durak.table.game.absence import CATCH_UP, Absence
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.wire.statements import GaveUp


class Judgement(NamedTuple):
    walked_out: tuple[int, ...]
    is_ours: bool  # no other machine has given the game up, so we must tell them
    why: str  # for the trace


class GivingUp:
    def __init__(self, game: LocalGame, absence: Absence, presences: Presences) -> None:
        self._game = game
        self._absence = absence
        self._presences = presences
        self._doubt_since: float | None = None

    def by_choice(self, why: str) -> Judgement:
        """For giving up on a seat that is overdue."""
        return Judgement(
            self._seats(self._absence.wait_at(self._game.log.length).blamed), True, why
        )

    def if_dead(self) -> Judgement | None:
        game, now = self._game, self._presences.now
        statement, said = game.asides.fatal() or (None, None)
        quitter = statement.key if statement else self._moved_on()
        if quitter is None:
            self._doubt_since = None
            return None
        if said is None or said.length > game.log.length:
            # Entries, or a statement, may be on their way. A result would outrank this.
            self._doubt_since = now if self._doubt_since is None else self._doubt_since
            if now < max(self._doubt_since, self._absence.since) + CATCH_UP:
                return None
        walked_out, why = self._judge(quitter, said)
        return Judgement(self._seats(walked_out), said is None, why)

    def _moved_on(self) -> bytes | None:
        """A needed machine that is in a later game, if we are alone in this one.

        Anyone who is still playing would take our giving up for unprompted, and blame us. So
        with such company we play on until that machine's seat is overdue.
        """
        game, presences = self._game, self._presences
        others = [key for key in game.log.machines if key != game.me]
        gone = [key for key in others if (p := presences.progress(key)) and game.is_behind(p)]
        if not gone or any(key not in gone and presences.here(key) for key in others):
            return None
        return next(filter(game.log.needed_machines().__contains__, gone), None)

    def _length_at(self, quitter: bytes, said: GaveUp | None) -> int:
        """Where to judge: where the game was given up, so that a later move shifts no blame."""
        log = self._game.log
        if said is None or not self._absence.remembers(said.length):
            return log.length
        if log.heads[said.length - 1] != said.head:
            return log.length
        # One who has played on since can't go back to a wait that it forgave.
        later = log.items[said.length - 1 :]
        return (
            log.length if any(log.roster.host_of(i.key) == quitter for i in later) else said.length
        )

    def _judge(self, quitter: bytes, said: GaveUp | None) -> tuple[Iterable[bytes], str]:
        game = self._game
        wait = self._absence.wait_at(self._length_at(quitter, said))
        if wait.overdue:
            return wait.blamed, "we saw a seat overdue"
        if not wait.missed or (wait.due == quitter and not wait.unseen):
            return [quitter], "nobody was overdue"
        if wait.due == quitter:
            return [], "it was due itself, but may have been waiting to hear from us"
        named = game.asides.named()
        is_ours = game.me in named if game.asides.gave_up() else wait.due == game.me
        return [game.me] * (is_ours and game.takes_part), "we were away, and blame nobody else"

    def _seats(self, machines: Iterable[bytes]) -> tuple[int, ...]:
        blamed = set(machines)
        seats = enumerate(self._game.roster.keys)
        return tuple(seat for seat, key in seats if key in blamed and not self._is_excused(key))

    def _is_excused(self, key: bytes) -> bool:
        """A gatherer can have two lists signed. Nobody walks out of one that they never began."""
        log = self._game.log
        if log.before:
            # A stayer can hold its signature back until another has stopped waiting and gone home.
            return all(log.roster.host_of(item.key) != key for item in log.items)
        return (
            self._presences.here(key) is not None
            and not self._absence.is_playing(key)
            and log.replica.awaits_key(log.roster.keys.index(key))
        )
