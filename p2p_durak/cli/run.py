"""From the command line to an interface. Each command imports only what it needs, to start fast."""

import contextlib
import os
import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from p2p_durak.cli import arguments, interrupts, reports, streams
from p2p_durak.store import settings as stored
from p2p_durak.store.files import cause
from p2p_durak.store.home import Home
from p2p_durak.store.settings import Settings
from p2p_durak.ui.text import glyphs, i18n
from p2p_durak.words import Problem, Text

if TYPE_CHECKING:
    from p2p_durak.app.client import Client
    from p2p_durak.app.session import Session
    from p2p_durak.ui.present.start import Start

# For these, exit 1 means something else, or the input is at fault.
_EXIT_2 = ("verify", "replay", "study", "rules")


def run(words: list[str]) -> int:
    on_terminal = streams.prepare()
    args = Namespace(command=None)
    try:
        try:
            i18n.use(arguments.language(words) or _stored_language(words))
            args = arguments.parse(words)
            return _run_and_tell(args)
        finally:
            sys.stdout.flush()  # now, while a failure can still be told
    except KeyboardInterrupt:
        return interrupts.CODE
    except OSError as error:
        streams.abandon(sys.stdout)
        if code := streams.reader_gone(error, on_terminal):
            return code
        streams.complain(Text("Input or output failed: {why}.", why=cause(error)))
        return 2 if args.command in _EXIT_2 else 1


def _run_and_tell(args: Namespace) -> int:
    try:
        if args.log is None:
            return _run(args)
        from p2p_durak.cli.log_file import logging_to

        with logging_to(args.log):
            return _run(args)
    except Problem as problem:
        from p2p_durak.rules import BadRules

        streams.complain(problem.text)
        if args.json:
            from p2p_durak.ui.jsonl import say

            say("error", message=str(problem))
        return 2 if args.command in _EXIT_2 or isinstance(problem, BadRules) else 1


def _stored_language(words: list[str]) -> str | None:
    """For the help and for mistakes in the arguments, which come before the settings are read."""
    with contextlib.suppress(Problem):
        return stored.load(Home.find(arguments.profile(words))).lang
    return None


def _run(args: Namespace) -> int:
    home = Home.find(args.profile)
    settings = _settings(home, args)
    if args.web is None:
        args.web = settings.web and _has_screen(args) and args.command in arguments.IN_BROWSER
    if args.web:
        glyphs.use("utf-8")  # the page is not held to the terminal's letters
    if i18n.use(args.lang or settings.lang) != i18n.language() and not args.json:
        streams.complain(Text("This terminal can't show that language. Use a UTF-8 locale."))
    ignored = stored.ignored(home)
    for warning in ignored:
        streams.complain(warning)
    match args.command:
        case "rules":
            return reports.rules(settings.options, args.json)
        case "study":
            return reports.study(args.position, args.moves, settings.options, args.auto, args.json)
        case "verify":
            return reports.verify(args.file, args.json)
        case "licences":
            from p2p_durak.cli.one_file import licences

            return licences(args.source)
        case "stats" if not args.web:
            from p2p_durak.ui.text.results.stats import report

            print(*report(home), sep="\n")
            return 0
        case _:
            is_drawn = args.web or _has_screen(args)  # so standard error is out of sight
            return _run_loop(_run_async(args, home, settings, ignored if is_drawn else []))


def _settings(home: Home, args: Namespace) -> Settings:
    """The stored settings, under whatever the command line says."""
    try:
        settings = stored.load(home)
    except Problem:
        if args.command not in ("verify", "doctor"):  # these must work whatever else is broken
            raise
        settings = Settings()
    # A program, or a position sent to a friend, must get the same rules on every machine.
    if args.rules or args.json or args.command == "study":
        settings = replace(settings, rules=(args.rules or "classic").strip().lower(), set=())
    settings = replace(settings, set=(*settings.set, *(args.set or ())))
    _ = settings.options  # raises if they are no good
    return settings


def _run_loop(work: Coroutine[Any, Any, int]) -> int:
    import asyncio

    from p2p_durak.ui.output import queued

    def stop() -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(task.cancel)

    # Windows' default loop can stop receiving UDP, which mDNS is.
    with queued(stop), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        loop = runner.get_loop()
        task = loop.create_task(interrupts.cancelling(work))
        with contextlib.suppress(asyncio.CancelledError):
            return loop.run_until_complete(task)
    return interrupts.CODE


