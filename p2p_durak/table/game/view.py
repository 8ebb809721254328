"""How a game looks to this machine's player."""

from dataclasses import replace
from functools import lru_cache

from p2p_durak.table.api.views import GameView, Person, Stage
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.wire.roster import Player, display_names
from p2p_durak.words import printable


def game_view(game: LocalGame) -> GameView:
    log, replica, outcome = game.log, game.log.replica, game.outcome
    players, gone = [], log.gone
    for seat, person in enumerate(people(game.roster.first.players, game.me)):
        holder = log.holder(seat)
        if holder is None:
            person = replace(person, resigned=True)
        elif holder.key != person.key:
            person = replace(person, played_by=game.roster.keys.index(holder.key))
        players.append(replace(person, gone=True) if seat in gone else person)
    own = game.own()
    pinned = {line.key: line.duraks for line in game.roster.first.score}
    seen = sorted({*own} if game.seat is None else {game.seat, *own})
    return GameView(
        id=game.roster.id,
        number=game.roster.first.number,
        options=replica.options,
        players=tuple(players),
        seat=game.seat,
        own=own,
        length=game.length,
        stage=Stage.OVER if outcome else replica.stage,
        due=None if outcome else log.due,
        dealer=replica.dealer,
        cap=replica.cap,
        shuffled=tuple(replica.deck.keys),
        proofs=replica.proofs,
        state=replica.state,
        views={seat: view for seat in seen if (view := game.seat_view(seat))},
        outcome=outcome,
        pinned=tuple(pinned.get(key, 0) for key in game.roster.keys),
        continuations=len(game.earlier),
        only_clashes=any(chain.charges for chain in log.chains) and not log.cheats,
    )


@lru_cache(maxsize=16)  # every view needs them, and cleaning names is slow
def people(players: tuple[Player, ...], me: bytes) -> tuple[Person, ...]:
    """`players` as an interface sees them, before anything that only a peer knows is added."""
    names = dict(zip((player.key for player in players), display_names(players), strict=True))
    return tuple(
        Person(
            key=player.key,
            name=names[player.key],
            level=printable(player.level) or ("?" if player.level else ""),
            host=names.get(player.host, "?") if player.level else "",
            me=player.key == me,
            given=printable(player.name),
        )
        for player in players
    )
