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
    "gold": "fg:#d78700 bold",
    "seam": "bg:#585858 fg:#bcbcbc",
    "transfer": "reverse bold fg:#87d7ff bg:#1c1c1c",
    "speech": "reverse fg:#afffff bg:#1c1c1c",
}
_FOUR_COLOUR = {"ink.diamonds": "fg:#005fd7", "ink.clubs": "fg:#007a1f"}
# A felt has little enough blue that the nearest of 256 colours is a green, and not a teal.
_THEMES = {
    "dark": {
        "page": "bg:#1c1c1c fg:#dadada",
        "bar": "bg:#303030 fg:#d0d0d0",
        "panel": "bg:#303030 fg:#eeeeee",
        "felt": "bg:#0f5c2c fg:#eeeeee",
        "plate": "bg:#10301a fg:#eeeeee",
        "button": "bg:#4e4e4e fg:#ffffff",
        "faded": "fg:#626262",
        "faint": "fg:#a8a8a8",
        "felt faint": "fg:#9fcdaa",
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
        "felt": "bg:#a2d3a6 fg:#121212",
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
# Of 16 colours the nearest is often grey, or the same as the ground, so these are chosen by name.
_SIXTEEN_COMMON = {
    "card": "bg:ansiwhite fg:ansiblack",
    "card.trump": "bg:ansibrightyellow",
    "card.idle": "bg:ansigray",
    "card.under": "bg:ansigray",
    "edge": "fg:ansibrightblack",
    "edge.picked": "fg:ansiblue bold",
    "back": "bg:ansired fg:ansiwhite",
    "ink": "fg:ansiblack nobold",  # many terminals show bold black as grey
    "gold": "fg:ansiblue",
    "star": "fg:ansiblue",
    "felt": "bg:ansigreen fg:ansiblack",
    "felt faint": "fg:ansiblack",
    "felt accent": "fg:ansiwhite bold",
    "felt good": "fg:ansiwhite",
    "felt strong": "fg:ansiwhite",
}
_SIXTEEN = {
    "dark": {
        "plate": "bg:ansiblack fg:ansiwhite",
        "faint": "fg:ansigray",
        "accent": "fg:ansibrightyellow bold",
        "good": "fg:ansibrightgreen",
        "bad": "fg:ansibrightred bold",
        "attack": "fg:ansiyellow bold",
        "defence": "fg:ansibrightcyan bold",
        "talk": "fg:ansicyan",
        "red": "fg:ansibrightred",
    },
    "light": {
        "plate": "bg:ansiwhite fg:ansiblack",
        "accent": "fg:ansimagenta bold",
        "good": "fg:ansigreen",
        "defence": "fg:ansiblue bold",
        "talk": "fg:ansiblue",
    },
}


@cache
def style(theme: str, four_colour: bool, depth: ColorDepth) -> Style:
    theme = "dark" if theme == "auto" else theme
    few = _SIXTEEN[theme] | _SIXTEEN_COMMON if depth is ColorDepth.DEPTH_4_BIT else {}
    return Style.from_dict(_THEMES[theme] | _COMMON | few | (_FOUR_COLOUR if four_colour else {}))


def colour_depth() -> ColorDepth | None:
    """None leaves it to the terminal's own default."""
    true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
    return ColorDepth.from_env() or (ColorDepth.TRUE_COLOR if true_colour else None)
