"""The cards that the player drew in one game, and the private file that holds them."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from p2p_durak.rules import Card, Malformed, parse_card
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.words import Problem, Text

MAX_HANDS = 64 * 1024
_VERSION = 1

_Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class Hands(Struct, frozen=True):
    game: bytes
    player: bytes
    drawn: dict[tuple[bytes, int], tuple[Card, ...]]  # by chain and seat, in the order drawn

    def __repr__(self) -> str:
        return "Hands(…)"  # the game may yet go on, so they must not reach a log

    def with_earlier(self, earlier: "Hands") -> "Hands":
        """After a restart, a peer can no longer read the chains whose keys it has erased."""
        if (earlier.game, earlier.player) != (self.game, self.player):
            return self
        longer = {
            place: cards
            for place, cards in earlier.drawn.items()
            if len(cards) > len(self.drawn.get(place, ()))
        }
        return Hands(self.game, self.player, self.drawn | longer)


class _Versioned(Struct):
    version: int


class _Drawn(Struct):
    chain: _Id
    seat: Annotated[int, Meta(ge=0, le=5)]
    cards: Annotated[list[str], Meta(max_length=52)]


class _File(_Versioned):
    game: _Id
    player: _Id
    drawn: list[_Drawn]


def own_hands(game: LocalGame, with_bots: bool = False) -> Hands | None:
    """The player's seat and any taken over from a partner, and if asked, the bots' here."""
    drawn = {
        (chain.id, number): cards
        for chain in game.chains
        for number, seat in chain.seats.items()
        if (with_bots or number == chain.seat or number in chain.own()) and (cards := seat.drawn())
    }
    return Hands(game.roster.id, game.me, drawn) if drawn else None


def write_hands(hands: Hands) -> bytes:
    drawn = [
        _Drawn(chain.hex(), seat, list(map(str, cards)))
        for (chain, seat), cards in hands.drawn.items()
    ]
    return msgspec.json.encode(_File(_VERSION, hands.game.hex(), hands.player.hex(), drawn)) + b"\n"


def read_hands(data: bytes) -> Hands:
    """Checks the form only. `recall` checks the cards against the game."""
    try:
        if msgspec.json.decode(data, type=_Versioned).version != _VERSION:
            raise Problem(Text("The file with your hand needs a newer p2p-durak."))
        file = msgspec.json.decode(data, type=_File)
        drawn = {
            (bytes.fromhex(each.chain), each.seat): tuple(map(parse_card, each.cards))
            for each in file.drawn
        }
    except (msgspec.MsgspecError, UnicodeError, RecursionError, Malformed):
        # Without its cause, which may quote a card.
        raise Problem(Text("The file with your hand is damaged.")) from None
    return Hands(bytes.fromhex(file.game), bytes.fromhex(file.player), drawn)
