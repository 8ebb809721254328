"""The place that a replay is: one saved game, and a position in it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from p2p_durak.store.hands import recalled
from p2p_durak.table.recall.replay import Recalled
from p2p_durak.ui.present import reference
from p2p_durak.ui.present.context import Context, Place
from p2p_durak.ui.present.game.hand import in_order
from p2p_durak.ui.present.offers import Kind, Line, Offer, nothing, offer
from p2p_durak.ui.present.replay.reviewer import Reviewer
from p2p_durak.ui.present.replay.steps import Step, steps_of
from p2p_durak.ui.present.scenes import HandCard, PlaceScene, Timeline, WaitScene
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.labels import terms_line
from p2p_durak.ui.text.results.saved_games import no_hand
from p2p_durak.words import Text

_QUICKEST = 0.2  # seconds for a step, when it runs by itself


class Replay(Place):
    def __init__(
        self,
        context: Context,
        *,
        reviews: bool = False,
        opens_hands: bool = False,
        came_back: Callable[[], object] = nothing,
    ) -> None:
        self._context, self._came_back = context, came_back
        self._reviews, self._opens_hands = reviews, opens_hands
        self._steps: list[Step] = []
        self._at = -1
        self._reviewer: Reviewer | None = None  # if there is a hand to review
        self._runs_at: float | None = None  # when it next steps by itself

    def begin(self, path: Path) -> None:
        context = self._context
        context.stack.enter(self)
        context.services.work(
            partial(recalled, path), self._take, partial(context.fail, place=self)
        )

    def advance(self) -> None:
        if self._runs_at is not None and self._context.now >= self._runs_at:
            self._go(self._at + 1)
            if self._at < len(self._steps) - 1:
                pace = self._context.preferences.settings.pace
                self._runs_at = self._context.now + max(_QUICKEST, pace)

    def wake_at(self) -> float | None:
        return self._runs_at

    def offers(self) -> list[Offer]:
        context, at, last = self._context, self._at, len(self._steps) - 1
        leave = offer("leave", Text("close"), self._close, Kind.BUTTON)
        if not self._steps:
            return [leave]
        bouts = self._bouts
        earlier = max((start for start in bouts if start < at), default=0)
        later = min((start for start in bouts if start > at), default=last)
        moves = (
            ("first-step", Text("to the start"), 0, Kind.MENU),
            ("previous-bout", Text("previous bout"), earlier, Kind.MENU),
            ("previous-step", Text("back"), max(0, at - 1), Kind.BUTTON),
            ("next-step", Text("next move"), min(at + 1, last), Kind.BUTTON),
            ("next-bout", Text("next bout"), later, Kind.MENU),
            ("last-step", Text("to the end"), last, Kind.MENU),
        )
        offers = [offer(id, label, partial(self._go, to), kind) for id, label, to, kind in moves]
        label = Text("run") if self._runs_at is None else Text("pause")
        offers.append(offer("run", label, self._run_or_pause, Kind.BUTTON))
        if self._reviewer:
            offers.append(offer("review", self._reviewer.label, self._reviewer.step, Kind.BUTTON))
        if any(step.game.open_hands for step in self._steps):
            label = (
                Text("hide the bots' hands") if self._opens_hands else Text("see the bots' hands")
            )
            offers.append(offer("open-hands", label, self._turn_hands, Kind.BUTTON))
        numbers = tuple(map(str, range(1, last + 2)))
        return [
            *offers,
            offer("step", Text("Go to step"), self._go, value=numbers[at], choices=numbers),
            reference.to_read(context, "proofs", reference.PROOFS, self._proved),
            leave,
        ]

    def scene(self, offers: Sequence[Offer]) -> PlaceScene:
        if not self._steps:
            return PlaceScene("", WaitScene(tr(Text("Checking every proof…"))))
        step, sort = self._steps[self._at], self._context.preferences.settings.sort
        body, game, reviewer = step.scene, step.game, self._reviewer
        if body.piles:
            ordered = partial(in_order, trump=body.piles.trump, sort=sort)
            if own := game.views.get(body.seats[0].seat):
                body = replace(body, hand=tuple(map(HandCard, ordered(own.hand))))
            hands = game.open_hands if self._opens_hands else {}
            seats = (replace(s, open_hand=ordered(hands.get(s.seat, ()))) for s in body.seats)
            body = replace(body, seats=tuple(seats))
        remarks = tuple(map(self._before, reviewer.updates)) if reviewer else ()
        body = replace(body, timeline=Timeline(self._at, len(self._steps), self._bouts, remarks))
        parts = (
            step.table,
            tr(Text("game {number}", number=game.number)),
            tr(Text("step {at} of {count}", at=self._at + 1, count=len(self._steps))),
        )
        return PlaceScene(" · ".join(parts), reviewer.over(body, sort) if reviewer else body)

    @property
    def _bouts(self) -> tuple[int, ...]:
        return tuple(index for index, step in enumerate(self._steps) if step.begins_bout)

    def _take(self, game: Recalled) -> None:
        stack = self._context.stack
        if self not in stack.places:
            return
        self._steps, terms = steps_of(game.updates), game.updates[0].view.terms
        stack.say(Text("Table {name}. Rules: {rules}.", name=terms.name, rules=terms_line(terms)))
        if game.why_no_hand:
            stack.notify(no_hand(game.why_no_hand), "quiet")
        else:
            self._reviewer = Reviewer(self._context, self, game, self._jump_before)
        self._go(next(iter(self._bouts), 0))
        if self._reviews and self._reviewer:
            self._reviewer.step()

    def _go(self, at: int) -> None:
        """Tells of each step on the way forward, and otherwise only of the one that it comes to."""
        passed = self._steps[self._at + 1 : at + 1] if at >= self._at else [self._steps[at]]
        self._context.stack.say(*(line for step in passed for line in step.lines))
        self._at, self._runs_at = at, None
        if self._reviewer:
            self._reviewer.look_away()

    def _before(self, update: int) -> int:
        return max(index for index, step in enumerate(self._steps) if step.update < update)

    def _jump_before(self, update: int) -> None:
        self._at, self._runs_at = self._before(update), None

    def _run_or_pause(self) -> None:
        can_run = self._runs_at is None and self._at < len(self._steps) - 1
        self._runs_at = self._context.now if can_run else None

    def _turn_hands(self) -> None:
        self._opens_hands = not self._opens_hands

    def _proved(self) -> list[Line]:
        return reference.proved(self._steps[self._at].game)

    def _close(self) -> None:
        self._context.stack.leave(self)
        self._came_back()
