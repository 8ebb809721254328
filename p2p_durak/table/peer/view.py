"""How the whole table looks to this machine's player."""

from collections.abc import Mapping
from dataclasses import replace

from p2p_durak.table.api import events
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import GameView, LobbyView, Person, TableView, Terms
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.game.view import game_view, people
from p2p_durak.table.links.presences import Presences
from p2p_durak.table.lobby.candidates import Candidates
from p2p_durak.table.wire.roster import Player
from p2p_durak.words import Text


def table_view(
    terms: Terms,
    participant: Participant | None,
    candidates: Candidates | None,
    presences: Presences,
    abandoned: Mapping[bytes, int],
    wants_seat: bool,
) -> TableView:
    """`candidates` is None during a game. `abandoned` counts the games given up on each key."""

    def described(players: tuple[Player, ...], persons: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(
            _with_presence(person, player, presences, abandoned.get(player.key, 0))
            for player, person in zip(players, persons, strict=True)
        )

    game: GameView | None = None
    if participant:
        game, absence = game_view(participant.game), participant.absence
        players = described(participant.game.roster.first.players, game.players)
        game = replace(game, players=players, waiting=absence.waiting(), deadline=absence.deadline)
    lobby = None
    if candidates:
        listed = candidates.listed()
        persons = described(listed, people(listed, presences.me, candidates.last))
        lobby = _lobby_view(candidates, persons, presences.me, wants_seat)
    watchers = sum(key not in presences.members for key in presences.everyone())
    return TableView(terms, game, lobby, watchers)


def _with_presence(person: Person, player: Player, presences: Presences, abandoned: int) -> Person:
    present = player.host == presences.me or presences.here(player.host) is not None
    if present and not abandoned:
        return person  # the usual case, and a view is made at every step
    return replace(person, present=present, abandoned=abandoned)


def _lobby_view(
    candidates: Candidates, persons: tuple[Person, ...], me: bytes, wants_seat: bool
) -> LobbyView:
    gathering, gatherer = candidates.gathering(), candidates.gatherer()
    seats = tuple(
        replace(person, ready=candidates.is_ready(player))
        for player, person in zip(candidates.listed(), persons, strict=True)
    )
    keys = [person.key for person in seats]
    late = [person.name for person in seats if not person.ready and not person.level]
    obstacle = None
    if not seats:
        obstacle = Text("Waiting to hear from the table.")
    elif len(seats) < (2 if candidates.last else max(2, candidates.terms.players)):
        obstacle = Text("Waiting for more players.")
    elif late:
        obstacle = Text("Waiting for {names}.", names=", ".join(late))
    return LobbyView(
        seats=seats,
        gatherer=keys.index(gatherer) if gatherer and gatherer in keys else None,
        gathering=gatherer == me,
        seated=me in keys,
        wants_seat=wants_seat,
        starting=bool(gathering and gathering.proposed),
        obstacle=obstacle,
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
