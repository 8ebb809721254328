"""What the pages have in common."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from p2p_durak.ui.present.offers import Kind, Offer
from p2p_durak.ui.present.presenter import Value
from p2p_durak.ui.present.scenes import Scene, WaitScene
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.chrome import draw_title
from p2p_durak.ui.screen.kit.keys import Action


class Chooser(Protocol):
    def __call__(self, id: str, value: Value = None) -> None: ...


class Page:
    """Draws one kind of scene, and holds the cursor in it."""

    def __init__(self, choose: Chooser, touch: Callable[[], None]) -> None:
        self.choose, self.touch = choose, touch

    def follow(self, scene: Scene) -> None:
        self.scene = scene

    def draw(self, canvas: Canvas, box: Box) -> None:
        draw_title(canvas, box, self.scene.place.title)
        if isinstance(body := self.scene.place.body, WaitScene):
            canvas.centre(box.middle(box.width, 1), body.text)

    def actions(self) -> list[Action]:
        """What the keys do now. Those with a label are shown in the bar at the foot."""
        leave = self.scene.offer("leave")
        back = [Action(keys.BACK, leave.label, partial(self.choose, leave.id))] if leave else []
        return [*back, *self.shortcuts()]

    def click(self, thing: object) -> None:
        """A click on a `thing` that this page gave to `Canvas.spot`, unless it is an `Action`."""

    def buttons(self, offers: Iterable[Offer]) -> list[Action]:
        return [Action(None, each.label, partial(self.choose, each.id)) for each in offers]

    def button_offers(self) -> list[Offer]:
        """Those that the presenter wants in sight, then the menu, which has the rest."""
        shown = [each for each in self.scene.offers if each.kind in (Kind.ANSWER, Kind.BUTTON)]
        return [*shown, *filter(None, [self.scene.offer("menu")])]

    def shortcuts(self) -> list[Action]:
        """Only those that answer the table, the menu and the help are named in the bar."""
        return [
            Action(key, each.label if is_named else "", partial(self.choose, each.id))
            for each in sorted(self.scene.offers, key=lambda each: each.kind is not Kind.ANSWER)
            for is_named in [each.kind is Kind.ANSWER or each.id in ("menu", "help")]
            if (key := keys.key_for(each.id))
        ]
