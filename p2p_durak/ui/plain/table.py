"""A table in plain text: tells what happens, asks what is due, and obeys typed lines."""

import asyncio
import contextlib
import time
from typing import assert_never

from p2p_durak.app.session import Session
from p2p_durak.rules import PASS
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import GameView, Parting, Question
from p2p_durak.ui.control.agreement import is_asked_to_agree
from p2p_durak.ui.control.controller import Controller, Handled, moment_of
from p2p_durak.ui.control.endings import as_played
from p2p_durak.ui.control.hints import find_hint
from p2p_durak.ui.control.idle import own_idle_at
from p2p_durak.ui.control.preferences import Preferences
from p2p_durak.ui.input.typed import HELP, Vocabulary, read_line, read_switch, yes_or_no
from p2p_durak.ui.plain import describe, numbers
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.text import house_rules, teams
from p2p_durak.ui.text.evening import cost_of_leaving
from p2p_durak.ui.text.explain import explain, presets
from p2p_durak.ui.text.i18n import card_names
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.ui.text.results import ending
from p2p_durak.ui.text.results.farewell import Farewell
from p2p_durak.words import Problem, Text

_WORDS = Vocabulary(
    **describe.LOOKING,
    options="настройки варианты",
    score="счёт",
    keys="clés ключи",
    proofs="preuves доказательства",
    skip="sauter пропуск",
    end="fin конец",
    cancel="annuler отмена",
    autopass="auto-pass autopasse автопас",
)
_HELP = (
    numbers.HELP,
    Text("Enter alone repeats the question. To look: hand, table, score, rules, keys, proofs."),
    Text("Throw in, or type done, at any moment. cancel: take back a card that has to wait."),
    Text(
        "skip: pass for the rest of this bout. autopass on, autopass off: pass when nothing fits."
    ),
    Text("options: the presets and every house rule, as they are typed."),
    Text("hint: a good move and why, in solo play."),
    Text("end: skip to the end of a solo game, once you are out."),
)


