"""The lessons in plain text, with the same questions and typed moves as a real game."""

import asyncio

from p2p_durak.table.api import commands, events
from p2p_durak.ui.control.hints import find_hint
from p2p_durak.ui.input.typed import HELP, Vocabulary, read_line
from p2p_durak.ui.learn.lessons import LESSONS, Advice, heading
from p2p_durak.ui.learn.practice import Practice
from p2p_durak.ui.plain import describe, numbers
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.text.explain import explain
from p2p_durak.ui.text.narrate import narrate, result
from p2p_durak.words import Problem, Text

_WORDS = Vocabulary(
    **describe.LOOKING,
    next="suivant suite дальше",
    again="refaire заново",
    quit="exit leave quitter partir выйти уйти выход",
)
_HELP = Text("In a lesson: hint, hand, table, rules. next: skip it. again: restart it. quit: stop.")


async def learn(console: Console) -> None:
    console.say(_HELP)
    number: int | None = 0
    while number is not None and number < len(LESSONS):
        number = await _PlainLesson(number, console).run()


class _PlainLesson:
    def __init__(self, number: int, console: Console) -> None:
        self._number, self._lesson = number, LESSONS[number]
        self._console = console
        self._say = console.say
        self._practice = Practice(self._lesson, heading(number))
        self._numbers = numbers.MoveNumbers()
        self._advised: Advice | None = None

    @property
    def _is_done(self) -> bool:
        return self._lesson.done(self._practice.state)

    async def run(self) -> int | None:
        """Returns the number of the lesson to go to, or None to stop."""
        self._say("", heading(self._number))
        self._tell()
        while not (self._is_done and self._number + 1 == len(LESSONS)):
            line = await self._console.read()
            word = "quit" if line is None else _WORDS.meaning(line)
            if line is None or word == "quit":
                break
            if word == "again":
                return self._number
            if word == "next" or (self._is_done and not line):
                return self._number + 1
            try:
                await self._obey(word, line)
            except Problem as problem:
                self._say(problem.text)
        return None

    def _tell(self) -> None:
        updates = self._practice.take_updates()
        for update in updates:
            self._say(*(narrate(event, update.view) for event in update.events))
        game = self._practice.view.game
        if game and game.outcome:
            self._say(result(game.outcome, game))
        if (advice := self._lesson.advice(self._practice.state)) != self._advised:
            self._advised = advice
            self._say(advice.worded(typed=True))
        if not any(isinstance(e, events.Refused) for update in updates for e in update.events):
            self._ask()

    def _ask(self) -> None:
        if not self._is_done:
            self._say(*describe.question(self._practice.view))
            self._numbers.note_listed(self._practice.view.game)
        elif self._number + 1 < len(LESSONS):
            self._say(Text("Press Enter for the next lesson, or type again or quit."))

    async def _obey(self, word: str | None, line: str) -> None:
        view, game = self._practice.view, self._practice.view.game
        if word == "hand" and game:
            self._say(*describe.hands(game))
        elif word == "table":
            self._say(*describe.table(view))
        elif word == "rules":
            self._say(*explain(view.terms.options))
        elif word == "help":
            self._say(numbers.HELP, *HELP[:2], _HELP)
        elif not line or self._is_done:
            self._ask()
        elif word == "hint" and game and (game.my_turn or game.throws(0)):
            self._say((await asyncio.to_thread(find_hint, game.views[0])).text)
        else:
            command = self._numbers.read(line, view) or read_line(line, view)
            if not isinstance(command, commands.Play | commands.Ask):
                raise Problem(_HELP)
            self._numbers.note_sent(command, game)
            self._practice.send(command)
            self._tell()
