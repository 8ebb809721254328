"""The line across the table that says whose move it is, or what is being waited for."""

from math import ceil, floor, isfinite
from typing import assert_never

from p2p_durak.rules import STOP, Phase, State, Verb
from p2p_durak.table.api.views import Delay, GameView, Reason, Stage, TableView, Waiting
from p2p_durak.ui.present.game.hand import ShownHand
from p2p_durak.ui.present.game.idle import own_idle_at
from p2p_durak.ui.present.game.window import Countdown
from p2p_durak.ui.present.offers import Line, Tone
from p2p_durak.ui.present.scenes import Banner
from p2p_durak.ui.text import playing_on
from p2p_durak.ui.text.evening import CATCHING_UP
from p2p_durak.ui.text.i18n import card_names, listed, tr
from p2p_durak.ui.text.labels import minutes
from p2p_durak.ui.text.narrate import result
from p2p_durak.words import Text


def play_on_notice(game: GameView, now: float, asked: bool) -> Line | None:
    """The line above the banner while there is a question of playing on."""
    question = game.question
    if question is None:
        return None
    if game.waiting and asked:
        return Line(_waiting(game, game.waiting, now), "alarm")
    awaited = playing_on.yet_to_answer(question, game)
    if game.waiting:
        return Line(tr(awaited[0]), "quiet") if awaited else None
    if game.outcome is None:
        return None
    lines = [playing_on.interruption(game.outcome, game), *awaited]
    left = "" if question.ends is None else "  " + minutes(question.ends - now)
    return Line(" ".join(map(tr, lines)) + left, "quiet")


def banner(view: TableView, game: GameView, now: float, asked: bool = False) -> Banner:
    def news(text: str, tone: Tone) -> Banner:
        return Banner(Line(text, tone), (game.id, game.length, text))

    if game.question and asked:
        return news(playing_on.offer(game.question, game), "result")
    if game.question and game.outcome:
        return news(tr(playing_on.deciding(game.question, game)), "note")
    if game.outcome:
        lost = game.seat in (*game.outcome.durak, *game.outcome.lost)
        lost = lost or game.outcome.reason is Reason.CHEATED
        return Banner(Line(result(game.outcome, game), "alarm" if lost else "result"))
    if waiting := game.waiting:
        is_mild = waiting.why is Delay.IDLE and now < waiting.grace_ends
        return Banner(Line(_waiting(game, waiting, now), "note" if is_mild else "alarm"), waiting)
    if game.catching_up and game.own:
        return news(tr(CATCHING_UP), "")
    return Banner(Line("")) if game.due is None else _whose_move(view, game, game.due, now)


def _whose_move(view: TableView, game: GameView, due: int, now: float) -> Banner:
    name, is_mine, clock = game.players[due].name, due in game.own, _clock(game, now)
    idle_at = own_idle_at(view)
    if is_idle := idle_at is not None and now >= idle_at:
        clock = " · " + tr(Text("awaited for {time}", time=_time_due(game, now)))
    if game.stage is Stage.PLAY and game.state:
        if not is_mine:
            return Banner(Line(tr(_their_move(game.state, name)) + clock))
        label = Text("YOUR MOVE") if due == game.seat else Text("YOUR MOVE for {name}", name=name)
        line = Line(f"{tr(label)} · {tr(_my_move(game, game.state))}{clock}", "call")
        return Banner(line, idle_at if is_idle else game.deadline)
    if is_mine and game.stage is Stage.CHOOSE:
        question = Text("Your team lost. Which of you deals?")
    elif is_mine and game.stage is Stage.CUT:
        dealer = game.players[game.dealer].name
        question = Text("{name} offers you the deck. Will you cut?", name=dealer)
    else:
        return Banner(Line(tr(_preparation(game.stage, name)) + clock))
    return Banner(Line(tr(question) + clock, "result"), (game.id, game.stage, is_idle))


def thrower_banner(hand: ShownHand, countdown: Countdown | None, now: float) -> Banner | None:
    """For a thrower who has something to decide, or a card to throw, without being awaited."""
    game, state = hand.game, hand.view.state
    left = countdown.left if countdown else None
    if hand.is_due and left is None:
        return None
    defender = game.players[state.bout.defender].name
    if hand.is_deciding and (countdown or hand.lit) and not hand.waiting:
        what = tr(_throw_in(state, defender) if hand.lit else Text("nothing to throw in"))
        if countdown is None or left is None:
            return Banner(Line(what, "call"))
        what += " · " + tr(Text("done in {seconds}", seconds=ceil(left)))
        return Banner(Line(what, "call" if hand.lit else "quiet"), left=left / countdown.whole)
    if state.phase is Phase.DEFEND and game.throws(hand.view.seat) and hand.lit - hand.waiting:
        line = tr(_their_move(state, defender)) + _clock(game, now)
        return Banner(Line(f"{line} · {tr(Text('you may throw in now'))}", "note"))
    return None


