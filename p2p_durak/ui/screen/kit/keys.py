"""The one table of keys. The bindings, the bar at the foot of the screen and the help read it."""

from collections.abc import Callable
from dataclasses import dataclass

from p2p_durak.words import Text

# What the same physical keys send on a Russian keyboard, and AZERTY's unshifted top row.
_LAYOUTS = str.maketrans(
    "йцукенгшщзфывапролдячсмитьж&é\"'(-è_çà", "qwertyuiopasdfghjklzxcvbnm:1234567890"
)


@dataclass(frozen=True, slots=True)
class Key:
    names: tuple[str, ...]  # as prompt_toolkit spells them
    cap: str  # as the screen shows it
    help: Text


ACROSS = Key(("left", "right"), "←→", Text("Choose a card or a button, or change a value"))
UPDOWN = Key(("up", "down"), "↑↓", Text("Move through a list"))
BUTTONS = Key(("down",), "↓", Text("Go from your cards down to the buttons"))
CARDS = Key(("up",), "↑", Text("Go from the buttons back to your cards"))
PAGE = Key(("pageup", "pagedown", "home", "end"), "PgUp PgDn", Text("Scroll a long page"))
ENTER = Key(("c-m", "c-j"), "Enter", Text("Play the card, or throw it in at any moment"))
MARK = Key((" ", "up"), "↑", Text("Mark cards of one rank to play together (Space does too)"))
NUMBER = Key(tuple("1234567890"), "1-0", Text("Play the card with that number under it"))
TAKE = Key(("t",), "t", Text("Take the cards on the table"))
PASS = Key(("p",), "p", Text('Say "done", which also lets the helpers in'))
PASS_BOUT = Key(("b",), "b", Text("Pass for the rest of this bout"))
STOP = Key(("s",), "s", Text("As the attacker, end the bout without help"))
ASK = Key(("a",), "a", Text("As the attacker, ask the helpers what they have"))
SUGGEST = Key(("g",), "g", Text("As a helper, suggest a card to the attacker"))
TRANSFER = Key(("x",), "x", Text("Transfer the attack to the next player"))
SHOW = Key(("z",), "z", Text("Transfer by showing a trump, which you keep"))
SORT = Key(("o",), "o", Text("Sort your cards by suit or by rank"))
SKIP = Key(("e",), "e", Text("Skip to the end, once you are out and only bots are left"))
PHRASE = Key(("f",), "f", Text("Say a ready-made phrase"))
HAND = Key(("c-i",), "Tab", Text("See your other hand, when you play for a partner"))
HINT = Key(("h",), "h", Text("Get a hint, when you play alone against bots"))
REVIEW = Key(("h",), "h", Text("After a game, step through your moves that mattered"))
UNDO = Key(("u",), "u", Text("Take a move back, when you play alone against bots"))
NEXT = Key(("n",), "n", Text("Start the next game"))
PROPOSE = Key(("k",), "k", Text("Between games, propose other rules or a clock"))
NUDGE = Key(("u",), "u", Text("Nudge a player who has not moved for a long time"))
VOTE = Key(("w",), "w", Text("Choose whether to keep waiting, once the grace time is over"))
PLAY_ON = Key(("y",), "y", Text("Agree to play on without someone who has gone"))
DOOR = Key(("d",), "d", Text("At a private table, let someone in or turn them away"))
CHAT = Key(("c",), "c", Text("Say something to the table"))
TYPE = Key((":", "/"), ":", Text("Type a move, such as: beat 7s 9s"))
LOG = Key(("l",), "l", Text("Read back through the moves and the chat"))
PLAYERS = Key(("i",), "i", Text("See the players, their fingerprints and the score"))
RULES = Key(("r",), "r", Text("Read the rules in force"))
PROOFS = Key(("v",), "v", Text("See what has been proved"))
BACK = Key(("escape",), "Esc", Text("Go back, take back a card that waits, or open the menu"))
MENU = Key(("m",), "m", Text("Open the menu"))
HELP = Key(("?", "f1"), "?", Text("Show this help"))
QUIT = Key(("q", "c-c"), "q", Text("Leave; a game in play asks first (Ctrl-C does too)"))

KEYS = (
    ACROSS, ENTER, BUTTONS, CARDS, MARK, NUMBER, TAKE, TRANSFER, SHOW, PASS, PASS_BOUT, STOP, ASK,
    SUGGEST, SORT, HAND, HINT, REVIEW, UNDO, SKIP, NEXT, PROPOSE, NUDGE, VOTE, PLAY_ON, DOOR, CHAT,
    PHRASE, TYPE, LOG, PLAYERS, RULES, PROOFS, UPDOWN, PAGE, BACK, MENU, HELP, QUIT,
)  # fmt: skip

# By the first word of an offer's id. An offer needs no key, since the menu has them all.
_FOR_OFFER = {
    "take": TAKE, "done": PASS, "pass-bout": PASS_BOUT, "stop": STOP, "ask": ASK,
    "suggest": SUGGEST, "transfer": TRANSFER, "show": SHOW, "sort": SORT, "other-hand": HAND,
    "hint": HINT, "review": REVIEW, "undo": UNDO, "skip": SKIP, "ready": NEXT, "start": NEXT,
    "new-game": NEXT, "next-lesson": NEXT, "seats": NEXT, "propose": PROPOSE, "nudge": NUDGE,
    "vote": VOTE, "wait": VOTE, "play-on": PLAY_ON, "door": DOOR, "say": CHAT, "phrases": PHRASE,
    "type": TYPE, "log": LOG, "players": PLAYERS, "rules": RULES, "proofs": PROOFS, "menu": MENU,
    "help": HELP, "leave": QUIT,
}  # fmt: skip


def key_for(offer: str) -> Key | None:
    return _FOR_OFFER.get(offer.partition(" ")[0])


Callback = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Action:
    """Something that can be done now: by its key, or as a button if it has none."""

    key: Key | None
    label: str  # empty keeps an obvious key off the bar
    do: Callback
    name: str | None = None  # only this one of the key's names

    def answers(self, pressed: str) -> bool:
        if self.key is None:
            return False
        return pressed == self.name if self.name else pressed in self.key.names


def each(key: Key, label: str, do: Callable[[int], object], *values: int) -> list[Action]:
    """An action for each name of `key`, which calls `do` with the matching value."""

    def action(name: str, value: int) -> Action:
        return Action(key, label, lambda: do(value), name)

    return [action(name, value) for name, value in zip(key.names, values, strict=False)]


def latin(pressed: str) -> str:
    """The key's name in the table, whatever the layout and Caps Lock."""
    return pressed.lower().translate(_LAYOUTS) if len(pressed) == 1 else pressed
