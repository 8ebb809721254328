"""The settings page. Each change shows at once, and is saved."""

from collections.abc import Callable

from p2p_durak.store.settings import Changes, Settings
from p2p_durak.ui.screen.common.labels import seconds
from p2p_durak.ui.screen.kit.dialogs import Menu, Prompt, Row, choice
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import MAX_NAME, Text

_LANGUAGES = {"en": "English", "fr": "Français", "ru": "Русский"}
_THEMES = {"dark": Text("dark"), "light": Text("light")}
_PACES = (0.0, 0.3, 0.5, 0.8, 1.2, 2.0)
_WINDOWS = (0.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0)
_SORTS = {"rank": Text("by rank"), "suit": Text("by suit")}


def settings_menu(
    shell: Shell, change: Callable[[Changes], None], name: Callable[[], str] | None = None
) -> Menu:
    """`name` gives the player's present name. Without it, as at a table, that cannot change."""

    def rename(text: str) -> None:
        if text:
            change({"name": text})

    def rows() -> list[Row]:
        rows = [*_rows(shell.settings, change), Row(tr(Text("Done")))]
        if name:
            prompt = Prompt(shell, Text("Your name"), rename, name(), limit=MAX_NAME)
            rows.insert(0, Row(tr(Text("Your name")), lambda: shell.push(prompt), name()))
        return rows

    return Menu(shell, Text("Settings"), rows)


def _rows(now: Settings, change: Callable[[Changes], None]) -> list[Row]:
    return [
        choice(
            tr(Text("Language")),
            ("auto", *_LANGUAGES),
            now.lang,
            lambda lang: change({"lang": lang}),
            _language,
        ),
        choice(
            tr(Text("Theme")),
            tuple(_THEMES),
            now.theme,
            lambda theme: change({"theme": theme}),
            lambda theme: tr(_THEMES[theme]),
        ),
        _switch(
            Text("Four-colour suits"),
            now.four_colour,
            lambda on: change({"four_colour": on}),
            Text("Diamonds are blue and clubs green."),
        ),
        _switch(
            Text("ASCII only"),
            now.ascii,
            lambda on: change({"ascii": on}),
            Text("For terminals that draw frames or suits badly."),
        ),
        _switch(
            Text("Mouse"),
            now.mouse,
            lambda on: change({"mouse": on}),
            Text("Turn it off to select and copy text as usual."),
        ),
        _switch(Text("Bell on your move"), now.bell, lambda on: change({"bell": on})),
        choice(
            tr(Text("Pace")),
            _PACES,
            now.pace,
            lambda pace: change({"pace": pace}),
            seconds,
            tr(Text("The pause that lets you see each card played.")),
        ),
        choice(
            tr(Text("Sort your cards")),
            tuple(_SORTS),
            now.sort,
            lambda sort: change({"sort": sort}),
            lambda sort: tr(_SORTS[sort]),
        ),
        choice(
            tr(Text("Time to throw in")),
            _WINDOWS,
            now.window,
            lambda window: change({"window": window}),
            lambda window: seconds(window) if window else tr(Text("no limit")),
            tr(
                Text(
                    "A helper who does nothing for this long is done. Touch a card to take your time."
                )
            ),
        ),
        _switch(
            Text("Pass when nothing fits"),
            now.auto_pass,
            lambda on: change({"auto_pass": on}),
            Text(
                "This gives information away: an instant pass tells everyone "
                "that none of your cards fits."
            ),
        ),
        _switch(
            Text("Swap the trump six"),
            now.swap,
            lambda on: change({"swap": on}),
            Text(
                "Where the rules allow it. It is done unasked, "
                "since a pause would show that you hold it."
            ),
        ),
        _switch(
            Text("Claim a redeal"),
            now.redeal,
            lambda on: change({"redeal": on}),
            Text(
                "With five of a suit, where the rules allow it. It is done unasked, "
                "since a pause would show what you hold."
            ),
        ),
    ]


def _switch(label: Text, on: bool, change: Callable[[bool], None], note: Text | None = None) -> Row:
    return choice(tr(label), (False, True), on, change, _yes_or_no, tr(note) if note else "")


def _yes_or_no(on: bool) -> str:
    return tr(Text("yes") if on else Text("no"))


def _language(code: str) -> str:
    return _LANGUAGES.get(code) or tr(Text("as the system"))
