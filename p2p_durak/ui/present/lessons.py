"""The lessons, played at the same table and with the same offers as a real game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from p2p_durak.rules import View
from p2p_durak.table.api import commands
from p2p_durak.table.api.commands import Command
from p2p_durak.ui.input.typed import read_line
from p2p_durak.ui.learn.lesson_table import LessonTable
from p2p_durak.ui.learn.lessons import LESSONS, Advice, heading
from p2p_durak.ui.present import reference
from p2p_durak.ui.present.context import Context, Place
from p2p_durak.ui.present.game.play import GamePlay
from p2p_durak.ui.present.offers import Kind, Line, Offer, Sheet, offer, timely
from p2p_durak.ui.present.scenes import Banner, PlaceScene, WaitScene
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import result
from p2p_durak.words import Problem, Text


def show_lessons(context: Context, instead_of: Place | None = None) -> None:
    def begin(number: int) -> None:
        context.stack.enter(LessonPlace(context, number), instead_of)

    rows = tuple(
        offer(f"lesson {number + 1}", lesson.title, partial(begin, number))
        for number, lesson in enumerate(LESSONS)
    )
    context.stack.open(lambda: Sheet("lessons", tr(Text("Learn to play")), rows=rows))


class LessonPlace(Place):
    def __init__(self, context: Context, number: int) -> None:
        self._context, self._number, self._lesson = context, number, LESSONS[number]
        self._table = LessonTable(self._lesson, heading(number))
        self._play = GamePlay(context, self._send, solo=True, counts_down=False)
        self._advice: Advice | None = None
        self._is_over = False
        context.stack.say(heading(number))
        self._take_updates()

    def advance(self) -> None:
        play, stack = self._play, self._context.stack
        for frame in play.frames():
            game = frame.view.game
            if game and game.state and self._lesson.done(game.state) and not self._is_over:
                # The rules have begun the next bout, which is no part of the lesson.
                idle = View(0, game.views[0].state._replace(turn=None))
                play.view = replace(frame.view, game=replace(game, due=None, views={0: idle}))
                self._is_over = True
                stack.say(*[result(game.outcome, game)] if game.outcome else [])
        play.act_unasked(is_busy=False)
        if play.game and play.game.state and (play.pacer.is_caught_up or self._advice is None):
            advice = self._lesson.advice(play.game.state, self._table.played)
            if advice != self._advice:
                self._advice = advice
                stack.say(self._coach)

    def wake_at(self) -> float | None:
        return self._play.wake_at()

    def offers(self) -> list[Offer]:
        context, number = self._context, self._number
        onward = partial(self._turn_to, number + 1)
        again = partial(self._turn_to, number)
        is_last = number + 1 == len(LESSONS)
        is_passed = self._is_over and self._advice == self._lesson.closing
        kind = Kind.ANSWER if self._is_over else Kind.MENU
        steps = [timely("again", Text("again"), again, self._is_over, kind=kind)]
        if not is_last:
            # It can be skipped from the menu, but is not done until its point has been made.
            label = Text("next lesson") if is_passed else Text("skip this lesson")
            kind = Kind.ANSWER if is_passed else Kind.MENU
            steps.insert(0, timely("next-lesson", label, onward, self._is_over, kind=kind))
        return [
            *([] if self._is_over else self._play.offers()),
            *steps,
            offer(
                "lessons", Text("all lessons"), partial(show_lessons, context, self), Kind.BUTTON
            ),
            reference.to_read(
                context, "rules", Text("Rules"), lambda: reference.rules(self._table.view)
            ),
            offer("leave", Text("leave"), partial(context.stack.leave, self), Kind.BUTTON),
        ]

    def read(self, line: str) -> None:
        command = read_line(line, self._table.view)
        if isinstance(command, commands.Leave):
            self._context.stack.leave(self)
        elif isinstance(command, commands.Play | commands.AskHelpers):
            self._send(command)
        else:
            raise Problem(Text("That can't be done here."))

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        view, game = self._play.view, self._play.game
        if view is None or game is None:
            return PlaceScene(heading(self._number), WaitScene(""))
        body = replace(self._play.scene(view, game, offers), coach=self._coach)
        if self._is_over:
            is_finished = self._number + 1 == len(LESSONS) and self._advice == self._lesson.closing
            answers = (each.id for each in offers if each.kind is Kind.ANSWER)
            body = replace(body, first="leave" if is_finished else next(answers), asking="")
        if self._is_over and not game.outcome:
            body = replace(body, banner=Banner(Line(tr(Text("The bout is over.")))))
        return PlaceScene(heading(self._number), body, alert=self._play.alert)

    @property
    def _coach(self) -> str:
        return self._advice.worded(typed=not self._context.manner.is_drawn) if self._advice else ""

    def _send(self, command: Command) -> None:
        self._table.send(command)
        self._take_updates()

    def _take_updates(self) -> None:
        for update in self._table.take_updates():
            self._play.pacer.add(update)

    def _turn_to(self, number: int) -> None:
        self._context.stack.enter(LessonPlace(self._context, number), instead_of=self)
