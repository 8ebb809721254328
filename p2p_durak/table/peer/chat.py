"""Table talk: signed, outside the log, and binding on nobody."""

from p2p_durak.rules import Card
from p2p_durak.table.api import events
from p2p_durak.table.api.views import fingerprint
from p2p_durak.table.game.local_game import Game
from p2p_durak.table.links.presences import Room
from p2p_durak.table.links.rate_limit import Allowances
from p2p_durak.table.lobby.lobby import Lobby
from p2p_durak.table.wire.encoding import unpack_any
from p2p_durak.table.wire.frames import Ask, Say, Talk
from p2p_durak.table.wire.roster import Player, display_names
from p2p_durak.table.wire.signing import Signed
from p2p_durak.words import printable

RATE, BURST = 1, 10
_RECENT = 10_000  # serials count milliseconds


class Ear:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._heard: dict[bytes, None] = {}
        self._allowances = Allowances(RATE, 2 * BURST)

    def hear(self, signed: Signed, game: Game | None, lobby: Lobby | None) -> events.Event | None:
        """None for talk that is old, repeated, too fast or not the speaker's to make."""
        room, talk = self._room, unpack_any(signed.payload, Talk)
        speaker = room.last(signed.key)
        if speaker is None or talk.table != room.table or signed.digest in self._heard:
            return None
        signed.check()
        if talk.serial < speaker.serial - _RECENT:
            return None
        if not self._allowances.take(signed.key, room.members | {room.me}, room.now):
            return None
        self._heard[signed.digest] = None
        if len(self._heard) > 1024:
            del self._heard[next(iter(self._heard))]
        seat = (
            game.roster.keys.index(signed.key) if game and signed.key in game.roster.keys else None
        )
        if isinstance(talk, Say):
            return events.Said(seat, name_of(speaker.party[0], game, lobby), printable(talk.text))
        if game is None or seat is None or not game.live:
            return None
        if isinstance(talk, Ask):
            attacker = attacker_of(game, signed.key)
            return None if attacker is None else events.Asked(attacker)
        return events.Suggested(seat, Card(talk.card))


def name_of(speaker: Player, game: Game | None, lobby: Lobby | None) -> str:
    """Someone without a seat can't pass for a player, whatever they call themselves."""
    gathering = lobby.gathering() if lobby else None
    players = gathering.players if gathering else game.roster.first.players if game else ()
    names = dict(zip((player.key for player in players), display_names(players), strict=True))
    return names.get(speaker.key) or f"[{fingerprint(speaker.key)[:4]}] {printable(speaker.name)}"


def attacker_of(game: Game, key: bytes) -> int | None:
    """The attacker's seat, if `key` plays it."""
    state = game.log.replica.state
    return state.bout.attacker if state and game.key_for(state.bout.attacker) == key else None
