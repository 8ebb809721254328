"""The home menu: tables nearby, and every way to sit down at one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import aclosing, asynccontextmanager

from p2p_durak.app.client import Client
from p2p_durak.app.session import Session
from p2p_durak.rules import nearest_preset, preset
from p2p_durak.table.api.views import Foreign, Listing, Terms
from p2p_durak.ui.control.preferences import Preferences
from p2p_durak.ui.input.typed import Vocabulary, read_level
from p2p_durak.ui.plain import describe
from p2p_durak.ui.plain.console import Console
from p2p_durak.ui.plain.history import find_game, list_games, step_through
from p2p_durak.ui.plain.lessons import learn
from p2p_durak.ui.plain.table import PlainTable
from p2p_durak.ui.text import house_rules, i18n
from p2p_durak.ui.text.explain import brief, explain, presets
from p2p_durak.ui.text.stats import report
from p2p_durak.words import MAX_NAME, Problem, Text, printable

_WORDS = Vocabulary(
    help="? aide помощь справка",
    tables="столы",
    join="rejoindre войти",
    watch="regarder смотреть",
    open="host ouvrir открыть",
    private="privé privée закрытый",
    solo="соло",
    resume="reprendre продолжить",
    rules="règles правила",
    options="настройки варианты",
    set="régler настроить",
    name="nom имя",
    language="lang langue язык",
    learn="lessons tutorial apprendre leçons уроки учиться",
    stats="статистика",
    games="parties партии",
    replay="revoir повтор",
    quit="exit leave quitter выйти выход",
)
_START = Text("Type solo to play against a bot, open to open a table, learn for lessons, or help.")
_HELP = (
    Text("solo, or solo 3 hard: play against bots. open, or open NAME: open a table."),
    Text("private, or private NAME: open a table where each newcomer must be let in."),
    Text("tables: list those nearby. join 1, watch 1: by number, name or address."),
    Text("rules: explain them. rules podkidnoy: choose a preset. set deck=52: change an option."),
    Text("options: the presets and every house rule, as they are typed."),
    Text("resume: return to an unfinished game. replay: the last saved game. stats: results."),
    Text("learn: short lessons in how to play."),
    Text("games, or games 50: the saved games and their results. replay 2: one of them."),
    Text("name NAME: change your name. language en, fr or ru. quit: exit."),
)


class HomeMenu:
    def __init__(self, client: Client, preferences: Preferences, console: Console) -> None:
        self._client = client
        self._preferences = preferences
        self._console = console
        self._say = console.say
        self._nearby: dict[str, Listing] = {}
        self._foreign: list[Foreign] = []  # these get no number, since they can't be joined
        # A table keeps its number, so that `join 2` means what was read out.
        self._numbers: dict[bytes, str] = {}
        self._browsing: asyncio.Task[None] | None = None

    async def run(self) -> int:
        self._say(Text("Durak. You are {name}.", name=self._client.name))
        self._show_menu()
        try:
            while (line := await self._console.read()) is not None:
                first, _, rest = printable(line).partition(" ")
                word = _WORDS.meaning(first)
                if word == "quit":
                    break
                try:
                    await self._obey(*(("join", first) if first.isdigit() else (word, rest)))
                except Problem as problem:
                    self._say(problem.text)
        finally:
            await self._stop_browsing()
        return 0

    def _show_menu(self) -> None:
        if unfinished := self._client.unfinished():
            name = unfinished.terms.name
            self._say(Text("Your game at {name} is unfinished. Type resume.", name=name))
        self._say(_START)
        self._nearby, self._foreign = {}, []
        self._browsing = asyncio.create_task(self._browse())

    async def _browse(self) -> None:
        try:
            async with aclosing(self._client.browse()) as changes:
                async for tables in changes:
                    self._announce(tables)
        except Problem as problem:
            self._say(problem.text)

    async def _stop_browsing(self) -> None:
        if self._browsing:
            self._browsing.cancel()
            await asyncio.wait([self._browsing])

    def _announce(self, tables: tuple[Listing | Foreign, ...]) -> None:
        before, self._nearby = self._nearby, {}
        told, self._foreign = self._foreign, []
        for table in tables:
            if isinstance(table, Foreign):
                self._foreign.append(table)
                self._say(None if table in told else table.advice)
                continue
            number = self._numbers.setdefault(table.id, str(len(self._numbers) + 1))
            self._nearby[number] = table
            # Reading a table out again for each player who sits down would drown the rest.
            known = before.pop(number, None)
            if known is None or known.playing != table.playing:
                self._list(number)
        gone = [table.terms.name for table in before.values()]
        for name in gone + [table.name for table in told if table not in tables]:
            self._say(Text("Table {name} has gone.", name=name))

    def _list(self, number: str) -> None:
        about = describe.listing(self._nearby[number])
        self._say(Text("{table} Type join {number}.", table=about, number=number))

    async def _obey(self, word: str | None, rest: str) -> None:
        client, options = self._client, self._preferences.settings.options
        match word:
            case "tables":
                for number in self._nearby:
                    self._list(number)
                self._say(*(table.advice for table in self._foreign))
                if not (self._nearby or self._foreign):
                    self._say(Text("No tables nearby so far."))
            case "join":
                await self._sit(client.join(self._target(rest), queue=True))
            case "watch":
                await self._sit(client.join(self._target(rest), sit=False))
            case "open" | "private":
                name = printable(rest, MAX_NAME) or client.name
                await self._sit(client.host(Terms(name, options, private=word == "private")))
            case "solo":
                bots = self._bots(rest)
                await self._sit(client.solo(Terms(client.name, options, len(bots) + 1), bots))
            case "resume":
                await self._sit(client.resume())
            case "rules" if not rest:
                self._say(*explain(options), *presets())
            case "options":
                self._say(*presets(), *house_rules.as_typed(options))
            case "rules" | "set":
                chosen = preset(rest) if word == "rules" else options.changed(rest.split() or [""])
                name, changes = nearest_preset(chosen)
                self._preferences.change({"rules": name, "set": tuple(changes)})
                self._say(Text("Rules for your tables: {rules}.", rules=brief(chosen)))
            case "name":
                if rest:
                    self._preferences.change({"name": printable(rest, MAX_NAME)})
                self._say(Text("Durak. You are {name}.", name=client.name))
            case "language" if rest:
                code = i18n.use(rest)  # refuses a language that there isn't
                self._preferences.change({"lang": "auto" if rest == "auto" else code})
                self._say(_START)
            case "learn":
                async with self._outside_menu():
                    await learn(self._console)
            case "stats":
                self._say(*report(client.home))
            case "games":
                self._say(*list_games(client.home, rest))
            case "replay":
                await self._replay(rest)
            case None:
                self._say(_START)
            case _:
                self._say(*_HELP)

    def _target(self, text: str) -> Listing | str | None:
        if text in self._nearby:
            return self._nearby[text]
        if text in self._numbers.values():
            raise Problem(Text("That table has gone. Type tables for those that are left."))
        return text or None

    def _bots(self, text: str) -> list[str]:
        """`3 hard`, `hard` or nothing."""
        words = text.split()
        counts = [word for word in words if word.isdecimal()]
        level = " ".join(word for word in words if word not in counts)
        count = int(counts[0]) if counts else 1
        self._preferences.settings.options.check_seats(count + 1)
        return [read_level(level or self._preferences.settings.level)] * count

    async def _sit(self, opening: Awaitable[Session]) -> None:
        session = await opening
        async with self._outside_menu():
            await PlainTable(session, self._preferences, self._console).run()

    @asynccontextmanager
    async def _outside_menu(self) -> AsyncIterator[None]:
        """Tables nearby are not read out over a game."""
        await self._stop_browsing()
        try:
            yield
        except Problem as problem:
            self._say(problem.text)
        self._show_menu()

    async def _replay(self, number: str) -> None:
        path = find_game(self._client.home, number)
        async with self._outside_menu():
            await step_through(path, self._console)
