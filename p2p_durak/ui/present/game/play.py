"""A game as it is played, at a real table or in a lesson.

Updates wait in the pacer, so that the player sees one move at a time. Each that is shown goes to
the parts that keep something of it. The scene and the offers are made from the one shown last,
which may be behind the table's own state.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from p2p_durak.rules import PASS, Phase, View
from p2p_durak.table.api import events
from p2p_durak.table.api.commands import Command
from p2p_durak.table.api.views import GameView, TableView
from p2p_durak.ui.present.context import Context
from p2p_durak.ui.present.game.banner import banner, thrower_banner
from p2p_durak.ui.present.game.hand import ShownHand, card_id
from p2p_durak.ui.present.game.hints import Hint, find_hint
from p2p_durak.ui.present.game.log import GameLog
from p2p_durak.ui.present.game.moves import Moves
from p2p_durak.ui.present.game.pacing import Frame, Pacer
from p2p_durak.ui.present.game.picture import picture
from p2p_durak.ui.present.game.remarks import Remarks
from p2p_durak.ui.present.game.speech import Speech
from p2p_durak.ui.present.game.throwing import moment_of
from p2p_durak.ui.present.offers import Kind, Line, Offer, offer
from p2p_durak.ui.present.scenes import Asking, Banner, GameScene
from p2p_durak.ui.text.i18n import tr
from p2p_durak.ui.text.narrate import narrate
from p2p_durak.ui.text.playing_on import is_over, sits_out
from p2p_durak.words import Text

_COUNT_EVERY = 0.25  # seconds
_ASKING: dict[Phase, Asking] = {Phase.LEAD: "lead", Phase.DEFEND: "defend", Phase.THROW_IN: "throw"}


class GamePlay:
    def __init__(
        self, context: Context, send: Callable[[Command], None], *, solo: bool, counts_down: bool
    ) -> None:
        """`solo` is for when nobody else is there, so that hints are fair."""
        self._context, self._send, self._solo = context, send, solo
        self.moves = Moves(context, send, counts_down and context.manner.is_drawn)
        self.pacer = Pacer()
        self.log = GameLog()
        self.view: TableView | None = None
        self.is_hurried = False  # nothing is paced
        self._remarks = Remarks()
        self._speech = Speech()
        self._seat: int | None = None  # whose hand is in front of the player
        self._hint: Hint | None = None
        self._is_hinting = False
        self._rung_for: object = None

    @property
    def game(self) -> GameView | None:
        """The game in play, or else the last one."""
        return self.view.game if self.view else None

    @property
    def hand(self) -> ShownHand | None:
        game = self.game
        view = game.views.get(self._seat) if game and self._seat is not None else None
        return ShownHand(game, view, self.moves) if game and view else None

    def frames(self) -> Iterator[Frame]:
        """Shows each frame whose time has come, and gives it to the caller too."""
        while frame := self.pacer.take(self._context.now, self._pace):
            self.show(frame)
            yield frame

    def show(self, frame: Frame) -> None:
        before, self.view, game = self.game, frame.view, frame.view.game
        stack = self._context.stack
        self.moves.follow(frame.events, frame.view)
        self._remarks.follow(frame)
        self._speech.hear(frame.events, self._context.now)
        stack.say(*self.log.follow(frame.events, frame.view))
        for event in frame.events:
            if isinstance(event, events.Refused):
                stack.notify(event.why)
            elif isinstance(event, events.Moved | events.Started | events.Ended):
                stack.notice = None
            elif isinstance(event, events.Continued | events.Claimed | events.Rewound):
                stack.notice = Line(narrate(event, frame.view) or "", "note")
            elif isinstance(event, events.Nudged) and game and event.seat in game.own:
                stack.notice = Line(narrate(event, frame.view) or "", "alarm")
                self._context.ring()
        if game and game.my_turn and moment_of(game) != moment_of(before):
            self._seat = game.my_turn.seat
        elif game and (self._seat not in game.own or sits_out(game)):
            self._seat = None if sits_out(game) else game.seat

    def act_unasked(self, is_busy: bool) -> None:
        """Once every update has been shown, passes where no asking is needed, and rings on a turn.

        `is_busy` stops the countdown for throwing in.
        """
        game, moves = self.game, self.moves
        moves.window.pause(is_busy, self._context.now)
        if game is None or not self.pacer.is_caught_up or game.catching_up:
            return
        moves.pass_unasked()
        # No bell while the time to throw in counts down. To ring each time would be too often, and
        # to ring only when a card fits would tell the room that one does.
        is_awaited = self.is_awaited and not moves.countdown
        was_awaited, self._rung_for = self._rung_for, is_awaited and (game.id, game.due)
        if is_awaited and was_awaited != self._rung_for:
            self._context.ring()

    @property
    def is_awaited(self) -> bool:
        """Whether the game can't go on until this player does something."""
        game, hand = self.game, self.hand
        if game is None or game.due not in game.own or self._context.preferences.played_by_bot:
            return False
        if game.my_turn:
            is_answered = hand is not None and hand.is_due and not hand.is_deciding
            return not (game.catching_up or is_answered)
        return game.stage.is_a_choice and game.state is None

    def wake_at(self) -> float | None:
        now, countdown = self._context.now, self.moves.countdown
        times = [self.pacer.due_at(self._pace), self._speech.ends_at(now)]
        if countdown and countdown.left:
            times.append(now + min(countdown.left, _COUNT_EVERY))
        return min((time for time in times if time is not None), default=None)

    def offers(self) -> list[Offer]:
        game, hand, preferences = self.game, self.hand, self._context.preferences
        if game is None or hand is None or game.outcome:
            return []
        offers = [] if preferences.played_by_bot else hand.offers(self._send)
        if len(game.own) > 1:
            offers.append(offer("other-hand", Text("other hand"), self._switch, Kind.BUTTON))
        if self._solo and (position := self._position()):
            offers.append(offer("hint", Text("hint"), partial(self._ask_for_hint, position)))
        by_suit = preferences.settings.sort == "rank"
        label = Text("sort by suit") if by_suit else Text("sort by rank")
        change = partial(preferences.change, {"sort": "suit" if by_suit else "rank"})
        return [*offers, offer("sort", label, change)]

    def scene(
        self, view: TableView, game: GameView, offers: Sequence[Offer], is_asked: bool = False
    ) -> GameScene:
        """`is_asked` is for when the player must say whether to play on."""
        now, hand, settings = self._context.now, self.hand, self._context.preferences.settings
        line = self._own_banner(game, hand) or banner(view, game, now, is_asked)
        near = hand.view.seat if hand else game.seat or 0
        scene = picture(view, game, near, self._remarks, line, self._speech.at(now))
        scene = replace(scene, log=self.shown_log())
        if hand is None:
            return scene
        hinted = self._hint.move if self._hint and self._hint.position == hand.view else None
        first = "" if is_asked else hand.first(offers)
        offered = {each.id for each in offers}  # a bot may play this hand, or the table have closed
        cards = (
            c if c.offer in offered else c._replace(offer="") for c in hand.cards(settings.sort)
        )
        if hinted:
            ids = {each.id for each in offers if each.kind is Kind.ANSWER}
            word = "done" if hinted == PASS else str(hinted)
            first = word if word in ids or not hinted.held else card_id(hinted.held[0])
        return replace(
            scene,
            hand=tuple(cards),
            hand_of=game.players[near].name if len(game.own) > 1 else "",
            asking=_ASKING[hand.view.state.phase] if hand.is_due and self.is_awaited else "",
            throws_now=bool(game.throws(hand.view.seat)),
            is_deciding=hand.is_deciding,
            first=first,
            turn=(hand.turn, hinted),
            hinted=hinted.held if hinted else (),
        )

    def shown_log(self) -> tuple[Line, ...]:
        """With other people, nobody may look through the discards until the game is over."""
        game = self.game
        if (
            game is None
            or is_over(game)
            or self._solo
            or self._context.preferences.settings.full_log
        ):
            return self.log.whole()
        is_alone = all(person.me or person.level for person in game.players)
        return self.log.whole() if is_alone else self.log.as_remembered(game)

    def notice(self) -> Line | None:
        intent = self.hand.intent() if self.hand and not self._remarks.headline else ""
        return Line(intent, "note") if intent else None

    @property
    def alert(self) -> str:
        return tr(Text("YOUR MOVE")) if self.is_awaited else ""

    @property
    def _pace(self) -> float:
        is_paced = self._context.manner.is_drawn and not self.is_hurried
        return self._context.preferences.settings.pace if is_paced else 0

    def _own_banner(self, game: GameView, hand: ShownHand | None) -> Banner | None:
        if self._remarks.headline:
            return Banner(self._remarks.headline)
        if hand is None or game.waiting or game.catching_up or game.outcome:
            return None
        if hand.view.seat == game.due and (game.decided or not hand.is_deciding) and game.state:
            return Banner(Line("")) if game.stage.is_a_choice else None
        return thrower_banner(hand, self.moves.countdown, self._context.now)

    def _switch(self) -> None:
        if self.game and self._seat in (seats := self.game.own):
            self._seat = seats[(seats.index(self._seat) + 1) % len(seats)]

    def _position(self) -> View | None:
        hand = self.hand
        return hand.view if hand and (hand.is_due or hand.game.throws(hand.view.seat)) else None

    def _ask_for_hint(self, position: View) -> None:
        def found(hint: Hint) -> None:
            self._is_hinting = False
            if hint.position == self._position():  # the game may have moved on meanwhile
                self._hint = hint
                self._context.stack.notify(hint.text, "note")

        def failed(why: Text) -> None:
            self._is_hinting = False
            self._context.stack.tell(why)

        if not self._is_hinting:
            self._is_hinting = True
            self._context.stack.notice = Line(tr(Text("Thinking…")), "quiet")
            self._context.services.work(partial(find_hint, position), found, failed)


def next_second(now: float) -> float:
    """The next whole second, at which a scene that shows seconds must be made again."""
    return math.floor(now) + 1
