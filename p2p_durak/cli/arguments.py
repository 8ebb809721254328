"""The command line's grammar.

The help and our own complaints are translated. argparse has no public way to translate its own
words, so "usage:", "error:" and its complaints are in English.
"""

import argparse
import shutil
import textwrap
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from p2p_durak import __version__
from p2p_durak.cli import one_file
from p2p_durak.levels import LEVELS
from p2p_durak.rules import PRESETS
from p2p_durak.table.api.views import MAX_CAPS
from p2p_durak.ui.text.explain import presets
from p2p_durak.ui.text.i18n import LANGUAGES, tr
from p2p_durak.words import Text


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        why = Text("give a number from {low} to {high}", low=low, high=high)
        raise argparse.ArgumentTypeError(tr(why))

    return read


def _option(help: Text, metavar: Text | str | None = None, **how: Any) -> dict[str, Any]:
    return {"help": help, **how, **({"metavar": metavar} if metavar else {})}


_NAME, _SECONDS, _FILE = Text("NAME"), Text("SECONDS"), Text("FILE")
_POSITIONAL = Text("positional arguments:")
_FLAG: dict[str, Any] = {"action": "store_true"}
_OPTIONS = {
    "--table": _option(Text("the table's name"), _NAME),
    "--players": _option(
        Text("start once this many are seated, bots included"), "N", type=_within(int, 2, 6)
    ),
    "--private": _option(Text("each newcomer must be let in by someone seated"), **_FLAG),
    "--bots": _option(Text("seat this many bots"), "N", type=_within(int, 0, 5)),
    "--level": _option(Text("how well the bots play"), choices=LEVELS),
    "--games": _option(Text("stop after this many games"), "N", type=_within(int, 1, 10**6)),
    "--caps": _option(
        Text("play a match, until someone has this many caps"), "N", type=_within(int, 1, MAX_CAPS)
    ),
    "--rules": _option(Text("the preset: {names}", names=", ".join(PRESETS)), Text("PRESET")),
    "--set": _option(Text("change one rule; may be repeated"), Text("NAME=VALUE"), action="append"),
    "--grace": _option(
        Text("how long an absent or idle player is awaited (90)"),
        _SECONDS,
        type=_within(int, 1, 3600),
    ),
    "--clock": _option(
        Text("the time for each move (no limit)"), _SECONDS, type=_within(int, 0, 3600)
    ),
    "--name": _option(Text("your name at the table"), _NAME),
    "--auto": _option(Text("a bot of this level plays for you"), choices=LEVELS),
    "--play-on": _option(Text("agree to finish a game without those who leave it"), **_FLAG),
    "--live": _option(Text("with --json, throw in out of turn and let others do so"), **_FLAG),
    "--port": _option(Text("the port to listen on"), Text("PORT"), type=_within(int, 0, 65535)),
    "--interface": _option(Text("listen and use mDNS at this address only"), Text("ADDRESS")),
    "--log": _option(
        Text("write what the network and the table do to this file"), _FILE, type=Path
    ),
    "--source": _option(Text("write zeroconf's source there instead"), Text("FOLDER"), type=Path),
    "--profile": _option(Text("be a second player on this machine"), _NAME),
    "--lang": _option(Text("the language"), choices=LANGUAGES),
    "--plain": _option(Text("plain text, for screen readers"), **_FLAG),
    "--web": _option(Text("show the table in your browser"), action=argparse.BooleanOptionalAction),
    "--json": _option(Text("JSON lines, for programs"), **_FLAG),
}

_ALWAYS = "--profile --lang --plain --json"
_RULES = "--rules --set"
_PLAYER = "--name --auto --play-on --live --port --interface --log --web"
_OPENING = f"--bots --level --games --caps {_RULES} --grace --clock {_PLAYER}"
_COMMANDS = {
    "host": (Text("open a table"), f"--table --players --private {_OPENING}"),
    "join": (Text("join a table by name or address"), f"--games {_PLAYER}"),
    "solo": (Text("play against bots, with no network"), _OPENING),
    "resume": (Text("go back to the game that you were in"), f"--games {_PLAYER}"),
    "watch": (
        Text("follow a table, seeing no hand"),
        "--games --name --play-on --port --interface --log --web",
    ),
    "learn": (Text("learn to play in a few minutes"), "--web"),
    "tables": (Text("list the tables nearby"), "--interface"),
    "verify": (Text("check a saved game"), ""),
    "replay": (Text("step through a saved game"), "--web"),
    "stats": (Text("your results, by player"), "--web"),
    "doctor": (Text("find out what is wrong with the network"), "--interface"),
    "rules": (Text("explain the rules in force"), _RULES),
    "study": (Text("try moves in an open position"), f"--auto {_RULES}"),
}
if one_file.BUNDLED:
    _COMMANDS["licences"] = (Text("the licences of the libraries in this file"), "--source")
