"""The presets, and any set of rules, in words."""

from dataclasses import replace

from p2p_durak.rules import Options, nearest_preset
from p2p_durak.ui.text.house_rules import RULES, does, is_worth_telling, value_label
from p2p_durak.ui.text.i18n import labelled, tr
from p2p_durak.words import Text

PRESET_LABELS = {
    "classic": Text("Classic"),
    "podkidnoy": Text("Podkidnoy"),
    "perevodnoy": Text("Perevodnoy"),
    "prostoy": Text("Prostoy"),
}
PRESET_NOTES = {
    "classic": Text(
        "Four or six play in pairs. The others throw in only if the attacker lets them."
    ),
    "podkidnoy": Text("No teams. Everyone may throw in."),
    "perevodnoy": Text(
        "No teams. Everyone may throw in, and the defender may transfer the attack."
    ),
    "prostoy": Text("No teams. Only the attacker may throw in."),
}

_AIM = Text("Get rid of your cards: the last player left holding any is the durak, the fool.")
_TRUMPS = Text("One card is turned up under the stock, and its suit is trumps.")
_LEAD = Text("In the first game, whoever holds the lowest trump leads.")
_ATTACK = Text(
    "The attacker plays a card, or several of one rank, at the next opponent to the left."
)
_DEFENCE = Text(
    "The defender beats each with a higher card of its suit, or with a trump if it is "
    "not one, or else takes everything on the table."
)
_THROW_IN = Text("The attacker may throw in more at any moment, and ends the bout by saying done.")
_NEXT_BOUT = Text(
    "Beaten cards are discarded, and the defender attacks next. "
    "A defender who takes loses that turn."
)
_REFILL = Text("Everyone then draws up to six: the attacker first, the defender last.")
_GOING_OUT = Text("Once the stock is gone, a player with no cards is out. The first out wins.")
_STALEMATE = Text("Fifty bouts in a row taken, with no card drawn, make a draw.")
_PARTNERS = Text(
    "Nobody attacks a partner, a partner leads for one who is out, "
    "and the last team holding cards loses together."
)


def presets() -> list[str]:
    """A line for each, under the name that is typed to choose it."""
    return [labelled(name, tr(note)) for name, note in PRESET_NOTES.items()]


def brief(options: Options) -> str:
    """The nearest preset, and what differs from it."""
    name, changes = nearest_preset(options)
    values = options.by_name()
    changed = (change.partition("=")[0] for change in changes)
    details = ", ".join(
        labelled(tr(RULES[key].label), value_label(key, values[key])) for key in changed
    )
    return tr(PRESET_LABELS[name]) + (f" ({details.lower()})" if details else "")


def explain(options: Options) -> list[str]:
    """Paragraphs, in the order that a game meets them."""

    def rules(*names: str) -> list[Text]:
        return [does(name, options) for name in names if is_worth_telling(name, options)]

    # Showing a trump comes on top of the usual transfer.
    usual = (
        [does("transfer", replace(options, transfer="on"))] if options.transfer == "show" else []
    )
    paragraphs = (
        [_AIM, *rules("deck"), _TRUMPS, *rules("redeal"), _LEAD],
        [_ATTACK, _DEFENCE, *rules("limit", "first_bout")],
        [_THROW_IN, *rules("throw_in", "helpers", "consent", "after_take")],
        [*usual, *rules("transfer", "first_transfer")],
        [_NEXT_BOUT, _REFILL, *rules("swap")],
        [_GOING_OUT, *rules("draw"), _STALEMATE],
        [*rules("teams"), _PARTNERS] if rules("teams") else [],
        rules("later_lead", "cut_trick"),
    )
    return [" ".join(map(tr, sentences)) for sentences in paragraphs if sentences]
