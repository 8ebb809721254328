"""The phase that a peer is in, and every transition between phases.

    start ──▶ InLobby ── begin_game ──▶ InGame ◀── resume
                 ▲                        │
                 └─── end_game_if_over ───┘

`start_leaving` may come in either phase. The phases then go on as before, so that seats can be
handed over and the last entries passed on, until `close`. Only `step_aside` closes at once.
"""

import math
from dataclasses import dataclass

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table.api import events
from p2p_durak.table.api.events import Closed
from p2p_durak.table.api.views import Outcome
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Arrival, Emit, Participant
from p2p_durak.table.journal import Journalled, JournalWriter
from p2p_durak.table.keys import Party
from p2p_durak.table.links.feeds import Served
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.peer.leaving import ALREADY_HERE, Leaving
from p2p_durak.table.peer.results import Results
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.roster import Player, Roster
from p2p_durak.table.wire.statements import GaveUp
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
        lineage: Lineage,
        tally: Tally,
        results: Results,
        trace: Trace,
        entropy: Entropy,
        emit: Emit,
    ) -> None:
        self._party = party
        self._wishes = wishes
        self._journal = journal
        self._presences = presences
        self._lineage = lineage
        self._tally = tally
        self._results = results
        self._trace = trace
        self._restarted = False  # and no game has been begun since
        self._entropy = entropy
        self._emit = emit
        self.previous: LocalGame | None = None  # the game before the latest
        self.leaving: Leaving | None = None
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
        journal, last, gathering = self._journal, self.game, lobby.candidates.gathering()
        playing = self._party.is_seated(roster, journal.saved.next_seed)
        self._lineage.add(roster, last.id if last else None)
        if playing:
            listed = gathering.refused if gathering else ()
            journal.inherit_refusals(tuple(filter(lobby.candidates.has_refused, listed)))
        elif last and last.id not in self._lineage.ids(roster.id):
            # Whom one branch turned away says nothing in another, unless we hold the proof.
            journal.keep_refusals(self._tally.convicted())
        journal.begin_game(playing, self._entropy(32))
        self._wishes.begin_game(playing, left_behind=lobby.kept_others_waiting)
        self.previous = last
        arrival = Arrival(self._restarted, None if playing else math.inf)
        self._restarted = False
        journal.start_afresh(self._enter_game(roster, arrival).game.log)

    def resume(self, kept: Journalled, away_for: float) -> LocalGame | None:
        """From the start to InGame, if the journal holds a game."""
        self._restarted, saved, roster = True, kept.saved, kept.roster
        if roster is None:
            return None
        self._wishes.begin_game(saved.playing, left_behind=False)
        participant = self._enter_game(roster, Arrival(True, away_for), saved.given_up)
        participant.restore(kept.heard)
        result = self._tally.result(roster.id)
        if result and result.gave_up and isinstance(said := result.gave_up.read(), GaveUp):
            participant.game.asides.hear_gave_up(result.gave_up, said)
        self._journal.start_afresh(participant.game.log)
        return participant.game

    def end_game_if_over(self) -> bool:
        """InGame to InLobby, once the log has a result or the game is given up."""
        if not isinstance(self._current, InGame):
            return False
        participant = self._current.participant
        game = participant.game
        if game.live and (judgement := participant.judgement()):
            self._trace.add(f"giving the game up at entry {judgement.length}: {judgement.why}")
            # In a game that we have followed a second time, what we saw at first stands.
            before = self._walked_out(game.roster)
            participant.give_up(
                judgement if before is None else judgement._replace(walked_out=before)
            )
        if (outcome := game.outcome) is None:
            return False
        participant.erase_secrets()
        self._results.record(self.games)
        self._trace.add(f"phase: game {game.roster.first.number} is over: {_ending(outcome)}")
        self._current = self._lobby_after(participant)
        self._emit([events.Ended(outcome)])
        return True

    def start_leaving(self, closed: Closed, trust: bool = False) -> None:
        if self.leaving:
            return
        participant = self.participant
        self.leaving = Leaving(
            closed, self._presences, bool(participant and participant.at_stake())
        )
        self._trace.add(f"phase: leaving: {closed.why or 'by choice, or after the last game'}")
        if participant:
            participant.start_leaving(trust)

    def close(self, leaving: Leaving) -> None:
        """The last transition."""
        participant = self.participant
        if participant and participant.game.live:
            # We will not see the end. What we did see is kept, as a game that we left.
            seat = participant.game.seat
            participant.record_giving_up(
                (seat,) if seat is not None and participant.at_stake() else ()
            )
            self._results.record(self.games)
        self._trace.add("phase: closed")
        self._emit([leaving.closed])

    def step_aside(self) -> None:
        """Closes without a goodbye or a notice, which would speak for our key's other run too."""
        self._trace.add("phase: closed, since our key is at the table twice")
        self._emit([Closed(ALREADY_HERE, failed=True)])

    def _lobby_after(self, last: Participant | None) -> InLobby:
        log, result = (last.game.log, self._tally.result(last.game.id)) if last else (None, None)
        journal, presences = self._journal, self._presences
        candidates = Candidates(
            journal, presences, log, result.walked_out if result else (), self._trace
        )
        lobby = Lobby(
            candidates, self._party, self._wishes, journal, presences, self._lineage, self._trace
        )
        self._trace.add("phase: in the lobby")
        return InLobby(lobby, last)

    def _walked_out(self, roster: Roster) -> tuple[int, ...] | None:
        """The seats that walked out of a game, if it is in the tally."""
        result = self._tally.result(roster.id)
        if result is None:
            return None
        return tuple(s for s, key in enumerate(roster.keys) if key in result.walked_out)

    def _enter_game(self, roster: Roster, arrival: Arrival, given_up: bool = False) -> Participant:
        saved = self._journal.saved
        participant = Participant(
            roster, self._party, self._journal, self._presences, self._lineage, self._emit, arrival
        )
        if given_up:
            participant.record_giving_up(self._walked_out(roster) or ())
        self._current = InGame(participant)
        if self.leaving:
            participant.start_leaving(trust=False)
        self._trace.add(
            f"phase: {'playing' if saved.playing else 'watching'} game {roster.first.number} "
            f"({roster.id.hex()[:8]}), whose seats are {who(*roster.keys)}"
        )
        self._emit([events.Started()])
        if saved.sitting and not saved.playing:
            note = Text("A game is under way. You are waiting for a seat in the next game.")
            self._emit([events.Noted(note)])
        return participant


def _ending(outcome: Outcome) -> str:
    lost, walked_out = list(outcome.lost), list(outcome.walked_out)
    return f"{outcome.reason}; seats that lost: {lost}; that walked out: {walked_out}"