IN_BROWSER = (None, *(name for name, (_, options) in _COMMANDS.items() if "--web" in options))


def language(argv: list[str]) -> str | None:
    """The language asked for, which the help needs before `parse` can run or refuse it."""
    return next((code for code in _given("--lang", argv) if code in LANGUAGES), None)


def profile(argv: list[str]) -> str | None:
    return next(iter(_given("--profile", argv)), None)


def _given(option: str, argv: list[str]) -> list[str]:
    """The values of `option`, the last first."""
    words = [part for word in argv for part in word.split("=", 1)]
    return [value for flag, value in pairwise(words) if flag == option][::-1]


def parse(argv: list[str]) -> argparse.Namespace:
    """Options that were not given are None."""
    purpose = Text("Durak for two to six laptops in one room. With no command, it opens the menu.")
    more = Text("For a command's own options: p2p-durak COMMAND --help")
    parser = argparse.ArgumentParser(
        prog="p2p-durak",
        usage=tr(Text("p2p-durak [COMMAND] [OPTIONS]")),
        description=_filled(tr(purpose)),
        epilog=f"{_presets()}\n\n{_filled(tr(more))}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    commands = parser.add_subparsers(
        title=_title(_POSITIONAL), dest="command", metavar=tr(Text("COMMAND")), prog="p2p-durak"
    )
    _add_options(parser, f"{_PLAYER} {_RULES}").add_argument(
        "--version",
        action="version",
        version=f"p2p-durak {__version__}",
        help=tr(Text("show program's version number and exit")),
    )
    sub, positional, optional = {}, {}, {}
    for name, (purpose, options) in _COMMANDS.items():
        sub[name] = commands.add_parser(
            name,
            help=tr(purpose),
            description=_filled(tr(purpose)),
            epilog=_presets() if "--rules" in options else None,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
            add_help=False,
        )
        positional[name] = sub[name].add_argument_group(_title(_POSITIONAL))
        optional[name] = _add_options(sub[name], options)
    for name in ("join", "watch"):
        positional[name].add_argument("target", nargs="?", metavar=tr(Text("TABLE|HOST[:PORT]")))
    optional["join"].add_argument(
        "--wait", action="store_true", help=tr(Text("if it is full, wait for a seat"))
    )
    for name in ("tables", "doctor"):
        listen = tr(Text("how long to listen (2)"))
        optional[name].add_argument(
            "--wait", type=_within(float, 0, 86400), default=2.0, metavar=tr(_SECONDS), help=listen
        )
    for name in ("verify", "replay"):
        positional[name].add_argument("file", type=Path, metavar=tr(_FILE))
    positional["study"].add_argument(
        "position",
        metavar=tr(Text("POSITION")),
        help="'hands=7S,7C/9S,10D trump=H stock=8C,6H lead=0'",
    )
    positional["study"].add_argument(
        "moves", nargs="*", metavar=tr(Text("MOVE")), help="'attack 7S' 'beat 7S 9S'"
    )
    args, rest = parser.parse_known_args(
        argv, argparse.Namespace(**{flag[2:].replace("-", "_"): None for flag in _OPTIONS})
    )
    rest += ["--web"] if args.web and args.command not in IN_BROWSER else []
    # argparse loses the moves if an option stands between them and the position.
    if rest and (args.command != "study" or any(word.startswith("-") for word in rest)):
        (sub[args.command] if args.command else parser).error(
            tr(Text("not understood: {words}", words=" ".join(rest)))
        )
    if args.web and (args.plain or args.json):
        parser.error(tr(Text("--web can't go with --plain or --json")))
    if rest:
        args.moves += rest
    return args


def _presets() -> str:
    lines = (_filled(line, "  ", "    ") for line in presets())
    return "\n".join([tr(Text("presets:")), *lines])


def _filled(text: str, first: str = "", later: str = "") -> str:
    width = max(20, shutil.get_terminal_size().columns - 2)
    return textwrap.fill(text, width, initial_indent=first, subsequent_indent=later)


def _title(heading: Text) -> str:
    """argparse adds the colon. It is in the heading so that French can put a space before it."""
    return tr(heading).removesuffix(":")


def _add_options(parser: argparse.ArgumentParser, flags: str) -> Any:
    """Returns the group that they are listed in, whose class argparse does not make public."""
    group = parser.add_argument_group(_title(Text("options:")))
    group.add_argument(
        "-h", "--help", action="help", help=tr(Text("show this help message and exit"))
    )
    for flag in f"{flags} {_ALWAYS}".split():
        how: dict[str, Any] = {
            key: tr(value) if isinstance(value, Text) else value
            for key, value in _OPTIONS[flag].items()
        }
        group.add_argument(flag, default=argparse.SUPPRESS, **how)
    return group
