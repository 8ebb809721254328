"""The moves of a bout for the seats on this machine, whether players or bots choose them.

A move for the seat due is written at once, and any other waits as an intent. After every input,
`carry_out` raises hands for those, yields to other hands, and writes what has come due.

Only the seat due may write, yet a card can be thrown in out of turn. The thrower signs a `Raise`,
which names no card. The machine of the seat due answers with a `Yield` entry, without asking its
player. That makes the thrower due for one move, and it writes its card. A thrower with nothing more
to add signs a `Done`, and its machine then passes for it when its turn comes.

The player's commands come in through `obey`. Bots are asked through `prompts`, and answer through
`take_answer`. See "Throwing in out of turn" in `protocol/log.md`.
"""

from collections.abc import Iterator

from p2p_durak.rules import PASS, IllegalMove, Move, Phase, State, Verb, View, step
from p2p_durak.rules.raising import as_if_due, is_yet_to_answer, may_throw_in, unlent
from p2p_durak.table.api.commands import Habits, Play, SayDone, TakeBack
from p2p_durak.table.api.events import Noted
from p2p_durak.table.api.prompts import Answer, Prompt, Standing
from p2p_durak.table.api.views import Stage
from p2p_durak.table.game import bodies
from p2p_durak.table.game.intents import NOT_YOUR_TURN, Intent, check_early, why_too_late
from p2p_durak.table.game.local_game import LocalGame
from p2p_durak.table.game.participant import Participant
from p2p_durak.table.wire.entries import Done, Raise, Yield
from p2p_durak.table.wire.signing import Purpose
from p2p_durak.words import Problem, Text


def obey(participant: Participant, command: Play | SayDone | TakeBack, habits: Habits) -> None:
    """Raises Problem if the player may not do that now."""
    game = participant.game
    if not game.own():
        raise Problem(Text("You have no seat in this game."))
    state = game.log.replica.state
    if state is None:
        raise Problem(Text("The cards have not been dealt yet."))
    match command:
        case TakeBack():
            for seat in game.own():
                is_raised = seat in game.asides.throwers.hands
                game.intents.take_back(seat, game.raises_for(seat) if is_raised else None)
        case SayDone(seat, at):
            if seat not in game.own() or not may_throw_in(state, seat):
                raise Problem(Text("You have nothing to pass on in this bout."))
            # If a new rank has come since, the player is about to see it, and is asked again.
            _say_done(participant, seat, game.log.length if at is None else game.in_chain(at))
        case Play(move, at, ahead):
            chosen_in = state if at is None else game.log.state_at(game.in_chain(at))
            if chosen_in is None:
                raise Problem(Text("The table changed before that move was made. Look again."))
            seat = _seat_for(game, move, state)
            if seat != game.log.due and not habits.live:
                raise Problem(NOT_YOUR_TURN)
            _choose(participant, seat, Intent(move, chosen_in), ahead)


def take_answer(participant: Participant, answer: Answer, habits: Habits) -> None:
    game, seat = participant.game, answer.seat
    asked = next((p for p in prompts(participant, habits) if p.seat == seat), None)
    if asked is None or asked.moment != answer.moment:
        return
    try:
        if answer.move == PASS and asked.standing is not Standing.DUE and not asked.is_early:
            _say_done(participant, seat, game.log.length)
        else:
            _choose(participant, seat, Intent(answer.move, asked.view.state, by_bot=True), True)
    except Problem:
        # The reason would name the card, which is in a hand that the player may not see.
        why = Text(
            "The bot in {name}'s seat chose a move that is not allowed, so the mildest move "
            "was made for it. This is a fault in p2p-durak.",
            name=game.roster.names[seat],
        )
        participant.emit([Noted(why)])
        if not asked.is_early:
            mildest = bodies.mildest_move(asked.view)
            take_answer(participant, Answer(seat, answer.moment, mildest), habits)


