"""The help on the screen's own keys and marks."""

from p2p_durak.ui.present.offers import Line
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.chrome import CAP
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text

_MARKS = (
    ("*", Text("On a card: a trump")),
    ("1 2 3", Text("Under a card: the key that plays it. A raised card can be played")),
    ("→", Text("Under a card: it can transfer the attack")),
    ("!", Text("Under a card: a trump that can transfer by being shown")),
    ("✓", Text("Under a card: marked, or waiting to be thrown in")),
    ("╔═╗", Text("The card under the cursor, and the player whose move it is")),
    ("A B C", Text("On a player's plate: the team")),
    (CAP, Text("On a player's plate: the durak's cap")),
    ("✓", Text("In the title: every proof so far has been checked")),
)


def help_lines(is_home: bool) -> list[Line]:
    from p2p_durak.ui.input.typed import HELP  # the first frame can do without it

    enough = Text("The arrows and Enter are enough to play. The other keys are shortcuts.")
    return [
        Line(tr(enough), "accent"),
        *(Line(f"{key.cap:<10}{tr(key.help)}") for key in keys.KEYS),
        Line(""),
        Line(tr(Text("Marks on the table")), "accent"),
        *(Line(f"{mark:<10}{tr(meaning)}") for mark, meaning in _MARKS),
        Line(""),
        Line(tr(Text("Typed moves")), "accent"),
        *(Line(tr(line)) for line in HELP),
    ]
