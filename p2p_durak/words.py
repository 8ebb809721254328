"""Sentences for people, kept apart from their values so that the interface can translate them."""

import re
import unicodedata

MAX_NAME = 24
MAX_CHAT = 300

# Controls, direction overrides and other invisible formatting, surrogates, line separators.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Persian, Indic scripts and emoji cannot be spelled without the two joiners.
_JOINERS = "\u200c\u200d"
# Cyrillic and Greek letters that pass for Latin ones, and the Hangul "letters" that are blank.
_LOOKALIKES = str.maketrans("авекмнорстухіαβεκμνορτχι", "abekmhopctyxiabekmnoptxi", "\u115f\u1160")
# Emoji and other pictures, without the skin tones and the ornaments that pass for punctuation.
_PICTURE = re.compile(
    "[\u231a\u231b\u23e9-\u23fa\u2600-\u2757\u2763-\u2767\u2b50\u2b55\U0001f000-\U0001f3fa"
    "\U0001f400-\U0001f64f\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7ff\U0001f90c-\U0001faff]"
)
_BLANK_SYMBOLS = "\u2800\ufffc\U0001d159"
# By their Unicode names: marks that are not drawn, and vowels that writers put in or leave out.
_IDLE_MARK = re.compile("VARIATION SELECTOR|INHERENT|^(ARABIC|HEBREW|SYRIAC) ")


class Text:
    """An English template and its values. A value may itself be a Text."""

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


class Names(tuple[str, ...]):
    """A value of a Text that an interface lists in its player's language."""

    __slots__ = ()

    def __str__(self) -> str:
        return ", ".join(self)


class Problem(Exception):
    """Something that a person should be told in a sentence, not a traceback."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text


def printable(text: str, limit: int = MAX_CHAT) -> str:
    """`text` as one line that can do nothing to a terminal but be read."""
    kept = "".join(
        " " if char.isspace() else char
        for char in text[: 4 * limit]
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNSAFE
    )
    return " ".join(kept.split())[:limit].rstrip()


def skeleton(name: str) -> str:
    """The same for names that are easily taken for each other. No such list is complete."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_LOOKALIKES)
    kept = ""
    for char in folded:
        if char.isalnum() or _PICTURE.match(char) or (kept and _is_spelling(char, kept[-1])):
            kept += char
    if kept:
        return kept
    # Signs are a name's trimming, unless they are all that it has.
    signs = (c for c in folded if unicodedata.category(c)[0] in "PS" and c not in _BLANK_SYMBOLS)
    whole = "".join(signs)
    return whole.strip(".,'`") or whole


def _is_spelling(mark: str, before: str) -> bool:
    """Whether it is a mark of the script that it follows, as vowels are in Hindi and Thai."""
    name = unicodedata.name(mark, "")
    return (
        unicodedata.category(mark)[0] == "M"
        and mark != before  # it would be drawn over its twin
        and not _IDLE_MARK.search(name)
        and name.partition(" ")[0] == unicodedata.name(before, "?").partition(" ")[0]
    )
