"""The phase that a peer is in, and every transition between phases.

    start ──▶ InLobby ── begin_game, play_on_if_agreed ──▶ InGame ◀── resume
                 ▲                                           │
                 └───────────── end_game_if_over ────────────┘

`Phases` holds the current phase, and its methods are the only ways to change it. A transition also
updates the journal and tells the player. InLobby keeps the last game, since late entries may still
change its result, and its players may agree to play it on.

In solo play, `rewind` leads from either phase to InGame, at an earlier moment of the latest game.
`start_leaving` may come in either phase. The phases then go on as before, so that seats can be
handed over and the last entries passed on, until `close`. `step_aside` closes at once. It is for
when another running program has the same key, and is the one that stays (see `links/twins.py`).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from p2p_durak.deck.transcript import Entropy
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Habits
from p2p_durak.table.api.events import Closed
from p2p_durak.table.api.views import Outcome
from p2p_durak.table.game import rewinding
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Arrival, Emit, Participant
from p2p_durak.table.journal import Journalled, JournalWriter
from p2p_durak.table.keys import Party
from p2p_durak.table.links.feeds import Chains, Served
from p2p_durak.table.links.network import Network
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.lobby.wishes import Wishes
from p2p_durak.table.log.lineage import Lineage
from p2p_durak.table.log.record import Content
from p2p_durak.table.log.series import match_losers
from p2p_durak.table.log.tally import Tally
from p2p_durak.table.peer import restoring
from p2p_durak.table.peer.leaving import ALREADY_HERE, Leaving
from p2p_durak.table.peer.results import Results
from p2p_durak.table.play_on.following import continuation_to_follow
from p2p_durak.table.play_on.plan import plan
from p2p_durak.table.play_on.question import Poll
from p2p_durak.table.trace import Trace, who
from p2p_durak.table.wire.continuation import Continuation, WentOn
from p2p_durak.table.wire.encoding import Garbled
from p2p_durak.table.wire.roster import Player, Roster
from p2p_durak.words import Problem, Text


@dataclass(frozen=True, slots=True)
class InLobby:
    lobby: Lobby
    participant: Participant | None  # in the last game, which still takes in late messages
    question: Poll | None  # whether to play that game on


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
        network: Network,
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
        self._network = network
        self._presences = network.presences
        self._lineage = lineage
        self._tally = tally
        self._results = results
        self._trace = trace
        self._restarted = False  # and the seed for our next chain is the journal's
        self._solo_seed: bytes | None = None  # outlasts the journal's, for the same deal again
        self._entropy = entropy
        self._emit = emit
        self.previous: LocalGame | None = None  # the game before the latest
        self.leaving: Leaving | None = None
        self._left_early = False  # before it was settled whether the game would go on
        self._current: Phase = self._lobby_after(None)

    @property
    def lobby(self) -> Lobby | None:
        return self._current.lobby if isinstance(self._current, InLobby) else None

    @property
    def participant(self) -> Participant | None:
        return self._current.participant

    @property
    def question(self) -> Poll | None:
        """Whether to play the last game on, until that is settled."""
        question = self._current.question if isinstance(self._current, InLobby) else None
        return question if question and question.is_open else None

    @property
    def game(self) -> LocalGame | None:
        """The latest chain of the game in play, or else of the last one."""
        return self.participant.game if self.participant else None

    @property
    def games(self) -> list[LocalGame]:
        """The latest, then the one before, about which evidence may still come."""
        return [game for game in (self.game, self.previous) if game]

    @property
    def served(self) -> list[Chains]:
        """The chains that neighbours may need from us, by game, with the latest game first."""
        return [[Served(c.log, c.asides, c.takes_part) for c in game.chains] for game in self.games]

    @property
    def seated(self) -> tuple[Player, ...]:
        """Those listed for the next game, or failing that, the players of the latest."""
        if gathering := self.lobby.candidates.gathering() if self.lobby else None:
            return gathering.players
        return self.game.roster.first.players if self.game else ()

    @property
    def match_losers(self) -> tuple[int, ...]:
        """Seats of the last game, once it has ended the match and will not go on."""
        game = self.game if self.lobby and not self.question else None
        losers = match_losers(game.log, self._tally) if game else ()
        may_go_on = game and losers and self._left_early and plan(game.log, (), ())
        return () if may_go_on else losers

    @property
    def is_last_game(self) -> bool:
        """Whether the table closes after the latest game."""
        game = self.game
        is_last = game is not None and 0 < self._presences.terms.games <= game.roster.first.number
        return is_last or bool(self.match_losers)

    @property
    def may_rewind(self) -> bool:
        game = self.game
        is_closing = self.leaving or (self.lobby and self.is_last_game)
        return bool(self._solo_seed and game and not is_closing and rewinding.can_go_back(game))

    def begin_game(self, lobby: Lobby, roster: Roster) -> None:
        """InLobby to InGame, for a first entry that every seat has signed."""
        journal, last, gathering = self._journal, self.game, lobby.candidates.gathering()
        self._drop_question()
        playing = self._party.is_seated(roster, journal.saved.next_seed)
        self._lineage.add(roster, last.roster.id if last else None)
        if playing:
            listed = [k for k in gathering.refused if k not in roster.keys] if gathering else []
            journal.inherit_refusals(tuple(filter(lobby.candidates.has_refused, listed)))
        elif last and last.roster.id not in self._lineage.ids(roster.id):
            # Whom one branch turned away says nothing in another, unless we hold the proof.
            journal.keep_refusals(self._tally.cheats())
        journal.begin_game(playing, self._entropy(32))
        self._wishes.begin_game(roster.first.charter, playing, lobby.kept_others_waiting)
        self.previous, before = last, self._presences.terms
        self._presences.set_charter(roster.first.charter)
        self._restore(roster, (), self._arrival(playing))
        if roster.terms != before:
            self._emit([events.Amended(before)])

    def play_on_if_agreed(self, habits: Habits) -> bool:
        """InLobby to InGame, for a continuation that all its stayers have signed."""
        if not isinstance(self._current, InLobby) or self._current.participant is None:
            return False
        last, question, mine = self._current.participant, self.question, self._presences.mine
        if question:
            question.step(habits)
        has_signed = question is not None and question.has_signed
        # A leaver still begins what it has signed, in order to resign it.
        may_follow = has_signed or not (self.leaving or (mine and mine.consent))
        continuation = continuation_to_follow(last.game, self._presences) if may_follow else None
        if continuation:
            self._play_on(last, continuation, has_signed)
        elif question and not question.needs_secrets:
            last.erase_secrets()
        return continuation is not None

    def _play_on(self, last: Participant, continuation: Continuation, has_signed: bool) -> None:
        game, begun = last.game.continued(continuation)
        agreement, held = continuation.agreement, last.game.seats
        secrets = {
            stayer.seat: b"" if stayer.seat in agreement.gone else held[stayer.seat].secrets
            for stayer in agreement.stayers
            if has_signed and stayer.key in game.identities
        }
        last.erase_secrets()
        self._journal.begin_continuation(secrets, self._entropy(32))
        self._journal.start_afresh(game.log)
        if secrets:
            self._wishes.begin_game(self._presences.charter, playing=True, left_behind=False)
        self._enter_game(game, self._arrival(bool(secrets))).begin(begun)

    def resume(self, kept: Journalled, away_for: float, waited: float) -> LocalGame | None:
        """From the start to InGame, if the journal holds a game."""
        self._restarted, saved, roster = True, kept.saved, kept.roster
        if roster is None:
            return None
        self._wishes.begin_game(kept.charter, saved.playing, left_behind=False)
        game = self._restore(roster, kept.heard, Arrival(True, away_for, waited), kept.attempt)
        result = None if kept.attempt else self._tally.result(roster.id)
        restoring.recall_statements(game, result, kept.replies)
        return game

    def rewind(self, length: int | None) -> None:
        """From either phase to InGame, as practice. Raises Problem if that can't be done."""
        if not self._journal.saved.solo:
            raise Problem(Text("Moves can be taken back only in a solo game."))
        if self._presences.terms.caps:
            raise Problem(Text("Moves can't be taken back in a match."))
        last, seed = self.game, self._solo_seed
        if last and not seed:
            raise Problem(Text("The keys of that deal are gone, so it can't be played again."))
        if not (last and seed and self.may_rewind):
            raise Problem(rewinding.NOTHING_TO_UNDO)
        game = rewinding.rewound(last, length, attempt := self._entropy(32))
        self._trace.add(f"phase: rewound to entry {game.length}")
        self._journal.rewind(game.log, seed, attempt)
        self._wishes.begin_game(self._presences.charter, playing=True, left_behind=False)
        self._enter_game(game, Arrival(False, None)).begin([events.Rewound()])

    def _restore(
        self,
        roster: Roster,
        notes: Sequence[Content],
        arrival: Arrival,
        attempt: bytes | None = None,
    ) -> LocalGame:
        """Enters a game with all that we have of it: its saved file, then the journal's `notes`."""
        journal, game = self._journal, LocalGame(roster, self._presences.me)
        game.attempt = attempt
        # In practice, the file and the result are those of another play of the same deal.
        record = None if attempt else self._results.saved(roster.id)
        result = None if attempt else self._tally.result(roster.id)
        game, begun, rest = restoring.latest_chain(game, restoring.merged(record, notes))
        if len(game.earlier) > sum(isinstance(note, WentOn) for note in notes):
            # The file has gone further than the journal, whose secrets are for an earlier chain.
            journal.begin_continuation({}, self._entropy(32))
        saved = journal.saved
        if saved.playing and not self._party.is_seated(roster, saved.seed, game.log.nonces):
            raise Garbled("another player's journal")
        participant = self._enter_game(game, arrival)
        before = game.log.before
        walked_out = tuple(map(roster.keys.index, result.walked_out)) if result else ()
        # If we have given this chain up before, what we saw then stands.
        if saved.given_up or set(walked_out) - set(before.outcome.walked_out if before else ()):
            participant.record_giving_up(walked_out)
        self._emit([events.Started()])
        if saved.sitting and not saved.playing:
            note = Text("A game is under way. You are waiting for a seat in the next game.")
            self._emit([events.Noted(note)])
        if begun:
            participant.begin(begun)
        restoring.take_in(game, rest, participant.hear)
        journal.start_afresh(game.log)
        return game

    def _arrival(self, playing: bool) -> Arrival:
        restarted, self._restarted = self._restarted, False
        return Arrival(restarted, None if playing else math.inf)

    def end_game_if_over(self) -> bool:
        """InGame to InLobby, once the log has a result or the game is given up."""
        if not isinstance(self._current, InGame):
            return False
        participant = self._current.participant
        game = participant.game
        if game.live and (judgement := participant.judgement()):
            self._trace.add(f"giving the game up at entry {game.log.length}: {judgement.why}")
            participant.give_up(judgement)
        if (outcome := game.outcome) is None:
            return False
        self._results.record(self.games)
        self._trace.add(f"phase: game {game.roster.first.number} is over: {_ending(outcome)}")
        self._current = self._lobby_after(participant)
        if not (self.question and self.question.needs_secrets):
            participant.erase_secrets()
        self._emit([events.Ended(outcome)])
        return True

    def start_leaving(self, closed: Closed, trust: bool = False) -> None:
        if self.leaving:
            return
        participant = self.participant
        self._left_early = self.lobby is None or self.question is not None
        self.leaving = Leaving(
            closed, self._presences, bool(participant and participant.at_stake())
        )
        self._trace.add(f"phase: leaving: {closed.why or 'by choice, or after the last game'}")
        if participant:
            participant.start_leaving(trust)
        if not (self.question and self.question.has_signed):
            self._drop_question()

    def close(self, closed: Closed, walks_out: bool = True) -> None:
        """The last transition."""
        participant = self.participant
        if participant and participant.game.live:
            # We will not see the end. What we did see is kept, as a game that we left.
            seat = participant.game.seat
            is_needed = walks_out and participant.at_stake()
            participant.record_giving_up((seat,) if seat is not None and is_needed else ())
        self._results.record(self.games)
        self._trace.add("phase: closed")
        self._emit([closed])

    def step_aside(self) -> None:
        """Closes without a goodbye or a notice, which would speak for our key's other run too."""
        self._trace.add("phase: closed, since our key is at the table twice")
        self._emit([Closed(ALREADY_HERE, failed=True)])

    def _lobby_after(self, last: Participant | None) -> InLobby:
        """The lobby that follows a game, with the question of playing on unless we are leaving."""
        journal, game = self._journal, last.game if last else None
        lobby = Lobby(
            game,
            self._party,
            self._wishes,
            journal,
            self._presences,
            self._lineage,
            self._trace,
            self._emit,
        )
        self._trace.add("phase: in the lobby")
        if last is None or self.leaving:
            return InLobby(lobby, last, None)
        question = Poll(last, self._party, journal, self._network, self._tell)
        return InLobby(lobby, last, question)

    def _drop_question(self) -> None:
        if (question := self.question) and self.participant:
            question.close()
            self.participant.erase_secrets()

    def _tell(self, note: Text) -> None:
        self._trace.add(f"phase: {note}")
        self._emit([events.Noted(note)])

    def _enter_game(self, game: LocalGame, arrival: Arrival) -> Participant:
        roster, saved = game.roster, self._journal.saved
        self._solo_seed = saved.seed if saved.solo and not roster.terms.caps else None
        participant = Participant(
            game, self._party, self._journal, self._presences, self._emit, arrival
        )
        self._current = InGame(participant)
        if self.leaving:
            participant.start_leaving(trust=False)
        self._trace.add(
            f"phase: {'playing' if game.takes_part else 'watching'} "
            f"{'the rest of ' if game.earlier else ''}game {roster.first.number} "
            f"({game.id.hex()[:8]}), whose seats are {who(*game.log.nonces)}"
        )
        return participant


def _ending(outcome: Outcome) -> str:
    lost, walked_out = list(outcome.lost), list(outcome.walked_out)
    return f"{outcome.reason}; seats that lost: {lost}; that walked out: {walked_out}"