def _clock(game: GameView, now: float) -> str:
    return "" if game.deadline is None else "  " + minutes(game.deadline - now)


def _throw_in(state: State, defender: str) -> Text:
    if state.bout.taken:
        return Text("{name} takes: add cards, or no more", name=defender)
    return Text("throw in, or say done")


def _my_move(game: GameView, state: State) -> Text:
    bout = state.bout
    defender = game.players[bout.defender].name
    legal = game.my_turn.legal if game.my_turn else ()
    can_play = any(move.cards for move in legal)
    if state.phase is Phase.LEAD:
        return Text("attack {name}", name=defender)
    if state.phase is Phase.DEFEND:
        verbs, cards = {move.verb for move in legal}, card_names(bout.unbeaten)
        if Verb.SHOW in verbs and Verb.TRANSFER in verbs:
            return Text("beat {cards}, transfer, show, or take", cards=cards)
        if Verb.SHOW in verbs:
            return Text("beat {cards}, show your trump, or take", cards=cards)
        if Verb.TRANSFER not in verbs:
            return (
                Text("beat {cards} or take", cards=cards) if can_play else Text("you can only take")
            )
        if Verb.BEAT in verbs:
            return Text("beat {cards}, transfer, or take", cards=cards)
        return Text("transfer {cards} or take", cards=cards)
    if not can_play and STOP in legal and state.awaits_consent:
        return Text("say done to let the others throw in, or stop")
    if not can_play:
        return Text("nothing to throw in: say done")
    if bout.lent_by is not None:
        return Text("you raised your hand: throw in a card")
    return _throw_in(state, defender)


def _their_move(state: State, name: str) -> Text:
    if state.phase is Phase.LEAD:
        return Text("{name} is about to attack…", name=name)
    if state.phase is Phase.DEFEND:
        return Text("{name} is defending…", name=name)
    return Text("{name} may throw in…", name=name)


def _preparation(stage: Stage, name: str) -> Text:
    match stage:
        case Stage.CHOOSE:
            return Text("{name} is choosing the dealer…", name=name)
        case Stage.CUT:
            return Text("{name} has been offered the deck…", name=name)
        case Stage.SHUFFLE:
            return Text("Everyone shuffles, so nobody knows the order.")
        case Stage.CALL:
            return Text("Finding the lowest trump…")
        case Stage.CLAIM:
            return Text("Has anyone five of a suit?")
        case Stage.RESTOCK:
            return Text("Making the stock again…")
        case Stage.OFFER | Stage.DEAL | Stage.SWAP | Stage.PLAY | Stage.OVER:
            return Text("Dealing…")
        case _:
            assert_never(stage)


def _waiting(game: GameView, waiting: Waiting, now: float) -> str:
    name = game.players[waiting.seat].name
    match waiting.why:
        case Delay.UNREACHABLE:
            why = Text("Waiting for {name}, who can't be reached", name=name)
        case Delay.STALLED:
            why = Text("Waiting for {name}, whose program has stalled", name=name)
        case Delay.OVERTIME:
            why = Text("Waiting for {name}, who is out of time", name=name)
        case Delay.IDLE:
            why = Text("{name} has not moved for {time}", name=name, time=_time_due(game, now))
        case _:
            assert_never(waiting.why)
    line = tr(why)
    has_vote = bool(game.own) and game.seat not in waiting.stopped
    if has_vote and not waiting.may_abandon:
        left = minutes(waiting.grace_ends - now)
        is_idle = waiting.why is Delay.IDLE  # two bare times would be taken for each other
        line += " · " + tr(Text("vote in {time}", time=left)) if is_idle else "  " + left
    if waiting.stopped:
        names = listed(game.players[seat].name for seat in waiting.stopped)
        line += " · " + tr(Text("stopped waiting: {names}", names=names))
    if not has_vote and not waiting.alone and isfinite(waiting.alone_at):
        line += " · " + tr(Text("stop alone in {time}", time=minutes(waiting.alone_at - now)))
    return line


def _time_due(game: GameView, now: float) -> str:
    return minutes(0 if game.due_since is None else floor(now - game.due_since))
