"""One stay at one table: tells what happens, asks what is due, and obeys typed lines."""

import asyncio
import random

from p2p_durak.app.session import Session
from p2p_durak.bots import hint
from p2p_durak.rules import PASS, Verb, View
from p2p_durak.table.api import commands, events
from p2p_durak.table.api.commands import Command, Habits
from p2p_durak.table.api.events import Update
from p2p_durak.table.api.views import TableView
from p2p_durak.ui.control.queued import Queued, fitting, may_throw_in
from p2p_durak.ui.input.typed import HELP, Vocabulary, read_line, read_switch, yes_or_no
from p2p_durak.ui.plain import describe
from p2p_durak.ui.plain.player import Player
from p2p_durak.ui.text.explain import explain
from p2p_durak.ui.text.narrate import move_name, narrate
from p2p_durak.words import Problem, Text

_WORDS = Vocabulary(
    help="? aide помощь справка",
    hand="cards main рука карты",
    table="look стол",
    score="счёт",
    keys="clés ключи",
    rules="règles правила",
    proofs="preuves доказательства",
    hint="conseil совет подсказка",
    skip="sauter пропуск",
    cancel="annuler отмена",
    autopass="auto-pass autopasse автопас",
)
_HELP = (
    Text("Enter alone repeats the question. To look: hand, table, score, rules, keys, proofs."),
    Text("A throw-in or a pass typed early waits for your turn. cancel: take it back."),
    Text(
        "skip: pass for the rest of this bout. autopass on, autopass off: pass when nothing fits."
    ),
    Text("hint: a good move and why, in solo play."),
)


