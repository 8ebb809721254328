"""The page's own words and keys. It has no sentence of its own, so all are translated here."""

from functools import cache

from p2p_durak.rules.cards import CARDS
from p2p_durak.ui.present.offers import Line, spaced
from p2p_durak.ui.text import i18n
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text

# By the first word of an offer's id. They are the full screen's, and an offer needs none.
KEYS = {
    "take": "t", "done": "p", "transfer": "x", "stop": "s", "hint": "h", "review": "h",
    "undo": "u", "sort": "o", "ready": "n", "start": "n", "say": "c", "phrases": "f",
    "menu": "m", "help": "?",
}  # fmt: skip

_LABELS = {
    "durak": Text("Durak"),
    "motto": Text("Get rid of your cards, or wear the cap."),
    "promise": Text("No server, and nobody can peek."),
    "nearby": Text("Tables nearby"),
    "hand": Text("Your hand"),
    "bout": Text("On the table"),
    "players": Text("Players"),
    "log": Text("Moves and chat"),
    "send": Text("Send"),
    "ok": Text("OK"),
    "close": Text("Close"),
    "you": Text("you"),
    "empty_seat": Text("empty seat"),
    "cap": Text("wears the cap"),
    "trump": Text("a trump"),
    "beaten_by": Text("beaten by"),
    "several": Text("Several cards"),
    "stopped": Text("The program has stopped, so this table is no longer live."),
    "how_to_resume": Text(
        "If you were in a game, your seat is kept for a while. To return to it, run:"
    ),
}
_HELP = (
    Text("Click a card to play it, or drag it to the table. To beat, drop it on the attack."),
    Text("Cards that can be played stand higher than the rest. Trumps have a star."),
    Text("With the keyboard, ← and → choose a card, Enter plays it, and Tab goes to the buttons."),
    Text("Keys: t takes, p says done, x transfers, c chats, m opens the menu."),
    Text("If you need longer to throw in, set the time for it to no limit in the settings."),
    Text("You can reload or close this tab, and your seat is kept while the program runs."),
)


@cache
def labels(language: str) -> dict[str, str]:
    """`language` is the one in use. It is given only so that each has its own cache."""
    return {name: tr(text) for name, text in _LABELS.items()}


@cache
def deck(language: str) -> dict[str, tuple[str, str]]:
    """Each card's index, as this country's cards print it, and its spoken name."""
    return {str(card): (i18n.rank_name(card.rank), i18n.spoken_name(card)) for card in CARDS}


def help_lines(is_home: bool) -> list[Line]:
    return spaced([tr(text) for text in _HELP])
