"""After a restart, holding back our entries until we have all that the other machines have.

A journal may have lost its end, or come from a backup. An entry that it lacks may have been sent,
and to sign that place again would cost us the game. The others send it back, like any that we lack.
"""

from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.links.presences import Presences


class CatchUp:
    def __init__(self, game: LocalGame, presences: Presences, restarted: bool) -> None:
        self._game = game
        self._presences = presences
        self._others = [key for key in game.log.machines if key != presences.me]
        self._last_news: tuple[int, float] | None = None
        self.is_done = not restarted or not self._others

    def check(self) -> bool:
        """Returns True once, when we may write again."""
        if self.is_done:
            return False
        game, presences = self._game, self._presences
        needed = game.log.needed_machines()
        awaited = [key for key in self._others if key in needed or presences.may_be_here(key)]
        if not any(map(presences.here, self._others)):
            self._last_news = None
        elif self._last_news is None or self._last_news[0] != game.log.length:
            self._last_news = (game.log.length, presences.now)
        # A machine that stays away, or claims entries that it never sends, must not make us lose.
        patience = game.roster.terms.grace / 2
        is_late = self._last_news is not None and presences.now >= self._last_news[1] + patience
        is_voted_on = game.due_here() is not None and any(map(game.asides.has_voted, self._others))
        self.is_done = is_late or is_voted_on or all(map(self._has_no_more, awaited))
        return self.is_done

    def _has_no_more(self, key: bytes) -> bool:
        """Whether `key`, having heard this very run, says that it holds nothing that we lack."""
        game, presence = self._game, self._presences.here(key)
        if presence is None or self._presences.run not in presence.heard:
            return False
        progress = presence.progress
        if progress and progress.chain == game.id:
            return progress.length <= game.log.length
        return not (progress and game.is_behind(progress))
