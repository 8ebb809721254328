"""How the whole table looks to this machine's player."""

from dataclasses import replace
from functools import lru_cache

from p2p_durak.table.api import events
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import GameView, LobbyView, Person, Streaks, TableView
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.game.view import game_view, people
from p2p_durak.table.links.door import Door
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.lobby.obstacle import obstacle
from p2p_durak.table.log.tally import Tally, Total
from p2p_durak.table.peer.phase import Phases
from p2p_durak.table.play_on.prospects import if_given_up
from p2p_durak.table.play_on.question import Poll
from p2p_durak.table.wire.frames import Presence, Wish
from p2p_durak.table.wire.roster import Player
from p2p_durak.words import Text

_MOST_SHOWN = 12  # of those who wait or knock; keys cost nothing
_NO_GAMES = Total(bytes(32))
_NO_STREAKS = Streaks()


class Viewer:
    """Only reads the parts that it is given."""

    def __init__(self, presences: Presences, door: Door, tally: Tally) -> None:
        self._presences = presences
        self._door = door
        self._tally = tally

    def table(self, phases: Phases, wants_seat: bool) -> TableView:
        participant, lobby, question = phases.participant, phases.lobby, phases.question
        game = self._game(participant, question, phases.may_rewind) if participant else None
        between = self._lobby(lobby, wants_seat) if lobby else None
        # The last game's players keep their seats while it may go on, and until a list is heard.
        listed = between.seats if between and not question else ()
        seated = [person.key for person in listed or (game.players if game else ())]
        unseated = [p for key, p in self._presences.everyone().items() if key not in seated]
        may_let_in = self._presences.me in seated
        return TableView(
            self._presences.terms,
            game,
            between,
            watchers=sum(presence.wish is Wish.WATCH for presence in unseated),
            queue=self._guests([presence for presence in unseated if presence.wish is Wish.SIT]),
            knocking=self._guests(self._door.knocking()) if may_let_in else (),
            counted_from=self._tally.counted_from or (game.number if game else 1),
            match_losers=tuple(game.players[seat] for seat in phases.match_losers) if game else (),
        )

    def _game(self, participant: Participant, question: Poll | None, may_rewind: bool) -> GameView:
        game, absence = game_view(participant.game), participant.absence
        players = tuple(map(self._described, participant.game.roster.first.players, game.players))
        if game.outcome:
            asked = question.view() if question else None
            return replace(game, players=players, question=asked, may_rewind=may_rewind)
        waiting = participant.waiting()
        prospect = None
        if waiting and self._presences.now >= absence.overdue_at:
            prospect = if_given_up(participant, waiting, self._presences)
        return replace(
            game,
            players=players,
            waiting=waiting,
            question=prospect,
            deadline=absence.deadline,
            due_since=absence.since,
            catching_up=participant.is_catching_up,
            parting=participant.parting(),
            may_rewind=may_rewind,
        )

    def _lobby(self, lobby: Lobby, wants_seat: bool) -> LobbyView:
        candidates, me = lobby.candidates, self._presences.me
        gathering, gatherer, listed = (
            candidates.gathering(),
            candidates.gatherer(),
            candidates.listed(),
        )
        seats = tuple(
            replace(self._described(player, person), ready=candidates.is_ready(player))
            for player, person in zip(listed, people(listed, me), strict=True)
        )
        keys = [person.key for person in seats]
        mine = self._presences.mine
        is_ready_as_before = mine is not None and mine.ready == self._presences.charter.id
        shut = Text("This table is private. Waiting for one of its players to let you in.")
        return LobbyView(
            seats=seats,
            gatherer=keys.index(gatherer) if gatherer and gatherer in keys else None,
            gathering=gatherer == me,
            seated=me in keys,
            wants_seat=wants_seat,
            starting=bool(gathering and gathering.first),
            obstacle=shut if self._door.is_shut else obstacle(lobby, seats, self._presences),
            patience_ends=candidates.patience_ends(),
            proposal=lobby.proposal,
            declined=candidates.is_amended and is_ready_as_before,
        )

    def _guests(self, presences: list[Presence]) -> tuple[Person, ...]:
        players = tuple(presence.party[0] for presence in presences[:_MOST_SHOWN])
        persons = people(players, self._presences.me) if players else ()
        return tuple(
            replace(self._described(*both), present=True)
            for both in zip(players, persons, strict=True)
        )

    def _described(self, player: Player, person: Person) -> Person:
        """`person` with what only a peer knows of them."""
        host, total = player.host, self._tally.totals.get(player.key, _NO_GAMES)
        present = self._presences.may_be_here(host)
        streaks = self._tally.streaks.get(player.key, _NO_STREAKS)
        return _with(person, present, total, streaks, self._tally.epaulettes[player.key])


@lru_cache(maxsize=64)  # a view is made at every step, and these seldom change
def _with(person: Person, present: bool, total: Total, streaks: Streaks, epaulettes: int) -> Person:
    return replace(
        person,
        present=present,
        played=total.played,
        duraks=total.lost,
        walked_out=total.walked_out,
        streaks=streaks,
        epaulettes=epaulettes,
    )


def retold(updates: list[Update], game: LocalGame) -> list[Update]:
    """A resumed game as its player is told it: what has happened, then the turn that is open."""
    if not game.live:
        return updates[:1]  # the keys are gone, so the hand cannot be shown again
    told_again = [
        Update(tuple(e for e in update.events if not isinstance(e, events.Turn)), update.view)
        for update in updates
    ]
    return [*told_again, Update(tuple(game.open_turn(again=True)), updates[-1].view)]
