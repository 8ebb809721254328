"""The phase that a peer is in, and every transition between phases.

    start ──▶ InLobby ── begin_game ──▶ InGame ◀── resume_game
                 ▲                        │
                 └─── end_game_if_over ───┘

`start_leaving` may come in either phase. The phases then go on as before, so that seats can be
handed over and the last entries passed on, until `close`.
"""

from collections import Counter
from dataclasses import dataclass

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Closed
from p2p_durak.table.api.views import Outcome
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Emit, Participant
from p2p_durak.table.journal import JournalWriter
from p2p_durak.table.keys import Party
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.links.relay import Served
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.peer.leaving import Leaving
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.entries import Clash
from p2p_durak.table.wire.roster import Player, Roster
from p2p_durak.table.wire.signing import Signed
from p2p_durak.words import Text


@dataclass(frozen=True, slots=True)
class InLobby:
    lobby: Lobby
    participant: Participant | None  # in the last game, which still takes in late messages


@dataclass(frozen=True, slots=True)
class InGame:
    participant: Participant


Phase = InLobby | InGame


class Phases:
    def __init__(
        self,
        party: Party,
        wishes: Wishes,
        journal: JournalWriter,
        presences: Presences,
        trace: Trace,
        entropy: Entropy,
        emit: Emit,
    ) -> None:
        self._party = party
        self._wishes = wishes
        self._journal = journal
        self._presences = presences
        self._trace = trace
        self._entropy = entropy
        self._emit = emit
        self.previous: LocalGame | None = None  # the game before the latest
        self.leaving: Leaving | None = None
        self.abandoned: Counter[bytes] = Counter()  # games given up waiting for each key
        self._current: Phase = self._lobby_after(None)

    @property
    def lobby(self) -> Lobby | None:
        return self._current.lobby if isinstance(self._current, InLobby) else None

    @property
    def participant(self) -> Participant | None:
        return self._current.participant

    @property
    def game(self) -> LocalGame | None:
        """The game in play, or else the last one."""
        return self.participant.game if self.participant else None

    @property
    def games(self) -> list[LocalGame]:
        """The latest, then the one before, about which evidence may still come."""
        return [game for game in (self.game, self.previous) if game]

    @property
    def served(self) -> list[Served]:
        return [Served(game.log, game.asides, game.seat is not None) for game in self.games]

    @property
    def seated(self) -> tuple[Player, ...]:
        """Those listed for the next game, or failing that, the players of the latest."""
        if gathering := self.lobby.candidates.gathering() if self.lobby else None:
            return gathering.players
        return self.game.roster.first.players if self.game else ()

    def begin_game(self, lobby: Lobby, roster: Roster) -> None:
        """InLobby to InGame, for a first entry that every seat has signed."""
        journal, gathering = self._journal, lobby.candidates.gathering()
        self.previous = self.game
        journal.inherit_refusals(gathering.refused if gathering else ())
        journal.begin_game(
            self._party.is_seated(roster, journal.saved.next_seed), self._entropy(32)
        )
        journal.start_afresh(self._enter_game(roster).game.log)

    def resume_game(self, roster: Roster, heard: list[Signed | Clash]) -> LocalGame:
        """From the start to InGame, for the game in the journal."""
        participant = self._enter_game(roster)
        participant.restore(heard)
        self._journal.start_afresh(participant.game.log)
        return participant.game

    def end_game_if_over(self) -> bool:
        """InGame to InLobby, once the log has a result or there is no hope of one."""
        if not isinstance(self._current, InGame):
            return False
        participant = self._current.participant
        game = participant.game
        if game.live and participant.absence.is_hopeless():
            participant.give_up(game.log.due if game.due_here() is None else None)
            if game.awaited is not None:
                self.abandoned[game.log.key_for(game.awaited)] += 1
        if (outcome := game.outcome) is None:
            return False
        participant.erase_secrets()
        self._trace.add(f"phase: game {game.roster.first.number} is over: {_ending(outcome)}")
        self._current = self._lobby_after(participant)
        self._emit([events.Ended(outcome)])
        return True

    def start_leaving(self, closed: Closed) -> None:
        if self.leaving:
            return
        participant = self.participant
        self.leaving = Leaving(
            closed, self._presences, bool(participant and participant.at_stake())
        )
        self._trace.add(f"phase: leaving: {closed.why or 'by choice, or after the last game'}")
        if participant:
            participant.start_leaving(self.leaving.since)

    def close(self, leaving: Leaving) -> None:
        """The last transition."""
        participant = self.participant
        if participant and participant.game.live:
            # We will not see the end. What we did see is kept, as a game that we left.
            participant.give_up(participant.game.seat if leaving.staked else None)
        self._trace.add("phase: closed")
        self._emit([leaving.closed])

    def _lobby_after(self, last: Participant | None) -> InLobby:
        log = last.game.log if last else None
        lobby = Lobby(log, self._party, self._wishes, self._journal, self._presences, self._trace)
        self._trace.add("phase: in the lobby")
        return InLobby(lobby, last)

    def _enter_game(self, roster: Roster) -> Participant:
        saved = self._journal.saved
        participant = Participant(roster, self._party, self._journal, self._presences, self._emit)
        self._current = InGame(participant)
        self._wishes.begin_game(saved.playing)
        if self.leaving:
            participant.start_leaving(self.leaving.since)
        self._trace.add(
            f"phase: {'playing' if saved.playing else 'watching'} game {roster.first.number} "
            f"({roster.id.hex()[:8]}), whose seats are {who(*roster.keys)}"
        )
        self._emit([events.Started()])
        if saved.sitting and self._presences.me not in roster.keys:
            note = Text("A game is under way. You are waiting for a seat in the next game.")
            self._emit([events.Noted(note)])
        return participant


def _ending(outcome: Outcome) -> str:
    if outcome.awaited is not None:
        return f"{outcome.reason}, waiting for seat {outcome.awaited}"
    return f"{outcome.reason}, lost by seats {list(outcome.durak)}"
