"""How the table looks to this player, drawn from the peer's state."""

from dataclasses import replace
from typing import TYPE_CHECKING

from p2p_durak.table import events as told
from p2p_durak.table.events import Closed, Update
from p2p_durak.table.frames import Wish
from p2p_durak.table.game import Game, people
from p2p_durak.table.lobby import Lobby
from p2p_durak.table.roster import Player
from p2p_durak.table.views import LobbyView, Person, TableView
from p2p_durak.words import Text

if TYPE_CHECKING:
    from p2p_durak.table.peer import Peer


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


def reason_to_go(peer: "Peer") -> Closed | None:
    """Why this player's evening at the table is over, if it is."""
    room, lobby, game = peer.room, peer.lobby, peer.game
    if lobby and game and 0 < peer.terms.games <= game.roster.first.number:
        return Closed()
    if lobby and peer.books.desk.sitting and lobby.has_refused(peer.books.party()[:1]):
        return Closed(Text("You were turned away from this table. Try another one."), True)
    if peer.books.desk.sitting and not peer.wishes.patient and _is_full(peer):
        why = Text(
            "The table is full. Watch it with 'watch', or wait for a seat with 'join --wait'."
        )
        return Closed(why, True)
    if lobby is None or lobby.gatherer() is not None:
        return None
    if game:
        return Closed(Text("Everyone has left the table."))
    if any(presence.progress for presence in room.everyone().values()):
        return None  # the table has outlived its opener, and its game is on the way to us
    opener = room.last(peer.books.desk.charter.opener)
    if opener and opener.wish is not Wish.SIT:
        return Closed(Text("The opener has closed the table. Open another, or join one."), True)
    return Closed(Text("The table can no longer be reached. Run 'p2p-durak doctor'."), True)


def _is_full(peer: "Peer") -> bool:
    keys: tuple[bytes, ...] = ()
    if peer.lobby:
        gathering = peer.lobby.gathering()
        keys = tuple(player.key for player in gathering.players) if gathering else ()
    elif peer.game:
        # A game that we are still catching up with may be over, and a seat free.
        hosts = (peer.room.here(key) for key in peer.game.roster.hosts)
        if any(host and host.progress and not host.progress.over for host in hosts):
            keys = peer.game.roster.keys
    return len(keys) >= peer.terms.capacity and peer.me not in keys


def retold(updates: list[Update], game: Game) -> list[Update]:
    """A journal's story for a player who is back: what happened, then the turn that is open."""
    if not game.live:
        return updates[:1]  # the keys are gone, so the hand cannot be shown again
    told_again = [
        Update(tuple(e for e in update.events if not isinstance(e, told.Turn)), update.view)
        for update in updates
    ]
    return [*told_again, Update(tuple(game.open_turn(again=True)), updates[-1].view)]