class PlainTable:
    def __init__(self, session: Session, preferences: Preferences, console: Console) -> None:
        self._session = session
        self._preferences = preferences
        self._console = console
        self._say = console.say
        self._control = Controller(session.send, preferences, solo=session.port is None)
        self._numbers = numbers.MoveNumbers()
        self._arrived = asyncio.Event()  # no input is read before the first update
        self._changed = asyncio.Event()
        self._last_said: dict[str, object] = {}  # by topic
        self._voted_at: object = None  # the moment at which a vote answered for playing on too

    async def run(self) -> int:
        """Returns the exit code, once the table has closed or there is no input left to play by."""
        jobs = [asyncio.create_task(job()) for job in (self._listen, self._prompt, self._read)]
        try:
            done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
            return max(job.result() for job in done)
        finally:
            for job in jobs:
                job.cancel()
            await self._session.close()

    async def _listen(self) -> int:
        failed, farewell = False, Farewell()
        async for update in as_played(self._session):
            self._control.follow(update.events, update.view)
            if not self._arrived.is_set():
                self._greet()
            self._tell(update)
            farewell.follow(update.view)
            failed |= any(isinstance(e, events.Closed) and e.failed for e in update.events)
            self._changed.set()
        self._say(*farewell.sentences(), *farewell.verdict())
        return int(failed)

    async def _prompt(self) -> int:
        # Runs only when `_listen` has caught up, so a backlog asks no stale questions.
        await self._changed.wait()
        self._say(*self._session.warnings)  # after a resumed game's story, which would bury them
        while True:
            self._changed.clear()
            self._ask()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(self._mention_own_delay()):
                    await self._changed.wait()

    def _mention_own_delay(self) -> float | None:
        """Returns the seconds until there will be one to mention."""
        at, game = own_idle_at(self._control.view), self._control.game
        if at is None or game is None or self._preferences.played_by_bot:
            return None
        if (left := at - time.monotonic()) > 0:
            return left
        if self._is_news("own delay", at):
            self._say(describe.own_delay(game))
        return None

    async def _read(self) -> int:
        await self._arrived.wait()
        while (line := await self._console.read()) is not None:
            try:
                await self._obey(line)
            except Problem as problem:
                self._say(problem.text)
        lobby, game = self._control.view.lobby, self._control.view.game
        playing = lobby.wants_seat if lobby else game and game.own
        if self._control.leaving or self._preferences.played_by_bot or not playing:
            await asyncio.Event().wait()  # no input is needed, so stay until the table closes
        self._say(Text("Input has ended. To return to an unfinished game: p2p-durak resume"))
        return 1

    def _greet(self) -> None:
        self._arrived.set()
        self._say(describe.terms(self._control.view.terms))
        if addresses := ", ".join(self._session.addresses):
            self._say(Text("Others can also join by address: {addresses}", addresses=addresses))
        self._say(Text("Type help for the commands, or rules for the rules."))

    def _tell(self, update: Update) -> None:
        game = update.view.game
        for event in update.events:
            self._say(narrate(event, update.view))
            if isinstance(event, events.Knocked) or is_asked_to_agree(event, update.view):
                self._ring()
            if game is None:
                continue
            match event:
                case events.Dealt() if game.state and not game.my_turn:
                    self._say(*describe.hands(game))
                case events.Nudged(seat) if seat in game.own:
                    self._ring()
                case events.Redealt() if not game.my_turn:
                    self._say(*describe.hands(game))
                case events.WentOut(seat) if seat in game.own and self._control.game_to_skip:
                    self._say(Text("Type end to skip to the end of the game."))
                case events.Ended(_, record) if not game.question:
                    self._say(*ending.lines(game))
                    self._say(*describe.score(update.view, game.players))
                    self._say(Text("Saved as {path}", path=record) if record else None)

    def _ring(self) -> None:
        if self._preferences.settings.bell:
            self._console.ring()

    def _is_news(self, topic: str, value: object) -> bool:
        news = self._last_said.get(topic) != value
        self._last_said[topic] = value
        return news

    def _ask(self) -> None:
        view = self._control.view
        lobby, game = view.lobby, view.game
        for topic, lines in (("queue", describe.queue(view)), ("door", describe.door(view))):
            if self._is_news(topic, lines):
                self._say(*lines)
        if game and game.outcome and game.question:
            self._ask_to_play_on(game, game.question)
        elif lobby:
            seats = describe.lobby(lobby)
            if self._is_news("seats", seats):
                self._say(*seats)
            self._tell_of_teams()
            question = describe.question(view)
            if self._is_news("question", (question, lobby.proposal)):
                self._say(*question)
            if self._is_news("patience", lobby.patience_ends is not None or None):
                self._say(*describe.patience(lobby))
        elif game:
            self._tell_of_waiting(game)
            if not self._preferences.played_by_bot:
                self._control.pass_unasked()
                self._ask_for_move(game, describe.question(view))

    def _ask_for_move(self, game: GameView, question: list[str]) -> None:
        is_due = game.due in game.own and not game.decided and not game.catching_up
        if not is_due or game.due is None:
            # Nobody waits for a throw out of turn, so there is no bell and no list.
            if self._is_news("out of turn", question):
                self._say(*question)
            self._last_said.pop("question", None)
        elif question and self._is_news("question", moment_of(game)):
            self._last_said.pop("out of turn", None)
            if not (self._control.is_done(game.due) and PASS in game.views[game.due].legal):
                self._say(*question, *describe.clock(game))
                self._numbers.note_listed(game)
                self._ring()

    def _tell_of_teams(self) -> None:
        view = self._control.view
        before, line = self._last_said.get("teams"), teams.in_next_game(view)
        if self._is_news("teams", line) and (line or (before and len(view.people) > 1)):
            self._say(line or teams.NO_TEAMS)

    def _tell_of_waiting(self, game: GameView) -> None:
        question = self._control.question
        is_new = self._is_news("play on", question and (game.id, game.length, question.gone))
        if self._is_news("waiting", game.waiting) or is_new:
            # Someone who is asked is not asked again each time that another answers.
            self._say(*(describe.votes if question and not is_new else describe.waiting)(game))

    def _ask_to_play_on(self, game: GameView, question: Question) -> None:
        asked = self._control.question is not None
        has_voted = not asked and self._voted_at == (game.id, game.length)
        if self._is_news("question", (game.length, question.gone, asked)) and not has_voted:
            self._say(*self._question())
            if asked:
                self._ring()

    def _question(self) -> list[str]:
        game, asked = self._control.game, self._control.question is not None
        if game and game.outcome and game.question:
            return describe.whether_to_play_on(game, game.question, asked)
        return describe.waiting(game) if game and asked else describe.question(self._control.view)

    async def _obey(self, line: str) -> None:
        first, _, rest = line.removeprefix("/").partition(" ")
        word = _WORDS.meaning(first)
        if self._control.unconfirmed:
            self._answer(line)
        elif not line:
            view, question = self._control.view, self._question()
            self._say(
                *([*describe.proposal(view), *question] if question else describe.table(view))
            )
            self._numbers.note_listed(self._control.game)
        elif word == "hint":
            await self._hint()
        elif word == "autopass":
            self._auto_pass(read_switch(rest, Text("Type autopass on or autopass off.")))
        elif word == "skip":
            self._control.pass_bout()
            self._numbers.note_answered()
            self._say(Text("You will pass for the rest of this bout."))
        elif word == "end":
            if (game := self._control.game_to_skip) is None:
                raise Problem(Text("You can skip to the end only in solo play, once you are out."))
            self._session.skip(game)
        elif word == "cancel":
            self._control.take_back()
            self._say(Text("Nothing is waiting to be played now."))
        elif word:
            self._say(*(self._look(word) or [Text("There is nothing to show yet.")]))
        else:
            view, habits = self._control.view, self._preferences.habits
            self._submit(self._numbers.read(line, view) or read_line(line, view, habits))

    def _look(self, word: str) -> list[str] | list[Text]:
        view, game = self._control.view, self._control.view.game
        match word:
            case "hand":
                return describe.hands(game) if game else []
            case "table":
                waiting = describe.waiting(game) if game else []
                return describe.table(view) + waiting + describe.queue(view) + describe.door(view)
            case "score":
                return describe.score(view, view.people)
            case "keys":
                return describe.keys((*view.people, *view.queue, *view.knocking))
            case "rules":
                return [*describe.proposal(view), *explain(view.next_terms.options)]
            case "options":
                return [*presets(), *house_rules.as_typed(view.next_terms.options)]
            case "proofs":
                return describe.proofs(game)
        return [*HELP, *_HELP]

    def _answer(self, line: str) -> None:
        """Takes `line` as the answer to "leave?" or "resign?"."""
        control, trust = self._control, False
        if isinstance(control.unconfirmed, commands.Leave):
            with contextlib.suppress(Problem):
                trust = read_line(line, control.view) == commands.Leave(trust=True)
        if not (trust or yes_or_no(line)):
            control.decline()
            self._say(Text("You stay in the game."))
        elif control.confirm(trust=trust) is Handled.UNCONFIRMED:
            self._ask_to_leave()

    def _ask_to_leave(self) -> None:
        game, trust = self._control.game, self._control.unconfirmed == commands.Leave(trust=True)
        question = Text("Leave? Yes or no.")
        if self._control.parting is Parting.MAY_TRUST and not trust:
            question = Text("Type leave bot to give it your hand, yes to resign, or no to stay.")
        self._say(cost_of_leaving(game, trust) if game else None, question)

    def _submit(self, command: Command) -> None:
        game, habits = self._control.live_game, self._preferences.habits
        self._numbers.check_take(command)
        self._numbers.note_sent(command, game)
        if game and isinstance(command, commands.PlayOn | commands.StopWaiting):
            self._voted_at = self._control.question and (game.id, game.length)
        match handled := self._control.submit(command):
            case Handled.UNCONFIRMED if isinstance(command, commands.Leave):
                self._ask_to_leave()
            case Handled.UNCONFIRMED:
                self._say(Text("Resigning makes your side the durak. Resign? Yes or no."))
            case Handled.QUEUED:
                if isinstance(command, commands.Play):
                    cards = card_names(command.move.cards)
                    self._say(Text("You will play {cards} as soon as you may.", cards=cards))
            case Handled.DONE if isinstance(command, Habits):
                self._say(*describe.habits(habits, command))
            case Handled.DONE:
                self._say(self._acknowledgement(command))
            case _:
                assert_never(handled)

    def _acknowledgement(self, command: Command) -> Text | None:
        """For the commands that no event will answer."""
        match command:
            case commands.ArmTrick(None):
                return Text("You will deal without the trick.")
            case commands.ArmTrick() if self._control.victim:
                return Text("When you next deal, you will offer the deck.")
        return None

    def _auto_pass(self, wanted: bool) -> None:
        self._control.prefer({"auto_pass": wanted})
        if wanted:
            self._say(
                Text(
                    "You will pass at once when nothing fits. Others can tell that from the speed."
                )
            )
        else:
            self._say(Text("You will be asked even when nothing fits."))

    async def _hint(self) -> None:
        hint = await asyncio.to_thread(find_hint, self._control.position_for_hint())
        if self._control.still_applies(hint):
            self._say(hint.text)
