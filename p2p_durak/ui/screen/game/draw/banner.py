"""The line across the table that says whose move it is, or what is being waited for."""

from math import ceil, floor, isfinite
from typing import assert_never

from p2p_durak.rules import STOP, Phase, State, Verb, View
from p2p_durak.table.api.views import Delay, GameView, Reason, Stage, TableView, Waiting
from p2p_durak.ui.control.idle import own_idle_at
from p2p_durak.ui.control.throwing import fitting
from p2p_durak.ui.control.window import Countdown
from p2p_durak.ui.screen.common.labels import minutes
from p2p_durak.ui.screen.kit.canvas import Span
from p2p_durak.ui.text import playing_on
from p2p_durak.ui.text.evening import CATCHING_UP
from p2p_durak.ui.text.i18n import card_names, listed, tr
from p2p_durak.ui.text.narrate import result
from p2p_durak.words import Text

_BAR = 8  # cells


def play_on_notice(game: GameView, now: float, asked: bool) -> Span | None:
    """The line above the banner while there is a question of playing on."""
    question = game.question
    if question is None:
        return None
    if game.waiting and asked:
        return _waiting(game, game.waiting, now), "alarm"
    if game.waiting:
        return next(
            ((tr(line), "plate") for line in playing_on.yet_to_answer(question, game)), None
        )
    if game.outcome is None or question.ends is None:
        return None
    lines = [playing_on.interruption(game.outcome, game), *playing_on.yet_to_answer(question, game)]
    return f"{' '.join(map(tr, lines))}  {minutes(question.ends - now)}", "plate"


def banner(view: TableView, game: GameView, now: float, asked: bool = False) -> Span:
    if game.question and asked:
        return playing_on.offer(game.question, game), "turn"
    if game.question and game.outcome:
        return tr(playing_on.deciding(game.question, game)), "plate,accent"
    if game.outcome:
        lost = game.seat in (*game.outcome.durak, *game.outcome.lost)
        lost = lost or game.outcome.reason is Reason.CHEATED
        return result(game.outcome, game), "alarm" if lost else "turn"
    if game.waiting:
        is_mild = game.waiting.why is Delay.IDLE and now < game.waiting.grace_ends
        return _waiting(game, game.waiting, now), "plate,accent" if is_mild else "alarm"
    if game.catching_up and game.own:
        return tr(CATCHING_UP), ""
    if game.due is None:
        return "", ""
    name = game.players[game.due].name
    clock = "" if game.deadline is None else "  " + minutes(game.deadline - now)
    if (idle_at := own_idle_at(view)) is not None and now >= idle_at:
        clock = " · " + tr(Text("awaited for {time}", time=_time_due(game, now)))
    mine = game.due in game.own
    if game.stage is Stage.PLAY and game.state:
        if not mine:
            return tr(_their_move(game.state, name)) + clock, ""
        label = (
            Text("YOUR MOVE") if game.due == game.seat else Text("YOUR MOVE for {name}", name=name)
        )
        return f"► {tr(label)} · {tr(_my_move(game, game.state))}{clock} ◄", "turn"
    if mine and game.stage is Stage.CHOOSE:
        return tr(Text("Your team lost. Which of you deals?")) + clock, "turn"
    if mine and game.stage is Stage.CUT:
        dealer = game.players[game.dealer].name
        return tr(Text("{name} offers you the deck. Will you cut?", name=dealer)) + clock, "turn"
    return tr(_preparation(game.stage, name)) + clock, ""


def window_banner(game: GameView, view: View, countdown: Countdown | None) -> Span:
    bout = view.state.bout
    if not fitting(view):
        what = Text("nothing to throw in")
    elif bout.taken:
        what = Text("{name} takes: add cards, or no more", name=game.players[bout.defender].name)
    else:
        what = Text("throw in, or say done")
    if countdown is None or countdown.left is None:
        return f"► {tr(what)} ◄", "turn"
    full = ceil(_BAR * countdown.left / countdown.whole)
    passing = tr(Text("done in {seconds}", seconds=ceil(countdown.left)))
    line = f"{tr(what)} · {passing} {'═' * full}{'·' * (_BAR - full)}"
    return (f"► {line} ◄", "turn") if fitting(view) else (line, "plate")


def throw_banner(game: GameView, view: View, now: float) -> Span:
    """For a thrower with a card that fits, while the defender thinks."""
    line = tr(_their_move(view.state, game.players[view.state.bout.defender].name))
    clock = "" if game.deadline is None else "  " + minutes(game.deadline - now)
    return f"{line}{clock} · {tr(Text('you may throw in now'))}", "plate,accent"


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
    if bout.taken:
        return Text("{name} takes: add cards, or no more", name=defender)
    return Text("throw in, or say done")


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
        case Stage.REDEAL:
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
