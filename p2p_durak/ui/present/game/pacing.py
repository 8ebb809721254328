"""Spaces the game's updates out, so that the player sees one move at a time.

Each update becomes one or two frames, each with a pause that must pass before it is shown. The
pauses shrink as frames pile up, and are skipped when there are many.
"""

import math
from collections import deque
from dataclasses import dataclass, replace
from itertools import islice

from p2p_durak.rules import PASS, State, Verb, View
from p2p_durak.table.api.events import BoutEnded, Claimed, Dealt, Event, Moved, Rewound, Update
from p2p_durak.table.api.views import GameView, TableView

# The least time since the picture last changed, as multiples of the `pace` setting.
_BEFORE_CARD = 1.0
_BEFORE_WORD = 0.4
_BEFORE_CLEARING = 1.2
_AFTER_CLAIM = 4.0

# How far the picture lags the game, counted in frames that are waiting with a pause.
_A_LITTLE_BEHIND = 2  # beyond this, the pauses are shortened
_FAR_BEHIND = 12  # beyond this they are skipped, as after a resume or a late arrival


@dataclass(frozen=True, slots=True)
class Frame:
    """One picture of the table, and how long to wait before showing it."""

    events: tuple[Event, ...]
    view: TableView
    pause: float = 0.0


def frames(before: TableView | None, update: Update) -> list[Frame]:
    """The move that ends a bout gets a frame of its own, with the cards still on the table."""
    events, view = update.events, update.view
    if any(isinstance(event, Claimed) for event in events):
        return [Frame(events, view), Frame((), view, _AFTER_CLAIM)]
    moved = next((event for event in events if isinstance(event, Moved)), None)
    pause = 0.0
    # Passes follow each other at once, or the table would wait for the sum of their pauses.
    if moved and view.game and moved.seat not in view.game.own and moved.move != PASS:
        pause = _BEFORE_CARD if moved.move.cards else _BEFORE_WORD
    if _is_thrown_live(before, update):
        pause = 0.0
    for index, event in enumerate(events, 1):
        if isinstance(event, BoutEnded) and moved and before and before.game:
            laid = replace(before, game=_as_it_lay(before.game, moved, event))
            return [
                Frame(events[:index], laid, pause),
                Frame(events[index:], view, _BEFORE_CLEARING),
            ]
    return [Frame(events, view, pause)]


def _is_thrown_live(before: TableView | None, update: Update) -> bool:
    """Whether a card has been thrown in by a person, or out of turn. It is shown at once."""
    game = before.game if before else None
    if not (game and game.state and game.state.bout.table):
        return False
    attacks = (e for e in update.events if isinstance(e, Moved) and e.move.verb is Verb.ATTACK)
    return any(e.seat != game.due or not game.players[e.seat].level for e in attacks)


def _needs_a_look(event: Event) -> bool:
    is_move = isinstance(event, Moved) and event.move != PASS
    return is_move or isinstance(event, Dealt | Claimed | BoutEnded)


def _as_it_lay(game: GameView, moved: Moved, ended: BoutEnded) -> GameView:
    """`game` with the bout's last move made, but the table not yet cleared."""

    def laid(state: State) -> State:
        bout = state.bout._replace(table=ended.table, taken=ended.taken)
        hand = state.hands[moved.seat].minus(moved.move.played)
        return state.with_hand(moved.seat, hand)._replace(bout=bout, turn=None)

    views = {seat: View(seat, laid(view.state)) for seat, view in game.views.items()}
    state = game.state and laid(game.state)
    return replace(
        game, state=state, views=views, due=None, waiting=None, deadline=None, intents={}
    )


class Pacer:
    """Holds updates back. `pace` is the setting, or 0 for no pauses."""

    def __init__(self) -> None:
        self._backlog: deque[Frame] = deque()
        self._latest: TableView | None = None
        self._changed_at = -math.inf
        self._hurried = 0  # how many of the frames that are waiting get no pause
        self._is_far_behind = False  # until it has caught up

    @property
    def is_caught_up(self) -> bool:
        return not self._backlog

    def add(self, update: Update) -> None:
        # What came before a card that was thrown in must not hold it up.
        if _is_thrown_live(self._latest, update) or Rewound() in update.events:
            self._hurried = len(self._backlog)
        was_far_behind = self._is_far_behind and not self.is_caught_up
        self._backlog.extend(frames(self._latest, update))
        self._latest = update.view
        self._is_far_behind = was_far_behind or self._pauses_owed() > _FAR_BEHIND
        if self._is_far_behind:
            self._hurried = len(self._backlog)

    def due_at(self, pace: float) -> float | None:
        """Sooner as the backlog grows, so that the picture never drifts far from the game."""
        if not self._backlog:
            return None
        pause = 0 if self._hurried else self._backlog[0].pause * pace
        if not pause:
            return -math.inf
        return self._changed_at + pause * min(1, _A_LITTLE_BEHIND / self._pauses_owed())

    def take(self, now: float, pace: float) -> Frame | None:
        """The next frame, if its time has come."""
        due_at = self.due_at(pace)
        if due_at is None or now < due_at:
            return None
        frame, self._hurried = self._backlog.popleft(), max(0, self._hurried - 1)
        if frame.pause or any(map(_needs_a_look, frame.events)):
            self._changed_at = now
        return frame

    def _pauses_owed(self) -> int:
        waiting = islice(self._backlog, self._hurried, None)
        return sum(frame.pause > 0 for frame in waiting)
