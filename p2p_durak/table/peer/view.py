"""How the table looks to this player, drawn from the peer's state."""

from dataclasses import replace
from typing import TYPE_CHECKING

from p2p_durak.table.api import events
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import LobbyView, Person, TableView
from p2p_durak.table.game.local_game import Game, people
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.wire.roster import Player
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.table.peer.peer import Peer


def table_view(peer: "Peer") -> TableView:
    room, game = peer.room, None

    def describe(player: Player, person: Person) -> Person:
        present = player.host == peer.me or room.here(player.host) is not None
        abandoned = peer.abandoned[player.key]
        return (
            person
            if present and not abandoned
            else replace(person, present=present, abandoned=abandoned)
        )

    if peer.sitting:
        vigil = peer.sitting.vigil
        game = peer.sitting.game.view(describe)
        game = replace(game, waiting=vigil.waiting(), deadline=vigil.deadline)
    lobby = None
    if peer.lobby:
        gathering = peer.lobby.gathering()
        players = gathering.players if gathering else ()
        persons = people(players, peer.me, peer.game.log if peer.game else None)
        seats = tuple(
            replace(describe(player, person), ready=peer.lobby.is_ready(player))
            for player, person in zip(players, persons, strict=True)
        )
        lobby = _lobby_view(peer, peer.lobby, seats, bool(gathering and gathering.proposed))
    watchers = sum(key not in room.members for key in room.everyone())
    return TableView(peer.terms, game, lobby, watchers)


def _lobby_view(peer: "Peer", lobby: Lobby, seats: tuple[Person, ...], starting: bool) -> LobbyView:
    keys, gatherer = [person.key for person in seats], lobby.gatherer()
    late = [person.name for person in seats if not person.ready and not person.level]
    obstacle = None
    if not seats:
        obstacle = Text("Waiting to hear from the table.")
    elif len(seats) < (2 if lobby.last else max(2, peer.terms.players)):
        obstacle = Text("Waiting for more players.")
    elif late:
        obstacle = Text("Waiting for {names}.", names=", ".join(late))
    return LobbyView(
        seats=seats,
        gatherer=keys.index(gatherer) if gatherer and gatherer in keys else None,
        gathering=gatherer == peer.me,
        seated=peer.me in keys,
        wants_seat=peer.books.desk.sitting,
        starting=starting,
        obstacle=obstacle,
    )


def retold(updates: list[Update], game: Game) -> list[Update]:
    """A journal's story for a player who is back: what happened, then the turn that is open."""
    if not game.live:
        return updates[:1]  # the keys are gone, so the hand cannot be shown again
    told_again = [
        Update(tuple(e for e in update.events if not isinstance(e, events.Turn)), update.view)
        for update in updates
    ]
    return [*told_again, Update(tuple(game.open_turn(again=True)), updates[-1].view)]
