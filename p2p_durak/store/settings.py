"""What a player wants remembered, in a TOML file that they may also edit by hand."""

import json
import re
import tomllib
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, TypedDict, Unpack

from p2p_durak.levels import LEVELS
from p2p_durak.rules import PRESETS, Options, preset
from p2p_durak.store.disk import patiently
from p2p_durak.store.files import write_atomic
from p2p_durak.store.home import Home
from p2p_durak.words import MAX_NAME, Problem, Text, printable

VERSION = 1
MAX_BYTES = 64 * 1024
MAX_SECONDS = {"pace": 10, "window": 60}
CHOICES = {
    "lang": ("auto", "en", "fr", "ru"),
    "theme": ("auto", "dark", "light"),
    "rules": tuple(PRESETS),
    "level": LEVELS,
    "sort": ("rank", "suit"),
}

_MOST_IGNORED = 5  # more would bury the game; the rest come up as these are mended
_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
# TOML has only `true` and `false`, and people also write `True`.
_BOOLEAN = re.compile(r"(?im)^([ \t]*[\w\"'-]+[ \t]*=[ \t]*)(true|false)\b")


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = ""  # empty until the player has chosen one
    lang: str = "auto"
    theme: str = "auto"  # a terminal can't say which the system has, and is taken to be dark
    four_colour: bool = False
    ascii: bool = False
    mouse: bool = True
    bell: bool = True
    auto_pass: bool = False  # a quick pass tells the table that nothing fitted
    swap: bool = True
    pace: float = 0.8  # seconds
    rules: str = "classic"
    set: tuple[str, ...] = ()  # `name=value` changes to `rules`
    level: str = "normal"
    window: float = 4.0  # seconds for throwing in; with 0, a pass always takes a key
    sort: str = "rank"
    redeal: bool = True
    full_log: bool = False  # during a game with other people, as well as after it
    web: bool = False  # start in the browser

    @property
    def options(self) -> Options:
        return preset(self.rules).changed(self.set)


class Changes(TypedDict, total=False):
    """Some of the fields of `Settings`, so that a misspelt name or a wrong type fails mypy."""

    name: str
    lang: str
    theme: str
    four_colour: bool
    ascii: bool
    mouse: bool
    bell: bool
    auto_pass: bool
    swap: bool
    pace: float
    rules: str
    set: tuple[str, ...]
    level: str
    window: float
    sort: str
    redeal: bool
    full_log: bool
    web: bool


_DEFAULTS = asdict(Settings())


def load(home: Home) -> Settings:
    return _parse(_read(home.settings_file), home.settings_file)


def ignored(home: Home) -> list[Text]:
    """What `load` passes over, by line. It stops nothing, since a later release may know a key."""
    path = home.settings_file
    try:
        table = tomllib.loads(text := _read(path))
    except (Problem, ValueError, RecursionError):  # `load` tells of these
        return []
    unknown = [key for key in table if _setting(key) not in (*_DEFAULTS, "version")]
    return [
        _mistake(path, _line_of(key, text), _advice(key, table[key])).text
        for key in unknown[:_MOST_IGNORED]
    ]


def change(home: Home, **changes: Unpack[Changes]) -> None:
    """Starts from the file, so that an option given for one run is not kept by accident."""
    save(home, replace(load(home), **changes))


def save(home: Home, settings: Settings) -> None:
    """Changes only the values that differ. A file with a mistake in it is left as it is."""
    import tomlkit  # slow to import, and most runs never save

    path = home.settings_file
    text = _read(path)
    before = asdict(_parse(text, path))
    document = tomlkit.parse(text)
    keys = {_setting(key): key for key in document}
    if "version" not in keys:
        document["version"] = VERSION
    for name, value in asdict(settings).items():
        if name not in keys or value != before[name]:
            document[keys.get(name, name)] = list(value) if name == "set" else value
    text = tomlkit.dumps(document)
    _parse(text, path)  # never write what could not be read back
    write_atomic(path, text.encode())


