"""The page of a game: the cursor goes over the cards, and down to the buttons."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from p2p_durak.rules import Card
from p2p_durak.ui.present.offers import Line, Offer
from p2p_durak.ui.present.scenes import GameScene, HandCard, Scene
from p2p_durak.ui.screen.game.cards import Fan, Mark
from p2p_durak.ui.screen.game.table import Controls, draw_table
from p2p_durak.ui.screen.kit import keys
from p2p_durak.ui.screen.kit.canvas import Box, Canvas
from p2p_durak.ui.screen.kit.keys import Action
from p2p_durak.ui.screen.page import Chooser, Page
from p2p_durak.ui.text.i18n import card_names, tr
from p2p_durak.words import Text


class GamePage(Page):
    def __init__(self, choose: Chooser, touch: Callable[[], None]) -> None:
        super().__init__(choose, touch)
        self._held: tuple[HandCard, ...] = ()  # the cards that can be chosen
        self._card: Card | None = None
        self._button: str | None = None  # None while the cursor is on the cards
        self._marked: set[Card] = set()
        self._is_steered = False  # the player has put the cursor where it is
        self._first = ""
        self._turn: Hashable = object()

    def follow(self, scene: Scene) -> None:
        if not isinstance(game := scene.place.body, GameScene):
            return
        self.scene, self._game = scene, game
        before = self._cards
        self._held = tuple(each for each in game.hand or () if scene.offer(each.offer))
        if self._card not in (cards := self._cards):  # it has been played: keep its place
            place = before.index(self._card) if self._card in before else 0
            self._card = cards[min(place, len(cards) - 1)] if cards else None
        lit = {each.card for each in self._held if each.is_lit}
        self._marked &= lit
        if game.turn != self._turn:
            self._marked = set(game.hinted) if len(game.hinted) > 1 else set()
            self._is_steered = False
        # A card that lands must not move the cursor off one that the player is about to play.
        was_on_card = self._is_steered or self._first.startswith("card")
        stays = (
            game.turn == self._turn and self._button is None and self._card in lit and was_on_card
        )
        if (game.first, game.turn) != (self._first, self._turn) and not stays:
            first = next((each.card for each in self._held if each.offer == game.first), None)
            self._card = self._card if first is None else first
            self._button = game.first if first is None and game.first else None
        self._first, self._turn = game.first, game.turn
        if self._button not in [each.id for each in self.button_offers()]:
            self._button = None

    def draw(self, canvas: Canvas, box: Box) -> None:
        game, sheets, focus = self._game, self.scene.sheets, self._focus
        hand = game.hand or ()
        cursor = next(iter(game.hinted), None) if game.timeline else self._card
        fan = Fan(
            tuple(each.card for each in hand),
            tuple(each.card for each in hand if each.is_lit),
            frozenset(each.card for each in hand if each.is_waiting) | self._marked,
            cursor if focus is None else None,
            game.is_deciding,
            frozenset(each.card for each in hand if each.transfers),
            frozenset(each.card for each in hand if each.shows),
            bool(self._held),
        )
        buttons = self.buttons(self.button_offers())
        if sheets and sheets[-1].is_inline and sheets[-1].buttons:  # it draws its own answers
            asked = game.banner._replace(line=Line(sheets[-1].title, "call"))
            game, buttons = replace(game, banner=asked), []
        draw_table(canvas, box, self.scene, game, Controls(fan, buttons, focus))

    def actions(self) -> list[Action]:
        if self._game.timeline:
            return [*self._replay_actions(), *self.shortcuts()]
        row, focus, choose = self.button_offers(), self._focus, tr(Text("choose"))
        if focus is None:
            actions = self._card_actions()
        else:

            def move(by: int) -> None:
                self._button = row[((focus or 0) + by) % len(row)].id

            actions = [
                *keys.each(keys.ACROSS, choose if len(row) > 1 else "", move, -1, 1),
                Action(keys.ENTER, row[focus].label, partial(self.choose, row[focus].id)),
                *[Action(keys.CARDS, tr(Text("cards")), self._to_cards)] * bool(self._held),
            ]
        numbers = keys.each(keys.NUMBER, "", lambda card: self.click(Card(card)), *self._cards)
        # Last, so that the bar gives up the way to the buttons before any of the answers.
        down = [Action(keys.BUTTONS, tr(Text("buttons")), self._to_buttons)] * (focus is None)
        return [*actions, *numbers, *self._escape(), *self.shortcuts(), *down]

    def click(self, thing: object) -> None:
        if isinstance(thing, Mark) and thing.card in self._cards:
            self._point(thing.card)
            self._mark()
        elif isinstance(thing, Card) and thing in self._cards:
            self._point(thing)
            self.choose(self._offer_for(thing).id)

    @property
    def _cards(self) -> list[Card]:
        return [each.card for each in self._held]

    @property
    def _focus(self) -> int | None:
        """The button that the cursor is on. With no card to choose, it must be on one."""
        ids = [each.id for each in self.button_offers()]
        if self._button in ids:
            return ids.index(self._button)
        return 0 if self._game.ending else None

    def _offer_for(self, card: Card) -> Offer:
        """The play of `card` with those of its rank that are marked, or else the card's own."""
        cards = {other for other in self._marked if other.rank == card.rank} | {card}
        offers = self.scene.offers
        together = (o for o in offers if o.move and len(cards) > 1 and set(o.move.held) == cards)
        own = self._held[self._cards.index(card)].offer
        return next(together, None) or next(each for each in offers if each.id == own)

    def _card_actions(self) -> list[Action]:
        if (card := self._card) is None:
            return []
        offer = self._offer_for(card)
        label = "" if offer.why_not else offer.label
        if offer.move:
            label = tr(Text("play {cards}", cards=card_names(offer.move.held)))
        return [
            *keys.each(keys.ACROSS, tr(Text("choose")), self._steer, -1, 1),
            Action(keys.ENTER, label, partial(self.click, card)),
            Action(keys.MARK, "", self._mark),
        ]

    def _replay_actions(self) -> list[Action]:
        def go(ids: tuple[str, ...], index: int) -> None:
            self.choose(ids[index])

        steps, bouts = ("previous-step", "next-step"), ("previous-bout", "next-bout")
        run, review = self.scene.offer("run"), self.scene.offer("review")
        return [
            *keys.each(keys.ACROSS, tr(Text("step")), partial(go, steps), 0, 1),
            *keys.each(keys.UPDOWN, tr(Text("bout")), partial(go, bouts), 0, 1),
            *keys.each(keys.PAGE, "", partial(go, (*bouts, "first-step", "last-step")), 0, 1, 2, 3),
            Action(keys.ENTER, run.label if run else "", partial(self.choose, "run")),
            # The arrows step, and so can't reach its button.
            *(
                [Action(keys.REVIEW, review.label, partial(self.choose, "review"))]
                if review
                else []
            ),
            Action(keys.BACK, "", partial(self.choose, "leave")),
        ]

    def _escape(self) -> list[Action]:
        if self._marked:
            return [Action(keys.BACK, tr(Text("cancel")), self._marked.clear)]
        id = "take-back" if self.scene.offer("take-back") else "menu"
        return [Action(keys.BACK, "", partial(self.choose, id))]

    def _point(self, card: Card) -> None:
        self._card, self._button, self._is_steered = card, None, True
        self.touch()

    def _steer(self, by: int) -> None:
        if self._card in (cards := self._cards):
            self._point(cards[(cards.index(self._card) + by) % len(cards)])

    def _mark(self) -> None:
        card, sets = self._card, (o.move.held for o in self.scene.offers if o.move)
        if card is not None and any(card in held for held in sets if len(held) > 1):
            self._marked = {other for other in self._marked if other.rank == card.rank} ^ {card}
            self.touch()

    def _to_cards(self) -> None:
        self._button = None
        self.touch()

    def _to_buttons(self) -> None:
        self._button = self.button_offers()[0].id
