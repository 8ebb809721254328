"""What a thrower can do at any moment of a bout, as an interface needs to know it."""

from collections.abc import Hashable
from dataclasses import replace

from p2p_durak.rules import Card, Move, Verb, View, fits, legal_moves
from p2p_durak.rules.raising import as_if_due, may_throw_in, unlent
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import GameView, Stage


def bout_of(game: GameView | None) -> Hashable:
    """A value that changes when a bout ends or is transferred."""
    return game and game.state and (game.id, game.state.bouts, game.state.bout.defender)


def moment_of(game: GameView | None) -> Hashable:
    """A value that changes whenever the player may have a new move to make. A yield gives none."""
    if game is None:
        return None
    bout = game.state.bout if game.state and game.stage is Stage.PLAY else None
    table = (bout_of(game), bout.table, bout.taken) if bout else game.length
    return game.id, game.continuations, table, game.due, game.own


def fitting(view: View) -> tuple[Card, ...]:
    """The cards that this seat could throw in, now or as soon as it is let in."""
    if not may_throw_in(view.state, view.seat):
        return ()
    return tuple(card for card in view.hand if fits(view.state, card))


def moves_for(game: GameView, view: View) -> tuple[Move, ...]:
    """The legal moves of a seat that is due, and for any other the throws that it may choose."""
    if game.outcome or game.stage is not Stage.PLAY or view.seat not in game.own:
        return ()
    if view.seat == game.due and not game.decided:
        return view.legal
    if not may_throw_in(view.state, view.seat):
        return ()
    moves = legal_moves(as_if_due(view.state, view.seat))
    return tuple(move for move in moves if move.verb is Verb.ATTACK)


def waiting_cards(game: GameView, seat: int) -> frozenset[Card]:
    """The cards that `seat` has chosen, and that are not on the table yet."""
    return frozenset(card for move in game.intents.get(seat, ()) for card in move.held)


def without_yield(update: Update) -> Update:
    """A yield lasts some milliseconds, so a person is shown one only if it holds the game up."""
    game = update.view.game
    if not (game and game.state and game.state.bout.lent_by is not None):
        return update
    if game.outcome or game.waiting or game.my_turn:
        return update
    state = unlent(game.state)
    views = {seat: view._replace(state=unlent(view.state)) for seat, view in game.views.items()}
    decided = state.turn in game.own and state.turn in game.done
    shown = replace(game, state=state, views=views, due=state.turn, decided=decided)
    return replace(update, view=replace(update.view, game=shown))
