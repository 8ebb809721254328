"""Each option in the players' words: its group, its name, and what each of its values does."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from p2p_durak.rules import CHOICES, Options, pack
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Value(NamedTuple):
    label: Text | str
    does: Text | Callable[[Options], Text]
    is_absence: bool = False  # the rules in full have no need to mention it


class Rule(NamedTuple):
    label: Text
    values: Mapping[int | str, Value]
    why_idle: Callable[[Options], Text | None] = lambda _: None


def _deck(options: Options) -> Text:
    return Text(
        "The deck has {deck} cards, from the {rank} up to the ace, and everyone gets six.",
        deck=options.deck,
        rank=pack(options.deck)[0].rank,
    )


def _pairs(options: Options) -> Text:
    if options.most_seats < 6:
        return Text("Four players play in pairs, with partners opposite.")
    return Text("Four or six players play in pairs, with partners opposite.")


def _swap(options: Options) -> Text:
    rank = pack(options.deck)[0].rank
    if options.swap == "held":
        return Text(
            "Whoever is dealt or draws the {rank} of trumps may swap it for the turned card.",
            rank=rank,
        )
    return Text("Whoever draws the {rank} of trumps may swap it for the turned card.", rank=rank)


def _too_few_for_threes(options: Options) -> Text | None:
    is_idle = options.teams == "threes" and options.most_seats < 6
    return Text("No effect: this deck is too small for six players.") if is_idle else None


def _no_helpers(options: Options) -> Text | None:
    return Text("No effect: only the attacker throws in.") if options.helpers == "none" else None


def _no_transfers(options: Options) -> Text | None:
    return Text("No effect: there are no transfers.") if options.transfer == "off" else None


_YES, _NO = Text("yes"), Text("no")

_DEAL = {
    "deck": Rule(Text("Deck"), {size: Value(str(size), _deck) for size in CHOICES["deck"]}),
    "teams": Rule(
        Text("Teams"),
        {
            "pairs": Value(Text("pairs"), _pairs),
            "threes": Value(
                Text("threes"), Text("Six players play three against three, in alternate seats.")
            ),
            "off": Value(_NO, Text("No teams: everyone plays for themselves."), is_absence=True),
        },
        _too_few_for_threes,
    ),
    "redeal": Rule(
        Text("Redeal"),
        {
            "off": Value(_NO, Text("The deal stands, even with five of a suit."), is_absence=True),
            "five": Value(
                Text("five of a suit"),
                Text(
                    "Whoever is dealt five of a suit other than trumps may show them, "
                    "and the cards are dealt again."
                ),
            ),
        },
    ),
    "swap": Rule(
        Text("Six swap"),
        {
            "drawn": Value(Text("when drawn"), _swap),
            "held": Value(Text("drawn or dealt"), _swap),
            "off": Value(_NO, Text("Nobody may swap for the turned card."), is_absence=True),
        },
    ),
}
_THROWING_IN = {
    "helpers": Rule(
        Text("Helpers"),
        {
            "all": Value(
                Text("all"),
                Text("The defender's other opponents may throw in too."),
            ),
            "neighbours": Value(
                Text("neighbours"),
                Text("The defender's next opponent to the left may throw in too."),
            ),
            "none": Value(Text("none"), Text("Nobody but the attacker may throw in.")),
        },
    ),
    "consent": Rule(
        Text("Attacker's consent"),
        {
            "on": Value(
                _YES,
                Text("Help needs the attacker's consent: done gives it, and stop ends the bout."),
            ),
            "off": Value(_NO, Text("The others throw in without asking."), is_absence=True),
        },
        _no_helpers,
    ),
    "throw_in": Rule(
        Text("Throw-ins"),
        {
            "same-rank": Value(
                Text("same rank"),
                Text("A throw-in must match a rank that is already on the table."),
            ),
            "at-least": Value(
                Text("same rank or higher"),
                Text(
                    "A throw-in must rank no lower than the latest attack card "
                    "or the latest defence."
                ),
            ),
        },
    ),
    "after_take": Rule(
        Text("Throw in after a take"),
        {
            "on": Value(_YES, Text("Cards may still be thrown in after the defender says take.")),
            "off": Value(_NO, Text("Once the defender says take, nothing more is thrown in.")),
        },
    ),
    "limit": Rule(
        Text("Cards in a bout"),
        {
            6: Value(
                Text("up to six"),
                Text(
                    "A bout holds at most six attack cards, "
                    "and no more than the defender began it with."
                ),
            ),
            "hand": Value(
                Text("the whole hand"),
                Text(
                    "There is no cap of six: a bout may hold as many attack cards "
                    "as the defender began it with."
                ),
            ),
        },
    ),
    "first_bout": Rule(
        Text("First bout"),
        {
            6: Value(
                Text("as usual"),
                Text("The first bout holds as many cards as any other."),
                is_absence=True,
            ),
            5: Value(
                Text("five cards"), Text("In a game's first bout, five attack cards is the most.")
            ),
            "5-until-beaten": Value(
                Text("five until beaten"),
                Text("Until some bout has been beaten off, five attack cards is the most."),
            ),
        },
    ),
}
_TRANSFERS = {
    "transfer": Rule(
        Text("Transfer"),
        {
            "off": Value(_NO, Text("The defender must beat the cards or take."), is_absence=True),
            "on": Value(
                _YES,
                Text(
                    "Before beating anything, the defender may add a card of the attack's rank and "
                    "transfer it all to the next opponent, who must hold enough cards to answer."
                ),
            ),
            "show": Value(
                Text("also by showing"),
                Text(
                    "The defender may also transfer by just showing the trump of the attack's "
                    "rank, and keep it. Each card can be shown once in a game."
                ),
            ),
        },
    ),
    "first_transfer": Rule(
        Text("First-bout transfer"),
        {
            "on": Value(_YES, Text("Even the first bout can be transferred."), is_absence=True),
            "off": Value(_NO, Text("A game's first bout can't be transferred.")),
        },
        _no_transfers,
    ),
}
_NEXT_GAME = {
    "draw": Rule(
        Text("Drawn games"),
        {
            "on": Value(
                _YES, Text("If the last bout leaves nobody with cards, the game is a draw.")
            ),
            "off": Value(
                _NO, Text("If the last bout leaves nobody with cards, its defender is the durak.")
            ),
        },
    ),
    "later_lead": Rule(
        Text("Next game's lead"),
        {
            "at-durak": Value(
                Text("at the durak"), Text("The durak deals the next game, and is attacked first.")
            ),
            "from-durak": Value(
                Text("from under the durak"),
                Text("The durak deals the next game, and the player on the dealer's left leads."),
            ),
            "lowest-trump": Value(
                Text("lowest trump"),
                Text("The durak deals the next game, and the lowest trump leads again."),
            ),
        },
    ),
    "cut_trick": Rule(
        Text("Cut trick"),
        {
            "on": Value(
                _YES,
                Text(
                    "Beware if the dealer offers you the deck: "
                    "whoever cuts must deal and wear the cap."
                ),
            ),
            "off": Value(_NO, Text("The dealer never offers the deck to cut."), is_absence=True),
        },
    ),
}

GROUPS = (
    (Text("The deck and the deal"), _DEAL),
    (Text("Throwing in"), _THROWING_IN),
    (Text("Transfers"), _TRANSFERS),
    (Text("The end, and the next game"), _NEXT_GAME),
)
RULES = {name: rule for _, rules in GROUPS for name, rule in rules.items()}


def value_label(name: str, value: int | str) -> str:
    label = RULES[name].values[value].label
    return tr(label) if isinstance(label, Text) else label


def does(name: str, options: Options) -> Text:
    sentence = RULES[name].values[getattr(options, name)].does
    return sentence if isinstance(sentence, Text) else sentence(options)


def note(name: str, options: Options) -> str:
    """What the option does as it is set, or why the others leave it nothing to do."""
    return tr(RULES[name].why_idle(options) or does(name, options))


def is_worth_telling(name: str, options: Options) -> bool:
    rule = RULES[name]
    return not (rule.values[getattr(options, name)].is_absence or rule.why_idle(options))


def _spelt(name: str, value: int | str) -> str:
    label = value_label(name, value)
    return label if label == str(value) else f"{value} ({label})"


def as_typed(options: Options) -> list[str]:
    """The page of house rules, for a player who types `name=value`."""
    lines = []
    for heading, rules in GROUPS:
        lines.append(tr(heading) + ".")
        for name, rule in rules.items():
            now = getattr(options, name)
            others = (_spelt(name, each) for each in rule.values if each != now)
            line = Text(
                "{label}: {setting}. {note} Or: {others}.",
                label=rule.label,
                setting=f"{name}={now}",
                note=note(name, options),
                others=", ".join(others),
            )
            lines.append(tr(line))
    return lines
