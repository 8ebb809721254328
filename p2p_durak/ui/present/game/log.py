"""The log of moves and chat.

At a real table nobody may look through the discards, so `as_remembered` leaves out the game's
earlier bouts. For that, each line about a bout is kept with the number of that bout's lead.
`GamePlay.shown_log` decides whether the player gets that or the whole log.
"""

from collections.abc import Iterable

from p2p_durak.rules import PASS, Phase, Verb
from p2p_durak.table.api import events
from p2p_durak.table.api.views import GameView, TableView
from p2p_durak.ui.present.offers import Line, Tone
from p2p_durak.ui.text.narrate import narrate

_MOST_LINES = 500
_BREAK = Line("", "break")
_TONES: dict[type, Tone] = {
    events.Shuffled: "routine",
    events.Said: "talk",
    events.Asked: "talk",
    events.Suggested: "talk",
    events.Nudged: "strong",
    events.Knocked: "talk",
    events.Noted: "bad",
    events.Caught: "bad",
    events.Resigned: "bad",
    events.Continued: "talk",
    events.Claimed: "talk",
    events.Amended: "talk",
    events.Rewound: "talk",
    events.Started: "accent",
    events.Ended: "accent",
}
# The lines for these are hidden with their bout, since remembering cards is part of the game.
_OF_A_BOUT = (
    events.Moved | events.BoutEnded | events.Drew | events.Swapped | events.Asked | events.Suggested
)


class GameLog:
    def __init__(self) -> None:
        self._lines: list[tuple[Line, int | None]] = []  # each with the lead that it follows
        self._leads = 0
        self._leads_before_game = 0

    def follow(self, happened: Iterable[events.Event], view: TableView) -> list[Line]:
        """Returns the new lines."""
        new = []
        for event in happened:
            if isinstance(event, events.Started):
                self._leads += 1
                self._leads_before_game = self._leads
            if isinstance(event, events.Refused) or not (text := narrate(event, view)):
                continue
            if _is_lead(event, view):
                self._leads += 1
                self._lines.append((_BREAK, self._leads))
            new.append(Line(text, _tone(event, view)))
            self._lines.append((new[-1], self._leads if isinstance(event, _OF_A_BOUT) else None))
        del self._lines[:-_MOST_LINES]
        return new

    def add(self, line: Line) -> None:
        self._lines.append((line, None))

    def whole(self) -> tuple[Line, ...]:
        return tuple(line for line, _ in self._lines)

    def as_remembered(self, game: GameView) -> tuple[Line, ...]:
        """Without this game's bouts, except the one on the table and the last that has ended."""
        is_under_way = bool(game.state and game.state.bout.table)
        hidden = range(self._leads_before_game, self._leads - is_under_way)
        return tuple(line for line, lead in self._lines if lead is None or lead not in hidden)


def _tone(event: events.Event, view: TableView) -> Tone:
    # A pass is plain from the table, unless it lets the helpers in while the defender thinks.
    is_defending = view.game and view.game.state and view.game.state.phase is Phase.DEFEND
    passed = isinstance(event, events.Moved) and event.move == PASS and not is_defending
    proposed = isinstance(event, events.Proposed) and event.terms is not None
    return "routine" if passed or proposed else _TONES.get(type(event), "")


def _is_lead(event: events.Event, view: TableView) -> bool:
    table = view.game.state.bout.table if view.game and view.game.state else ()
    if not table or not isinstance(event, events.Moved):
        return False
    return event.move.verb is Verb.ATTACK and table[0].attack in event.move.cards