def _read(path: Path) -> str:
    try:
        with patiently(lambda: path.open("rb")) as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise Problem(
            Text("Can't read the settings in {path}: {why}.", path=path, why=error.strerror)
        ) from None
    if len(data) > MAX_BYTES:
        raise Problem(Text("{path} is too big to be a settings file.", path=path))
    # Windows tools may save UTF-16. Like JSON, TOML starts in ASCII, so the same test finds it.
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise _mistake(path, line, Text("Save the file as UTF-8.")) from None
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).replace("\xa0", " ")
    return _BOOLEAN.sub(lambda match: match[1] + match[2].lower(), text)


def _setting(key: str) -> str:
    return key.lower().replace("-", "_").replace("color", "colour")


def _parse(text: str, path: Path) -> Settings:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # Before Python 3.14 the line is only in the message, and not even there at the very end.
        place = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        raise _nonsense(path, line, text) from None
    values: dict[str, Any] = {}
    for key, value in table.items():
        name = _setting(key)
        try:
            if name in values:
                raise Problem(Text("{name} is set twice.", name=name))
            if name in _DEFAULTS:
                values[name] = _checked(name, value)
            elif name == "version" and str(value) != str(VERSION):
                raise Problem(Text("These settings are for another version of p2p-durak."))
        except Problem as problem:
            raise _mistake(path, _line_of(key, text), problem.text) from None
        except (ValueError, RecursionError):  # a value too long or too deep even to print
            raise _nonsense(path, _line_of(key, text), text) from None
    return Settings(**values)


def _checked(name: str, value: object) -> object:
    word = str(value).strip().lower()
    if name in CHOICES:
        if word not in CHOICES[name]:
            raise _not_one_of(name, value, ", ".join(CHOICES[name]))
        return word
    if isinstance(_DEFAULTS[name], bool):
        if word not in _SWITCH:
            raise _not_one_of(name, value, "true, false")
        return _SWITCH[word]
    if most := MAX_SECONDS.get(name):
        if not re.fullmatch(r"\d+(\.\d+)?", word) or float(word) > most:
            why = Text("{name} must be a number of seconds from 0 to {most}.", name=name, most=most)
            raise Problem(why)
        return float(word)
    if name == "set":
        changes = tuple(map(str, value if isinstance(value, list) else [value]))
        Options().changed(changes)
        return tuple("".join(change.lower().split()) for change in changes)
    if not isinstance(value, str):
        raise Problem(Text("Put the name in double quotes."))
    return printable(value, MAX_NAME)


def _advice(key: str, value: object) -> Text:
    from difflib import get_close_matches

    shown, options = printable(key, 20), Options().by_name()
    if isinstance(value[0] if isinstance(value, list) and value else value, dict):
        return Text(
            "Everything under '{key}' is ignored. Put settings at the top, under no heading.",
            key=shown,
        )
    match get_close_matches(_setting(key), [*_DEFAULTS, *options], 1):
        case [name] if name in _DEFAULTS:
            advice = Text("Did you mean {name}?", name=name)
        case [name]:
            with suppress(
                Problem, ValueError, RecursionError
            ):  # the default will do for an example
                word = ("off", "on")[value] if isinstance(value, bool) else value
                options = Options().changed([f"{name}={word}"]).by_name()
            example = f'set = ["{name}={options[name]}"]'
            advice = Text("Write a rule as in: {example}", example=example)
        case _:
            advice = Text("Choose from: {names}.", names=", ".join(_DEFAULTS))
    return Text("'{key}' is not a setting, and is ignored. {advice}", key=shown, advice=advice)


def _not_one_of(name: str, value: object, choices: str) -> Problem:
    return Problem(
        Text(
            "{name} can't be '{value}'. Choose from: {choices}.",
            name=name,
            value=printable(str(value), 20),
            choices=choices,
        )
    )


def _line_of(key: str, text: str) -> int:
    found = re.search(rf"(?m)^[ \t\[\"']*{re.escape(key)}[ \t\"']*[=.\]]", text)
    return text.count("\n", 0, found.start() if found else 0) + 1


def _nonsense(path: Path, line: int, text: str) -> Problem:
    why = Text(
        "Can't make sense of '{text}'. Write each setting once, as in: theme = \"dark\"",
        text=printable(text.split("\n")[line - 1], 40),
    )
    return _mistake(path, line, why)


def _mistake(path: Path, line: int, why: Text) -> Problem:
    return Problem(Text("{path}, line {line}: {why}", path=path, line=line, why=why))
