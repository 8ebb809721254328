"""The one object that an interface talks to: scenes out, choices in.

A place's offers are not stored. `scene` asks the place on top for them afresh, and so does
`choose`, which finds the chosen one by its id. An offer that has gone meanwhile is refused with a
notice.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_durak.ui.present.context import TOO_SOON, Context, Place
from p2p_durak.ui.present.offers import (
    Kind,
    Line,
    Offer,
    Sheet,
    closing,
    confirmation,
    offer,
    reading,
)
from p2p_durak.ui.present.scenes import Cue, Scene
from p2p_durak.ui.text.i18n import tr
from p2p_durak.words import Problem, Text, printable

Value = int | str | None  # the place of one of an offer's choices, or the text for its field

_IN_MENU = (Kind.BUTTON, Kind.ITEM, Kind.MENU)


class Presenter:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._stack = context.stack
        self._was_covered = False

    def scene(self, now: float) -> Scene:
        self.advance(now)
        stack, offers, sheets = self._stack, self._offers(), self._sheets()
        settling, is_uncovered = self.context.settling, self._was_covered and not sheets
        self._was_covered = bool(sheets)
        settling.follow((*offers, *(sheets[-1].offers if sheets else ())), now, is_uncovered)
        place = self._place.scene(offers)
        notice, unsettled = stack.notice or place.notice, settling.unsettled(offers, now)
        return Scene(place, offers, sheets, notice, settling.moment, unsettled)

    def advance(self, now: float) -> None:
        """Shows what is due to be shown, and makes the moves that silence has decided."""
        self.context.now = now
        for place in list(self._stack.places):
            place.advance()

    def wake_at(self) -> float | None:
        """When `advance` should next be called, if nothing happens before."""
        times = [place.wake_at() for place in self._stack.places]
        times.append(self.context.settling.wake_at(self.context.now))
        return min((time for time in times if time is not None), default=None)

    def take_cues(self) -> list[Cue]:
        """What has happened since this was last asked."""
        cues, self._stack.cues = self._stack.cues, []
        return cues

    def choose(self, id: str, moment: int | None, now: float, value: Value = None) -> None:
        """Does what was offered in the scene of that `moment`, or else says why not.

        `moment` is the `Scene.moment` that the player was looking at. With None, the choice is not
        checked for having come too soon, as when the player typed the offer's name.
        """
        self._obey(now, lambda: self._choose(id, moment, value))

    def read(self, line: str, now: float) -> None:
        """Obeys a typed command, such as `beat 7s 9s`."""
        self._obey(now, lambda: self._place.read(line))

    def back(self, now: float) -> None:
        """Closes the sheet on top, unanswered."""

        def close() -> None:
            if sheets := self._sheets():
                self._stack.sheets.pop()
                if on_back := sheets[-1].on_back:
                    on_back()

        self._obey(now, close)

    def touch(self) -> None:
        """The player is choosing among their cards, and should not be hurried."""
        self._place.touch()

    def set_typing(self, is_typing: bool) -> None:
        """Says whether the player is typing in a field that is on no sheet."""
        self._stack.is_typing = is_typing

    def set_attended(self, is_attended: bool) -> None:
        """With nobody looking, an open sheet is no reason to keep the others waiting."""
        self.context.is_attended = is_attended

    def dismiss(self) -> None:
        """The player has pressed something, and so has seen the notice."""
        self._stack.notice = None
        self._place.dismiss()

    @property
    def _place(self) -> Place:
        return self._stack.places[-1]

    def _obey(self, now: float, do: Callable[[], object]) -> None:
        self.context.now = now
        self.dismiss()
        try:
            do()
        except Problem as problem:
            self._stack.notify(problem.text)

    def _offers(self) -> tuple[Offer, ...]:
        """The place's own, then the two that every place has. Leaving stays last."""
        offers = [
            *self._place.offers(),
            offer("help", Text("help"), partial(self._stack.open, self._help)),
            offer("menu", Text("menu"), partial(self._stack.open, self._menu)),
        ]
        return tuple(sorted(offers, key=lambda offer: offer.id == "leave"))

    def _help(self) -> Sheet:
        return reading("help", Text("Help"), self.context.manner.help(self._place.is_home))

    def _menu(self) -> Sheet:
        listed = (o for o in self._offers() if o.kind in _IN_MENU and o.id != "menu")
        rows = (replace(o, label=o.label[:1].upper() + o.label[1:]) for o in listed)
        return Sheet("menu", tr(Text("Menu")), rows=(closing(Text("Back"), "back"), *rows))

    def _sheets(self) -> tuple[Sheet, ...]:
        sheets = []
        for make in list(self._stack.sheets):
            if (sheet := make()) is None:
                self._stack.close(make)
                break
            sheets.append(sheet)
        return tuple(sheets)

    def _choose(self, id: str, moment: int | None, value: Value) -> None:
        """Finds the offer, on the top sheet or in the place, and checks that it may be done."""
        sheets, offers = self._sheets(), self._offers()
        on_sheet = next((o for o in sheets[-1].offers if o.id == id), None) if sheets else None
        is_covered = bool(sheets) and not sheets[-1].is_inline
        chosen = on_sheet or next((o for o in offers if o.id == id and not is_covered), None)
        if chosen is None or (moment or 0) > self.context.settling.moment:
            raise Problem(TOO_SOON)
        if chosen.why_not:
            self._stack.notify(chosen.why_not)
            return
        limit = chosen.field.limit if chosen.field else 0
        if limit and isinstance(value, str) and len(printable(value, limit + 2)) > limit:
            raise Problem(Text("That is too long. The limit is {limit} characters.", limit=limit))
        ways = [o for o in offers if o.id in chosen.stands_for] or [chosen]
        # A play that has only just become possible is left out, since the player can't have meant
        # it. So a card that could beat one attack still beats it when a second has just landed.
        if moment is not None:
            ways = [o for o in ways if self.context.settling.allows(o, moment, self.context.now)]
        if not ways:
            raise Problem(TOO_SOON)
        if sheets and not (on_sheet and on_sheet.stays):
            self._stack.sheets.pop()
        if len(ways) > 1:
            self._stack.open(partial(self._which_way, chosen))
        else:
            self._carry_out(ways[0], value)

    def _carry_out(self, chosen: Offer, value: Value) -> None:
        """Does it, or first opens a sheet to ask for a confirmation or a value."""
        if chosen.confirm:
            self._stack.open(partial(confirmation, chosen, self._offers))
        elif chosen.choices and isinstance(value, int) and 0 <= value < len(chosen.choices):
            chosen.do(value)
        elif chosen.choices:
            self._stack.open(partial(_values, chosen))
        elif chosen.field and isinstance(value, str):
            chosen.do(printable(value, chosen.field.limit))
        elif chosen.field:
            typing, is_inline = replace(chosen, stays=False), chosen.field.is_inline
            sheet = Sheet(chosen.id, chosen.label, typing=typing, is_inline=is_inline)
            self._stack.open(lambda: sheet)
        else:
            chosen.do()

    def _which_way(self, card: Offer) -> Sheet | None:
        """Asks which play is meant, for a card that can make several, such as beat or transfer."""
        ways = [o for o in self._offers() if o.id in card.stands_for]
        title = tr(Text("What shall {card} do?", card=card.value))
        buttons = (*ways, closing(Text("cancel")))
        return Sheet("which", title, buttons=buttons, is_inline=True) if ways else None


def _values(row: Offer) -> Sheet:
    rows = (Offer(f"{row.id} {i}", name, partial(row.do, i)) for i, name in enumerate(row.choices))
    return Sheet(row.id, row.label, (Line(row.note),) if row.note else (), rows=tuple(rows))