def prompts(participant: Participant, habits: Habits) -> Iterator[Prompt]:
    """What a bot would need for each seat here that has something to decide."""
    game, log = participant.game, participant.game.log
    state = log.replica.state
    if state is None or log.replica.stage is not Stage.PLAY:
        return
    for seat in filter(participant.may_write, game.held()):
        # A seat that has been yielded to must throw. To any other, a yield changes nothing yet.
        must_throw = state.bout.lent_by is not None and state.turn == seat
        public = state if must_throw else unlent(state)
        is_done = seat in game.asides.throwers.done and not must_throw
        if game.intents.of(seat) or is_done or (view := game.seat_view(seat)) is None:
            continue
        own = view.state if must_throw else unlent(view.state)
        may_raise = log.may_raise(public, seat)
        if public.turn == seat:
            standing = Standing.DUE
        elif not _is_live(game, seat, habits):
            continue
        elif is_yet_to_answer(public, seat):
            own = as_if_due(own, seat)
            standing = Standing.MAY_RAISE if may_raise else Standing.WAITS
        elif may_raise and public.phase is Phase.DEFEND:
            standing = Standing.MAY_RAISE
        else:
            continue
        bout, play = state.bout, game.attempt or game.id
        moment = (play, state.bouts, bout.defender, bout.table, bout.taken, must_throw)
        yield Prompt(seat, moment, game.level_of(seat), View(seat, own, view.past), standing)


def carry_out(participant: Participant, habits: Habits) -> None:
    """Writes entries for the seats here, until none is due or one must wait for a decision.

    The loop ends, since each entry uses up a card, a raised hand or a turn.
    """
    game = participant.game
    while game.log.replica.stage is Stage.PLAY and game.live:
        _raise_hands(participant)
        seat = participant.seat_to_write()
        if seat is None:
            return
        intent, hands = game.next_intent(seat), game.asides.throwers.hands
        # Yielding comes before a standing pass, which might end the bout under a raised hand.
        if intent:
            game.intents.remove(seat, intent)
            _write(participant, seat, intent.move)
        elif hands and _is_live(game, seat, habits):
            raiser, hand = next(iter(hands.items()))
            participant.write(seat, Yield(raiser, hand.signature))
        elif game.passes_unasked(seat):
            _write(participant, seat, PASS)
        else:
            return


def _raise_hands(participant: Participant) -> None:
    game, log, throwers = participant.game, participant.game.log, participant.game.asides.throwers
    for seat in {*game.intents.seats(), *throwers.done}.difference(throwers.hands):
        key = log.raiser(seat)
        if key not in game.identities or not participant.may_write(seat):
            continue
        if game.raises_for(seat) or game.lets_helpers_in(seat):
            participant.hear(
                game.identities[key].sign(Purpose.ASIDE, Raise(log.id, log.head, seat))
            )


def _choose(participant: Participant, seat: int, intent: Intent, ahead: bool) -> None:
    game = participant.game
    own = game.own_state(seat)
    if why := why_too_late(intent, own):
        raise IllegalMove(why)
    if game.log.replica.stage is not Stage.PLAY or seat not in game.held():
        raise Problem(NOT_YOUR_TURN)
    if seat == own.turn:
        step(own, intent.move)
        _write(participant, seat, intent.move)
    else:
        check_early(intent.move, seat, own, ahead)
        game.intents.add(seat, intent)


def _write(participant: Participant, seat: int, move: Move) -> None:
    game = participant.game
    participant.write(seat, bodies.moved(game, seat, move, game.seats[seat].entropy))


def _say_done(participant: Participant, seat: int, length: int) -> None:
    game = participant.game
    if seat in game.held() and game.asides.throwers.is_still_done(seat, length):
        signer = game.identities[game.log.key_for(seat)]
        participant.hear(signer.sign(Purpose.ASIDE, Done(game.id, length, seat)))


def _seat_for(game: LocalGame, move: Move, state: State) -> int:
    """Which of the player's hands `move` is for: the one with its cards, or else the likeliest."""
    own = game.own()
    holders = [s for s in own if set(move.held) & game.own_state(s).hands[s].known]
    attacker = state.bout.attacker if move.verb is Verb.PASS else None
    return next(s for s in (*holders, state.turn, state.bout.lent_by, attacker, *own) if s in own)


def _is_live(game: LocalGame, seat: int, habits: Habits) -> bool:
    """Whether `seat` throws in out of turn, and yields to those who do. A bot always does."""
    return habits.live or bool(game.level_of(seat))
