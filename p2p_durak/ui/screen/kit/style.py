"""Colours. They only ever repeat what a frame, a mark or a word already says."""

import os
from functools import cache

from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

# What must stand out without colour is `reverse`, so its two colours are given swapped.
_COMMON = {
    "strong": "bold",
    "focus": "reverse bold fg:#ffd75f bg:#1c1c1c",
    "turn": "reverse bold fg:#ffd75f bg:#1c1c1c",
    "alarm": "reverse bold fg:#af0000 bg:#ffffff",
    "card": "bg:#ffffff fg:#1c1c1c",
    "card.trump": "bg:#ffefc2",
    "card.idle": "bg:#bcbcbc",
    "card.under": "bg:#dadada",
    "edge": "fg:#8a8a8a",
    "edge.picked": "fg:#af5f00 bold",
    "back": "bg:#87232b fg:#e4b0a8",
    "ink": "fg:#080808 bold",
    "ink.hearts": "fg:#d70000",
    "ink.diamonds": "fg:#d70000",
    "star": "fg:#af5f00 bold",
}
_FOUR_COLOUR = {"ink.diamonds": "fg:#005fd7", "ink.clubs": "fg:#007a1f"}
_THEMES = {
    "dark": {
        "page": "bg:#1c1c1c fg:#dadada",
        "bar": "bg:#303030 fg:#d0d0d0",
        "panel": "bg:#303030 fg:#eeeeee",
        "felt": "bg:#0e5a3c fg:#eeeeee",
        "plate": "bg:#12301f fg:#eeeeee",
        "button": "bg:#4e4e4e fg:#ffffff",
        "faded": "fg:#626262",
        "faint": "fg:#a8a8a8",
        "felt faint": "fg:#9fcdb4",
        "accent": "fg:#ffd75f bold",
        "good": "fg:#87d787",
        "bad": "fg:#ff8787 bold",
        "attack": "fg:#ffaf87 bold",
        "defence": "fg:#87d7ff bold",
        "talk": "fg:#87d7d7",
        "red": "fg:#ff8787",
    },
    "light": {
        "page": "bg:#fafaf5 fg:#262626",
        "bar": "bg:#e4e4e4 fg:#303030",
        "panel": "bg:#eeeeee fg:#1c1c1c",
        "felt": "bg:#9fd0ae fg:#121212",
        "plate": "bg:#e6f5e9 fg:#121212",
        "button": "bg:#c6c6c6 fg:#000000",
        "faded": "fg:#b2b2b2",
        "faint": "fg:#626262",
        "felt faint": "fg:#2f5f3f",
        "accent": "fg:#874b00 bold",
        "good": "fg:#005f00",
        "bad": "fg:#af0000 bold",
        "attack": "fg:#af3f00 bold",
        "defence": "fg:#005faf bold",
        "talk": "fg:#005f87",
        "red": "fg:#d70000",
    },
}


@cache
def style(theme: str, four_colour: bool) -> Style:
    return Style.from_dict(_THEMES[theme] | _COMMON | (_FOUR_COLOUR if four_colour else {}))


def colour_depth() -> ColorDepth | None:
    """None leaves it to the terminal's own default."""
    true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if true_colour else None)
