"""Boxes over a page: a menu or a form, something to read, and a line to type."""

from collections.abc import Callable, Sequence
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from p2p_durak.ui.present.offers import Field, Offer, Sheet
from p2p_durak.ui.screen.kit import chrome, keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas, Span, cells, clip
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.page import Chooser
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.results.columns import columns
from p2p_durak.words import Text, printable

_FEWEST_LISTED = 6  # rows of a menu that no note may take
_FAR = 10**6  # lines: scrolling this far reaches either end


class Dialog:
    """Draws one sheet, and holds the cursor in it."""

    typing: Buffer | None = None  # takes the keys that are text

    def __init__(self, sheet: Sheet, choose: Chooser, back: Callable[[], None]) -> None:
        self.sheet, self._choose, self._back = sheet, choose, back

    def draw(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return [Action(keys.BACK, tr(Text("back")), self._back), Action(keys.QUIT, "", self._back)]

    def click(self, thing: object) -> None:
        """A click on a `thing` that this dialog gave to `Canvas.spot`, unless it is an `Action`."""


def dialog_for(sheet: Sheet, choose: Chooser, back: Callable[[], None]) -> Dialog:
    kind = _Prompt if sheet.typing else _Menu if sheet.rows else _Reading
    return kind(sheet, choose, back)


class _Menu(Dialog):
    _index = 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        rows, title = self.sheet.rows, self.sheet.title
        index, values = min(self._index, len(rows) - 1), list(map(self._value, range(len(rows))))
        labels = max(
            cells(row.label) + cells(value) for row, value in zip(rows, values, strict=True)
        )
        is_form = any(row.value or _note(row) for row in rows)
        width = min(box.width, 66 if is_form else max(labels + 12, cells(title) + 6, 30))
        lines = _with_headings(rows)
        notes = max(
            len(chrome.wrapped([(_note(r), "")], width - 4)) if _note(r) else 0 for r in rows
        )
        # Its notes change with its values, and the box should hold still.
        notes = max(notes, 3) if any(row.group for row in rows) else notes
        notes = min(notes, box.height - 3 - min(len(lines), _FEWEST_LISTED)) + 1 if notes else 0
        inside = chrome.draw_dialog(canvas, box.middle(width, len(lines) + notes + 2), title)
        listed = inside._replace(height=inside.height - notes)
        shown = chrome.window(len(lines), listed.height, lines.index(index))
        for y, line in enumerate(lines[shown.start : shown.stop]):
            if isinstance(line, str):
                canvas.line(listed.row(y), [(line, "accent")])
            else:
                _draw_row(canvas, listed.row(y), rows[line], values[line], line == index)
                canvas.spot(listed.row(y), line)
        chrome.draw_more(canvas, listed, shown, len(lines))
        foot = Box(inside.x, listed.bottom + 1, inside.width, notes - 1)
        chrome.draw_text(canvas, foot, [(_note(rows[index]), "faint")])

    def actions(self) -> list[Action]:
        rows = self.sheet.rows
        index = min(self._index, len(rows) - 1)

        def move(by: int) -> None:
            self._index = (index + by) % len(rows)

        actions = keys.each(keys.UPDOWN, tr(Text("choose")), move, -1, 1)
        if _turns(rows[index]):
            turn = partial(self._turn, rows[index])
            actions += keys.each(keys.ACROSS, tr(Text("change")), turn, -1, 1)
        label = "" if _turns(rows[index]) else tr(Text("select"))
        actions.append(Action(keys.ENTER, label, partial(self.click, index)))
        if self.sheet.id == "phrases":
            actions += keys.each(keys.NUMBER, "", self.click, *range(len(rows)))
        for place, row in enumerate(rows if self.sheet.id == "menu" else ()):
            actions.append(Action(keys.key_for(row.id), "", partial(self.click, place)))
        return [*actions, *super().actions()]  # last, so that a row's own key wins

    def click(self, thing: object) -> None:
        rows = self.sheet.rows
        if isinstance(thing, int) and thing < len(rows):
            self._index, row = thing, rows[thing]
            self._turn(row, 1) if _turns(row) else self._choose(row.id)

    def _turn(self, row: Offer, by: int) -> None:
        choices = row.choices
        self._choose(
            row.id, (choices.index(row.value) + by) % len(choices) if row.value in choices else 0
        )

    def _value(self, index: int) -> str:
        """A row with no value of its own shows the key that chooses it."""
        row = self.sheet.rows[index]
        key = keys.key_for(row.id) if self.sheet.id == "menu" else None
        digit = str(index + 1) if self.sheet.id == "phrases" else ""
        return row.value or (key.cap if key else digit)


def _turns(row: Offer) -> bool:
    """A row that closes its sheet could only be turned by one, so it opens a list instead."""
    return bool(row.choices) and row.stays


def _note(row: Offer) -> str:
    return row.why_not or row.note


def _draw_row(canvas: Canvas, line: Box, row: Offer, value: str, focused: bool) -> None:
    if focused:
        canvas.fill(line, "focus")
    is_grey = (row.is_idle or bool(row.why_not)) and not focused
    value = clip(value, max(line.width // 2, line.width - cells(row.label) - 8))
    value = f"‹ {value} › " if _turns(row) and focused else f"{value}   " if value else ""
    end = canvas.flush_right(line, value, "" if focused else "faint" if is_grey else "strong")
    label = f"{'►' if focused else ' '} {row.label}", "faint" if is_grey else ""
    canvas.line(line._replace(width=end - line.x), [label])


def _with_headings(rows: Sequence[Offer]) -> list[int | str]:
    """A menu's lines: each is a row's index, or a heading."""
    lines: list[int | str] = []
    for index, row in enumerate(rows):
        if row.group and (index == 0 or row.group != rows[index - 1].group):
            lines.append(row.group)
        lines.append(index)
    return lines


class _Reading(Dialog):
    """Text that scrolls, above buttons."""

    def __init__(self, sheet: Sheet, choose: Chooser, back: Callable[[], None]) -> None:
        super().__init__(sheet, choose, back)
        self._focus = 0
        self._top = _FAR if sheet.from_end else 0
        self._visible = self._hidden = 0

    def draw(self, canvas: Canvas, box: Box) -> None:
        title, buttons, text = self.sheet.title, self._buttons(), self._text()
        focus = min(self._focus, len(buttons) - 1)
        if self.sheet.is_inline and (row := canvas.buttons):
            chrome.draw_buttons(canvas, row, buttons, focus)
            return
        widest = max([cells(title) + 2, *(cells(line) for line, _ in text)])
        across = sum(cells(button.label) + 3 for button in buttons) + 1
        width = min(box.width, max(min(widest, 80), across) + 4)
        lines = chrome.wrapped(text, width - 4)
        inside = chrome.draw_dialog(canvas, box.middle(width, len(lines) + 4), title)
        body = inside._replace(height=inside.height - 2)
        self._visible, self._hidden = body.height, len(lines) - body.height
        self._top = max(0, min(self._top, self._hidden))
        chrome.draw_text(canvas, body, lines[self._top : self._top + body.height])
        chrome.draw_more(canvas, body, range(self._top, self._top + body.height), len(lines))
        chrome.draw_buttons(canvas, inside.row(-1), buttons, focus)

    def actions(self) -> list[Action]:
        buttons = self._buttons()
        focus = min(self._focus, len(buttons) - 1)

        def scroll(by: int) -> None:
            self._top = max(0, self._top + by)

        def move(by: int) -> None:
            self._focus = (focus + by) % len(buttons)

        across = tr(Text("choose")) if len(buttons) > 1 else ""
        updown = tr(Text("scroll")) if self._hidden > 0 else ""
        # A second Ctrl-C must get the player out, and stepping away costs nothing.
        away = [partial(self._choose, o.id) for o in self.sheet.buttons if o.id == "step-away"]
        return [
            Action(keys.ENTER, buttons[focus].label, buttons[focus].do),
            *keys.each(keys.ACROSS, across, move, -1, 1),
            *keys.each(keys.UPDOWN, updown, scroll, -1, 1),
            *keys.each(keys.PAGE, "", scroll, -self._visible, self._visible, -_FAR, _FAR),
            *(Action(keys.QUIT, "", do, "c-c") for do in away),
            *super().actions(),
        ]

    def _buttons(self) -> list[Action]:
        return [Action(None, o.label, partial(self._choose, o.id)) for o in self.sheet.buttons]

    def _text(self) -> list[Span]:
        text: list[Span] = list(self.sheet.lines)
        for head, *rows in map(columns, self.sheet.grids):
            text += [("", ""), (head, "faint"), *((row, "") for row in rows)]
        return text


class _Prompt(Dialog):
    """One that is inline lies just above the keys, and leaves the whole table in sight."""

    def __init__(self, sheet: Sheet, choose: Chooser, back: Callable[[], None]) -> None:
        super().__init__(sheet, choose, back)
        self._offer = sheet.offers[-1]
        text, limit, _ = self._offer.field or Field()

        def tidy(line: Buffer) -> None:
            # A paste can bring anything.
            is_text = line.text.replace("\u200c", "").replace("\u200d", "").isprintable()
            if len(line.text) > limit or not is_text:
                line.document = Document(printable(line.text, limit))

        self._line = self.typing = Buffer(
            document=Document(text), multiline=False, on_text_changed=tidy
        )

    def draw(self, canvas: Canvas, box: Box) -> None:
        title = self.sheet.title
        if self.sheet.is_inline:
            row = box.row(-1)
            canvas.fill(row, "bar")
            x = canvas.put(1, row.y, title, "accent") + 1
            canvas.field = Box(x, row.y, row.width - x - 1)
            return
        note = chrome.wrapped([(self._offer.note, "faint")], 48) if self._offer.note else []
        inside = chrome.draw_dialog(canvas, box.middle(52, 5 + len(note)), title)
        canvas.field = inside.row(1)
        chrome.draw_text(canvas, inside._replace(y=inside.y + 3), note)

    def actions(self) -> list[Action]:
        done = partial(self._choose, self._offer.id, self._line.text.strip())
        return [
            Action(keys.ENTER, tr(Text("OK")), done),
            Action(keys.BACK, tr(Text("cancel")), self._back),
            Action(keys.QUIT, "", self._back),
        ]
