"""Thinks for the bots on this machine, and gives their answers after a human pause.

The pause follows the player's `pace` and public facts, and never the bot's hand. A bot thinks
during its pause and stops before the end of it, so a hard choice takes no longer than none.
With a pace of 0 there are no pauses, except that a bot still leaves people time to throw first.
"""

import asyncio
import math
import random
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from p2p_durak import bots
from p2p_durak.app.unasked import bot_level
from p2p_durak.rules import Move, Phase
from p2p_durak.table.api.prompts import Answer, Prompt, Standing

# As multiples of the pace.
_THINKING = 0.8
_BEFORE_LEAD = 2.2  # while the last bout is cleared from the screen
_OUT_OF_TURN = (1.25, 2.0)

_OUT_OF_TURN_UNPACED = 1.0  # seconds


@dataclass(slots=True)
class _Thought:
    prompt: Prompt
    level: str
    began: float
    slowness: float  # out of turn
    thinking: "asyncio.Task[Move | None] | None" = None
    is_answered: bool = False


class BotPlayers:
    def __init__(
        self, auto: str | None, pace: Callable[[], float], answer: Callable[[Answer], None]
    ) -> None:
        """`auto` is the level of the bot that plays the player's own seats, if one does."""
        self._auto = auto
        self._pace = pace
        self._answer = answer
        self._thoughts: dict[int, _Thought] = {}
        self._changed = asyncio.Event()

    def follow(self, prompts: Iterable[Prompt]) -> None:
        """Takes all the prompts that stand, and forgets any others."""
        before, self._thoughts = self._thoughts, {}
        for prompt in prompts:
            thought = before.get(prompt.seat)
            if thought and thought.prompt.moment == prompt.moment:
                thought.prompt = prompt
                self._thoughts[prompt.seat] = before.pop(prompt.seat)
            elif level := bot_level(prompt, self._auto):
                slowness = random.uniform(*_OUT_OF_TURN)
                self._thoughts[prompt.seat] = _Thought(prompt, level, time.monotonic(), slowness)
        for thought in before.values():
            if thought.thinking:
                thought.thinking.cancel()
        if self._thoughts:
            self.wake()

    def wake(self) -> None:
        """To be called when the pace has changed."""
        self._changed.set()

    async def run(self) -> None:
        """Runs until it is cancelled."""
        loop = asyncio.get_running_loop()
        try:
            while True:
                self._changed.clear()
                wait = min(map(self._attend, self._thoughts.values()), default=math.inf)
                alarm = loop.call_later(wait, self.wake) if wait < math.inf else None
                await self._changed.wait()
                if alarm:
                    alarm.cancel()
        finally:
            self.follow(())

    def _attend(self, thought: _Thought) -> float:
        """Begins or ends the thinking, and returns the seconds of the pause that are left."""
        pace, now = self._pace(), time.monotonic()
        left = thought.began + _pause(thought, pace) - now
        if thought.thinking is None and (pace or left <= 0):
            deadline = now + _THINKING * pace if pace else None
            thought.thinking = asyncio.create_task(_think(thought, deadline))
            thought.thinking.add_done_callback(lambda _: self.wake())
        if left > 0:
            return left
        if thought.thinking and thought.thinking.done() and not thought.is_answered:
            thought.is_answered = True
            if move := thought.thinking.result():
                self._answer(Answer(thought.prompt.seat, thought.prompt.moment, move))
        return math.inf


def _pause(thought: _Thought, pace: float) -> float:
    prompt, state = thought.prompt, thought.prompt.view.state
    if prompt.standing is Standing.DUE:
        return pace * (_BEFORE_LEAD if state.phase is Phase.LEAD else 1)
    if prompt.standing is Standing.MAY_RAISE:
        return pace * thought.slowness if pace else _OUT_OF_TURN_UNPACED
    return math.inf


async def _think(thought: _Thought, deadline: float | None) -> Move | None:
    choose = bots.volunteer if thought.prompt.is_early else bots.choose
    view, level = thought.prompt.view, thought.level
    return await asyncio.to_thread(choose, view, level, random.Random(), deadline)
