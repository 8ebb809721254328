"""The bodies of the entries that this machine writes: for its player, for its bots, and unasked."""

from typing import assert_never

from p2p_durak.deck.transcript import Entropy
from p2p_durak.rules import KEEP, PASS, SWAP, TAKE, IllegalMove, Move, View, step
from p2p_durak.table.api.commands import AnswerCut, ChooseDealer, Habits
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.wire.entries import Body, Choose, Claim, Cut, DeckOffer
from p2p_durak.words import Problem, Text


def unasked(
    game: LocalGame, seat: int, habits: Habits, victim: bytes | None, entropy: Entropy
) -> Body | None:
    """The entry for `seat` if it needs no decision now, or a standing preference gives one."""
    log, level = game.log, game.level_of(seat)
    if level:
        habits, victim = Habits(), None
    match log.replica.stage:
        case Stage.SHUFFLE | Stage.DEAL | Stage.CALL | Stage.RESTOCK:
            return game.seats[seat].duty(log.context(seat), entropy)
        case Stage.CLAIM:
            if habits.redeal and (dealt := log.replica.dealt):
                return game.seats[seat].claim(log.context(seat), dealt, entropy)
            return Claim((), ())
        case Stage.OFFER:
            others = [key if s != seat else None for s, key in enumerate(game.roster.keys)]
            return DeckOffer(others.index(victim) if victim and victim in others else None)
        case Stage.SWAP:
            view = game.seat_view(seat)
            swap = habits.swap and view is not None and SWAP in view.legal
            return moved(game, seat, SWAP if swap else KEEP, entropy)
        case Stage.CUT if level == "easy":  # the trick needs somebody who falls for it
            return _cut(game, entropy)
        case Stage.CHOOSE | Stage.CUT if not habits.ask:
            return mildest(game, seat, entropy)
        case Stage.CHOOSE | Stage.CUT | Stage.PLAY | Stage.OVER:
            return None
        case _:
            assert_never(log.replica.stage)


def mildest(game: LocalGame, seat: int, entropy: Entropy) -> Body:
    """What is played when the clock runs out: take, pass, or lead the cheapest card."""
    view = game.seat_view(seat)
    if view is None:
        return Choose(seat) if game.log.replica.stage is Stage.CHOOSE else Cut(0)
    return moved(game, seat, mildest_move(view), entropy)


def mildest_move(view: View) -> Move:
    def cost(move: Move) -> tuple[bool, int, bool, int]:
        card = move.cards[-1] if move.cards else None
        trump = card is not None and card.suit == view.state.trump
        return move not in (TAKE, PASS), len(move.cards), trump, card or 0

    return min(view.legal, key=cost)


def moved(game: LocalGame, seat: int, move: Move, entropy: Entropy) -> Body:
    """Raises IllegalMove before anything is proved or signed."""
    public, view = game.log.replica.state, game.seat_view(seat)
    if public is None or view is None:
        raise IllegalMove(Text("The cards have not been dealt yet."))
    step(view.state, move)
    return game.seats[seat].move(game.log.context(seat), public, move, entropy)


def decided(game: LocalGame, command: ChooseDealer | AnswerCut) -> tuple[int, Body]:
    """The entry for the player's `command`; raises Problem if it is not theirs to give now."""
    seat, stage = game.due_here(), game.log.replica.stage
    if not game.own():
        raise Problem(Text("You have no seat in this game."))
    if seat is None or seat not in game.own():
        raise Problem(Text("It's not your turn."))
    entropy = game.seats[seat].entropy
    match command:
        case ChooseDealer(dealer) if stage is Stage.CHOOSE:
            if dealer not in game.log.replica.cap:
                raise Problem(Text("The dealer must be one of the losing team."))
            return seat, Choose(dealer)
        case AnswerCut(accept) if stage is Stage.CUT:
            return seat, _cut(game, entropy) if accept else Cut(0)
    raise Problem(Text("That is not what the table is waiting for."))


def _cut(game: LocalGame, entropy: Entropy) -> Cut:
    return Cut(1 + int.from_bytes(entropy(8)) % (game.log.replica.options.deck - 1))
