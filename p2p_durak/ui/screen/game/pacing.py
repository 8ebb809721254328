"""Slows the game's updates to what an eye can follow."""

import asyncio
from collections import deque
from collections.abc import AsyncIterable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from p2p_durak.rules import PASS, State, Verb, View
from p2p_durak.table.api.events import BoutEnded, Claimed, Dealt, Event, Moved, Update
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
    def __init__(self, pace: Callable[[], float]) -> None:
        self._pace = pace
        self._backlog: deque[Frame] = deque()
        self._arrived = asyncio.Event()
        self._hurried = asyncio.Event()

    @property
    def caught_up(self) -> bool:
        return not self._backlog

    def stop_pausing(self) -> None:
        """From now on shows everything at once."""
        self._pace = lambda: 0
        self._hurried.set()

    def hurry(self) -> None:
        """Shows what is waiting at once."""
        self._hurried.set()

    async def collect(self, updates: AsyncIterable[Update]) -> None:
        latest = None
        async for update in updates:
            if _is_thrown_live(latest, update) and self._backlog:
                self._hurried.set()  # or what came before the card would hold it up
            self._backlog.extend(frames(latest, update))
            latest = update.view
            if not self._hurried.is_set() and self._pauses_owed() > _FAR_BEHIND:
                self._hurried.set()
            self._arrived.set()

    async def show(self, draw: Callable[[Frame], None]) -> None:
        """Runs until it is cancelled."""
        clock = asyncio.get_running_loop().time
        changed = clock()
        while True:
            await self._arrived.wait()
            while self._backlog:
                frame = self._backlog[0]
                if frame.pause and not self._hurried.is_set():
                    await self._wait(changed + frame.pause * self._current_pace() - clock())
                if frame.pause or any(map(_needs_a_look, frame.events)):
                    changed = clock()
                draw(self._backlog.popleft())
            self._arrived.clear()
            self._hurried.clear()

    def _pauses_owed(self) -> int:
        return sum(frame.pause > 0 for frame in self._backlog)

    def _current_pace(self) -> float:
        """Quicker as the backlog grows, so that the picture never drifts far from the game."""
        return self._pace() * min(1, _A_LITTLE_BEHIND / self._pauses_owed())

    async def _wait(self, seconds: float) -> None:
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurried.wait(), seconds)