def _has_screen(args: Namespace) -> bool:
    if args.plain or args.json or os.environ.get("TERM") == "dumb":
        return False
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


async def _run_async(args: Namespace, home: Home, settings: Settings, warnings: list[Text]) -> int:
    if args.command == "learn" and (args.json or not (args.plain or args.web or _has_screen(args))):
        return reports.rules(settings.options, args.json)
    if args.command in ("learn", "replay", "stats"):
        from p2p_durak.ui.present import start

        first = start.at_replay(args.file) if args.command == "replay" else start.at_lessons
        first = start.at_statistics(home) if args.command == "stats" else first
        return await _show(args, None, settings, start.telling(warnings, first))
    client = _client(args, home, settings)
    if args.command == "tables":
        return await reports.tables(client, args.wait, args.json)
    if args.command == "doctor":
        return await reports.doctor(client.adapters, args.wait, args.json)
    opening = _opening(args, client, settings)
    if args.json:
        from p2p_durak.ui.jsonl import Conversation

        if opening is None:
            raise Problem(Text("--json needs a command, such as host, join or solo."))
        session = await opening()
        try:
            watching = args.command == "watch"
            return await Conversation(session, client.habits, bool(args.auto), watching).run()
        finally:
            await session.close()
    from p2p_durak.ui.present import start

    first = start.at_table(partial(_warned, opening, warnings)) if opening else start.at_home
    is_named = args.name or args.profile or args.auto
    can_ask = args.web or (sys.stdin and sys.stdin.isatty())
    is_asked = can_ask and args.command in (None, "host", "join")
    first = start.named_first(first) if is_asked and not is_named else first
    return await _show(args, client, settings, first if opening else start.telling(warnings, first))


async def _warned(opening: "Callable[[], Awaitable[Session]]", warnings: list[Text]) -> "Session":
    """A table shows its own warnings, since arriving there closes every sheet."""
    session = await opening()
    session.warn(warnings)
    return session


async def _show(
    args: Namespace, client: "Client | None", settings: Settings, first: "Start"
) -> int:
    async def in_browser(settings: Settings) -> int:
        from p2p_durak.cli.browser import invite
        from p2p_durak.ui import web

        glyphs.use("utf-8")
        resume = "p2p-durak resume --web" + (f" --profile {args.profile}" if args.profile else "")
        return await web.run(client, settings, first, invite=invite, resume=resume)

    if args.web:
        return await in_browser(settings)
    if _has_screen(args):
        from p2p_durak.ui import screen

        return await screen.run(client, settings, first, in_browser=in_browser)
    from p2p_durak.ui import plain

    return await plain.run(client, settings, first)


def _client(args: Namespace, home: Home, settings: Settings) -> "Client":
    from p2p_durak.app.client import Client
    from p2p_durak.table.api.commands import Habits

    return Client(
        home,
        args.name or settings.name or args.profile or _login(),
        interface=args.interface,
        port=args.port,
        habits=Habits(
            swap=settings.swap,
            redeal=settings.redeal,
            always_ready=bool(args.json or args.auto),
            play_on=bool(args.play_on),
            live=bool(args.live) or not args.json,
        ),
        auto=args.auto,
        pace=0 if args.json else settings.pace,
    )


def _login() -> str:
    import getpass

    with contextlib.suppress(OSError, KeyError, ImportError):
        return getpass.getuser().capitalize()
    return "Player"


def _opening(
    args: Namespace, client: "Client", settings: Settings
) -> "Callable[[], Awaitable[Session]] | None":
    """How to get to the table that the command names; None for the home page."""
    from p2p_durak.table.api.views import Terms

    if args.command in ("host", "solo"):
        solo = args.command == "solo"
        bots = [args.level or settings.level] * (int(solo) if args.bots is None else args.bots)
        players = 1 + len(bots) if solo else args.players or 0
        settings.options.check_seats(players or max(2, 1 + len(bots)))
        terms = Terms(args.table or client.name, settings.options, players, args.games or 0)
        terms = replace(terms, grace=args.grace or terms.grace, clock=args.clock or 0)
        terms = replace(terms, private=bool(args.private), caps=args.caps or 0)
        return lambda: (client.solo if solo else client.host)(terms, bots)
    client.games = args.games or 0
    match args.command:
        case "join":
            return lambda: client.join(args.target, queue=args.wait)
        case "watch":
            return lambda: client.join(args.target, sit=False)
        case "resume":
            return client.resume
        case _:
            return None
