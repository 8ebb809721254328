"""The review in a replay: it is made in the background, and one offer steps through it."""

from collections.abc import Callable
from dataclasses import replace

from p2p_durak.table.recall.replay import Recalled
from p2p_durak.ui.present.context import Context, Place
from p2p_durak.ui.present.game.hand import in_order
from p2p_durak.ui.present.offers import Line
from p2p_durak.ui.present.replay.review import NOTHING_FOUND, Remark, Review
from p2p_durak.ui.present.scenes import Banner, GameScene, HandCard
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Reviewer:
    def __init__(
        self, context: Context, replay: Place, game: Recalled, go_before: Callable[[int], None]
    ) -> None:
        """`go_before` takes the replay to just before the update with this number."""
        self._context, self._replay, self._go_before = context, replay, go_before
        self._review = Review(game)
        self._has_begun = False
        self._is_ready = False  # unlike the review's own state, this never changes on a thread
        self._is_wanted = False  # the player has not moved in the replay since asking
        self._latest: Remark | None = None

    @property
    def label(self) -> Text:
        if not self._is_ready:
            return self._review.progress if self._has_begun else Text("review")
        return Text("next in the review") if self._review.remarks else Text("review")

    @property
    def updates(self) -> list[int]:
        """Those of which the review has something to say."""
        return [remark.decision.at for remark in self._review.remarks] if self._is_ready else []

    def step(self) -> None:
        stack, self._is_wanted = self._context.stack, True
        if not self._is_ready:
            looking = Text("Looking through your moves. You can go on stepping meanwhile.")
            stack.notify(looking, "quiet")
            if not self._has_begun:
                self._has_begun = True
                self._work()
        elif remark := self._review.after(self._latest):
            self._go_before(remark.decision.at)
            self._latest, stack.notice = remark, None
        else:
            stack.notify(NOTHING_FOUND, "quiet")

    def look_away(self) -> None:
        self._is_wanted = False

    def over(self, scene: GameScene, sort: str) -> GameScene:
        """`scene`, with whatever the review has to say of it."""
        remark = self._latest
        if remark is None or not self._is_wanted:
            return scene
        view, better = remark.decision.view, remark.fault.better.held
        cards = in_order(view.hand, view.state.trump, sort)
        heading = Line(
            tr(self._review.heading(remark)), "alarm" if remark.fault.is_proved else "result"
        )
        return replace(
            scene,
            hand=tuple(HandCard(card, is_lit=card in better) for card in cards),
            hinted=better,
            banner=Banner(heading, remark.decision.at),
            coach=tr(remark.advice),
        )

    def _work(self, _: None = None) -> None:
        if self._replay not in self._context.stack.places:
            return
        if self._review.is_done:
            self._is_ready = True
            if self._is_wanted:
                self.step()
        else:
            self._context.services.work(
                self._review.judge_next, self._work, self._context.stack.tell
            )
