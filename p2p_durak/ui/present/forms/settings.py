"""The settings. Each change shows at once, and is saved.

A new setting needs a row in `_rows`, and a field in both `Settings` and `Changes` in
`store/settings.py`. Unless it is a yes or no, `_checked` there must know its values too.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from p2p_durak.store.settings import Changes
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.offers import Field, Offer, Sheet, choice, closing, offer, switch
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.labels import seconds
from p2p_durak.words import MAX_NAME, Text

_LANGUAGES = {"auto": Text("as the system"), "en": "English", "fr": "Français", "ru": "Русский"}
_THEMES = {"auto": Text("as the system"), "dark": Text("dark"), "light": Text("light")}
_SORTS = {"rank": Text("by rank"), "suit": Text("by suit")}
_PACES = (0.0, 0.3, 0.5, 0.8, 1.2, 2.0)
_WINDOWS = (0.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0)


def settings_offer(context: Context, *, with_name: bool = False, **more: Any) -> Offer:
    """At a table, the name can't be changed."""

    def sheet() -> Sheet:
        rows = (*[name_row(context)] * with_name, *_rows(context), closing(Text("Done")))
        return Sheet("settings", tr(Text("Settings")), rows=rows)

    return offer("settings", Text("Settings"), partial(context.stack.open, sheet), **more)


def name_row(context: Context) -> Offer:
    preferences = context.preferences
    name = preferences.player.name if preferences.player else ""
    return offer(
        "name",
        Text("Your name"),
        lambda typed: preferences.change({"name": typed or name}),
        value=name,
        field=Field(name, MAX_NAME),
        stays=True,
    )


def ask_name(context: Context, then: Callable[[], object]) -> None:
    """Once, on a first run. Whatever the answer, a name is saved, so it is not asked again."""
    row = name_row(context)

    def answer(name: str) -> None:
        then()  # first, since it clears the sheets, and a failure to save is told on one
        row.do(name)

    note = tr(Text("The others will see it. You can change it in the settings."))
    typing = offer("name", row.label, answer, field=Field("", MAX_NAME), value=row.value, note=note)
    title = tr(Text("What is your name?"))
    context.stack.open(lambda: Sheet("name", title, typing=typing, on_back=partial(answer, "")))


def _rows(context: Context) -> list[Offer]:
    preferences, manner = context.preferences, context.manner

    def change(name: str, value: object) -> None:
        preferences.change(cast(Changes, {name: value}))

    def one_of(
        name: str,
        label: Text,
        values: Sequence[Any],
        worded: Callable[[Any], Any],
        note: Text | str = "",
    ) -> Offer:
        now = getattr(preferences.settings, name)
        return choice(name, label, values, now, partial(change, name), worded, note)

    def yes_or_no(name: str, label: Text, note: Text | str = "") -> Offer:
        return switch(name, label, getattr(preferences.settings, name), partial(change, name), note)

    drawn = [
        one_of("theme", Text("Theme"), tuple(_THEMES), _THEMES.get),
        yes_or_no(
            "four_colour", Text("Four-colour suits"), Text("Diamonds are blue and clubs green.")
        ),
    ]
    terminal = [
        yes_or_no(
            "ascii", Text("ASCII only"), Text("For terminals that draw frames or suits badly.")
        ),
        yes_or_no("mouse", Text("Mouse"), Text("Turn it off to select and copy text as usual.")),
    ]
    return [
        one_of("lang", Text("Language"), tuple(_LANGUAGES), _LANGUAGES.get),
        *drawn * manner.is_drawn,
        *terminal * manner.is_terminal,
        yes_or_no(
            "web", Text("Start in the browser"), Text("From the next start. --no-web overrides it.")
        ),
        yes_or_no("bell", Text("Bell on your move")),
        one_of(
            "pace",
            Text("Pace"),
            _PACES,
            seconds,
            Text("The pause that lets you see each card played."),
        ),
        one_of("sort", Text("Sort your cards"), tuple(_SORTS), _SORTS.get),
        one_of(
            "window",
            Text("Time to throw in"),
            _WINDOWS,
            lambda window: seconds(window) if window else Text("no limit"),
            Text(
                "A helper who does nothing for this long is done. Touch a card to take your time."
            ),
        ),
        yes_or_no(
            "auto_pass",
            Text("Pass when nothing fits"),
            Text(
                "This gives information away: an instant pass tells everyone "
                "that none of your cards fits."
            ),
        ),
        yes_or_no(
            "full_log",
            Text("Whole log during a game"),
            Text(
                "With other people, the log otherwise has only the last bout, as at a real table. "
                "A changed program can still count cards."
            ),
        ),
        yes_or_no(
            "swap",
            Text("Swap the trump six"),
            Text(
                "Where the rules allow it. It is done unasked, "
                "since a pause would show that you hold it."
            ),
        ),
        yes_or_no(
            "redeal",
            Text("Claim a redeal"),
            Text(
                "With five of a suit, where the rules allow it. It is done unasked, "
                "since a pause would show what you hold."
            ),
        ),
    ]
