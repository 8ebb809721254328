"""The settings page. Each change shows at once, and is saved."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from p2p_durak.store import settings as stored
from p2p_durak.store.home import Home
from p2p_durak.ui.screen.common.labels import seconds
from p2p_durak.ui.screen.kit.dialogs import Menu, Prompt, Row, choice, tell
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import MAX_NAME, Problem, Text

_LANGUAGES = {"en": "English", "fr": "Français", "ru": "Русский"}
_THEMES = {"dark": Text("dark"), "light": Text("light")}
_PACES = (0.0, 0.3, 0.5, 0.8, 1.2, 2.0)


def remember(shell: Shell, home: Home, **changes: Any) -> None:
    """Applies `changes` now, and saves them if the settings file allows."""
    shell.settings = replace(shell.settings, **changes)
    if "lang" in changes:
        i18n.use(shell.settings.lang)
    i18n.set_card_style("ascii" if shell.settings.ascii else "symbols")
    try:
        stored.change(home, **changes)
    except Problem as problem:
        tell(shell, Text("This holds for now, but was not saved. {why}", why=problem.text))


def settings_menu(
    shell: Shell, home: Home, changed: Callable[[], object], name: Callable[[], str] | None = None
) -> Menu:
    """`name` gives the player's present one, where it can be changed."""

    def setting(label: Text, field: str, values: Any, show: Any, note: Text | None = None) -> Row:
        def change(value: object) -> None:
            remember(shell, home, **{field: value})
            changed()

        current = getattr(shell.settings, field)
        return choice(tr(label), values, current, change, show, tr(note) if note else "")

    def switch(label: Text, field: str, note: Text | None = None) -> Row:
        return setting(
            label, field, (False, True), lambda on: tr(Text("yes") if on else Text("no")), note
        )

    def rename(text: str) -> None:
        if text:
            remember(shell, home, name=text)
            changed()

    def name_row(now: str) -> Row:
        prompt = Prompt(shell, Text("Your name"), rename, now, limit=MAX_NAME)
        return Row(tr(Text("Your name")), lambda: shell.push(prompt), now)

    def rows() -> list[Row]:
        return [
            *([] if name is None else [name_row(name())]),
            setting(Text("Language"), "lang", ("auto", *_LANGUAGES), _language),
            setting(Text("Theme"), "theme", tuple(_THEMES), lambda theme: tr(_THEMES[theme])),
            switch(
                Text("Four-colour suits"), "four_colour", Text("Diamonds are blue and clubs green.")
            ),
            switch(
                Text("ASCII only"), "ascii", Text("For terminals that draw frames or suits badly.")
            ),
            switch(Text("Mouse"), "mouse", Text("Turn it off to select and copy text as usual.")),
            switch(Text("Bell on your move"), "bell"),
            setting(
                Text("Pace"),
                "pace",
                _PACES,
                seconds,
                Text("The pause that lets you see each card played."),
            ),
            switch(
                Text("Pass when nothing fits"),
                "auto_pass",
                Text(
                    "This gives information away: an instant pass tells everyone "
                    "that none of your cards fits."
                ),
            ),
            switch(
                Text("Swap the trump six"),
                "swap",
                Text(
                    "Where the rules allow it. It is done unasked, "
                    "since a pause would show that you hold it."
                ),
            ),
            Row(tr(Text("Done"))),
        ]

    return Menu(shell, Text("Settings"), rows)


def _language(code: str) -> str:
    return _LANGUAGES.get(code) or tr(Text("as the system"))
