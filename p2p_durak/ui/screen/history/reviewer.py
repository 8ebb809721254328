"""The review in a replay: it is made in the background, and one key steps through it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from p2p_durak.ui.control.review import NOTHING_FOUND, Remark, Review
from p2p_durak.ui.screen.game.draw.cards import Fan
from p2p_durak.ui.screen.game.draw.table import Scene
from p2p_durak.ui.screen.game.hand import held
from p2p_durak.ui.screen.kit.shell import Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Text


class Reviewer:
    def __init__(self, shell: Shell, review: Review, go_before: Callable[[int], None]) -> None:
        """`go_before` takes the replay to just before the update with this number."""
        self._shell, self._review, self._go_before = shell, review, go_before
        self._working: asyncio.Task[None] | None = None
        self._is_ready = False  # unlike the review's own state, this changes only on the event loop
        self._is_wanted = False  # the player has not moved in the replay since asking
        self._latest: Remark | None = None

    def step(self) -> None:
        if not self._is_ready:
            self._working = self._working or self._shell.spawn(self._work())
        elif remark := self._review.after(self._latest):
            self._go_before(remark.decision.at)
            self._latest = remark
        self._is_wanted = True

    def look_away(self) -> None:
        self._is_wanted = False

    def stop(self) -> None:
        if self._working:
            self._working.cancel()

    @property
    def label(self) -> str:
        """For its key."""
        if not self._is_ready:
            return tr(self._review.progress if self._working else Text("review"))
        return tr(Text("next in the review") if self._review.remarks else Text("review"))

    def over(self, scene: Scene) -> Scene:
        """`scene`, with whatever the review has to say of it."""
        remark = self._latest
        if not self._is_wanted:
            return scene
        if not self._is_ready:
            looking = Text("Looking through your moves. You can go on stepping meanwhile.")
            return replace(scene, notice=(tr(looking), "plate"))
        if remark is None:
            return replace(scene, notice=(tr(NOTHING_FOUND), "plate"))
        view, better = remark.decision.view, remark.fault.better.held
        cards = held(view, self._shell.settings.sort)
        return replace(
            scene,
            seat=view.seat,
            fan=Fan(cards, lit=better, cursor=better[0] if better else None),
            headline=(
                tr(self._review.heading(remark)),
                "alarm" if remark.fault.is_proved else "turn",
            ),
            coach=tr(remark.advice),
        )

    async def _work(self) -> None:
        while not self._review.is_done:
            await asyncio.to_thread(self._review.judge_next)
            self._shell.refresh()
        self._is_ready = True
        if self._is_wanted:
            self.step()
        self._shell.refresh()
