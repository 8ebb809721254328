"""How a game looks to this machine's player."""

from dataclasses import replace
from functools import lru_cache

from p2p_durak.rules import Move, Phase
from p2p_durak.rules.raising import is_yet_to_answer, may_throw_in, unlent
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
        has_live_throws=game.roster.first.has_live_throws,
        done=() if outcome else _done(game),
        intents={seat: moves for seat in own if (moves := _intended(game, seat)) and not outcome},
        decided=game.is_decided(),
        practice=game.attempt is not None,
    )


def _done(game: LocalGame) -> tuple[int, ...]:
    """Those who have said so, and those whom the present round has passed."""
    state, done = game.log.replica.state, game.asides.throwers.done
    if state is None:
        return ()
    is_round = unlent(state).phase is Phase.THROW_IN
    throwers = (seat for seat in state.bout.throwers if may_throw_in(state, seat))
    return tuple(s for s in throwers if s in done or (is_round and not is_yet_to_answer(state, s)))


def _intended(game: LocalGame, seat: int) -> tuple[Move, ...]:
    return tuple(intent.move for intent in game.intents.of(seat) if not intent.taken_back)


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
