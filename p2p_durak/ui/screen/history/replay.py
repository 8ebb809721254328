"""Stepping through a saved game, with the player's own hand where it was kept."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from p2p_durak.store.hands import recalled
from p2p_durak.table.api.events import BoutEnded, Dealt, Update
from p2p_durak.table.api.views import GameView
from p2p_durak.ui.control.endings import as_saved
from p2p_durak.ui.control.review import Review
from p2p_durak.ui.screen.common.log import log_lines
from p2p_durak.ui.screen.common.reference import help_action, proofs_dialog
from p2p_durak.ui.screen.game.draw.banner import banner
from p2p_durak.ui.screen.game.draw.cards import Fan
from p2p_durak.ui.screen.game.draw.table import Scene, draw_table
from p2p_durak.ui.screen.game.hand import held
from p2p_durak.ui.screen.game.pacing import frames
from p2p_durak.ui.screen.game.remarks import Remarks
from p2p_durak.ui.screen.history.reviewer import Reviewer
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span
from p2p_durak.ui.screen.kit.chrome import draw_title
from p2p_durak.ui.screen.kit.dialogs import tell
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.kit.shell import Page, Shell
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.results.saved_games import no_hand
from p2p_durak.words import Problem, Text

_LOG_SHOWN = 100


class ReplayPage(Page):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._scenes: list[Scene] = []
        self._bouts: list[int] = []  # the scenes where one begins
        self._scenes_before: list[int] = []  # how many come before each update
        self._at = 0
        self._reviewer: Reviewer | None = None  # if there is a hand to review
        self._notice: Span | None = None  # until a key is pressed
        self._playing: asyncio.Task[None] | None = None

    @staticmethod
    def open(shell: Shell, path: Path) -> None:
        page = ReplayPage(shell)
        shell.push(page)

        async def read() -> None:
            try:
                await page.read(path)
            except Problem as problem:
                shell.close(page)
                tell(shell, problem.text)

        shell.spawn(read())

    async def read(self, path: Path) -> None:
        game = await asyncio.to_thread(recalled, path)
        self._take(game.updates)
        if game.why_no_hand:
            self._notice = no_hand(game.why_no_hand), "plate"
        else:
            self._reviewer = Reviewer(
                self._shell, Review(game), lambda at: self._go(self._scenes_before[at] - 1)
            )
        self._shell.refresh()

    def _take(self, updates: Iterable[Update]) -> None:
        log: list[Span] = []
        remarks, before, cleared = Remarks(), None, False
        for update in as_saved(updates):
            self._scenes_before.append(len(self._scenes))
            for frame in frames(before, update):
                remarks.follow(frame)
                game, lines = frame.view.game, log_lines(frame.events, frame.view)
                log += lines
                if game is None or not (lines or cleared):
                    continue
                if cleared or any(isinstance(event, Dealt) for event in frame.events):
                    self._bouts.append(len(self._scenes))
                cleared = any(isinstance(event, BoutEnded) for event in frame.events)
                # Nobody is to move in a replay, so the banner names the player like any other.
                headline = remarks.headline or banner(frame.view, replace(game, own=()), 0)
                words, lately = dict(remarks.words), log[-_LOG_SHOWN:]
                scene = Scene(frame.view, game, words=words, headline=headline, log=lately)
                scene = replace(
                    scene, throwers=remarks.throwers, shown=remarks.shown, claim=remarks.claim
                )
                self._scenes.append(self._with_hand(scene))
            before = update.view
        self._at = self._bouts[0] if self._bouts else 0

    def _with_hand(self, scene: Scene) -> Scene:
        seat = _hand_shown(scene.game, self._scenes[-1].seat if self._scenes else None)
        if seat is None:
            return scene
        return replace(
            scene, seat=seat, fan=Fan(held(scene.game.views[seat], self._shell.settings.sort))
        )

    def before_input(self) -> None:
        self._notice = None

    def draw(self, canvas: Canvas, box: Box) -> None:
        if not self._scenes:
            draw_title(canvas, box, "")
            canvas.centre(box.middle(box.width, 1), tr(Text("Checking every proof…")))
            return
        step = tr(Text("step {at} of {count}", at=self._at + 1, count=len(self._scenes)))
        scene = replace(self._scenes[self._at], notice=self._notice)
        draw_table(canvas, box, self._reviewer.over(scene) if self._reviewer else scene, step)

    def actions(self) -> list[Action]:
        leave = [
            Action(keys.QUIT, tr(Text("close")), self._close),
            Action(keys.BACK, "", self._close),
        ]
        if not self._scenes:
            return leave
        at, last = self._at, len(self._scenes) - 1
        earlier = max((start for start in self._bouts if start < at), default=0)
        later = min((start for start in self._bouts if start > at), default=last)
        proofs = proofs_dialog(self._shell, lambda: self._scenes[self._at].game)
        reviewer = self._reviewer
        return [
            *keys.each(keys.ACROSS, tr(Text("step")), self._go, max(at - 1, 0), min(at + 1, last)),
            *keys.each(keys.UPDOWN, tr(Text("bout")), self._go, earlier, later),
            *([Action(keys.REVIEW, reviewer.label, reviewer.step)] if reviewer else []),
            *keys.each(keys.PAGE, "", self._go, earlier, later, 0, last),
            Action(keys.ENTER, tr(Text("pause") if self._playing else Text("run")), self._toggle),
            Action(keys.PROOFS, tr(Text("proofs")), lambda: self._shell.push(proofs)),
            *leave,
            help_action(self._shell),
        ]

    def _go(self, at: int) -> None:
        self._pause()
        self._at = at
        if self._reviewer:
            self._reviewer.look_away()

    def _toggle(self) -> None:
        was_playing = self._playing
        self._go(self._at)
        if not was_playing:
            self._playing = self._shell.spawn(self._run())

    async def _run(self) -> None:
        while self._at < len(self._scenes) - 1:
            self._at += 1
            self._shell.refresh()
            await asyncio.sleep(max(0.2, self._shell.settings.pace))
        self._playing = None
        self._shell.refresh()

    def _pause(self) -> None:
        if self._playing:
            self._playing.cancel()
        self._playing = None

    def _close(self) -> None:
        self._pause()
        if self._reviewer:
            self._reviewer.stop()
        self._shell.close(self)


def _hand_shown(game: GameView, before: int | None) -> int | None:
    """Of two hands, the one that was last due."""
    due = game.due if game.my_turn else None
    return next((seat for seat in (due, before, game.seat) if seat in game.views), None)
