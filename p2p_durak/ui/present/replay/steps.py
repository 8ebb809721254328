"""Cuts a saved game into steps: one for each thing that the log would tell."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from p2p_durak.table.api.events import BoutEnded, Dealt, Ended, Update
from p2p_durak.table.api.views import GameView
from p2p_durak.ui.present.game.banner import banner
from p2p_durak.ui.present.game.endings import as_saved
from p2p_durak.ui.present.game.log import GameLog
from p2p_durak.ui.present.game.pacing import frames
from p2p_durak.ui.present.game.picture import picture
from p2p_durak.ui.present.game.remarks import Remarks
from p2p_durak.ui.present.game.throwing import without_yield
from p2p_durak.ui.present.offers import Line
from p2p_durak.ui.present.scenes import Banner, GameScene
from p2p_durak.ui.text.results import ending

_LOG_SHOWN = 100


class Step(NamedTuple):
    update: int  # the one that it comes from
    table: str
    game: GameView
    scene: GameScene  # without any hand
    lines: tuple[Line, ...]
    begins_bout: bool


def steps_of(updates: Iterable[Update]) -> list[Step]:
    steps: list[Step] = []
    log, remarks, before, was_cleared = GameLog(), Remarks(), None, False
    for number, update in enumerate(map(without_yield, as_saved(updates))):
        for frame in frames(before, update):
            remarks.follow(frame)
            game, lines = frame.view.game, log.follow(frame.events, frame.view)
            if game is None or not (lines or was_cleared):
                continue
            kinds = set(map(type, frame.events))
            begins_bout, was_cleared = was_cleared or Dealt in kinds, BoutEnded in kinds
            if Ended in kinds:
                lines += map(Line, ending.lines(game))
            # Nobody is to move in a replay, so the banner names the player like any other.
            line = remarks.headline or banner(frame.view, replace(game, own=()), 0).line
            near = _near_seat(game, steps[-1].scene.seats[0].seat if steps else None)
            scene = picture(frame.view, game, near, remarks, Banner(line), {})
            scene = replace(scene, log=log.whole()[-_LOG_SHOWN:])
            steps.append(
                Step(number, frame.view.terms.name, game, scene, tuple(lines), begins_bout)
            )
        before = update.view
    return steps


def _near_seat(game: GameView, before: int | None) -> int:
    """Of two hands, the one that was last due."""
    due = game.due if game.my_turn else None
    return next((seat for seat in (due, before, game.seat) if seat in game.views), game.seat or 0)
