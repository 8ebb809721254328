"""Noticing a second run of our own key, as on a laptop with a copy of this player's files.

Two programs with one key would take each other's links for ever. Each lists in `heard` the other
runs of its key, so a presence that lists our own run can't be a recording: its author is running
now. A run that is sure of this lists itself too. The one that must close waits to hear that, since
its last frames may be lost, and both players should be told.
"""

from p2p_durak.table.wire.frames import Presence

MOST_TWINS = 4


class Twins:
    def __init__(self) -> None:
        self.runs: tuple[bytes, ...] = ()
        self.other_goes = False
        self.other_stays = False

    def hear(self, other: Presence, mine: Presence) -> None:
        """`other` is a presence of our own key."""
        if other.run == mine.run:
            return
        is_running = mine.run in other.heard
        runs = (other.run, mine.run) if is_running else (other.run,)
        if not set(runs) <= set(self.runs):
            self.runs = (*(run for run in self.runs if run not in runs), *runs)[-MOST_TWINS:]
        if is_running and _rank(mine) < _rank(other):
            self.other_goes = True
        elif is_running and other.run in other.heard:
            self.other_stays = True


def _rank(presence: Presence) -> tuple[int, bool, bytes]:
    """The lower stays: the run in the later game, then one that can play in it, then the older."""
    progress = presence.progress
    if progress is None:
        return 0, True, presence.run
    return -progress.number, progress.over or progress.given_up, presence.run
