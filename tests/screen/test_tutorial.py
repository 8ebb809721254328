from functools import partial

from p2p_durak.ui import screen
from p2p_durak.ui.learn.lessons import LESSONS
from p2p_durak.ui.present.start import at_lessons
from p2p_durak.ui.text.i18n import tr
from tests.screen.staged import QUICK, button, say
from tests.screen.terminal import DOWN, ENTER, terminal


def squeezed(text):
    return "".join(text.split())


async def test_arrows_and_enter_get_through_every_lesson_with_every_word_in_sight(size):
    async with terminal(partial(screen.run, None, QUICK, at_lessons), size) as term:
        await term.sees(*(tr(lesson.title) for lesson in LESSONS))
        term.press(ENTER)
        for lesson in LESSONS:
            call = "you may throw in now" if lesson.defender_waits else "YOUR MOVE"
            await term.sees(tr(lesson.title), say(call))
            assert squeezed(lesson.opening.worded(typed=False)) in squeezed(term.text)
            if lesson.start.options.transfer != "off":  # Enter on a card never transfers
                await term.changes(DOWN)
            for _ in range(20):
                if button("again") in term.text:
                    break
                await term.changes(ENTER)
                await term.until(
                    lambda: say("YOUR MOVE") in term.text or button("again") in term.text
                )
            assert squeezed(lesson.closing.worded(typed=False)) in squeezed(term.text)
            last = term.text
            term.press(ENTER)
        assert say("{name} is the durak.", name=say("Coach")) in last
        assert await term.exit_code() == 0


async def test_the_hint_key_works_in_a_lesson():
    async with terminal(partial(screen.run, None, QUICK, at_lessons)) as term:
        term.press(ENTER)
        await term.sees("YOUR MOVE")
        term.press("h")
        await term.sees("Hint: attack")
        assert "Enter play" in term.text