class PlainTable:
    def __init__(self, player: Player, session: Session) -> None:
        self._player = player
        self._session = session
        self._say = player.console.say
        self._view: TableView  # from the first update, which comes before any input is read
        self._arrived = asyncio.Event()
        self._changed = asyncio.Event()
        self._told: dict[str, object] = {}  # by topic, what the player last heard
        self._queued = Queued()
        self._unconfirmed: Command | None = None
        self._leaving = False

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
        failed = False
        async for update in self._session:
            self._view = update.view
            if not self._arrived.is_set():
                self._greet()
            self._tell(update)
            failed |= any(isinstance(e, events.Closed) and e.failed for e in update.events)
            self._changed.set()
        return int(failed)

    async def _prompt(self) -> int:
        # Runs only when `_listen` has caught up, so a backlog asks no stale questions.
        while await self._changed.wait():
            self._changed.clear()
            self._ask()
        return 0

    async def _read(self) -> int:
        await self._arrived.wait()
        while (line := await self._player.console.read()) is not None:
            try:
                await self._obey(line)
            except Problem as problem:
                self._say(problem.text)
        lobby, game = self._view.lobby, self._view.game
        playing = lobby.wants_seat if lobby else game and game.own
        if self._leaving or self._player.client.auto or not playing:
            await asyncio.Event().wait()
        self._say(Text("Input has ended. To return to an unfinished game: p2p-durak resume"))
        return 1

    def _greet(self) -> None:
        self._arrived.set()
        self._say(describe.terms(self._view.terms), *self._session.warnings)
        if addresses := ", ".join(self._session.addresses):
            self._say(Text("Others can also join by address: {addresses}", addresses=addresses))
        self._say(Text("Type help for the commands, or rules for the rules."))

    def _tell(self, update: Update) -> None:
        game = update.view.game
        for event in update.events:
            self._say(narrate(event, update.view))
            if game is None:
                continue
            match event:
                case events.Started():
                    self._unconfirmed = None
                    self._say(*describe.teams(game.players, game.teams))
                case events.Dealt() if game.state and not game.my_turn:
                    self._say(*describe.hands(game))
                case events.Ended(_, record):
                    self._queued.clear()
                    self._say(*describe.score(game.players))
                    self._say(Text("Saved as {path}", path=record) if record else None)
                case events.BoutEnded():
                    self._queued.clear()
                case events.Moved(_, move) if move.verb is Verb.TRANSFER:
                    self._queued.clear()
        if own := self._own():
            self._queued.follow(own)

    def _is_news(self, topic: str, value: object) -> bool:
        news = self._told.get(topic) != value
        self._told[topic] = value
        return news

    def _ask(self) -> None:
        view, lobby, game = self._view, self._view.lobby, self._view.game
        if lobby:
            seats = describe.lobby(lobby)
            if self._is_news("seats", seats):
                sides = view.terms.options.sides(len(seats))
                self._say(*seats, *describe.teams(lobby.seats, sides))
            if self._is_news("question", question := describe.question(view)):
                self._say(*question)
        elif game:
            if self._is_news("waiting", game.waiting):
                self._say(*describe.waiting(game))
            if self._player.client.auto or not (question := describe.question(view)):
                return
            if self._is_news("question", (game.id, game.length)) and not self._play_queued():
                self._say(*question, *describe.clock(game))
                if self._player.settings.bell:
                    self._player.console.ring()

    def _own(self) -> View | None:
        game = self._view.game
        return None if game is None or game.seat is None else game.views.get(game.seat)

    def _play_queued(self) -> bool:
        game = self._view.game
        if game is None or (own := game.my_turn) is None:
            return False
        # What was queued is for the player's first seat, not for one taken over.
        queued = self._queued if own.seat == game.seat else Queued()
        move = queued.take_move(own, self._player.settings.auto_pass)
        if move:
            self._session.send(commands.Play(move, game.length))
        return move is not None

    async def _obey(self, line: str) -> None:
        unconfirmed, self._unconfirmed = self._unconfirmed, None
        first, _, rest = line.removeprefix("/").partition(" ")
        word = _WORDS.meaning(first)
        if unconfirmed and yes_or_no(line):
            self._send(unconfirmed)
        elif unconfirmed:
            self._say(Text("You stay in the game."))
        elif not line:
            self._say(*(describe.question(self._view) or describe.table(self._view)))
        elif word == "hint":
            await self._hint()
        elif word == "autopass":
            self._auto_pass(read_switch(rest, Text("Type autopass on or autopass off.")))
        elif word == "skip":
            self._skip()
        elif word == "cancel":
            self._queued.clear()
            self._say(Text("Nothing is queued now."))
        elif word:
            self._say(*(self._look(word) or [Text("There is nothing to show yet.")]))
        else:
            self._command(read_line(line, self._view, self._player.client.habits))

    def _look(self, word: str) -> list[str] | list[Text]:
        view, game = self._view, self._view.game
        match word:
            case "hand":
                return describe.hands(game) if game else []
            case "table":
                return describe.table(view) + (describe.waiting(game) if game else [])
            case "score":
                return describe.score(view.people)
            case "keys":
                return describe.keys(view.people)
            case "rules":
                return explain(view.terms.options)
            case "proofs":
                return describe.proofs(game)
        return [*HELP, *_HELP]

    def _command(self, command: Command) -> None:
        game = self._view.game
        at_stake = game and game.is_at_stake
        match command:
            case commands.Leave() if at_stake:
                self._unconfirmed = command
                self._say(
                    Text("Leaving loses this game, unless a partner takes over. Leave? Yes or no.")
                )
            case commands.Resign() if at_stake:
                self._unconfirmed = command
                self._say(Text("Resigning makes your side the durak. Resign? Yes or no."))
            case commands.Play(move) if game and not game.my_turn and self._queue(command):
                self._say(Text("Queued for your turn: {move}.", move=move_name(move)))
            case _:
                self._send(command)

    def _send(self, command: Command) -> None:
        self._session.send(command)
        match command:
            case commands.Leave():
                self._leaving = True
            case Habits(swap):
                self._player.client.habits = command
                self._player.prefer(swap=swap)
                self._say(
                    Text("You will swap the six.") if swap else Text("You will keep the six.")
                )
            case commands.ArmTrick(None):
                self._say(Text("You will deal without the trick."))
            case commands.ArmTrick():
                self._say(Text("When you next deal, you will offer the deck."))

    def _queue(self, play: commands.Play) -> bool:
        own, move = self._own(), play.move
        if own is None or not may_throw_in(own):
            return False
        if move == PASS:
            self._queued.pass_once(own)
        elif move.verb is Verb.ATTACK and set(move.cards) <= set(fitting(own)):
            self._queued.cards.update(move.cards)
        else:
            return False
        return True

    def _skip(self) -> None:
        own = self._own()
        if own is None or not may_throw_in(own):
            raise Problem(Text("You have nothing to pass on in this bout."))
        self._queued.whole_bout = True
        self._say(Text("You will pass for the rest of this bout."))
        self._play_queued()

    def _auto_pass(self, wanted: bool) -> None:
        self._player.prefer(auto_pass=wanted)
        if wanted:
            self._say(
                Text(
                    "You will pass at once when nothing fits. Others can tell that from the speed."
                )
            )
            self._play_queued()
        else:
            self._say(Text("You will be asked even when nothing fits."))

    async def _hint(self) -> None:
        game = self._view.game
        if self._session.port is not None:
            raise Problem(Text("Hints are for solo play only."))
        if game is None or game.my_turn is None:
            raise Problem(Text("It's not your turn."))
        move, why = await asyncio.to_thread(hint, game.my_turn, random.Random())
        self._say(Text("Hint: {move}. {why}", move=move_name(move), why=why))
