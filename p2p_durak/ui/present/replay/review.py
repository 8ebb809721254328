"""The few moves of a saved game that mattered, and what to say of each."""

from typing import NamedTuple

from p2p_durak import bots
from p2p_durak.bots.hard import is_forced
from p2p_durak.table.recall.replay import Decision, Recalled
from p2p_durak.ui.present.game.hints import advised
from p2p_durak.ui.text.narrate import move_name
from p2p_durak.words import Text

MOST_REMARKS = 5
NOTHING_FOUND = Text("The review found no move of yours that clearly hurt your chances.")


class Remark(NamedTuple):
    decision: Decision
    fault: bots.Fault

    @property
    def advice(self) -> Text:
        return Text(
            "You played: {move}. Better: {better}. {why}",
            move=move_name(self.decision.move, self.decision.view.state.bout.taken),
            better=advised(self.fault.better, self.decision.view),
            why=self.fault.why,
        )


class Review:
    def __init__(self, game: Recalled) -> None:
        self._decisions = [made for made in game.decisions() if not is_forced(made.view)]
        self._judged = 0
        self._found: list[Remark] = []

    @property
    def is_done(self) -> bool:
        return self._judged == len(self._decisions)

    @property
    def progress(self) -> Text:
        count = len(self._decisions)
        return Text("reviewing: {at} of {count}", at=min(self._judged + 1, count), count=count)

    def judge_next(self) -> None:
        """This may take a second or two, so it is run on another thread."""
        decision = self._decisions[self._judged]
        if fault := bots.fault_in(decision.view, decision.move):
            self._found.append(Remark(decision, fault))
        self._judged += 1

    @property
    def remarks(self) -> list[Remark]:
        """In the order of the game. Whatever was proved counts for more than any opinion."""
        worst = sorted(self._found, key=lambda remark: (remark.fault.is_proved, remark.fault.cost))
        return sorted(worst[-MOST_REMARKS:], key=lambda remark: remark.decision.at)

    def heading(self, remark: Remark) -> Text:
        remarks = self.remarks
        return Text(
            "Review, {at} of {count}. {verdict}",
            at=remarks.index(remark) + 1,
            count=len(remarks),
            verdict=remark.fault.verdict,
        )

    def after(self, shown: Remark | None) -> Remark | None:
        """The next one, going round; None if there are none."""
        remarks = self.remarks
        place = remarks.index(shown) + 1 if shown else 0
        return remarks[place % len(remarks)] if remarks else None
